"""Runs a notebook's code cells in order. One that fails is given up, and the next goes on. It needs no host."""

from __future__ import annotations
import __future__

import ast
import builtins
import linecache
import re
import signal
import sys
import time

CELL_MARK = re.compile(r"^(?=# %% cell \d+$)", re.MULTILINE)
# The grader's clock is set back between cells, once this much time has gone.
LAP_SECONDS = 0.5
MAX_TIMEOUTS = 3
MAIN_GUARD = re.compile(r"^Compare\(left=Name\(id='__name__'.*ops=\[Eq\(\)\].*'__main__'")
IS_COROUTINE = 0x80
HAS_TIMER = hasattr(signal, "setitimer")

under_way: list[Notebook] = []


class Timeout(BaseException):
    """Not an Exception, so that the cell's own handlers let it through."""


class Shell:
    """What `get_ipython()` gives. Like a magic, whatever is asked of it is left out."""

    def __getattr__(self, name: str) -> Shell:
        return self

    def __call__(self, *args: object, **options: object) -> None:
        return None


def tell(**message: object) -> None:
    wire = sys.modules.get("gradewright_host.wire")
    if wire:
        wire.send(**message)


def names_set_by(statements: list[ast.stmt]) -> list[str]:
    names, waiting = [], list(statements)
    while waiting:
        node = waiting.pop()
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            names.append(node.name)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name.split(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif not isinstance(node, ast.comprehension):
            waiting += ast.iter_child_nodes(node)
    return names


class Notebook:
    def __init__(self, scope: dict, path: str, text: str, seconds: float) -> None:
        self.scope, self.path, self.seconds = scope, path, seconds
        self.cells = [cell for cell in CELL_MARK.split(text) if cell]
        self.lines_before = self.flags = self.timeouts = 0
        self.statements: list[ast.stmt] = []
        self.is_interrupted = False
        # The failure that keeps each name from being set.
        self.lost: dict[str, dict] = {}
        self.lap_start = time.process_time()
        linecache.cache[path] = (len(text), None, text.splitlines(True), path)

    def go_on(self) -> None:
        while self.statements or self.cells:
            if self.statements:
                self.run_statement(self.statements.pop(0))
            else:
                self.open_cell(self.cells.pop(0))
        self.set_timer(0)
        self.lap()

    def open_cell(self, cell: str) -> None:
        source, self.is_interrupted = "\n" * self.lines_before + cell, False
        self.lines_before += cell.count("\n")
        self.lap()
        self.set_timer(self.seconds if self.timeouts < MAX_TIMEOUTS else 0)
        try:
            self.statements = ast.parse(self.dedented(source), self.path).body
        except SyntaxError as error:
            self.fail(error, re.findall(r"^(?:def |class |(?=\w+ *=))(\w+)", cell, re.MULTILINE))

    @staticmethod
    def dedented(source: str) -> str:
        """IPython takes a cell whose first line is indented."""
        first = re.search(r"^([ \t]*)[^\s#]", source, re.MULTILINE)
        return re.sub(f"^{first[1]}", "", source, flags=re.MULTILINE) if first and first[1] else source

    def evaluate(self, statement: ast.stmt) -> None:
        """As in Jupyter, a main guard runs, a cell may await, and `_` is the value that a cell last ended with."""
        if isinstance(statement, ast.If) and MAIN_GUARD.search(ast.dump(statement.test)):
            self.statements[:0] = statement.body
            return
        is_shown = isinstance(statement, ast.Expr) and not self.statements
        tree, mode = (ast.Expression(statement.value), "eval") if is_shown else (ast.Module([statement], []), "exec")
        code = compile(tree, self.path, mode, self.flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        self.flags |= code.co_flags & __future__.annotations.compiler_flag
        value = eval(code, self.scope)
        if code.co_flags & IS_COROUTINE:
            value = __import__("asyncio").run(value)
        if value is not None:
            builtins._ = value

    def run_statement(self, statement: ast.stmt) -> None:
        try:
            self.evaluate(statement)
        except BaseException as error:
            if isinstance(error, SystemExit) and self.scope["__name__"] == "__main__":
                raise
            # A package that only this machine lacks, or input that nobody typed, would not stop the cell by hand.
            if self.is_interrupted or isinstance(error, (ModuleNotFoundError, EOFError)):
                self.is_interrupted = True
                self.fail(error, names_set_by([statement]))
            else:
                self.fail(error, names_set_by([statement, *self.statements]))
                self.statements = []

    def fail(self, error: BaseException, names: list[str]) -> None:
        frames, trace = [], error.__traceback__
        while trace:
            frames.insert(0, {"file": trace.tb_frame.f_code.co_filename, "line": trace.tb_lineno})
            trace = trace.tb_next
        if isinstance(error, SyntaxError):
            frames.insert(0, {"file": error.filename or self.path, "line": error.lineno or 1})
        message = re.sub(r" \(detected at line \d+\)| on line \d+", "", getattr(error, "msg", None) or str(error))
        own = [frame for frame in frames if frame["file"] == self.path]
        failure = {"error": type(error).__name__, "message": message, "frames": own[:1]}
        missed = re.match(r"name '(\w+)'", message) if isinstance(error, NameError) else None
        failure = (missed and (self.lost.get(missed[1]) or self.lost.get("*"))) or failure
        self.lost.update(dict.fromkeys(names, failure))
        tell(type="cell", names=names, **failure)

    def lap(self) -> None:
        if time.process_time() - self.lap_start > LAP_SECONDS:
            self.lap_start = time.process_time()
            tell(type="lap")

    def set_timer(self, seconds: float) -> None:
        if HAS_TIMER:
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def time_out(self, *_: object) -> None:
        self.timeouts += 1
        raise Timeout(f"it was still running at the time limit ({self.seconds} s of CPU time)")


def run(scope: dict, path: str, text: str, seconds: float) -> None:
    notebook = Notebook(scope, path, text, seconds)
    if HAS_TIMER:
        signal.signal(signal.SIGPROF, notebook.time_out)
    vars(builtins).setdefault("display", lambda *values, **_: print(*values, sep="\n"))
    vars(builtins).setdefault("get_ipython", Shell)
    under_way.append(notebook)
    notebook.go_on()
    under_way.remove(notebook)


def resume() -> None:
    """For a host that has taken over inside a read: the statement that read is dropped, and the rest are run."""
    for notebook in reversed(under_way):
        notebook.is_interrupted = True
        notebook.go_on()
