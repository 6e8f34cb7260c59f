/* Signature plans, the algebra and streams through the C API. */
#include "check.h"

/* Right, then up: its area is 1/2. */
static const double path[] = {0, 0, 1, 0, 1, 1};
static const float narrow[] = {0, 0, 1, 0, 1, 1};
static const size_t offsets[] = {0, 3};

static void plans(void) {
    cadlag_signature_plan *plan, *wide;
    size_t size, letters[3], len;
    double out[9], gradient[6], mean[3], variance[3];
    float narrow_out[9], narrow_gradient[6];
    FAILS(cadlag_signature_plan_new(2, 2, 3, 0, &plan), INVALID, "basis 3");
    FAILS(cadlag_signature_plan_new(2, 2, 0, 8, &plan), INVALID, "transforms 8");
    OK(cadlag_signature_size(2, 8, &size));
    CHECK(size == 510);
    OK(cadlag_log_signature_size(2, 8, &size));
    CHECK(size == 71);
    OK(cadlag_signature_plan_new(2, 1, 0, CADLAG_TRANSFORM_LEAD_LAG | CADLAG_TRANSFORM_TIME,
                                 &wide));
    CHECK(cadlag_signature_plan_size(wide) == 5);

    OK(cadlag_signature_plan_new(2, 2, CADLAG_BASIS_LYNDON_BRACKETS, 0, &plan));
    OK(cadlag_signature_plan_word(plan, 2, letters, 3, &len));
    CHECK(len == 2 && letters[0] == 0 && letters[1] == 1);
    FAILS(cadlag_signature_plan_word(plan, 2, letters, 1, &len), INVALID, "letters");
    FAILS(cadlag_signature_plan_word(plan, 3, letters, 3, &len), INVALID, "no entry 3");
    OK(cadlag_signature_plan_compute_f64(NULL, plan, path, 3, offsets, 1, out, 3));
    OK(cadlag_signature_plan_compute_f32(NULL, plan, narrow, 3, offsets, 1, narrow_out, 3));
    CHECK(out[2] == 0.5 && narrow_out[2] == 0.5f);
    OK(cadlag_signature_plan_backward_f64(NULL, plan, path, 3, offsets, 1, (double[]){0, 0, 1}, 3,
                                          gradient));
    OK(cadlag_signature_plan_backward_f32(NULL, plan, narrow, 3, offsets, 1, (float[]){0, 0, 1}, 3,
                                          narrow_gradient));
    CHECK(gradient[2] == 0.5 && gradient[3] == -0.5 && narrow_gradient[3] == -0.5f);
    OK(cadlag_signature_plan_prefixes_f64(NULL, plan, path, 3, offsets, 1, out, 9));
    OK(cadlag_signature_plan_prefixes_f32(NULL, plan, narrow, 3, offsets, 1, narrow_out, 9));
    CHECK(out[3] == 1 && out[5] == 0 && out[8] == 0.5 && narrow_out[8] == 0.5f);
    FAILS(cadlag_signature_plan_prefixes_f64(NULL, plan, path, 3, offsets, 1, out, 3), INVALID,
          "out");

    const size_t two[] = {0, 2, 3};
    OK(cadlag_signature_plan_expected_f64(NULL, plan, path, 3, two, 2, mean, variance, 3));
    CHECK(mean[0] == 0.5 && variance[0] == 0.5);
    OK(cadlag_signature_plan_expected_f32(NULL, plan, narrow, 3, offsets, 1, mean, NULL, 3));
    CHECK(mean[2] == 0.5);
    cadlag_events *events;
    OK(cadlag_events_new((double[]){1}, NULL, 1, (size_t[]){0, 1}, 1, 4, &events));
    OK(cadlag_signature_plan_expected_events(NULL, plan, events, CADLAG_ANCHOR_RESIDUAL, mean, NULL,
                                             3));
    CHECK(mean[0] == 4 && mean[1] == 3 && mean[2] == -0.5);
    cadlag_events_free(events);
    cadlag_signature_plan_free(plan), cadlag_signature_plan_free(wide);
}

static void algebra(void) {
    const double right[] = {1, 0, 0.5, 0, 0, 0}, up[] = {0, 1, 0, 0, 0, 0.5};
    const double both[] = {1, 1, 0.5, 1, 0, 0.5};
    double out[6];
    float narrow_right[] = {1, 0, 0.5, 0, 0, 0}, left[6], nothing[6];
    OK(cadlag_signature_product_f64(NULL, 2, 2, right, up, 1, 6, out));
    CHECK(!memcmp(out, both, sizeof both));
    OK(cadlag_signature_inverse_f64(NULL, 2, 2, both, 1, 6, out));
    CHECK(out[0] == -1 && out[3] == 0 && out[4] == 1);
    OK(cadlag_signature_inverse_f32(NULL, 2, 2, narrow_right, 1, 6, left));
    OK(cadlag_signature_product_f32(NULL, 2, 2, narrow_right, left, 1, 6, nothing));
    CHECK(nothing[0] == 0 && nothing[2] == 0);
    FAILS(cadlag_signature_product_f64(NULL, 2, 2, right, up, 1, 5, out), INVALID, "size is 5");
    FAILS(cadlag_signature_product_f64(NULL, 2, 2, right, out, 1, 6, out), INVALID, "overlaps");
}

static void streams(void) {
    cadlag_signature_plan *plan;
    cadlag_signature_stream_f64 *stream;
    cadlag_signature_stream_f32 *window;
    double out[6];
    float narrow_out[6];
    OK(cadlag_signature_plan_new(2, 2, CADLAG_BASIS_WORDS, 0, &plan));
    FAILS(cadlag_signature_stream_f64_new(plan, 1, &stream), INVALID, "at least 2");
    OK(cadlag_signature_stream_f64_new(plan, 0, &stream));
    OK(cadlag_signature_stream_f32_new(plan, 2, &window));
    cadlag_signature_plan_free(plan);
    for (int point = 0; point < 3; point++) {
        OK(cadlag_signature_stream_f64_append(stream, path + 2 * point, 2));
        OK(cadlag_signature_stream_f32_append(window, narrow + 2 * point, 2));
    }
    FAILS(cadlag_signature_stream_f64_append(stream, path, 3), INVALID, "point");
    FAILS(cadlag_signature_stream_f64_append(NULL, path, 2), INVALID, "stream is NULL");
    OK(cadlag_signature_stream_f64_read(stream, out, 6));
    OK(cadlag_signature_stream_f32_read(window, narrow_out, 6));
    CHECK(out[0] == 1 && out[3] == 1 && narrow_out[0] == 0 && narrow_out[5] == 0.5f);
    OK(cadlag_signature_stream_f64_reset(stream));
    OK(cadlag_signature_stream_f64_read(stream, out, 6));
    CHECK(out[3] == 0);
    cadlag_signature_stream_f64_free(stream), cadlag_signature_stream_f32_free(window);
}

int main(void) {
    plans();
    algebra();
    streams();
    return finish();
}
