/* Prints the report of an example's step. example.h calls these, and so needs no header of the C library. */
#include "companion.h"

#include <stdio.h>
#include <string.h>

EXPORTED void __gw_put(const char *text) {
    LIBC(printf)("%s", text);
}

EXPORTED void __gw_begin(int step) {
    LIBC(printf)("%c%s{\"type\":\"step\",\"index\":%d", 0, run.token, step);
}

EXPORTED void __gw_end(void) {
    __gw_put("}\n");
    LIBC(fflush)(*LIBC(stdout));
}

EXPORTED void __gw_quote(const char *text, size_t length) {
    __gw_put("\"");
    for (size_t at = 0; at < length; at++) {
        unsigned char letter = (unsigned char) text[at];
        LIBC(printf)(letter < 32 || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
    }
    __gw_put("\"");
}

EXPORTED void __gw_signed(long long value) {
    LIBC(printf)("[\"int\",\"%lld\"]", value);
}

EXPORTED void __gw_unsigned(unsigned long long value) {
    LIBC(printf)("[\"int\",\"%llu\"]", value);
}

EXPORTED void __gw_double(double value) {
    LIBC(printf)("[\"float\",\"%.15g\"]", value);
}

EXPORTED void __gw_float(double value) {
    LIBC(printf)("[\"float\",\"%.6g\"]", value);
}

EXPORTED void __gw_bool(int value) {
    __gw_put(value ? "[\"bool\",true]" : "[\"bool\",false]");
}

EXPORTED void __gw_char(char value) {
    __gw_put("[\"char\",");
    __gw_quote(&value, 1);
    __gw_put("]");
}

EXPORTED void __gw_pointer(const void *value) {
    __gw_put(value ? "[\"object\",\"pointer\",null]" : "[\"none\"]");
}

EXPORTED void __gw_text(const char *value) {
    if (!value) {
        __gw_pointer(value);
        return;
    }
    __gw_put("[\"text\",");
    __gw_quote(value, LIBC(strlen)(value));
    __gw_put("]");
}
