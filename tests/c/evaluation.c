/* Evaluation through the C API. */
#include "check.h"

static cadlag_events *simulate(double branching, uint64_t seed) {
    const double baseline[] = {0.4, 0.3}, decay[] = {1, 1, 1, 1};
    const double matrix[] = {branching, branching, branching, branching};
    cadlag_process *plain, *process;
    cadlag_events *events;
    OK(cadlag_hawkes_exponential_new(2, baseline, matrix, decay, &plain));
    OK(cadlag_process_with_names(plain, (const char *[]){"buy", "sell"}, 2, NULL, &process));
    cadlag_process_free(plain);
    OK(cadlag_process_simulate(NULL, process, 20, seed, 0, 100, &events));
    cadlag_process_free(process);
    return events;
}

static void forecasts_by_hand(void) {
    const double time = 1, gaps[] = {2, INFINITY, 1, 5}, chance = 0.5;
    const size_t offsets[] = {0, 1};
    cadlag_events *real;
    cadlag_forecast_scores *scores;
    double value;
    OK(cadlag_events_new(&time, NULL, 1, offsets, 1, 4, &real));
    FAILS(cadlag_forecast_scores_new(NULL, real, gaps, 4, 1, NULL, 0, &scores), INVALID, "4 rows");
    FAILS(cadlag_forecast_scores_new(NULL, real, NULL, 2, 2, NULL, 0, &scores), INVALID, "gaps");
    OK(cadlag_forecast_scores_new(NULL, real, gaps, 2, 2, &chance, 1, &scores));
    OK(cadlag_forecast_scores_value(scores, CADLAG_METRIC_CENSORED_CRPS, &value));
    NEAR(value, 1);
    OK(cadlag_forecast_scores_value(scores, CADLAG_METRIC_FORECAST_CROSS_ENTROPY, &value));
    NEAR(value, log(2));
    FAILS(cadlag_forecast_scores_value(scores, CADLAG_METRIC_W1, &value), INVALID, "w1");
    FAILS(cadlag_metric(NULL, CADLAG_METRIC_PCD, real, real, &value), UNDEFINED, "fewer than 50");
    cadlag_forecast_scores_free(scores);
    cadlag_events_free(real);
}

int main(void) {
    forecasts_by_hand();
    cadlag_events *real = simulate(0.3, 1), *same = simulate(0.3, 2), *other = simulate(0, 3);
    cadlag_sigtpp *model;
    cadlag_forecast_scores *scores;
    cadlag_evaluation *good, *bad;
    cadlag_evaluate_options options = {.size = 1, .permutations = 99};
    double value, direct, nearest[100], ranks[2], relative[2];
    OK(cadlag_sigtpp_open("sigtpp.onnx", CADLAG_BACKEND_NATIVE, NULL, &model));
    OK(cadlag_sigtpp_forecast_scores(NULL, model, real, 100, 0, &scores));

    FAILS(cadlag_evaluate(NULL, real, same, NULL, NULL, &options, &good), INVALID, "options->size");
    options.size = sizeof options;
    FAILS(cadlag_evaluate(NULL, same, real, NULL, scores, NULL, &good), INVALID, "not of the real");
    OK(cadlag_evaluate(NULL, real, same, NULL, scores, NULL, &good));
    OK(cadlag_evaluate(NULL, real, other, other, NULL, &options, &bad));
    for (int32_t metric = 0; metric < CADLAG_METRIC_CRPS; metric++) {
        OK(cadlag_metric(NULL, metric, real, same, &direct));
        OK(cadlag_evaluation_score(good, metric, CADLAG_SCORE_VALUE, &value));
        CHECK(value == direct);
    }
    OK(cadlag_evaluation_score(good, CADLAG_METRIC_W1, CADLAG_SCORE_VALUE, &value));
    OK(cadlag_wasserstein(NULL, real, same, &direct));
    NEAR(value * 400, direct);
    OK(cadlag_evaluation_score(good, CADLAG_METRIC_CRPS, CADLAG_SCORE_STANDARD_ERROR, &value));
    CHECK(value > 0 && value < 0.1);
    FAILS(cadlag_evaluation_score(bad, CADLAG_METRIC_CRPS, 0, &value), UNDEFINED, "no forecasts");
    FAILS(cadlag_evaluation_score(bad, -1, 0, &value), INVALID, "metric -1");
    FAILS(cadlag_evaluation_score(bad, 0, 9, &value), INVALID, "score 9");

    OK(cadlag_evaluation_p_value(bad, &value));
    NEAR(value, 0.01);
    OK(cadlag_two_sample_test(NULL, real, same, NULL, &value));
    CHECK(value > 0.05);
    CHECK(strstr(cadlag_evaluation_json(bad), "\"suspected\":true"));
    const cadlag_evaluation *both[] = {good, bad}, *holed[] = {good, NULL};
    OK(cadlag_evaluation_compare(both, 2, ranks, relative));
    CHECK(ranks[0] < ranks[1] && relative[0] < relative[1]);
    FAILS(cadlag_evaluation_compare(holed, 2, ranks, relative), INVALID, "evaluations[1] is NULL");
    OK(cadlag_nearest_distances(NULL, real, real, nearest, 100));
    CHECK(nearest[0] == 0 && nearest[99] == 0);
    FAILS(cadlag_nearest_distances(NULL, real, same, nearest, 99), INVALID, "length of out");

    cadlag_evaluation_free(good);
    cadlag_evaluation_free(bad);
    cadlag_forecast_scores_free(scores);
    cadlag_sigtpp_free(model);
    cadlag_events_free(real);
    cadlag_events_free(same);
    cadlag_events_free(other);
    return finish();
}
