/* Seeds and steers chance, and says when a run has drawn on it. */
#include "companion.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define STEERING_FILE ".steering"
/* No game draws so often, and reporting each draw would slow a simulation past its time limit. */
#define MAX_REPORTED_DRAWS 20000

/* What an unsteered draw gets, where that is not one number. */
enum { FROM_THE_GRADER = -1, FROM_THE_PROGRAM = -2 };

static int has_constant_seed;
/* What unsteered draws get and the ignored sites on one line, then the draws. */
static char steering[65536];
static char *next_draw;

void note_chance(void) {
    static int is_noted;
    if (is_noted) return;
    is_noted = 1;
    tell_grader("{\"type\":\"sign\",\"name\":\"chance\"}");
}

static unsigned short *own_generator(void) {
    static unsigned short state[3];
    static int is_seeded;
    if (!is_seeded) {
        state[1] = (unsigned short) run.seed;
        state[2] = (unsigned short) (run.seed >> 16);
        is_seeded = 1;
    }
    return state;
}

static void take_steering(void) {
    int programs_error = errno;
    int file = LIBC(open)(STEERING_FILE, O_RDONLY);
    errno = programs_error;
    if (file < 0) return;
    ssize_t length = LIBC(read)(file, steering, sizeof steering - 1);
    steering[length > 0 ? length : 0] = '\0';
    LIBC(close)(file);
    LIBC(unlink)(STEERING_FILE);
    next_draw = LIBC(strchr)(steering, '\n');
    if (next_draw) *next_draw++ = '\0';
}

static double fraction_of(long draw) {
    return (draw % RAND_MAX + 0.5) / RAND_MAX;
}

/* A number from 0 up to 1, to pick one of so many values with. The program's generator gave `own`. */
EXPORTED double gradewright_draw(const void *caller, double size, double own) {
    char site[24], json[160], *after = NULL;
    static int draws;
    note_chance();
    if (draws <= MAX_REPORTED_DRAWS) take_steering();
    long rest = next_draw ? LIBC(strtol)(steering, NULL, 10) : FROM_THE_GRADER;
    double fraction = rest == FROM_THE_PROGRAM ? own : fraction_of(LIBC(nrand48)(own_generator()));
    if (draws > MAX_REPORTED_DRAWS) return fraction;
    draws++;
    LIBC(snprintf)(site, sizeof site, "<%lx>", (unsigned long) caller - LIBC(getauxval)(AT_PHDR));
    long draw = next_draw && !LIBC(strstr)(steering, site) ? LIBC(strtol)(next_draw, &after, 10) : 0;
    int is_steered = after && after != next_draw;
    if (is_steered) next_draw = after;
    if (is_steered || rest >= 0) fraction = fraction_of(is_steered ? draw : rest);
    /* A double would be printed in the program's locale. */
    LIBC(snprintf)(json, sizeof json, "{\"type\":\"draw\",\"site\":\"%s\",\"steered\":%s,\"fraction\":0.%012lld,\"size\":%lld}",
                   site, is_steered ? "true" : "false", (long long) (fraction * 1e12), (long long) size);
    tell_grader(json);
    return fraction;
}

static long steered(const void *caller, long own) {
    if (!has_constant_seed) note_chance();
    return run.is_steerable ? (long) (gradewright_draw(caller, 0, fraction_of(own)) * RAND_MAX) : own;
}

EXPORTED int rand(void) {
    return (int) steered(__builtin_return_address(0), LIBC(rand)());
}

EXPORTED long random(void) {
    return steered(__builtin_return_address(0), LIBC(random)());
}

/* For a C++ engine. The grader's seeds are small, and the simpler engines begin with a small number for all those. */
EXPORTED unsigned long long gradewright_seed(unsigned long long seed) {
    unsigned long long other = repeatable((long long) seed);
    return other == seed ? seed : other * 0x9e3779b97f4a7c15ULL >> 32;
}

EXPORTED void srand(unsigned seed) {
    has_constant_seed = !knows_the_time;
    LIBC(srand)((unsigned) repeatable(seed));
}

EXPORTED void srandom(unsigned seed) {
    has_constant_seed = !knows_the_time;
    LIBC(srandom)((unsigned) repeatable(seed));
}

EXPORTED void srand48(long seed) {
    if (knows_the_time) note_chance();
    LIBC(srand48)(repeatable(seed));
}

/* std::random_device::_M_getval() */
EXPORTED unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
    (void) device;
    note_chance();
    return (unsigned) LIBC(jrand48)(own_generator());
}
