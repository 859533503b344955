import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles each folder of Java by itself with every warning as an error. One JVM does them all, which is far quicker. */
public final class LintJava {
    private static final String CLASSES = "node_modules/.cache/java";
    /** The launchers need the host, which is compiled before them, and JUnit. */
    private static final String CLASS_PATH = CLASSES + ":/usr/share/java/junit-platform-console-standalone.jar";

    private LintJava() {}

    public static void main(String[] roots) throws IOException {
        Map<Path, List<String>> folders = new TreeMap<>();
        for (String root : roots) {
            try (Stream<Path> paths = Files.walk(Path.of(root))) {
                paths.filter(path -> path.toString().endsWith(".java"))
                        .forEach(path -> folders.computeIfAbsent(path.getParent(), key -> new ArrayList<>()).add(path.toString()));
            }
        }
        int failures = 0;
        for (List<String> files : folders.values()) {
            List<String> words = new ArrayList<>(List.of("-Xlint:all,-path", "-Werror", "-encoding", "UTF-8", "-d", CLASSES, "-cp", CLASS_PATH));
            words.addAll(files);
            failures += ToolProvider.getSystemJavaCompiler().run(null, null, null, words.toArray(String[]::new));
        }
        System.out.println("Linted " + folders.size() + " folders of Java.");
        System.exit(failures == 0 && !folders.isEmpty() ? 0 : 1);
    }
}
