"""Runs the instructor's tests with pytest, unittest or doctest, and reports on each."""

from __future__ import annotations

import ast
import copy
import importlib.util
import inspect
import json
import os
import re
import sys
import threading
import types
from collections.abc import Callable

from .console import flush_screen
from .endings import FOLDER, frames_of, is_students
from .gradescope import declared_by, settle_in, take_score
from .loading import run_quietly
from .pytest_start import import_pytest
from .wire import REQUEST, send

TESTS = REQUEST["tests"]
with open(".gradewright-tests", encoding="utf-8") as listed:
    ONLY = json.load(listed)
os.remove(".gradewright-tests")
# What to say of each name that the tests import and the program lacks.
GAPS: dict[str, str] = {}
# The function behind each test, by its place.
FUNCTIONS: dict[str, object] = {}


class Missing(BaseException):
    """Not an Exception, so that a test that expects one does not pass."""


def family_of(function: object) -> str:
    """Names the code of a test, which stays the same whatever the program's values make of the test's name."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return ""
    return f"{code.co_name}:{code.co_firstlineno}" if is_students(code.co_filename) else code.co_name


def present(**fields: object) -> dict:
    return {name: value for name, value in fields.items() if value is not None}


def enrol(tests: list, describe: Callable[[object], tuple[str, object]]) -> dict[int, str]:
    """Lists every test by its title and function. Returns the places of those that are to run, by their ids."""
    for place, test in enumerate(tests):
        title, function = describe(test)
        FUNCTIONS[str(place)] = function
        declared = declared_by(function)
        listing = {"title": title, "family": family_of(function) if function else title}
        send(type="test", name=str(place), status="listed", listing={**listing, **present(declared=declared)})
    return {id(test): str(place) for place, test in enumerate(tests) if ONLY is None or str(place) in ONLY}


def told(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "The code ended the whole program by calling exit(), so the test could not go on."
    is_plain = isinstance(error, (AssertionError, Missing)) and str(error)
    return str(error) if is_plain else f"{type(error).__name__}: {error}".rstrip(": ")


def gaps_behind(error: BaseException | None) -> list[str]:
    """A test can fail for a missing name without calling it, as when it expects an exception of that class."""
    names, trace = set(), error and error.__traceback__
    while trace:
        if os.path.basename(trace.tb_frame.f_code.co_filename) == os.path.basename(TESTS["main"]):
            names.update(trace.tb_frame.f_code.co_names)
        trace = trace.tb_next
    return [gap for name, gap in GAPS.items() if name in names]


def report(place: str, status: str, error: BaseException | None = None, message: str = "") -> None:
    if status == "started" and threading.active_count() > 1:
        send(type="sign", name="leftovers")
    message = message or (told(error) if error else "")
    message = "\n".join([message, *(gap for gap in gaps_behind(error) if gap not in message)])
    frames, score = frames_of(error) if error else [], take_score(FUNCTIONS[place])
    if status != "started":
        flush_screen()
    send(type="test", name=place, status=status, message=message, frames=frames, **present(score=score))


def stand_in(name: str, module: str) -> type:
    suffix = ".ipynb" if "gradewright_notebook" in sys.modules else ".py"
    GAPS[name] = f"{module}{suffix} has no {name}."

    def fail(*args: object, **options: object) -> None:
        raise Missing(GAPS[name])

    return type("Missing", (type,), {"__getattr__": lambda _, key: fail() if key[0] != "_" else None})(
        name, (Exception,), {"__new__": fail, "__test__": False}
    )


def fill_gaps(tree: ast.Module) -> None:
    """A name that the tests import and the program lacks must cost only the tests that use it."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and not node.level and node.module.split(".")[-1] in TESTS["modules"]:
            module = importlib.import_module(node.module)
            for alias in node.names:
                if alias.name != "*" and not hasattr(module, alias.name):
                    setattr(module, alias.name, stand_in(alias.name, node.module))


def stand_for_package(name: str) -> None:
    """Lets the program's folder be imported under a package's name, unless there is such a package."""
    parts = name.split(".")
    for length in range(1, len(parts) + 1):
        dotted = ".".join(parts[:length])
        if dotted not in sys.modules and not importlib.util.find_spec(dotted):
            sys.modules[dotted] = types.ModuleType(dotted)
            sys.modules[dotted].__path__ = [FOLDER]
            if length > 1:
                setattr(sys.modules[".".join(parts[: length - 1])], parts[length - 1], sys.modules[dotted])


