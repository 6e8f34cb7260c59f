/* Threads that share models, contexts and a cancel flag. */
#define _DEFAULT_SOURCE
#include <pthread.h>
#include <unistd.h>

#include "check.h"

enum { THREADS = 8, FRAMES = 3000 };

static cadlag_context *pool;
static cadlag_sigtpp *sigtpp;
static cadlag_mutate *mutate;
static cadlag_process *process;
static float frames[FRAMES * 4];

typedef struct {
    const cadlag_context *context;
    double sum;
    int errors;
} work;

static void note(work *own, cadlag_error *error) {
    own->errors += error != NULL;
    cadlag_error_free(error);
}

static void *use_everything(void *given) {
    work *own = given;
    for (uint64_t seed = 0; seed < 3; seed++) {
        cadlag_events *drawn;
        cadlag_sigtpp_stream *stream;
        const char *json;
        double log_likelihood, chance;
        float latents[FRAMES * 3];
        note(own, cadlag_sigtpp_sample(own->context, sigtpp, seed, 0, 300, &drawn));
        note(own, cadlag_process_log_likelihood(own->context, process, drawn, &log_likelihood));
        note(own, cadlag_process_json(process, &json));
        note(own, cadlag_sigtpp_stream_new(sigtpp, CADLAG_CLOCK_WINDOW, seed, &stream));
        note(own, cadlag_sigtpp_stream_chance(stream, 1, &chance));
        note(own,
             cadlag_mutate_encode(own->context, mutate, frames, FRAMES * 4, latents, FRAMES * 3));
        own->sum += log_likelihood + chance + latents[FRAMES * 3 - 1] + (double)strlen(json);
        cadlag_sigtpp_stream_free(stream);
        cadlag_events_free(drawn);
    }
    return NULL;
}

static void *cancel_soon(void *context) {
    usleep(20000);
    cadlag_context_set_cancelled(context, 1);
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    work all[THREADS], alone = {NULL, 0, 0};
    OK(cadlag_context_new(3, &pool));
    OK(cadlag_sigtpp_open("sigtpp.onnx", CADLAG_BACKEND_NATIVE, NULL, &sigtpp));
    OK(cadlag_mutate_open("mutate.onnx", CADLAG_BACKEND_NATIVE, NULL, &mutate));
    OK(cadlag_process_load("process.json", &process));
    for (int at = 0; at < THREADS; at++) {
        all[at] = (work){at % 2 ? pool : NULL, 0, 0};
        pthread_create(&threads[at], NULL, use_everything, &all[at]);
    }
    use_everything(&alone);
    for (int at = 0; at < THREADS; at++) {
        pthread_join(threads[at], NULL);
        CHECK(all[at].errors == 0 && all[at].sum == alone.sum);
    }

    /* It would run for hours. Its parent's other calls go on. */
    cadlag_context *own;
    cadlag_events *history;
    double means[3];
    uint64_t capped;
    OK(cadlag_context_share(pool, NULL, &own));
    OK(cadlag_sigtpp_sample(pool, sigtpp, 0, 0, 1, &history));
    pthread_create(threads, NULL, cancel_soon, own);
    FAILS(cadlag_sigtpp_scenario_counts(own, sigtpp, history, 20, CADLAG_CLOCK_ROLLING, 0, 0,
                                        1000000000, NULL, 0, means, 3, NULL, 0, &capped),
          CANCELLED, "cancelled");
    pthread_join(threads[0], NULL);
    OK(cadlag_sig_w1(pool, history, history, means));
    cadlag_context_free(own);

    int32_t interrupt = 1;
    OK(cadlag_context_share(pool, &interrupt, &own));
    cadlag_context_free(pool);
    FAILS(cadlag_sig_w1(own, history, history, means), CANCELLED, "cancelled");
    interrupt = 0;
    OK(cadlag_sig_w1(own, history, history, means));

    cadlag_context_free(own), cadlag_events_free(history), cadlag_process_free(process);
    cadlag_sigtpp_free(sigtpp), cadlag_mutate_free(mutate);
    return finish();
}
