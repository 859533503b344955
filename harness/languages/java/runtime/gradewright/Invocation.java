package gradewright;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;

/** Calls main or one static method, and describes how that ended. */
final class Invocation {
    private static final int MAX_FRAMES = 60;

    private Invocation() {}

    static Map<String, Object> perform(Map<?, ?> request, ClassLoader loader, InputStream keyboard) {
        try {
            Class<?> owner = Class.forName((String) request.get("owner"), true, loader);
            Method method = find(owner, request);
            method.setAccessible(true);
            Object value = method.invoke(receiver(owner, method), arguments(method, request, keyboard));
            return Json.object("kind", "finished", "json", Json.write(value));
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            return crash(e.getCause() == null ? e : e.getCause());
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            return crash(e);
        }
    }

    private static Method find(Class<?> owner, Map<?, ?> request) throws NoSuchMethodException {
        Object name = request.get("method") == null ? "main" : request.get("method");
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(name)) continue;
            StringBuilder descriptor = new StringBuilder("(");
            for (Class<?> type : method.getParameterTypes()) descriptor.append(type.descriptorString());
            if (((String) request.get("descriptor")).startsWith(descriptor.append(')').toString())) return method;
        }
        throw new NoSuchMethodException(name.toString());
    }

    /** Java 25 lets main be an instance method. */
    private static Object receiver(Class<?> owner, Method method) throws ReflectiveOperationException {
        if (Modifier.isStatic(method.getModifiers())) return null;
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static Object[] arguments(Method method, Map<?, ?> request, InputStream keyboard) {
        Iterator<?> given = ((List<?>) request.get("args")).iterator();
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = types[i] == Scanner.class
                    ? scanner(keyboard, (Boolean) request.get("leftoverNewline"))
                    : convert(given.next(), types[i]);
        }
        return arguments;
    }

    private static Scanner scanner(InputStream keyboard, boolean leftoverNewline) {
        if (!leftoverNewline) return new Scanner(keyboard);
        Scanner scanner = new Scanner(new SequenceInputStream(new ByteArrayInputStream(new byte[] {'0', '\n'}), keyboard));
        scanner.next();
        return scanner;
    }

    private static Object convert(Object value, Type type) {
        if (value instanceof List<?> items) {
            Class<?> component = type instanceof Class<?> plain ? plain.getComponentType() : null;
            Type element = type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : component;
            List<Object> list = new ArrayList<>();
            for (Object item : items) list.add(convert(item, element));
            if (component == null) return list;
            Object array = Array.newInstance(component, list.size());
            for (int i = 0; i < list.size(); i++) Array.set(array, i, list.get(i));
            return array;
        }
        if (value instanceof String text && (type == char.class || type == Character.class)) return text.charAt(0);
        if (!(value instanceof Double number) || type == double.class || type == Double.class) return value;
        if (type == Random.class) return new Random(number.longValue());
        if (type == long.class || type == Long.class) return number.longValue();
        if (type == float.class || type == Float.class) return number.floatValue();
        return number.intValue();
    }

    private static Map<String, Object> crash(Throwable thrown) {
        List<Object> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frames.size() == MAX_FRAMES) break;
            if (frame.getModuleName() == null && frame.getFileName() != null && !frame.getClassName().startsWith("gradewright.")) {
                frames.add(Json.object("file", frame.getFileName(), "line", frame.getLineNumber()));
            }
        }
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        return Json.object("kind", "crash", "error", thrown.getClass().getName(), "message", message, "frames", frames);
    }
}
