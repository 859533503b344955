import gradewright.Steps;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs a class of JUnit 4 tests. The arguments are the class, then the places of the tests to run, or none for all. */
public final class GradewrightJUnit4 extends RunListener {
    /** Two sets of parameters may have one name, and their descriptions are then equal. */
    private final Map<Description, String> places = new IdentityHashMap<>();
    /** For a runner that describes a test afresh each time. */
    private final Map<Description, String> placesOfEquals = new HashMap<>();
    private String status;
    private Throwable thrown;
    private Throwable outsideTests;

    private GradewrightJUnit4() {}

    public static void main(String[] arguments) throws Throwable {
        List<String> only = List.of(arguments).subList(1, arguments.length);
        GradewrightJUnit4 listener = new GradewrightJUnit4();
        Runner runner = Request.aClass(Class.forName(arguments[0], false, GradewrightJUnit4.class.getClassLoader())).getRunner();
        listener.enrol(runner.getDescription());
        Filter filter = new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                if (!test.isTest()) return test.getChildren().stream().anyMatch(this::shouldRun);
                String place = listener.placeOf(test);
                return only.isEmpty() || place == null || only.contains(place);
            }

            @Override
            public String describe() {
                return "the tests that are left";
            }
        };
        try {
            filter.apply(runner);
        } catch (NoTestsRemainException none) {
            return;
        }
        JUnitCore core = new JUnitCore();
        core.addListener(listener);
        core.run(runner);
        if (listener.outsideTests != null) throw listener.outsideTests;
    }

    private void enrol(Description test) {
        test.getChildren().forEach(this::enrol);
        if (!isReal(test)) return;
        String place = String.valueOf(places.size());
        places.put(test, place);
        placesOfEquals.putIfAbsent(test, place);
        String title = test.getClassName().replaceAll(".*[.$]", "") + " \u203a " + test.getMethodName();
        Steps.listed(place, title, title.replaceAll("(?s)[\\[(].*", ""), test.getAnnotations());
    }

    private String placeOf(Description test) {
        return places.getOrDefault(test, placesOfEquals.get(test));
    }

    private void report(Description test, String news, Throwable cause) {
        if (!isReal(test)) return;
        // A runner may start a test that it never described.
        if (placeOf(test) == null) enrol(test);
        Steps.test(placeOf(test), news, cause);
    }

    private static boolean isReal(Description test) {
        return test.isTest() && test.getMethodName() != null && !test.getMethodName().equals("initializationError");
    }

    @Override
    public void testStarted(Description test) {
        status = "passed";
        thrown = null;
        report(test, "started", null);
    }

    @Override
    public void testFailure(Failure failure) {
        if (isReal(failure.getDescription())) {
            if (thrown == null) thrown = failure.getException();
        } else if (outsideTests == null) outsideTests = failure.getException();
        status = "failed";
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        status = "skipped";
    }

    @Override
    public void testFinished(Description test) {
        report(test, status, thrown);
    }
}
