package gradewright;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** The classes of java.base by package. javac would list them from the JDK's image, which takes half of a compile. */
public final class JdkIndex {
    private static final String FILE = "jdk.index";
    private static final String SUFFIX = ".class";
    private static final URI PLACE = URI.create("jdk:/base");

    private final String lines;
    private final Map<String, List<JavaFileObject>> listed = new HashMap<>();

    JdkIndex() throws IOException {
        try (InputStream in = JdkIndex.class.getResourceAsStream(FILE)) {
            lines = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }

    /** Writes the index beside the host's classes. Each line has a package and then its classes. */
    public static void main(String[] arguments) throws IOException {
        Map<String, StringBuilder> packages = new TreeMap<>();
        try (ModuleReader base = ModuleFinder.ofSystem().find("java.base").orElseThrow().open()) {
            for (String path : base.list().sorted().toList()) {
                int slash = path.lastIndexOf('/');
                if (slash < 0 || !path.endsWith(SUFFIX)) continue;
                String name = path.substring(0, slash).replace('/', '.');
                packages.computeIfAbsent(name, StringBuilder::new).append(' ').append(path, slash + 1, path.length() - SUFFIX.length());
            }
        }
        Files.writeString(Path.of("gradewright", FILE), "\n" + String.join("\n", packages.values()) + "\n");
    }

    List<JavaFileObject> classesOf(String packageName) {
        if (listed.containsKey(packageName)) return listed.get(packageName);
        int start = lines.indexOf("\n" + packageName + " ");
        if (start < 0) return List.of();
        List<JavaFileObject> classes = new ArrayList<>();
        for (String name : lines.substring(start + packageName.length() + 2, lines.indexOf('\n', start + 1)).split(" ")) {
            classes.add(new JdkClass(packageName + "." + name));
        }
        listed.put(packageName, classes);
        return classes;
    }

    static final class JdkClass extends SimpleJavaFileObject {
        final String binaryName;

        JdkClass(String binaryName) {
            super(PLACE, Kind.CLASS);
            this.binaryName = binaryName;
        }

        @Override
        public String getName() {
            return binaryName.replace('.', '/') + SUFFIX;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind wanted) {
            return wanted == Kind.CLASS && binaryName.endsWith("." + simpleName);
        }

        @Override
        public InputStream openInputStream() throws IOException {
            return Object.class.getModule().getResourceAsStream(getName());
        }
    }
}
