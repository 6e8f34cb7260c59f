/* Code generated from src/capi by `cargo xtask generate`. DO NOT EDIT. */
#include "dynamic.h"

#include "support.h"

const constant anchor_constants[] = {
    {"free", 0},
    {"residual", 1},
    {"closed", 2},
    {NULL, 0},
};

const constant error_constants[] = {
    {"invalid", 1},
    {"too_large", 2},
    {"io", 3},
    {"format", 4},
    {"backend", 5},
    {"undefined", 6},
    {"cancelled", 7},
    {"internal", 8},
    {NULL, 0},
};

const constant metric_constants[] = {
    {"energy", 0},
    {"w1", 1},
    {"sig_w1", 2},
    {"l_log_tau", 3},
    {"l_lambda", 4},
    {"pcd", 5},
    {"acd", 6},
    {"mark_frequency", 7},
    {"mark_transition", 8},
    {"mark_cross_entropy", 9},
    {"crps", 10},
    {"censored_crps", 11},
    {"mae", 12},
    {"mae_med", 13},
    {"mse_mean", 14},
    {"forecast_cross_entropy", 15},
    {NULL, 0},
};

const constant score_constants[] = {
    {"value", 0},
    {"standard_error", 1},
    {"floor", 2},
    {"matched", 3},
    {NULL, 0},
};

const constant backend_constants[] = {
    {"native", 0},
    {"onnx_cpu", 1},
    {"onnx_cuda", 2},
    {NULL, 0},
};

const constant link_constants[] = {
    {"linear", 0},
    {"relu", 1},
    {"softplus", 2},
    {NULL, 0},
};

const constant basis_constants[] = {
    {"words", 0},
    {"lyndon_words", 1},
    {"lyndon_brackets", 2},
    {NULL, 0},
};

const constant transform_constants[] = {
    {"base_point", 1},
    {"lead_lag", 2},
    {"time", 4},
    {NULL, 0},
};

const constant clock_constants[] = {
    {"window", 0},
    {"rolling", 1},
    {NULL, 0},
};

// A pool of threads and a cancel flag. Where a call takes a context, NULL means: on the calling
// thread. No result depends on the number of threads. In a forked child it works on one thread.
static void free_context(void *own) { cadlag.context_free(own); }
static kind context_kind = {"cadlag_context", free_context, NULL};

// An intervention on the hidden processes, which are in deviations from their mean.
static void free_edit(void *own) { cadlag.edit_free(own); }
static kind edit_kind = {"cadlag_edit", free_edit, NULL};

// Every metric with its error bar and noise floor, the test, and the check for copies.
static void free_evaluation(void *own) { cadlag.evaluation_free(own); }
static kind evaluation_kind = {"cadlag_evaluation", free_evaluation, NULL};

// Event sequences. Times count from each sequence's start, are sorted, and lie in `[0, horizon]`.
static void free_events(void *own) { cadlag.events_free(own); }
static kind events_kind = {"cadlag_events", free_events, NULL};

// A fitted Hawkes process, with what the fit says about itself.
static void free_fit(void *own) { cadlag.fit_free(own); }
static kind fit_kind = {"cadlag_fit", free_fit, NULL};

// The one-step scores of a forecaster on real sequences.
static void free_forecast_scores(void *own) { cadlag.forecast_scores_free(own); }
static kind forecast_scores_kind = {"cadlag_forecast_scores", free_forecast_scores, NULL};

// A trained MUTATE model.
static void free_mutate(void *own) { cadlag.mutate_free(own); }
static kind mutate_kind = {"cadlag_mutate", free_mutate, NULL};

// Takes one frame at a time, on the native back end. It belongs to one thread at a time, and once
// made allocates nothing, except for an error, after which it is as it was.
static void free_mutate_stream(void *own) { cadlag.mutate_stream_free(own); }
static kind mutate_stream_kind = {"cadlag_mutate_stream", free_mutate_stream, NULL};

// A point process. A `_with_` call makes a new one with one more part, and leaves the old as it is.
static void free_process(void *own) { cadlag.process_free(own); }
static kind process_kind = {"cadlag_process", free_process, NULL};

// A process that takes events as they come. It belongs to one thread at a time, and once made
// allocates nothing, except for an error.
static void free_process_stream(void *own) { cadlag.process_stream_free(own); }
static kind process_stream_kind = {"cadlag_process_stream", free_process_stream, NULL};

// A kind of signature, prepared once for any number of batches. Its calls take paths as
// `cadlag_signature_f64` does, with the plan's channels.
static void free_signature_plan(void *own) { cadlag.signature_plan_free(own); }
static kind signature_plan_kind = {"cadlag_signature_plan", free_signature_plan, NULL};

// `cadlag_signature_stream_f64` in single precision.
static void free_signature_stream_f32(void *own) { cadlag.signature_stream_f32_free(own); }
static kind signature_stream_f32_kind = {"cadlag_signature_stream_f32", free_signature_stream_f32, NULL};

// The signature of the points so far, or of the last few. It belongs to one thread at a time,
// and once made it never allocates.
static void free_signature_stream_f64(void *own) { cadlag.signature_stream_f64_free(own); }
static kind signature_stream_f64_kind = {"cadlag_signature_stream_f64", free_signature_stream_f64, NULL};

// A trained SigTPP model.
static void free_sigtpp(void *own) { cadlag.sigtpp_free(own); }
static kind sigtpp_kind = {"cadlag_sigtpp", free_sigtpp, NULL};

// Follows one sequence, on the native back end. It belongs to one thread at a time. Once made it
// neither locks nor allocates, except for an error, after which it is as it was. Every forecast is
// given that no event has come since the last one, until now.
static void free_sigtpp_stream(void *own) { cadlag.sigtpp_stream_free(own); }
static kind sigtpp_stream_kind = {"cadlag_sigtpp_stream", free_sigtpp_stream, NULL};

#include "session.h"

// Makes a context with `threads` threads; 0 means one for each core.
static SEXP call_context_new(SEXP threads_) {
    ensure_loaded();
    size_t threads = whole_in(threads_, 0, EXACT, "threads");
    cadlag_context *out = 0;
    check(cadlag.context_new(threads, &out), 0);
    return handle_out(out, &context_kind);
}

// A context on the threads of `parent`, with a cancel flag of its own. Either may be freed first.
// Unless `interrupt` is NULL, calls are also cancelled while it is not 0. That flag must outlive
// the context, and a signal handler may set it.
static SEXP call_context_share(SEXP parent_) {
    ensure_loaded();
    const cadlag_context *parent = handle_in(parent_, &context_kind, 1, "parent");
    const int32_t *interrupt = NULL;
    cadlag_context *out = 0;
    check(cadlag.context_share(parent, interrupt, &out), 0);
    return handle_out(out, &context_kind);
}

// While `cancelled` is not 0, running and later calls on the context end with
// `CADLAG_ERROR_CANCELLED`. Any thread may call this.
static SEXP call_context_set_cancelled(SEXP context_, SEXP cancelled_) {
    const cadlag_context *context = handle_in(context_, &context_kind, 0, "context");
    int32_t cancelled = flag_in(cancelled_, "cancelled");
    cadlag.context_set_cancelled(context, cancelled);
    return R_NilValue;
}

// The interarrival embedding: the path through `(0, 0)`, each `(time, gap)` and the anchor.
// `points` is `[len + (anchor + 1) * count, 2]`, and `offsets` has `count + 1` entries.
static SEXP call_events_embed(SEXP events_, SEXP anchor_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    int32_t anchor = choice_in(anchor_, anchor_constants, 0, "anchor");
    array points = array_out(FORM(F64, 2, 0, 0), (size_t[]){cadlag.events_len(events) + cadlag.events_count(events) + anchor * cadlag.events_count(events), 2});
    array offsets = array_out(FORM(SIZE, 1, 0, 0), (size_t[]){cadlag.events_count(events) + 1});
    size_t points_len = points.entries;
    size_t offsets_len = offsets.entries;
    check(cadlag.events_embed(events, anchor, points.data, points_len, offsets.data, offsets_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"points", "offsets"}));
    SET_VECTOR_ELT(list, 0, array_result(&points));
    SET_VECTOR_ELT(list, 1, array_result(&offsets));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// The inverse of the embedding with `CADLAG_ANCHOR_RESIDUAL`. `points` is `[len, 2]`.
static SEXP call_events_from_embedding(SEXP points_, SEXP offsets_) {
    ensure_loaded();
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, 2}, "points");
    cadlag_events *out = 0;
    check(cadlag.events_from_embedding(points.data, len, offsets.data, count, &out), 0);
    return events_out(out);
}

// The bins and the marks of `cadlag_events_bin`.
static SEXP call_events_bin_shape(SEXP events_, SEXP width_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    double width = number_in(width_, "width");
    size_t bins = 0;
    size_t marks = 0;
    check(cadlag.events_bin_shape(events, width, &bins, &marks), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"bins", "marks"}));
    SET_VECTOR_ELT(list, 0, count_out(bins));
    SET_VECTOR_ELT(list, 1, count_out(marks));
    SEXP result = list;
    UNPROTECT(1);
    return result;
}

