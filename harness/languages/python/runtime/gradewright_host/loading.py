"""
Loads a script so that its functions can be called. The top level runs for real. If it reads, the host takes over
inside that read, where no `except` can stop it, and defines what the top level had not reached.
"""

from __future__ import annotations

import ast
import os
import sys
import types
from collections.abc import Callable, Iterator

from .console import flush_screen, keyboard
from .endings import FOLDER, describe, is_students, run_to_the_end
from .wire import send

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
SET_UP = (ast.Assign, ast.AnnAssign, ast.For, ast.If, ast.Try, ast.With)
FILLING_METHODS = {"append", "extend", "insert", "add", "update", "setdefault"}


def parse(path: str) -> ast.Module:
    with open(path, encoding="utf-8") as source:
        return ast.parse(source.read(), path)


def new_module(name: str, entry: str) -> types.ModuleType:
    module = types.ModuleType(name)
    module.__file__ = os.path.abspath(entry)
    # A file named like one of Python's own modules must not take its place.
    sys.modules[name if name == "__main__" or name not in sys.modules else "submission"] = module
    return module


def is_set_up(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return getattr(node.value.func, "attr", None) in FILLING_METHODS
    loops_freely = any(isinstance(inner, ast.While) for inner in ast.walk(node))
    return isinstance(node, DEFINITIONS) or (isinstance(node, SET_UP) and not loops_freely)


def unreached(body: list[ast.stmt], line: int) -> Iterator[ast.stmt]:
    """The definitions and set-up after a line. An import that was under way is made again, to bind its names."""
    for node in body:
        if node.end_lineno < line:
            continue
        if (node.lineno > line and is_set_up(node)) or isinstance(node, (ast.Import, ast.ImportFrom)):
            yield node
        elif not isinstance(node, DEFINITIONS):
            yield from unreached(getattr(node, "body", []), line)


class Loader:
    def __init__(self, entry: str, as_main: bool, use: Callable[[types.ModuleType], dict]) -> None:
        self.entry = entry
        self.module = new_module("__main__" if as_main else os.path.splitext(os.path.basename(entry))[0], entry)
        self.use = use
        self.interruption: dict | None = None
        self.left: list[tuple[ast.stmt, str, dict]] = []

    def load(self) -> dict:
        code = compile(parse(self.entry), self.entry, "exec")
        send(type="loading")
        keyboard.before_read = self.take_over
        try:
            exec(code, self.module.__dict__)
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
        return self.finish()

    def take_over(self) -> None:
        if not self.interruption:
            places, frame = [], sys._getframe()
            while frame:
                places.append((frame, frame.f_lineno))
                frame = frame.f_back
            self.note("it asked for input", places)
        run_to_the_end(self.finish)

    def note(self, why: str, innermost_first: list[tuple[types.FrameType, int]]) -> None:
        own = [(frame, line) for frame, line in innermost_first if is_students(frame.f_code.co_filename)]
        self.interruption = {"why": why, "frames": [{"file": at.f_code.co_filename, "line": line} for at, line in own]}
        for frame, line in own:
            if frame.f_code.co_name == "<module>":
                file = frame.f_code.co_filename
                body = parse(os.path.join(FOLDER, file)).body
                self.left += [(node, file, frame.f_globals) for node in unreached(body, line)]

    def finish(self, error: BaseException | None = None) -> dict:
        # A read in one of these comes back here, and goes on with the next.
        while self.left:
            node, file, scope = self.left.pop(0)
            try:
                exec(compile(ast.Module([node], []), file, "exec"), scope)
            except BaseException:
                continue
        keyboard.before_read = None
        flush_screen()
        send(type="begin", interruption=self.interruption)
        try:
            ending = self.use(self.module)
        except NameError:
            if not isinstance(error, ImportError):
                raise
            ending = {"kind": "missing"}
        # What is missing is missing because its import failed, so that is the cause to report.
        return describe(error) if ending == {"kind": "missing"} and isinstance(error, ImportError) else ending


def students_modules(first: types.ModuleType) -> list[types.ModuleType]:
    others = [each for each in list(sys.modules.values()) if is_students(getattr(each, "__file__", None) or "<none>")]
    return [first, *others]
