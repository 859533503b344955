import gradewright.Steps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs a class of JUnit 5 tests. The arguments are the class, then the places of the tests to run, or none for all. A
 * method is one test, however many times it is repeated or parameterised, since its parts cannot be run apart.
 */
public final class GradewrightJUnit5 implements TestExecutionListener {
    /** The methods' unique ids. They are sorted, since a class may run its tests in a random order. */
    private final List<String> ids;
    private String current;
    private String status;
    private Throwable thrown;
    private Throwable outsideTests;

    private GradewrightJUnit5(List<String> ids) {
        this.ids = ids;
    }

    public static void main(String[] arguments) throws Throwable {
        List<String> only = List.of(arguments).subList(1, arguments.length);
        Class<?> tests = Class.forName(arguments[0], false, GradewrightJUnit5.class.getClassLoader());
        Launcher launcher = LauncherFactory.create();
        TestPlan plan = launcher.discover(requestFor(tests).build());
        List<TestIdentifier> methods = methodsAmong(plan.getRoots(), plan);
        GradewrightJUnit5 listener = new GradewrightJUnit5(methods.stream().map(TestIdentifier::getUniqueId).sorted().toList());
        for (TestIdentifier test : methods) {
            MethodSource method = (MethodSource) test.getSource().orElseThrow();
            String title = method.getClassName().replaceAll(".*[.$]", "") + " \u203a " + method.getMethodName();
            Steps.listed(listener.placeOf(test.getUniqueId()), title, title, List.of(method.getJavaMethod().getAnnotations()));
        }
        PostDiscoveryFilter filter = test -> {
            String place = listener.placeOf(test.getUniqueId().toString());
            return FilterResult.includedIf(place == null || only.isEmpty() || only.contains(place));
        };
        launcher.execute(requestFor(tests).filters(filter).build(), listener);
        if (listener.outsideTests != null) throw listener.outsideTests;
    }

    private static LauncherDiscoveryRequestBuilder requestFor(Class<?> tests) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(tests))
                .filters(EngineFilter.includeEngines("junit-jupiter"));
    }

    private static List<TestIdentifier> methodsAmong(Collection<TestIdentifier> tests, TestPlan plan) {
        List<TestIdentifier> methods = new ArrayList<>();
        for (TestIdentifier test : tests) {
            if (test.getSource().orElse(null) instanceof MethodSource) methods.add(test);
            else methods.addAll(methodsAmong(plan.getChildren(test), plan));
        }
        return methods;
    }

    private String placeOf(String id) {
        return ids.contains(id) ? String.valueOf(ids.indexOf(id)) : null;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        String place = placeOf(test.getUniqueId());
        if (place == null) return;
        current = test.getUniqueId();
        status = "passed";
        thrown = null;
        Steps.test(place, "started", null);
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
        Steps.test(placeOf(test.getUniqueId()), status, thrown);
    }
}
