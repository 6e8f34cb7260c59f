/* What one R session shares: its threads, its interrupts and its garbage collector. */
#include <R_ext/GraphicsEngine.h>
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

/* The threads that the option asks for. R's own flag for Ctrl-C cancels their calls. */
static const cadlag_context *current_context(void) {
    static cadlag_context *context;
    static size_t threads;
    SEXP option = Rf_GetOption1(Rf_install("cadlag.threads"));
    size_t wanted = Rf_isNull(option) ? 0 : whole_in(option, 0, EXACT, "cadlag.threads");
    if (!context || wanted != threads) {
        cadlag_context *pool;
        check(cadlag.context_new(wanted, &pool), 0);
        cadlag.context_free(context);
        cadlag_error *error = cadlag.context_share(pool, &R_interrupts_pending, &context);
        cadlag.context_free(pool);
        check(error, 0);
        threads = wanted;
    }
    return context;
}

/* The collector does not see the library's memory, so it is run after each so many bytes of events.
 */
#define BYTES_PER_COLLECTION ((size_t)1 << 30)

static SEXP events_out(cadlag_events *events) {
    static size_t bytes;
    if ((bytes += cadlag.events_bytes(events)) > BYTES_PER_COLLECTION) {
        bytes = 0;
        R_gc();
    }
    return handle_out(events, &events_kind);
}

static SEXP call_metric_names(void) {
    int count = 0;
    while (metric_constants[count].name) {
        count++;
    }
    SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
    for (int at = 0; at < count; at++) {
        SET_STRING_ELT(names, at, Rf_mkChar(metric_constants[at].name));
    }
    UNPROTECT(1);
    return names;
}

extern const R_CallMethodDef routines[];

attribute_visible void R_init_cadlag(DllInfo *library) {
    R_registerRoutines(library, NULL, routines, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
}
