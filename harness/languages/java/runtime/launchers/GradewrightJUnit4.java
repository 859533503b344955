import gradewright.Steps;
import java.util.List;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs a class of JUnit 4 tests. The arguments are the class, then the tests to run, or none for all. */
public final class GradewrightJUnit4 extends RunListener {
    private String status;
    private Throwable thrown;
    private Throwable outsideTests;

    private GradewrightJUnit4() {}

    public static void main(String[] arguments) throws Throwable {
        List<String> only = List.of(arguments).subList(1, arguments.length);
        Filter filter = new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                return test.isTest() ? only.isEmpty() || only.contains(nameOf(test)) : test.getChildren().stream().anyMatch(this::shouldRun);
            }

            @Override
            public String describe() {
                return "the tests that are left";
            }
        };
        GradewrightJUnit4 listener = new GradewrightJUnit4();
        JUnitCore core = new JUnitCore();
        core.addListener(listener);
        core.run(Request.aClass(Class.forName(arguments[0], false, GradewrightJUnit4.class.getClassLoader())).filterWith(filter));
        if (listener.outsideTests != null) throw listener.outsideTests;
    }

    private static String nameOf(Description test) {
        return test.getClassName().replaceAll(".*[.$]", "") + " \u203a " + test.getMethodName();
    }

    private static boolean isReal(Description test) {
        return test.isTest() && test.getMethodName() != null && !test.getMethodName().equals("initializationError");
    }

    @Override
    public void testStarted(Description test) {
        status = "passed";
        thrown = null;
        if (isReal(test)) Steps.test(nameOf(test), "started", null);
    }

    @Override
    public void testFailure(Failure failure) {
        if (!isReal(failure.getDescription())) outsideTests = failure.getException();
        else if (thrown == null) thrown = failure.getException();
        status = "failed";
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        status = "skipped";
    }

    @Override
    public void testFinished(Description test) {
        if (isReal(test)) Steps.test(nameOf(test), status, thrown);
    }
}
