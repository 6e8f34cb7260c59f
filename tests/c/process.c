/* Point processes through the C API. */
#include "check.h"

static const double BASELINE[2] = {0.4, 0.2}, BRANCHING[4] = {0.3, 0.15, 0.4, 0.2},
                    DECAY[4] = {3, 3, 3, 3};

/* Two events, worked out by hand. */
static void by_hand(const cadlag_process *hawkes) {
    const double times[2] = {1, 2}, at[1] = {2}, fade = exp(-3.0);
    const int32_t marks[2] = {0, 1};
    const size_t offsets[2] = {0, 2};
    double value, gradient[10], two[2];
    cadlag_events *events;
    OK(cadlag_events_new(times, marks, 2, offsets, 1, 2, &events));
    OK(cadlag_process_intensity(NULL, hawkes, events, at, 1, two, 2));
    NEAR(two[1], 0.2 + 1.2 * fade);
    OK(cadlag_process_compensator(NULL, hawkes, events, at, 1, two, 2));
    NEAR(two[0], 0.8 + 0.3 * (1 - fade));
    OK(cadlag_process_log_likelihood(NULL, hawkes, events, &value));
    NEAR(value, log(0.4) + log(0.2 + 1.2 * fade) - 1.2 - 0.7 * (1 - fade));
    OK(cadlag_process_log_likelihood_gradient(NULL, hawkes, events, gradient, 2, gradient + 2,
                                              gradient + 6, 4, &value));
    NEAR(gradient[0], 1 / 0.4 - 2);
    OK(cadlag_process_residuals(NULL, hawkes, events, two, 2));
    NEAR(two[1], 0.4 + 0.4 * (1 - fade));
    FAILS(cadlag_process_log_likelihood_gradient(NULL, hawkes, events, gradient, 2, gradient + 2,
                                                 gradient + 6, 3, &value),
          INVALID, "needs 4");
    FAILS(cadlag_process_intensity(NULL, hawkes, events, NULL, 1, two, 2), INVALID,
          "times is NULL");

    cadlag_process_stream *stream;
    OK(cadlag_process_stream_new(hawkes, &stream));
    OK(cadlag_process_stream_observe(stream, 1, 0, two, 2));
    NEAR(two[1], 1.4);
    FAILS(cadlag_process_stream_observe(stream, 0.5, 0, NULL, 0), INVALID, "before");
    OK(cadlag_process_stream_intensities(stream, 2, two, 2));
    NEAR(two[1], 0.2 + 1.2 * fade);
    OK(cadlag_process_stream_reset(stream));
    OK(cadlag_process_stream_intensities(stream, 0, two, 2));
    NEAR(two[1], 0.2);
    cadlag_process_stream_free(stream);

    size_t bins, columns;
    uint32_t counts[4];
    OK(cadlag_events_bin_shape(events, 1.5, &bins, &columns));
    OK(cadlag_events_bin(events, 1.5, counts, bins * columns));
    CHECK(counts[0] == 1 && counts[1] == 0 && counts[2] == 0 && counts[3] == 1);
    cadlag_events_free(events);
}

static void fit_and_load(const cadlag_process *hawkes, const char *path) {
    cadlag_events *events;
    cadlag_fit *fit;
    cadlag_process *fitted, *loaded;
    double truth[10], found[10], errors[10], read[10], ks, p_value, gain;
    OK(cadlag_process_simulate(NULL, hawkes, 20000, 0, 0, 1, &events));
    OK(cadlag_hawkes_fit(NULL, events, NULL, &fit));
    CHECK(cadlag_fit_converged(fit) && !cadlag_fit_decay_at_limit(fit));
    OK(cadlag_fit_process(fit, &fitted));
    OK(cadlag_fit_save(fit, path));
    OK(cadlag_process_load(path, &loaded));
    OK(cadlag_process_parameters(hawkes, truth, 2, truth + 2, truth + 6, 4));
    OK(cadlag_process_parameters(fitted, found, 2, found + 2, found + 6, 4));
    OK(cadlag_process_parameters(loaded, read, 2, read + 2, read + 6, 4));
    OK(cadlag_fit_standard_errors(fit, errors, 2, errors + 2, errors + 6, 4));
    for (int at = 0; at < 10; at++) {
        CHECK(fabs(found[at] - truth[at]) < 4 * errors[at] && read[at] == found[at]);
    }
    OK(cadlag_process_goodness(NULL, fitted, events, &ks, &p_value, &gain));
    CHECK(ks < 0.02 && p_value > 0.01 && gain > 1000);

    const uint8_t edges[4] = {1, 0, 1, 1};
    cadlag_fit_options options = {.size = sizeof options, .edges = edges, .edges_len = 4};
    cadlag_fit *fewer;
    OK(cadlag_hawkes_fit(NULL, events, &options, &fewer));
    CHECK(cadlag_fit_log_likelihood(fewer) < cadlag_fit_log_likelihood(fit) - 50);
    OK(cadlag_hawkes_held_out_gain(NULL, events, &options, &gain));
    CHECK(gain > 200);
    cadlag_fit_free(fewer);
    options.edges_len = 3;
    FAILS(cadlag_hawkes_fit(NULL, events, &options, &fewer), INVALID, "edges");
    cadlag_process_free(fitted);
    cadlag_process_free(loaded);
    cadlag_fit_free(fit);
    cadlag_events_free(events);
}

