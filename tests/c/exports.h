/* Code generated from src/capi by `cargo xtask generate`. DO NOT EDIT. */
static void free_context(void *own) { cadlag_context_free(own); }
static void free_edit(void *own) { cadlag_edit_free(own); }
static void free_evaluation(void *own) { cadlag_evaluation_free(own); }
static void free_events(void *own) { cadlag_events_free(own); }
static void free_fit(void *own) { cadlag_fit_free(own); }
static void free_forecast_scores(void *own) { cadlag_forecast_scores_free(own); }
static void free_mutate(void *own) { cadlag_mutate_free(own); }
static void free_mutate_stream(void *own) { cadlag_mutate_stream_free(own); }
static void free_process(void *own) { cadlag_process_free(own); }
static void free_process_stream(void *own) { cadlag_process_stream_free(own); }
static void free_signature_plan(void *own) { cadlag_signature_plan_free(own); }
static void free_signature_stream_f32(void *own) { cadlag_signature_stream_f32_free(own); }
static void free_signature_stream_f64(void *own) { cadlag_signature_stream_f64_free(own); }
static void free_sigtpp(void *own) { cadlag_sigtpp_free(own); }
static void free_sigtpp_stream(void *own) { cadlag_sigtpp_stream_free(own); }

static void describe_context_new(void) {
    add_scalar("threads", SIZE, 0);
    add_output("out", SIZE, 1, free_context);
}

static cadlag_error *call_context_new(void) {
    return cadlag_context_new(named("threads")->as.whole, named("out")->as.pointer);
}

static void describe_context_share(void) {
    add_handle("parent", "context", 1);
    add_input("interrupt", I32, 1, 1);
    add_output("out", SIZE, 1, free_context);
}

static cadlag_error *call_context_share(void) {
    return cadlag_context_share(named("parent")->as.pointer, named("interrupt")->as.pointer, named("out")->as.pointer);
}

static void describe_context_set_cancelled(void) {
    add_handle("context", "context", 0);
    add_scalar("cancelled", I32, 0);
}

static cadlag_error *call_context_set_cancelled(void) {
    cadlag_context_set_cancelled(named("context")->as.pointer, named("cancelled")->as.whole);
    return cannot_fail();
}

static void describe_events_embed(void) {
    add_handle("events", "events", 0);
    add_scalar("anchor", I32, 1);
    add_output("points", F64, (cadlag_events_len(named("events")->as.pointer) + cadlag_events_count(named("events")->as.pointer) + usual("anchor") * cadlag_events_count(named("events")->as.pointer)) * (2), NULL);
    add_length("points_len", "points");
    add_output("offsets", SIZE, (cadlag_events_count(named("events")->as.pointer) + 1), NULL);
    add_length("offsets_len", "offsets");
}

static cadlag_error *call_events_embed(void) {
    return cadlag_events_embed(named("events")->as.pointer, named("anchor")->as.whole, named("points")->as.pointer, named("points_len")->as.whole, named("offsets")->as.pointer, named("offsets_len")->as.whole);
}

