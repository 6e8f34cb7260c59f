/* For one call of each family, on one thread: how its time and its memory grow with ten times the
 * input, and the longest wait after a cancel. `cargo xtask bench growth` runs it. */
#define _DEFAULT_SOURCE
#include <malloc.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

#include "../tests/c/check.h"
#include "../tests/c/jobs.h"

enum { USUAL = 2, MOMENTS = 7 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double megabytes(const char *key) {
    char line[256];
    double found = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status)) {
        found = strncmp(line, key, strlen(key)) ? found : atof(line + strlen(key)) / 1000;
    }
    fclose(status);
    return found;
}

typedef struct {
    double seconds, megabytes;
} cost;

static cost measure(const struct job *job) {
    malloc_trim(0);
    FILE *peak = fopen("/proc/self/clear_refs", "w");
    fputs("5", peak);
    fclose(peak);
    double before = megabytes("VmRSS:"), start = now();
    OK(job->run(NULL));
    return (cost){now() - start, megabytes("VmHWM:") - before};
}

static cadlag_context *context;
static double delay, cancelled_at;

static void *cancel_later(void *unused) {
    usleep((useconds_t)(1e6 * delay));
    cancelled_at = now();
    cadlag_context_set_cancelled(context, 1);
    return unused;
}

/* The longest wait over cancels at moments that crowd towards the start of the call. */
static double longest_wait(const struct job *job, double seconds) {
    double longest = 0;
    for (int moment = 0; moment < MOMENTS; moment++) {
        pthread_t canceller;
        delay = 0.9 * seconds * pow(0.5, moment);
        cadlag_context_set_cancelled(context, 0);
        pthread_create(&canceller, NULL, cancel_later, NULL);
        cadlag_error_free(job->run(context));
        double ended = now();
        pthread_join(canceller, NULL);
        longest = fmax(longest, ended - cancelled_at);
    }
    return longest;
}

int main(int count, char **names) {
    cost usual[sizeof JOBS / sizeof *JOBS];
    mallopt(M_MMAP_THRESHOLD, 1 << 16);
    OK(cadlag_context_new(1, &context));
    puts("| Call | ms | at 10x | MB | at 10x | ms to cancel |\n|---|---|---|---|---|---|");
    for (size_t scale = USUAL; scale <= 10 * USUAL; scale *= 10) {
        make_data(scale);
        for (const struct job *job = JOBS; job->name; job++) {
            int is_chosen = count == 1;
            for (int at = 1; at < count; at++) {
                is_chosen |= !strcmp(names[at], job->name);
            }
            cost *first = &usual[job - JOBS], own = is_chosen ? measure(job) : (cost){0, 0};
            if (scale == USUAL) {
                *first = own;
            } else if (is_chosen) {
                printf("| %s | %.1f | %.0f | %.1f | %.1f | %.0f |\n", job->name,
                       1e3 * first->seconds, 1e3 * own.seconds, first->megabytes, own.megabytes,
                       1e3 * longest_wait(job, own.seconds));
                fflush(stdout);
            }
        }
    }
    return failed > 0;
}
