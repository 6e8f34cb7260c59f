/* From R's values to C's and back, with errors that name the argument. */
#define R_NO_REMAP
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

#include <R.h>
#include <Rinternals.h>

/* The largest whole number up to which a double holds all. */
#define EXACT 9007199254740992.0

typedef struct {
    const char *name;
    int value;
} constant;

extern const constant error_constants[], metric_constants[];

/* Raises a condition of class cadlag_<code> and cadlag_error. */
NORET static void fail(const char *code, const char *format, ...) {
    char message[4096];
    va_list parts;
    va_start(parts, format);
    vsnprintf(message, sizeof message, format, parts);
    va_end(parts);
    SEXP text = PROTECT(Rf_ScalarString(Rf_mkCharCE(message, CE_UTF8)));
    SEXP call = PROTECT(Rf_lang3(Rf_install("fail"), text, PROTECT(Rf_mkString(code))));
    Rf_eval(call, PROTECT(R_FindNamespace(PROTECT(Rf_mkString("cadlag")))));
    Rf_error("%s", message);
}

#define INVALID(...) fail("invalid", __VA_ARGS__)

static void ensure_loaded(void) {
    static int is_loaded;
    const char *problem = is_loaded ? NULL : cadlag_load();
    if (problem) {
        fail("backend", "%s", problem);
    }
    is_loaded = 1;
}

static void check(cadlag_error *error, int has_positions) {
    if (!error) {
        return;
    }
    char message[4000];
    const constant *code = error_constants;
    while (code[1].name && code->value != cadlag.error_code(error)) {
        code++;
    }
    snprintf(message, sizeof message, "%s", cadlag.error_message(error));
    cadlag.error_free(error);
    R_CheckUserInterrupt();
    has_positions = has_positions && strcmp(code->name, "invalid") == 0;
    fail(code->name, "%s%s", message, has_positions ? " (positions here count from 0)" : "");
}

static double number_in(SEXP value, const char *name) {
    int type = TYPEOF(value);
    if ((type != REALSXP && type != INTSXP) || XLENGTH(value) != 1 || Rf_isFactor(value)) {
        INVALID("`%s` must be one number", name);
    }
    return type == REALSXP ? REAL_ELT(value, 0) : Rf_asReal(value);
}

static int64_t whole(double value, double least, double most, const char *name) {
    if (!(value >= least && value <= most && value == (double)(int64_t)value)) {
        INVALID("`%s` must be whole, from %.0f to %.0f, but has %g", name, least, most, value);
    }
    return (int64_t)value;
}

static int64_t whole_in(SEXP value, double least, double most, const char *name) {
    return whole(number_in(value, name), least, most, name);
}

/* R has no 64-bit integers of its own: they come as text, as bit64's integer64, or as doubles. */
static int64_t int64_at(SEXP values, R_xlen_t at, const char *name) {
    int64_t value;
    if (TYPEOF(values) == STRSXP) {
        const char *text = CHAR(STRING_ELT(values, at));
        char *end;
        errno = 0;
        value = strtoll(text, &end, 10);
        if (errno || *end || end == text) {
            INVALID("`%s` has \"%.40s\", which is not a 64-bit integer", name, text);
        }
    } else if (TYPEOF(values) == REALSXP && Rf_inherits(values, "integer64")) {
        memcpy(&value, REAL_RO(values) + at, sizeof value);
        if (value == INT64_MIN) {
            INVALID("`%s` has NA", name);
        }
    } else if (TYPEOF(values) == REALSXP && fabs(REAL_ELT(values, at)) <= EXACT) {
        value = whole(REAL_ELT(values, at), -EXACT, EXACT, name);
    } else if (TYPEOF(values) == INTSXP && INTEGER_ELT(values, at) != NA_INTEGER) {
        value = INTEGER_ELT(values, at);
    } else {
        INVALID("`%s` must be text, integer64, or whole numbers that a double holds exactly", name);
    }
    return value;
}

static int64_t int64_in(SEXP value, const char *name) {
    if (Rf_xlength(value) != 1) {
        INVALID("`%s` must be one number", name);
    }
    return int64_at(value, 0, name);
}

static int flag_in(SEXP value, const char *name) {
    if (TYPEOF(value) != LGLSXP || XLENGTH(value) != 1 || LOGICAL_ELT(value, 0) == NA_LOGICAL) {
        INVALID("`%s` must be TRUE or FALSE", name);
    }
    return LOGICAL_ELT(value, 0);
}

static const char *text_at(SEXP values, R_xlen_t at, const char *name) {
    if (TYPEOF(values) != STRSXP || STRING_ELT(values, at) == NA_STRING) {
        INVALID("`%s` must be text, and not NA", name);
    }
    return Rf_translateCharUTF8(STRING_ELT(values, at));
}

static const char *text_in(SEXP value, int is_optional, const char *name) {
    if (is_optional && Rf_isNull(value)) {
        return NULL;
    }
    if (Rf_xlength(value) != 1) {
        INVALID("`%s` must be one string", name);
    }
    return text_at(value, 0, name);
}

static int choice_in(SEXP value, const constant *all, int are_flags, const char *name) {
    int joined = 0;
    for (R_xlen_t at = 0; at < (are_flags ? Rf_xlength(value) : 1); at++) {
        const char *text = are_flags ? text_at(value, at, name) : text_in(value, 0, name);
        const constant *own = all;
        while (own->name && strcmp(own->name, text) != 0) {
            own++;
        }
        if (!own->name) {
            char known[1024] = "";
            for (own = all; own->name; own++) {
                strcat(strcat(known, own == all ? "" : ", "), own->name);
            }
            INVALID("`%s` is \"%.40s\", but must be one of %s", name, text, known);
        }
        joined |= own->value;
    }
    return joined;
}

static SEXP count_out(uint64_t count) {
    return count <= INT32_MAX ? Rf_ScalarInteger((int)count) : Rf_ScalarReal((double)count);
}

static SEXP index_out(int64_t index) {
    return index < 0 ? Rf_ScalarInteger(NA_INTEGER) : count_out((uint64_t)index + 1);
}

static SEXP text_out(const char *text) {
    return text ? Rf_ScalarString(Rf_mkCharCE(text, CE_UTF8)) : R_NilValue;
}

static SEXP int64_out(int64_t value) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, value);
    return text_out(text);
}

/* A list whose names are made once, and kept in `names`. */
static SEXP list_out(SEXP *names, int count, const char **each) {
    if (!*names) {
        SEXP made = PROTECT(Rf_allocVector(STRSXP, count));
        for (int at = 0; at < count; at++) {
            SET_STRING_ELT(made, at, Rf_mkChar(each[at]));
        }
        R_PreserveObject(made);
        MARK_NOT_MUTABLE(made);
        *names = made;
        UNPROTECT(1);
    }
    SEXP list = PROTECT(Rf_allocVector(VECSXP, count));
    Rf_setAttrib(list, R_NamesSymbol, *names);
    UNPROTECT(1);
    return list;
}

#include "arrays.h"
#include "handles.h"
