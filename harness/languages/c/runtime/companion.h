/* What the parts of the companion share. It is a shared library, which every C and C++ program on Linux is linked to. */
#define _GNU_SOURCE
#include <dlfcn.h>

/*
 * The C library's own function or variable. A plain call would reach a function of the program's that has the same
 * name, so the companion makes none.
 */
#define LIBC(name) ({ \
    static __typeof__(&name) found; \
    if (!found) found = (__typeof__(&name)) dlsym(RTLD_NEXT, #name); \
    found; \
})

/* Nothing else is visible to the program. Its own function of the same name wins over one of these. */
#define EXPORTED __attribute__((visibility("default")))

/* What the grader asked of this run. The token is empty where a person started the program. */
struct run {
    unsigned seed;
    long seconds_ahead;
    int is_steerable;
    int has_own_generator;
    int prints_much;
    char token[64];
};

extern struct run run;
/* The program has been told something that differs from run to run, and may make a seed of it. */
extern int knows_the_time;

void tell_grader(const char *json);
int is_first_process(void);
void note_chance(void);
long long repeatable(long long seed);
