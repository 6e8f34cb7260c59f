/* The main job through the C API: right values, bad input, threads and fork. */
#define _POSIX_C_SOURCE 200809L
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

static int same(const cadlag_events *a, const cadlag_events *b) {
    size_t len = cadlag_events_len(a);
    return len > 0 && len == cadlag_events_len(b) &&
           !memcmp(cadlag_events_times(a), cadlag_events_times(b), len * sizeof(double)) &&
           !memcmp(cadlag_events_marks(a), cadlag_events_marks(b), len * sizeof(int32_t));
}

static void bad_events(void) {
    cadlag_events *out = (cadlag_events *)&out;
    size_t offsets[] = {0, 2}, falling[] = {0, 3, 2};
    double good[] = {1, 2}, unsorted[] = {2, 1}, missing[] = {1, NAN};
    int32_t negative[] = {0, INT32_MIN};
    FAILS(cadlag_events_new(NULL, NULL, 2, offsets, 1, 5, &out), INVALID, "times is NULL");
    CHECK(out == NULL);
    FAILS(cadlag_events_new(good, NULL, 2, NULL, 1, 5, &out), INVALID, "offsets is NULL");
    FAILS(cadlag_events_new(good, NULL, 2, offsets, 1, 5, NULL), INVALID, "out is NULL");
    FAILS(cadlag_events_new(good, NULL, 1, offsets, 1, 5, &out), INVALID, "end with len");
    FAILS(cadlag_events_new(good, NULL, 2, falling, 2, 5, &out), INVALID, "must not decrease");
    FAILS(cadlag_events_new(good, NULL, SIZE_MAX, offsets, 1, 5, &out), TOO_LARGE, "times");
    FAILS(cadlag_events_new(good, NULL, 2, offsets, SIZE_MAX, 5, &out), TOO_LARGE, "offsets");
    FAILS(cadlag_events_new(unsorted, NULL, 2, offsets, 1, 5, &out), INVALID, "not sorted");
    FAILS(cadlag_events_new(missing, NULL, 2, offsets, 1, 5, &out), INVALID, "NaN");
    FAILS(cadlag_events_new(good, NULL, 2, offsets, 1, 1.5, &out), INVALID, "outside the window");
    FAILS(cadlag_events_new(good, NULL, 2, offsets, 1, INFINITY, &out), INVALID, "horizon");
    FAILS(cadlag_events_new(good, negative, 2, offsets, 1, 5, &out), INVALID, "marks[1]");
    FAILS(cadlag_events_load("/dev/zero", &out), FORMAT, "line 1");
    FAILS(cadlag_events_load("no/such/file", &out), IO, "no/such/file");
    CHECK(cadlag_events_count(NULL) == 0 && cadlag_events_times(NULL) == NULL);
    cadlag_events_free(NULL);
}

static void embedding_and_distances(void) {
    double times[] = {1, 3, 7, 8, 5}, points[18], matrix[6], value;
    const double first_path[] = {0, 0, 1, 1, 3, 2, 7, 4, 8, 1, 10, 2};
    size_t two[] = {0, 4, 5}, three[] = {0, 0, 4, 5}, empty[] = {0, 0}, offsets[3];
    cadlag_events *a, *b, *none, *back;
    OK(cadlag_events_new(times, NULL, 5, two, 2, 10, &a));
    OK(cadlag_events_new(times, NULL, 5, three, 3, 10, &b));
    OK(cadlag_events_new(NULL, NULL, 0, empty, 1, 9, &none));

    OK(cadlag_events_embed(a, CADLAG_ANCHOR_RESIDUAL, points, 18, offsets, 3));
    CHECK(!memcmp(points, first_path, sizeof first_path) && offsets[1] == 6);
    OK(cadlag_events_from_embedding(points, 9, offsets, 2, &back));
    CHECK(cadlag_events_len(back) == 5 && !memcmp(cadlag_events_times(back), times, sizeof times));
    FAILS(cadlag_events_embed(a, CADLAG_ANCHOR_CLOSED, points, 18, offsets, 3), INVALID, "points");
    FAILS(cadlag_events_embed(a, 7, points, 18, offsets, 3), INVALID, "anchor 7");

    const double areas[] = {21, 0, 16, 5, 16, 0};
    OK(cadlag_distance_matrix(NULL, a, b, matrix, 6));
    CHECK(!memcmp(matrix, areas, sizeof areas));
    OK(cadlag_energy_distance(NULL, a, b, &value));
    NEAR(value, 2 * 58.0 / 6 - 16 - 14);
    OK(cadlag_wasserstein(NULL, a, b, &value));
    NEAR(value, 26.0 / 6);
    OK(cadlag_sig_w1(NULL, a, a, &value));
    NEAR(value, 0);
    FAILS(cadlag_distance_matrix(NULL, a, b, matrix, 5), INVALID, "length of out is 5");
    FAILS(cadlag_wasserstein(NULL, a, none, &value), INVALID, "different horizons");
    FAILS(cadlag_energy_distance(NULL, none, none, &value), UNDEFINED, "two sequences");
    FAILS(cadlag_energy_distance(NULL, a, NULL, &value), INVALID, "second is NULL");
    cadlag_events_free(a), cadlag_events_free(b), cadlag_events_free(none),
        cadlag_events_free(back);
}

