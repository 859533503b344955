package gradewright;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The JDK has no JSON. This reads only what the harness writes: no whitespace, no errors. */
final class Json {
    private final String text;
    private int at;
    /** The next backslash. Looking for it anew in each string would take quadratic time. */
    private int slash;

    private Json(String text) {
        this.text = text;
        slash = text.indexOf('\\');
    }

    static Object read(String text) {
        return new Json(text).value();
    }

    static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        return map;
    }

    static String write(Object value) {
        StringBuilder out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    private Object value() {
        char first = text.charAt(at);
        if (first == '"') return string();
        if (first == '[') {
            List<Object> list = new ArrayList<>();
            while (hasElement(']')) list.add(value());
            return list;
        }
        if (first == '{') {
            Map<String, Object> map = new LinkedHashMap<>();
            while (hasElement('}')) {
                String key = string();
                at++;
                map.put(key, value());
            }
            return map;
        }
        int start = at;
        while (at < text.length() && ",]}".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        if (first == 'n') return null;
        if (first == 't' || first == 'f') return Boolean.valueOf(word);
        return Double.valueOf(word);
    }

    /** Steps over the opening bracket or a comma, or over the end. */
    private boolean hasElement(char close) {
        if (text.charAt(at++) == close) return false;
        if (text.charAt(at) != close) return true;
        at++;
        return false;
    }

    private String string() {
        StringBuilder out = new StringBuilder();
        int quote = text.indexOf('"', ++at);
        while (slash >= 0 && slash < quote) {
            out.append(text.substring(at, slash));
            char escape = text.charAt(slash + 1);
            at = slash + (escape == 'u' ? 6 : 2);
            if (escape == 'u') out.append((char) Integer.parseInt(text, slash + 2, at, 16));
            else out.append("\"\\\b\f\n\r\t".charAt("\"\\bfnrt".indexOf(escape)));
            slash = text.indexOf('\\', at);
            if (quote < at) quote = text.indexOf('"', at);
        }
        out.append(text.substring(at, quote));
        at = quote + 1;
        return out.toString();
    }

    private static void write(Object value, StringBuilder out) {
        if (value == null || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            out.append(number);
        } else if (value instanceof Map<?, ?> map) {
            String separator = "";
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                quote(String.valueOf(entry.getKey()), out.append(separator));
                write(entry.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (value instanceof List<?> list) {
            out.append('[');
            for (int i = 0; i < list.size(); i++) write(list.get(i), out.append(i > 0 ? "," : ""));
            out.append(']');
        } else {
            quote(value.toString(), out);
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (char c : text.toCharArray()) {
            if (c >= ' ' && c < 127 && c != '"' && c != '\\') out.append(c);
            else out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
        }
        out.append('"');
    }
}
