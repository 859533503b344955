/*
 * Linked into every C and C++ program on Linux. It makes the console behave as a terminal does, seeds and steers
 * chance, skips sleep, and reports a normal exit. Every stand-in is weak, so a program's own function of that name wins.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define STAND_IN __attribute__((weak))
#define BILLION 1000000000LL
#define STEERING_FILE ".steering"

extern char __libc_single_threaded __attribute__((weak));
extern char __executable_start;

static char token[64];
static unsigned run_seed = 1;
static int is_steerable;
static long owner;
static long long skipped_nanoseconds;
static int has_read_clock;
static unsigned short chance[3];
/* The ignored sites on one line, then the draws. */
static char steering[65536];
static char *next_draw;

static void send(const char *json) {
    char frame[256] = "";
    /* Where the program has pointed stdout at a file of its own, the message must not land in it. */
    if (!token[0] || syscall(SYS_lseek, 1, 0L, SEEK_CUR) >= 0) return;
    syscall(SYS_write, 1, frame, 1L + snprintf(frame + 1, sizeof frame - 1, "%s%s\n", token, json));
}

/* The report of one step of an example, which example.h writes in pieces. */
void gw_put(const char *text) {
    fputs(text, stdout);
}

void gw_begin(int index) {
    printf("%c%s{\"type\":\"step\",\"index\":%d", 0, token, index);
}

void gw_end(void) {
    fputs("}\n", stdout);
    fflush(stdout);
}

/* A sandbox gives a program that returns 139 the same status as one that crashed. */
static void report_exit(int status, void *unused) {
    char json[96];
    (void) unused;
    if (syscall(SYS_getpid) != owner) return;
    fflush(NULL);
    snprintf(json, sizeof json, "{\"type\":\"end\",\"ending\":{\"kind\":\"exit\",\"status\":%d}}", status & 255);
    send(status == 0 ? "{\"type\":\"end\",\"ending\":{\"kind\":\"finished\"}}" : json);
}

__attribute__((constructor(101))) static void set_up(void) {
    const char *request = getenv("GRADEWRIGHT_RUN");
    if (!request) return;
    sscanf(request, "{\"seed\":%u,\"steerable\":%d,\"token\":\"%63[0-9a-f]", &run_seed, &is_steerable, token);
    unsetenv("GRADEWRIGHT_RUN");
    chance[1] = (unsigned short) run_seed;
    chance[2] = (unsigned short) (run_seed >> 16);
    owner = syscall(SYS_getpid);
    setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __GLIBC__
    on_exit(report_exit, NULL);
#else
    (void) report_exit;
#endif
}

static void take_steering(void) {
    long file = syscall(SYS_openat, AT_FDCWD, STEERING_FILE, O_RDONLY);
    if (file < 0) return;
    long length = syscall(SYS_read, file, steering, sizeof steering - 1);
    steering[length > 0 ? length : 0] = '\0';
    syscall(SYS_close, file);
    syscall(SYS_unlinkat, AT_FDCWD, STEERING_FILE, 0);
    next_draw = strchr(steering, '\n');
    if (next_draw) *next_draw++ = '\0';
}

STAND_IN int rand(void) {
    char site[24], json[96], *after = NULL;
    static int draws;
    if (!is_steerable) return (int) random();
    /* No game draws so often, and reporting each draw would slow a simulation past its time limit. */
    if (draws++ > 20000) return (int) nrand48(chance);
    take_steering();
    snprintf(site, sizeof site, "<%lx>", (unsigned long) ((char *) __builtin_return_address(0) - &__executable_start));
    long draw = next_draw && !strstr(steering, site) ? strtol(next_draw, &after, 10) : 0;
    int is_steered = after && after != next_draw;
    if (is_steered) next_draw = after;
    snprintf(json, sizeof json, "{\"type\":\"draw\",\"site\":\"%s\",\"steered\":%s}", site, is_steered ? "true" : "false");
    send(json);
    return (int) (is_steered ? draw : nrand48(chance));
}

static int real_clock(clockid_t clock, struct timespec *now) {
    return (int) syscall(SYS_clock_gettime, clock, now);
}

/* A seed that was read off the clock would give another grade each second. */
static unsigned repeatable(unsigned seed) {
    struct timespec now;
    real_clock(CLOCK_REALTIME, &now);
    return has_read_clock && llabs((long long) seed - now.tv_sec) < 10000000 ? run_seed : seed;
}

STAND_IN void srand(unsigned seed) {
    srandom(repeatable(seed));
}

/* std::random_device::_M_getval() */
STAND_IN unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
    (void) device;
    return (unsigned) jrand48(chance);
}

STAND_IN int clock_gettime(clockid_t clock, struct timespec *now) {
    int status = real_clock(clock, now);
    if (status != 0 || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID) return status;
    long long nanoseconds = now->tv_nsec + skipped_nanoseconds;
    now->tv_sec += nanoseconds / BILLION;
    now->tv_nsec = nanoseconds % BILLION;
    has_read_clock = 1;
    return 0;
}

STAND_IN time_t time(time_t *copy) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy) *copy = now.tv_sec;
    return now.tv_sec;
}

STAND_IN int gettimeofday(struct timeval *restrict value, void *restrict zone) {
    struct timespec now;
    (void) zone;
    clock_gettime(CLOCK_REALTIME, &now);
    value->tv_sec = now.tv_sec;
    value->tv_usec = now.tv_nsec / 1000;
    return 0;
}

/* Threads and child processes may be ordered by their sleeps, so those stay real. */
STAND_IN int nanosleep(const struct timespec *wanted, struct timespec *left) {
    siginfo_t child;
    int has_child = syscall(SYS_waitid, 0, 0, &child, WEXITED | WNOHANG | WNOWAIT, NULL) == 0;
    if (!&__libc_single_threaded || !__libc_single_threaded || has_child || syscall(SYS_getpid) != owner)
        return (int) syscall(SYS_nanosleep, wanted, left);
    skipped_nanoseconds += wanted->tv_sec * BILLION + wanted->tv_nsec;
    return 0;
}

STAND_IN int usleep(useconds_t microseconds) {
    struct timespec wanted = {microseconds / 1000000, microseconds % 1000000 * 1000L};
    return nanosleep(&wanted, NULL);
}

STAND_IN unsigned sleep(unsigned seconds) {
    struct timespec wanted = {seconds, 0}, left = {0, 0};
    return nanosleep(&wanted, &left) == 0 ? 0 : (unsigned) left.tv_sec;
}
