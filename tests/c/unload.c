/* A host that loads and unloads the library, also while the threads of a freed context wind down.
 */
#include <dlfcn.h>

#include "check.h"

#define FIND(name)                                                                                 \
    __typeof__(cadlag_##name) *name;                                                               \
    memcpy(&name, &(void *){dlsym(library, "cadlag_" #name)}, sizeof name)

/* The linker drops the library, of which this file names no symbol. */
int main(void) {
    for (int turn = 0; turn < 200; turn++) {
        void *library = dlopen("libcadlag.so", RTLD_NOW);
        CHECK(library);
        FIND(context_new);
        FIND(context_free);
        FIND(error_free);
        cadlag_context *context;
        CHECK(!context_new(8, &context));
        error_free(context_new(8, NULL));
        context_free(context);
        CHECK(dlclose(library) == 0);
    }
    return finish();
}
