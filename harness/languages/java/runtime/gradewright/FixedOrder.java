package gradewright;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The JDK shuffles Set.of and Map.of anew in each JVM. These stand in for them, and keep the order that was given. */
public final class FixedOrder {
    private FixedOrder() {}

    private static Set<Object> set(Object... items) {
        Set.of(items); // Throws for a null or a duplicate.
        return Collections.unmodifiableSet(new LinkedHashSet<>(Arrays.asList(items)));
    }

    private static Map<Object, Object> map(Object... pairs) {
        Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[pairs.length / 2];
        for (int i = 0; i < entries.length; i++) entries[i] = Map.entry(pairs[2 * i], pairs[2 * i + 1]);
        return ofEntriesMap(entries);
    }

    public static Map<Object, Object> ofEntriesMap(Map.Entry<?, ?>[] entries) {
        Map.ofEntries(entries); // Throws for a duplicate.
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : entries) map.put(entry.getKey(), entry.getValue());
        return Collections.unmodifiableMap(map);
    }

    public static Set<Object> copyOfSet(Collection<?> items) { return set(new LinkedHashSet<>(items).toArray()); }
    public static Map<Object, Object> copyOfMap(Map<?, ?> map) { return ofEntriesMap(map.entrySet().toArray(new Map.Entry<?, ?>[0])); }
    public static Set<Object> ofSet(Object[] items) { return set(items); }
    public static Set<Object> ofSet(Object a0, Object a1) { return set(a0, a1); }
    public static Set<Object> ofSet(Object a0, Object a1, Object a2) { return set(a0, a1, a2); }
    public static Set<Object> ofSet(Object a0, Object a1, Object a2, Object a3) { return set(a0, a1, a2, a3); }
    public static Set<Object> ofSet(Object a0, Object a1, Object a2, Object a3, Object a4) { return set(a0, a1, a2, a3, a4); }
    public static Set<Object> ofSet(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5) { return set(a0, a1, a2, a3, a4, a5); }
    public static Set<Object> ofSet(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6) { return set(a0, a1, a2, a3, a4, a5, a6); }
    public static Set<Object> ofSet(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7) { return set(a0, a1, a2, a3, a4, a5, a6, a7); }
    public static Set<Object> ofSet(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7, Object a8) { return set(a0, a1, a2, a3, a4, a5, a6, a7, a8); }
    public static Set<Object> ofSet(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7, Object a8, Object a9) { return set(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3) { return map(a0, a1, a2, a3); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5) { return map(a0, a1, a2, a3, a4, a5); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7) { return map(a0, a1, a2, a3, a4, a5, a6, a7); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7, Object a8, Object a9) { return map(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7, Object a8, Object a9, Object a10, Object a11) { return map(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7, Object a8, Object a9, Object a10, Object a11, Object a12, Object a13) { return map(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7, Object a8, Object a9, Object a10, Object a11, Object a12, Object a13, Object a14, Object a15) { return map(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7, Object a8, Object a9, Object a10, Object a11, Object a12, Object a13, Object a14, Object a15, Object a16, Object a17) { return map(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17); }
    public static Map<Object, Object> ofMap(Object a0, Object a1, Object a2, Object a3, Object a4, Object a5, Object a6, Object a7, Object a8, Object a9, Object a10, Object a11, Object a12, Object a13, Object a14, Object a15, Object a16, Object a17, Object a18, Object a19) { return map(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19); }
}
