package gradewright;

import java.util.Random;

/** A Random like any other, but for a seed that was read off the clock, which would give another grade each time. */
public final class SteadyRandom extends Random {
    private static final long serialVersionUID = 1;

    public SteadyRandom(long seed) {
        super(seed);
    }

    @Override
    public synchronized void setSeed(long seed) {
        super.setSeed(Execution.current.clock.isReading(seed) ? Hooks.nextSeed() : seed);
    }
}
