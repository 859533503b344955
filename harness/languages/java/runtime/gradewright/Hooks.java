package gradewright;

import java.security.SecureRandom;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Stands in for the JDK at the call sites that redirect.ts rewrites. A receiver becomes the first parameter. */
public final class Hooks {
    private Hooks() {}

    public static void exit(int status) {
        Execution.current.runShutdownHooks();
        halt(null, status);
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        Execution.current.abandon(Json.object("kind", "exit", "status", status));
    }

    public static void addShutdownHook(Runtime runtime, Thread hook) {
        Execution.current.shutdownHooks.add(hook);
    }

    public static boolean removeShutdownHook(Runtime runtime, Thread hook) {
        return Execution.current.shutdownHooks.remove(hook);
    }

    public static void sleep(long milliseconds) {
        if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
    }

    public static void sleep(TimeUnit unit, long duration) {
        // Suspense costs no time.
    }

    /** Replaces {@code new Random()}, so that a grade is the same on every run. */
    public static Random newRandom() {
        return new Random(Execution.current.chance.seeded.nextLong());
    }

    public static double random() {
        return Execution.current.chance.draw();
    }

    public static int nextInt(RandomGenerator generator) {
        return keeps(generator) ? generator.nextInt() : (int) (random() * Integer.MAX_VALUE);
    }

    public static int nextInt(RandomGenerator generator, int bound) {
        return keeps(generator) || bound <= 0 ? generator.nextInt(bound) : (int) between(0, bound);
    }

    public static int nextInt(RandomGenerator generator, int origin, int bound) {
        return keeps(generator) || bound <= origin ? generator.nextInt(origin, bound) : (int) between(origin, bound);
    }

    public static long nextLong(RandomGenerator generator) {
        return keeps(generator) ? generator.nextLong() : between(0, Integer.MAX_VALUE);
    }

    public static long nextLong(RandomGenerator generator, long bound) {
        return keeps(generator) || bound <= 0 ? generator.nextLong(bound) : between(0, bound);
    }

    public static long nextLong(RandomGenerator generator, long origin, long bound) {
        return keeps(generator) || bound <= origin ? generator.nextLong(origin, bound) : between(origin, bound);
    }

    public static double nextDouble(RandomGenerator generator) {
        return keeps(generator) ? generator.nextDouble() : random();
    }

    public static double nextDouble(RandomGenerator generator, double bound) {
        return keeps(generator) ? generator.nextDouble(bound) : random() * bound;
    }

    public static double nextDouble(RandomGenerator generator, double origin, double bound) {
        return keeps(generator) ? generator.nextDouble(origin, bound) : origin + random() * (bound - origin);
    }

    public static float nextFloat(RandomGenerator generator) {
        return keeps(generator) ? generator.nextFloat() : Math.min((float) random(), Math.nextDown(1f));
    }

    public static boolean nextBoolean(RandomGenerator generator) {
        return keeps(generator) ? generator.nextBoolean() : random() >= 0.5;
    }

    public static IntStream ints(RandomGenerator generator, int origin, int bound) {
        if (keeps(generator)) return generator.ints(origin, bound);
        return IntStream.generate(() -> nextInt(generator, origin, bound));
    }

    public static IntStream ints(RandomGenerator generator, long count, int origin, int bound) {
        return keeps(generator) ? generator.ints(count, origin, bound) : ints(generator, origin, bound).limit(count);
    }

    /** A generator that can be seeded keeps its own sequence unless chance is steered. A null one still throws. */
    private static boolean keeps(RandomGenerator generator) {
        if (generator == null) return true;
        return !Execution.current.chance.steerable && !(generator instanceof ThreadLocalRandom || generator instanceof SecureRandom);
    }

    private static long between(long origin, long bound) {
        return origin + (long) (random() * (bound - origin));
    }
}
