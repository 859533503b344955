package gradewright;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Calls one method in a JVM of its own, with the real stdin and stdout and untouched classes. */
public final class PlainCall {
    private static boolean readConsole;

    private PlainCall() {}

    public static void main(String[] arguments) {
        Map<?, ?> request = (Map<?, ?>) Json.read(System.getenv("GRADEWRIGHT_RUN"));
        InputStream keyboard = System.in;
        System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                readConsole = true;
                return super.read(into, offset, length);
            }
        }));
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out) {
            @Override
            public void close() {
                // The method's result must still get out.
            }
        }, false, StandardCharsets.UTF_8));
        Map<String, Object> ending = Invocation.perform(request, ClassLoader.getSystemClassLoader(), keyboard);
        ending.put("readConsole", readConsole);
        System.out.flush();
        new Wire((String) request.get("token")).send("type", "end", "ending", ending, "reusable", false);
        Runtime.getRuntime().halt(0);
    }
}
