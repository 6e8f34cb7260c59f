/* Faults that users of neighbouring tools report, as far as they concern arrays and models. */
#include "check.h"

static const double BASELINE[2] = {0.4, 0.2}, CHAIN[4] = {0, 0, 0.6, 0}, DECAY[4] = {3, 3, 3, 3};

static cadlag_events *one_sequence(const double *times, const int32_t *marks, size_t len,
                                   double horizon) {
    cadlag_events *events;
    OK(cadlag_events_from_rows(times, marks, NULL, len, 0, &horizon, 1, NULL, 0, NULL, &events));
    return events;
}

static double log_likelihood(const cadlag_process *process, cadlag_events *events) {
    double value;
    OK(cadlag_process_log_likelihood(NULL, process, events, &value));
    cadlag_events_free(events);
    return value;
}

/* The branching and the decay of a fit with two marks, whose events it frees. */
static void fit(cadlag_events *events, double *branching, double *decay) {
    cadlag_fit *found;
    cadlag_process *process;
    cadlag_events *drawn;
    double baseline[2];
    OK(cadlag_hawkes_fit(NULL, events, NULL, &found));
    OK(cadlag_fit_process(found, &process));
    OK(cadlag_process_parameters(process, baseline, 2, branching, decay, 4));
    CHECK(isfinite(cadlag_fit_log_likelihood(found)) && cadlag_fit_converged(found));
    OK(cadlag_process_simulate(NULL, process, 10, 0, 0, 1, &drawn));
    cadlag_events_free(drawn), cadlag_process_free(process), cadlag_fit_free(found),
        cadlag_events_free(events);
}

static void ties_ends_and_silence(const cadlag_process *chain) {
    /* Tied events do not excite each other, and both ends of the window count. */
    NEAR(log_likelihood(chain, one_sequence((double[]){10, 10}, (int32_t[]){0, 1}, 2, 10)),
         log(0.4 * 0.2) - 6);
    NEAR(log_likelihood(chain, one_sequence((double[]){0, 4, 10}, (int32_t[]){1, 1, 1}, 3, 10)),
         3 * log(0.2) - 6);
    NEAR(log_likelihood(chain, one_sequence(NULL, NULL, 0, 100)), -60);
    cadlag_events *events = one_sequence(NULL, NULL, 0, 10);
    cadlag_fit *none;
    FAILS(cadlag_hawkes_fit(NULL, events, NULL, &none), INVALID, "no events");
    cadlag_events_free(events);
}

static void tables(void) {
    const double times[] = {3, 1, 2, 1}, horizons[] = {5, 7, 9};
    const int32_t marks[] = {1, 3, 1, 2}, sequences[] = {3, 3, 1, 3};
    int32_t column[4];
    cadlag_events *events;
    OK(cadlag_events_from_rows(times, marks, sequences, 4, 1, horizons, 3, NULL, 0, NULL, &events));
    OK(cadlag_events_sequences(events, 1, column, 4));
    CHECK(!memcmp(cadlag_events_times(events), (double[]){2, 1, 1, 3}, sizeof times));
    CHECK(!memcmp(cadlag_events_marks(events), (int32_t[]){0, 2, 1, 0}, sizeof marks));
    CHECK(!memcmp(column, (int32_t[]){1, 3, 3, 3}, sizeof column) &&
          cadlag_events_horizons(events)[1] == 7);
    cadlag_events_free(events);
    FAILS(
        cadlag_events_from_rows(times, marks, sequences, 4, 1, horizons, 2, NULL, 0, NULL, &events),
        INVALID, "row 1: there is no horizon for sequence 3");
    FAILS(cadlag_events_from_rows(times, (int32_t[]){1, INT32_MIN}, NULL, 2, 1, horizons, 1, NULL,
                                  0, NULL, &events),
          INVALID, "row 2: marks count from 1, but it has NA");
    FAILS(cadlag_events_from_rows((double[]){10.5}, NULL, NULL, 1, 0, (double[]){10}, 1, NULL, 0,
                                  NULL, &events),
          INVALID, "10.5");
}