// Counts the events in half-open bins, as `[count, bins, marks]`. The last bin holds the horizon
// too, and may be shorter. There is a column for each label or, without labels, each mark that occurs.
static SEXP call_events_bin(SEXP events_, SEXP width_, SEXP bins_, SEXP marks_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    double width = number_in(width_, "width");
    size_t bins = whole_in(bins_, 0, EXACT, "bins");
    size_t marks = whole_in(marks_, 0, EXACT, "marks");
    array out = array_out(FORM(I32, 3, 0, 0), (size_t[]){cadlag.events_count(events), bins, marks});
    size_t out_len = out.entries;
    check(cadlag.events_bin(events, width, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// One `CADLAG_METRIC_` between two samples. `CADLAG_ERROR_UNDEFINED` says why the data give none.
static SEXP call_metric(SEXP metric_, SEXP real_, SEXP generated_) {
    int32_t metric = choice_in(metric_, metric_constants, 0, "metric");
    const cadlag_events *real = handle_in(real_, &events_kind, 0, "real");
    const cadlag_events *generated = handle_in(generated_, &events_kind, 0, "generated");
    double out = 0;
    check(cadlag.metric(current_context(), metric, real, generated, &out), 0);
    return Rf_ScalarReal(out);
}

// The p-value of a permutation test of whether two samples have one law. `options` may be NULL.
static SEXP call_two_sample_test(SEXP real_, SEXP generated_, SEXP seed_, SEXP block_, SEXP replicates_, SEXP permutations_) {
    const cadlag_events *real = handle_in(real_, &events_kind, 0, "real");
    const cadlag_events *generated = handle_in(generated_, &events_kind, 0, "generated");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    size_t block = whole_in(block_, 0, EXACT, "block");
    size_t replicates = whole_in(replicates_, 0, EXACT, "replicates");
    size_t permutations = whole_in(permutations_, 0, EXACT, "permutations");
    double out = 0;
    cadlag_evaluate_options options = {sizeof options, seed, block, replicates, permutations};
    check(cadlag.two_sample_test(current_context(), real, generated, &options, &out), 0);
    return Rf_ScalarReal(out);
}

// For each sequence of `queries`, `d_N` to the nearest one of `train`.
static SEXP call_nearest_distances(SEXP queries_, SEXP train_) {
    const cadlag_events *queries = handle_in(queries_, &events_kind, 0, "queries");
    const cadlag_events *train = handle_in(train_, &events_kind, 0, "train");
    array out = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.events_count(queries)});
    size_t out_len = out.entries;
    check(cadlag.nearest_distances(current_context(), queries, train, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Scores any forecaster. `gaps` is `[rows, draws]`, with a row of draws for each event of `real`.
// Each sequence may end with one more row, for its censored gap. An infinite draw says that no
// event comes. `mark_chances` is NULL, or has for each event the chance given to its true mark.
static SEXP call_forecast_scores_new(SEXP real_, SEXP gaps_, SEXP mark_chances_) {
    const cadlag_events *real = handle_in(real_, &events_kind, 0, "real");
    array gaps = array_in(gaps_, FORM(F64, 2, 0, 0), 0, "gaps");
    array mark_chances = array_in(mark_chances_, FORM(F64, 1, 0, 0), 1, "mark_chances");
    size_t rows = gaps.shape[0];
    size_t draws = gaps.shape[1];
    size_t mark_chances_len = mark_chances.shape[0];
    ensure_shape(&gaps, (size_t[]){rows, draws}, "gaps");
    cadlag_forecast_scores *out = 0;
    check(cadlag.forecast_scores_new(current_context(), real, gaps.data, rows, draws, mark_chances.data, mark_chances_len, &out), 0);
    return handle_out(out, &forecast_scores_kind);
}

// Scores a model's forecasts of `real`, from `draws` draws of each gap; 100 is usual.
static SEXP call_sigtpp_forecast_scores(SEXP model_, SEXP real_, SEXP draws_, SEXP seed_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    const cadlag_events *real = handle_in(real_, &events_kind, 0, "real");
    size_t draws = whole_in(draws_, 0, EXACT, "draws");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    cadlag_forecast_scores *out = 0;
    check(cadlag.sigtpp_forecast_scores(current_context(), model, real, draws, seed, &out), 0);
    return handle_out(out, &forecast_scores_kind);
}

// One of the metrics from `CADLAG_METRIC_CRPS` on.
static SEXP call_forecast_scores_value(SEXP scores_, SEXP metric_) {
    const cadlag_forecast_scores *scores = handle_in(scores_, &forecast_scores_kind, 0, "scores");
    int32_t metric = choice_in(metric_, metric_constants, 0, "metric");
    double out = 0;
    check(cadlag.forecast_scores_value(scores, metric, &out), 0);
    return Rf_ScalarReal(out);
}

// Compares a generated sample with a real one in every way. `train`, `forecasts` and `options`
// may be NULL.
static SEXP call_evaluate(SEXP real_, SEXP generated_, SEXP train_, SEXP forecasts_, SEXP seed_, SEXP block_, SEXP replicates_, SEXP permutations_) {
    const cadlag_events *real = handle_in(real_, &events_kind, 0, "real");
    const cadlag_events *generated = handle_in(generated_, &events_kind, 0, "generated");
    const cadlag_events *train = handle_in(train_, &events_kind, 1, "train");
    const cadlag_forecast_scores *forecasts = handle_in(forecasts_, &forecast_scores_kind, 1, "forecasts");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    size_t block = whole_in(block_, 0, EXACT, "block");
    size_t replicates = whole_in(replicates_, 0, EXACT, "replicates");
    size_t permutations = whole_in(permutations_, 0, EXACT, "permutations");
    cadlag_evaluation *out = 0;
    cadlag_evaluate_options options = {sizeof options, seed, block, replicates, permutations};
    check(cadlag.evaluate(current_context(), real, generated, train, forecasts, &options, &out), 0);
    return handle_out(out, &evaluation_kind);
}

// One `CADLAG_SCORE_` of one `CADLAG_METRIC_`. `CADLAG_ERROR_UNDEFINED` says why there is none.
static SEXP call_evaluation_score(SEXP evaluation_, SEXP metric_, SEXP score_) {
    const cadlag_evaluation *evaluation = handle_in(evaluation_, &evaluation_kind, 0, "evaluation");
    int32_t metric = choice_in(metric_, metric_constants, 0, "metric");
    int32_t score = choice_in(score_, score_constants, 0, "score");
    double out = 0;
    check(cadlag.evaluation_score(evaluation, metric, score, &out), 0);
    return Rf_ScalarReal(out);
}

// The p-value of the two-sample test.
static SEXP call_evaluation_p_value(SEXP evaluation_) {
    const cadlag_evaluation *evaluation = handle_in(evaluation_, &evaluation_kind, 0, "evaluation");
    double out = 0;
    check(cadlag.evaluation_p_value(evaluation, &out), 0);
    return Rf_ScalarReal(out);
}

// Everything, as `cadlag evaluate --json` prints it. It lives as long as the handle; NULL for NULL.
static SEXP call_evaluation_json(SEXP evaluation_) {
    const cadlag_evaluation *evaluation = handle_in(evaluation_, &evaluation_kind, 0, "evaluation");
    return text_out(cadlag.evaluation_json(evaluation));
}

// Ranks `count` generators whose samples have one size. Both outputs have `count` entries.
static SEXP call_evaluation_compare(SEXP evaluations_) {
    ensure_loaded();
    array evaluations = handles_in(evaluations_, &evaluation_kind, "evaluations");
    size_t count = evaluations.shape[0];
    array mean_ranks = array_out(FORM(F64, 1, 0, 0), (size_t[]){count});
    array relative_scores = array_out(FORM(F64, 1, 0, 0), (size_t[]){count});
    check(cadlag.evaluation_compare(evaluations.data, count, mean_ranks.data, relative_scores.data), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"mean_ranks", "relative_scores"}));
    SET_VECTOR_ELT(list, 0, array_result(&mean_ranks));
    SET_VECTOR_ELT(list, 1, array_result(&relative_scores));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// Copies `count` sequences that share a horizon. Sequence `i` is the entries `offsets[i]` up to
// `offsets[i + 1]` of `times` and `marks`, which have `len`. `marks` count from 0, and may be NULL.
static SEXP call_events_new(SEXP times_, SEXP marks_, SEXP offsets_, SEXP horizon_) {
    ensure_loaded();
    array times = array_in(times_, FORM(F64, 1, 0, 0), 0, "times");
    array marks = array_in(marks_, FORM(I32, 1, 1, 0), 1, "marks");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    double horizon = number_in(horizon_, "horizon");
    size_t len = times.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&marks, (size_t[]){len}, "marks");
    cadlag_events *out = 0;
    check(cadlag.events_new(times.data, marks.data, len, offsets.data, count, horizon, &out), 1);
    return events_out(out);
}

// Copies a table with a row for each of `len` events, in any order; ties keep theirs. There is a
// sequence for each of the `count` horizons. `marks` and `sequences` count from `base`, which is 0
// or 1, and may be NULL for no marks and for one sequence. `labels` and `unit` may be NULL.
static SEXP call_events_from_rows(SEXP times_, SEXP marks_, SEXP sequences_, SEXP base_, SEXP horizons_, SEXP labels_, SEXP unit_) {
    ensure_loaded();
    array times = array_in(times_, FORM(F64, 1, 0, 0), 0, "times");
    array marks = array_in(marks_, FORM(I32, 1, 0, 0), 1, "marks");
    array sequences = array_in(sequences_, FORM(I32, 1, 0, 0), 1, "sequences");
    int32_t base = whole_in(base_, 0, INT32_MAX, "base");
    array horizons = array_in(horizons_, FORM(F64, 1, 0, 0), 0, "horizons");
    array labels = texts_in(labels_, "labels");
    const char *unit = text_in(unit_, 1, "unit");
    size_t label_count = labels.shape[0];
    size_t len = times.shape[0];
    size_t count = horizons.shape[0];
    ensure_shape(&marks, (size_t[]){len}, "marks");
    ensure_shape(&sequences, (size_t[]){len}, "sequences");
    cadlag_events *out = 0;
    check(cadlag.events_from_rows(times.data, marks.data, sequences.data, len, base, horizons.data, count, labels.data, label_count, unit, &out), 0);
    return events_out(out);
}

// Like `cadlag_events_new`, from nanoseconds. `origins` has the start of each sequence, which is
// subtracted before the times become seconds, so epoch stamps lose nothing.
static SEXP call_events_from_nanoseconds(SEXP stamps_, SEXP marks_, SEXP offsets_, SEXP origins_, SEXP horizon_) {
    ensure_loaded();
    array stamps = array_in(stamps_, FORM(I64, 1, 0, 0), 0, "stamps");
    array marks = array_in(marks_, FORM(I32, 1, 1, 0), 1, "marks");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    array origins = array_in(origins_, FORM(I64, 1, 0, 0), 0, "origins");
    int64_t horizon = int64_in(horizon_, "horizon");
    size_t len = stamps.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&marks, (size_t[]){len}, "marks");
    ensure_shape(&origins, (size_t[]){count}, "origins");
    cadlag_events *out = 0;
    check(cadlag.events_from_nanoseconds(stamps.data, marks.data, len, offsets.data, origins.data, count, horizon, &out), 1);
    return events_out(out);
}

// A copy of `events` in which mark `k` is named `labels[k]`, and time has `unit`. Either may be
// NULL for none.
static SEXP call_events_with_names(SEXP events_, SEXP labels_, SEXP unit_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    array labels = texts_in(labels_, "labels");
    const char *unit = text_in(unit_, 1, "unit");
    size_t label_count = labels.shape[0];
    cadlag_events *out = 0;
    check(cadlag.events_with_names(events, labels.data, label_count, unit, &out), 0);
    return events_out(out);
}

// A copy of the `chosen` sequences, in that order.
static SEXP call_events_select(SEXP events_, SEXP chosen_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    array chosen = array_in(chosen_, FORM(SIZE, 1, 1, 0), 0, "chosen");
    size_t count = chosen.shape[0];
    cadlag_events *out = 0;
    check(cadlag.events_select(events, chosen.data, count, &out), 1);
    return events_out(out);
}

// Reads an event file: JSON Lines, one sequence a line. `path` is UTF-8.
static SEXP call_events_load(SEXP path_) {
    ensure_loaded();
    const char *path = text_in(path_, 0, "path");
    cadlag_events *out = 0;
    check(cadlag.events_load(path, &out), 0);
    return events_out(out);
}

// Writes an event file, whole or not at all. `path` is UTF-8.
static SEXP call_events_save(SEXP events_, SEXP path_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    const char *path = text_in(path_, 0, "path");
    check(cadlag.events_save(events, path), 0);
    return R_NilValue;
}

// The number of sequences; 0 for NULL.
static SEXP call_events_count(SEXP events_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    return count_out(cadlag.events_count(events));
}

// The number of events in all sequences together; 0 for NULL.
static SEXP call_events_len(SEXP events_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    return count_out(cadlag.events_len(events));
}

// The memory that the events take, for a host's garbage collector; 0 for NULL.
static SEXP call_events_bytes(SEXP events_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    return count_out(cadlag.events_bytes(events));
}

// Where each sequence starts, and then the total: `count + 1` entries.
static SEXP call_events_offsets(SEXP events_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    return lent_out(cadlag.events_offsets(events), FORM(SIZE, 1, 0, 0), (size_t[]){cadlag.events_count(events) + 1});
}

// The times of all sequences, one after the other: `len` entries.
static SEXP call_events_times(SEXP events_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    return lent_out(cadlag.events_times(events), FORM(F64, 1, 0, 0), (size_t[]){cadlag.events_len(events)});
}

// The mark of each time, or NULL if the events have none.
static SEXP call_events_marks(SEXP events_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    return lent_out(cadlag.events_marks(events), FORM(I32, 1, 1, 0), (size_t[]){cadlag.events_len(events)});
}

// Writes the sequence of each event, counted from `base`: the column of `cadlag_events_from_rows`.
static SEXP call_events_sequences(SEXP events_, SEXP base_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    int32_t base = whole_in(base_, 0, INT32_MAX, "base");
    array out = array_out(FORM(I32, 1, 0, 0), (size_t[]){cadlag.events_len(events)});
    size_t out_len = out.entries;
    check(cadlag.events_sequences(events, base, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Where `sequence` starts on the clock of its source, in nanoseconds. `CADLAG_ERROR_UNDEFINED`
// says that this is not known.
static SEXP call_events_origin(SEXP events_, SEXP sequence_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    size_t sequence = whole_in(sequence_, 1, EXACT, "sequence") - 1;
    int64_t out = 0;
    check(cadlag.events_origin(events, sequence, &out), 1);
    return int64_out(out);
}

// The horizon of each sequence: `count` entries.
static SEXP call_events_horizons(SEXP events_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    return lent_out(cadlag.events_horizons(events), FORM(F64, 1, 0, 0), (size_t[]){cadlag.events_count(events)});
}

// The name of `mark`, or NULL if it has none.
static SEXP call_events_label(SEXP events_, SEXP mark_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    int32_t mark = whole_in(mark_, 1, INT32_MAX, "mark") - 1;
    return text_out(cadlag.events_label(events, mark));
}

// The unit of time, or NULL if it is not known.
static SEXP call_events_unit(SEXP events_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    return text_out(cadlag.events_unit(events));
}

// The library's version, as `major.minor.patch`.
static SEXP call_version(void) {
    ensure_loaded();
    return text_out(cadlag.version());
}

// Fails unless this library can serve a program that was written for version `wanted`. Pass
// `CADLAG_VERSION`.
static SEXP call_version_check(SEXP wanted_) {
    ensure_loaded();
    const char *wanted = text_in(wanted_, 0, "wanted");
    check(cadlag.version_check(wanted), 0);
    return R_NilValue;
}

// Fails if `bytes` would not fit in this machine's memory. It is for hosts that cannot recover
// from a failed allocation of their own.
static SEXP call_memory_check(SEXP bytes_) {
    ensure_loaded();
    double bytes = number_in(bytes_, "bytes");
    check(cadlag.memory_check(bytes), 0);
    return R_NilValue;
}

// `d_N`, the area between two counting paths, for each pair: `out` is `[first, second]`. Here and
// in every distance, both samples must share one horizon.
static SEXP call_distance_matrix(SEXP first_, SEXP second_) {
    const cadlag_events *first = handle_in(first_, &events_kind, 0, "first");
    const cadlag_events *second = handle_in(second_, &events_kind, 0, "second");
    array out = array_out(FORM(F64, 2, 0, 0), (size_t[]){cadlag.events_count(first), cadlag.events_count(second)});
    size_t out_len = out.entries;
    check(cadlag.distance_matrix(current_context(), first, second, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// The unbiased energy distance under `d_N`, which may be negative. It is not divided by the
// squared horizon.
static SEXP call_energy_distance(SEXP first_, SEXP second_) {
    const cadlag_events *first = handle_in(first_, &events_kind, 0, "first");
    const cadlag_events *second = handle_in(second_, &events_kind, 0, "second");
    double out = 0;
    check(cadlag.energy_distance(current_context(), first, second, &out), 0);
    return Rf_ScalarReal(out);
}

// The exact Wasserstein-1 distance under `d_N`. It is not divided by the squared horizon.
static SEXP call_wasserstein(SEXP first_, SEXP second_) {
    const cadlag_events *first = handle_in(first_, &events_kind, 0, "first");
    const cadlag_events *second = handle_in(second_, &events_kind, 0, "second");
    double out = 0;
    check(cadlag.wasserstein(current_context(), first, second, &out), 0);
    return Rf_ScalarReal(out);
}

// Sig-W1: the distance between the depth-3 expected signatures of the interarrival embeddings.
static SEXP call_sig_w1(SEXP first_, SEXP second_) {
    const cadlag_events *first = handle_in(first_, &events_kind, 0, "first");
    const cadlag_events *second = handle_in(second_, &events_kind, 0, "second");
    double out = 0;
    check(cadlag.sig_w1(current_context(), first, second, &out), 0);
    return Rf_ScalarReal(out);
}

// Opens a model file on a `CADLAG_BACKEND_`. `path` is UTF-8, and `options` may be NULL.
static SEXP call_mutate_open(SEXP path_, SEXP backend_, SEXP memory_limit_, SEXP device_) {
    ensure_loaded();
    const char *path = text_in(path_, 0, "path");
    int32_t backend = choice_in(backend_, backend_constants, 0, "backend");
    size_t memory_limit = whole_in(memory_limit_, 0, EXACT, "memory_limit");
    uint32_t device = whole_in(device_, 0, INT32_MAX, "device");
    cadlag_mutate *out = 0;
    cadlag_open_options options = {sizeof options, memory_limit, device};
    check(cadlag.mutate_open(path, backend, &options, &out), 0);
    return handle_out(out, &mutate_kind);
}

// The numbers in a frame; 0 for NULL.
static SEXP call_mutate_channels(SEXP model_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    return count_out(cadlag.mutate_channels(model));
}

// The hidden processes; 0 for NULL.
static SEXP call_mutate_latents(SEXP model_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    return count_out(cadlag.mutate_latents(model));
}

// The known inputs; 0 for NULL.
static SEXP call_mutate_inputs(SEXP model_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    return count_out(cadlag.mutate_inputs(model));
}

// The steps of the past that drive a process; 0 for NULL.
static SEXP call_mutate_lags(SEXP model_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    return count_out(cadlag.mutate_lags(model));
}

// The environments, the reference included; 0 for NULL.
static SEXP call_mutate_environments(SEXP model_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    return count_out(cadlag.mutate_environments(model));
}

// The settings, the names and all findings as JSON. It lives as long as the model, and is empty
// for NULL.
static SEXP call_mutate_json(SEXP model_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    return text_out(cadlag.mutate_json(model));
}

// The latents of each frame. Both lengths count numbers.
static SEXP call_mutate_encode(SEXP model_, SEXP frames_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    array frames = array_in(frames_, FORM(F32, 2, 0, 0), 0, "frames");
    size_t len = frames.shape[0];
    ensure_shape(&frames, (size_t[]){len, cadlag.mutate_channels(model)}, "frames");
    array out = array_out(FORM(F32, 2, 0, 0), (size_t[]){len, cadlag.mutate_latents(model)});
    size_t frames_len = frames.entries;
    size_t out_len = out.entries;
    check(cadlag.mutate_encode(current_context(), model, frames.data, frames_len, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// The frame of each row of latents.
static SEXP call_mutate_decode(SEXP model_, SEXP latents_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    array latents = array_in(latents_, FORM(F32, 2, 0, 0), 0, "latents");
    size_t len = latents.shape[0];
    ensure_shape(&latents, (size_t[]){len, cadlag.mutate_latents(model)}, "latents");
    array out = array_out(FORM(F32, 2, 0, 0), (size_t[]){len, cadlag.mutate_channels(model)});
    size_t latents_len = latents.entries;
    size_t out_len = out.entries;
    check(cadlag.mutate_decode(current_context(), model, latents.data, latents_len, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// The mean of each frame's latents, given those before it in its trial. `offsets` has `count + 1`
// entries, and counts frames. Before a trial, latents and inputs count as 0.
static SEXP call_mutate_intensity(SEXP model_, SEXP latents_, SEXP offsets_, SEXP inputs_, SEXP environment_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    array latents = array_in(latents_, FORM(F32, 2, 0, 0), 0, "latents");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    array inputs = array_in(inputs_, FORM(F32, 2, 0, 0), 1, "inputs");
    size_t environment = whole_in(environment_, 1, EXACT, "environment") - 1;
    size_t len = latents.shape[0];
    size_t count = offsets.shape[0] - 1;
    size_t input_frames = inputs.shape[0];
    ensure_shape(&latents, (size_t[]){len, cadlag.mutate_latents(model)}, "latents");
    ensure_shape(&inputs, (size_t[]){input_frames, cadlag.mutate_inputs(model)}, "inputs");
    array out = array_out(FORM(F32, 2, 0, 0), (size_t[]){len, cadlag.mutate_latents(model)});
    size_t latents_len = latents.entries;
    size_t inputs_len = inputs.entries;
    size_t out_len = out.entries;
    cadlag_given given = {sizeof given, inputs.data, inputs_len, environment};
    check(cadlag.mutate_intensity(current_context(), model, latents.data, latents_len, offsets.data, count, &given, out.data, out_len), 1);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Each frame's log-likelihood, given those before it in its trial. Unless `innovations_len` is 0,
// it also writes each process's error of forecast, in its own deviations.
static SEXP call_mutate_score(SEXP model_, SEXP frames_, SEXP offsets_, SEXP inputs_, SEXP environment_, SEXP want_innovations_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    array frames = array_in(frames_, FORM(F32, 2, 0, 0), 0, "frames");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    array inputs = array_in(inputs_, FORM(F32, 2, 0, 0), 1, "inputs");
    size_t environment = whole_in(environment_, 1, EXACT, "environment") - 1;
    size_t len = frames.shape[0];
    size_t count = offsets.shape[0] - 1;
    size_t input_frames = inputs.shape[0];
    ensure_shape(&frames, (size_t[]){len, cadlag.mutate_channels(model)}, "frames");
    ensure_shape(&inputs, (size_t[]){input_frames, cadlag.mutate_inputs(model)}, "inputs");
    int want_innovations = flag_in(want_innovations_, "want_innovations");
    array innovations = array_out(FORM(F32, 2, 0, 0), want_innovations ? (size_t[]){len, cadlag.mutate_latents(model)} : NULL);
    array out = array_out(FORM(F32, 1, 0, 0), (size_t[]){len});
    size_t frames_len = frames.entries;
    size_t inputs_len = inputs.entries;
    size_t innovations_len = innovations.entries;
    size_t out_len = out.entries;
    cadlag_given given = {sizeof given, inputs.data, inputs_len, environment};
    check(cadlag.mutate_score(current_context(), model, frames.data, frames_len, offsets.data, count, &given, innovations.data, innovations_len, out.data, out_len), 1);
    if (!want_innovations) {
        SEXP result = array_result(&out);
        UNPROTECT(2);
        return result;
    }
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"innovations", "out"}));
    SET_VECTOR_ELT(list, 0, array_result(&innovations));
    SET_VECTOR_ELT(list, 1, array_result(&out));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// Draws latents, `[trial, step, process]`, after those of `history`, which may be empty. The trials
// are those from `first` on of the sample that `seed` names. The inputs cover history and steps.
static SEXP call_mutate_simulate(SEXP model_, SEXP history_, SEXP inputs_, SEXP environment_, SEXP steps_, SEXP seed_, SEXP first_, SEXP trials_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    array history = array_in(history_, FORM(F32, 2, 0, 0), 1, "history");
    array inputs = array_in(inputs_, FORM(F32, 2, 0, 0), 1, "inputs");
    size_t environment = whole_in(environment_, 1, EXACT, "environment") - 1;
    size_t steps = whole_in(steps_, 0, EXACT, "steps");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    uint64_t first = whole_in(first_, 1, EXACT, "first") - 1;
    size_t trials = whole_in(trials_, 0, EXACT, "trials");
    size_t known = history.shape[0];
    size_t input_frames = inputs.shape[0];
    ensure_shape(&history, (size_t[]){known, cadlag.mutate_latents(model)}, "history");
    ensure_shape(&inputs, (size_t[]){input_frames, cadlag.mutate_inputs(model)}, "inputs");
    array out = array_out(FORM(F32, 3, 0, 0), (size_t[]){trials, steps, cadlag.mutate_latents(model)});
    size_t history_len = history.entries;
    size_t inputs_len = inputs.entries;
    size_t out_len = out.entries;
    cadlag_given given = {sizeof given, inputs.data, inputs_len, environment};
    check(cadlag.mutate_simulate(current_context(), model, history.data, history_len, &given, steps, seed, first, out.data, out_len), 1);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Like `cadlag_mutate_simulate`, with the same noise, under `edits`.
static SEXP call_mutate_intervene(SEXP model_, SEXP history_, SEXP inputs_, SEXP environment_, SEXP edits_, SEXP steps_, SEXP seed_, SEXP first_, SEXP trials_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    array history = array_in(history_, FORM(F32, 2, 0, 0), 1, "history");
    array inputs = array_in(inputs_, FORM(F32, 2, 0, 0), 1, "inputs");
    size_t environment = whole_in(environment_, 1, EXACT, "environment") - 1;
    array edits = handles_in(edits_, &edit_kind, "edits");
    size_t steps = whole_in(steps_, 0, EXACT, "steps");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    uint64_t first = whole_in(first_, 1, EXACT, "first") - 1;
    size_t trials = whole_in(trials_, 0, EXACT, "trials");
    size_t edits_len = edits.shape[0];
    size_t known = history.shape[0];
    size_t input_frames = inputs.shape[0];
    ensure_shape(&history, (size_t[]){known, cadlag.mutate_latents(model)}, "history");
    ensure_shape(&inputs, (size_t[]){input_frames, cadlag.mutate_inputs(model)}, "inputs");
    array out = array_out(FORM(F32, 3, 0, 0), (size_t[]){trials, steps, cadlag.mutate_latents(model)});
    size_t history_len = history.entries;
    size_t inputs_len = inputs.entries;
    size_t out_len = out.entries;
    cadlag_given given = {sizeof given, inputs.data, inputs_len, environment};
    check(cadlag.mutate_intervene(current_context(), model, history.data, history_len, &given, edits.data, edits_len, steps, seed, first, out.data, out_len), 1);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// How far a source moves a target's intensity, as `[lag, target, source]` from lag 1. The inputs
// are the last sources, and their first lag is the target's own step.
static SEXP call_mutate_kernel(SEXP model_, SEXP environment_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    size_t environment = whole_in(environment_, 1, EXACT, "environment") - 1;
    array out = array_out(FORM(F32, 3, 0, 1), (size_t[]){cadlag.mutate_lags(model), cadlag.mutate_latents(model), cadlag.mutate_latents(model) + cadlag.mutate_inputs(model)});
    size_t out_len = out.entries;
    check(cadlag.mutate_kernel(model, environment, out.data, out_len), 1);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Each edge's gain in nats a step, and its p-value, as `[target, source]` of `len` entries each.
// An edge is declared at a p-value of 0.01 or less.
static SEXP call_mutate_edges(SEXP model_, SEXP environment_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    size_t environment = whole_in(environment_, 1, EXACT, "environment") - 1;
    array gain = array_out(FORM(F32, 2, 0, 1), (size_t[]){cadlag.mutate_latents(model), cadlag.mutate_latents(model) + cadlag.mutate_inputs(model)});
    array p_values = array_out(FORM(F32, 2, 0, 1), (size_t[]){cadlag.mutate_latents(model), cadlag.mutate_latents(model) + cadlag.mutate_inputs(model)});
    size_t len = gain.entries;
    check(cadlag.mutate_edges(model, environment, gain.data, p_values.data, len), 1);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"gain", "p_values"}));
    SET_VECTOR_ELT(list, 0, array_result(&gain));
    SET_VECTOR_ELT(list, 1, array_result(&p_values));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// Holds `process` at `value`.
static SEXP call_edit_clamp(SEXP process_, SEXP value_) {
    ensure_loaded();
    size_t process = whole_in(process_, 1, EXACT, "process") - 1;
    float value = number_in(value_, "value");
    cadlag_edit *out = 0;
    check(cadlag.edit_clamp(process, value, &out), 1);
    return handle_out(out, &edit_kind);
}

// Adds `by` to `process` at each step.
static SEXP call_edit_shift(SEXP process_, SEXP by_) {
    ensure_loaded();
    size_t process = whole_in(process_, 1, EXACT, "process") - 1;
    float by = number_in(by_, "by");
    cadlag_edit *out = 0;
    check(cadlag.edit_shift(process, by, &out), 1);
    return handle_out(out, &edit_kind);
}

// Multiplies an edge by `factor`. `source` is a process or, counted on from the last, an input.
static SEXP call_edit_scale(SEXP target_, SEXP source_, SEXP factor_) {
    ensure_loaded();
    size_t target = whole_in(target_, 1, EXACT, "target") - 1;
    size_t source = whole_in(source_, 1, EXACT, "source") - 1;
    float factor = number_in(factor_, "factor");
    cadlag_edit *out = 0;
    check(cadlag.edit_scale(target, source, factor, &out), 1);
    return handle_out(out, &edit_kind);
}

// A stream with an empty past, under the dynamics of `environment`.
static SEXP call_mutate_stream_new(SEXP model_, SEXP environment_) {
    const cadlag_mutate *model = handle_in(model_, &mutate_kind, 0, "model");
    size_t environment = whole_in(environment_, 1, EXACT, "environment") - 1;
    cadlag_mutate_stream *out = 0;
    check(cadlag.mutate_stream_new(model, environment, &out), 1);
    return handle_out(out, &mutate_stream_kind);
}

// The hidden processes; 0 for NULL.
static SEXP call_mutate_stream_latents(SEXP stream_) {
    const cadlag_mutate_stream *stream = handle_in(stream_, &mutate_stream_kind, 0, "stream");
    return count_out(cadlag.mutate_stream_latents(stream));
}

// Takes a frame and its inputs, and writes its latents. Unless `log_likelihood` is NULL, it also
// scores the frame.
static SEXP call_mutate_stream_push(SEXP stream_, SEXP frame_, SEXP inputs_, SEXP want_log_likelihood_) {
    cadlag_mutate_stream *stream = handle_in(stream_, &mutate_stream_kind, 0, "stream");
    array frame = array_in(frame_, FORM(F32, 1, 0, 0), 0, "frame");
    array inputs = array_in(inputs_, FORM(F32, 1, 0, 0), 1, "inputs");
    size_t frame_len = frame.shape[0];
    size_t inputs_len = inputs.shape[0];
    array out = array_out(FORM(F32, 1, 0, 0), (size_t[]){cadlag.mutate_stream_latents(stream)});
    int want_log_likelihood = flag_in(want_log_likelihood_, "want_log_likelihood");
    float log_likelihood = 0;
    size_t out_len = out.entries;
    check(cadlag.mutate_stream_push(stream, frame.data, frame_len, inputs.data, inputs_len, out.data, out_len, want_log_likelihood ? &log_likelihood : NULL), 0);
    if (!want_log_likelihood) {
        SEXP result = array_result(&out);
        UNPROTECT(1);
        return result;
    }
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"out", "log_likelihood"}));
    SET_VECTOR_ELT(list, 0, array_result(&out));
    SET_VECTOR_ELT(list, 1, want_log_likelihood ? Rf_ScalarReal(log_likelihood) : R_NilValue);
    SEXP result = list;
    UNPROTECT(2);
    return result;
}

// The mean of the next frame's latents, given that frame's inputs.
static SEXP call_mutate_stream_intensity(SEXP stream_, SEXP inputs_) {
    cadlag_mutate_stream *stream = handle_in(stream_, &mutate_stream_kind, 0, "stream");
    array inputs = array_in(inputs_, FORM(F32, 1, 0, 0), 1, "inputs");
    size_t inputs_len = inputs.shape[0];
    array out = array_out(FORM(F32, 1, 0, 0), (size_t[]){cadlag.mutate_stream_latents(stream)});
    size_t out_len = out.entries;
    check(cadlag.mutate_stream_intensity(stream, inputs.data, inputs_len, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Forgets the past.
static SEXP call_mutate_stream_reset(SEXP stream_) {
    cadlag_mutate_stream *stream = handle_in(stream_, &mutate_stream_kind, 0, "stream");
    check(cadlag.mutate_stream_reset(stream), 0);
    return R_NilValue;
}

// Runs a tiny graph on a `CADLAG_BACKEND_`. The error names what is missing. `options` may be NULL.
static SEXP call_backend_check(SEXP backend_, SEXP memory_limit_, SEXP device_) {
    ensure_loaded();
    int32_t backend = choice_in(backend_, backend_constants, 0, "backend");
    size_t memory_limit = whole_in(memory_limit_, 0, EXACT, "memory_limit");
    uint32_t device = whole_in(device_, 0, INT32_MAX, "device");
    cadlag_open_options options = {sizeof options, memory_limit, device};
    check(cadlag.backend_check(backend, &options), 0);
    return R_NilValue;
}

// A Hawkes process in which an event of mark `j` adds
// `branching[i][j] * decay[i][j] * exp(-decay[i][j] * t)` to the intensity of mark `i`.
// An explosive process is refused.
static SEXP call_hawkes_exponential_new(SEXP baseline_, SEXP branching_, SEXP decay_) {
    ensure_loaded();
    array baseline = array_in(baseline_, FORM(F64, 1, 0, 0), 0, "baseline");
    array branching = array_in(branching_, FORM(F64, 2, 0, 1), 0, "branching");
    array decay = array_in(decay_, FORM(F64, 2, 0, 1), 0, "decay");
    size_t dimension = baseline.shape[0];
    ensure_shape(&branching, (size_t[]){dimension, dimension}, "branching");
    ensure_shape(&decay, (size_t[]){dimension, dimension}, "decay");
    cadlag_process *out = 0;
    check(cadlag.hawkes_exponential_new(dimension, baseline.data, branching.data, decay.data, &out), 0);
    return handle_out(out, &process_kind);
}

// A Poisson process with one constant rate for each mark.
static SEXP call_poisson_new(SEXP rates_) {
    ensure_loaded();
    array rates = array_in(rates_, FORM(F64, 1, 0, 0), 0, "rates");
    size_t dimension = rates.shape[0];
    cadlag_process *out = 0;
    check(cadlag.poisson_new(dimension, rates.data, &out), 0);
    return handle_out(out, &process_kind);
}

// A renewal process with Gamma gaps of `shape`, and independent marks with these long-run rates.
static SEXP call_gamma_renewal_new(SEXP rates_, SEXP shape_) {
    ensure_loaded();
    array rates = array_in(rates_, FORM(F64, 1, 0, 0), 0, "rates");
    double shape = number_in(shape_, "shape");
    size_t dimension = rates.shape[0];
    cadlag_process *out = 0;
    check(cadlag.gamma_renewal_new(dimension, rates.data, shape, &out), 0);
    return handle_out(out, &process_kind);
}

// Replaces the baseline. `rates` is `[count, dimension]`, and `knots` rise from 0. The rates run
// straight between knots if `interpolate` is not 0, and else step. After the last knot they stay.
static SEXP call_process_with_baseline(SEXP process_, SEXP knots_, SEXP rates_, SEXP interpolate_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    array knots = array_in(knots_, FORM(F64, 1, 0, 0), 0, "knots");
    array rates = array_in(rates_, FORM(F64, 2, 0, 0), 0, "rates");
    int32_t interpolate = flag_in(interpolate_, "interpolate");
    size_t count = knots.shape[0];
    ensure_shape(&rates, (size_t[]){count, cadlag.process_dimension(process)}, "rates");
    cadlag_process *out = 0;
    check(cadlag.process_with_baseline(process, knots.data, rates.data, count, interpolate, &out), 0);
    return handle_out(out, &process_kind);
}

// Sets a `CADLAG_LINK_`; only softplus reads `scale`. Do so before adding a kernel that inhibits.
static SEXP call_process_with_link(SEXP process_, SEXP link_, SEXP scale_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    int32_t link = choice_in(link_, link_constants, 0, "link");
    double scale = number_in(scale_, "scale");
    cadlag_process *out = 0;
    check(cadlag.process_with_link(process, link, scale, &out), 0);
    return handle_out(out, &process_kind);
}

// Adds the kernel `branching * decay * exp(-decay * t)`. Here and in the next two, each array is
// `[dimension, dimension]`.
static SEXP call_process_with_exponential(SEXP process_, SEXP branching_, SEXP decay_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    array branching = array_in(branching_, FORM(F64, 2, 0, 1), 0, "branching");
    array decay = array_in(decay_, FORM(F64, 2, 0, 1), 0, "decay");
    ensure_shape(&branching, (size_t[]){cadlag.process_dimension(process), cadlag.process_dimension(process)}, "branching");
    ensure_shape(&decay, (size_t[]){cadlag.process_dimension(process), cadlag.process_dimension(process)}, "decay");
    cadlag_process *out = 0;
    check(cadlag.process_with_exponential(process, branching.data, decay.data, &out), 0);
    return handle_out(out, &process_kind);
}

// Adds the kernel `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`.
static SEXP call_process_with_power_law(SEXP process_, SEXP branching_, SEXP scale_, SEXP exponent_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    array branching = array_in(branching_, FORM(F64, 2, 0, 1), 0, "branching");
    array scale = array_in(scale_, FORM(F64, 2, 0, 1), 0, "scale");
    array exponent = array_in(exponent_, FORM(F64, 2, 0, 1), 0, "exponent");
    ensure_shape(&branching, (size_t[]){cadlag.process_dimension(process), cadlag.process_dimension(process)}, "branching");
    ensure_shape(&scale, (size_t[]){cadlag.process_dimension(process), cadlag.process_dimension(process)}, "scale");
    ensure_shape(&exponent, (size_t[]){cadlag.process_dimension(process), cadlag.process_dimension(process)}, "exponent");
    cadlag_process *out = 0;
    check(cadlag.process_with_power_law(process, branching.data, scale.data, exponent.data, &out), 0);
    return handle_out(out, &process_kind);
}

// Adds the kernel that is `branching / width` from `delay` until `delay + width`.
static SEXP call_process_with_rectangular(SEXP process_, SEXP branching_, SEXP delay_, SEXP width_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    array branching = array_in(branching_, FORM(F64, 2, 0, 1), 0, "branching");
    array delay = array_in(delay_, FORM(F64, 2, 0, 1), 0, "delay");
    array width = array_in(width_, FORM(F64, 2, 0, 1), 0, "width");
    ensure_shape(&branching, (size_t[]){cadlag.process_dimension(process), cadlag.process_dimension(process)}, "branching");
    ensure_shape(&delay, (size_t[]){cadlag.process_dimension(process), cadlag.process_dimension(process)}, "delay");
    ensure_shape(&width, (size_t[]){cadlag.process_dimension(process), cadlag.process_dimension(process)}, "width");
    cadlag_process *out = 0;
    check(cadlag.process_with_rectangular(process, branching.data, delay.data, width.data, &out), 0);
    return handle_out(out, &process_kind);
}

// Names each dimension, and the unit of time. Either may be NULL for none.
static SEXP call_process_with_names(SEXP process_, SEXP labels_, SEXP unit_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    array labels = texts_in(labels_, "labels");
    const char *unit = text_in(unit_, 1, "unit");
    size_t label_count = labels.shape[0];
    cadlag_process *out = 0;
    check(cadlag.process_with_names(process, labels.data, label_count, unit, &out), 0);
    return handle_out(out, &process_kind);
}

// Reads a process file, such as a saved fit. `path` is UTF-8.
static SEXP call_process_load(SEXP path_) {
    ensure_loaded();
    const char *path = text_in(path_, 0, "path");
    cadlag_process *out = 0;
    check(cadlag.process_load(path, &out), 0);
    return handle_out(out, &process_kind);
}

// Reads the text of a process file.
static SEXP call_process_from_json(SEXP text_) {
    ensure_loaded();
    const char *text = text_in(text_, 0, "text");
    cadlag_process *out = 0;
    check(cadlag.process_from_json(text, &out), 0);
    return handle_out(out, &process_kind);
}

// Writes a process file, whole or not at all.
static SEXP call_process_save(SEXP process_, SEXP path_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const char *path = text_in(path_, 0, "path");
    check(cadlag.process_save(process, path), 0);
    return R_NilValue;
}

// The text of its process file, with labels and unit. It lives as long as the handle.
static SEXP call_process_json(SEXP process_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const char *out = 0;
    check(cadlag.process_json(process, &out), 0);
    return text_out(out);
}

// The number of marks; 0 for NULL.
static SEXP call_process_dimension(SEXP process_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    return count_out(cadlag.process_dimension(process));
}

// The mark that each dimension stands for; NULL for NULL. They live as long as the handle.
static SEXP call_process_marks(SEXP process_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    return lent_out(cadlag.process_marks(process), FORM(I32, 1, 1, 0), (size_t[]){cadlag.process_dimension(process)});
}

// The name of `mark`, or NULL if it has none.
static SEXP call_process_label(SEXP process_, SEXP mark_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    int32_t mark = whole_in(mark_, 1, INT32_MAX, "mark") - 1;
    return text_out(cadlag.process_label(process, mark));
}

// The knots of the baseline: 1 if it is constant, and 0 for NULL.
static SEXP call_process_knots(SEXP process_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    return count_out(cadlag.process_knots(process));
}

// The number of exponential kernels; 0 for NULL.
static SEXP call_process_terms(SEXP process_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    return count_out(cadlag.process_terms(process));
}

// `baseline` has the rates at each knot in turn. `branching` and `decay` are those of the
// exponential kernels, as `[term, target, source]` of `kernel_len` entries each.
static SEXP call_process_parameters(SEXP process_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    array baseline = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.process_knots(process) * cadlag.process_dimension(process)});
    array branching = array_out(FORM(F64, 3, 0, 1), (size_t[]){cadlag.process_terms(process), cadlag.process_dimension(process), cadlag.process_dimension(process)});
    array decay = array_out(FORM(F64, 3, 0, 1), (size_t[]){cadlag.process_terms(process), cadlag.process_dimension(process), cadlag.process_dimension(process)});
    size_t baseline_len = baseline.entries;
    size_t kernel_len = branching.entries;
    check(cadlag.process_parameters(process, baseline.data, baseline_len, branching.data, decay.data, kernel_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 3, (const char *[]){"baseline", "branching", "decay"}));
    SET_VECTOR_ELT(list, 0, array_result(&baseline));
    SET_VECTOR_ELT(list, 1, array_result(&branching));
    SET_VECTOR_ELT(list, 2, array_result(&decay));
    SEXP result = list;
    UNPROTECT(4);
    return result;
}

// The spectral radius of the branching that excites. At 1 or more it cannot be simulated.
static SEXP call_process_spectral_radius(SEXP process_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    double out = 0;
    check(cadlag.process_spectral_radius(process, &out), 0);
    return Rf_ScalarReal(out);
}

// Like `cadlag_process_simulate`, as continuations of the one sequence of `history`. Their times
// count from its horizon.
static SEXP call_process_simulate_after(SEXP process_, SEXP history_, SEXP horizon_, SEXP seed_, SEXP first_, SEXP count_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const cadlag_events *history = handle_in(history_, &events_kind, 0, "history");
    double horizon = number_in(horizon_, "horizon");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    uint64_t first = whole_in(first_, 1, EXACT, "first") - 1;
    size_t count = whole_in(count_, 0, EXACT, "count");
    cadlag_events *out = 0;
    check(cadlag.process_simulate_after(current_context(), process, history, horizon, seed, first, count, &out), 0);
    return events_out(out);
}

// Counts that are Poisson with mean `baseline[i] + Σ kernel[k][i][j] * count[t - 1 - k][j]`, where
// `kernel` is `[lags, dimension, dimension]`. `out` is `[trial, steps, dimension]`, for as many
// trials from `first` on as it holds.
static SEXP call_inar_simulate(SEXP baseline_, SEXP kernel_, SEXP steps_, SEXP seed_, SEXP first_, SEXP trials_) {
    ensure_loaded();
    array baseline = array_in(baseline_, FORM(F64, 1, 0, 0), 0, "baseline");
    array kernel = array_in(kernel_, FORM(F64, 3, 0, 1), 0, "kernel");
    size_t steps = whole_in(steps_, 0, EXACT, "steps");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    uint64_t first = whole_in(first_, 1, EXACT, "first") - 1;
    size_t trials = whole_in(trials_, 0, EXACT, "trials");
    size_t dimension = baseline.shape[0];
    size_t lags = kernel.shape[0];
    ensure_shape(&kernel, (size_t[]){lags, dimension, dimension}, "kernel");
    array out = array_out(FORM(I32, 3, 0, 0), (size_t[]){trials, steps, dimension});
    size_t out_len = out.entries;
    check(cadlag.inar_simulate(current_context(), dimension, baseline.data, kernel.data, lags, steps, seed, first, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
static SEXP call_process_simulate(SEXP process_, SEXP horizon_, SEXP seed_, SEXP first_, SEXP count_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    double horizon = number_in(horizon_, "horizon");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    uint64_t first = whole_in(first_, 1, EXACT, "first") - 1;
    size_t count = whole_in(count_, 0, EXACT, "count");
    cadlag_events *out = 0;
    check(cadlag.process_simulate(current_context(), process, horizon, seed, first, count, &out), 0);
    return events_out(out);
}

// Maximum likelihood for exponential kernels, decays included. There is a dimension for each label
// or, without labels, each mark that occurs. `options` may be NULL.
static SEXP call_hawkes_fit(SEXP events_, SEXP terms_, SEXP penalty_, SEXP decay_, SEXP edges_, SEXP per_pair_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    size_t terms = whole_in(terms_, 0, EXACT, "terms");
    double penalty = number_in(penalty_, "penalty");
    array decay = array_in(decay_, FORM(F64, 3, 0, 1), 1, "decay");
    array edges = array_in(edges_, FORM(U8, 2, 0, 1), 1, "edges");
    int32_t per_pair = flag_in(per_pair_, "per_pair");
    size_t decay_terms = decay.shape[0];
    size_t decay_marks = decay.shape[1];
    size_t edge_marks = edges.shape[0];
    ensure_shape(&decay, (size_t[]){decay_terms, decay_marks, decay_marks}, "decay");
    ensure_shape(&edges, (size_t[]){edge_marks, edge_marks}, "edges");
    cadlag_fit *out = 0;
    size_t decay_len = decay.entries;
    size_t edges_len = edges.entries;
    cadlag_fit_options options = {sizeof options, terms, penalty, decay.data, decay_len, edges.data, edges_len, per_pair};
    check(cadlag.hawkes_fit(current_context(), events, &options, &out), 0);
    return handle_out(out, &fit_kind);
}

// Fits the first four fifths of the time, and gives the log-likelihood of the rest less that of a
// Poisson fit.
static SEXP call_hawkes_held_out_gain(SEXP events_, SEXP terms_, SEXP penalty_, SEXP decay_, SEXP edges_, SEXP per_pair_) {
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    size_t terms = whole_in(terms_, 0, EXACT, "terms");
    double penalty = number_in(penalty_, "penalty");
    array decay = array_in(decay_, FORM(F64, 3, 0, 1), 1, "decay");
    array edges = array_in(edges_, FORM(U8, 2, 0, 1), 1, "edges");
    int32_t per_pair = flag_in(per_pair_, "per_pair");
    size_t decay_terms = decay.shape[0];
    size_t decay_marks = decay.shape[1];
    size_t edge_marks = edges.shape[0];
    ensure_shape(&decay, (size_t[]){decay_terms, decay_marks, decay_marks}, "decay");
    ensure_shape(&edges, (size_t[]){edge_marks, edge_marks}, "edges");
    double out = 0;
    size_t decay_len = decay.entries;
    size_t edges_len = edges.entries;
    cadlag_fit_options options = {sizeof options, terms, penalty, decay.data, decay_len, edges.data, edges_len, per_pair};
    check(cadlag.hawkes_held_out_gain(current_context(), events, &options, &out), 0);
    return Rf_ScalarReal(out);
}

// A copy of the fitted process, which the caller frees.
static SEXP call_fit_process(SEXP fit_) {
    const cadlag_fit *fit = handle_in(fit_, &fit_kind, 0, "fit");
    cadlag_process *out = 0;
    check(cadlag.fit_process(fit, &out), 0);
    return handle_out(out, &process_kind);
}

// The log-likelihood, without the penalty; NaN for NULL.
static SEXP call_fit_log_likelihood(SEXP fit_) {
    const cadlag_fit *fit = handle_in(fit_, &fit_kind, 0, "fit");
    return Rf_ScalarReal(cadlag.fit_log_likelihood(fit));
}

// 1 if the search came to rest, and else 0.
static SEXP call_fit_converged(SEXP fit_) {
    const cadlag_fit *fit = handle_in(fit_, &fit_kind, 0, "fit");
    return Rf_ScalarLogical(cadlag.fit_converged(fit));
}

// 1 if a decay ended at the fastest or the slowest that the data can show, and else 0.
static SEXP call_fit_decay_at_limit(SEXP fit_) {
    const cadlag_fit *fit = handle_in(fit_, &fit_kind, 0, "fit");
    return Rf_ScalarLogical(cadlag.fit_decay_at_limit(fit));
}

// The number of marks; 0 for NULL.
static SEXP call_fit_dimension(SEXP fit_) {
    const cadlag_fit *fit = handle_in(fit_, &fit_kind, 0, "fit");
    return count_out(cadlag.fit_dimension(fit));
}

// The exponentials in each kernel; 0 for NULL.
static SEXP call_fit_terms(SEXP fit_) {
    const cadlag_fit *fit = handle_in(fit_, &fit_kind, 0, "fit");
    return count_out(cadlag.fit_terms(fit));
}

// Laid out as in `cadlag_process_parameters`. NaN for a parameter that is given, at a bound, or
// not identified.
static SEXP call_fit_standard_errors(SEXP fit_) {
    const cadlag_fit *fit = handle_in(fit_, &fit_kind, 0, "fit");
    array baseline = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.fit_dimension(fit)});
    array branching = array_out(FORM(F64, 3, 0, 1), (size_t[]){cadlag.fit_terms(fit), cadlag.fit_dimension(fit), cadlag.fit_dimension(fit)});
    array decay = array_out(FORM(F64, 3, 0, 1), (size_t[]){cadlag.fit_terms(fit), cadlag.fit_dimension(fit), cadlag.fit_dimension(fit)});
    size_t baseline_len = baseline.entries;
    size_t kernel_len = branching.entries;
    check(cadlag.fit_standard_errors(fit, baseline.data, baseline_len, branching.data, decay.data, kernel_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 3, (const char *[]){"baseline", "branching", "decay"}));
    SET_VECTOR_ELT(list, 0, array_result(&baseline));
    SET_VECTOR_ELT(list, 1, array_result(&branching));
    SET_VECTOR_ELT(list, 2, array_result(&decay));
    SEXP result = list;
    UNPROTECT(4);
    return result;
}

// Writes a process file that holds the fit's own figures too, whole or not at all.
static SEXP call_fit_save(SEXP fit_, SEXP path_) {
    const cadlag_fit *fit = handle_in(fit_, &fit_kind, 0, "fit");
    const char *path = text_in(path_, 0, "path");
    check(cadlag.fit_save(fit, path), 0);
    return R_NilValue;
}

// The log-likelihood of all sequences together; minus infinity if the process rules one out.
// Events at one time do not excite each other.
static SEXP call_process_log_likelihood(SEXP process_, SEXP events_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    double out = 0;
    check(cadlag.process_log_likelihood(current_context(), process, events, &out), 0);
    return Rf_ScalarReal(out);
}

// The log-likelihood, and its gradient laid out as in `cadlag_process_parameters`. The process
// must be linear, with a constant baseline and exponential kernels.
static SEXP call_process_log_likelihood_gradient(SEXP process_, SEXP events_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    array baseline = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.process_dimension(process)});
    array branching = array_out(FORM(F64, 3, 0, 1), (size_t[]){cadlag.process_terms(process), cadlag.process_dimension(process), cadlag.process_dimension(process)});
    array decay = array_out(FORM(F64, 3, 0, 1), (size_t[]){cadlag.process_terms(process), cadlag.process_dimension(process), cadlag.process_dimension(process)});
    double out = 0;
    size_t baseline_len = baseline.entries;
    size_t kernel_len = branching.entries;
    check(cadlag.process_log_likelihood_gradient(current_context(), process, events, baseline.data, baseline_len, branching.data, decay.data, kernel_len, &out), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 4, (const char *[]){"baseline", "branching", "decay", "out"}));
    SET_VECTOR_ELT(list, 0, array_result(&baseline));
    SET_VECTOR_ELT(list, 1, array_result(&branching));
    SET_VECTOR_ELT(list, 2, array_result(&decay));
    SET_VECTOR_ELT(list, 3, Rf_ScalarReal(out));
    SEXP result = list;
    UNPROTECT(4);
    return result;
}

// Each mark's intensity, given the events strictly before each of `times`, which are sorted.
// `out` is `[sequence, time, mark]`.
static SEXP call_process_intensity(SEXP process_, SEXP events_, SEXP times_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    array times = array_in(times_, FORM(F64, 1, 0, 0), 0, "times");
    size_t len = times.shape[0];
    array out = array_out(FORM(F64, 3, 0, 0), (size_t[]){cadlag.events_count(events), len, cadlag.process_dimension(process)});
    size_t out_len = out.entries;
    check(cadlag.process_intensity(current_context(), process, events, times.data, len, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Like `cadlag_process_intensity`, for its integral from 0.
static SEXP call_process_compensator(SEXP process_, SEXP events_, SEXP times_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    array times = array_in(times_, FORM(F64, 1, 0, 0), 0, "times");
    size_t len = times.shape[0];
    array out = array_out(FORM(F64, 3, 0, 0), (size_t[]){cadlag.events_count(events), len, cadlag.process_dimension(process)});
    size_t out_len = out.entries;
    check(cadlag.process_compensator(current_context(), process, events, times.data, len, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// The time-rescaled residual of each event: standard exponentials under the true process.
static SEXP call_process_residuals(SEXP process_, SEXP events_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    array out = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.events_len(events)});
    size_t out_len = out.entries;
    check(cadlag.process_residuals(current_context(), process, events, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Goodness of fit: the Kolmogorov-Smirnov distance of the residuals, its p-value, and the
// log-likelihood less that of the best Poisson process.
static SEXP call_process_goodness(SEXP process_, SEXP events_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    double ks = 0;
    double p_value = 0;
    double gain_over_poisson = 0;
    check(cadlag.process_goodness(current_context(), process, events, &ks, &p_value, &gain_over_poisson), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 3, (const char *[]){"ks", "p_value", "gain_over_poisson"}));
    SET_VECTOR_ELT(list, 0, Rf_ScalarReal(ks));
    SET_VECTOR_ELT(list, 1, Rf_ScalarReal(p_value));
    SET_VECTOR_ELT(list, 2, Rf_ScalarReal(gain_over_poisson));
    SEXP result = list;
    UNPROTECT(1);
    return result;
}

// A stream at time 0, with an empty past. It does not need `process` afterwards.
static SEXP call_process_stream_new(SEXP process_) {
    const cadlag_process *process = handle_in(process_, &process_kind, 0, "process");
    cadlag_process_stream *out = 0;
    check(cadlag.process_stream_new(process, &out), 0);
    return handle_out(out, &process_stream_kind);
}

// The number of marks; 0 for NULL.
static SEXP call_process_stream_dimension(SEXP stream_) {
    const cadlag_process_stream *stream = handle_in(stream_, &process_stream_kind, 0, "stream");
    return count_out(cadlag.process_stream_dimension(stream));
}

// Takes an event in dimension `mark`. Unless `out_len` is 0, it writes each mark's intensity just
// after it. After an error the stream is as it was.
static SEXP call_process_stream_observe(SEXP stream_, SEXP time_, SEXP mark_, SEXP want_out_) {
    cadlag_process_stream *stream = handle_in(stream_, &process_stream_kind, 0, "stream");
    double time = number_in(time_, "time");
    size_t mark = whole_in(mark_, 1, EXACT, "mark") - 1;
    int want_out = flag_in(want_out_, "want_out");
    array out = array_out(FORM(F64, 1, 0, 0), want_out ? (size_t[]){cadlag.process_stream_dimension(stream)} : NULL);
    size_t out_len = out.entries;
    check(cadlag.process_stream_observe(stream, time, mark, out.data, out_len), 1);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Each mark's intensity at `time`, if no event comes until then.
static SEXP call_process_stream_intensities(SEXP stream_, SEXP time_) {
    const cadlag_process_stream *stream = handle_in(stream_, &process_stream_kind, 0, "stream");
    double time = number_in(time_, "time");
    array out = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.process_stream_dimension(stream)});
    size_t out_len = out.entries;
    check(cadlag.process_stream_intensities(stream, time, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Goes back to time 0 and an empty past.
static SEXP call_process_stream_reset(SEXP stream_) {
    cadlag_process_stream *stream = handle_in(stream_, &process_stream_kind, 0, "stream");
    check(cadlag.process_stream_reset(stream), 0);
    return R_NilValue;
}

// The number of terms in levels 1 to `depth` of a signature.
static SEXP call_signature_size(SEXP channels_, SEXP depth_) {
    ensure_loaded();
    size_t channels = whole_in(channels_, 0, EXACT, "channels");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    size_t out = 0;
    check(cadlag.signature_size(channels, depth, &out), 0);
    return count_out(out);
}

// The signatures of `count` paths. `points` is `[len, channels]`, and `offsets` counts points.
// `out` is `[count, size]`: levels 1 to `depth`, the last letter of a word varying fastest.
static SEXP call_signature_f64(SEXP points_, SEXP offsets_, SEXP depth_, SEXP size_) {
    ensure_loaded();
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    size_t size = whole_in(size_, 0, EXACT, "size");
    size_t len = points.shape[0];
    size_t channels = points.shape[1];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, channels}, "points");
    array out = array_out(FORM(F64, 2, 0, 0), (size_t[]){count, size});
    size_t out_len = out.entries;
    check(cadlag.signature_f64(current_context(), points.data, len, channels, offsets.data, count, depth, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// From the gradient of a loss by the signatures, `[count, size]`, writes its gradient by the
// points, `[len, channels]`.
static SEXP call_signature_backward_f64(SEXP points_, SEXP offsets_, SEXP depth_, SEXP grad_signature_) {
    ensure_loaded();
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    array grad_signature = array_in(grad_signature_, FORM(F64, 2, 0, 0), 0, "grad_signature");
    size_t len = points.shape[0];
    size_t channels = points.shape[1];
    size_t count = offsets.shape[0] - 1;
    size_t size = grad_signature.shape[1];
    ensure_shape(&points, (size_t[]){len, channels}, "points");
    ensure_shape(&grad_signature, (size_t[]){count, size}, "grad_signature");
    array grad_points = array_out(FORM(F64, 2, 0, 0), (size_t[]){len, channels});
    size_t grad_signature_len = grad_signature.entries;
    check(cadlag.signature_backward_f64(current_context(), points.data, len, channels, offsets.data, count, depth, grad_signature.data, grad_signature_len, grad_points.data), 0);
    SEXP result = array_result(&grad_points);
    UNPROTECT(1);
    return result;
}

// `cadlag_signature_f64` in single precision.
static SEXP call_signature_f32(SEXP points_, SEXP offsets_, SEXP depth_, SEXP size_) {
    ensure_loaded();
    array points = array_in(points_, FORM(F32, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    size_t size = whole_in(size_, 0, EXACT, "size");
    size_t len = points.shape[0];
    size_t channels = points.shape[1];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, channels}, "points");
    array out = array_out(FORM(F32, 2, 0, 0), (size_t[]){count, size});
    size_t out_len = out.entries;
    check(cadlag.signature_f32(current_context(), points.data, len, channels, offsets.data, count, depth, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// `cadlag_signature_backward_f64` in single precision.
static SEXP call_signature_backward_f32(SEXP points_, SEXP offsets_, SEXP depth_, SEXP grad_signature_) {
    ensure_loaded();
    array points = array_in(points_, FORM(F32, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    array grad_signature = array_in(grad_signature_, FORM(F32, 2, 0, 0), 0, "grad_signature");
    size_t len = points.shape[0];
    size_t channels = points.shape[1];
    size_t count = offsets.shape[0] - 1;
    size_t size = grad_signature.shape[1];
    ensure_shape(&points, (size_t[]){len, channels}, "points");
    ensure_shape(&grad_signature, (size_t[]){count, size}, "grad_signature");
    array grad_points = array_out(FORM(F32, 2, 0, 0), (size_t[]){len, channels});
    size_t grad_signature_len = grad_signature.entries;
    check(cadlag.signature_backward_f32(current_context(), points.data, len, channels, offsets.data, count, depth, grad_signature.data, grad_signature_len, grad_points.data), 0);
    SEXP result = array_result(&grad_points);
    UNPROTECT(1);
    return result;
}

// The number of terms in a log-signature: the Lyndon words of up to `depth` letters.
static SEXP call_log_signature_size(SEXP channels_, SEXP depth_) {
    ensure_loaded();
    size_t channels = whole_in(channels_, 0, EXACT, "channels");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    size_t out = 0;
    check(cadlag.log_signature_size(channels, depth, &out), 0);
    return count_out(out);
}

// Chen's product, row by row: the signature of each left path followed by its right one.
// `left`, `right` and `out` are each `[count, size]`.
static SEXP call_signature_product_f64(SEXP channels_, SEXP depth_, SEXP left_, SEXP right_) {
    ensure_loaded();
    size_t channels = whole_in(channels_, 0, EXACT, "channels");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    array left = array_in(left_, FORM(F64, 2, 0, 0), 0, "left");
    array right = array_in(right_, FORM(F64, 2, 0, 0), 0, "right");
    size_t count = left.shape[0];
    size_t size = left.shape[1];
    ensure_shape(&left, (size_t[]){count, size}, "left");
    ensure_shape(&right, (size_t[]){count, size}, "right");
    array out = array_out(FORM(F64, 2, 0, 0), (size_t[]){count, size});
    check(cadlag.signature_product_f64(current_context(), channels, depth, left.data, right.data, count, size, out.data), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// The inverse of each signature: that of its path run backward. `signatures` and `out` are each
// `[count, size]`.
static SEXP call_signature_inverse_f64(SEXP channels_, SEXP depth_, SEXP signatures_) {
    ensure_loaded();
    size_t channels = whole_in(channels_, 0, EXACT, "channels");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    array signatures = array_in(signatures_, FORM(F64, 2, 0, 0), 0, "signatures");
    size_t count = signatures.shape[0];
    size_t size = signatures.shape[1];
    ensure_shape(&signatures, (size_t[]){count, size}, "signatures");
    array out = array_out(FORM(F64, 2, 0, 0), (size_t[]){count, size});
    check(cadlag.signature_inverse_f64(current_context(), channels, depth, signatures.data, count, size, out.data), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// `cadlag_signature_product_f64` in single precision.
static SEXP call_signature_product_f32(SEXP channels_, SEXP depth_, SEXP left_, SEXP right_) {
    ensure_loaded();
    size_t channels = whole_in(channels_, 0, EXACT, "channels");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    array left = array_in(left_, FORM(F32, 2, 0, 0), 0, "left");
    array right = array_in(right_, FORM(F32, 2, 0, 0), 0, "right");
    size_t count = left.shape[0];
    size_t size = left.shape[1];
    ensure_shape(&left, (size_t[]){count, size}, "left");
    ensure_shape(&right, (size_t[]){count, size}, "right");
    array out = array_out(FORM(F32, 2, 0, 0), (size_t[]){count, size});
    check(cadlag.signature_product_f32(current_context(), channels, depth, left.data, right.data, count, size, out.data), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// `cadlag_signature_inverse_f64` in single precision.
static SEXP call_signature_inverse_f32(SEXP channels_, SEXP depth_, SEXP signatures_) {
    ensure_loaded();
    size_t channels = whole_in(channels_, 0, EXACT, "channels");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    array signatures = array_in(signatures_, FORM(F32, 2, 0, 0), 0, "signatures");
    size_t count = signatures.shape[0];
    size_t size = signatures.shape[1];
    ensure_shape(&signatures, (size_t[]){count, size}, "signatures");
    array out = array_out(FORM(F32, 2, 0, 0), (size_t[]){count, size});
    check(cadlag.signature_inverse_f32(current_context(), channels, depth, signatures.data, count, size, out.data), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Prepares a plan. `basis` is a `CADLAG_BASIS_`, `transforms` any `CADLAG_TRANSFORM_` joined with
// `|`, and `channels` are those of the paths before the transforms.
static SEXP call_signature_plan_new(SEXP channels_, SEXP depth_, SEXP basis_, SEXP transforms_) {
    ensure_loaded();
    size_t channels = whole_in(channels_, 0, EXACT, "channels");
    size_t depth = whole_in(depth_, 0, EXACT, "depth");
    int32_t basis = choice_in(basis_, basis_constants, 0, "basis");
    uint32_t transforms = choice_in(transforms_, transform_constants, 1, "transforms");
    cadlag_signature_plan *out = 0;
    check(cadlag.signature_plan_new(channels, depth, basis, transforms, &out), 0);
    return handle_out(out, &signature_plan_kind);
}

// The channels of its paths, before the transforms; 0 for NULL.
static SEXP call_signature_plan_channels(SEXP plan_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    return count_out(cadlag.signature_plan_channels(plan));
}

// Its highest level; 0 for NULL.
static SEXP call_signature_plan_depth(SEXP plan_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    return count_out(cadlag.signature_plan_depth(plan));
}

// The entries that each path gives; 0 for NULL.
static SEXP call_signature_plan_size(SEXP plan_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    return count_out(cadlag.signature_plan_size(plan));
}

// Writes the word that `entry` stands for to `letters`, and its length to `out`. Letters are
// channels after the transforms, from 0. Room for `depth` letters is always enough.
static SEXP call_signature_plan_word(SEXP plan_, SEXP entry_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    size_t entry = whole_in(entry_, 1, EXACT, "entry") - 1;
    array letters = array_out(FORM(SIZE, 1, 1, 0), (size_t[]){cadlag.signature_plan_depth(plan)});
    size_t out = 0;
    size_t letters_len = letters.entries;
    check(cadlag.signature_plan_word(plan, entry, letters.data, letters_len, &out), 1);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"letters", "out"}));
    SET_VECTOR_ELT(list, 0, array_result(&letters));
    SET_VECTOR_ELT(list, 1, count_out(out));
    SEXP result = list;
    UNPROTECT(2);
    return result;
}

// Writes a row for each path: `out` is `[count, size]`.
static SEXP call_signature_plan_compute_f64(SEXP plan_, SEXP points_, SEXP offsets_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, cadlag.signature_plan_channels(plan)}, "points");
    array out = array_out(FORM(F64, 2, 0, 0), (size_t[]){count, cadlag.signature_plan_size(plan)});
    size_t out_len = out.entries;
    check(cadlag.signature_plan_compute_f64(current_context(), plan, points.data, len, offsets.data, count, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// `cadlag_signature_plan_compute_f64` for points in single precision.
static SEXP call_signature_plan_compute_f32(SEXP plan_, SEXP points_, SEXP offsets_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    array points = array_in(points_, FORM(F32, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, cadlag.signature_plan_channels(plan)}, "points");
    array out = array_out(FORM(F32, 2, 0, 0), (size_t[]){count, cadlag.signature_plan_size(plan)});
    size_t out_len = out.entries;
    check(cadlag.signature_plan_compute_f32(current_context(), plan, points.data, len, offsets.data, count, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// From the gradient of a loss by the result, `[count, size]`, writes its gradient by the points.
static SEXP call_signature_plan_backward_f64(SEXP plan_, SEXP points_, SEXP offsets_, SEXP grad_signature_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    array grad_signature = array_in(grad_signature_, FORM(F64, 2, 0, 0), 0, "grad_signature");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, cadlag.signature_plan_channels(plan)}, "points");
    ensure_shape(&grad_signature, (size_t[]){count, cadlag.signature_plan_size(plan)}, "grad_signature");
    array grad_points = array_out(FORM(F64, 2, 0, 0), (size_t[]){len, cadlag.signature_plan_channels(plan)});
    size_t grad_signature_len = grad_signature.entries;
    check(cadlag.signature_plan_backward_f64(current_context(), plan, points.data, len, offsets.data, count, grad_signature.data, grad_signature_len, grad_points.data), 0);
    SEXP result = array_result(&grad_points);
    UNPROTECT(1);
    return result;
}

// `cadlag_signature_plan_backward_f64` for points in single precision.
static SEXP call_signature_plan_backward_f32(SEXP plan_, SEXP points_, SEXP offsets_, SEXP grad_signature_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    array points = array_in(points_, FORM(F32, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    array grad_signature = array_in(grad_signature_, FORM(F32, 2, 0, 0), 0, "grad_signature");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, cadlag.signature_plan_channels(plan)}, "points");
    ensure_shape(&grad_signature, (size_t[]){count, cadlag.signature_plan_size(plan)}, "grad_signature");
    array grad_points = array_out(FORM(F32, 2, 0, 0), (size_t[]){len, cadlag.signature_plan_channels(plan)});
    size_t grad_signature_len = grad_signature.entries;
    check(cadlag.signature_plan_backward_f32(current_context(), plan, points.data, len, offsets.data, count, grad_signature.data, grad_signature_len, grad_points.data), 0);
    SEXP result = array_result(&grad_points);
    UNPROTECT(1);
    return result;
}

// Writes a row for each point, the result for its path up to there: `out` is `[len, size]`.
static SEXP call_signature_plan_prefixes_f64(SEXP plan_, SEXP points_, SEXP offsets_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, cadlag.signature_plan_channels(plan)}, "points");
    array out = array_out(FORM(F64, 2, 0, 0), (size_t[]){len, cadlag.signature_plan_size(plan)});
    size_t out_len = out.entries;
    check(cadlag.signature_plan_prefixes_f64(current_context(), plan, points.data, len, offsets.data, count, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// `cadlag_signature_plan_prefixes_f64` for points in single precision.
static SEXP call_signature_plan_prefixes_f32(SEXP plan_, SEXP points_, SEXP offsets_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    array points = array_in(points_, FORM(F32, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, cadlag.signature_plan_channels(plan)}, "points");
    array out = array_out(FORM(F32, 2, 0, 0), (size_t[]){len, cadlag.signature_plan_size(plan)});
    size_t out_len = out.entries;
    check(cadlag.signature_plan_prefixes_f32(current_context(), plan, points.data, len, offsets.data, count, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// The mean over the paths and, unless `variance` is NULL, the variance with `count - 1` below.
// Each has `out_len` entries, the size of the plan.
static SEXP call_signature_plan_expected_f64(SEXP plan_, SEXP points_, SEXP offsets_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, cadlag.signature_plan_channels(plan)}, "points");
    array mean = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.signature_plan_size(plan)});
    array variance = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.signature_plan_size(plan)});
    size_t out_len = mean.entries;
    check(cadlag.signature_plan_expected_f64(current_context(), plan, points.data, len, offsets.data, count, mean.data, variance.data, out_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"mean", "variance"}));
    SET_VECTOR_ELT(list, 0, array_result(&mean));
    SET_VECTOR_ELT(list, 1, array_result(&variance));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// `cadlag_signature_plan_expected_f64` for points in single precision.
static SEXP call_signature_plan_expected_f32(SEXP plan_, SEXP points_, SEXP offsets_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    array points = array_in(points_, FORM(F32, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t len = points.shape[0];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, cadlag.signature_plan_channels(plan)}, "points");
    array mean = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.signature_plan_size(plan)});
    array variance = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.signature_plan_size(plan)});
    size_t out_len = mean.entries;
    check(cadlag.signature_plan_expected_f32(current_context(), plan, points.data, len, offsets.data, count, mean.data, variance.data, out_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"mean", "variance"}));
    SET_VECTOR_ELT(list, 0, array_result(&mean));
    SET_VECTOR_ELT(list, 1, array_result(&variance));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// `cadlag_signature_plan_expected_f64` for the interarrival embedding of each sequence, which ends
// at a `CADLAG_ANCHOR_`. The plan must have 2 channels.
static SEXP call_signature_plan_expected_events(SEXP plan_, SEXP events_, SEXP anchor_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    const cadlag_events *events = handle_in(events_, &events_kind, 0, "events");
    int32_t anchor = choice_in(anchor_, anchor_constants, 0, "anchor");
    array mean = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.signature_plan_size(plan)});
    array variance = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.signature_plan_size(plan)});
    size_t out_len = mean.entries;
    check(cadlag.signature_plan_expected_events(current_context(), plan, events, anchor, mean.data, variance.data, out_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"mean", "variance"}));
    SET_VECTOR_ELT(list, 0, array_result(&mean));
    SET_VECTOR_ELT(list, 1, array_result(&variance));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// Makes an empty stream. `window` is the number of latest points that it holds, or 0 for all.
static SEXP call_signature_stream_f64_new(SEXP plan_, SEXP window_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    size_t window = whole_in(window_, 0, EXACT, "window");
    cadlag_signature_stream_f64 *out = 0;
    check(cadlag.signature_stream_f64_new(plan, window, &out), 0);
    return handle_out(out, &signature_stream_f64_kind);
}

// Extends the path by a point of `channels` numbers. One that is refused changes nothing.
static SEXP call_signature_stream_f64_append(SEXP stream_, SEXP point_) {
    cadlag_signature_stream_f64 *stream = handle_in(stream_, &signature_stream_f64_kind, 0, "stream");
    array point = array_in(point_, FORM(F64, 1, 0, 0), 0, "point");
    size_t channels = point.shape[0];
    check(cadlag.signature_stream_f64_append(stream, point.data, channels), 0);
    return R_NilValue;
}

// The entries of its signature; 0 for NULL.
static SEXP call_signature_stream_f64_size(SEXP stream_) {
    const cadlag_signature_stream_f64 *stream = handle_in(stream_, &signature_stream_f64_kind, 0, "stream");
    return count_out(cadlag.signature_stream_f64_size(stream));
}

// Writes the signature as the plan gives it.
static SEXP call_signature_stream_f64_read(SEXP stream_) {
    cadlag_signature_stream_f64 *stream = handle_in(stream_, &signature_stream_f64_kind, 0, "stream");
    array out = array_out(FORM(F64, 1, 0, 0), (size_t[]){cadlag.signature_stream_f64_size(stream)});
    size_t out_len = out.entries;
    check(cadlag.signature_stream_f64_read(stream, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Forgets all points.
static SEXP call_signature_stream_f64_reset(SEXP stream_) {
    cadlag_signature_stream_f64 *stream = handle_in(stream_, &signature_stream_f64_kind, 0, "stream");
    check(cadlag.signature_stream_f64_reset(stream), 0);
    return R_NilValue;
}

// `cadlag_signature_stream_f64_new` in single precision.
static SEXP call_signature_stream_f32_new(SEXP plan_, SEXP window_) {
    const cadlag_signature_plan *plan = handle_in(plan_, &signature_plan_kind, 0, "plan");
    size_t window = whole_in(window_, 0, EXACT, "window");
    cadlag_signature_stream_f32 *out = 0;
    check(cadlag.signature_stream_f32_new(plan, window, &out), 0);
    return handle_out(out, &signature_stream_f32_kind);
}

// `cadlag_signature_stream_f64_append` in single precision.
static SEXP call_signature_stream_f32_append(SEXP stream_, SEXP point_) {
    cadlag_signature_stream_f32 *stream = handle_in(stream_, &signature_stream_f32_kind, 0, "stream");
    array point = array_in(point_, FORM(F32, 1, 0, 0), 0, "point");
    size_t channels = point.shape[0];
    check(cadlag.signature_stream_f32_append(stream, point.data, channels), 0);
    return R_NilValue;
}

// The entries of its signature; 0 for NULL.
static SEXP call_signature_stream_f32_size(SEXP stream_) {
    const cadlag_signature_stream_f32 *stream = handle_in(stream_, &signature_stream_f32_kind, 0, "stream");
    return count_out(cadlag.signature_stream_f32_size(stream));
}

// `cadlag_signature_stream_f64_read` in single precision.
static SEXP call_signature_stream_f32_read(SEXP stream_) {
    cadlag_signature_stream_f32 *stream = handle_in(stream_, &signature_stream_f32_kind, 0, "stream");
    array out = array_out(FORM(F32, 1, 0, 0), (size_t[]){cadlag.signature_stream_f32_size(stream)});
    size_t out_len = out.entries;
    check(cadlag.signature_stream_f32_read(stream, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Forgets all points.
static SEXP call_signature_stream_f32_reset(SEXP stream_) {
    cadlag_signature_stream_f32 *stream = handle_in(stream_, &signature_stream_f32_kind, 0, "stream");
    check(cadlag.signature_stream_f32_reset(stream), 0);
    return R_NilValue;
}

// Opens a model file on a `CADLAG_BACKEND_`. One that is missing is an error, never a fall-back.
// `path` is UTF-8, and `options` may be NULL.
static SEXP call_sigtpp_open(SEXP path_, SEXP backend_, SEXP memory_limit_, SEXP device_) {
    ensure_loaded();
    const char *path = text_in(path_, 0, "path");
    int32_t backend = choice_in(backend_, backend_constants, 0, "backend");
    size_t memory_limit = whole_in(memory_limit_, 0, EXACT, "memory_limit");
    uint32_t device = whole_in(device_, 0, INT32_MAX, "device");
    cadlag_sigtpp *out = 0;
    cadlag_open_options options = {sizeof options, memory_limit, device};
    check(cadlag.sigtpp_open(path, backend, &options, &out), 0);
    return handle_out(out, &sigtpp_kind);
}

// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
static SEXP call_sigtpp_sample(SEXP model_, SEXP seed_, SEXP first_, SEXP count_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    uint64_t first = whole_in(first_, 1, EXACT, "first") - 1;
    size_t count = whole_in(count_, 0, EXACT, "count");
    cadlag_events *out = 0;
    check(cadlag.sigtpp_sample(current_context(), model, seed, first, count, &out), 0);
    return events_out(out);
}

// The length of the window that the model fills; 0 for NULL.
static SEXP call_sigtpp_horizon(SEXP model_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    return Rf_ScalarReal(cadlag.sigtpp_horizon(model));
}

// The model's cap: a sampled sequence with this many events was ended there, before the horizon.
static SEXP call_sigtpp_max_events(SEXP model_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    return count_out(cadlag.sigtpp_max_events(model));
}

// The marks that the model tells apart: 1 for a model without marks, and 0 for NULL.
static SEXP call_sigtpp_mark_count(SEXP model_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    return count_out(cadlag.sigtpp_mark_count(model));
}

// Those marks, in the order of a summary; NULL for a model without marks. They live as long as it.
static SEXP call_sigtpp_marks(SEXP model_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    return lent_out(cadlag.sigtpp_marks(model), FORM(I32, 1, 1, 0), (size_t[]){cadlag.sigtpp_mark_count(model)});
}

// The name of `mark`, or NULL if it has none.
static SEXP call_sigtpp_label(SEXP model_, SEXP mark_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    int32_t mark = whole_in(mark_, 1, INT32_MAX, "mark") - 1;
    return text_out(cadlag.sigtpp_label(model, mark));
}

// The model's mark that has this label, in UTF-8.
static SEXP call_sigtpp_find_mark(SEXP model_, SEXP label_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    const char *label = text_in(label_, 0, "label");
    int32_t out = 0;
    check(cadlag.sigtpp_find_mark(model, label, &out), 0);
    return index_out(out);
}

// A stream at time 0, with an empty past and a `CADLAG_CLOCK_`. `seed` names its draws.
static SEXP call_sigtpp_stream_new(SEXP model_, SEXP clock_, SEXP seed_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    int32_t clock = choice_in(clock_, clock_constants, 0, "clock");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    cadlag_sigtpp_stream *out = 0;
    check(cadlag.sigtpp_stream_new(model, clock, seed, &out), 0);
    return handle_out(out, &sigtpp_stream_kind);
}

// Takes an event. `time` counts from the stream's start. A model without marks ignores `mark`.
static SEXP call_sigtpp_stream_observe(SEXP stream_, SEXP time_, SEXP mark_) {
    cadlag_sigtpp_stream *stream = handle_in(stream_, &sigtpp_stream_kind, 0, "stream");
    double time = number_in(time_, "time");
    int32_t mark = whole_in(mark_, 1, INT32_MAX, "mark") - 1;
    check(cadlag.sigtpp_stream_observe(stream, time, mark), 1);
    return R_NilValue;
}

// Lets time pass, with no event, until `time`.
static SEXP call_sigtpp_stream_wait(SEXP stream_, SEXP time_) {
    cadlag_sigtpp_stream *stream = handle_in(stream_, &sigtpp_stream_kind, 0, "stream");
    double time = number_in(time_, "time");
    check(cadlag.sigtpp_stream_wait(stream, time), 0);
    return R_NilValue;
}

// Draws the wait from now until the next event, and its mark: infinity and -1 if none comes before
// the horizon. The stream stays where it is.
static SEXP call_sigtpp_stream_draw(SEXP stream_) {
    cadlag_sigtpp_stream *stream = handle_in(stream_, &sigtpp_stream_kind, 0, "stream");
    double wait = 0;
    int32_t mark = 0;
    check(cadlag.sigtpp_stream_draw(stream, &wait, &mark), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"wait", "mark"}));
    SET_VECTOR_ELT(list, 0, Rf_ScalarReal(wait));
    SET_VECTOR_ELT(list, 1, index_out(mark));
    SEXP result = list;
    UNPROTECT(1);
    return result;
}

// The wait within which the next event comes with chance `level`; infinity if the chance that it
// comes before the horizon is less.
static SEXP call_sigtpp_stream_quantile(SEXP stream_, SEXP level_) {
    const cadlag_sigtpp_stream *stream = handle_in(stream_, &sigtpp_stream_kind, 0, "stream");
    double level = number_in(level_, "level");
    double out = 0;
    check(cadlag.sigtpp_stream_quantile(stream, level, &out), 0);
    return Rf_ScalarReal(out);
}

// The chance of an event within `span` from now, and before the horizon.
static SEXP call_sigtpp_stream_chance(SEXP stream_, SEXP span_) {
    const cadlag_sigtpp_stream *stream = handle_in(stream_, &sigtpp_stream_kind, 0, "stream");
    double span = number_in(span_, "span");
    double out = 0;
    check(cadlag.sigtpp_stream_chance(stream, span, &out), 0);
    return Rf_ScalarReal(out);
}

// Gives `stream` the past and the clock of another stream of the same model, but not its draws.
static SEXP call_sigtpp_stream_copy(SEXP stream_, SEXP from_) {
    cadlag_sigtpp_stream *stream = handle_in(stream_, &sigtpp_stream_kind, 0, "stream");
    const cadlag_sigtpp_stream *from = handle_in(from_, &sigtpp_stream_kind, 0, "from");
    check(cadlag.sigtpp_stream_copy(stream, from), 0);
    return R_NilValue;
}

// Goes back to time 0 and an empty past.
static SEXP call_sigtpp_stream_reset(SEXP stream_) {
    cadlag_sigtpp_stream *stream = handle_in(stream_, &sigtpp_stream_kind, 0, "stream");
    check(cadlag.sigtpp_stream_reset(stream), 0);
    return R_NilValue;
}

// Scenarios `first` to `first + count - 1` of each history in turn. A history is observed until its
// horizon, and its scenarios count their times from there, up to `span`.
static SEXP call_sigtpp_scenarios(SEXP model_, SEXP histories_, SEXP span_, SEXP clock_, SEXP seed_, SEXP first_, SEXP count_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    const cadlag_events *histories = handle_in(histories_, &events_kind, 0, "histories");
    double span = number_in(span_, "span");
    int32_t clock = choice_in(clock_, clock_constants, 0, "clock");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    uint64_t first = whole_in(first_, 1, EXACT, "first") - 1;
    size_t count = whole_in(count_, 0, EXACT, "count");
    cadlag_events *out = 0;
    check(cadlag.sigtpp_scenarios(current_context(), model, histories, span, clock, seed, first, count, &out), 0);
    return events_out(out);
}

// How many events those scenarios hold, without storing them. `means` is `[history, mark]` and
// `quantiles` is `[history, mark, level]`, over `cadlag_sigtpp_marks` and then all marks together.
// `capped` is the number of scenarios that were ended at `cadlag_sigtpp_max_events`.
static SEXP call_sigtpp_scenario_counts(SEXP model_, SEXP histories_, SEXP span_, SEXP clock_, SEXP seed_, SEXP first_, SEXP count_, SEXP levels_) {
    const cadlag_sigtpp *model = handle_in(model_, &sigtpp_kind, 0, "model");
    const cadlag_events *histories = handle_in(histories_, &events_kind, 0, "histories");
    double span = number_in(span_, "span");
    int32_t clock = choice_in(clock_, clock_constants, 0, "clock");
    uint64_t seed = whole_in(seed_, 0, EXACT, "seed");
    uint64_t first = whole_in(first_, 1, EXACT, "first") - 1;
    size_t count = whole_in(count_, 0, EXACT, "count");
    array levels = array_in(levels_, FORM(F64, 1, 0, 0), 0, "levels");
    size_t level_count = levels.shape[0];
    array means = array_out(FORM(F64, 2, 0, 0), (size_t[]){cadlag.events_count(histories), cadlag.sigtpp_mark_count(model) + 1});
    array quantiles = array_out(FORM(F64, 3, 0, 0), (size_t[]){cadlag.events_count(histories), cadlag.sigtpp_mark_count(model) + 1, level_count});
    uint64_t capped = 0;
    size_t levels_len = levels.entries;
    size_t means_len = means.entries;
    size_t quantiles_len = quantiles.entries;
    check(cadlag.sigtpp_scenario_counts(current_context(), model, histories, span, clock, seed, first, count, levels.data, levels_len, means.data, means_len, quantiles.data, quantiles_len, &capped), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 3, (const char *[]){"means", "quantiles", "capped"}));
    SET_VECTOR_ELT(list, 0, array_result(&means));
    SET_VECTOR_ELT(list, 1, array_result(&quantiles));
    SET_VECTOR_ELT(list, 2, count_out(capped));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// A vector autoregression by least squares. `points` is `[len, channels]`, and `offsets` marks its
// `count` trials. `intercept` is `[channels]`, `covariance` is `[channels, channels]`, and `kernel`
// is `[lags, target, source]` from lag 1.
static SEXP call_var_fit(SEXP points_, SEXP offsets_, SEXP lags_) {
    ensure_loaded();
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t lags = whole_in(lags_, 0, EXACT, "lags");
    size_t len = points.shape[0];
    size_t channels = points.shape[1];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, channels}, "points");
    array intercept = array_out(FORM(F64, 1, 0, 0), (size_t[]){channels});
    array covariance = array_out(FORM(F64, 2, 0, 0), (size_t[]){channels, channels});
    array kernel = array_out(FORM(F64, 3, 0, 1), (size_t[]){lags, channels, channels});
    size_t intercept_len = intercept.entries;
    size_t covariance_len = covariance.entries;
    size_t kernel_len = kernel.entries;
    check(cadlag.var_fit(current_context(), points.data, len, channels, offsets.data, count, lags, intercept.data, intercept_len, covariance.data, covariance_len, kernel.data, kernel_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 3, (const char *[]){"intercept", "covariance", "kernel"}));
    SET_VECTOR_ELT(list, 0, array_result(&intercept));
    SET_VECTOR_ELT(list, 1, array_result(&covariance));
    SET_VECTOR_ELT(list, 2, array_result(&kernel));
    SEXP result = list;
    UNPROTECT(4);
    return result;
}

// The cumulant tensor of order 2, 3 or 4 of the samples `[len, channels]`.
static SEXP call_cumulants(SEXP samples_, SEXP order_, SEXP size_) {
    ensure_loaded();
    array samples = array_in(samples_, FORM(F64, 2, 0, 0), 0, "samples");
    size_t order = whole_in(order_, 0, EXACT, "order");
    size_t size = whole_in(size_, 0, EXACT, "size");
    size_t len = samples.shape[0];
    size_t channels = samples.shape[1];
    ensure_shape(&samples, (size_t[]){len, channels}, "samples");
    array out = array_out(FORM(F64, 1, 0, 0), (size_t[]){size});
    size_t out_len = out.entries;
    check(cadlag.cumulants(current_context(), samples.data, len, channels, order, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// The orthogonal matrix whose columns make the slices `[count, size, size]` as diagonal as they can
// be. For a cumulant tensor of white data, they are its CP factors.
static SEXP call_joint_diagonalise(SEXP slices_) {
    ensure_loaded();
    array slices = array_in(slices_, FORM(F64, 3, 0, 1), 0, "slices");
    size_t count = slices.shape[0];
    size_t size = slices.shape[1];
    ensure_shape(&slices, (size_t[]){count, size, size}, "slices");
    array out = array_out(FORM(F64, 2, 0, 1), (size_t[]){size, size});
    size_t out_len = out.entries;
    check(cadlag.joint_diagonalise(current_context(), slices.data, count, size, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// The linear route to hidden processes, on a series as for `cadlag_var_fit`. `matrix` is
// `[process, channel]`, and `kernel` is `[lags, target, source]` between the processes.
static SEXP call_unmix(SEXP points_, SEXP offsets_, SEXP lags_) {
    ensure_loaded();
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t lags = whole_in(lags_, 0, EXACT, "lags");
    size_t len = points.shape[0];
    size_t channels = points.shape[1];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, channels}, "points");
    array matrix = array_out(FORM(F64, 2, 0, 1), (size_t[]){channels, channels});
    array kernel = array_out(FORM(F64, 3, 0, 1), (size_t[]){lags, channels, channels});
    size_t matrix_len = matrix.entries;
    size_t kernel_len = kernel.entries;
    check(cadlag.unmix(current_context(), points.data, len, channels, offsets.data, count, lags, matrix.data, matrix_len, kernel.data, kernel_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"matrix", "kernel"}));
    SET_VECTOR_ELT(list, 0, array_result(&matrix));
    SET_VECTOR_ELT(list, 1, array_result(&kernel));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

// Welch's cross-spectra of a series as for `cadlag_var_fit`. `out` is
// `[segment, channels, channels]`.
static SEXP call_welch(SEXP points_, SEXP offsets_, SEXP segment_) {
    ensure_loaded();
    array points = array_in(points_, FORM(F64, 2, 0, 0), 0, "points");
    array offsets = array_in(offsets_, FORM(SIZE, 1, 0, 0), 0, "offsets");
    size_t segment = whole_in(segment_, 0, EXACT, "segment");
    size_t len = points.shape[0];
    size_t channels = points.shape[1];
    size_t count = offsets.shape[0] - 1;
    ensure_shape(&points, (size_t[]){len, channels}, "points");
    array out = array_out(FORM(C64, 3, 0, 1), (size_t[]){segment, channels, channels});
    size_t out_len = out.entries;
    check(cadlag.welch(current_context(), points.data, len, channels, offsets.data, count, segment, out.data, out_len), 0);
    SEXP result = array_result(&out);
    UNPROTECT(1);
    return result;
}

// Wilson's factorisation of spectra as `cadlag_welch` writes them. `covariance` is that of the
// innovations, and `kernel` is `[segment / 2, target, source]` from lag 1.
static SEXP call_wilson(SEXP spectra_) {
    ensure_loaded();
    array spectra = array_in(spectra_, FORM(C64, 3, 0, 1), 0, "spectra");
    size_t bins = spectra.shape[0];
    size_t channels = spectra.shape[1];
    ensure_shape(&spectra, (size_t[]){bins, channels, channels}, "spectra");
    array covariance = array_out(FORM(F64, 2, 0, 0), (size_t[]){channels, channels});
    array kernel = array_out(FORM(F64, 3, 0, 1), (size_t[]){bins / 2, channels, channels});
    size_t spectra_len = spectra.entries;
    size_t covariance_len = covariance.entries;
    size_t kernel_len = kernel.entries;
    check(cadlag.wilson(current_context(), spectra.data, spectra_len, channels, covariance.data, covariance_len, kernel.data, kernel_len), 0);
    static SEXP names;
    SEXP list = PROTECT(list_out(&names, 2, (const char *[]){"covariance", "kernel"}));
    SET_VECTOR_ELT(list, 0, array_result(&covariance));
    SET_VECTOR_ELT(list, 1, array_result(&kernel));
    SEXP result = list;
    UNPROTECT(3);
    return result;
}

const R_CallMethodDef routines[] = {
    {"context_new", (DL_FUNC)(void (*)(void))call_context_new, 1},
    {"context_share", (DL_FUNC)(void (*)(void))call_context_share, 1},
    {"context_set_cancelled", (DL_FUNC)(void (*)(void))call_context_set_cancelled, 2},
    {"events_embed", (DL_FUNC)(void (*)(void))call_events_embed, 2},
    {"events_from_embedding", (DL_FUNC)(void (*)(void))call_events_from_embedding, 2},
    {"events_bin_shape", (DL_FUNC)(void (*)(void))call_events_bin_shape, 2},
    {"events_bin", (DL_FUNC)(void (*)(void))call_events_bin, 4},
    {"metric", (DL_FUNC)(void (*)(void))call_metric, 3},
    {"two_sample_test", (DL_FUNC)(void (*)(void))call_two_sample_test, 6},
    {"nearest_distances", (DL_FUNC)(void (*)(void))call_nearest_distances, 2},
    {"forecast_scores_new", (DL_FUNC)(void (*)(void))call_forecast_scores_new, 3},
    {"sigtpp_forecast_scores", (DL_FUNC)(void (*)(void))call_sigtpp_forecast_scores, 4},
    {"forecast_scores_value", (DL_FUNC)(void (*)(void))call_forecast_scores_value, 2},
    {"evaluate", (DL_FUNC)(void (*)(void))call_evaluate, 8},
    {"evaluation_score", (DL_FUNC)(void (*)(void))call_evaluation_score, 3},
    {"evaluation_p_value", (DL_FUNC)(void (*)(void))call_evaluation_p_value, 1},
    {"evaluation_json", (DL_FUNC)(void (*)(void))call_evaluation_json, 1},
    {"evaluation_compare", (DL_FUNC)(void (*)(void))call_evaluation_compare, 1},
    {"events_new", (DL_FUNC)(void (*)(void))call_events_new, 4},
    {"events_from_rows", (DL_FUNC)(void (*)(void))call_events_from_rows, 7},
    {"events_from_nanoseconds", (DL_FUNC)(void (*)(void))call_events_from_nanoseconds, 5},
    {"events_with_names", (DL_FUNC)(void (*)(void))call_events_with_names, 3},
    {"events_select", (DL_FUNC)(void (*)(void))call_events_select, 2},
    {"events_load", (DL_FUNC)(void (*)(void))call_events_load, 1},
    {"events_save", (DL_FUNC)(void (*)(void))call_events_save, 2},
    {"events_count", (DL_FUNC)(void (*)(void))call_events_count, 1},
    {"events_len", (DL_FUNC)(void (*)(void))call_events_len, 1},
    {"events_bytes", (DL_FUNC)(void (*)(void))call_events_bytes, 1},
    {"events_offsets", (DL_FUNC)(void (*)(void))call_events_offsets, 1},
    {"events_times", (DL_FUNC)(void (*)(void))call_events_times, 1},
    {"events_marks", (DL_FUNC)(void (*)(void))call_events_marks, 1},
    {"events_sequences", (DL_FUNC)(void (*)(void))call_events_sequences, 2},
    {"events_origin", (DL_FUNC)(void (*)(void))call_events_origin, 2},
    {"events_horizons", (DL_FUNC)(void (*)(void))call_events_horizons, 1},
    {"events_label", (DL_FUNC)(void (*)(void))call_events_label, 2},
    {"events_unit", (DL_FUNC)(void (*)(void))call_events_unit, 1},
    {"version", (DL_FUNC)(void (*)(void))call_version, 0},
    {"version_check", (DL_FUNC)(void (*)(void))call_version_check, 1},
    {"memory_check", (DL_FUNC)(void (*)(void))call_memory_check, 1},
    {"distance_matrix", (DL_FUNC)(void (*)(void))call_distance_matrix, 2},
    {"energy_distance", (DL_FUNC)(void (*)(void))call_energy_distance, 2},
    {"wasserstein", (DL_FUNC)(void (*)(void))call_wasserstein, 2},
    {"sig_w1", (DL_FUNC)(void (*)(void))call_sig_w1, 2},
    {"mutate_open", (DL_FUNC)(void (*)(void))call_mutate_open, 4},
    {"mutate_channels", (DL_FUNC)(void (*)(void))call_mutate_channels, 1},
    {"mutate_latents", (DL_FUNC)(void (*)(void))call_mutate_latents, 1},
    {"mutate_inputs", (DL_FUNC)(void (*)(void))call_mutate_inputs, 1},
    {"mutate_lags", (DL_FUNC)(void (*)(void))call_mutate_lags, 1},
    {"mutate_environments", (DL_FUNC)(void (*)(void))call_mutate_environments, 1},
    {"mutate_json", (DL_FUNC)(void (*)(void))call_mutate_json, 1},
    {"mutate_encode", (DL_FUNC)(void (*)(void))call_mutate_encode, 2},
    {"mutate_decode", (DL_FUNC)(void (*)(void))call_mutate_decode, 2},
    {"mutate_intensity", (DL_FUNC)(void (*)(void))call_mutate_intensity, 5},
    {"mutate_score", (DL_FUNC)(void (*)(void))call_mutate_score, 6},
    {"mutate_simulate", (DL_FUNC)(void (*)(void))call_mutate_simulate, 8},
    {"mutate_intervene", (DL_FUNC)(void (*)(void))call_mutate_intervene, 9},
    {"mutate_kernel", (DL_FUNC)(void (*)(void))call_mutate_kernel, 2},
    {"mutate_edges", (DL_FUNC)(void (*)(void))call_mutate_edges, 2},
    {"edit_clamp", (DL_FUNC)(void (*)(void))call_edit_clamp, 2},
    {"edit_shift", (DL_FUNC)(void (*)(void))call_edit_shift, 2},
    {"edit_scale", (DL_FUNC)(void (*)(void))call_edit_scale, 3},
    {"mutate_stream_new", (DL_FUNC)(void (*)(void))call_mutate_stream_new, 2},
    {"mutate_stream_latents", (DL_FUNC)(void (*)(void))call_mutate_stream_latents, 1},
    {"mutate_stream_push", (DL_FUNC)(void (*)(void))call_mutate_stream_push, 4},
    {"mutate_stream_intensity", (DL_FUNC)(void (*)(void))call_mutate_stream_intensity, 2},
    {"mutate_stream_reset", (DL_FUNC)(void (*)(void))call_mutate_stream_reset, 1},
    {"backend_check", (DL_FUNC)(void (*)(void))call_backend_check, 3},
    {"hawkes_exponential_new", (DL_FUNC)(void (*)(void))call_hawkes_exponential_new, 3},
    {"poisson_new", (DL_FUNC)(void (*)(void))call_poisson_new, 1},
    {"gamma_renewal_new", (DL_FUNC)(void (*)(void))call_gamma_renewal_new, 2},
    {"process_with_baseline", (DL_FUNC)(void (*)(void))call_process_with_baseline, 4},
    {"process_with_link", (DL_FUNC)(void (*)(void))call_process_with_link, 3},
    {"process_with_exponential", (DL_FUNC)(void (*)(void))call_process_with_exponential, 3},
    {"process_with_power_law", (DL_FUNC)(void (*)(void))call_process_with_power_law, 4},
    {"process_with_rectangular", (DL_FUNC)(void (*)(void))call_process_with_rectangular, 4},
    {"process_with_names", (DL_FUNC)(void (*)(void))call_process_with_names, 3},
    {"process_load", (DL_FUNC)(void (*)(void))call_process_load, 1},
    {"process_from_json", (DL_FUNC)(void (*)(void))call_process_from_json, 1},
    {"process_save", (DL_FUNC)(void (*)(void))call_process_save, 2},
    {"process_json", (DL_FUNC)(void (*)(void))call_process_json, 1},
    {"process_dimension", (DL_FUNC)(void (*)(void))call_process_dimension, 1},
    {"process_marks", (DL_FUNC)(void (*)(void))call_process_marks, 1},
    {"process_label", (DL_FUNC)(void (*)(void))call_process_label, 2},
    {"process_knots", (DL_FUNC)(void (*)(void))call_process_knots, 1},
    {"process_terms", (DL_FUNC)(void (*)(void))call_process_terms, 1},
    {"process_parameters", (DL_FUNC)(void (*)(void))call_process_parameters, 1},
    {"process_spectral_radius", (DL_FUNC)(void (*)(void))call_process_spectral_radius, 1},
    {"process_simulate_after", (DL_FUNC)(void (*)(void))call_process_simulate_after, 6},
    {"inar_simulate", (DL_FUNC)(void (*)(void))call_inar_simulate, 6},
    {"process_simulate", (DL_FUNC)(void (*)(void))call_process_simulate, 5},
    {"hawkes_fit", (DL_FUNC)(void (*)(void))call_hawkes_fit, 6},
    {"hawkes_held_out_gain", (DL_FUNC)(void (*)(void))call_hawkes_held_out_gain, 6},
    {"fit_process", (DL_FUNC)(void (*)(void))call_fit_process, 1},
    {"fit_log_likelihood", (DL_FUNC)(void (*)(void))call_fit_log_likelihood, 1},
    {"fit_converged", (DL_FUNC)(void (*)(void))call_fit_converged, 1},
    {"fit_decay_at_limit", (DL_FUNC)(void (*)(void))call_fit_decay_at_limit, 1},
    {"fit_dimension", (DL_FUNC)(void (*)(void))call_fit_dimension, 1},
    {"fit_terms", (DL_FUNC)(void (*)(void))call_fit_terms, 1},
    {"fit_standard_errors", (DL_FUNC)(void (*)(void))call_fit_standard_errors, 1},
    {"fit_save", (DL_FUNC)(void (*)(void))call_fit_save, 2},
    {"process_log_likelihood", (DL_FUNC)(void (*)(void))call_process_log_likelihood, 2},
    {"process_log_likelihood_gradient", (DL_FUNC)(void (*)(void))call_process_log_likelihood_gradient, 2},
    {"process_intensity", (DL_FUNC)(void (*)(void))call_process_intensity, 3},
    {"process_compensator", (DL_FUNC)(void (*)(void))call_process_compensator, 3},
    {"process_residuals", (DL_FUNC)(void (*)(void))call_process_residuals, 2},
    {"process_goodness", (DL_FUNC)(void (*)(void))call_process_goodness, 2},
    {"process_stream_new", (DL_FUNC)(void (*)(void))call_process_stream_new, 1},
    {"process_stream_dimension", (DL_FUNC)(void (*)(void))call_process_stream_dimension, 1},
    {"process_stream_observe", (DL_FUNC)(void (*)(void))call_process_stream_observe, 4},
    {"process_stream_intensities", (DL_FUNC)(void (*)(void))call_process_stream_intensities, 2},
    {"process_stream_reset", (DL_FUNC)(void (*)(void))call_process_stream_reset, 1},
    {"signature_size", (DL_FUNC)(void (*)(void))call_signature_size, 2},
    {"signature_f64", (DL_FUNC)(void (*)(void))call_signature_f64, 4},
    {"signature_backward_f64", (DL_FUNC)(void (*)(void))call_signature_backward_f64, 4},
    {"signature_f32", (DL_FUNC)(void (*)(void))call_signature_f32, 4},
    {"signature_backward_f32", (DL_FUNC)(void (*)(void))call_signature_backward_f32, 4},
    {"log_signature_size", (DL_FUNC)(void (*)(void))call_log_signature_size, 2},
    {"signature_product_f64", (DL_FUNC)(void (*)(void))call_signature_product_f64, 4},
    {"signature_inverse_f64", (DL_FUNC)(void (*)(void))call_signature_inverse_f64, 3},
    {"signature_product_f32", (DL_FUNC)(void (*)(void))call_signature_product_f32, 4},
    {"signature_inverse_f32", (DL_FUNC)(void (*)(void))call_signature_inverse_f32, 3},
    {"signature_plan_new", (DL_FUNC)(void (*)(void))call_signature_plan_new, 4},
    {"signature_plan_channels", (DL_FUNC)(void (*)(void))call_signature_plan_channels, 1},
    {"signature_plan_depth", (DL_FUNC)(void (*)(void))call_signature_plan_depth, 1},
    {"signature_plan_size", (DL_FUNC)(void (*)(void))call_signature_plan_size, 1},
    {"signature_plan_word", (DL_FUNC)(void (*)(void))call_signature_plan_word, 2},
    {"signature_plan_compute_f64", (DL_FUNC)(void (*)(void))call_signature_plan_compute_f64, 3},
    {"signature_plan_compute_f32", (DL_FUNC)(void (*)(void))call_signature_plan_compute_f32, 3},
    {"signature_plan_backward_f64", (DL_FUNC)(void (*)(void))call_signature_plan_backward_f64, 4},
    {"signature_plan_backward_f32", (DL_FUNC)(void (*)(void))call_signature_plan_backward_f32, 4},
    {"signature_plan_prefixes_f64", (DL_FUNC)(void (*)(void))call_signature_plan_prefixes_f64, 3},
    {"signature_plan_prefixes_f32", (DL_FUNC)(void (*)(void))call_signature_plan_prefixes_f32, 3},
    {"signature_plan_expected_f64", (DL_FUNC)(void (*)(void))call_signature_plan_expected_f64, 3},
    {"signature_plan_expected_f32", (DL_FUNC)(void (*)(void))call_signature_plan_expected_f32, 3},
    {"signature_plan_expected_events", (DL_FUNC)(void (*)(void))call_signature_plan_expected_events, 3},
    {"signature_stream_f64_new", (DL_FUNC)(void (*)(void))call_signature_stream_f64_new, 2},
    {"signature_stream_f64_append", (DL_FUNC)(void (*)(void))call_signature_stream_f64_append, 2},
    {"signature_stream_f64_size", (DL_FUNC)(void (*)(void))call_signature_stream_f64_size, 1},
    {"signature_stream_f64_read", (DL_FUNC)(void (*)(void))call_signature_stream_f64_read, 1},
    {"signature_stream_f64_reset", (DL_FUNC)(void (*)(void))call_signature_stream_f64_reset, 1},
    {"signature_stream_f32_new", (DL_FUNC)(void (*)(void))call_signature_stream_f32_new, 2},
    {"signature_stream_f32_append", (DL_FUNC)(void (*)(void))call_signature_stream_f32_append, 2},
    {"signature_stream_f32_size", (DL_FUNC)(void (*)(void))call_signature_stream_f32_size, 1},
    {"signature_stream_f32_read", (DL_FUNC)(void (*)(void))call_signature_stream_f32_read, 1},
    {"signature_stream_f32_reset", (DL_FUNC)(void (*)(void))call_signature_stream_f32_reset, 1},
    {"sigtpp_open", (DL_FUNC)(void (*)(void))call_sigtpp_open, 4},
    {"sigtpp_sample", (DL_FUNC)(void (*)(void))call_sigtpp_sample, 4},
    {"sigtpp_horizon", (DL_FUNC)(void (*)(void))call_sigtpp_horizon, 1},
    {"sigtpp_max_events", (DL_FUNC)(void (*)(void))call_sigtpp_max_events, 1},
    {"sigtpp_mark_count", (DL_FUNC)(void (*)(void))call_sigtpp_mark_count, 1},
    {"sigtpp_marks", (DL_FUNC)(void (*)(void))call_sigtpp_marks, 1},
    {"sigtpp_label", (DL_FUNC)(void (*)(void))call_sigtpp_label, 2},
    {"sigtpp_find_mark", (DL_FUNC)(void (*)(void))call_sigtpp_find_mark, 2},
    {"sigtpp_stream_new", (DL_FUNC)(void (*)(void))call_sigtpp_stream_new, 3},
    {"sigtpp_stream_observe", (DL_FUNC)(void (*)(void))call_sigtpp_stream_observe, 3},
    {"sigtpp_stream_wait", (DL_FUNC)(void (*)(void))call_sigtpp_stream_wait, 2},
    {"sigtpp_stream_draw", (DL_FUNC)(void (*)(void))call_sigtpp_stream_draw, 1},
    {"sigtpp_stream_quantile", (DL_FUNC)(void (*)(void))call_sigtpp_stream_quantile, 2},
    {"sigtpp_stream_chance", (DL_FUNC)(void (*)(void))call_sigtpp_stream_chance, 2},
    {"sigtpp_stream_copy", (DL_FUNC)(void (*)(void))call_sigtpp_stream_copy, 2},
    {"sigtpp_stream_reset", (DL_FUNC)(void (*)(void))call_sigtpp_stream_reset, 1},
    {"sigtpp_scenarios", (DL_FUNC)(void (*)(void))call_sigtpp_scenarios, 7},
    {"sigtpp_scenario_counts", (DL_FUNC)(void (*)(void))call_sigtpp_scenario_counts, 8},
    {"var_fit", (DL_FUNC)(void (*)(void))call_var_fit, 3},
    {"cumulants", (DL_FUNC)(void (*)(void))call_cumulants, 3},
    {"joint_diagonalise", (DL_FUNC)(void (*)(void))call_joint_diagonalise, 1},
    {"unmix", (DL_FUNC)(void (*)(void))call_unmix, 3},
    {"welch", (DL_FUNC)(void (*)(void))call_welch, 3},
    {"wilson", (DL_FUNC)(void (*)(void))call_wilson, 1},
    {"close", (DL_FUNC)(void (*)(void))call_close, 1},
    {"metric_names", (DL_FUNC)(void (*)(void))call_metric_names, 0},
    {"split_points", (DL_FUNC)(void (*)(void))call_split_points, 2},
    {NULL, NULL, 0},
};
