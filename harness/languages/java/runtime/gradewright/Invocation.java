package gradewright;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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
            Object[] arguments;
            try {
                arguments = arguments(method, request, keyboard);
            } catch (ReflectiveOperationException | RuntimeException e) {
                return Json.object("kind", "failure", "message", "it could not make an argument (" + e + ")");
            }
            return Json.object("kind", "finished", "value", Values.encode(method.invoke(receiver(owner, method), arguments)));
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            return crash(e.getCause() == null ? e : e.getCause());
        } catch (IllegalArgumentException | NoSuchMethodException e) {
            return Json.object("kind", "failure", "message", "it could not make the call (" + e + ")");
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

    private static Object[] arguments(Method method, Map<?, ?> request, InputStream keyboard) throws ReflectiveOperationException {
        Iterator<?> given = ((List<?>) request.get("args")).iterator();
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = types[i] == Scanner.class
                    ? scanner(keyboard, (Boolean) request.get("leftoverNewline"))
                    : Values.decode(given.next(), types[i]);
        }
        return arguments;
    }

    private static Scanner scanner(InputStream keyboard, boolean leftoverNewline) {
        if (!leftoverNewline) return new Scanner(keyboard);
        Scanner scanner = new Scanner(new SequenceInputStream(new ByteArrayInputStream(new byte[] {'0', '\n'}), keyboard));
        scanner.next();
        return scanner;
    }

    static Map<String, Object> crash(Throwable thrown) {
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