def with_pytest() -> Callable[[types.ModuleType], None]:
    pytest = import_pytest(TESTS["libraries"][0])

    def describe(item: pytest.Item) -> tuple[str, object]:
        return item.nodeid.partition("::")[2].replace("::", " › "), getattr(item, "obj", None)

    class Reporter:
        failure: BaseException | None = None
        outcome: tuple = ()

        @pytest.hookimpl(trylast=True)
        def pytest_collection_modifyitems(self, items: list) -> None:
            self.places = enrol(items, describe)
            items[:] = [item for item in items if id(item) in self.places]

        def pytest_exception_interact(self, node: object, call: pytest.CallInfo) -> None:
            if not isinstance(node, pytest.Item):
                error = call.excinfo.value
                self.failure = error.__cause__ or error

        @pytest.hookimpl(hookwrapper=True)
        def pytest_runtest_protocol(self, item: pytest.Item) -> object:
            report(self.places[id(item)], "started")
            self.outcome = ("failed", None, "The test did not finish.")
            self.is_settled = False
            yield
            report(self.places[id(item)], *self.outcome)

        @pytest.hookimpl(hookwrapper=True)
        def pytest_runtest_makereport(self, call: pytest.CallInfo) -> object:
            made = (yield).get_result()
            if not self.is_settled and (not made.passed or made.when == "call"):
                self.outcome = (made.outcome, call.excinfo and call.excinfo.value)
                self.is_settled = not made.passed

    def run(_: types.ModuleType) -> None:
        # A program may have imported its tests, and pytest explains an assert only in a module that it loads itself.
        sys.modules.pop(os.path.splitext(os.path.basename(TESTS["main"]))[0], None)
        reporter = Reporter()
        flags = ["-c", "pytest.ini", "--rootdir=.", "--capture=no", "--tb=no", "-p", "no:cacheprovider", "-qq"]
        pytest.main([*flags, "-p", "no:faulthandler", "-W", "ignore", f"./{TESTS['main']}"], [reporter])
        if reporter.failure:
            raise reporter.failure

    return run


def with_unittest() -> Callable[[types.ModuleType], None]:
    import unittest
    import unittest.mock  # noqa: F401 (before a file of the program's can take its name)

    # With no main guard around it, it would end the run before any test.
    unittest.main = lambda *args, **options: None

    def describe(test: unittest.TestCase) -> tuple[str, object]:
        return " › ".join(test.id().split(".")[-2:]), getattr(test, test._testMethodName, None)

    def as_declared(tests: list) -> list:
        """unittest sorts a class's tests by name, and the names may come from the program's values."""
        kinds = list(dict.fromkeys(map(type, tests)))
        order = {kind: {name: at for at, name in enumerate(vars(kind))} for kind in kinds}
        return sorted(tests, key=lambda test: (kinds.index(type(test)), order[type(test)].get(test._testMethodName, 0)))

    def each_test(suite: unittest.TestSuite) -> list:
        nested = (each_test(each) if isinstance(each, unittest.TestSuite) else [each] for each in suite)
        return [test for tests in nested for test in tests]

    class Reporter(unittest.TestResult):
        outcome: tuple = ()
        failure: BaseException | None = None

        def settle(self, test: object, *outcome: object) -> None:
            if not isinstance(test, unittest.TestCase):
                self.failure = self.failure or (outcome[-1] if isinstance(outcome[-1], BaseException) else None)
            elif not self.outcome or self.outcome[0] == "passed":
                self.outcome = outcome

        def startTest(self, test: unittest.TestCase) -> None:
            self.outcome = ()
            report(self.places[id(test)], "started")

        def stopTest(self, test: unittest.TestCase) -> None:
            report(self.places[id(test)], *(self.outcome or ("failed", None, "The test did not finish.")))

        def addSuccess(self, test: unittest.TestCase) -> None:
            self.settle(test, "passed")

        def addError(self, test: unittest.TestCase, error: tuple) -> None:
            self.settle(test, "failed", error[1])

        def addSkip(self, test: unittest.TestCase, reason: object) -> None:
            self.settle(test, "skipped")

        def addSubTest(self, test: unittest.TestCase, part: object, error: tuple | None) -> None:
            if error:
                which = part.id()[len(test.id()) :].strip()
                self.settle(test, "failed", error[1], f"{told(error[1])}\nIn the subtest {which}")

        addFailure = addError
        addExpectedFailure = addSkip

    def run(_: types.ModuleType) -> None:
        with open(TESTS["main"], encoding="utf-8") as file:
            is_in_package = re.search(r"^from +\.", file.read(), re.MULTILINE)
        name = os.path.splitext(TESTS["main"])[0]
        module = importlib.import_module(name.replace("/", ".") if is_in_package else os.path.basename(name))
        tests = each_test(unittest.defaultTestLoader.loadTestsFromModule(module))
        reporter = Reporter()
        reporter.places = enrol(as_declared(tests), describe)
        unittest.TestSuite([test for test in tests if id(test) in reporter.places]).run(reporter)
        if reporter.failure:
            raise reporter.failure

    return run


