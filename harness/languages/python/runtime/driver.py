"""Runs a Python submission, an example or some tests."""
# ruff: noqa: E402 (what each import brings in is noted on the way)

import os
import sys

AT_START = set(sys.modules)
import random  # noqa: F401

BEHIND_RANDOM = set(sys.modules) - AT_START
import types

from gradewright_host import chance, clock, console, disguise, spawner
from gradewright_host.endings import run_to_the_end
from gradewright_host.examples import run_example
from gradewright_host.loading import Loader, compile_file, new_module, read_source
from gradewright_host.wire import REQUEST, connect, send


def run_program() -> dict:
    entry = REQUEST["entry"]
    # Called as a function, it takes the same room on the stack in every version of Python.
    top_level = types.FunctionType(compile_file(read_source(entry), entry), vars(new_module("__main__", entry)))
    disguise.hide_frames()
    top_level()
    return {"kind": "finished"}


def preload(modules: list[str]) -> None:
    """A course's packages take seconds to import, which are not the program's. It hears of a failure when it asks."""
    for name in modules:
        try:
            __import__(name)
        except Exception:
            continue


def main() -> None:
    console.install()
    clock.install()
    chance.install()
    request = os.environ.pop("GRADEWRIGHT_RUN", "")
    imported = {name for name in sys.modules if not name.startswith("gradewright_host")} - AT_START
    if not request:
        request = spawner.fork_for_each_run(sys.argv[1:])
    connect(request)
    console.open_streams()
    entry, call = REQUEST["entry"], REQUEST.get("example", {}).get("call")
    if REQUEST.get("secondsAhead"):
        clock.set_ahead(REQUEST["secondsAhead"])
    elif REQUEST["waitsByDates"]:
        clock.move_dates()
    chance.seed_all()
    if REQUEST.get("mayDraw"):
        chance.report_draws()
    preload(REQUEST.get("preloaded", []))
    use = run_example if "example" in REQUEST else None
    if "tests" in REQUEST:
        from gradewright_host import testing

        use = testing.prepare()
    sys.path[:1] = [os.path.dirname(os.path.abspath(entry)), os.getcwd()]
    sys.argv[0] = entry
    disguise.yield_to_own_modules(imported, BEHIND_RANDOM, has_framework="tests" in REQUEST)
    send(type="ready")
    if "tests" in REQUEST and not REQUEST["tests"]["loadsEntry"]:
        run_to_the_end(lambda: use(types.ModuleType("unloaded")))
    if use:
        name = "__main__" if (call or {}).get("variant") == "as main" else REQUEST.get("tests", {}).get("moduleName")
        run_to_the_end(lambda: Loader(entry, name, use).load())
    run_to_the_end(run_program, is_whole_program=True)


main()
