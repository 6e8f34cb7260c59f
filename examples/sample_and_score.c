/*
 * Draws sequences from a SigTPP model, and scores them against real ones beside a Poisson process
 * of the same rate.
 *
 *   cc examples/sample_and_score.c -Iinclude -Ltarget/release -Wl,-rpath,target/release -lcadlag
 *   ./a.out model.onnx held_out.jsonl [samples.jsonl]
 */
#include <stdio.h>
#include <stdlib.h>

#include "cadlag.h"

static void check(cadlag_error *error) {
    if (error) {
        fprintf(stderr, "error: %s\n", cadlag_error_message(error));
        cadlag_error_free(error);
        exit(EXIT_FAILURE);
    }
}

static void score(const cadlag_context *context, const char *name, const cadlag_events *real,
                  const cadlag_events *drawn) {
    double horizon = cadlag_events_horizons(real)[0], energy, w1;
    check(cadlag_energy_distance(context, real, drawn, &energy));
    check(cadlag_wasserstein(context, real, drawn, &w1));
    printf("%-8s %10zu %12.3e %12.3e\n", name, cadlag_events_len(drawn),
           energy / (horizon * horizon), w1 / (horizon * horizon));
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 4) {
        fprintf(stderr, "usage: %s MODEL REAL_EVENTS [OUT_EVENTS]\n", argv[0]);
        return EXIT_FAILURE;
    }
    const uint64_t seed = 0;
    cadlag_context *context;
    cadlag_sigtpp *model;
    cadlag_events *real, *sampled, *simulated;
    check(cadlag_context_new(0, &context));
    check(cadlag_sigtpp_open(argv[1], CADLAG_BACKEND_NATIVE, NULL, &model));
    check(cadlag_events_load(argv[2], &real));

    size_t count = cadlag_events_count(real);
    check(cadlag_sigtpp_sample(context, model, seed, 0, count, &sampled));
    if (argc == 4) {
        check(cadlag_events_save(sampled, argv[3]));
    }

    /* A Hawkes process without branching is a Poisson process. */
    double horizon = cadlag_sigtpp_horizon(model);
    double rate = (double)cadlag_events_len(real) / ((double)count * horizon);
    double branching = 0.0, decay = 1.0;
    cadlag_process *poisson;
    check(cadlag_hawkes_exponential_new(1, &rate, &branching, &decay, &poisson));
    check(cadlag_process_simulate(context, poisson, horizon, seed, 0, count, &simulated));

    printf("%-8s %10s %12s %12s\n", "", "events", "energy", "w1");
    score(context, "SigTPP", real, sampled);
    score(context, "Poisson", real, simulated);

    cadlag_events_free(simulated);
    cadlag_events_free(sampled);
    cadlag_events_free(real);
    cadlag_process_free(poisson);
    cadlag_sigtpp_free(model);
    cadlag_context_free(context);
    return EXIT_SUCCESS;
}
