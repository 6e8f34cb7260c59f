/* SigTPP's streams and scenarios. */
#include "check.h"

static void streams(cadlag_sigtpp *model) {
    cadlag_sigtpp_stream *stream, *copy;
    double wait, chance, other;
    int32_t mark;
    FAILS(cadlag_sigtpp_stream_new(model, 7, 0, &stream), INVALID, "clock 7");
    FAILS(cadlag_sigtpp_stream_new(NULL, 0, 0, &stream), INVALID, "model is NULL");
    OK(cadlag_sigtpp_stream_new(model, CADLAG_CLOCK_WINDOW, 1, &stream));
    OK(cadlag_sigtpp_stream_new(model, CADLAG_CLOCK_ROLLING, 2, &copy));
    OK(cadlag_sigtpp_stream_observe(copy, 1e4, 0));
    FAILS(cadlag_sigtpp_stream_observe(stream, 1e4, 0), INVALID, "horizon");
    FAILS(cadlag_sigtpp_stream_observe(stream, 1, 2), INVALID, "mark 2");
    OK(cadlag_sigtpp_stream_observe(stream, 1, 1));
    OK(cadlag_sigtpp_stream_wait(stream, 1.5));
    FAILS(cadlag_sigtpp_stream_wait(stream, 1.2), INVALID, "not at or after");
    OK(cadlag_sigtpp_stream_quantile(stream, 0.4, &wait));
    FAILS(cadlag_sigtpp_stream_quantile(stream, NAN, &other), INVALID, "level");
    FAILS(cadlag_sigtpp_stream_chance(stream, -1, &other), INVALID, "span");
    OK(cadlag_sigtpp_stream_copy(copy, stream));
    FAILS(cadlag_sigtpp_stream_copy(copy, copy), INVALID, "same stream");
    OK(cadlag_sigtpp_stream_chance(copy, wait, &chance));
    NEAR(chance, 0.4);
    OK(cadlag_sigtpp_stream_draw(stream, &wait, &mark));
    CHECK(wait > 0 && (mark == 0 || mark == 1));
    FAILS(cadlag_sigtpp_stream_draw(stream, NULL, &mark), INVALID, "wait is NULL");
    OK(cadlag_sigtpp_stream_wait(stream, cadlag_sigtpp_horizon(model)));
    OK(cadlag_sigtpp_stream_draw(stream, &wait, &mark));
    CHECK(isinf(wait) && mark == -1);
    OK(cadlag_sigtpp_stream_reset(stream));
    OK(cadlag_sigtpp_stream_observe(stream, 0.1, 0));
    cadlag_sigtpp_stream_free(stream);
    cadlag_sigtpp_stream_free(copy);
    cadlag_sigtpp_stream_free(NULL);
}

static void scenarios(cadlag_sigtpp *model) {
    cadlag_events *histories, *drawn;
    double levels[] = {0.1, 0.9}, means[6], quantiles[12];
    uint64_t capped = 1;
    int32_t mark;
    CHECK(cadlag_sigtpp_mark_count(model) == 2 && cadlag_sigtpp_marks(model)[1] == 1);
    OK(cadlag_sigtpp_find_mark(model, "sell", &mark));
    CHECK(mark == 1);
    FAILS(cadlag_sigtpp_find_mark(model, "cancel", &mark), INVALID, "cancel");
    OK(cadlag_events_from_rows((double[]){1, 2}, (int32_t[]){0, 1}, (int32_t[]){1, 1}, 2, 0,
                               (double[]){3, 3}, 2, (const char *[]){"buy", "sell"}, 2, NULL,
                               &histories));
    OK(cadlag_sigtpp_scenarios(NULL, model, histories, 5, 0, 1, 0, 100, &drawn));
    OK(cadlag_sigtpp_scenario_counts(NULL, model, histories, 5, 0, 1, 0, 100, levels, 2, means, 6,
                                     quantiles, 12, &capped));
    CHECK(cadlag_events_count(drawn) == 200 && capped == 0 && quantiles[10] < quantiles[11]);
    NEAR(means[2], (double)cadlag_events_offsets(drawn)[100] / 100);
    NEAR(means[3] + means[4], means[5]);
    FAILS(cadlag_sigtpp_scenario_counts(NULL, model, histories, 5, 0, 1, 0, 100, levels, 2, means,
                                        4, quantiles, 12, &capped),
          INVALID, "means");
    cadlag_events_free(drawn);
    FAILS(cadlag_sigtpp_scenarios(NULL, model, histories, 19, 0, 1, 0, 1, &drawn), INVALID,
          "rolling");
    FAILS(cadlag_sigtpp_scenarios(NULL, model, histories, 5, 0, 1, 0, SIZE_MAX, &drawn), TOO_LARGE,
          "scenarios");
    cadlag_events_free(histories);
}

int main(void) {
    cadlag_sigtpp *model = NULL;
    OK(cadlag_sigtpp_open("sigtpp.onnx", CADLAG_BACKEND_NATIVE, NULL, &model));
    streams(model);
    scenarios(model);
    cadlag_sigtpp_free(model);
    OK(cadlag_backend_check(CADLAG_BACKEND_ONNX_CPU, NULL));
    FAILS(cadlag_backend_check(CADLAG_BACKEND_ONNX_CUDA,
                               &(cadlag_open_options){sizeof(cadlag_open_options), 0, 99}),
          BACKEND, "CUDA provider");
    return finish();
}
