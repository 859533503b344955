/* Skips sleep, moves the clock on by as much, and knows a seed that was read off it. */
#include "companion.h"

#include <errno.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define BILLION 1000000000LL
#define KEPT_READINGS 4
/* A smaller seed could equal the machine's uptime by luck. */
#define LEAST_READING (1u << 24)

extern char __libc_single_threaded __attribute__((weak));

int knows_the_time;
static long long skipped_nanoseconds;
static long long readings[KEPT_READINGS];
static unsigned reads;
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
    /* A thread's deadline goes to the kernel, whose clock is not ahead. */
    if (!&__libc_single_threaded || __libc_single_threaded) now->tv_sec += run.seconds_ahead;
    readings[reads++ % KEPT_READINGS] = now->tv_sec * BILLION + now->tv_nsec;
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

/* In a unit under a second, and perhaps cut to 32 bits. */
static int is_fine_reading(unsigned seed) {
    for (int at = 0; at < KEPT_READINGS; at++)
        for (long long unit = 1; unit < BILLION; unit *= 1000)
            if (seed >= LEAST_READING && seed == (unsigned) (readings[at] / unit)) return 1;
    return 0;
}

/*
 * A seed that was read off the clock would give another grade each second. Its stand-in changes where it would: at
 * once for a fine reading, and for seconds after a sleep or in a loop that waits for other numbers.
 */
long long repeatable(long long seed) {
    static unsigned fine, coarse;
    if (!run.token[0] || !knows_the_time) return seed;
    long long slept = skipped_nanoseconds / BILLION, now = LIBC(time)(NULL) + run.seconds_ahead + slept;
    if (is_fine_reading((unsigned) seed)) return run.seed + 1000003u * fine++;
    if (seed <= now - 10000000 || seed >= now + 10000000) return seed;
    return run.seed + 1000003u * ((unsigned) slept + coarse++ / 10000);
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
