/* A valid value for each argument of the `current` export, by its name. */

static struct {
    const char *kind;
    void *handle;
} handles[24];

static void *usual_handle(const char *kind) {
    size_t at = 0;
    while (!is(handles[at].kind, kind)) {
        at++;
    }
    return handles[at].handle;
}

static void *home(const char *kind) {
    static size_t made;
    handles[made].kind = kind;
    return &handles[made++].handle;
}

static void make_usual_handles(void) {
    const int64_t stamps[] = {1000000000, 2000000000, 3000000000,  4000000000,
                              5000000000, 6000000000, 17000000000, 18000000000};
    const int64_t origins[4] = {0};
    const int32_t marks[] = {0, 1, 1, 0, 0, 1, 1, 1};
    const size_t offsets[] = {0, 2, 4, 5, 8};
    const char *labels[] = {"buy", "sell"};
    OK(cadlag_context_new(1, home("context")));
    OK(cadlag_events_from_nanoseconds(stamps, marks, 8, offsets, origins, 4, 20000000000,
                                      home("unnamed")));
    OK(cadlag_events_with_names(usual_handle("unnamed"), labels, 2, NULL, home("events")));
    OK(cadlag_events_select(usual_handle("events"), offsets, 1, home("history")));
    OK(cadlag_process_load("process.json", home("process")));
    OK(cadlag_process_stream_new(usual_handle("process"), home("process_stream")));
    OK(cadlag_hawkes_fit(NULL, usual_handle("events"), NULL, home("fit")));
    OK(cadlag_signature_plan_new(2, 2, 0, 0, home("signature_plan")));
    OK(cadlag_signature_stream_f64_new(usual_handle("signature_plan"), 3,
                                       home("signature_stream_f64")));
    OK(cadlag_signature_stream_f32_new(usual_handle("signature_plan"), 0,
                                       home("signature_stream_f32")));
    OK(cadlag_sigtpp_open("sigtpp.onnx", 0, NULL, home("sigtpp")));
    OK(cadlag_sigtpp_stream_new(usual_handle("sigtpp"), CADLAG_CLOCK_ROLLING, 0,
                                home("sigtpp_stream")));
    OK(cadlag_sigtpp_stream_new(usual_handle("sigtpp"), CADLAG_CLOCK_ROLLING, 0, home("other")));
    OK(cadlag_sigtpp_forecast_scores(NULL, usual_handle("sigtpp"), usual_handle("events"), 9, 0,
                                     home("forecast_scores")));
    OK(cadlag_events_load("events.jsonl", home("many")));
    OK(cadlag_evaluate(NULL, usual_handle("many"), usual_handle("events"), NULL, NULL, NULL,
                       home("evaluation")));
    OK(cadlag_mutate_open("driven.onnx", 0, NULL, home("mutate")));
    OK(cadlag_mutate_stream_new(usual_handle("mutate"), 0, home("mutate_stream")));
    OK(cadlag_edit_shift(0, 1, home("edit")));
}

static size_t usual(const char *name) {
    static const struct {
        const char *name, *function;
        size_t size;
    } SIZES[] = {
        {"len", "embedding", 4},
        {"len", "", 64},
        {"size", "signature", 6},
        {"size", "cumulants", 4},
        {"rows", "", 8},
        {"mark_chances_len", "", 8},
        {"bins", "events", 40},
        {"bins", "", 4},
        {"known", "", 62},
        {"input_frames", "", 64},
        {"frame_len", "", 4},
        {"inputs_len", "", 1},
        {"horizon", "", 1000},
        {"decay_terms", "", 1},
        {"terms", "", 1},
        {"threads", "", 1},
        {"mark", "", 1},
        {"base", "", 0},
        {"environment", "", 0},
        {"per_pair", "", 0},
        {"cancelled", "", 0},
        {"anchor", "", 0},
        {"clock", "", CADLAG_CLOCK_ROLLING},
        {"metric", "", CADLAG_METRIC_CRPS},
    };
    for (size_t at = 0; at < sizeof SIZES / sizeof *SIZES; at++) {
        if (is(name, SIZES[at].name) && in(SIZES[at].function)) {
            return SIZES[at].size;
        }
    }
    return 2;
}

static double usual_real(const char *name) { return is(name, "horizon") ? 100 : 0.5; }

/* Arguments that the valid call does not read. */
static int is_ignored(const char *name) { return is(name, "scale") || in("edit_"); }

static const char *usual_text(const char *name) {
    return is(name, "wanted")  ? CADLAG_VERSION
           : is(name, "label") ? "sell"
           : is(name, "text")  ? "{\"baseline\": [1]}"
           : in("_save")       ? "arguments.out"
           : in("events")      ? "events.jsonl"
           : in("process")     ? "process.json"
           : in("mutate")      ? "driven.onnx"
                               : "sigtpp.onnx";
}

static double usual_entry(const char *name, size_t at, size_t entries) {
    if (is(name, "offsets")) {
        return (double)(at * usual("len") / (entries - 1));
    }
    if (is(name, "points") && in("embedding")) {
        return at % 4 < 2 ? 0 : 3;
    }
    if (is(name, "spectra") || is(name, "slices")) {
        return at % 4 == 0 || at % 4 == 3;
    }
    if (is(name, "points") || is(name, "samples")) {
        return pow(sin((double)(at * at)), 3);
    }
    if (is(name, "times") || is(name, "stamps") || is(name, "knots") || is(name, "chosen")) {
        return (double)at / (is(name, "times") ? 4 : 1);
    }
    return is(name, "horizons") ? 100 : is(name, "exponent") || is(name, "edges") ? 2 : 0.1;
}
