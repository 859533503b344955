package gradewright;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a run's chance comes from: the draws that the harness chose, then a seeded generator. */
final class Chance implements Function<Stream<StackWalker.StackFrame>, String> {
    /** Enough callers to tell apart two draws that share a helper, yet few enough for recursion to repeat. */
    private static final int SITE_DEPTH = 3;

    /** No game draws so often, and reporting each draw would slow a simulation past its time limit. */
    private static final int MAX_REPORTED = 20_000;

    final boolean steerable;
    final Random seeded;
    private final Wire wire;
    private final Deque<Object> draws = new ArrayDeque<>();
    private long reported;
    private List<?> ignoredSites = List.of();
    private Object rest;
    volatile boolean turnsShuffles;

    Chance(Wire wire, long seed, boolean steerable) {
        this.wire = wire;
        this.steerable = steerable;
        seeded = new Random(seed);
    }

    synchronized void steer(Map<?, ?> steering) {
        draws.clear();
        draws.addAll((List<?>) steering.get("draws"));
        ignoredSites = (List<?>) steering.get("ignoredSites");
        rest = steering.get("rest");
        turnsShuffles = Boolean.TRUE.equals(steering.get("turnsShuffles"));
    }

    /** A number from 0 up to 1, to pick one of so many values with. The program's generator gave {@code own}, or NaN. */
    synchronized double draw(double size, double own) {
        if (!steerable || ++reported > MAX_REPORTED) return unsteered(own);
        String site = StackWalker.getInstance().walk(this);
        boolean steered = !draws.isEmpty() && !ignoredSites.contains(site);
        double fraction = steered ? (Double) draws.remove() : rest instanceof Double ? (Double) rest : unsteered(own);
        wire.queue("type", "draw", "site", site, "steered", steered, "fraction", fraction, "size", size);
        return fraction;
    }

    private double unsteered(double own) {
        return "own".equals(rest) && !Double.isNaN(own) ? own : seeded.nextDouble();
    }

    @Override
    public String apply(Stream<StackWalker.StackFrame> frames) {
        StringBuilder site = new StringBuilder();
        int depth = 0;
        for (Iterator<StackWalker.StackFrame> each = frames.iterator(); depth < SITE_DEPTH && each.hasNext(); ) {
            StackWalker.StackFrame frame = each.next();
            if (frame.getClassName().startsWith("gradewright.") || frame.getClassName().startsWith("java.")) continue;
            site.append(frame.getMethodName()).append('@').append(frame.getByteCodeIndex()).append(' ');
            depth++;
        }
        return site.toString();
    }
}