def with_doctest() -> Callable[[types.ModuleType], None]:
    import doctest

    def docstrings(node: ast.AST, name: str) -> list[tuple[str, str]]:
        definitions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
        inner = [each for each in node.body if isinstance(each, definitions)]
        nested = [found for each in inner for found in docstrings(each, f"{name}.{each.name}".lstrip("."))]
        return [(name or "module", ast.get_docstring(node, clean=False) or ""), *nested]

    def lend_imports(body: list[ast.stmt], test: doctest.DocTest) -> None:
        """An example may use what its own file imports, though the student had no need to import it."""
        lacking = set(re.findall(r"\w+", " ".join(example.source for example in test.examples))) - set(test.globs)
        for node in body:
            for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else []:
                if (alias.asname or alias.name.split(".")[0]) in lacking:
                    alone = copy.copy(node)
                    alone.names = [alias]
                    run_quietly(alone, TESTS["main"], test.globs)

    class Reporter(doctest.DocTestRunner):
        outcome: tuple = ("passed",)

        def fail(self, example: doctest.Example, got: str, error: BaseException | None = None) -> None:
            wanted = example.want.strip() or "(nothing)"
            message = f">>> {example.source.strip()}\nExpected: {wanted}\nGot:      {got.strip() or '(nothing)'}"
            self.outcome = ("failed", error, message) if self.outcome[0] == "passed" else self.outcome

        def report_failure(self, out: object, test: object, example: doctest.Example, got: str) -> None:
            self.fail(example, got)

        def report_unexpected_exception(self, out: object, test: object, example: doctest.Example, info: tuple) -> None:
            self.fail(example, f"{info[0].__name__}: {info[1]}", info[1])

    def run(module: types.ModuleType) -> None:
        with open(TESTS["main"], encoding="utf-8") as file:
            text = file.read()
        tree = ast.parse(text) if TESTS["main"].endswith(".py") else None
        parser = doctest.DocTestParser()
        named = docstrings(tree, "") if tree else [("all", text)]
        tests = [parser.get_doctest(docstring, {}, name, None, 0) for name, docstring in named]
        tests = [test for test in tests if test.examples]
        places = enrol(tests, lambda test: (test.name, None))
        for test in (test for test in tests if id(test) in places):
            test.globs = dict(vars(module))
            lend_imports(tree.body if tree else [], test)
            report(places[id(test)], "started")
            reporter = Reporter(verbose=False)
            reporter.run(test)
            report(places[id(test)], *reporter.outcome)

    return run


def prepare() -> Callable[[types.ModuleType], dict]:
    """Loads the framework before any of the program's files can take the place of a module that it needs."""
    settle_in(TESTS["relocated"])
    run = {"pytest": with_pytest, "unittest": with_unittest, "doctest": with_doctest}[TESTS["framework"]]()

    def run_tests(module: types.ModuleType) -> dict:
        for name in TESTS["packages"]:
            stand_for_package(name)
        if TESTS["loadsEntry"]:
            sys.modules.setdefault(TESTS["entryName"], module)
        if TESTS["framework"] != "doctest":
            sys.path.insert(0, os.path.dirname(os.path.abspath(TESTS["main"])))
            with open(TESTS["main"], encoding="utf-8") as file:
                fill_gaps(ast.parse(file.read()))
        run(module)
        return {"kind": "finished"}

    return run_tests
