/* Under a cap on memory, however tight, a call succeeds or says that it is too large. */
#define _DEFAULT_SOURCE
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"
#include "jobs.h"

enum { FITS = 0, IS_REFUSED = 3 };

static void allow(size_t more) {
    size_t pages = 0;
    FILE *status = fopen("/proc/self/statm", "r");
    CHECK(fscanf(status, "%zu", &pages) == 1);
    fclose(status);
    rlim_t most = pages * (size_t)sysconf(_SC_PAGESIZE) + more;
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){most, most}) == 0);
}

static int under_cap(const struct job *job, size_t threads, size_t more) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        cadlag_context *context;
        OK(cadlag_context_new(threads, &context));
        allow(more);
        int32_t code = cadlag_error_code(job->run(context));
        _exit(code == 0 ? FITS : code == CADLAG_ERROR_TOO_LARGE ? IS_REFUSED : 1);
    }
    int status;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int main(void) {
    /* Freed blocks go back to the system, and threads reserve no heaps of their own: either would
     * be room that the cap does not see. */
    mallopt(M_MMAP_THRESHOLD, 1 << 16);
    mallopt(M_ARENA_MAX, 1);
    make_data(2);
    for (const struct job *job = JOBS; job->name; job++) {
        for (size_t threads = 1; threads <= 2; threads++) {
            int outcome = IS_REFUSED;
            size_t more = 1 << 18;
            while (outcome == IS_REFUSED && more < 1 << 30) {
                outcome = under_cap(job, threads, more += more / 4);
            }
            if (outcome != FITS) {
                printf("%s on %zu threads, with %zu bytes to spare: outcome %d\n", job->name,
                       threads, more, outcome);
            }
            CHECK(outcome == FITS);
        }
    }
    return finish();
}
