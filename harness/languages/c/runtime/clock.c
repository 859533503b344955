/* Skips sleep, and moves the clock on by as much. */
#include "companion.h"

#include <errno.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define BILLION 1000000000LL

extern char __libc_single_threaded __attribute__((weak));

int knows_the_time;
static long long skipped_nanoseconds;
static __typeof__(&clock_gettime) real_clock;

/* A sanitizer reads the clock from inside malloc and free, where looking a function up would call them again. */
__attribute__((constructor)) static void find_clock(void) {
    real_clock = LIBC(clock_gettime);
}

/* The draws of a generator that is compiled into the program cannot be seen, so its seed must stand for them. */
static void note_reading(void) {
    knows_the_time = 1;
    if (run.has_own_generator) note_chance();
}

static int read_clock(clockid_t which, struct timespec *now) {
    if (!real_clock) {
        now->tv_sec = now->tv_nsec = 0;
        return 0;
    }
    int status = real_clock(which, now);
    if (status != 0 || which == CLOCK_PROCESS_CPUTIME_ID || which == CLOCK_THREAD_CPUTIME_ID) return status;
    long long nanoseconds = now->tv_nsec + skipped_nanoseconds;
    now->tv_sec += nanoseconds / BILLION;
    now->tv_nsec = nanoseconds % BILLION;
    note_reading();
    return 0;
}

EXPORTED int clock_gettime(clockid_t which, struct timespec *now) {
    return read_clock(which, now);
}

EXPORTED time_t time(time_t *copy) {
    struct timespec now;
    read_clock(CLOCK_REALTIME, &now);
    if (copy) *copy = now.tv_sec;
    return now.tv_sec;
}

EXPORTED int gettimeofday(struct timeval *restrict value, void *restrict zone) {
    struct timespec now;
    (void) zone;
    read_clock(CLOCK_REALTIME, &now);
    value->tv_sec = now.tv_sec;
    value->tv_usec = now.tv_nsec / 1000;
    return 0;
}

EXPORTED clock_t clock(void) {
    note_reading();
    return LIBC(clock)();
}

/* Threads and child processes may be ordered by their sleeps, so those stay real. */
static int is_alone(void) {
    siginfo_t child;
    int programs_error = errno;
    int has_child = LIBC(waitid)(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
    errno = programs_error;
    return &__libc_single_threaded && __libc_single_threaded && !has_child && is_first_process();
}

static int pass_time(const struct timespec *wanted, struct timespec *left) {
    if (!is_alone()) return LIBC(nanosleep)(wanted, left);
    skipped_nanoseconds += wanted->tv_sec * BILLION + wanted->tv_nsec;
    return 0;
}

EXPORTED int nanosleep(const struct timespec *wanted, struct timespec *left) {
    return pass_time(wanted, left);
}

EXPORTED int usleep(useconds_t microseconds) {
    struct timespec wanted = {microseconds / 1000000, microseconds % 1000000 * 1000L};
    return pass_time(&wanted, NULL);
}

EXPORTED unsigned sleep(unsigned seconds) {
    struct timespec wanted = {seconds, 0}, left = {0, 0};
    return pass_time(&wanted, &left) == 0 ? 0 : (unsigned) left.tv_sec;
}
