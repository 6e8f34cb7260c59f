/* MUTATE, and the linear tools. The model has 4 channels, 3 latents and 8 lags. */
#include "check.h"

enum { STEPS = 4000 };

static float latents[STEPS * 3], frames[STEPS * 4], again[STEPS * 3], logs[STEPS];
static const size_t OFFSETS[] = {0, STEPS};

static void inference(const cadlag_mutate *model) {
    float kernel[8 * 9], gain[9], p_values[9], own[3], next[3], log, worst = 0;
    cadlag_given given = {sizeof given, NULL, 0, 1};
    cadlag_edit *clamp, *beyond;
    cadlag_mutate_stream *stream;
    CHECK(cadlag_mutate_channels(model) == 4 && cadlag_mutate_latents(model) == 3);
    CHECK(cadlag_mutate_lags(model) == 8 && cadlag_mutate_inputs(model) == 0);
    CHECK(cadlag_mutate_environments(model) == 1 && strstr(cadlag_mutate_json(model), "agreement"));

    OK(cadlag_edit_clamp(2, 1.5f, &clamp));
    OK(cadlag_edit_shift(9, 1, &beyond));
    const cadlag_edit *edits[] = {clamp, beyond};
    OK(cadlag_mutate_intervene(NULL, model, NULL, 0, NULL, edits, 1, 2, 0, 0, latents, 6));
    CHECK(latents[2] == 1.5f && latents[5] == 1.5f);
    FAILS(cadlag_mutate_intervene(NULL, model, NULL, 0, NULL, edits, 2, 2, 0, 0, latents, 6),
          INVALID, "below 3");
    cadlag_edit_free(clamp);
    cadlag_edit_free(beyond);
    FAILS(cadlag_mutate_simulate(NULL, model, NULL, 0, &given, 2, 0, 0, latents, 6), INVALID,
          "no environment 1");
    OK(cadlag_mutate_simulate(NULL, model, NULL, 0, NULL, STEPS, 0, 0, latents, STEPS * 3));
    OK(cadlag_mutate_decode(NULL, model, latents, STEPS * 3, frames, STEPS * 4));
    OK(cadlag_mutate_encode(NULL, model, frames, STEPS * 4, again, STEPS * 3));
    for (size_t at = 0; at < STEPS * 3; at++) {
        worst = fmaxf(worst, fabsf(again[at] - latents[at]));
    }
    CHECK(worst < 1e-3f);
    FAILS(cadlag_mutate_encode(NULL, model, frames, 7, again, 3), INVALID, "frames");
    FAILS(cadlag_mutate_encode(NULL, model, (float[]){0, 0, NAN, 0}, 4, again, 3), INVALID,
          "channel 2");

    OK(cadlag_mutate_intensity(NULL, model, latents, STEPS * 3, OFFSETS, 1, NULL, again,
                               STEPS * 3));
    OK(cadlag_mutate_score(NULL, model, frames, STEPS * 4, OFFSETS, 1, NULL, NULL, 0, logs, STEPS));
    OK(cadlag_mutate_stream_new(model, 0, &stream));
    OK(cadlag_mutate_stream_push(stream, frames + 40, 4, NULL, 0, own, 3, NULL));
    OK(cadlag_mutate_stream_reset(stream));
    OK(cadlag_mutate_stream_push(stream, frames, 4, NULL, 0, own, 3, NULL));
    OK(cadlag_mutate_stream_intensity(stream, NULL, 0, next, 3));
    OK(cadlag_mutate_stream_push(stream, frames + 4, 4, NULL, 0, own, 3, &log));
    CHECK(fabsf(next[1] - again[4]) < 1e-3f && fabsf(log - logs[1]) < 1e-3f);
    FAILS(cadlag_mutate_stream_push(stream, frames, 4, own, 1, next, 3, NULL), INVALID, "inputs");
    cadlag_mutate_stream_free(stream);

    OK(cadlag_mutate_kernel(model, 0, kernel, 72));
    OK(cadlag_mutate_edges(model, 0, gain, p_values, 9));
    CHECK(kernel[0] > 0 && gain[0] > 0 && p_values[0] <= 0.01f);
    FAILS(cadlag_mutate_kernel(model, 0, kernel, 9), INVALID, "needs 72");
}

/* Channel 0 is noise, and channel 1 follows it by a step. */
static void linear_tools(void) {
    static double points[STEPS * 2];
    cadlag_complex spectra[16 * 4];
    double intercept[2], covariance[4], kernel[8 * 4], matrix[4], tensor[8];
    for (size_t at = 0; at < STEPS * 2; at++) {
        points[at] =
            pow(rand() / (double)RAND_MAX, 4) + (at % 2 && at > 1 ? points[at - 3] / 2 : 0);
    }
    OK(cadlag_var_fit(NULL, points, STEPS, 2, OFFSETS, 1, 1, intercept, 2, covariance, 4, kernel,
                      4));
    CHECK(fabs(kernel[2] - 0.5) < 0.06 && fabs(kernel[1]) < 0.06 &&
          fabs(intercept[0] - 0.2) < 0.03);
    OK(cadlag_welch(NULL, points, STEPS, 2, OFFSETS, 1, 16, spectra, 64));
    OK(cadlag_wilson(NULL, spectra, 64, 2, covariance, 4, kernel, 32));
    CHECK(fabs(kernel[2] - 0.5) < 0.06 && fabs(kernel[1]) < 0.06);
    FAILS(cadlag_wilson(NULL, spectra, 63, 2, covariance, 4, kernel, 32), INVALID, "63");
    OK(cadlag_unmix(NULL, points, STEPS, 2, OFFSETS, 1, 1, matrix, 4, kernel, 4));
    CHECK(fabs(matrix[0] * matrix[1]) < 0.1 * (matrix[0] * matrix[0] + matrix[1] * matrix[1]));
    OK(cadlag_cumulants(NULL, (double[]){0, 0, 0, 1}, 4, 1, 3, tensor, 1));
    NEAR(tensor[0], 3.0 / 32);
    FAILS(cadlag_cumulants(NULL, points, STEPS, 2, 5, tensor, 8), INVALID, "order");
    OK(cadlag_joint_diagonalise(NULL, (double[]){2, 1, 1, 2}, 1, 2, matrix, 4));
    NEAR(fabs(matrix[0]), sqrt(0.5));
    FAILS(
        cadlag_var_fit(NULL, NULL, STEPS, 2, OFFSETS, 1, 1, intercept, 2, covariance, 4, kernel, 4),
        INVALID, "points is NULL");
}

int main(void) {
    cadlag_mutate *model;
    FAILS(cadlag_mutate_open("sigtpp.onnx", CADLAG_BACKEND_NATIVE, NULL, &model), FORMAT, "sigtpp");
    for (int32_t backend = CADLAG_BACKEND_NATIVE; backend <= CADLAG_BACKEND_ONNX_CPU; backend++) {
        OK(cadlag_mutate_open("mutate.onnx", backend, NULL, &model));
        inference(model);
        cadlag_mutate_free(model);
    }
    linear_tools();
    return finish();
}
