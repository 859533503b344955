/*
 * Does for malloc and new what -ftrivial-auto-var-init does for local variables: new memory is filled with the byte in
 * GRADEWRIGHT_FILL. Built alone, it takes the companion's place in a run that has no host.
 */
#include "companion.h"

#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>

/* Memory counts against the limit only once it is touched, and a program may ask for far more than it uses. */
#define MAX_BYTES_OF_BLOCK (256L << 10)
#define MAX_BYTES_OF_RUN (4L << 20)

void *__libc_malloc(size_t size);
void *__libc_realloc(void *block, size_t size);

static int filling;
static long bytes_left;

__attribute__((constructor)) static void choose_filling(void) {
    const char *given = LIBC(getenv)("GRADEWRIGHT_FILL");
    if (!given) return;
    filling = LIBC(atoi)(given);
    bytes_left = MAX_BYTES_OF_RUN;
}

static void *filled(char *block, size_t from, size_t to) {
    if (!block || from >= to || bytes_left <= 0) return block;
    long length = to - from > MAX_BYTES_OF_BLOCK ? MAX_BYTES_OF_BLOCK : (long) (to - from);
    bytes_left -= length;
    LIBC(memset)(block + from, filling, length);
    return block;
}

EXPORTED void *malloc(size_t size) {
    return filled(__libc_malloc(size), 0, size);
}

EXPORTED void *realloc(void *block, size_t size) {
    size_t kept = bytes_left > 0 ? LIBC(malloc_usable_size)(block) : size;
    return filled(__libc_realloc(block, size), kept, size);
}
#endif
