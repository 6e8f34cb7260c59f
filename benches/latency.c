/* The time of single calls through the C API, in microseconds, as JSON. `inference.py` runs it.
 *
 *   latency SIGTPP MUTATE */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "cadlag.h"

enum { CALLS = 200000 };
static double taken[CALLS];

static void check(cadlag_error *error) {
    if (error) {
        fprintf(stderr, "%s\n", cadlag_error_message(error));
        exit(EXIT_FAILURE);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e6 * (double)time.tv_sec + 1e-3 * (double)time.tv_nsec;
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, const char *end) {
    qsort(taken, CALLS, sizeof *taken, rising);
    printf("\"%s\": [%f, %f]%s", name, taken[CALLS / 2], taken[CALLS - CALLS / 1000], end);
}

static void observe_and_draw(const cadlag_sigtpp *model, int32_t clock) {
    cadlag_sigtpp_stream *stream;
    double time = 0, wait = 0;
    int32_t mark = 0;
    check(cadlag_sigtpp_stream_new(model, clock, 0, &stream));
    for (size_t call = 0; call < CALLS; call++) {
        if (isinf(wait)) {
            check(cadlag_sigtpp_stream_reset(stream));
            time = wait = mark = 0;
        }
        double start = now();
        check(cadlag_sigtpp_stream_observe(stream, time += wait, mark));
        check(cadlag_sigtpp_stream_draw(stream, &wait, &mark));
        taken[call] = now() - start;
    }
    cadlag_sigtpp_stream_free(stream);
}

int main(int count, char **arguments) {
    static float frame[4096], latents[64];
    cadlag_sigtpp *sigtpp;
    cadlag_mutate *mutate;
    cadlag_mutate_stream *stream;
    if (count != 3) {
        return EXIT_FAILURE;
    }
    check(cadlag_sigtpp_open(arguments[1], CADLAG_BACKEND_NATIVE, NULL, &sigtpp));
    check(cadlag_mutate_open(arguments[2], CADLAG_BACKEND_NATIVE, NULL, &mutate));
    check(cadlag_mutate_stream_new(mutate, 0, &stream));
    printf("{");
    observe_and_draw(sigtpp, CADLAG_CLOCK_WINDOW);
    report("window", ", ");
    observe_and_draw(sigtpp, CADLAG_CLOCK_ROLLING);
    report("rolling", ", ");
    size_t channels = cadlag_mutate_channels(mutate), size = cadlag_mutate_latents(mutate);
    for (size_t call = 0; call < CALLS; call++) {
        frame[call % channels] = (float)rand() / (float)RAND_MAX;
        double start = now();
        check(cadlag_mutate_stream_push(stream, frame, channels, NULL, 0, latents, size, NULL));
        taken[call] = now() - start;
    }
    report("frame", "}\n");
}
