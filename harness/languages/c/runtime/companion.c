/* Starts and ends a run: it makes the console behave as a terminal does, and reports a normal exit. */
#include "companion.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Clear of the numbers that the program's own files get. */
#define CHANNEL_NUMBER 63

struct run run = {.seed = 1};

static pid_t first_process;
/* A copy of stdout, so that no message lands in a file or a pipe that the program has pointed stdout at. */
static int channel = -1;

int is_first_process(void) {
    return LIBC(getpid)() == first_process;
}

void tell_grader(const char *json) {
    char frame[256];
    int programs_error = errno;
    if (channel < 0) return;
    if (run.prints_much) LIBC(fflush)(*LIBC(stdout));
    LIBC(write)(channel, frame, LIBC(snprintf)(frame, sizeof frame, "%c%s%s\n", 0, run.token, json));
    errno = programs_error;
}

static long kilobytes_in(const char *status, const char *label) {
    const char *line = LIBC(strstr)(status, label);
    return line ? LIBC(atol)(line + LIBC(strlen)(label)) : 0;
}

static void report_peak(void) {
    char status[4096], json[64];
    int file = LIBC(open)("/proc/self/status", O_RDONLY);
    ssize_t length = LIBC(read)(file, status, sizeof status - 1);
    if (length <= 0) return;
    status[length] = '\0';
    long kilobytes = kilobytes_in(status, "\nVmHWM:") - kilobytes_in(status, "\nRssFile:");
    LIBC(snprintf)(json, sizeof json, "{\"type\":\"peak\",\"megabytes\":%ld}", kilobytes / 1024);
    tell_grader(json);
}

/* A sandbox gives a program that returns 139 the same status as one that crashed. */
static void report_exit(int status, void *unused) {
    char json[96];
    (void) unused;
    if (!is_first_process()) return;
    LIBC(fflush)(NULL);
    report_peak();
    LIBC(snprintf)(json, sizeof json, "{\"type\":\"end\",\"ending\":{\"kind\":\"exit\",\"status\":%d}}", status & 255);
    tell_grader(status == 0 ? "{\"type\":\"end\",\"ending\":{\"kind\":\"finished\"}}" : json);
}

__attribute__((constructor)) static void set_up(void) {
    int is_sanitized = 0;
    const char *request = LIBC(getenv)("GRADEWRIGHT_RUN");
    if (!request) return;
    LIBC(sscanf)(request,
        "{\"seed\":%u,\"secondsAhead\":%ld,\"steerable\":%d,\"hasOwnGenerator\":%d,\"printsMuch\":%d,"
        "\"isSanitized\":%d,\"token\":\"%63[0-9a-f]",
        &run.seed, &run.seconds_ahead, &run.is_steerable, &run.has_own_generator, &run.prints_much,
        &is_sanitized, run.token);
    LIBC(unsetenv)("GRADEWRIGHT_RUN");
    first_process = LIBC(getpid)();
    channel = LIBC(fcntl)(STDOUT_FILENO, F_DUPFD_CLOEXEC, CHANNEL_NUMBER);
    if (!run.prints_much) LIBC(setvbuf)(*LIBC(stdout), NULL, _IONBF, 0);
#ifdef __GLIBC__
    /* A sanitizer has the last word: it looks for leaks after this would have run. */
    if (!is_sanitized) LIBC(on_exit)(report_exit, NULL);
#else
    (void) report_exit;
#endif
}
