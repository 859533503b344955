/* Reports the values of an example's steps, in C and in C++. It knows no expected value. */
#include <stdio.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
void gw_begin(int index);
void gw_put(const char *text);
void gw_end(void);
#ifdef __cplusplus
}
#endif

static inline void gw_quote(const char *text, size_t length) {
    char piece[8];
    gw_put("\"");
    for (size_t at = 0; at < length; at++) {
        unsigned char letter = (unsigned char) text[at];
        snprintf(piece, sizeof piece, letter < 32 || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
        gw_put(piece);
    }
    gw_put("\"");
}

#define GW_SCALAR(name, type, format) \
    static inline void name(type value) { char piece[64]; snprintf(piece, sizeof piece, format, value); gw_put(piece); }
GW_SCALAR(gw_signed, long long, "[\"int\",\"%lld\"]")
GW_SCALAR(gw_unsigned, unsigned long long, "[\"int\",\"%llu\"]")
GW_SCALAR(gw_double, double, "[\"float\",\"%.15g\"]")
GW_SCALAR(gw_float, double, "[\"float\",\"%.6g\"]")

static inline void gw_bool(int value) { gw_put(value ? "[\"bool\",true]" : "[\"bool\",false]"); }
static inline void gw_char(char value) { gw_put("[\"char\","); gw_quote(&value, 1); gw_put("]"); }
static inline void gw_pointer(const void *value) { gw_put(value ? "[\"object\",\"pointer\",null]" : "[\"none\"]"); }
static inline void gw_text(const char *value) {
    if (!value) { gw_pointer(value); return; }
    gw_put("[\"text\",");
    gw_quote(value, strlen(value));
    gw_put("]");
}

#ifndef __cplusplus

#define GW_ARRAY(name, type, show) \
    static inline void name(const void *items, size_t size) { \
        gw_put("[\"list\",["); \
        for (size_t at = 0; at < size / sizeof(type); at++) { gw_put(at ? "," : ""); show(((const type *) items)[at]); } \
        gw_put("]]"); \
    }
GW_ARRAY(gw_ints, int, gw_signed)
GW_ARRAY(gw_longs, long, gw_signed)
GW_ARRAY(gw_doubles, double, gw_double)
GW_ARRAY(gw_floats, float, gw_float)

#define GW_IS(value, type) __builtin_types_compatible_p(__typeof__(value), type[])
#define GW_ITEMS(show, value) show((const void *) (size_t) _Generic((value), float: 0, double: 0, default: (value)), sizeof(value))
/* The step is run before its report starts, as it may print. */
#define GW_SHOW(index, value) do { \
    if (GW_IS(value, int) || GW_IS(value, long) || GW_IS(value, double) || GW_IS(value, float)) { \
        gw_begin(index); gw_put(",\"value\":"); \
        GW_ITEMS((GW_IS(value, int) ? gw_ints : GW_IS(value, long) ? gw_longs : GW_IS(value, double) ? gw_doubles : gw_floats), value); \
    } else { \
        __auto_type gw_value = (value); \
        gw_begin(index); gw_put(",\"value\":"); \
        _Generic(gw_value, _Bool: gw_bool, char: gw_char, signed char: gw_signed, short: gw_signed, int: gw_signed, \
            long: gw_signed, long long: gw_signed, unsigned char: gw_unsigned, unsigned short: gw_unsigned, \
            unsigned: gw_unsigned, unsigned long: gw_unsigned, unsigned long long: gw_unsigned, float: gw_float, \
            double: gw_double, long double: gw_double, char *: gw_text, const char *: gw_text, default: gw_pointer)(gw_value); \
    } \
    gw_end(); \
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

namespace gw {
template <int Rank> struct Prefer : Prefer<Rank - 1> {};
template <> struct Prefer<0> {};
template <class T> void show(const T &value);

inline void quote(const std::string &text) { gw_quote(text.data(), text.size()); }
inline std::string nameOf(const std::type_info &type) {
    const char *readable = abi::__cxa_demangle(type.name(), 0, 0, 0);
    std::string name = readable ? readable : type.name();
    name = name.substr(0, name.find('<'));
    return name.substr(name.rfind(':') + 1);
}
template <class T> void items(const char *kind, const T &all) {
    const char *separator = "";
    gw_put(kind);
    for (const auto &item : all) { gw_put(separator); show(item); separator = ","; }
    gw_put("]]");
}

inline void put(bool value, Prefer<9>) { gw_bool(value); }
inline void put(char value, Prefer<9>) { gw_char(value); }
inline void put(float value, Prefer<9>) { gw_float(value); }
template <class T> struct IsText : std::is_convertible<const T &, const char *> {};
template <class T> typename std::enable_if<IsText<T>::value>::type as(const T &value, Prefer<9>) { gw_text(value); }
template <class T> typename std::enable_if<std::is_same<T, bool>::value || std::is_same<T, char>::value || std::is_same<T, float>::value>::type
as(const T &value, Prefer<8>) { put(value, Prefer<9>()); }
template <class T> typename std::enable_if<std::is_integral<T>::value || std::is_enum<T>::value>::type
as(const T &value, Prefer<7>) { std::is_unsigned<T>::value ? gw_unsigned((unsigned long long) value) : gw_signed((long long) value); }
template <class T> typename std::enable_if<std::is_floating_point<T>::value>::type as(const T &value, Prefer<7>) { gw_double(value); }
template <class T> typename std::enable_if<std::is_pointer<T>::value>::type as(const T &value, Prefer<7>) { gw_pointer((const void *) value); }
inline void as(const std::string &value, Prefer<9>) { gw_put("[\"text\","); quote(value); gw_put("]"); }
template <class A, class B> void as(const std::pair<A, B> &value, Prefer<6>) {
    gw_put("[\"tuple\",["); show(value.first); gw_put(","); show(value.second); gw_put("]]");
}
template <class T, class = typename T::mapped_type> void as(const T &all, Prefer<5>) {
    const char *separator = "[";
    gw_put("[\"map\",[");
    for (const auto &pair : all) { gw_put(separator); show(pair.first); gw_put(","); show(pair.second); gw_put("]"); separator = ",["; }
    gw_put("]]");
}
template <class T, class = typename T::key_type> void as(const T &all, Prefer<4>) { items("[\"set\",[", all); }
template <class T> auto as(const T &all, Prefer<3>) -> decltype(void(std::begin(all))) { items("[\"list\",[", all); }
template <class T> auto as(const T &value, Prefer<2>) -> decltype(void(std::declval<std::ostream &>() << value)) {
    std::ostringstream text;
    text << value;
    gw_put("[\"object\","); quote(nameOf(typeid(value))); gw_put(","); quote(text.str()); gw_put("]");
}
template <class T> void as(const T &value, Prefer<0>) { gw_put("[\"object\","); quote(nameOf(typeid(value))); gw_put(",null]"); }
template <class T> void show(const T &value) { as(value, Prefer<9>()); }
/* A stream is what a line that only prints gives. */
template <class T> void report(int index, const T &value) {
    std::cout.flush();
    gw_begin(index);
    if (!std::is_base_of<std::ios_base, T>::value) { gw_put(",\"value\":"); show(value); }
    gw_end();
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
    gw_begin(index);
    gw_put(isLast ? ",\"isLast\":true" : "");
    gw_put(",\"thrown\":{\"frames\":[],\"types\":[");
    std::string name = nameOf(type);
    quote(name == "char const*" || name == "basic_string" ? "string" : name.substr(name.rfind(' ') + 1));
#define GW_BASE(base) if (isCaughtAs<std::base>()) gw_put(",\"" #base "\"");
    GW_BASE(invalid_argument) GW_BASE(out_of_range) GW_BASE(domain_error) GW_BASE(logic_error) GW_BASE(runtime_error) GW_BASE(exception)
    gw_put(std::string(type.name()).compare(0, 2, "St") == 0 ? "],\"isBuiltIn\":true,\"message\":" : "],\"isBuiltIn\":false,\"message\":");
    quote(message);
    gw_put("}");
    gw_end();
}
}

#endif
