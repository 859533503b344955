"""Runs a Python submission, or one of its functions, and reports what happened. It knows no expected value."""

import ast
import atexit
import gc
import io
import json
import os
import random
import sys
import threading
import time
import types

REQUEST = json.loads(os.environ.pop("GRADEWRIGHT_RUN"))
MARKER = b"\0" + REQUEST["token"].encode()
SITE_DEPTH = 3
real_stdin = open(0, "rb", closefd=False)
real_stdout = open(1, "wb", closefd=False)
chance = REQUEST.get("steering") or {"draws": [], "ignoredSites": []}


def emit(data: bytes) -> None:
    real_stdout.write(data)
    real_stdout.flush()


def send(**message: object) -> None:
    emit(MARKER + json.dumps(message).encode() + b"\n")


class Keyboard(io.RawIOBase):
    """Gives one line for each read, as a terminal does."""

    rest = b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, into: memoryview) -> int:
        if not self.rest:
            send(type="wait")
            self.rest = real_stdin.readline()
            while self.rest.startswith(MARKER):
                chance.update(json.loads(self.rest[len(MARKER) :]))
                self.rest = real_stdin.readline()
        count = min(len(into), len(self.rest))
        into[:count], self.rest = self.rest[:count], self.rest[count:]
        return count


class Screen(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor

    def write(self, data: bytes) -> int:
        if self.descriptor == 1:
            emit(bytes(data))
        else:
            send(type="stderr", text=bytes(data).decode(errors="replace"))
        return len(data)


class SteeredRandom(random.Random):
    def random(self) -> float:
        frame, callers = sys._getframe(), []
        while frame and len(callers) < SITE_DEPTH:
            if frame.f_code.co_filename not in (__file__, random.__file__):
                callers.append(f"{frame.f_code.co_name}@{frame.f_lasti}")
            frame = frame.f_back
        site = " ".join(callers)
        steered = bool(chance["draws"]) and site not in chance["ignoredSites"]
        send(type="draw", site=site, steered=steered)
        return chance["draws"].pop(0) if steered else super().random()

    def _randbelow(self, bound: int) -> int:
        return int(self.random() * bound)


def install() -> None:
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    sys.stdout, sys.stderr = (io.TextIOWrapper(Screen(n), "utf-8", "replace", "\n", write_through=True) for n in (1, 2))
    sys.path[:1] = [os.path.dirname(os.path.abspath(REQUEST["entry"])), os.getcwd()]
    sys.argv[0] = REQUEST["entry"]
    real_sleep = time.sleep
    time.sleep = lambda seconds: real_sleep(seconds if threading.active_count() > 1 else 0)
    random.seed(REQUEST["seed"])
    if REQUEST["steerable"]:
        steered = SteeredRandom(REQUEST["seed"])
        for name in ("random", "randint", "randrange", "choice", "choices", "uniform"):
            setattr(random, name, getattr(steered, name))


def load_definitions(tree: ast.Module, scope: dict) -> None:
    """Runs what defines things, and leaves out what would start the program."""
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    starters = {"input", "stdin", "main", "exit"}
    for _ in functions:
        starters |= {node.name for node in functions if mentions(node, starters)}
    for node in tree.body:
        defines = isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))
        fills = isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.For, ast.Try))
        if defines or (fills and not mentions(node, starters)):
            try:
                exec(compile(ast.Module([node], []), REQUEST["entry"], "exec"), scope)
            except Exception:
                if defines:
                    raise


def mentions(tree: ast.AST, names: set) -> bool:
    return any(getattr(node, "id", None) in names or getattr(node, "attr", None) in names for node in ast.walk(tree))


def call_function(scope: dict, call: dict) -> dict:
    import inspect

    function = next((scope[name] for name in call["names"] if callable(scope.get(name))), None)
    if function is None:
        return {"kind": "missing"}
    given = iter(call["args"])
    makers = {"Scanner": lambda: sys.stdin, "Random": lambda: random.Random(next(given))}
    args = [makers.get(kind, lambda: next(given))() for kind in call["params"]]
    try:
        inspect.signature(function).bind(*args)
    except TypeError:
        return {"kind": "missing", "found": f"{function.__name__}{inspect.signature(function)}"}
    send(type="begin")
    value = function(*args)
    try:
        return {"kind": "finished", "json": json.dumps(value, default=repr, allow_nan=False)}
    except (TypeError, ValueError):
        return {"kind": "finished", "json": json.dumps(repr(value))}


def run() -> dict:
    call = REQUEST.get("call")
    module = types.ModuleType("submission" if call else "__main__")
    module.__file__ = os.path.abspath(REQUEST["entry"])
    sys.modules[module.__name__] = module
    try:
        with open(REQUEST["entry"], encoding="utf-8") as source:
            tree = ast.parse(source.read(), REQUEST["entry"])
        if call:
            load_definitions(tree, module.__dict__)
            return call_function(module.__dict__, call)
        exec(compile(tree, REQUEST["entry"], "exec"), module.__dict__)
        return {"kind": "finished", "json": "null"}
    except SystemExit as request:
        if isinstance(request.code, str):
            print(request.code, file=sys.stderr)
        return {"kind": "exit", "status": request.code if isinstance(request.code, int) else int(bool(request.code))}
    except BaseException as error:
        return describe_crash(error)


def describe_crash(error: BaseException) -> dict:
    frames, trace = [], error.__traceback__
    while trace:
        frames.insert(0, {"file": trace.tb_frame.f_code.co_filename, "line": trace.tb_lineno})
        trace = trace.tb_next
    message = str(error)
    if isinstance(error, SyntaxError):
        frames, message = [{"file": error.filename or "", "line": error.lineno or 1}], error.msg
    own = [frame for frame in frames if os.path.abspath(frame["file"]).startswith(os.getcwd())]
    return {"kind": "crash", "error": type(error).__name__, "message": message, "frames": own[:20]}


def finish_as_python_would() -> None:
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    for stream in gc.get_objects():
        if isinstance(stream, io.IOBase) and not isinstance(stream, Keyboard):
            try:
                stream.flush()
            except (OSError, ValueError):
                continue


install()
ending = run()
finish_as_python_would()
send(type="end", ending=ending)
os._exit(0)
