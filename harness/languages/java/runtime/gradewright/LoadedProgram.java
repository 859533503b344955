package gradewright;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A submission's classes, and the loader that each of its runs gets. */
final class LoadedProgram {
    private static final Map<List<?>, ClassLoader> FRAMEWORKS = new HashMap<>();
    private static URLClassLoader provided;

    private final Map<String, byte[]> classes;
    private final boolean isStateless;
    private ClassLoader kept;

    LoadedProgram(Map<?, ?> encoded, boolean isStateless) {
        classes = decode(encoded);
        this.isStateless = isStateless;
    }

    ClassLoader loaderFor(Map<?, ?> request) throws IOException {
        if (request.get("classes") instanceof Map<?, ?> own) {
            kept = null;
            ClassLoader loader = new StudentLoader(decode(own), librariesOf(request.get("jars")));
            if (request.get("asserting") instanceof List<?> names) {
                for (Object name : names) loader.setClassAssertionStatus((String) name, true);
            }
            return loader;
        }
        ClassLoader loader = kept != null ? kept : new StudentLoader(classes, librariesOf(request.get("jars")));
        if (isStateless) kept = loader;
        return loader;
    }

    /** An abandoned thread may hold the lock of a class. */
    void noteEnd(Execution execution) {
        if (execution.wasAbandoned) kept = null;
    }

    private static Map<String, byte[]> decode(Map<?, ?> encoded) {
        Map<String, byte[]> classes = new HashMap<>();
        for (Map.Entry<?, ?> entry : encoded.entrySet()) {
            classes.put((String) entry.getKey(), Base64.getDecoder().decode((String) entry.getValue()));
        }
        return classes;
    }

    /** The test framework's jars are loaded once and stay warm. The instructor's own get fresh static state with each run. */
    private static ClassLoader librariesOf(Object jars) throws IOException {
        if (!(jars instanceof Map<?, ?> given)) return ClassLoader.getSystemClassLoader();
        List<?> framework = (List<?>) given.get("framework");
        if (!FRAMEWORKS.containsKey(framework)) FRAMEWORKS.put(framework, loaderOf(framework, ClassLoader.getSystemClassLoader()));
        if (provided != null) provided.close();
        provided = loaderOf((List<?>) given.get("provided"), FRAMEWORKS.get(framework));
        return provided;
    }

    private static URLClassLoader loaderOf(List<?> paths, ClassLoader parent) throws IOException {
        URL[] urls = new URL[paths.size()];
        for (int i = 0; i < urls.length; i++) urls[i] = new File((String) paths.get(i)).toURI().toURL();
        return new URLClassLoader(urls, parent);
    }

    /** A new loader for each run gives the program fresh static state. A program that has none keeps its loader. */
    private static final class StudentLoader extends ClassLoader {
        private final Map<String, byte[]> classes;

        StudentLoader(Map<String, byte[]> classes, ClassLoader libraries) {
            super(libraries);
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
