/* The keywords of C23, for a compiler that is too old to have them. */
#if __GNUC__ < 13 && __STDC_VERSION__ < 202311L
#include <stdalign.h>
typedef _Bool bool;
#define true 1
#define false 0
#define nullptr ((void *) 0)
#define constexpr const
#define static_assert _Static_assert
#define thread_local _Thread_local
#endif
