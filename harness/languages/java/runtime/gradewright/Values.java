package gradewright;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Converts between Java's values and the harness's tagged ones. */
final class Values {
    private static final int MAX_DEPTH = 60;
    /** What stands for an interface: the first of these that implements it. */
    private static final List<Class<?>> USUAL =
            List.of(ArrayList.class, LinkedHashSet.class, TreeSet.class, LinkedList.class, LinkedHashMap.class, TreeMap.class);

    private Values() {}

    static List<?> encode(Object value) {
        return encode(value, new ArrayList<>());
    }

    private static List<?> encode(Object value, List<Object> within) {
        if (value == null) return List.of("none");
        if (value instanceof Boolean) return List.of("bool", value);
        if (value instanceof Character) return List.of("char", value.toString());
        if (value instanceof CharSequence) return List.of("text", value.toString());
        if (value instanceof Number) return List.of(isWhole(value) ? "int" : "float", value.toString());
        String type = value.getClass().isSynthetic() ? "function" : value.getClass().getSimpleName();
        if (value instanceof Enum<?> constant) type = constant.getDeclaringClass().getSimpleName();
        for (Object outer : within) if (outer == value || within.size() > MAX_DEPTH) return List.of("object", type, "...");
        within.add(value);
        List<Object> items = new ArrayList<>();
        String kind = value instanceof Map ? "map" : value instanceof Set ? "set" : "list";
        if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) items.add(List.of(encode(entry.getKey(), within), encode(entry.getValue(), within)));
        } else if (value instanceof Collection<?> collection) {
            for (Object item : collection) items.add(encode(item, within));
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) items.add(encode(Array.get(value, i), within));
        } else {
            kind = null;
        }
        within.remove(within.size() - 1);
        if (kind != null) return List.of(kind, items);
        String text = String.valueOf(value.toString());
        // What Object itself gives is an address, which differs from run to run.
        return Arrays.asList("object", type, text.startsWith(value.getClass().getName() + "@") ? null : text);
    }

    private static boolean isWhole(Object number) {
        return number instanceof Integer || number instanceof Long || number instanceof Short || number instanceof Byte || number instanceof BigInteger;
    }

    @SuppressWarnings("unchecked")
    static Object decode(Object tagged, Type type) throws ReflectiveOperationException {
        List<?> value = (List<?>) tagged;
        Class<?> raw = rawClass(type);
        Object kind = value.get(0);
        if (kind.equals("none")) return null;
        if (value.get(1) instanceof String text) return scalar((String) kind, text, raw);
        if (!(value.get(1) instanceof List<?> items)) return value.get(1);
        if (raw.isArray()) {
            Type component = type instanceof GenericArrayType generic ? generic.getGenericComponentType() : raw.getComponentType();
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, decode(items.get(i), component));
            return array;
        }
        if (kind.equals("map")) {
            Map<Object, Object> map = (Map<Object, Object>) create(raw, Map.class);
            for (Object pair : items) {
                map.put(decode(((List<?>) pair).get(0), argument(type, 0)), decode(((List<?>) pair).get(1), argument(type, 1)));
            }
            return map;
        }
        Collection<Object> collection = (Collection<Object>) create(raw, kind.equals("set") ? Set.class : Collection.class);
        for (Object item : items) collection.add(decode(item, argument(type, 0)));
        return collection;
    }

    private static Object scalar(String kind, String text, Class<?> type) {
        if (kind.equals("char") || type == char.class || type == Character.class) return text.charAt(0);
        if (kind.equals("text")) return type == StringBuilder.class ? new StringBuilder(text) : text;
        if (type == Random.class) return new Random(Long.parseLong(text));
        if (type == BigDecimal.class) return new BigDecimal(text);
        if (type == BigInteger.class) return new BigInteger(text);
        if (type == float.class || type == Float.class) return Float.valueOf(text);
        if (kind.equals("float") || type == double.class || type == Double.class) return Double.valueOf(text);
        if (type == short.class || type == Short.class) return Short.valueOf(text);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(text);
        if (type == long.class || type == Long.class) return Long.valueOf(text);
        long whole = Long.parseLong(text);
        if (type == int.class || type == Integer.class || whole == (int) whole) return Integer.valueOf(text);
        return whole;
    }

    private static Object create(Class<?> wanted, Class<?> family) throws ReflectiveOperationException {
        if (family.isAssignableFrom(wanted) && !Modifier.isAbstract(wanted.getModifiers())) return wanted.getConstructor().newInstance();
        for (Class<?> usual : USUAL) {
            if (wanted.isAssignableFrom(usual) && family.isAssignableFrom(usual)) return usual.getConstructor().newInstance();
        }
        throw new InstantiationException(wanted.getName());
    }

    private static Type argument(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    private static Class<?> rawClass(Type type) {
        if (type instanceof ParameterizedType generic) return rawClass(generic.getRawType());
        if (type instanceof GenericArrayType array) return rawClass(array.getGenericComponentType()).arrayType();
        if (type instanceof TypeVariable<?> variable) return rawClass(variable.getBounds()[0]);
        if (type instanceof WildcardType wildcard) return rawClass(wildcard.getUpperBounds()[0]);
        return (Class<?>) type;
    }
}
