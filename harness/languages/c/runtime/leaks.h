/*
 * The search for leaks takes any address on the stack for a pointer in use. So what main and the destructors left there
 * is wiped. This stands before each of the program's files, and the linker keeps one copy.
 */
#ifdef __cplusplus
extern "C" {
#endif
int __real_main(int, char **, char **);
/* The program may not have included <stdlib.h>, or may have a name of its own from it. */
void __gw_exit(int) __asm__("exit");

__attribute__((weak, noinline, destructor, no_sanitize_address)) void __gw_wipe(void) {
    volatile char __gw_stack[1 << 16];
    unsigned __gw_at;
    for (__gw_at = 0; __gw_at < sizeof __gw_stack; __gw_at++) __gw_stack[__gw_at] = 0;
}

__attribute__((weak)) int __wrap_main(int __gw_count, char **__gw_words, char **__gw_settings) {
    int __gw_status = __real_main(__gw_count, __gw_words, __gw_settings);
    __gw_wipe();
    return __gw_status;
}
#ifdef __cplusplus
}
#endif