/* Only mark 0 excites mark 1. The fit says so in any unit, on any clock and under any numbers. */
static void units_clocks_and_marks(const cadlag_process *chain) {
    cadlag_events *drawn, *stamped;
    double branching[4], decay[4], other[4], other_decay[4];
    OK(cadlag_process_simulate(NULL, chain, 5000, 0, 0, 1, &drawn));
    size_t len = cadlag_events_len(drawn);
    double *times = malloc(len * sizeof *times);
    int64_t *stamps = malloc(len * sizeof *stamps), origin = 1700000000000000000;
    int32_t *marks = malloc(len * sizeof *marks);
    for (size_t at = 0; at < len; at++) {
        times[at] = 1000 * cadlag_events_times(drawn)[at];
        stamps[at] = origin + llround(1e6 * times[at]);
        marks[at] = 7 + 447 * cadlag_events_marks(drawn)[at];
    }
    fit(drawn, branching, decay);
    CHECK(fabs(branching[2] - 0.6) < 0.06 && branching[1] < 0.03);
    fit(one_sequence(times, marks, len, 5e6), other, other_decay);
    CHECK(fabs(other[2] - branching[2]) < 1e-4 &&
          fabs(1000 * other_decay[2] / decay[2] - 1) < 1e-3);
    OK(cadlag_events_from_nanoseconds(stamps, marks, len, (size_t[]){0, len}, &origin, 1,
                                      5000000000000, &stamped));
    fit(stamped, other, other_decay);
    CHECK(fabs(other[2] - branching[2]) < 1e-6);

    /* A mark with one event. */
    memset(marks, 0, len * sizeof *marks);
    marks[len / 2] = 1;
    fit(one_sequence(times, marks, len, 5e6), other, other_decay);
    CHECK(isfinite(other[0] + other[1] + other[2] + other[3] + other_decay[0]));
    free(times), free(stamps), free(marks);
}

static void no_look_ahead(const cadlag_process *chain) {
    cadlag_events *both;
    double rates[4];
    OK(cadlag_events_new((double[]){1, 2, 1, 2, 2.5}, (int32_t[]){0, 1, 0, 0, 0}, 5,
                         (size_t[]){0, 2, 5}, 2, 9, &both));
    OK(cadlag_process_intensity(NULL, chain, both, (double[]){2}, 1, rates, 4));
    CHECK(rates[1] == rates[3] && rates[1] > 0.2);
    cadlag_events_free(both);
}

static void labels_and_seeds(void) {
    cadlag_sigtpp *model;
    cadlag_events *few, *many, *unknown;
    cadlag_forecast_scores *scores;
    OK(cadlag_sigtpp_open("sigtpp.onnx", CADLAG_BACKEND_NATIVE, NULL, &model));
    OK(cadlag_sigtpp_sample(NULL, model, 0, 0, 10, &few));
    OK(cadlag_sigtpp_sample(NULL, model, 0, 0, 1000, &many));
    const double *times = cadlag_events_times(few);
    CHECK(!memcmp(times, cadlag_events_times(many), cadlag_events_len(few) * sizeof *times));
    CHECK(times[0] != times[cadlag_events_offsets(few)[1]] &&
          !strcmp(cadlag_events_label(few, 1), "sell"));
    OK(cadlag_events_with_names(few, (const char *[]){"buy", "cancel"}, 2, NULL, &unknown));
    FAILS(cadlag_sigtpp_forecast_scores(NULL, model, unknown, 10, 0, &scores), INVALID,
          "\"cancel\"");
    cadlag_events_free(few), cadlag_events_free(many), cadlag_events_free(unknown),
        cadlag_sigtpp_free(model);
}

/* In each trial a step is followed by its like. Across their border it would be the opposite. */
static void lags_stay_in_their_trial(void) {
    const double points[] = {1, 1, -1, -1, 2, 2, -2, -2};
    double intercept, covariance, kernel;
    OK(cadlag_var_fit(NULL, points, 8, 1, (size_t[]){0, 2, 4, 6, 8}, 4, 1, &intercept, 1,
                      &covariance, 1, &kernel, 1));
    CHECK(fabs(kernel - 1) < 1e-6);
}

int main(void) {
    cadlag_process *chain;
    OK(cadlag_hawkes_exponential_new(2, BASELINE, CHAIN, DECAY, &chain));
    ties_ends_and_silence(chain);
    tables();
    units_clocks_and_marks(chain);
    no_look_ahead(chain);
    labels_and_seeds();
    lags_stay_in_their_trial();
    cadlag_process_free(chain);
    return finish();
}