static void from_parts(void) {
    const double one = 1, half = 0.5, negative = -0.25, two = 2, knots[2] = {0, 4},
                 rates[2] = {1, 3};
    cadlag_process *steps[6], *read, *refused;
    const char *text, *again;
    double radius;
    OK(cadlag_poisson_new(1, &one, &steps[0]));
    FAILS(cadlag_process_with_exponential(steps[0], &negative, &one, &refused), INVALID, "link");
    OK(cadlag_process_with_link(steps[0], CADLAG_LINK_RELU, 0, &steps[1]));
    OK(cadlag_process_with_baseline(steps[1], knots, rates, 2, 1, &steps[2]));
    OK(cadlag_process_with_exponential(steps[2], &negative, &one, &steps[3]));
    OK(cadlag_process_with_power_law(steps[3], &half, &one, &two, &steps[4]));
    FAILS(cadlag_process_with_rectangular(steps[4], &half, &one, &two, &refused), INVALID,
          "explosive");
    OK(cadlag_process_with_rectangular(steps[4], &negative, &one, &two, &steps[5]));
    OK(cadlag_process_spectral_radius(steps[5], &radius));
    NEAR(radius, 0.5);
    OK(cadlag_process_json(steps[5], &text));
    OK(cadlag_process_from_json(text, &read));
    OK(cadlag_process_json(read, &again));
    CHECK(strstr(text, "\"delay\":[[1.0]],\"width\":[[2.0]]") && !strcmp(text, again));
    FAILS(cadlag_process_from_json("[]", &refused), FORMAT, "not a process file");
    for (int at = 0; at < 6; at++) {
        cadlag_process_free(steps[at]);
    }
    cadlag_process_free(read);
}

static void other_samplers(void) {
    const double one = 1, half = 0.5;
    const size_t offsets[2] = {0, 1};
    cadlag_process *clock;
    cadlag_events *history, *later;
    OK(cadlag_gamma_renewal_new(1, &one, 1e6, &clock));
    OK(cadlag_events_new(&one, NULL, 1, offsets, 1, 1.25, &history));
    OK(cadlag_process_simulate_after(NULL, clock, history, 1, 0, 0, 1, &later));
    CHECK(cadlag_events_offsets(later)[1] == 1 &&
          fabs(cadlag_events_times(later)[0] - 0.75) < 0.01);
    cadlag_events_free(history);
    cadlag_events_free(later);
    cadlag_process_free(clock);

    static uint32_t counts[40000];
    double total = 0;
    OK(cadlag_inar_simulate(NULL, 1, &one, &half, 1, 20000, 0, 0, counts, 40000));
    for (int at = 0; at < 40000; at++) {
        total += counts[at];
    }
    CHECK(fabs(total / 40000 - 2) < 0.06);
    FAILS(cadlag_inar_simulate(NULL, 1, &one, &one, 1, 9, 0, 0, counts, 9), INVALID, "explosive");
}

int main(void) {
    cadlag_process *hawkes;
    OK(cadlag_hawkes_exponential_new(2, BASELINE, BRANCHING, DECAY, &hawkes));
    by_hand(hawkes);
    fit_and_load(hawkes, "fit.json");
    from_parts();
    other_samplers();
    cadlag_process_free(hawkes);
    return finish();
}
