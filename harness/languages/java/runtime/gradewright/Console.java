package gradewright;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The program's screen and keyboard. Each read gets at most one line, as it does from a terminal. */
final class Console {
    /** Readers ask once whether more is ready. A program that keeps asking is waiting for a line. */
    private static final int POLLS_BEFORE_WAITING = 30;

    private final Wire wire;
    private final Execution run;
    private final boolean unbuffered;
    private final Iterator<?> planned;
    /** Null unless the input is a batch. */
    private InputStream batch;
    private boolean isLineByLine;
    private byte[] line = {};
    private int next;
    private boolean closed;
    private boolean ended;
    private boolean readDirectly;
    private boolean isAtLineStart = true;
    private int linesTyped;
    private int emptyPolls;

    Console(Wire wire, Execution run, boolean unbuffered, List<?> planned) {
        this.planned = planned.iterator();
        this.wire = wire;
        this.run = run;
        this.unbuffered = unbuffered;
    }

    /** Takes all the input from a file, and none from the harness. */
    void redirect(String path, boolean lineByLine) {
        isLineByLine = lineByLine;
        try {
            batch = new FileInputStream(path) {
                @Override
                public void close() throws IOException {
                    if (!ended) noteSign("keyboard closed");
                    super.close();
                }
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JVM outlives the run, and so would its open file. */
    void release() {
        if (batch == null) return;
        ended = true;
        try {
            batch.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void install() {
        System.setIn(new BufferedInputStream(batch == null || isLineByLine ? new Keyboard(true) : batch));
        System.setOut(new PrintStream(new Screen(false), false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new Screen(true), false, StandardCharsets.UTF_8));
    }

    /** The same keyboard, for the Scanner that a method is given. */
    InputStream forScanner() {
        return new Keyboard(false);
    }

    int linesTyped() {
        return linesTyped;
    }

    void noteSign(String name) {
        wire.queue("type", "sign", "name", name);
    }

    boolean wasReadDirectly() {
        return readDirectly;
    }

    private synchronized int take(byte[] into, int offset, int length) throws IOException {
        if (closed) throw new IOException("Stream closed");
        if (length == 0) return 0;
        emptyPolls = 0;
        if (next == line.length && !ended) awaitLine();
        if (ended) return -1;
        int count = Math.min(length, restOfLine());
        if (isAtLineStart) linesTyped++;
        isAtLineStart = line[next + count - 1] == '\n';
        System.arraycopy(line, next, into, offset, count);
        next += count;
        return count;
    }

    /** A batch is held whole. */
    private int restOfLine() {
        int end = next;
        while (end < line.length && line[end++] != '\n') continue;
        return end - next;
    }

    private void awaitLine() throws IOException {
        if (batch != null) {
            line = batch.readAllBytes();
            next = 0;
            ended = line.length == 0;
            return;
        }
        if (planned.hasNext()) {
            wire.queue("type", "took");
            if (unbuffered) wire.flush();
            line = (planned.next() + "\n").getBytes(StandardCharsets.UTF_8);
            next = 0;
            return;
        }
        Map<?, ?> command = run.awaitCommand();
        while (command.containsKey("draws")) {
            run.chance.steer(command);
            command = wire.receive();
        }
        if (command.containsKey("stop")) run.unwind();
        ended = command.containsKey("endInput");
        line = ended ? new byte[0] : (command.get("line") + "\n").getBytes(StandardCharsets.UTF_8);
        next = 0;
    }

    private final class Keyboard extends InputStream {
        private final boolean isSystemIn;

        Keyboard(boolean isSystemIn) {
            this.isSystemIn = isSystemIn;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            readDirectly |= isSystemIn;
            return take(into, offset, length);
        }

        @Override
        public int available() throws IOException {
            if (isAtLineStart && ++emptyPolls <= POLLS_BEFORE_WAITING) return 0;
            if (next == line.length && !ended) awaitLine();
            return restOfLine();
        }

        @Override
        public void close() {
            closed = true;
            noteSign("keyboard closed");
        }
    }

    private final class Screen extends OutputStream {
        private final boolean isError;

        Screen(boolean isError) {
            this.isError = isError;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            // A program that prints between its polls is busy with something else.
            if (emptyPolls > 1 && length > 1) emptyPolls = 1;
            if (isError) wire.queue("type", "stderr", "text", new String(bytes, offset, length, StandardCharsets.UTF_8));
            else wire.print(bytes, offset, length);
            if (unbuffered) wire.flush();
        }
    }
}
