/* Reports the values of an example's steps, in C and in C++. It knows no expected value. Its names are reserved ones. */
#ifdef __cplusplus
extern "C" {
#endif
void __gw_begin(int step);
void __gw_put(const char *text);
void __gw_end(void);
void __gw_quote(const char *text, __SIZE_TYPE__ length);
void __gw_signed(long long value);
void __gw_unsigned(unsigned long long value);
void __gw_double(double value);
void __gw_float(double value);
void __gw_bool(int value);
void __gw_char(char value);
void __gw_pointer(const void *value);
void __gw_text(const char *value);
#ifdef __cplusplus
}
#endif

#ifndef __cplusplus

#define __GW_ARRAY(name, type, show) \
    static inline void name(const void *items, __SIZE_TYPE__ size) { \
        __gw_put("[\"list\",["); \
        for (__SIZE_TYPE__ at = 0; at < size / sizeof(type); at++) { __gw_put(at ? "," : ""); show(((const type *) items)[at]); } \
        __gw_put("]]"); \
    }
__GW_ARRAY(__gw_ints, int, __gw_signed)
__GW_ARRAY(__gw_longs, long, __gw_signed)
__GW_ARRAY(__gw_doubles, double, __gw_double)
__GW_ARRAY(__gw_floats, float, __gw_float)

#define __GW_IS(value, type) __builtin_types_compatible_p(__typeof__(value), type[])
#define __GW_ITEMS(show, value) show((const void *) (__SIZE_TYPE__) _Generic((value), float: 0, double: 0, default: (value)), sizeof(value))
/* The step is run before its report starts, as it may print. */
#define __GW_SHOW(index, value) do { \
    if (__GW_IS(value, int) || __GW_IS(value, long) || __GW_IS(value, double) || __GW_IS(value, float)) { \
        __gw_begin(index); __gw_put(",\"value\":"); \
        __GW_ITEMS((__GW_IS(value, int) ? __gw_ints : __GW_IS(value, long) ? __gw_longs : __GW_IS(value, double) ? __gw_doubles : __gw_floats), value); \
    } else { \
        __auto_type __gw_value = (value); \
        __gw_begin(index); __gw_put(",\"value\":"); \
        _Generic(__gw_value, _Bool: __gw_bool, char: __gw_char, signed char: __gw_signed, short: __gw_signed, int: __gw_signed, \
            long: __gw_signed, long long: __gw_signed, unsigned char: __gw_unsigned, unsigned short: __gw_unsigned, \
            unsigned: __gw_unsigned, unsigned long: __gw_unsigned, unsigned long long: __gw_unsigned, float: __gw_float, \
            double: __gw_double, long double: __gw_double, char *: __gw_text, const char *: __gw_text, default: __gw_pointer)(__gw_value); \
    } \
    __gw_end(); \
} while (0)

#else

#include <cxxabi.h>
#include <iostream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace __gw {
template <int Rank> struct Prefer : Prefer<Rank - 1> {};
template <> struct Prefer<0> {};
template <class T> void show(const T &value);

inline void quote(const std::string &text) { __gw_quote(text.data(), text.size()); }
inline std::string nameOf(const std::type_info &type) {
    const char *readable = abi::__cxa_demangle(type.name(), 0, 0, 0);
    std::string name = readable ? readable : type.name();
    name = name.substr(0, name.find('<'));
    return name.substr(name.rfind(':') + 1);
}
template <class T> void items(const char *kind, const T &all) {
    const char *separator = "";
    __gw_put(kind);
    for (const auto &item : all) { __gw_put(separator); show(item); separator = ","; }
    __gw_put("]]");
}

