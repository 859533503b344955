package gradewright;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles one submission after another, in memory. It runs nothing of theirs, and they see only the JDK and the instructor's jars. */
public final class CompilerHost {
    private final JdkIndex index = new JdkIndex();
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager jdk = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);

    private CompilerHost() throws IOException {
        jdk.setLocation(StandardLocation.CLASS_PATH, List.of());
        jdk.setLocation(StandardLocation.SOURCE_PATH, List.of());
    }

    public static void main(String[] arguments) throws IOException {
        Wire wire = new Wire(null);
        CompilerHost compiler = new CompilerHost();
        wire.send("type", "ready");
        while (true) {
            Map<?, ?> request = wire.receive();
            wire.send("type", "compiled", "output", compiler.compile((List<?>) request.get("sources"), (List<?>) request.get("options"), (List<?>) request.get("jars")));
        }
    }

    private Map<String, Object> compile(List<?> texts, List<?> options, List<?> jars) throws IOException {
        List<File> classPath = new ArrayList<>();
        if (jars != null) for (Object jar : jars) classPath.add(new File((String) jar));
        jdk.setLocation(StandardLocation.CLASS_PATH, classPath);
        List<Source> sources = new ArrayList<>();
        for (Object text : texts) sources.add(new Source(sources.size(), (Map<?, ?>) text));
        List<String> flags = new ArrayList<>(List.of("-proc:none", "-implicit:none", "-nowarn", "-g", "-XDstringConcat=inline"));
        for (Object option : options) flags.add((String) option);

        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        ClassCollector collector = new ClassCollector(jdk);
        JavacTask task = (JavacTask) javac.getTask(Writer.nullWriter(), collector, diagnostics, flags, null, sources);
        List<Object> methods = new ArrayList<>();
        int file = 0;
        for (CompilationUnitTree unit : task.parse()) {
            new MethodScanner(file++, unit, Trees.instance(task).getSourcePositions(), methods).scan(unit, null);
        }
        boolean parsed = errors(diagnostics).isEmpty();
        if (parsed) task.generate();
        return Json.object("classes", collector.classes, "errors", errors(diagnostics), "methods", methods, "parsed", parsed);
    }

    private static List<Object> errors(DiagnosticCollector<JavaFileObject> diagnostics) {
        List<Object> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> each : diagnostics.getDiagnostics()) {
            if (each.getKind() != Diagnostic.Kind.ERROR) continue;
            errors.add(Json.object(
                    "file", each.getSource() instanceof Source source ? source.index : 0,
                    "line", each.getLineNumber(),
                    "position", each.getPosition(),
                    "message", each.getMessage(Locale.ROOT)));
        }
        return errors;
    }

    private static final class Source extends SimpleJavaFileObject {
        final int index;
        private final String text;

        Source(int index, Map<?, ?> source) {
            super(URI.create("source:/" + index + "/" + source.get("name")), Kind.SOURCE);
            this.index = index;
            text = (String) source.get("text");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }

    private final class ClassCollector extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, String> classes = new TreeMap<>();

        ClassCollector(JavaFileManager jdk) {
            super(jdk);
        }

        /** javac would otherwise search every module for plug-ins, at each compile. */
        @Override
        public ClassLoader getClassLoader(Location where) {
            return new ClassLoader(null) {
                @Override
                public Enumeration<URL> getResources(String name) {
                    return Collections.emptyEnumeration();
                }
            };
        }

        @Override
        public Iterable<JavaFileObject> list(Location where, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
            boolean isIndexed = where.getName().equals("SYSTEM_MODULES[java.base]") && !recurse && !packageName.isEmpty();
            if (!isIndexed) return super.list(where, packageName, kinds, recurse);
            return kinds.contains(JavaFileObject.Kind.CLASS) ? index.classesOf(packageName) : List.of();
        }

        @Override
        public String inferBinaryName(Location where, JavaFileObject file) {
            return file instanceof JdkIndex.JdkClass indexed ? indexed.binaryName : super.inferBinaryName(where, file);
        }

        @Override
        public boolean contains(Location location, FileObject file) {
            return true;
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location where, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("class:/output"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                        }
                    };
                }
            };
        }
    }
}
