/* Loads events, fits a Hawkes process, draws from it and from SigTPP, and evaluates both. */
#include <stdio.h>
#include <stdlib.h>

#include <cadlag.h>

static void check(cadlag_error *error) {
    if (error) {
        fprintf(stderr, "%s\n", cadlag_error_message(error));
        exit(EXIT_FAILURE);
    }
}

static void report(const char *name, const cadlag_events *real, cadlag_events *drawn) {
    cadlag_evaluation *evaluation;
    double w1, p_value;
    check(cadlag_evaluate(NULL, real, drawn, NULL, NULL, NULL, &evaluation));
    check(cadlag_evaluation_score(evaluation, CADLAG_METRIC_W1, CADLAG_SCORE_VALUE, &w1));
    check(cadlag_evaluation_p_value(evaluation, &p_value));
    printf("%s: %zu events, W1 %.9f, p %.3f\n", name, cadlag_events_len(drawn), w1, p_value);
    cadlag_evaluation_free(evaluation);
    cadlag_events_free(drawn);
}

int main(void) {
    cadlag_events *real, *drawn;
    cadlag_fit *fit;
    cadlag_process *process;
    cadlag_sigtpp *model;
    check(cadlag_version_check(CADLAG_VERSION));
    check(cadlag_events_load("events.jsonl", &real));

    double baseline[2], branching[2][2], decay[2][2];
    check(cadlag_hawkes_fit(NULL, real, NULL, &fit));
    check(cadlag_fit_process(fit, &process));
    check(cadlag_process_parameters(process, baseline, 2, *branching, *decay, 4));
    printf("the first mark excites the second by %.9f\n", branching[1][0]);

    const uint64_t seed = 1, first = 0;
    check(cadlag_process_simulate(NULL, process, 20, seed, first, 300, &drawn));
    report("Hawkes", real, drawn);
    check(cadlag_sigtpp_open("model.onnx", CADLAG_BACKEND_NATIVE, NULL, &model));
    check(cadlag_sigtpp_sample(NULL, model, seed, first, 300, &drawn));
    report("SigTPP", real, drawn);

    cadlag_sigtpp_free(model);
    cadlag_process_free(process);
    cadlag_fit_free(fit);
    cadlag_events_free(real);
    return EXIT_SUCCESS;
}
