"""Describes how a run ended, and ends it as Python would."""

from __future__ import annotations

import _weakref
import atexit
import gc
import io
import os
import sys
from collections.abc import Callable

from .console import ErrorScreen, KeyboardFile, flush_screen
from .wire import is_forked, send

FOLDER = os.getcwd()
MAX_FRAMES = 20
# The student's modules come after this one in sys.modules.
END_OF_HOST = f"{__package__}.loading"
WRITERS = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
QUIET_AT_THE_END = {*WRITERS, io.BufferedReader, io.FileIO, ErrorScreen, KeyboardFile}
real_exit = os._exit


def is_students(file: str) -> bool:
    return not file.startswith("<") and os.path.join(FOLDER, file).startswith(FOLDER + os.sep)


def frames_of(error: BaseException) -> list[dict]:
    frames, trace = [], error.__traceback__
    while trace:
        frames.insert(0, {"file": trace.tb_frame.f_code.co_filename, "line": trace.tb_lineno})
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        frames.insert(0, {"file": error.filename or "<unknown>", "line": error.lineno or 1})
    return [frame for frame in frames if is_students(frame["file"])][:MAX_FRAMES]


def describe(error: BaseException) -> dict:
    if isinstance(error, SystemExit):
        if error.code is not None and not isinstance(error.code, int):
            tell(str(error.code))
        return {"kind": "exit", "status": int(error.code if isinstance(error.code, int) else error.code is not None)}
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return {"kind": "crash", "error": type(error).__name__, "message": message, "frames": frames_of(error)}


def tell(text: str) -> None:
    if not getattr(sys.stderr, "closed", True):
        print(text, file=sys.stderr)


def handle(error: BaseException) -> dict:
    """An error that the program's own hook deals with is no crash, unless the hook prints its traceback."""
    hook = sys.excepthook
    if isinstance(error, SystemExit) or hook is sys.__excepthook__:
        return describe(error)
    ErrorScreen.shows_traceback = False
    try:
        hook(type(error), error, error.__traceback__)
    except BaseException as second:
        return describe(second if isinstance(second, SystemExit) else error)
    return describe(error) if ErrorScreen.shows_traceback else {"kind": "exit", "status": 1}


def flush_files() -> None:
    for stream in (sys.__stdout__, sys.__stderr__, *gc.get_objects()):
        if issubclass(type(stream), WRITERS):
            try:
                stream.flush()
            except Exception:
                continue


def shut_down() -> None:
    """What Python does on its way out, but only for the program's own objects. The rest takes longer than a run."""
    threading = sys.modules.get("threading")
    if threading:
        threading._shutdown()
    atexit._run_exitfuncs()
    flush_files()
    # A stream of the program's own that stands in for one of Python's is flushed, and then put back.
    flush_screen()
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    if any(map(may_act_when_freed, set(map(type, gc.get_objects())) - QUIET_AT_THE_END)):
        free_the_program()


def may_act_when_freed(kind: type) -> bool:
    """A class of the program's own counts, since not all of its objects can be listed."""
    return hasattr(kind, "__del__") or kind is type


def free_the_program() -> None:
    left = [_weakref.ref(sys.modules.pop(name)) for name in ("__main__", *modules_of_student()) if name in sys.modules]
    gc.collect()
    for module in filter(None, [each() for each in left]):
        vars(module).update(dict.fromkeys(name for name in vars(module) if name != "__builtins__"))
    gc.collect()


def modules_of_student() -> dict[str, object]:
    # Looking at the host's own modules would make a forked run copy every page that they are on.
    later = list(iter(reversed(sys.modules).__next__, END_OF_HOST))
    modules = {name: sys.modules[name] for name in reversed(later)}
    return {name: each for name, each in modules.items() if is_students(getattr(each, "__file__", None) or "<none>")}


def run_to_the_end(work: Callable[[], dict], is_whole_program: bool = False) -> None:
    """Never returns, so nothing that was running around it goes on."""
    try:
        ending = work()
    except BaseException as error:
        ending = handle(error) if is_whole_program else describe(error)
    if is_whole_program:
        shut_down()
    flush_files()
    if is_forked():
        if ending["kind"] == "crash":
            tell(f"{ending['error']}: {ending['message']}")
        real_exit(ending.get("status", int(ending["kind"] == "crash")) & 0xFF)
    send(type="end", ending=ending)
    real_exit(0)