static void nanoseconds_and_names(void) {
    int64_t stamps[] = {1700000000000000001, 1700000000000000100}, origin = 1700000000000000000;
    int32_t marks[] = {1, 0};
    size_t offsets[] = {0, 2};
    const char *labels[] = {"buy", "sell"};
    cadlag_events *events, *named;
    OK(cadlag_events_from_nanoseconds(stamps, marks, 2, offsets, &origin, 1, 1000, &events));
    CHECK(cadlag_events_times(events)[0] == 1e-9 && cadlag_events_times(events)[1] == 1e-7);
    FAILS(cadlag_events_with_names(events, labels, 1, "s", &named), INVALID, "mark 1 has no label");
    OK(cadlag_events_with_names(events, labels, 2, "s", &named));
    CHECK(!strcmp(cadlag_events_label(named, 1), "sell") && !cadlag_events_label(named, -1));
    CHECK(!strcmp(cadlag_events_unit(named), "s"));
    cadlag_events_free(events), cadlag_events_free(named);
}

static void signatures(void) {
    double path[] = {0, 0, 1, 0, 1, 1}, out[6], gradient[6];
    float narrow[] = {0, 0, 1, 0, 1, 1}, narrow_out[6];
    const double expected[] = {1, 1, 0.5, 1, 0, 0.5}, area[] = {0, 0, 0, 1, -1, 0};
    const double area_gradient[] = {-1, 0, 1, -1, 0, 1};
    size_t offsets[] = {0, 3};
    OK(cadlag_signature_f64(NULL, path, 3, 2, offsets, 1, 2, out, 6));
    OK(cadlag_signature_f32(NULL, narrow, 3, 2, offsets, 1, 2, narrow_out, 6));
    OK(cadlag_signature_backward_f64(NULL, path, 3, 2, offsets, 1, 2, area, 6, gradient));
    for (int i = 0; i < 6; i++) {
        NEAR(out[i], expected[i]);
        NEAR(narrow_out[i], expected[i]);
        NEAR(gradient[i], area_gradient[i]);
    }
    FAILS(cadlag_signature_f64(NULL, path, 3, 2, offsets, 1, 2, out, 5), INVALID, "out is 5");
    FAILS(cadlag_signature_f64(NULL, path, 3, 2, offsets, 1, 0, out, 0), INVALID, "depth");
    FAILS(cadlag_signature_f64(NULL, path, 0, 10, offsets, 0, 20, out, 6), TOO_LARGE, "depth 20");
    path[3] = NAN;
    FAILS(cadlag_signature_f64(NULL, path, 3, 2, offsets, 1, 2, out, 6), INVALID, "points[1][1]");
}

static void processes(void) {
    double baseline[] = {1, 1}, explosive[] = {0.6, 0.6, 0.6, 0.6}, chain[] = {0, 3, 0, 0};
    double decay[] = {1, 1, 1, 1};
    cadlag_process *process;
    cadlag_events *events;
    FAILS(cadlag_hawkes_exponential_new(2, baseline, explosive, decay, &process), INVALID, "1.2");
    OK(cadlag_hawkes_exponential_new(2, baseline, chain, decay, &process));
    FAILS(cadlag_process_simulate(NULL, process, 1e18, 0, 0, 1, &events), TOO_LARGE, "bytes");
    FAILS(cadlag_process_simulate(NULL, process, 1, 0, UINT64_MAX, 2, &events), INVALID, "first");
    cadlag_process_free(process);
}

static void models(const char *path, const char *folder) {
    cadlag_context *context;
    cadlag_sigtpp *model, *runtime;
    cadlag_events *alone, *threaded, *other;
    cadlag_open_options options = {.size = 3};
    FAILS(cadlag_sigtpp_open(NULL, 0, NULL, &model), INVALID, "path is NULL");
    FAILS(cadlag_sigtpp_open(path, 9, NULL, &model), INVALID, "backend 9");
    FAILS(cadlag_sigtpp_open(path, 0, &options, &model), INVALID, "options->size");
    FAILS(cadlag_sigtpp_open(folder, 0, NULL, &model), IO, folder);
    FAILS(cadlag_sigtpp_open("events.jsonl", 0, NULL, &model), FORMAT, "not an ONNX model");
    FAILS(cadlag_sigtpp_open(path, CADLAG_BACKEND_ONNX_CUDA, NULL, &model), BACKEND, "CUDA");
    options.size = sizeof options;
    OK(cadlag_sigtpp_open(path, CADLAG_BACKEND_NATIVE, &options, &model));
    OK(cadlag_sigtpp_open(path, CADLAG_BACKEND_ONNX_CPU, NULL, &runtime));
    OK(cadlag_context_new(3, &context));
    OK(cadlag_sigtpp_sample(NULL, model, 7, 0, 500, &alone));
    OK(cadlag_sigtpp_sample(context, model, 7, 0, 500, &threaded));
    CHECK(same(alone, threaded));
    OK(cadlag_sigtpp_sample(context, runtime, 7, 0, 200, &other));
    CHECK(
        !memcmp(cadlag_events_offsets(alone), cadlag_events_offsets(other), 201 * sizeof(size_t)));
    cadlag_events_free(other);
    FAILS(cadlag_sigtpp_sample(NULL, model, 0, 0, SIZE_MAX / 2, &other), TOO_LARGE, "bytes");

    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        alarm(20);
        int works = !cadlag_sigtpp_sample(context, model, 7, 0, 500, &other) && same(alone, other);
        cadlag_context_free(context);
        _exit(!works);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);

    cadlag_context_set_cancelled(context, 1);
    FAILS(cadlag_sigtpp_sample(context, model, 7, 0, 500, &other), CANCELLED, "cancelled");
    cadlag_events_free(alone), cadlag_events_free(threaded);
    cadlag_sigtpp_free(model), cadlag_sigtpp_free(runtime), cadlag_context_free(context);
}

int main(void) {
    bad_events();
    embedding_and_distances();
    nanoseconds_and_names();
    signatures();
    processes();
    models("sigtpp.onnx", ".");
    return finish();
}