static void describe_events_from_embedding(void) {
    add_input("points", F64, (usual("len")) * (2), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_events_from_embedding(void) {
    return cadlag_events_from_embedding(named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("out")->as.pointer);
}

static void describe_events_bin_shape(void) {
    add_handle("events", "events", 0);
    add_scalar("width", F64, 0);
    add_output("bins", SIZE, 1, NULL);
    add_output("marks", SIZE, 1, NULL);
}

static cadlag_error *call_events_bin_shape(void) {
    return cadlag_events_bin_shape(named("events")->as.pointer, named("width")->as.real, named("bins")->as.pointer, named("marks")->as.pointer);
}

static void describe_events_bin(void) {
    add_handle("events", "events", 0);
    add_scalar("width", F64, 0);
    add_output("out", I32, (cadlag_events_count(named("events")->as.pointer)) * (usual("bins")) * (usual("marks")), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_events_bin(void) {
    return cadlag_events_bin(named("events")->as.pointer, named("width")->as.real, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_metric(void) {
    add_context();
    add_scalar("metric", I32, 1);
    add_handle("real", "events", 0);
    add_handle("generated", "events", 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_metric(void) {
    return cadlag_metric(named("context")->as.pointer, named("metric")->as.whole, named("real")->as.pointer, named("generated")->as.pointer, named("out")->as.pointer);
}

static void describe_two_sample_test(void) {
    add_context();
    add_handle("real", "events", 0);
    add_handle("generated", "events", 0);
    add_scalar("seed", I64, 0);
    add_scalar("block", SIZE, 0);
    add_scalar("replicates", SIZE, 0);
    add_scalar("permutations", SIZE, 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_two_sample_test(void) {
    return cadlag_two_sample_test(named("context")->as.pointer, named("real")->as.pointer, named("generated")->as.pointer, &(cadlag_evaluate_options){sizeof(cadlag_evaluate_options), named("seed")->as.whole, named("block")->as.whole, named("replicates")->as.whole, named("permutations")->as.whole}, named("out")->as.pointer);
}

static void describe_nearest_distances(void) {
    add_context();
    add_handle("queries", "events", 0);
    add_handle("train", "events", 0);
    add_output("out", F64, (cadlag_events_count(named("queries")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_nearest_distances(void) {
    return cadlag_nearest_distances(named("context")->as.pointer, named("queries")->as.pointer, named("train")->as.pointer, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_forecast_scores_new(void) {
    add_context();
    add_handle("real", "events", 0);
    add_input("gaps", F64, (usual("rows")) * (usual("draws")), 0);
    add_length("rows", NULL);
    add_length("draws", NULL);
    add_input("mark_chances", F64, (usual("mark_chances_len")), 1);
    add_length("mark_chances_len", NULL);
    add_output("out", SIZE, 1, free_forecast_scores);
}

static cadlag_error *call_forecast_scores_new(void) {
    return cadlag_forecast_scores_new(named("context")->as.pointer, named("real")->as.pointer, named("gaps")->as.pointer, named("rows")->as.whole, named("draws")->as.whole, named("mark_chances")->as.pointer, named("mark_chances_len")->as.whole, named("out")->as.pointer);
}

static void describe_sigtpp_forecast_scores(void) {
    add_context();
    add_handle("model", "sigtpp", 0);
    add_handle("real", "events", 0);
    add_scalar("draws", SIZE, 0);
    add_scalar("seed", I64, 0);
    add_output("out", SIZE, 1, free_forecast_scores);
}

static cadlag_error *call_sigtpp_forecast_scores(void) {
    return cadlag_sigtpp_forecast_scores(named("context")->as.pointer, named("model")->as.pointer, named("real")->as.pointer, named("draws")->as.whole, named("seed")->as.whole, named("out")->as.pointer);
}

static void describe_forecast_scores_value(void) {
    add_handle("scores", "forecast_scores", 0);
    add_scalar("metric", I32, 1);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_forecast_scores_value(void) {
    return cadlag_forecast_scores_value(named("scores")->as.pointer, named("metric")->as.whole, named("out")->as.pointer);
}

static void describe_evaluate(void) {
    add_context();
    add_handle("real", "events", 0);
    add_handle("generated", "events", 0);
    add_handle("train", "events", 1);
    add_handle("forecasts", "forecast_scores", 1);
    add_scalar("seed", I64, 0);
    add_scalar("block", SIZE, 0);
    add_scalar("replicates", SIZE, 0);
    add_scalar("permutations", SIZE, 0);
    add_output("out", SIZE, 1, free_evaluation);
}

static cadlag_error *call_evaluate(void) {
    return cadlag_evaluate(named("context")->as.pointer, named("real")->as.pointer, named("generated")->as.pointer, named("train")->as.pointer, named("forecasts")->as.pointer, &(cadlag_evaluate_options){sizeof(cadlag_evaluate_options), named("seed")->as.whole, named("block")->as.whole, named("replicates")->as.whole, named("permutations")->as.whole}, named("out")->as.pointer);
}

static void describe_evaluation_score(void) {
    add_handle("evaluation", "evaluation", 0);
    add_scalar("metric", I32, 1);
    add_scalar("score", I32, 1);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_evaluation_score(void) {
    return cadlag_evaluation_score(named("evaluation")->as.pointer, named("metric")->as.whole, named("score")->as.whole, named("out")->as.pointer);
}

static void describe_evaluation_p_value(void) {
    add_handle("evaluation", "evaluation", 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_evaluation_p_value(void) {
    return cadlag_evaluation_p_value(named("evaluation")->as.pointer, named("out")->as.pointer);
}

static void describe_evaluation_json(void) {
    add_handle("evaluation", "evaluation", 0);
}

static cadlag_error *call_evaluation_json(void) {
    cadlag_evaluation_json(named("evaluation")->as.pointer);
    return cannot_fail();
}

static void describe_evaluation_compare(void) {
    add_handles("evaluations", "evaluation");
    add_length("count", NULL);
    add_output("mean_ranks", F64, (usual("count")), NULL);
    add_output("relative_scores", F64, (usual("count")), NULL);
}

static cadlag_error *call_evaluation_compare(void) {
    return cadlag_evaluation_compare(named("evaluations")->as.pointer, named("count")->as.whole, named("mean_ranks")->as.pointer, named("relative_scores")->as.pointer);
}

static void describe_events_new(void) {
    add_input("times", F64, (usual("len")), 0);
    add_input("marks", I32, (usual("len")), 1);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_scalar("horizon", F64, 0);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_events_new(void) {
    return cadlag_events_new(named("times")->as.pointer, named("marks")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("horizon")->as.real, named("out")->as.pointer);
}

static void describe_events_from_rows(void) {
    add_input("times", F64, (usual("len")), 0);
    add_input("marks", I32, (usual("len")), 1);
    add_input("sequences", I32, (usual("len")), 1);
    add_length("len", NULL);
    add_scalar("base", I32, 0);
    add_input("horizons", F64, (usual("count")), 0);
    add_length("count", NULL);
    add_texts("labels");
    add_length("label_count", NULL);
    add_text("unit", 1);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_events_from_rows(void) {
    return cadlag_events_from_rows(named("times")->as.pointer, named("marks")->as.pointer, named("sequences")->as.pointer, named("len")->as.whole, named("base")->as.whole, named("horizons")->as.pointer, named("count")->as.whole, named("labels")->as.pointer, named("label_count")->as.whole, named("unit")->as.pointer, named("out")->as.pointer);
}

static void describe_events_from_nanoseconds(void) {
    add_input("stamps", I64, (usual("len")), 0);
    add_input("marks", I32, (usual("len")), 1);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_input("origins", I64, (usual("count")), 0);
    add_length("count", NULL);
    add_scalar("horizon", I64, 0);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_events_from_nanoseconds(void) {
    return cadlag_events_from_nanoseconds(named("stamps")->as.pointer, named("marks")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("origins")->as.pointer, named("count")->as.whole, named("horizon")->as.whole, named("out")->as.pointer);
}

static void describe_events_with_names(void) {
    add_handle("events", "events", 0);
    add_texts("labels");
    add_length("label_count", NULL);
    add_text("unit", 1);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_events_with_names(void) {
    return cadlag_events_with_names(named("events")->as.pointer, named("labels")->as.pointer, named("label_count")->as.whole, named("unit")->as.pointer, named("out")->as.pointer);
}

static void describe_events_select(void) {
    add_handle("events", "events", 0);
    add_input("chosen", SIZE, (usual("count")), 0);
    add_length("count", NULL);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_events_select(void) {
    return cadlag_events_select(named("events")->as.pointer, named("chosen")->as.pointer, named("count")->as.whole, named("out")->as.pointer);
}

static void describe_events_load(void) {
    add_text("path", 0);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_events_load(void) {
    return cadlag_events_load(named("path")->as.pointer, named("out")->as.pointer);
}

static void describe_events_save(void) {
    add_handle("events", "events", 0);
    add_text("path", 0);
}

static cadlag_error *call_events_save(void) {
    return cadlag_events_save(named("events")->as.pointer, named("path")->as.pointer);
}

static void describe_events_count(void) {
    add_handle("events", "events", 0);
}

static cadlag_error *call_events_count(void) {
    cadlag_events_count(named("events")->as.pointer);
    return cannot_fail();
}

static void describe_events_len(void) {
    add_handle("events", "events", 0);
}

static cadlag_error *call_events_len(void) {
    cadlag_events_len(named("events")->as.pointer);
    return cannot_fail();
}

static void describe_events_bytes(void) {
    add_handle("events", "events", 0);
}

static cadlag_error *call_events_bytes(void) {
    cadlag_events_bytes(named("events")->as.pointer);
    return cannot_fail();
}

static void describe_events_offsets(void) {
    add_handle("events", "events", 0);
}

static cadlag_error *call_events_offsets(void) {
    cadlag_events_offsets(named("events")->as.pointer);
    return cannot_fail();
}

static void describe_events_times(void) {
    add_handle("events", "events", 0);
}

static cadlag_error *call_events_times(void) {
    cadlag_events_times(named("events")->as.pointer);
    return cannot_fail();
}

static void describe_events_marks(void) {
    add_handle("events", "events", 0);
}

static cadlag_error *call_events_marks(void) {
    cadlag_events_marks(named("events")->as.pointer);
    return cannot_fail();
}

static void describe_events_sequences(void) {
    add_handle("events", "events", 0);
    add_scalar("base", I32, 0);
    add_output("out", I32, (cadlag_events_len(named("events")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_events_sequences(void) {
    return cadlag_events_sequences(named("events")->as.pointer, named("base")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_events_origin(void) {
    add_handle("events", "events", 0);
    add_scalar("sequence", SIZE, 0);
    add_output("out", I64, 1, NULL);
}

static cadlag_error *call_events_origin(void) {
    return cadlag_events_origin(named("events")->as.pointer, named("sequence")->as.whole, named("out")->as.pointer);
}

static void describe_events_horizons(void) {
    add_handle("events", "events", 0);
}

static cadlag_error *call_events_horizons(void) {
    cadlag_events_horizons(named("events")->as.pointer);
    return cannot_fail();
}

static void describe_events_label(void) {
    add_handle("events", "events", 0);
    add_scalar("mark", I32, 0);
}

static cadlag_error *call_events_label(void) {
    cadlag_events_label(named("events")->as.pointer, named("mark")->as.whole);
    return cannot_fail();
}

static void describe_events_unit(void) {
    add_handle("events", "events", 0);
}

static cadlag_error *call_events_unit(void) {
    cadlag_events_unit(named("events")->as.pointer);
    return cannot_fail();
}

static void describe_version(void) {
}

static cadlag_error *call_version(void) {
    cadlag_version();
    return cannot_fail();
}

static void describe_version_check(void) {
    add_text("wanted", 0);
}

static cadlag_error *call_version_check(void) {
    return cadlag_version_check(named("wanted")->as.pointer);
}

static void describe_memory_check(void) {
    add_scalar("bytes", F64, 0);
}

static cadlag_error *call_memory_check(void) {
    return cadlag_memory_check(named("bytes")->as.real);
}

static void describe_distance_matrix(void) {
    add_context();
    add_handle("first", "events", 0);
    add_handle("second", "events", 0);
    add_output("out", F64, (cadlag_events_count(named("first")->as.pointer)) * (cadlag_events_count(named("second")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_distance_matrix(void) {
    return cadlag_distance_matrix(named("context")->as.pointer, named("first")->as.pointer, named("second")->as.pointer, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_energy_distance(void) {
    add_context();
    add_handle("first", "events", 0);
    add_handle("second", "events", 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_energy_distance(void) {
    return cadlag_energy_distance(named("context")->as.pointer, named("first")->as.pointer, named("second")->as.pointer, named("out")->as.pointer);
}

static void describe_wasserstein(void) {
    add_context();
    add_handle("first", "events", 0);
    add_handle("second", "events", 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_wasserstein(void) {
    return cadlag_wasserstein(named("context")->as.pointer, named("first")->as.pointer, named("second")->as.pointer, named("out")->as.pointer);
}

static void describe_sig_w1(void) {
    add_context();
    add_handle("first", "events", 0);
    add_handle("second", "events", 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_sig_w1(void) {
    return cadlag_sig_w1(named("context")->as.pointer, named("first")->as.pointer, named("second")->as.pointer, named("out")->as.pointer);
}

static void describe_mutate_open(void) {
    add_text("path", 0);
    add_scalar("backend", I32, 1);
    add_scalar("memory_limit", SIZE, 0);
    add_scalar("device", I32, 0);
    add_output("out", SIZE, 1, free_mutate);
}

static cadlag_error *call_mutate_open(void) {
    return cadlag_mutate_open(named("path")->as.pointer, named("backend")->as.whole, &(cadlag_open_options){sizeof(cadlag_open_options), named("memory_limit")->as.whole, named("device")->as.whole}, named("out")->as.pointer);
}

static void describe_mutate_channels(void) {
    add_handle("model", "mutate", 0);
}

static cadlag_error *call_mutate_channels(void) {
    cadlag_mutate_channels(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_mutate_latents(void) {
    add_handle("model", "mutate", 0);
}

static cadlag_error *call_mutate_latents(void) {
    cadlag_mutate_latents(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_mutate_inputs(void) {
    add_handle("model", "mutate", 0);
}

static cadlag_error *call_mutate_inputs(void) {
    cadlag_mutate_inputs(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_mutate_lags(void) {
    add_handle("model", "mutate", 0);
}

static cadlag_error *call_mutate_lags(void) {
    cadlag_mutate_lags(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_mutate_environments(void) {
    add_handle("model", "mutate", 0);
}

static cadlag_error *call_mutate_environments(void) {
    cadlag_mutate_environments(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_mutate_json(void) {
    add_handle("model", "mutate", 0);
}

static cadlag_error *call_mutate_json(void) {
    cadlag_mutate_json(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_mutate_encode(void) {
    add_context();
    add_handle("model", "mutate", 0);
    add_input("frames", F32, (usual("len")) * (cadlag_mutate_channels(named("model")->as.pointer)), 0);
    add_length("frames_len", "frames");
    add_output("out", F32, (usual("len")) * (cadlag_mutate_latents(named("model")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_mutate_encode(void) {
    return cadlag_mutate_encode(named("context")->as.pointer, named("model")->as.pointer, named("frames")->as.pointer, named("frames_len")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_mutate_decode(void) {
    add_context();
    add_handle("model", "mutate", 0);
    add_input("latents", F32, (usual("len")) * (cadlag_mutate_latents(named("model")->as.pointer)), 0);
    add_length("latents_len", "latents");
    add_output("out", F32, (usual("len")) * (cadlag_mutate_channels(named("model")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_mutate_decode(void) {
    return cadlag_mutate_decode(named("context")->as.pointer, named("model")->as.pointer, named("latents")->as.pointer, named("latents_len")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_mutate_intensity(void) {
    add_context();
    add_handle("model", "mutate", 0);
    add_input("latents", F32, (usual("len")) * (cadlag_mutate_latents(named("model")->as.pointer)), 0);
    add_length("latents_len", "latents");
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_input("inputs", F32, (usual("input_frames")) * (cadlag_mutate_inputs(named("model")->as.pointer)), 1);
    add_length("inputs_len", "inputs");
    add_scalar("environment", SIZE, 0);
    add_output("out", F32, (usual("len")) * (cadlag_mutate_latents(named("model")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_mutate_intensity(void) {
    return cadlag_mutate_intensity(named("context")->as.pointer, named("model")->as.pointer, named("latents")->as.pointer, named("latents_len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, &(cadlag_given){sizeof(cadlag_given), named("inputs")->as.pointer, named("inputs_len")->as.whole, named("environment")->as.whole}, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_mutate_score(void) {
    add_context();
    add_handle("model", "mutate", 0);
    add_input("frames", F32, (usual("len")) * (cadlag_mutate_channels(named("model")->as.pointer)), 0);
    add_length("frames_len", "frames");
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_input("inputs", F32, (usual("input_frames")) * (cadlag_mutate_inputs(named("model")->as.pointer)), 1);
    add_length("inputs_len", "inputs");
    add_scalar("environment", SIZE, 0);
    add_output("innovations", F32, (usual("len")) * (cadlag_mutate_latents(named("model")->as.pointer)), NULL);
    add_length("innovations_len", "innovations");
    add_output("out", F32, (usual("len")), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_mutate_score(void) {
    return cadlag_mutate_score(named("context")->as.pointer, named("model")->as.pointer, named("frames")->as.pointer, named("frames_len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, &(cadlag_given){sizeof(cadlag_given), named("inputs")->as.pointer, named("inputs_len")->as.whole, named("environment")->as.whole}, named("innovations")->as.pointer, named("innovations_len")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_mutate_simulate(void) {
    add_context();
    add_handle("model", "mutate", 0);
    add_input("history", F32, (usual("known")) * (cadlag_mutate_latents(named("model")->as.pointer)), 1);
    add_length("history_len", "history");
    add_input("inputs", F32, (usual("input_frames")) * (cadlag_mutate_inputs(named("model")->as.pointer)), 1);
    add_length("inputs_len", "inputs");
    add_scalar("environment", SIZE, 0);
    add_scalar("steps", SIZE, 0);
    add_scalar("seed", I64, 0);
    add_scalar("first", I64, 0);
    add_output("out", F32, (usual("trials")) * (usual("steps")) * (cadlag_mutate_latents(named("model")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_mutate_simulate(void) {
    return cadlag_mutate_simulate(named("context")->as.pointer, named("model")->as.pointer, named("history")->as.pointer, named("history_len")->as.whole, &(cadlag_given){sizeof(cadlag_given), named("inputs")->as.pointer, named("inputs_len")->as.whole, named("environment")->as.whole}, named("steps")->as.whole, named("seed")->as.whole, named("first")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_mutate_intervene(void) {
    add_context();
    add_handle("model", "mutate", 0);
    add_input("history", F32, (usual("known")) * (cadlag_mutate_latents(named("model")->as.pointer)), 1);
    add_length("history_len", "history");
    add_input("inputs", F32, (usual("input_frames")) * (cadlag_mutate_inputs(named("model")->as.pointer)), 1);
    add_length("inputs_len", "inputs");
    add_scalar("environment", SIZE, 0);
    add_handles("edits", "edit");
    add_length("edits_len", NULL);
    add_scalar("steps", SIZE, 0);
    add_scalar("seed", I64, 0);
    add_scalar("first", I64, 0);
    add_output("out", F32, (usual("trials")) * (usual("steps")) * (cadlag_mutate_latents(named("model")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_mutate_intervene(void) {
    return cadlag_mutate_intervene(named("context")->as.pointer, named("model")->as.pointer, named("history")->as.pointer, named("history_len")->as.whole, &(cadlag_given){sizeof(cadlag_given), named("inputs")->as.pointer, named("inputs_len")->as.whole, named("environment")->as.whole}, named("edits")->as.pointer, named("edits_len")->as.whole, named("steps")->as.whole, named("seed")->as.whole, named("first")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_mutate_kernel(void) {
    add_handle("model", "mutate", 0);
    add_scalar("environment", SIZE, 0);
    add_output("out", F32, (cadlag_mutate_lags(named("model")->as.pointer)) * (cadlag_mutate_latents(named("model")->as.pointer)) * (cadlag_mutate_latents(named("model")->as.pointer) + cadlag_mutate_inputs(named("model")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_mutate_kernel(void) {
    return cadlag_mutate_kernel(named("model")->as.pointer, named("environment")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_mutate_edges(void) {
    add_handle("model", "mutate", 0);
    add_scalar("environment", SIZE, 0);
    add_output("gain", F32, (cadlag_mutate_latents(named("model")->as.pointer)) * (cadlag_mutate_latents(named("model")->as.pointer) + cadlag_mutate_inputs(named("model")->as.pointer)), NULL);
    add_output("p_values", F32, (cadlag_mutate_latents(named("model")->as.pointer)) * (cadlag_mutate_latents(named("model")->as.pointer) + cadlag_mutate_inputs(named("model")->as.pointer)), NULL);
    add_length("len", "gain");
}

static cadlag_error *call_mutate_edges(void) {
    return cadlag_mutate_edges(named("model")->as.pointer, named("environment")->as.whole, named("gain")->as.pointer, named("p_values")->as.pointer, named("len")->as.whole);
}

static void describe_edit_clamp(void) {
    add_scalar("process", SIZE, 0);
    add_scalar("value", F32, 0);
    add_output("out", SIZE, 1, free_edit);
}

static cadlag_error *call_edit_clamp(void) {
    return cadlag_edit_clamp(named("process")->as.whole, named("value")->as.real, named("out")->as.pointer);
}

static void describe_edit_shift(void) {
    add_scalar("process", SIZE, 0);
    add_scalar("by", F32, 0);
    add_output("out", SIZE, 1, free_edit);
}

static cadlag_error *call_edit_shift(void) {
    return cadlag_edit_shift(named("process")->as.whole, named("by")->as.real, named("out")->as.pointer);
}

static void describe_edit_scale(void) {
    add_scalar("target", SIZE, 0);
    add_scalar("source", SIZE, 0);
    add_scalar("factor", F32, 0);
    add_output("out", SIZE, 1, free_edit);
}

static cadlag_error *call_edit_scale(void) {
    return cadlag_edit_scale(named("target")->as.whole, named("source")->as.whole, named("factor")->as.real, named("out")->as.pointer);
}

static void describe_mutate_stream_new(void) {
    add_handle("model", "mutate", 0);
    add_scalar("environment", SIZE, 0);
    add_output("out", SIZE, 1, free_mutate_stream);
}

static cadlag_error *call_mutate_stream_new(void) {
    return cadlag_mutate_stream_new(named("model")->as.pointer, named("environment")->as.whole, named("out")->as.pointer);
}

static void describe_mutate_stream_latents(void) {
    add_handle("stream", "mutate_stream", 0);
}

static cadlag_error *call_mutate_stream_latents(void) {
    cadlag_mutate_stream_latents(named("stream")->as.pointer);
    return cannot_fail();
}

static void describe_mutate_stream_push(void) {
    add_handle("stream", "mutate_stream", 0);
    add_input("frame", F32, (usual("frame_len")), 0);
    add_length("frame_len", NULL);
    add_input("inputs", F32, (usual("inputs_len")), 1);
    add_length("inputs_len", NULL);
    add_output("out", F32, (cadlag_mutate_stream_latents(named("stream")->as.pointer)), NULL);
    add_length("out_len", "out");
    add_output("log_likelihood", F32, 1, NULL);
}

static cadlag_error *call_mutate_stream_push(void) {
    return cadlag_mutate_stream_push(named("stream")->as.pointer, named("frame")->as.pointer, named("frame_len")->as.whole, named("inputs")->as.pointer, named("inputs_len")->as.whole, named("out")->as.pointer, named("out_len")->as.whole, named("log_likelihood")->as.pointer);
}

static void describe_mutate_stream_intensity(void) {
    add_handle("stream", "mutate_stream", 0);
    add_input("inputs", F32, (usual("inputs_len")), 1);
    add_length("inputs_len", NULL);
    add_output("out", F32, (cadlag_mutate_stream_latents(named("stream")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_mutate_stream_intensity(void) {
    return cadlag_mutate_stream_intensity(named("stream")->as.pointer, named("inputs")->as.pointer, named("inputs_len")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_mutate_stream_reset(void) {
    add_handle("stream", "mutate_stream", 0);
}

static cadlag_error *call_mutate_stream_reset(void) {
    return cadlag_mutate_stream_reset(named("stream")->as.pointer);
}

static void describe_backend_check(void) {
    add_scalar("backend", I32, 1);
    add_scalar("memory_limit", SIZE, 0);
    add_scalar("device", I32, 0);
}

static cadlag_error *call_backend_check(void) {
    return cadlag_backend_check(named("backend")->as.whole, &(cadlag_open_options){sizeof(cadlag_open_options), named("memory_limit")->as.whole, named("device")->as.whole});
}

static void describe_hawkes_exponential_new(void) {
    add_length("dimension", NULL);
    add_input("baseline", F64, (usual("dimension")), 0);
    add_input("branching", F64, (usual("dimension")) * (usual("dimension")), 0);
    add_input("decay", F64, (usual("dimension")) * (usual("dimension")), 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_hawkes_exponential_new(void) {
    return cadlag_hawkes_exponential_new(named("dimension")->as.whole, named("baseline")->as.pointer, named("branching")->as.pointer, named("decay")->as.pointer, named("out")->as.pointer);
}

static void describe_poisson_new(void) {
    add_length("dimension", NULL);
    add_input("rates", F64, (usual("dimension")), 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_poisson_new(void) {
    return cadlag_poisson_new(named("dimension")->as.whole, named("rates")->as.pointer, named("out")->as.pointer);
}

static void describe_gamma_renewal_new(void) {
    add_length("dimension", NULL);
    add_input("rates", F64, (usual("dimension")), 0);
    add_scalar("shape", F64, 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_gamma_renewal_new(void) {
    return cadlag_gamma_renewal_new(named("dimension")->as.whole, named("rates")->as.pointer, named("shape")->as.real, named("out")->as.pointer);
}

static void describe_process_with_baseline(void) {
    add_handle("process", "process", 0);
    add_input("knots", F64, (usual("count")), 0);
    add_input("rates", F64, (usual("count")) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_length("count", NULL);
    add_scalar("interpolate", I32, 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_process_with_baseline(void) {
    return cadlag_process_with_baseline(named("process")->as.pointer, named("knots")->as.pointer, named("rates")->as.pointer, named("count")->as.whole, named("interpolate")->as.whole, named("out")->as.pointer);
}

static void describe_process_with_link(void) {
    add_handle("process", "process", 0);
    add_scalar("link", I32, 1);
    add_scalar("scale", F64, 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_process_with_link(void) {
    return cadlag_process_with_link(named("process")->as.pointer, named("link")->as.whole, named("scale")->as.real, named("out")->as.pointer);
}

static void describe_process_with_exponential(void) {
    add_handle("process", "process", 0);
    add_input("branching", F64, (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_input("decay", F64, (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_process_with_exponential(void) {
    return cadlag_process_with_exponential(named("process")->as.pointer, named("branching")->as.pointer, named("decay")->as.pointer, named("out")->as.pointer);
}

static void describe_process_with_power_law(void) {
    add_handle("process", "process", 0);
    add_input("branching", F64, (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_input("scale", F64, (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_input("exponent", F64, (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_process_with_power_law(void) {
    return cadlag_process_with_power_law(named("process")->as.pointer, named("branching")->as.pointer, named("scale")->as.pointer, named("exponent")->as.pointer, named("out")->as.pointer);
}

static void describe_process_with_rectangular(void) {
    add_handle("process", "process", 0);
    add_input("branching", F64, (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_input("delay", F64, (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_input("width", F64, (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_process_with_rectangular(void) {
    return cadlag_process_with_rectangular(named("process")->as.pointer, named("branching")->as.pointer, named("delay")->as.pointer, named("width")->as.pointer, named("out")->as.pointer);
}

static void describe_process_with_names(void) {
    add_handle("process", "process", 0);
    add_texts("labels");
    add_length("label_count", NULL);
    add_text("unit", 1);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_process_with_names(void) {
    return cadlag_process_with_names(named("process")->as.pointer, named("labels")->as.pointer, named("label_count")->as.whole, named("unit")->as.pointer, named("out")->as.pointer);
}

static void describe_process_load(void) {
    add_text("path", 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_process_load(void) {
    return cadlag_process_load(named("path")->as.pointer, named("out")->as.pointer);
}

static void describe_process_from_json(void) {
    add_text("text", 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_process_from_json(void) {
    return cadlag_process_from_json(named("text")->as.pointer, named("out")->as.pointer);
}

static void describe_process_save(void) {
    add_handle("process", "process", 0);
    add_text("path", 0);
}

static cadlag_error *call_process_save(void) {
    return cadlag_process_save(named("process")->as.pointer, named("path")->as.pointer);
}

static void describe_process_json(void) {
    add_handle("process", "process", 0);
    add_output("out", SIZE, 1, NULL);
}

static cadlag_error *call_process_json(void) {
    return cadlag_process_json(named("process")->as.pointer, named("out")->as.pointer);
}

static void describe_process_dimension(void) {
    add_handle("process", "process", 0);
}

static cadlag_error *call_process_dimension(void) {
    cadlag_process_dimension(named("process")->as.pointer);
    return cannot_fail();
}

static void describe_process_marks(void) {
    add_handle("process", "process", 0);
}

static cadlag_error *call_process_marks(void) {
    cadlag_process_marks(named("process")->as.pointer);
    return cannot_fail();
}

static void describe_process_label(void) {
    add_handle("process", "process", 0);
    add_scalar("mark", I32, 0);
}

static cadlag_error *call_process_label(void) {
    cadlag_process_label(named("process")->as.pointer, named("mark")->as.whole);
    return cannot_fail();
}

static void describe_process_knots(void) {
    add_handle("process", "process", 0);
}

static cadlag_error *call_process_knots(void) {
    cadlag_process_knots(named("process")->as.pointer);
    return cannot_fail();
}

static void describe_process_terms(void) {
    add_handle("process", "process", 0);
}

static cadlag_error *call_process_terms(void) {
    cadlag_process_terms(named("process")->as.pointer);
    return cannot_fail();
}

static void describe_process_parameters(void) {
    add_handle("process", "process", 0);
    add_output("baseline", F64, (cadlag_process_knots(named("process")->as.pointer) * cadlag_process_dimension(named("process")->as.pointer)), NULL);
    add_length("baseline_len", "baseline");
    add_output("branching", F64, (cadlag_process_terms(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), NULL);
    add_output("decay", F64, (cadlag_process_terms(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), NULL);
    add_length("kernel_len", "branching");
}

static cadlag_error *call_process_parameters(void) {
    return cadlag_process_parameters(named("process")->as.pointer, named("baseline")->as.pointer, named("baseline_len")->as.whole, named("branching")->as.pointer, named("decay")->as.pointer, named("kernel_len")->as.whole);
}

static void describe_process_spectral_radius(void) {
    add_handle("process", "process", 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_process_spectral_radius(void) {
    return cadlag_process_spectral_radius(named("process")->as.pointer, named("out")->as.pointer);
}

static void describe_process_simulate_after(void) {
    add_context();
    add_handle("process", "process", 0);
    add_handle("history", "events", 0);
    add_scalar("horizon", F64, 0);
    add_scalar("seed", I64, 0);
    add_scalar("first", I64, 0);
    add_scalar("count", SIZE, 0);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_process_simulate_after(void) {
    return cadlag_process_simulate_after(named("context")->as.pointer, named("process")->as.pointer, named("history")->as.pointer, named("horizon")->as.real, named("seed")->as.whole, named("first")->as.whole, named("count")->as.whole, named("out")->as.pointer);
}

static void describe_inar_simulate(void) {
    add_context();
    add_length("dimension", NULL);
    add_input("baseline", F64, (usual("dimension")), 0);
    add_input("kernel", F64, (usual("lags")) * (usual("dimension")) * (usual("dimension")), 0);
    add_length("lags", NULL);
    add_scalar("steps", SIZE, 0);
    add_scalar("seed", I64, 0);
    add_scalar("first", I64, 0);
    add_output("out", I32, (usual("trials")) * (usual("steps")) * (usual("dimension")), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_inar_simulate(void) {
    return cadlag_inar_simulate(named("context")->as.pointer, named("dimension")->as.whole, named("baseline")->as.pointer, named("kernel")->as.pointer, named("lags")->as.whole, named("steps")->as.whole, named("seed")->as.whole, named("first")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_process_simulate(void) {
    add_context();
    add_handle("process", "process", 0);
    add_scalar("horizon", F64, 0);
    add_scalar("seed", I64, 0);
    add_scalar("first", I64, 0);
    add_scalar("count", SIZE, 0);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_process_simulate(void) {
    return cadlag_process_simulate(named("context")->as.pointer, named("process")->as.pointer, named("horizon")->as.real, named("seed")->as.whole, named("first")->as.whole, named("count")->as.whole, named("out")->as.pointer);
}

static void describe_hawkes_fit(void) {
    add_context();
    add_handle("events", "events", 0);
    add_scalar("terms", SIZE, 0);
    add_scalar("penalty", F64, 0);
    add_input("decay", F64, (usual("decay_terms")) * (usual("decay_marks")) * (usual("decay_marks")), 1);
    add_length("decay_len", "decay");
    add_input("edges", U8, (usual("edge_marks")) * (usual("edge_marks")), 1);
    add_length("edges_len", "edges");
    add_scalar("per_pair", I32, 0);
    add_output("out", SIZE, 1, free_fit);
}

static cadlag_error *call_hawkes_fit(void) {
    return cadlag_hawkes_fit(named("context")->as.pointer, named("events")->as.pointer, &(cadlag_fit_options){sizeof(cadlag_fit_options), named("terms")->as.whole, named("penalty")->as.real, named("decay")->as.pointer, named("decay_len")->as.whole, named("edges")->as.pointer, named("edges_len")->as.whole, named("per_pair")->as.whole}, named("out")->as.pointer);
}

static void describe_hawkes_held_out_gain(void) {
    add_context();
    add_handle("events", "events", 0);
    add_scalar("terms", SIZE, 0);
    add_scalar("penalty", F64, 0);
    add_input("decay", F64, (usual("decay_terms")) * (usual("decay_marks")) * (usual("decay_marks")), 1);
    add_length("decay_len", "decay");
    add_input("edges", U8, (usual("edge_marks")) * (usual("edge_marks")), 1);
    add_length("edges_len", "edges");
    add_scalar("per_pair", I32, 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_hawkes_held_out_gain(void) {
    return cadlag_hawkes_held_out_gain(named("context")->as.pointer, named("events")->as.pointer, &(cadlag_fit_options){sizeof(cadlag_fit_options), named("terms")->as.whole, named("penalty")->as.real, named("decay")->as.pointer, named("decay_len")->as.whole, named("edges")->as.pointer, named("edges_len")->as.whole, named("per_pair")->as.whole}, named("out")->as.pointer);
}

static void describe_fit_process(void) {
    add_handle("fit", "fit", 0);
    add_output("out", SIZE, 1, free_process);
}

static cadlag_error *call_fit_process(void) {
    return cadlag_fit_process(named("fit")->as.pointer, named("out")->as.pointer);
}

static void describe_fit_log_likelihood(void) {
    add_handle("fit", "fit", 0);
}

static cadlag_error *call_fit_log_likelihood(void) {
    cadlag_fit_log_likelihood(named("fit")->as.pointer);
    return cannot_fail();
}

static void describe_fit_converged(void) {
    add_handle("fit", "fit", 0);
}

static cadlag_error *call_fit_converged(void) {
    cadlag_fit_converged(named("fit")->as.pointer);
    return cannot_fail();
}

static void describe_fit_decay_at_limit(void) {
    add_handle("fit", "fit", 0);
}

static cadlag_error *call_fit_decay_at_limit(void) {
    cadlag_fit_decay_at_limit(named("fit")->as.pointer);
    return cannot_fail();
}

static void describe_fit_dimension(void) {
    add_handle("fit", "fit", 0);
}

static cadlag_error *call_fit_dimension(void) {
    cadlag_fit_dimension(named("fit")->as.pointer);
    return cannot_fail();
}

static void describe_fit_terms(void) {
    add_handle("fit", "fit", 0);
}

static cadlag_error *call_fit_terms(void) {
    cadlag_fit_terms(named("fit")->as.pointer);
    return cannot_fail();
}

static void describe_fit_standard_errors(void) {
    add_handle("fit", "fit", 0);
    add_output("baseline", F64, (cadlag_fit_dimension(named("fit")->as.pointer)), NULL);
    add_length("baseline_len", "baseline");
    add_output("branching", F64, (cadlag_fit_terms(named("fit")->as.pointer)) * (cadlag_fit_dimension(named("fit")->as.pointer)) * (cadlag_fit_dimension(named("fit")->as.pointer)), NULL);
    add_output("decay", F64, (cadlag_fit_terms(named("fit")->as.pointer)) * (cadlag_fit_dimension(named("fit")->as.pointer)) * (cadlag_fit_dimension(named("fit")->as.pointer)), NULL);
    add_length("kernel_len", "branching");
}

static cadlag_error *call_fit_standard_errors(void) {
    return cadlag_fit_standard_errors(named("fit")->as.pointer, named("baseline")->as.pointer, named("baseline_len")->as.whole, named("branching")->as.pointer, named("decay")->as.pointer, named("kernel_len")->as.whole);
}

static void describe_fit_save(void) {
    add_handle("fit", "fit", 0);
    add_text("path", 0);
}

static cadlag_error *call_fit_save(void) {
    return cadlag_fit_save(named("fit")->as.pointer, named("path")->as.pointer);
}

static void describe_process_log_likelihood(void) {
    add_context();
    add_handle("process", "process", 0);
    add_handle("events", "events", 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_process_log_likelihood(void) {
    return cadlag_process_log_likelihood(named("context")->as.pointer, named("process")->as.pointer, named("events")->as.pointer, named("out")->as.pointer);
}

static void describe_process_log_likelihood_gradient(void) {
    add_context();
    add_handle("process", "process", 0);
    add_handle("events", "events", 0);
    add_output("baseline", F64, (cadlag_process_dimension(named("process")->as.pointer)), NULL);
    add_length("baseline_len", "baseline");
    add_output("branching", F64, (cadlag_process_terms(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), NULL);
    add_output("decay", F64, (cadlag_process_terms(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)) * (cadlag_process_dimension(named("process")->as.pointer)), NULL);
    add_length("kernel_len", "branching");
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_process_log_likelihood_gradient(void) {
    return cadlag_process_log_likelihood_gradient(named("context")->as.pointer, named("process")->as.pointer, named("events")->as.pointer, named("baseline")->as.pointer, named("baseline_len")->as.whole, named("branching")->as.pointer, named("decay")->as.pointer, named("kernel_len")->as.whole, named("out")->as.pointer);
}

static void describe_process_intensity(void) {
    add_context();
    add_handle("process", "process", 0);
    add_handle("events", "events", 0);
    add_input("times", F64, (usual("len")), 0);
    add_length("len", NULL);
    add_output("out", F64, (cadlag_events_count(named("events")->as.pointer)) * (usual("len")) * (cadlag_process_dimension(named("process")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_process_intensity(void) {
    return cadlag_process_intensity(named("context")->as.pointer, named("process")->as.pointer, named("events")->as.pointer, named("times")->as.pointer, named("len")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_process_compensator(void) {
    add_context();
    add_handle("process", "process", 0);
    add_handle("events", "events", 0);
    add_input("times", F64, (usual("len")), 0);
    add_length("len", NULL);
    add_output("out", F64, (cadlag_events_count(named("events")->as.pointer)) * (usual("len")) * (cadlag_process_dimension(named("process")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_process_compensator(void) {
    return cadlag_process_compensator(named("context")->as.pointer, named("process")->as.pointer, named("events")->as.pointer, named("times")->as.pointer, named("len")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_process_residuals(void) {
    add_context();
    add_handle("process", "process", 0);
    add_handle("events", "events", 0);
    add_output("out", F64, (cadlag_events_len(named("events")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_process_residuals(void) {
    return cadlag_process_residuals(named("context")->as.pointer, named("process")->as.pointer, named("events")->as.pointer, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_process_goodness(void) {
    add_context();
    add_handle("process", "process", 0);
    add_handle("events", "events", 0);
    add_output("ks", F64, 1, NULL);
    add_output("p_value", F64, 1, NULL);
    add_output("gain_over_poisson", F64, 1, NULL);
}

static cadlag_error *call_process_goodness(void) {
    return cadlag_process_goodness(named("context")->as.pointer, named("process")->as.pointer, named("events")->as.pointer, named("ks")->as.pointer, named("p_value")->as.pointer, named("gain_over_poisson")->as.pointer);
}

static void describe_process_stream_new(void) {
    add_handle("process", "process", 0);
    add_output("out", SIZE, 1, free_process_stream);
}

static cadlag_error *call_process_stream_new(void) {
    return cadlag_process_stream_new(named("process")->as.pointer, named("out")->as.pointer);
}

static void describe_process_stream_dimension(void) {
    add_handle("stream", "process_stream", 0);
}

static cadlag_error *call_process_stream_dimension(void) {
    cadlag_process_stream_dimension(named("stream")->as.pointer);
    return cannot_fail();
}

static void describe_process_stream_observe(void) {
    add_handle("stream", "process_stream", 0);
    add_scalar("time", F64, 0);
    add_scalar("mark", SIZE, 0);
    add_output("out", F64, (cadlag_process_stream_dimension(named("stream")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_process_stream_observe(void) {
    return cadlag_process_stream_observe(named("stream")->as.pointer, named("time")->as.real, named("mark")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_process_stream_intensities(void) {
    add_handle("stream", "process_stream", 0);
    add_scalar("time", F64, 0);
    add_output("out", F64, (cadlag_process_stream_dimension(named("stream")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_process_stream_intensities(void) {
    return cadlag_process_stream_intensities(named("stream")->as.pointer, named("time")->as.real, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_process_stream_reset(void) {
    add_handle("stream", "process_stream", 0);
}

static cadlag_error *call_process_stream_reset(void) {
    return cadlag_process_stream_reset(named("stream")->as.pointer);
}

static void describe_signature_size(void) {
    add_scalar("channels", SIZE, 0);
    add_scalar("depth", SIZE, 0);
    add_output("out", SIZE, 1, NULL);
}

static cadlag_error *call_signature_size(void) {
    return cadlag_signature_size(named("channels")->as.whole, named("depth")->as.whole, named("out")->as.pointer);
}

static void describe_signature_f64(void) {
    add_context();
    add_input("points", F64, (usual("len")) * (usual("channels")), 0);
    add_length("len", NULL);
    add_length("channels", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_scalar("depth", SIZE, 0);
    add_output("out", F64, (usual("count")) * (usual("size")), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_signature_f64(void) {
    return cadlag_signature_f64(named("context")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("channels")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("depth")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_backward_f64(void) {
    add_context();
    add_input("points", F64, (usual("len")) * (usual("channels")), 0);
    add_length("len", NULL);
    add_length("channels", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_scalar("depth", SIZE, 0);
    add_input("grad_signature", F64, (usual("count")) * (usual("size")), 0);
    add_length("grad_signature_len", "grad_signature");
    add_output("grad_points", F64, (usual("len")) * (usual("channels")), NULL);
}

static cadlag_error *call_signature_backward_f64(void) {
    return cadlag_signature_backward_f64(named("context")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("channels")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("depth")->as.whole, named("grad_signature")->as.pointer, named("grad_signature_len")->as.whole, named("grad_points")->as.pointer);
}

static void describe_signature_f32(void) {
    add_context();
    add_input("points", F32, (usual("len")) * (usual("channels")), 0);
    add_length("len", NULL);
    add_length("channels", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_scalar("depth", SIZE, 0);
    add_output("out", F32, (usual("count")) * (usual("size")), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_signature_f32(void) {
    return cadlag_signature_f32(named("context")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("channels")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("depth")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_backward_f32(void) {
    add_context();
    add_input("points", F32, (usual("len")) * (usual("channels")), 0);
    add_length("len", NULL);
    add_length("channels", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_scalar("depth", SIZE, 0);
    add_input("grad_signature", F32, (usual("count")) * (usual("size")), 0);
    add_length("grad_signature_len", "grad_signature");
    add_output("grad_points", F32, (usual("len")) * (usual("channels")), NULL);
}

static cadlag_error *call_signature_backward_f32(void) {
    return cadlag_signature_backward_f32(named("context")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("channels")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("depth")->as.whole, named("grad_signature")->as.pointer, named("grad_signature_len")->as.whole, named("grad_points")->as.pointer);
}

static void describe_log_signature_size(void) {
    add_scalar("channels", SIZE, 0);
    add_scalar("depth", SIZE, 0);
    add_output("out", SIZE, 1, NULL);
}

static cadlag_error *call_log_signature_size(void) {
    return cadlag_log_signature_size(named("channels")->as.whole, named("depth")->as.whole, named("out")->as.pointer);
}

static void describe_signature_product_f64(void) {
    add_context();
    add_scalar("channels", SIZE, 0);
    add_scalar("depth", SIZE, 0);
    add_input("left", F64, (usual("count")) * (usual("size")), 0);
    add_input("right", F64, (usual("count")) * (usual("size")), 0);
    add_length("count", NULL);
    add_length("size", NULL);
    add_output("out", F64, (usual("count")) * (usual("size")), NULL);
}

static cadlag_error *call_signature_product_f64(void) {
    return cadlag_signature_product_f64(named("context")->as.pointer, named("channels")->as.whole, named("depth")->as.whole, named("left")->as.pointer, named("right")->as.pointer, named("count")->as.whole, named("size")->as.whole, named("out")->as.pointer);
}

static void describe_signature_inverse_f64(void) {
    add_context();
    add_scalar("channels", SIZE, 0);
    add_scalar("depth", SIZE, 0);
    add_input("signatures", F64, (usual("count")) * (usual("size")), 0);
    add_length("count", NULL);
    add_length("size", NULL);
    add_output("out", F64, (usual("count")) * (usual("size")), NULL);
}

static cadlag_error *call_signature_inverse_f64(void) {
    return cadlag_signature_inverse_f64(named("context")->as.pointer, named("channels")->as.whole, named("depth")->as.whole, named("signatures")->as.pointer, named("count")->as.whole, named("size")->as.whole, named("out")->as.pointer);
}

static void describe_signature_product_f32(void) {
    add_context();
    add_scalar("channels", SIZE, 0);
    add_scalar("depth", SIZE, 0);
    add_input("left", F32, (usual("count")) * (usual("size")), 0);
    add_input("right", F32, (usual("count")) * (usual("size")), 0);
    add_length("count", NULL);
    add_length("size", NULL);
    add_output("out", F32, (usual("count")) * (usual("size")), NULL);
}

static cadlag_error *call_signature_product_f32(void) {
    return cadlag_signature_product_f32(named("context")->as.pointer, named("channels")->as.whole, named("depth")->as.whole, named("left")->as.pointer, named("right")->as.pointer, named("count")->as.whole, named("size")->as.whole, named("out")->as.pointer);
}

static void describe_signature_inverse_f32(void) {
    add_context();
    add_scalar("channels", SIZE, 0);
    add_scalar("depth", SIZE, 0);
    add_input("signatures", F32, (usual("count")) * (usual("size")), 0);
    add_length("count", NULL);
    add_length("size", NULL);
    add_output("out", F32, (usual("count")) * (usual("size")), NULL);
}

static cadlag_error *call_signature_inverse_f32(void) {
    return cadlag_signature_inverse_f32(named("context")->as.pointer, named("channels")->as.whole, named("depth")->as.whole, named("signatures")->as.pointer, named("count")->as.whole, named("size")->as.whole, named("out")->as.pointer);
}

static void describe_signature_plan_new(void) {
    add_scalar("channels", SIZE, 0);
    add_scalar("depth", SIZE, 0);
    add_scalar("basis", I32, 1);
    add_scalar("transforms", I32, 1);
    add_output("out", SIZE, 1, free_signature_plan);
}

static cadlag_error *call_signature_plan_new(void) {
    return cadlag_signature_plan_new(named("channels")->as.whole, named("depth")->as.whole, named("basis")->as.whole, named("transforms")->as.whole, named("out")->as.pointer);
}

static void describe_signature_plan_channels(void) {
    add_handle("plan", "signature_plan", 0);
}

static cadlag_error *call_signature_plan_channels(void) {
    cadlag_signature_plan_channels(named("plan")->as.pointer);
    return cannot_fail();
}

static void describe_signature_plan_depth(void) {
    add_handle("plan", "signature_plan", 0);
}

static cadlag_error *call_signature_plan_depth(void) {
    cadlag_signature_plan_depth(named("plan")->as.pointer);
    return cannot_fail();
}

static void describe_signature_plan_size(void) {
    add_handle("plan", "signature_plan", 0);
}

static cadlag_error *call_signature_plan_size(void) {
    cadlag_signature_plan_size(named("plan")->as.pointer);
    return cannot_fail();
}

static void describe_signature_plan_word(void) {
    add_handle("plan", "signature_plan", 0);
    add_scalar("entry", SIZE, 0);
    add_output("letters", SIZE, (cadlag_signature_plan_depth(named("plan")->as.pointer)), NULL);
    add_length("letters_len", "letters");
    add_output("out", SIZE, 1, NULL);
}

static cadlag_error *call_signature_plan_word(void) {
    return cadlag_signature_plan_word(named("plan")->as.pointer, named("entry")->as.whole, named("letters")->as.pointer, named("letters_len")->as.whole, named("out")->as.pointer);
}

static void describe_signature_plan_compute_f64(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_input("points", F64, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_output("out", F64, (usual("count")) * (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_signature_plan_compute_f64(void) {
    return cadlag_signature_plan_compute_f64(named("context")->as.pointer, named("plan")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_plan_compute_f32(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_input("points", F32, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_output("out", F32, (usual("count")) * (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_signature_plan_compute_f32(void) {
    return cadlag_signature_plan_compute_f32(named("context")->as.pointer, named("plan")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_plan_backward_f64(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_input("points", F64, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_input("grad_signature", F64, (usual("count")) * (cadlag_signature_plan_size(named("plan")->as.pointer)), 0);
    add_length("grad_signature_len", "grad_signature");
    add_output("grad_points", F64, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), NULL);
}

static cadlag_error *call_signature_plan_backward_f64(void) {
    return cadlag_signature_plan_backward_f64(named("context")->as.pointer, named("plan")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("grad_signature")->as.pointer, named("grad_signature_len")->as.whole, named("grad_points")->as.pointer);
}

static void describe_signature_plan_backward_f32(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_input("points", F32, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_input("grad_signature", F32, (usual("count")) * (cadlag_signature_plan_size(named("plan")->as.pointer)), 0);
    add_length("grad_signature_len", "grad_signature");
    add_output("grad_points", F32, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), NULL);
}

static cadlag_error *call_signature_plan_backward_f32(void) {
    return cadlag_signature_plan_backward_f32(named("context")->as.pointer, named("plan")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("grad_signature")->as.pointer, named("grad_signature_len")->as.whole, named("grad_points")->as.pointer);
}

static void describe_signature_plan_prefixes_f64(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_input("points", F64, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_output("out", F64, (usual("len")) * (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_signature_plan_prefixes_f64(void) {
    return cadlag_signature_plan_prefixes_f64(named("context")->as.pointer, named("plan")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_plan_prefixes_f32(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_input("points", F32, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_output("out", F32, (usual("len")) * (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_signature_plan_prefixes_f32(void) {
    return cadlag_signature_plan_prefixes_f32(named("context")->as.pointer, named("plan")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_plan_expected_f64(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_input("points", F64, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_output("mean", F64, (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_output("variance", F64, (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_length("out_len", "mean");
}

static cadlag_error *call_signature_plan_expected_f64(void) {
    return cadlag_signature_plan_expected_f64(named("context")->as.pointer, named("plan")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("mean")->as.pointer, named("variance")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_plan_expected_f32(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_input("points", F32, (usual("len")) * (cadlag_signature_plan_channels(named("plan")->as.pointer)), 0);
    add_length("len", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_output("mean", F64, (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_output("variance", F64, (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_length("out_len", "mean");
}

static cadlag_error *call_signature_plan_expected_f32(void) {
    return cadlag_signature_plan_expected_f32(named("context")->as.pointer, named("plan")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("mean")->as.pointer, named("variance")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_plan_expected_events(void) {
    add_context();
    add_handle("plan", "signature_plan", 0);
    add_handle("events", "events", 0);
    add_scalar("anchor", I32, 1);
    add_output("mean", F64, (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_output("variance", F64, (cadlag_signature_plan_size(named("plan")->as.pointer)), NULL);
    add_length("out_len", "mean");
}

static cadlag_error *call_signature_plan_expected_events(void) {
    return cadlag_signature_plan_expected_events(named("context")->as.pointer, named("plan")->as.pointer, named("events")->as.pointer, named("anchor")->as.whole, named("mean")->as.pointer, named("variance")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_stream_f64_new(void) {
    add_handle("plan", "signature_plan", 0);
    add_scalar("window", SIZE, 0);
    add_output("out", SIZE, 1, free_signature_stream_f64);
}

static cadlag_error *call_signature_stream_f64_new(void) {
    return cadlag_signature_stream_f64_new(named("plan")->as.pointer, named("window")->as.whole, named("out")->as.pointer);
}

static void describe_signature_stream_f64_append(void) {
    add_handle("stream", "signature_stream_f64", 0);
    add_input("point", F64, (usual("channels")), 0);
    add_length("channels", NULL);
}

static cadlag_error *call_signature_stream_f64_append(void) {
    return cadlag_signature_stream_f64_append(named("stream")->as.pointer, named("point")->as.pointer, named("channels")->as.whole);
}

static void describe_signature_stream_f64_size(void) {
    add_handle("stream", "signature_stream_f64", 0);
}

static cadlag_error *call_signature_stream_f64_size(void) {
    cadlag_signature_stream_f64_size(named("stream")->as.pointer);
    return cannot_fail();
}

static void describe_signature_stream_f64_read(void) {
    add_handle("stream", "signature_stream_f64", 0);
    add_output("out", F64, (cadlag_signature_stream_f64_size(named("stream")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_signature_stream_f64_read(void) {
    return cadlag_signature_stream_f64_read(named("stream")->as.pointer, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_stream_f64_reset(void) {
    add_handle("stream", "signature_stream_f64", 0);
}

static cadlag_error *call_signature_stream_f64_reset(void) {
    return cadlag_signature_stream_f64_reset(named("stream")->as.pointer);
}

static void describe_signature_stream_f32_new(void) {
    add_handle("plan", "signature_plan", 0);
    add_scalar("window", SIZE, 0);
    add_output("out", SIZE, 1, free_signature_stream_f32);
}

static cadlag_error *call_signature_stream_f32_new(void) {
    return cadlag_signature_stream_f32_new(named("plan")->as.pointer, named("window")->as.whole, named("out")->as.pointer);
}

static void describe_signature_stream_f32_append(void) {
    add_handle("stream", "signature_stream_f32", 0);
    add_input("point", F32, (usual("channels")), 0);
    add_length("channels", NULL);
}

static cadlag_error *call_signature_stream_f32_append(void) {
    return cadlag_signature_stream_f32_append(named("stream")->as.pointer, named("point")->as.pointer, named("channels")->as.whole);
}

static void describe_signature_stream_f32_size(void) {
    add_handle("stream", "signature_stream_f32", 0);
}

static cadlag_error *call_signature_stream_f32_size(void) {
    cadlag_signature_stream_f32_size(named("stream")->as.pointer);
    return cannot_fail();
}

static void describe_signature_stream_f32_read(void) {
    add_handle("stream", "signature_stream_f32", 0);
    add_output("out", F32, (cadlag_signature_stream_f32_size(named("stream")->as.pointer)), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_signature_stream_f32_read(void) {
    return cadlag_signature_stream_f32_read(named("stream")->as.pointer, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_signature_stream_f32_reset(void) {
    add_handle("stream", "signature_stream_f32", 0);
}

static cadlag_error *call_signature_stream_f32_reset(void) {
    return cadlag_signature_stream_f32_reset(named("stream")->as.pointer);
}

static void describe_sigtpp_open(void) {
    add_text("path", 0);
    add_scalar("backend", I32, 1);
    add_scalar("memory_limit", SIZE, 0);
    add_scalar("device", I32, 0);
    add_output("out", SIZE, 1, free_sigtpp);
}

static cadlag_error *call_sigtpp_open(void) {
    return cadlag_sigtpp_open(named("path")->as.pointer, named("backend")->as.whole, &(cadlag_open_options){sizeof(cadlag_open_options), named("memory_limit")->as.whole, named("device")->as.whole}, named("out")->as.pointer);
}

static void describe_sigtpp_sample(void) {
    add_context();
    add_handle("model", "sigtpp", 0);
    add_scalar("seed", I64, 0);
    add_scalar("first", I64, 0);
    add_scalar("count", SIZE, 0);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_sigtpp_sample(void) {
    return cadlag_sigtpp_sample(named("context")->as.pointer, named("model")->as.pointer, named("seed")->as.whole, named("first")->as.whole, named("count")->as.whole, named("out")->as.pointer);
}

static void describe_sigtpp_horizon(void) {
    add_handle("model", "sigtpp", 0);
}

static cadlag_error *call_sigtpp_horizon(void) {
    cadlag_sigtpp_horizon(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_sigtpp_max_events(void) {
    add_handle("model", "sigtpp", 0);
}

static cadlag_error *call_sigtpp_max_events(void) {
    cadlag_sigtpp_max_events(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_sigtpp_mark_count(void) {
    add_handle("model", "sigtpp", 0);
}

static cadlag_error *call_sigtpp_mark_count(void) {
    cadlag_sigtpp_mark_count(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_sigtpp_marks(void) {
    add_handle("model", "sigtpp", 0);
}

static cadlag_error *call_sigtpp_marks(void) {
    cadlag_sigtpp_marks(named("model")->as.pointer);
    return cannot_fail();
}

static void describe_sigtpp_label(void) {
    add_handle("model", "sigtpp", 0);
    add_scalar("mark", I32, 0);
}

static cadlag_error *call_sigtpp_label(void) {
    cadlag_sigtpp_label(named("model")->as.pointer, named("mark")->as.whole);
    return cannot_fail();
}

static void describe_sigtpp_find_mark(void) {
    add_handle("model", "sigtpp", 0);
    add_text("label", 0);
    add_output("out", I32, 1, NULL);
}

static cadlag_error *call_sigtpp_find_mark(void) {
    return cadlag_sigtpp_find_mark(named("model")->as.pointer, named("label")->as.pointer, named("out")->as.pointer);
}

static void describe_sigtpp_stream_new(void) {
    add_handle("model", "sigtpp", 0);
    add_scalar("clock", I32, 1);
    add_scalar("seed", I64, 0);
    add_output("out", SIZE, 1, free_sigtpp_stream);
}

static cadlag_error *call_sigtpp_stream_new(void) {
    return cadlag_sigtpp_stream_new(named("model")->as.pointer, named("clock")->as.whole, named("seed")->as.whole, named("out")->as.pointer);
}

static void describe_sigtpp_stream_observe(void) {
    add_handle("stream", "sigtpp_stream", 0);
    add_scalar("time", F64, 0);
    add_scalar("mark", I32, 0);
}

static cadlag_error *call_sigtpp_stream_observe(void) {
    return cadlag_sigtpp_stream_observe(named("stream")->as.pointer, named("time")->as.real, named("mark")->as.whole);
}

static void describe_sigtpp_stream_wait(void) {
    add_handle("stream", "sigtpp_stream", 0);
    add_scalar("time", F64, 0);
}

static cadlag_error *call_sigtpp_stream_wait(void) {
    return cadlag_sigtpp_stream_wait(named("stream")->as.pointer, named("time")->as.real);
}

static void describe_sigtpp_stream_draw(void) {
    add_handle("stream", "sigtpp_stream", 0);
    add_output("wait", F64, 1, NULL);
    add_output("mark", I32, 1, NULL);
}

static cadlag_error *call_sigtpp_stream_draw(void) {
    return cadlag_sigtpp_stream_draw(named("stream")->as.pointer, named("wait")->as.pointer, named("mark")->as.pointer);
}

static void describe_sigtpp_stream_quantile(void) {
    add_handle("stream", "sigtpp_stream", 0);
    add_scalar("level", F64, 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_sigtpp_stream_quantile(void) {
    return cadlag_sigtpp_stream_quantile(named("stream")->as.pointer, named("level")->as.real, named("out")->as.pointer);
}

static void describe_sigtpp_stream_chance(void) {
    add_handle("stream", "sigtpp_stream", 0);
    add_scalar("span", F64, 0);
    add_output("out", F64, 1, NULL);
}

static cadlag_error *call_sigtpp_stream_chance(void) {
    return cadlag_sigtpp_stream_chance(named("stream")->as.pointer, named("span")->as.real, named("out")->as.pointer);
}

static void describe_sigtpp_stream_copy(void) {
    add_handle("stream", "sigtpp_stream", 0);
    add_handle("from", "sigtpp_stream", 0);
}

static cadlag_error *call_sigtpp_stream_copy(void) {
    return cadlag_sigtpp_stream_copy(named("stream")->as.pointer, named("from")->as.pointer);
}

static void describe_sigtpp_stream_reset(void) {
    add_handle("stream", "sigtpp_stream", 0);
}

static cadlag_error *call_sigtpp_stream_reset(void) {
    return cadlag_sigtpp_stream_reset(named("stream")->as.pointer);
}

static void describe_sigtpp_scenarios(void) {
    add_context();
    add_handle("model", "sigtpp", 0);
    add_handle("histories", "events", 0);
    add_scalar("span", F64, 0);
    add_scalar("clock", I32, 1);
    add_scalar("seed", I64, 0);
    add_scalar("first", I64, 0);
    add_scalar("count", SIZE, 0);
    add_output("out", SIZE, 1, free_events);
}

static cadlag_error *call_sigtpp_scenarios(void) {
    return cadlag_sigtpp_scenarios(named("context")->as.pointer, named("model")->as.pointer, named("histories")->as.pointer, named("span")->as.real, named("clock")->as.whole, named("seed")->as.whole, named("first")->as.whole, named("count")->as.whole, named("out")->as.pointer);
}

static void describe_sigtpp_scenario_counts(void) {
    add_context();
    add_handle("model", "sigtpp", 0);
    add_handle("histories", "events", 0);
    add_scalar("span", F64, 0);
    add_scalar("clock", I32, 1);
    add_scalar("seed", I64, 0);
    add_scalar("first", I64, 0);
    add_scalar("count", SIZE, 0);
    add_input("levels", F64, (usual("level_count")), 0);
    add_length("levels_len", "levels");
    add_output("means", F64, (cadlag_events_count(named("histories")->as.pointer)) * (cadlag_sigtpp_mark_count(named("model")->as.pointer) + 1), NULL);
    add_length("means_len", "means");
    add_output("quantiles", F64, (cadlag_events_count(named("histories")->as.pointer)) * (cadlag_sigtpp_mark_count(named("model")->as.pointer) + 1) * (usual("level_count")), NULL);
    add_length("quantiles_len", "quantiles");
    add_output("capped", I64, 1, NULL);
}

static cadlag_error *call_sigtpp_scenario_counts(void) {
    return cadlag_sigtpp_scenario_counts(named("context")->as.pointer, named("model")->as.pointer, named("histories")->as.pointer, named("span")->as.real, named("clock")->as.whole, named("seed")->as.whole, named("first")->as.whole, named("count")->as.whole, named("levels")->as.pointer, named("levels_len")->as.whole, named("means")->as.pointer, named("means_len")->as.whole, named("quantiles")->as.pointer, named("quantiles_len")->as.whole, named("capped")->as.pointer);
}

static void describe_var_fit(void) {
    add_context();
    add_input("points", F64, (usual("len")) * (usual("channels")), 0);
    add_length("len", NULL);
    add_length("channels", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_scalar("lags", SIZE, 0);
    add_output("intercept", F64, (usual("channels")), NULL);
    add_length("intercept_len", "intercept");
    add_output("covariance", F64, (usual("channels")) * (usual("channels")), NULL);
    add_length("covariance_len", "covariance");
    add_output("kernel", F64, (usual("lags")) * (usual("channels")) * (usual("channels")), NULL);
    add_length("kernel_len", "kernel");
}

static cadlag_error *call_var_fit(void) {
    return cadlag_var_fit(named("context")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("channels")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("lags")->as.whole, named("intercept")->as.pointer, named("intercept_len")->as.whole, named("covariance")->as.pointer, named("covariance_len")->as.whole, named("kernel")->as.pointer, named("kernel_len")->as.whole);
}

static void describe_cumulants(void) {
    add_context();
    add_input("samples", F64, (usual("len")) * (usual("channels")), 0);
    add_length("len", NULL);
    add_length("channels", NULL);
    add_scalar("order", SIZE, 0);
    add_output("out", F64, (usual("size")), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_cumulants(void) {
    return cadlag_cumulants(named("context")->as.pointer, named("samples")->as.pointer, named("len")->as.whole, named("channels")->as.whole, named("order")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_joint_diagonalise(void) {
    add_context();
    add_input("slices", F64, (usual("count")) * (usual("size")) * (usual("size")), 0);
    add_length("count", NULL);
    add_length("size", NULL);
    add_output("out", F64, (usual("size")) * (usual("size")), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_joint_diagonalise(void) {
    return cadlag_joint_diagonalise(named("context")->as.pointer, named("slices")->as.pointer, named("count")->as.whole, named("size")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_unmix(void) {
    add_context();
    add_input("points", F64, (usual("len")) * (usual("channels")), 0);
    add_length("len", NULL);
    add_length("channels", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_scalar("lags", SIZE, 0);
    add_output("matrix", F64, (usual("channels")) * (usual("channels")), NULL);
    add_length("matrix_len", "matrix");
    add_output("kernel", F64, (usual("lags")) * (usual("channels")) * (usual("channels")), NULL);
    add_length("kernel_len", "kernel");
}

static cadlag_error *call_unmix(void) {
    return cadlag_unmix(named("context")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("channels")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("lags")->as.whole, named("matrix")->as.pointer, named("matrix_len")->as.whole, named("kernel")->as.pointer, named("kernel_len")->as.whole);
}

static void describe_welch(void) {
    add_context();
    add_input("points", F64, (usual("len")) * (usual("channels")), 0);
    add_length("len", NULL);
    add_length("channels", NULL);
    add_input("offsets", SIZE, (usual("count") + 1), 0);
    add_length("count", NULL);
    add_scalar("segment", SIZE, 0);
    add_output("out", C64, (usual("segment")) * (usual("channels")) * (usual("channels")), NULL);
    add_length("out_len", "out");
}

static cadlag_error *call_welch(void) {
    return cadlag_welch(named("context")->as.pointer, named("points")->as.pointer, named("len")->as.whole, named("channels")->as.whole, named("offsets")->as.pointer, named("count")->as.whole, named("segment")->as.whole, named("out")->as.pointer, named("out_len")->as.whole);
}

static void describe_wilson(void) {
    add_context();
    add_input("spectra", C64, (usual("bins")) * (usual("channels")) * (usual("channels")), 0);
    add_length("spectra_len", "spectra");
    add_length("channels", NULL);
    add_output("covariance", F64, (usual("channels")) * (usual("channels")), NULL);
    add_length("covariance_len", "covariance");
    add_output("kernel", F64, (usual("bins") / 2) * (usual("channels")) * (usual("channels")), NULL);
    add_length("kernel_len", "kernel");
}

static cadlag_error *call_wilson(void) {
    return cadlag_wilson(named("context")->as.pointer, named("spectra")->as.pointer, named("spectra_len")->as.whole, named("channels")->as.whole, named("covariance")->as.pointer, named("covariance_len")->as.whole, named("kernel")->as.pointer, named("kernel_len")->as.whole);
}

static const export EXPORTS[] = {
    {"context_new", describe_context_new, call_context_new},
    {"context_share", describe_context_share, call_context_share},
    {"context_set_cancelled", describe_context_set_cancelled, call_context_set_cancelled},
    {"events_embed", describe_events_embed, call_events_embed},
    {"events_from_embedding", describe_events_from_embedding, call_events_from_embedding},
    {"events_bin_shape", describe_events_bin_shape, call_events_bin_shape},
    {"events_bin", describe_events_bin, call_events_bin},
    {"metric", describe_metric, call_metric},
    {"two_sample_test", describe_two_sample_test, call_two_sample_test},
    {"nearest_distances", describe_nearest_distances, call_nearest_distances},
    {"forecast_scores_new", describe_forecast_scores_new, call_forecast_scores_new},
    {"sigtpp_forecast_scores", describe_sigtpp_forecast_scores, call_sigtpp_forecast_scores},
    {"forecast_scores_value", describe_forecast_scores_value, call_forecast_scores_value},
    {"evaluate", describe_evaluate, call_evaluate},
    {"evaluation_score", describe_evaluation_score, call_evaluation_score},
    {"evaluation_p_value", describe_evaluation_p_value, call_evaluation_p_value},
    {"evaluation_json", describe_evaluation_json, call_evaluation_json},
    {"evaluation_compare", describe_evaluation_compare, call_evaluation_compare},
    {"events_new", describe_events_new, call_events_new},
    {"events_from_rows", describe_events_from_rows, call_events_from_rows},
    {"events_from_nanoseconds", describe_events_from_nanoseconds, call_events_from_nanoseconds},
    {"events_with_names", describe_events_with_names, call_events_with_names},
    {"events_select", describe_events_select, call_events_select},
    {"events_load", describe_events_load, call_events_load},
    {"events_save", describe_events_save, call_events_save},
    {"events_count", describe_events_count, call_events_count},
    {"events_len", describe_events_len, call_events_len},
    {"events_bytes", describe_events_bytes, call_events_bytes},
    {"events_offsets", describe_events_offsets, call_events_offsets},
    {"events_times", describe_events_times, call_events_times},
    {"events_marks", describe_events_marks, call_events_marks},
    {"events_sequences", describe_events_sequences, call_events_sequences},
    {"events_origin", describe_events_origin, call_events_origin},
    {"events_horizons", describe_events_horizons, call_events_horizons},
    {"events_label", describe_events_label, call_events_label},
    {"events_unit", describe_events_unit, call_events_unit},
    {"version", describe_version, call_version},
    {"version_check", describe_version_check, call_version_check},
    {"memory_check", describe_memory_check, call_memory_check},
    {"distance_matrix", describe_distance_matrix, call_distance_matrix},
    {"energy_distance", describe_energy_distance, call_energy_distance},
    {"wasserstein", describe_wasserstein, call_wasserstein},
    {"sig_w1", describe_sig_w1, call_sig_w1},
    {"mutate_open", describe_mutate_open, call_mutate_open},
    {"mutate_channels", describe_mutate_channels, call_mutate_channels},
    {"mutate_latents", describe_mutate_latents, call_mutate_latents},
    {"mutate_inputs", describe_mutate_inputs, call_mutate_inputs},
    {"mutate_lags", describe_mutate_lags, call_mutate_lags},
    {"mutate_environments", describe_mutate_environments, call_mutate_environments},
    {"mutate_json", describe_mutate_json, call_mutate_json},
    {"mutate_encode", describe_mutate_encode, call_mutate_encode},
    {"mutate_decode", describe_mutate_decode, call_mutate_decode},
    {"mutate_intensity", describe_mutate_intensity, call_mutate_intensity},
    {"mutate_score", describe_mutate_score, call_mutate_score},
    {"mutate_simulate", describe_mutate_simulate, call_mutate_simulate},
    {"mutate_intervene", describe_mutate_intervene, call_mutate_intervene},
    {"mutate_kernel", describe_mutate_kernel, call_mutate_kernel},
    {"mutate_edges", describe_mutate_edges, call_mutate_edges},
    {"edit_clamp", describe_edit_clamp, call_edit_clamp},
    {"edit_shift", describe_edit_shift, call_edit_shift},
    {"edit_scale", describe_edit_scale, call_edit_scale},
    {"mutate_stream_new", describe_mutate_stream_new, call_mutate_stream_new},
    {"mutate_stream_latents", describe_mutate_stream_latents, call_mutate_stream_latents},
    {"mutate_stream_push", describe_mutate_stream_push, call_mutate_stream_push},
    {"mutate_stream_intensity", describe_mutate_stream_intensity, call_mutate_stream_intensity},
    {"mutate_stream_reset", describe_mutate_stream_reset, call_mutate_stream_reset},
    {"backend_check", describe_backend_check, call_backend_check},
    {"hawkes_exponential_new", describe_hawkes_exponential_new, call_hawkes_exponential_new},
    {"poisson_new", describe_poisson_new, call_poisson_new},
    {"gamma_renewal_new", describe_gamma_renewal_new, call_gamma_renewal_new},
    {"process_with_baseline", describe_process_with_baseline, call_process_with_baseline},
    {"process_with_link", describe_process_with_link, call_process_with_link},
    {"process_with_exponential", describe_process_with_exponential, call_process_with_exponential},
    {"process_with_power_law", describe_process_with_power_law, call_process_with_power_law},
    {"process_with_rectangular", describe_process_with_rectangular, call_process_with_rectangular},
    {"process_with_names", describe_process_with_names, call_process_with_names},
    {"process_load", describe_process_load, call_process_load},
    {"process_from_json", describe_process_from_json, call_process_from_json},
    {"process_save", describe_process_save, call_process_save},
    {"process_json", describe_process_json, call_process_json},
    {"process_dimension", describe_process_dimension, call_process_dimension},
    {"process_marks", describe_process_marks, call_process_marks},
    {"process_label", describe_process_label, call_process_label},
    {"process_knots", describe_process_knots, call_process_knots},
    {"process_terms", describe_process_terms, call_process_terms},
    {"process_parameters", describe_process_parameters, call_process_parameters},
    {"process_spectral_radius", describe_process_spectral_radius, call_process_spectral_radius},
    {"process_simulate_after", describe_process_simulate_after, call_process_simulate_after},
    {"inar_simulate", describe_inar_simulate, call_inar_simulate},
    {"process_simulate", describe_process_simulate, call_process_simulate},
    {"hawkes_fit", describe_hawkes_fit, call_hawkes_fit},
    {"hawkes_held_out_gain", describe_hawkes_held_out_gain, call_hawkes_held_out_gain},
    {"fit_process", describe_fit_process, call_fit_process},
    {"fit_log_likelihood", describe_fit_log_likelihood, call_fit_log_likelihood},
    {"fit_converged", describe_fit_converged, call_fit_converged},
    {"fit_decay_at_limit", describe_fit_decay_at_limit, call_fit_decay_at_limit},
    {"fit_dimension", describe_fit_dimension, call_fit_dimension},
    {"fit_terms", describe_fit_terms, call_fit_terms},
    {"fit_standard_errors", describe_fit_standard_errors, call_fit_standard_errors},
    {"fit_save", describe_fit_save, call_fit_save},
    {"process_log_likelihood", describe_process_log_likelihood, call_process_log_likelihood},
    {"process_log_likelihood_gradient", describe_process_log_likelihood_gradient, call_process_log_likelihood_gradient},
    {"process_intensity", describe_process_intensity, call_process_intensity},
    {"process_compensator", describe_process_compensator, call_process_compensator},
    {"process_residuals", describe_process_residuals, call_process_residuals},
    {"process_goodness", describe_process_goodness, call_process_goodness},
    {"process_stream_new", describe_process_stream_new, call_process_stream_new},
    {"process_stream_dimension", describe_process_stream_dimension, call_process_stream_dimension},
    {"process_stream_observe", describe_process_stream_observe, call_process_stream_observe},
    {"process_stream_intensities", describe_process_stream_intensities, call_process_stream_intensities},
    {"process_stream_reset", describe_process_stream_reset, call_process_stream_reset},
    {"signature_size", describe_signature_size, call_signature_size},
    {"signature_f64", describe_signature_f64, call_signature_f64},
    {"signature_backward_f64", describe_signature_backward_f64, call_signature_backward_f64},
    {"signature_f32", describe_signature_f32, call_signature_f32},
    {"signature_backward_f32", describe_signature_backward_f32, call_signature_backward_f32},
    {"log_signature_size", describe_log_signature_size, call_log_signature_size},
    {"signature_product_f64", describe_signature_product_f64, call_signature_product_f64},
    {"signature_inverse_f64", describe_signature_inverse_f64, call_signature_inverse_f64},
    {"signature_product_f32", describe_signature_product_f32, call_signature_product_f32},
    {"signature_inverse_f32", describe_signature_inverse_f32, call_signature_inverse_f32},
    {"signature_plan_new", describe_signature_plan_new, call_signature_plan_new},
    {"signature_plan_channels", describe_signature_plan_channels, call_signature_plan_channels},
    {"signature_plan_depth", describe_signature_plan_depth, call_signature_plan_depth},
    {"signature_plan_size", describe_signature_plan_size, call_signature_plan_size},
    {"signature_plan_word", describe_signature_plan_word, call_signature_plan_word},
    {"signature_plan_compute_f64", describe_signature_plan_compute_f64, call_signature_plan_compute_f64},
    {"signature_plan_compute_f32", describe_signature_plan_compute_f32, call_signature_plan_compute_f32},
    {"signature_plan_backward_f64", describe_signature_plan_backward_f64, call_signature_plan_backward_f64},
    {"signature_plan_backward_f32", describe_signature_plan_backward_f32, call_signature_plan_backward_f32},
    {"signature_plan_prefixes_f64", describe_signature_plan_prefixes_f64, call_signature_plan_prefixes_f64},
    {"signature_plan_prefixes_f32", describe_signature_plan_prefixes_f32, call_signature_plan_prefixes_f32},
    {"signature_plan_expected_f64", describe_signature_plan_expected_f64, call_signature_plan_expected_f64},
    {"signature_plan_expected_f32", describe_signature_plan_expected_f32, call_signature_plan_expected_f32},
    {"signature_plan_expected_events", describe_signature_plan_expected_events, call_signature_plan_expected_events},
    {"signature_stream_f64_new", describe_signature_stream_f64_new, call_signature_stream_f64_new},
    {"signature_stream_f64_append", describe_signature_stream_f64_append, call_signature_stream_f64_append},
    {"signature_stream_f64_size", describe_signature_stream_f64_size, call_signature_stream_f64_size},
    {"signature_stream_f64_read", describe_signature_stream_f64_read, call_signature_stream_f64_read},
    {"signature_stream_f64_reset", describe_signature_stream_f64_reset, call_signature_stream_f64_reset},
    {"signature_stream_f32_new", describe_signature_stream_f32_new, call_signature_stream_f32_new},
    {"signature_stream_f32_append", describe_signature_stream_f32_append, call_signature_stream_f32_append},
    {"signature_stream_f32_size", describe_signature_stream_f32_size, call_signature_stream_f32_size},
    {"signature_stream_f32_read", describe_signature_stream_f32_read, call_signature_stream_f32_read},
    {"signature_stream_f32_reset", describe_signature_stream_f32_reset, call_signature_stream_f32_reset},
    {"sigtpp_open", describe_sigtpp_open, call_sigtpp_open},
    {"sigtpp_sample", describe_sigtpp_sample, call_sigtpp_sample},
    {"sigtpp_horizon", describe_sigtpp_horizon, call_sigtpp_horizon},
    {"sigtpp_max_events", describe_sigtpp_max_events, call_sigtpp_max_events},
    {"sigtpp_mark_count", describe_sigtpp_mark_count, call_sigtpp_mark_count},
    {"sigtpp_marks", describe_sigtpp_marks, call_sigtpp_marks},
    {"sigtpp_label", describe_sigtpp_label, call_sigtpp_label},
    {"sigtpp_find_mark", describe_sigtpp_find_mark, call_sigtpp_find_mark},
    {"sigtpp_stream_new", describe_sigtpp_stream_new, call_sigtpp_stream_new},
    {"sigtpp_stream_observe", describe_sigtpp_stream_observe, call_sigtpp_stream_observe},
    {"sigtpp_stream_wait", describe_sigtpp_stream_wait, call_sigtpp_stream_wait},
    {"sigtpp_stream_draw", describe_sigtpp_stream_draw, call_sigtpp_stream_draw},
    {"sigtpp_stream_quantile", describe_sigtpp_stream_quantile, call_sigtpp_stream_quantile},
    {"sigtpp_stream_chance", describe_sigtpp_stream_chance, call_sigtpp_stream_chance},
    {"sigtpp_stream_copy", describe_sigtpp_stream_copy, call_sigtpp_stream_copy},
    {"sigtpp_stream_reset", describe_sigtpp_stream_reset, call_sigtpp_stream_reset},
    {"sigtpp_scenarios", describe_sigtpp_scenarios, call_sigtpp_scenarios},
    {"sigtpp_scenario_counts", describe_sigtpp_scenario_counts, call_sigtpp_scenario_counts},
    {"var_fit", describe_var_fit, call_var_fit},
    {"cumulants", describe_cumulants, call_cumulants},
    {"joint_diagonalise", describe_joint_diagonalise, call_joint_diagonalise},
    {"unmix", describe_unmix, call_unmix},
    {"welch", describe_welch, call_welch},
    {"wilson", describe_wilson, call_wilson},
};

static void call_the_rest_with_null(void) {
    cadlag_context_free(NULL);
    cadlag_error_message(NULL);
    cadlag_error_code(NULL);
    cadlag_error_free(NULL);
    cadlag_forecast_scores_free(NULL);
    cadlag_evaluation_free(NULL);
    cadlag_events_free(NULL);
    cadlag_mutate_free(NULL);
    cadlag_edit_free(NULL);
    cadlag_mutate_stream_free(NULL);
    cadlag_process_free(NULL);
    cadlag_fit_free(NULL);
    cadlag_process_stream_free(NULL);
    cadlag_signature_plan_free(NULL);
    cadlag_signature_stream_f64_free(NULL);
    cadlag_signature_stream_f32_free(NULL);
    cadlag_sigtpp_free(NULL);
    cadlag_sigtpp_stream_free(NULL);
}
