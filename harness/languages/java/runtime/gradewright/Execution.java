package gradewright;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One run of main or of a method, ending as a whole JVM would. */
final class Execution implements Runnable {
    private static final int HEARTBEAT_MILLISECONDS = 100;
    static volatile Execution current;

    final Chance chance;
    final ProgramClock clock;
    final Console console;
    final List<Thread> shutdownHooks = new ArrayList<>();
    final Wire wire;
    volatile boolean wasAbandoned;
    volatile boolean isStopping;
    private final Map<?, ?> request;
    private final CountDownLatch over = new CountDownLatch(1);
    /** Null for a run that is made by itself. */
    private final Series series;
    private ThreadGroup threads;

    Execution(Wire wire, Map<?, ?> request, Series series) {
        this.series = series;
        this.wire = wire;
        this.request = request;
        chance = new Chance(wire, ((Double) request.get("seed")).longValue(), (Boolean) request.get("steerable"));
        clock = new ProgramClock(request.get("secondsAhead") instanceof Double seconds ? seconds.longValue() : 0);
        if (request.get("steering") instanceof Map<?, ?> steering) chance.steer(steering);
        List<?> planned = request.get("plannedLines") instanceof List<?> lines ? lines : List.of();
        console = new Console(wire, this, (Boolean) request.get("unbuffered"), planned);
        if (request.get("inputFile") instanceof String path) {
            console.redirect(path, Boolean.TRUE.equals(request.get("isLineByLine")));
        }
    }

    void execute(ClassLoader loader) throws InterruptedException {
        current = this;
        console.install();
        threads = new ThreadGroup("main");
        Thread thread = new Thread(threads, this, "main");
        thread.setContextClassLoader(loader);
        thread.start();
        // The beat shows what a stuck program has printed, and notices when the harness has gone.
        while (!over.await(HEARTBEAT_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            wire.send("type", "cpu", "seconds", (Boolean) request.get("reportCpu") ? cpuSeconds() : 0);
        }
    }

    void executeHere(ClassLoader loader) {
        current = this;
        console.install();
        Thread.currentThread().setContextClassLoader(loader);
        run();
    }

    /** Asks the harness what to type. In a series it cannot answer, so the run is given up. */
    Map<?, ?> awaitCommand() {
        if (isStopping) unwind();
        if (series != null) {
            wire.queue("type", "wait");
            unwind();
        }
        wire.send("type", "wait");
        return wire.receive();
    }

    @Override
    public void run() {
        Map<String, Object> ending =
                Invocation.perform(request, Thread.currentThread().getContextClassLoader(), console.forScanner());
        ending.put("readConsole", console.wasReadDirectly());
        if (isStopping) ending = Json.object("kind", "stopped");
        else if (request.get("method") == null) {
            for (Thread other; (other = otherThread(false)) != null; ) join(other);
            runShutdownHooks();
        }
        end(ending);
    }

    /** Ends a run that is no longer wanted. Unwinding frees its thread, unless the program catches that and reads on. */
    void unwind() {
        if (isStopping) abandon(Json.object("kind", "stopped"));
        isStopping = true;
        throw new Error("The grader has stopped this run.");
    }

    /** Ends the run from within. The thread never goes on, so no catch or finally block runs, as in a real exit. */
    void abandon(Map<String, Object> ending) {
        wasAbandoned = true;
        end(ending);
        if (series != null) series.goOnAfter(this);
        while (true) {
            Thread.interrupted();
            LockSupport.park();
        }
    }

    void runShutdownHooks() {
        List<Thread> hooks = List.copyOf(shutdownHooks);
        shutdownHooks.clear();
        for (Thread hook : hooks) hook.start();
        for (Thread hook : hooks) join(hook);
    }

    private synchronized void end(Map<String, Object> ending) {
        if (over.getCount() == 0) return;
        console.release();
        wire.queue("type", "end", "ending", ending, "reusable", otherThread(true) == null, "abandoned", wasAbandoned);
        if (series == null) wire.flush();
        over.countDown();
    }

    private Thread otherThread(boolean daemonsCount) {
        if (threads == null) return null;
        Thread[] all = new Thread[threads.activeCount() + 1];
        for (int i = threads.enumerate(all) - 1; i >= 0; i--) {
            if (all[i] != Thread.currentThread() && (daemonsCount || !all[i].isDaemon())) return all[i];
        }
        return null;
    }

    private static void join(Thread thread) {
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                continue;
            }
        }
    }

    private static double cpuSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1000.0;
    }
}
