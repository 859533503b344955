"""Describes how a run ended, and ends it as Python would."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable

from .wire import send

FOLDER = os.getcwd()
MAX_FRAMES = 20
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
        if isinstance(error.code, str):
            print(error.code, file=sys.stderr)
        return {"kind": "exit", "status": int(error.code if isinstance(error.code, int) else bool(error.code))}
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return {"kind": "crash", "error": type(error).__name__, "message": message, "frames": frames_of(error)}


def run_to_the_end(work: Callable[[], dict], waits_for_threads: bool = False) -> None:
    """Never returns, so nothing that was running around it goes on."""
    try:
        ending = work()
    except BaseException as error:
        ending = describe(error)
    if waits_for_threads:
        threading = sys.modules.get("threading")
        if threading:
            threading._shutdown()
        atexit._run_exitfuncs()
    for stream in (sys.__stdout__, sys.__stderr__, *gc.get_objects()):
        if issubclass(type(stream), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            try:
                stream.flush()
            except Exception:
                continue
    send(type="end", ending=ending)
    real_exit(0)
