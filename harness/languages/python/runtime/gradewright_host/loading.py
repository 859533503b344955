"""
Loads a script so that its functions can be called. The top level runs for real. If it reads, the host takes over
inside that read, where no `except` can stop it, and defines what the top level had not reached.
"""

from __future__ import annotations

import _thread
import ast
import builtins
import os
import sys
import types
from collections.abc import Callable, Iterator

from .clock import real_sleep
from .console import flush_screen, keyboard, reopen_closed_streams
from .disguise import hide_frames
from .endings import FOLDER, describe, is_students, modules_of_student, run_to_the_end
from .wire import REQUEST, send

MAIN_THREAD = _thread.get_ident()
# When another thread reads, the top level gets this long to reach its end, or the point where it waits.
SETTLING_SECONDS = 0.1
# Between the loader and the code that stands for the top level of a script.
FRAMES_OF_USE = 3
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
SET_UP = (ast.Assign, ast.AnnAssign, ast.For, ast.If, ast.Try, ast.With)
FILLING_METHODS = {"append", "extend", "insert", "add", "update", "setdefault"}

failed_imports: list[ImportError] = []


def read_source(path: str) -> bytes:
    """As bytes, so that Python reads a coding line as it does by hand."""
    with open(path, "rb") as source:
        return source.read()


def compile_file(source: bytes | str, path: str) -> types.CodeType:
    """This module's `from __future__` must not reach the program."""
    return compile(source, path, "exec", dont_inherit=True)


def new_module(name: str, entry: str) -> types.ModuleType:
    module = types.ModuleType(name)
    module.__file__ = os.path.abspath(entry)
    if name == "__main__":
        vars(module).update(__builtins__=builtins, __annotations__={}, __cached__=None)
    # A file named like one of Python's own modules must not take its place.
    sys.modules[name if name == "__main__" or name not in sys.modules else "submission"] = module
    return module


def loops_freely(node: ast.AST) -> bool:
    return any(isinstance(inner, ast.While) for inner in ast.walk(node))


def is_set_up(node: ast.stmt, functions: dict[str, ast.FunctionDef]) -> bool:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        called = functions.get(getattr(node.value.func, "id", ""))
        if called:
            return not node.value.args and not loops_freely(called)
        return getattr(node.value.func, "attr", None) in FILLING_METHODS
    # `sum = 0` may come after the last use of the function that it hides.
    stored = [each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]
    hides_builtin = isinstance(node, ast.Assign) and any(hasattr(builtins, name) for name in stored)
    return isinstance(node, DEFINITIONS) or (isinstance(node, SET_UP) and not loops_freely(node) and not hides_builtin)


def functions_in(body: list[ast.stmt]) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef)}


def each_pair(node: ast.Assign) -> Iterator[ast.stmt]:
    """`count, rate = read(), 5` sets the rate whatever is read."""
    if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
        for target, value in zip(node.targets[0].elts, node.value.elts):  # noqa: B905 (Python 3.9 has no strict)
            yield ast.copy_location(ast.Assign([target], value), node)


def unreached(body: list[ast.stmt], line: int) -> Iterator[ast.stmt]:
    """The definitions and set-up after a line. An import that was under way is made again, to bind its names."""
    functions = functions_in(body)
    for node in body:
        if node.end_lineno < line:
            continue
        if (node.lineno > line and is_set_up(node, functions)) or isinstance(node, (ast.Import, ast.ImportFrom)):
            yield node
        elif isinstance(node, ast.Assign):
            yield from each_pair(node)
        elif not isinstance(node, DEFINITIONS):
            yield from unreached(getattr(node, "body", []), line)


def run_quietly(node: ast.stmt, file: str, scope: dict) -> None:
    """Out of turn, a statement may lack what it needs. That matters only if the function lacks it too."""
    try:
        exec(compile(ast.Module([node], []), file, "exec"), scope)
    except BaseException:
        return


class Loader:
    def __init__(self, entry: str, name: str | None, use: Callable[[types.ModuleType], dict]) -> None:
        self.entry = entry
        own_name = os.path.splitext(os.path.basename(entry))[0]
        self.module = new_module(name or own_name, entry)
        if name not in (None, "__main__"):
            sys.modules.setdefault(own_name, self.module)
        self.source = read_source(entry)
        self.code = compile_file(self.source, entry)
        self.use = use
        self.interruption: dict | None = None
        self.left: list[tuple[ast.stmt, str, dict]] = []

    def load(self) -> dict:
        send(type="loading")
        keyboard.before_read = self.take_over
        hide_frames()
        try:
            exec(self.code, self.module.__dict__)
        except SyntaxError:
            raise
        except BaseException as error:
            places, trace = [], error.__traceback__
            while trace:
                places.insert(0, (trace.tb_frame, trace.tb_lineno))
                trace = trace.tb_next
            why = "it called exit" if isinstance(error, SystemExit) else f"{type(error).__name__}: {error}"
            self.note(why, places)
            return self.finish(error)
        # A thread of the program's may be the one that reads.
        if "threading" in sys.modules:
            for thread in sys.modules["threading"].enumerate()[1:]:
                if not thread.daemon:
                    thread.join()
        return self.finish()

    def take_over(self) -> None:
        if not self.interruption:
            if _thread.get_ident() != MAIN_THREAD:
                real_sleep(SETTLING_SECONDS)
            places, frame = [], sys._current_frames()[MAIN_THREAD]
            while frame:
                places.append((frame, frame.f_lineno))
                frame = frame.f_back
            self.note("it asked for input", places)
        run_to_the_end(self.finish)

    def note(self, why: str, innermost_first: list[tuple[types.FrameType, int]]) -> None:
        own = [(frame, line) for frame, line in innermost_first if is_students(frame.f_code.co_filename)]
        self.interruption = {"why": why, "frames": [{"file": at.f_code.co_filename, "line": line} for at, line in own]}
        for frame, line in own:
            if frame.f_code.co_name == "<module>" and not frame.f_code.co_filename.lower().endswith(".ipynb"):
                file = frame.f_code.co_filename
                body = ast.parse(read_source(os.path.join(FOLDER, file)), file).body
                self.left += [(node, file, frame.f_globals) for node in unreached(body, line)]

    def restore_functions(self) -> None:
        """`total = total(prices)` leaves a number where the function was."""
        scope = vars(self.module)
        defined = [each.co_name for each in self.code.co_consts if isinstance(each, types.CodeType)]
        lost = [name for name in defined if name.isidentifier() and not callable(scope.get(name))]
        if lost:
            for name, node in functions_in(ast.parse(self.source, self.entry).body).items():
                if name in lost:
                    run_quietly(node, self.entry, scope)

    def finish(self, error: BaseException | None = None) -> dict:
        reopen_closed_streams()
        # A read in one of these comes back here, and goes on with the next.
        while self.left:
            run_quietly(*self.left.pop(0))
        if "gradewright_notebook" in sys.modules:
            sys.modules["gradewright_notebook"].resume()
        self.restore_functions()
        keyboard.before_read = None
        if isinstance(error, ImportError):
            # One function can do without an import that failed, unless it lacks a name.
            if "call" not in REQUEST.get("example", {}):
                return describe(error)
            failed_imports.append(error)
        flush_screen()
        reopen_closed_streams()
        hide_frames(FRAMES_OF_USE)
        send(type="begin", interruption=self.interruption)
        return self.use(self.module)


def students_modules(first: types.ModuleType) -> list[types.ModuleType]:
    return [first, *modules_of_student().values()]
