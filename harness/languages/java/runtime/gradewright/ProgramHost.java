package gradewright;

import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Scanner;

/** Runs a submission many times in one JVM. It reports what happened and knows no expected value. */
public final class ProgramHost {
    private ProgramHost() {}

    public static void main(String[] arguments) throws InterruptedException {
        Wire wire = new Wire(null);
        Map<String, byte[]> classes = new HashMap<>();
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        // The first Scanner is slow, and this JVM is usually started while the program is still compiling.
        Scanner rehearsal = new Scanner("1\na\n");
        rehearsal.nextInt();
        rehearsal.nextLine();
        wire.send("type", "ready");
        while (true) {
            Map<?, ?> command = wire.receive();
            if (command.get("classes") instanceof Map<?, ?> encoded) {
                classes = new HashMap<>();
                for (Map.Entry<?, ?> entry : encoded.entrySet()) {
                    classes.put((String) entry.getKey(), Base64.getDecoder().decode((String) entry.getValue()));
                }
            } else if (command.get("run") instanceof Map<?, ?> request) {
                System.setProperties((Properties) properties.clone());
                Locale.setDefault(locale);
                new Execution(wire, request).execute(new StudentLoader(classes));
            }
        }
    }

    /** A new loader for each run gives the program fresh static state. */
    private static final class StudentLoader extends ClassLoader {
        private final Map<String, byte[]> classes;

        StudentLoader(Map<String, byte[]> classes) {
            super(ClassLoader.getSystemClassLoader());
            this.classes = classes;
        }

        /** The program's own classes come first, so that none can pass for a class of the JDK's by taking its name. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("gradewright.")) return super.loadClass(name, resolve);
            byte[] bytes = classes.get(name);
            if (bytes == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
