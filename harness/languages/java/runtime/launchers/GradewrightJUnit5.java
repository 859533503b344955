import gradewright.Steps;
import java.util.List;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs a class of JUnit 5 tests. The arguments are the class, then the tests to run, or none for all. A method is one
 * test, however many times it is repeated or parameterised, since its parts cannot be run apart.
 */
public final class GradewrightJUnit5 implements TestExecutionListener {
    private String current;
    private String status;
    private Throwable thrown;
    private Throwable outsideTests;

    private GradewrightJUnit5() {}

    public static void main(String[] arguments) throws Throwable {
        List<String> only = List.of(arguments).subList(1, arguments.length);
        PostDiscoveryFilter filter = test -> {
            String name = nameOf(test.getSource().orElse(null));
            return FilterResult.includedIf(name == null || only.isEmpty() || only.contains(name));
        };
        GradewrightJUnit5 listener = new GradewrightJUnit5();
        Class<?> tests = Class.forName(arguments[0], false, GradewrightJUnit5.class.getClassLoader());
        LauncherFactory.create().execute(
                LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectClass(tests))
                        .filters(filter, EngineFilter.includeEngines("junit-jupiter"))
                        .build(),
                listener);
        if (listener.outsideTests != null) throw listener.outsideTests;
    }

    private static String nameOf(TestSource source) {
        return source instanceof MethodSource method ? method.getClassName().replaceAll(".*[.$]", "") + " \u203a " + method.getMethodName() : null;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        String name = nameOf(test.getSource().orElse(null));
        if (current != null || name == null) return;
        current = test.getUniqueId();
        status = "passed";
        thrown = null;
        Steps.test(name, "started", null);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable cause = result.getThrowable().orElse(null);
        if (current == null) {
            if (outsideTests == null) outsideTests = cause;
            return;
        }
        if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL && !status.equals("failed")) {
            status = result.getStatus() == TestExecutionResult.Status.ABORTED ? "skipped" : "failed";
            thrown = cause;
        }
        if (!test.getUniqueId().equals(current)) return;
        current = null;
        Steps.test(nameOf(test.getSource().orElse(null)), status, thrown);
    }
}
