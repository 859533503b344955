package gradewright;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * The line to the harness. Commands arrive on stdin. Messages share stdout with the program's output, which keeps the
 * two in order, and are told apart by a random token.
 */
final class Wire {
    private final BufferedReader in =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
    private final OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    private final String token;

    Wire(String token) {
        this.token = token == null ? (String) receive().get("token") : token;
    }

    Map<?, ?> receive() {
        try {
            String line = in.readLine();
            if (line != null) return (Map<?, ?>) Json.read(line);
        } catch (IOException e) {
            throw hangUp();
        }
        throw hangUp();
    }

    /** Sends a message that the harness is waiting for. */
    void send(Object... keysAndValues) {
        queue(keysAndValues);
        flush();
    }

    void queue(Object... keysAndValues) {
        String frame = "\0" + token + Json.write(Json.object(keysAndValues)) + "\n";
        byte[] bytes = frame.getBytes(StandardCharsets.ISO_8859_1);
        print(bytes, 0, bytes.length);
    }

    void print(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            throw hangUp();
        }
    }

    void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw hangUp();
        }
    }

    /** The harness has gone, so nothing may go on running. */
    private static Error hangUp() {
        Runtime.getRuntime().halt(0);
        return new AssertionError();
    }
}
