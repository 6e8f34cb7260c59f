/* Assertions for the C tests. They print to standard output, so that standard error shows whether
 * the library stayed silent. Each runs in the folder of the fixtures. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cadlag.h"

static int passed, failed;

static inline void record(int holds, int line, const char *what) {
    passed += holds;
    failed += !holds;
    if (!holds) {
        printf("line %d: %s\n", line, what);
    }
}

static inline void expect(cadlag_error *error, int32_t code, const char *words, int line) {
    const char *message = cadlag_error_message(error);
    record(cadlag_error_code(error) == code && strstr(message, words), line,
           error ? message : "no error");
    cadlag_error_free(error);
}

static inline int finish(void) {
    printf("%d passed, %d failed\n", passed, failed);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

#define CHECK(condition) record(!!(condition), __LINE__, #condition)
#define NEAR(found, expected) CHECK(fabs((double)(found) - (expected)) < 1e-9)
#define OK(call) expect(call, 0, "", __LINE__)
#define FAILS(call, code, words) expect(call, CADLAG_ERROR_##code, words, __LINE__)
