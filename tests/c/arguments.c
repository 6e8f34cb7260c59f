/* Calls every export with valid arguments, and then with each in turn NULL, zero, short, huge or
 * not finite. Each array is allocated at its exact size, so that a sanitizer sees an overrun. */
#define _POSIX_C_SOURCE 200809L
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

typedef enum { F64, F32, SIZE, I32, I64, U8, C64 } element;
typedef enum { CONTEXT, HANDLE, LIST, SCALAR, CHOICE, LENGTH, TEXT, INPUT, OUTPUT } role;
static const size_t BYTES[] = {8, 4, sizeof(size_t), 4, 8, 1, 16};

typedef union {
    void *pointer;
    double real;
    uint64_t whole;
} value;

typedef struct {
    const char *name, *array;
    role role;
    element type;
    size_t entries;
    int is_optional;
    void (*free)(void *);
    value as;
} argument;

typedef struct {
    const char *name;
    void (*describe)(void);
    cadlag_error *(*call)(void);
} export;

static const export *current;
static argument arguments[24];
static size_t count;
static int can_fail;

static int is(const char *name, const char *other) { return !strcmp(name, other); }
static int in(const char *part) { return strstr(current->name, part) != NULL; }

static argument *named(const char *name) {
    argument *own = arguments;
    while (!is(own->name, name)) {
        own++;
    }
    return own;
}

static cadlag_error *cannot_fail(void) {
    can_fail = 0;
    return NULL;
}

#include "usual.h"

static void add(argument own) { arguments[count++] = own; }

static void add_context(void) {
    add((argument){.name = "context",
                   .role = CONTEXT,
                   .is_optional = 1,
                   .as.pointer = usual_handle("context")});
}

static void add_handle(const char *name, const char *kind, int is_optional) {
    add((argument){.name = name,
                   .role = HANDLE,
                   .is_optional = is_optional,
                   .as.pointer = usual_handle(is(name, "from")      ? "other"
                                              : is(name, "history") ? name
                                              : in("two_sample")    ? "many"
                                                                    : kind)});
}

static void add_list(const char *name, void *first, void *second) {
    void **list = malloc(2 * sizeof *list);
    list[0] = first, list[1] = second;
    add((argument){.name = name, .role = LIST, .type = SIZE, .entries = 2, .as.pointer = list});
}

static void add_handles(const char *name, const char *kind) {
    add_list(name, usual_handle(kind), usual_handle(kind));
}
static void add_texts(const char *name) { add_list(name, "buy", "sell"); }

static void add_scalar(const char *name, element type, int is_choice) {
    value own =
        type <= F32
            ? (value){.real = usual_real(name)}
            : (value){.whole =
                          is_choice && !is(name, "clock") && !in("scores_value") ? 0 : usual(name)};
    add((argument){.name = name, .role = is_choice ? CHOICE : SCALAR, .type = type, .as = own});
}

static void add_length(const char *name, const char *array) {
    add((argument){
        .name = name, .array = array, .role = LENGTH, .type = SIZE, .as.whole = usual(name)});
}

static void add_text(const char *name, int is_optional) {
    add((argument){.name = name,
                   .role = TEXT,
                   .is_optional = is_optional,
                   .as.pointer = (void *)usual_text(name)});
}

static void set(const argument *own, size_t at, double real, uint64_t whole) {
    char *home = (char *)own->as.pointer + at * BYTES[own->type];
    switch (own->type) {
    case F32:
        *(float *)home = (float)real;
        break;
    case F64:
        *(double *)home = real;
        break;
    case C64:
        *(cadlag_complex *)home = (cadlag_complex){real, 0};
        break;
    case I32:
        *(int32_t *)home = (int32_t)whole;
        break;
    case U8:
        *(uint8_t *)home = (uint8_t)whole;
        break;
    default:
        *(uint64_t *)home = whole;
    }
}

static void add_input(const char *name, element type, size_t entries, int is_optional) {
    add((argument){.name = name,
                   .role = INPUT,
                   .type = type,
                   .entries = entries,
                   .is_optional = is_optional,
                   .as.pointer = malloc(entries * BYTES[type])});
    for (size_t at = 0; at < entries; at++) {
        double own = usual_entry(name, at, entries);
        set(&arguments[count - 1], at, own, own > 0 ? (uint64_t)own : 0);
    }
}

static void add_output(const char *name, element type, size_t entries, void (*free)(void *)) {
    add((argument){.name = name,
                   .role = OUTPUT,
                   .type = type,
                   .entries = entries,
                   .is_optional = is(name, "variance") || is(name, "log_likelihood"),
                   .free = free,
                   .as.pointer = calloc(entries, BYTES[type])});
}

#include "exports.h"

typedef enum { SUCCEEDS, FAILS, EITHER, IS_CANCELLED } outcome;

