package gradewright;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.concurrent.TimeUnit;

/** Sleep costs no time, and moves the program's clock as if it had. The static methods stand in for the JDK's. */
public final class ProgramClock {
    /** A loop that only watches the clock is waiting too. */
    private static final int READS_BEFORE_HURRY = 200_000;
    private static final long MILLISECOND = 1_000_000;

    private long skippedNanoseconds;
    private long reads;
    private long lastMilliseconds = Long.MIN_VALUE;
    private long lastNanoseconds = Long.MIN_VALUE;

    ProgramClock(long secondsAhead) {
        skippedNanoseconds = TimeUnit.SECONDS.toNanos(secondsAhead);
    }

    boolean isReading(long seed) {
        for (long reading : new long[] {lastMilliseconds, lastNanoseconds}) {
            if (reading != Long.MIN_VALUE && (seed == reading || seed == (int) reading || seed == reading / 1000)) return true;
        }
        if (reads == 0) return false;
        long now = currentTimeMillis();
        return Math.abs(seed - now) < 60_000 || Math.abs(seed - now / 1000) < 60;
    }

    private static long offset() {
        ProgramClock clock = Execution.current.clock;
        if (++clock.reads > READS_BEFORE_HURRY) clock.skippedNanoseconds += MILLISECOND;
        return clock.skippedNanoseconds;
    }

    public static void sleep(long milliseconds) {
        if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
        sleep(TimeUnit.MILLISECONDS, milliseconds);
    }

    public static void sleep(long milliseconds, int nanoseconds) {
        sleep(milliseconds);
    }

    public static void sleep(Duration duration) {
        sleep(TimeUnit.MILLISECONDS, duration.toMillis());
    }

    public static void sleep(TimeUnit unit, long duration) {
        Execution.current.clock.skippedNanoseconds += Math.max(0, Math.min(unit.toNanos(duration), TimeUnit.DAYS.toNanos(1)));
    }

    public static long currentTimeMillis() {
        return Execution.current.clock.lastMilliseconds = System.currentTimeMillis() + offset() / MILLISECOND;
    }

    public static long nanoTime() {
        return Execution.current.clock.lastNanoseconds = System.nanoTime() + offset();
    }

    public static Date newDate() {
        return new Date(currentTimeMillis());
    }

    public static Calendar getInstance() {
        Calendar calendar = Calendar.getInstance();
        calendar.setTimeInMillis(currentTimeMillis());
        return calendar;
    }

    public static GregorianCalendar newGregorianCalendar() {
        GregorianCalendar calendar = new GregorianCalendar();
        calendar.setTimeInMillis(currentTimeMillis());
        return calendar;
    }

    private static Clock moved() {
        return Clock.offset(Clock.systemDefaultZone(), Duration.ofNanos(offset()));
    }

    public static Instant nowInstant() {
        return Instant.now(moved());
    }

    public static LocalTime nowLocalTime() {
        return LocalTime.now(moved());
    }

    public static LocalDateTime nowLocalDateTime() {
        return LocalDateTime.now(moved());
    }

    public static ZonedDateTime nowZonedDateTime() {
        return ZonedDateTime.now(moved());
    }

    public static LocalDate nowLocalDate() {
        return LocalDate.now(moved());
    }

    public static YearMonth nowYearMonth() {
        return YearMonth.now(moved());
    }

    public static Year nowYear() {
        return Year.now(moved());
    }
}