inline void put(bool value, Prefer<9>) { __gw_bool(value); }
inline void put(char value, Prefer<9>) { __gw_char(value); }
inline void put(float value, Prefer<9>) { __gw_float(value); }
template <class T> struct IsText : std::is_convertible<const T &, const char *> {};
template <class T> typename std::enable_if<IsText<T>::value>::type as(const T &value, Prefer<9>) { __gw_text(value); }
template <class T> typename std::enable_if<std::is_same<T, bool>::value || std::is_same<T, char>::value || std::is_same<T, float>::value>::type
as(const T &value, Prefer<8>) { put(value, Prefer<9>()); }
template <class T> typename std::enable_if<std::is_integral<T>::value || std::is_enum<T>::value>::type
as(const T &value, Prefer<7>) { std::is_unsigned<T>::value ? __gw_unsigned((unsigned long long) value) : __gw_signed((long long) value); }
template <class T> typename std::enable_if<std::is_floating_point<T>::value>::type as(const T &value, Prefer<7>) { __gw_double(value); }
template <class T> typename std::enable_if<std::is_pointer<T>::value>::type as(const T &value, Prefer<7>) { __gw_pointer((const void *) value); }
inline void as(const std::string &value, Prefer<9>) { __gw_put("[\"text\","); quote(value); __gw_put("]"); }
template <class A, class B> void as(const std::pair<A, B> &value, Prefer<6>) {
    __gw_put("[\"tuple\",["); show(value.first); __gw_put(","); show(value.second); __gw_put("]]");
}
template <class T, class = typename T::mapped_type> void as(const T &all, Prefer<5>) {
    const char *separator = "[";
    __gw_put("[\"map\",[");
    for (const auto &pair : all) { __gw_put(separator); show(pair.first); __gw_put(","); show(pair.second); __gw_put("]"); separator = ",["; }
    __gw_put("]]");
}
template <class T, class = typename T::key_type> void as(const T &all, Prefer<4>) { items("[\"set\",[", all); }
template <class T> auto as(const T &all, Prefer<3>) -> decltype(void(std::begin(all))) { items("[\"list\",[", all); }
template <class T> auto as(const T &value, Prefer<2>) -> decltype(void(std::declval<std::ostream &>() << value)) {
    std::ostringstream text;
    text << value;
    __gw_put("[\"object\","); quote(nameOf(typeid(value))); __gw_put(","); quote(text.str()); __gw_put("]");
}
template <class T> void as(const T &value, Prefer<0>) { __gw_put("[\"object\","); quote(nameOf(typeid(value))); __gw_put(",null]"); }
template <class T> void show(const T &value) { as(value, Prefer<9>()); }
/* A stream is what a line that only prints gives. */
template <class T> void report(int index, const T &value) {
    std::cout.flush();
    __gw_begin(index);
    if (!std::is_base_of<std::ios_base, T>::value) { __gw_put(",\"value\":"); show(value); }
    __gw_end();
}

template <class T> bool isCaughtAs() {
    try { throw; } catch (const T &) { return true; } catch (...) { return false; }
}
inline void thrown(int index, bool isLast) {
    const std::type_info &type = *abi::__cxa_current_exception_type();
    std::string message;
    try { throw; } catch (const std::exception &error) { message = error.what(); } catch (const char *text) { message = text; }
    catch (const std::string &text) { message = text; } catch (...) {}
    std::cout.flush();
    __gw_begin(index);
    __gw_put(isLast ? ",\"isLast\":true" : "");
    __gw_put(",\"thrown\":{\"frames\":[],\"types\":[");
    std::string name = nameOf(type);
    quote(name == "char const*" || name == "basic_string" ? "string" : name.substr(name.rfind(' ') + 1));
#define __GW_BASE(base) if (isCaughtAs<std::base>()) __gw_put(",\"" #base "\"");
    __GW_BASE(invalid_argument) __GW_BASE(out_of_range) __GW_BASE(domain_error) __GW_BASE(logic_error) __GW_BASE(runtime_error) __GW_BASE(exception)
    __gw_put(std::string(type.name()).compare(0, 2, "St") == 0 ? "],\"isBuiltIn\":true,\"message\":" : "],\"isBuiltIn\":false,\"message\":");
    quote(message);
    __gw_put("}");
    __gw_end();
}
}

#endif