static void attempt(const argument *changed, const char *how, outcome wanted) {
    char label[512];
    snprintf(label, sizeof label, "%s with %s %s", current->name, changed ? changed->name : "all",
             how);
    /* The parent reads it if this call never returns. */
    FILE *note = fopen("arguments.log", "w");
    fputs(label, note);
    fclose(note);
    alarm(60);
    can_fail = 1;
    cadlag_error *error = current->call();
    int32_t code = cadlag_error_code(error);
    int holds = wanted == SUCCEEDS ? !error
                : wanted == FAILS  ? error || !can_fail
                                   : wanted == EITHER || code == CADLAG_ERROR_CANCELLED;
    if (!holds || code == CADLAG_ERROR_INTERNAL) {
        printf("%s: %s\n", label, error ? cadlag_error_message(error) : "no error");
        failed++;
    }
    passed++;
    cadlag_error_free(error);
    for (argument *own = arguments; own < arguments + count; own++) {
        if (own->free && own->as.pointer) {
            own->free(*(void **)own->as.pointer);
            *(void **)own->as.pointer = NULL;
        }
    }
}

static void with_value(argument *own, value other, const char *how, outcome wanted) {
    value before = own->as;
    own->as = other;
    attempt(own, how, wanted);
    own->as = before;
}

static const struct {
    const char *name;
    double real;
    uint64_t whole;
} ODD[] = {{"0", 0, 0},
           {"-1", -1, UINT64_MAX},
           {"huge", 1e300, 1ULL << 40},
           {"tiny, or the least", 1e-300, 1ULL << 63},
           {"large", 1e30, INT32_MAX},
           {"NaN", NAN, 1ULL << 31},
           {"inf", INFINITY, 1},
           {"-inf", -INFINITY, 3}};

static void vary_entries(argument *own) {
    for (size_t odd = 0; odd < sizeof ODD / sizeof *ODD && own->entries > 0; odd++) {
        size_t at = odd % 2 ? own->entries - 1 : own->entries / 2;
        char before[16], *home = (char *)own->as.pointer + at * BYTES[own->type];
        memcpy(before, home, BYTES[own->type]);
        set(own, at, ODD[odd].real, ODD[odd].whole);
        int is_real = own->type <= F32 || own->type == C64;
        attempt(own, ODD[odd].name, is_real && isnan(ODD[odd].real) ? FAILS : EITHER);
        memcpy(home, before, BYTES[own->type]);
    }
}

static void vary(argument *own) {
    if (own->role == SCALAR || own->role == CHOICE) {
        for (size_t odd = 0; odd < sizeof ODD / sizeof *ODD; odd++) {
            int is_real = own->type <= F32,
                is_bad = is_real ? isnan(ODD[odd].real) && !is_ignored(own->name)
                                 : own->role == CHOICE && odd == 1;
            /* That much is honest work, for as long as it takes. */
            if (own->type != SIZE || ODD[odd].whole >> 32 || ODD[odd].whole < 4) {
                with_value(own,
                           is_real ? (value){.real = ODD[odd].real}
                                   : (value){.whole = ODD[odd].whole},
                           ODD[odd].name, is_bad ? FAILS : EITHER);
            }
        }
    } else if (own->role == LENGTH) {
        with_value(own, (value){.whole = 0}, "0", EITHER);
        with_value(own, (value){.whole = own->as.whole - (own->as.whole > 0)}, "short", EITHER);
        with_value(own, (value){.whole = SIZE_MAX}, "huge", FAILS);
        with_value(own, (value){.whole = SIZE_MAX / 2 + 1}, "half as huge", FAILS);
    } else {
        int may_be_null = own->is_optional || (own->role >= INPUT && own->entries == 0);
        with_value(own, (value){.pointer = NULL}, "NULL", may_be_null ? EITHER : FAILS);
    }
    if (own->role == INPUT) {
        vary_entries(own);
    } else if (own->role == TEXT) {
        with_value(own, (value){.pointer = ""}, "empty", EITHER);
        with_value(own, (value){.pointer = "\xff"}, "not UTF-8", FAILS);
    } else if (own->role == LIST) {
        void **list = own->as.pointer, *before = list[1];
        list[1] = NULL;
        attempt(own, "holding NULL", FAILS);
        list[1] = before;
    } else if (own->role == CONTEXT) {
        cadlag_context_set_cancelled(own->as.pointer, 1);
        attempt(own, "cancelled", IS_CANCELLED);
        cadlag_context_set_cancelled(own->as.pointer, 0);
    }
}

static void examine(void) {
    current->describe();
    for (argument *own = arguments; own < arguments + count; own++) {
        own->as.whole = own->array ? named(own->array)->entries : own->as.whole;
    }
    attempt(NULL, "valid", SUCCEEDS);
    for (argument *own = arguments; own < arguments + count; own++) {
        vary(own);
    }
}

int main(void) {
    make_usual_handles();
    call_the_rest_with_null();
    for (current = EXPORTS; current < EXPORTS + sizeof EXPORTS / sizeof *EXPORTS; current++) {
        fflush(stdout);
        pid_t child = fork();
        if (child == 0) {
            failed = 0;
            examine();
            exit(failed > 0);
        }
        int status;
        CHECK(waitpid(child, &status, 0) == child && status == 0);
        if (WIFSIGNALED(status)) {
            char label[512] = "";
            FILE *note = fopen("arguments.log", "r");
            printf("%s: signal %d\n", fgets(label, sizeof label, note), WTERMSIG(status));
            fclose(note);
        }
    }
    return finish();
}
