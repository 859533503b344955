package gradewright;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What the code of an example and the JUnit launchers call, to report on each step or test. */
public final class Steps {
    private static final Map<String, String> FACTS =
            Map.of("max_score", "weight", "points", "weight", "name", "label", "number", "number", "visibility", "visibility");

    private Steps() {}

    public static void done(int index) {
        Execution.current.wire.send("type", "step", "index", index);
    }

    public static void value(int index, Object value) {
        Execution.current.wire.send("type", "step", "index", index, "value", Values.encode(value));
    }

    public static void thrown(int index, Throwable thrown, boolean isLast) {
        if (thrown instanceof OutOfMemoryError error) throw error;
        Throwable cause = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null ? thrown.getCause() : thrown;
        List<String> types = new ArrayList<>();
        for (Class<?> type = cause.getClass(); type != Object.class; type = type.getSuperclass()) types.add(type.getSimpleName());
        Map<String, Object> crash = Invocation.crash(cause);
        Map<String, Object> described = Json.object(
                "types", types,
                "isBuiltIn", cause.getClass().getName().startsWith("java."),
                "message", crash.get("message"),
                "frames", crash.get("frames"));
        Execution.current.wire.send("type", "step", "index", index, "thrown", described, "isLast", isLast);
    }

    public static void listed(String place, String title, String family, Collection<Annotation> annotations) {
        Map<String, Object> listing = Json.object("title", title, "family", family);
        for (Annotation annotation : annotations) {
            if (annotation.annotationType().getSimpleName().equals("GradedTest")) listing.put("declared", declaredBy(annotation));
        }
        Execution.current.wire.queue("type", "test", "name", place, "status", "listed", "listing", listing);
    }

    /** Each library for Gradescope has an annotation of its own, so its members are found by their names. */
    private static Map<String, Object> declaredBy(Annotation graded) {
        Map<String, Object> declared = Json.object("weight", 1.0);
        for (Method member : graded.annotationType().getDeclaredMethods()) {
            String fact = FACTS.get(member.getName());
            if (fact == null) continue;
            try {
                member.setAccessible(true);
                Object value = member.invoke(graded);
                if (value.equals(member.getDefaultValue()) && (fact.equals("label") || value.equals("") || value.equals(Double.NaN))) continue;
                declared.put(fact, value instanceof Number points && fact.equals("weight") ? (Object) points.doubleValue() : value.toString());
            } catch (ReflectiveOperationException unreadable) {
                throw new IllegalStateException(unreadable);
            }
        }
        return declared;
    }

    public static void test(String place, String status, Throwable thrown) {
        if (status.equals("started") && Thread.activeCount() > 1) Execution.current.console.noteSign("leftovers");
        String message = "";
        Object frames = List.of();
        if (thrown != null) {
            // A framework wraps the cause in an error of its own, as for an exception that was not the expected one.
            Throwable root = thrown;
            for (int depth = 0; depth < 10 && root.getCause() != null; depth++) root = root.getCause();
            boolean isStub = String.valueOf(root.getMessage()).startsWith("gradewright:");
            Throwable shown = isStub || thrown.getMessage() == null ? root : thrown;
            String text = shown.getMessage() == null ? "" : shown.getMessage();
            message = isStub || (shown instanceof AssertionError && !text.isEmpty())
                    ? text
                    : shown.getClass().getSimpleName() + (text.isEmpty() ? "" : ": " + text);
            frames = Invocation.crash(root).get("frames");
        }
        Execution.current.wire.send("type", "test", "name", place, "status", status, "message", message, "frames", frames);
    }
}
