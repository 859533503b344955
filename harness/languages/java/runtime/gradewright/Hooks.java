package gradewright;

import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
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

    /** Replaces {@code new Random()}, so that a grade is the same on every run. So do the others here. */
    public static Random newRandom() {
        return new SteadyRandom(nextSeed());
    }

    public static SplittableRandom newSplittableRandom() {
        return new SplittableRandom(nextSeed());
    }

    public static SecureRandom newSecureRandom() throws NoSuchAlgorithmException {
        // This algorithm alone takes a first seed as all of its entropy.
        SecureRandom generator = SecureRandom.getInstance("SHA1PRNG");
        generator.setSeed(nextSeed());
        return generator;
    }

    public static RandomGenerator getDefault() {
        return RandomGeneratorFactory.getDefault().create(nextSeed());
    }

    public static RandomGenerator of(String name) {
        return RandomGeneratorFactory.of(name).create(nextSeed());
    }

    public static void shuffle(List<?> list) {
        shuffle(list, newRandom());
    }

    public static void shuffle(List<?> list, Random generator) {
        Collections.shuffle(list, isUnseedable(generator) ? newRandom() : generator);
        if (!Execution.current.chance.turnsShuffles || list.isEmpty()) return;
        // Where only one item is taken, a shuffle is a draw. It then turns the sorted items round by so many.
        Object first = list.get(0);
        list.sort(Comparator.comparing(String::valueOf));
        Collections.rotate(list, (int) -whole(generator, list.indexOf(first), 0, list.size()));
    }

    public static UUID randomUUID() {
        return new UUID(nextSeed() & ~0xf000L | 0x4000L, nextSeed() >>> 2 | Long.MIN_VALUE);
    }

    public static double nextGaussian(RandomGenerator generator) {
        return (isUnseedable(generator) ? newRandom() : generator).nextGaussian();
    }

    /** A line that is empty though nothing was typed for it is what nextInt() left behind. */
    public static String nextLine(Scanner scanner) {
        Console console = Execution.current.console;
        int typed = console.linesTyped();
        String line = scanner.nextLine();
        if (line.isBlank() && typed > 0 && typed == console.linesTyped()) console.noteSign("leftover line");
        return line;
    }

    static long nextSeed() {
        return Execution.current.chance.seeded.nextLong();
    }

    public static double random() {
        return Execution.current.chance.draw(0, Double.NaN);
    }

    public static int nextInt(RandomGenerator generator) {
        return (int) unbounded(generator, generator.nextInt());
    }

    public static int nextInt(RandomGenerator generator, int bound) {
        return (int) whole(generator, generator.nextInt(bound), 0, bound);
    }

    public static int nextInt(RandomGenerator generator, int origin, int bound) {
        return (int) whole(generator, generator.nextInt(origin, bound), origin, bound);
    }

    public static long nextLong(RandomGenerator generator) {
        return unbounded(generator, generator.nextLong());
    }

    public static long nextLong(RandomGenerator generator, long bound) {
        return whole(generator, generator.nextLong(bound), 0, bound);
    }

    public static long nextLong(RandomGenerator generator, long origin, long bound) {
        return whole(generator, generator.nextLong(origin, bound), origin, bound);
    }

    public static double nextDouble(RandomGenerator generator) {
        return real(generator, generator.nextDouble(), 0, 1);
    }

    public static double nextDouble(RandomGenerator generator, double bound) {
        return real(generator, generator.nextDouble(bound), 0, bound);
    }

    public static double nextDouble(RandomGenerator generator, double origin, double bound) {
        return real(generator, generator.nextDouble(origin, bound), origin, bound);
    }

    public static float nextFloat(RandomGenerator generator) {
        return Math.min((float) real(generator, generator.nextFloat(), 0, 1), Math.nextDown(1f));
    }

    public static boolean nextBoolean(RandomGenerator generator) {
        return whole(generator, generator.nextBoolean() ? 1 : 0, 0, 2) == 1;
    }

    public static IntStream ints(RandomGenerator generator, int origin, int bound) {
        if (generator == null || keeps(generator)) return generator.ints(origin, bound);
        return IntStream.generate(() -> nextInt(generator, origin, bound));
    }

    public static IntStream ints(RandomGenerator generator, long count, int origin, int bound) {
        return keeps(generator) ? generator.ints(count, origin, bound) : ints(generator, origin, bound).limit(count);
    }

    /** A generator that can be seeded keeps its own sequence unless chance is steered. */
    private static boolean keeps(RandomGenerator generator) {
        return !Execution.current.chance.steerable && !isUnseedable(generator);
    }

    private static boolean isUnseedable(RandomGenerator generator) {
        return generator instanceof ThreadLocalRandom || generator instanceof SecureRandom;
    }

    /** The generator has been asked already, so it has thrown what it would, and {@code own} is what it gave. */
    private static long whole(RandomGenerator generator, long own, long origin, long bound) {
        double size = (double) bound - origin;
        return keeps(generator) ? own : origin + (long) (draw(generator, size, (own - origin + 0.5) / size) * size);
    }

    private static long unbounded(RandomGenerator generator, long own) {
        if (keeps(generator)) return own;
        return (long) (draw(generator, 0, (Math.abs(own % Integer.MAX_VALUE) + 0.5) / Integer.MAX_VALUE) * Integer.MAX_VALUE);
    }

    private static double real(RandomGenerator generator, double own, double origin, double bound) {
        return keeps(generator) ? own : origin + draw(generator, 0, (own - origin) / (bound - origin)) * (bound - origin);
    }

    private static double draw(RandomGenerator generator, double size, double own) {
        return Execution.current.chance.draw(size, isUnseedable(generator) ? Double.NaN : own);
    }
}
