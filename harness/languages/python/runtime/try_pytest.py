"""Runs two tests with the pytest in a folder, and prints the paths of the packages that it is made of."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from gradewright_host.pytest_start import import_pytest

# An old pytest imports on a new Python, and fails only when it rewrites an assert.
TESTS = "def test_passes():\n    assert 1 == 1\n\n\ndef test_fails():\n    assert [1] == [2]\n"


class Observer:
    def __init__(self) -> None:
        self.outcomes: list[str] = []
        self.error: BaseException | None = None

    def pytest_runtest_logreport(self, report: object) -> None:
        if report.when == "call":
            self.outcomes.append(report.outcome)

    def pytest_exception_interact(self, call: object) -> None:
        self.error = call.excinfo.value

    def pytest_internalerror(self, excinfo: object) -> None:
        self.error = excinfo.value


def run_tests(folder: str) -> None:
    pytest, observer = import_pytest(folder), Observer()
    with tempfile.TemporaryDirectory() as place:
        Path(place, "pytest.ini").write_text("[pytest]\n")
        Path(place, "test_trial.py").write_text(TESTS)
        flags = ["-c", os.path.join(place, "pytest.ini"), "-p", "no:cacheprovider", "-W", "ignore", "-qq", "--tb=no"]
        status = pytest.main([*flags, place], [observer])
    if observer.outcomes != ["passed", "failed"]:
        raise observer.error or RuntimeError(f"pytest ended with status {int(status)}")


def declared_needs() -> list[str]:
    """It loads some only for some tests, or on other systems."""
    names = ["pytest"]
    for name in names:
        try:
            lines = importlib.metadata.requires(name) or []
        except importlib.metadata.PackageNotFoundError:
            continue
        needs = {re.match(r"[\w-]+", line)[0].replace("-", "_") for line in lines if "extra" not in line}
        names += sorted(needs - set(names))
    return names


def path_of(name: str) -> Path | None:
    spec = sys.modules[name].__spec__ if name in sys.modules else importlib.util.find_spec(name)
    if not spec or not spec.has_location:
        return None
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)


def main(folder: str) -> None:
    before = set(sys.modules)
    run_tests(folder)
    loaded = [name for name, module in sys.modules.items() if name not in before and hasattr(module, "__spec__")]
    paths = filter(None, (path_of(name) for name in {*loaded, *declared_needs()} if "." not in name))
    own = [path for path in paths if path.parent == Path(folder) or path.parent.name.endswith("-packages")]
    print("\n" + json.dumps(sorted(map(str, own))))


main(sys.argv[1])
