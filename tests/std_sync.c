/* Rust's standard library comes without instrumentation, so ThreadSanitizer misses the order that
 * the slow paths of its locks give. The linker puts these in front of them, to say so. The macros
 * are their symbols, which `cargo xtask sanitize` looks up. */
#define _GNU_SOURCE 1
#include <pthread.h>

void acquire(void *) __asm__("__tsan_acquire");
void release(void *) __asm__("__tsan_release");

void real_lock(void *) __asm__("__real_" LOCK);
void lock(void *) __asm__("__wrap_" LOCK);
void lock(void *mutex) {
    real_lock(mutex);
    acquire(mutex);
}

void real_wait(void *, void *) __asm__("__real_" WAIT);
void wait_on(void *, void *) __asm__("__wrap_" WAIT);
void wait_on(void *condition, void *mutex) {
    release(mutex);
    real_wait(condition, mutex);
    acquire(mutex);
}

void real_once(void *, long, void *, void *) __asm__("__real_" ONCE);
void once(void *, long, void *, void *) __asm__("__wrap_" ONCE);
void once(void *state, long ignores_poison, void *work, void *methods) {
    static pthread_mutex_t in_turn = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    pthread_mutex_lock(&in_turn);
    real_once(state, ignores_poison, work, methods);
    release(state);
    pthread_mutex_unlock(&in_turn);
}

/* The last owner of an `Arc` waits at a fence, and ThreadSanitizer knows no fences. */
const char *suppressions(void) __asm__("__tsan_default_suppressions");
const char *suppressions(void) { return "race:alloc::sync::Arc*drop_slow\n"; }
