/* The library's objects, as external pointers. The tag of each points to its kind. */

typedef struct {
    const char *name;
    void (*free)(void *);
    SEXP tag;
} kind;

static SEXP kind_marker(void) { return Rf_install("cadlag_kind"); }

static void release(SEXP handle) {
    void *own = R_ExternalPtrAddr(handle);
    if (own) {
        R_ClearExternalPtr(handle);
        ((kind *)R_ExternalPtrAddr(R_ExternalPtrTag(handle)))->free(own);
    }
}

static SEXP handle_out(void *own, kind *kind) {
    if (!kind->tag) {
        R_PreserveObject(kind->tag = R_MakeExternalPtr(kind, kind_marker(), R_NilValue));
    }
    SEXP handle = PROTECT(R_MakeExternalPtr(own, kind->tag, R_NilValue));
    R_RegisterCFinalizer(handle, release);
    SEXP classes = PROTECT(Rf_allocVector(STRSXP, 2));
    SET_STRING_ELT(classes, 0, Rf_mkChar(kind->name));
    SET_STRING_ELT(classes, 1, Rf_mkChar("cadlag_handle"));
    Rf_setAttrib(handle, R_ClassSymbol, classes);
    UNPROTECT(2);
    return handle;
}

static void *handle_in(SEXP handle, const kind *kind, int is_optional, const char *name) {
    int is_pointer = TYPEOF(handle) == EXTPTRSXP;
    void *own = is_pointer ? R_ExternalPtrAddr(handle) : NULL;
    if (own ? R_ExternalPtrTag(handle) == kind->tag : is_optional && Rf_isNull(handle)) {
        return own;
    }
    if (is_pointer && !own) {
        INVALID("`%s` is closed, or comes from a saved session: read it again from its file", name);
    }
    INVALID("`%s` must be a %s", name, kind->name);
}

static array handles_in(SEXP list, const kind *kind, const char *name) {
    if (TYPEOF(list) != VECSXP) {
        INVALID("`%s` must be a list", name);
    }
    array own = FORM(SIZE, 1, 0, 0);
    own.entries = own.shape[0] = XLENGTH(list);
    void **all = own.data = R_alloc(own.entries + 1, sizeof *all);
    for (size_t at = 0; at < own.entries; at++) {
        all[at] = handle_in(VECTOR_ELT(list, at), kind, 0, name);
    }
    return own;
}

static SEXP call_close(SEXP handle) {
    SEXP tag = TYPEOF(handle) == EXTPTRSXP ? R_ExternalPtrTag(handle) : R_NilValue;
    if (TYPEOF(tag) != EXTPTRSXP || R_ExternalPtrTag(tag) != kind_marker()) {
        INVALID("`con` is not an object of cadlag");
    }
    release(handle);
    return R_NilValue;
}
