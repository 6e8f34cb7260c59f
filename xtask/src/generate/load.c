/* Fills the table. Returns NULL, or what is wrong and what to do. One thread calls it at a time. */
static const char *cadlag_load(void) {
    static char problem[2048];
    const char *named = getenv("CADLAG_LIBRARY"), *missing = NULL;
    const char *path = named && *named ? named : CADLAG_SONAME;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        snprintf(problem, sizeof problem, "the cadlag library cannot be loaded (%.900s). %s",
                 dlerror(), CADLAG_REMEDY);
        return problem;
    }
    for (size_t at = 0; at < sizeof cadlag_symbols / sizeof *cadlag_symbols; at++) {
        void *symbol = dlsym(library, cadlag_symbols[at].name);
        memcpy(cadlag_symbols[at].home, &symbol, sizeof symbol);
        missing = symbol ? missing : cadlag_symbols[at].name;
    }
    cadlag_error *error = NULL;
    if (cadlag.version_check && cadlag.error_message && cadlag.error_free) {
        error = cadlag.version_check(CADLAG_VERSION);
    }
    if (error) {
        snprintf(problem, sizeof problem, "%.900s: %.500s. %s", path, cadlag.error_message(error),
                 CADLAG_REMEDY);
        cadlag.error_free(error);
        return problem;
    }
    if (missing) {
        snprintf(problem, sizeof problem, "%.900s has no %s. %s", path, missing, CADLAG_REMEDY);
        return problem;
    }
    return NULL;
}
