package gradewright;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Runs that follow one another with no word from the harness. They share a thread, as starting one takes longer than
 * most runs do, so they must be of a program that can reach no thread but its own.
 */
final class Series implements Runnable {
    /** The harness times each run from the end of the last, so it must hear of that soon. */
    private static final int FLUSH_MILLISECONDS = 20;

    private final Wire wire;
    private final LoadedProgram program;
    private final Iterator<?> requests;
    private final Semaphore threadEnded = new Semaphore(0);

    Series(Wire wire, LoadedProgram program, List<?> requests) {
        this.wire = wire;
        this.program = program;
        this.requests = requests.iterator();
    }

    void execute() throws InterruptedException {
        while (requests.hasNext()) {
            new Thread(this, "main").start();
            while (!threadEnded.tryAcquire(FLUSH_MILLISECONDS, TimeUnit.MILLISECONDS)) wire.send("type", "cpu", "seconds", 0);
        }
        wire.flush();
    }

    @Override
    public void run() {
        try {
            while (requests.hasNext()) {
                Map<?, ?> request = (Map<?, ?>) requests.next();
                new Execution(wire, request, this).executeHere(program.loaderFor(request));
                Thread.interrupted();
            }
        } catch (IOException | RuntimeException | Error e) {
            // The harness makes the rest one by one, in another JVM.
            Runtime.getRuntime().halt(1);
        }
        threadEnded.release();
    }

    /** A run that calls exit keeps its thread, so the rest need another. */
    void goOnAfter(Execution abandoned) {
        program.noteEnd(abandoned);
        threadEnded.release();
    }
}
