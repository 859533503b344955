"""The line to the harness. Messages share stdout with the program's output, and are told apart by a random token."""

from __future__ import annotations

import json
import os
from collections.abc import Callable

REQUEST: dict = {}
steering: dict = {"draws": [], "ignoredSites": []}
# Each gives a message to send first, if it has one, whenever the harness is about to judge what has happened so far.
bulletins: list[Callable[[], dict | None]] = []
JUDGED = ("wait", "took", "step", "test", "end")

# Kept now, because the keyboard replaces it, and a test may.
real_open = open


def connect(request: str) -> None:
    global _marker, _input, _output, _process
    _process = os.getpid()
    REQUEST.update(json.loads(request))
    steering.update(REQUEST.get("steering") or {})
    _marker = b"\0" + REQUEST["token"].encode()
    # Copies, so that they outlive a program that closes or reopens its own streams.
    _input = real_open(os.dup(0), "rb")
    _output = real_open(os.dup(1), "wb")


def is_forked() -> bool:
    """Whether this is a child that the program made."""
    return os.getpid() != _process


def send(**message: object) -> None:
    earlier = [bulletin() for bulletin in bulletins] if message["type"] in JUDGED else []
    if message["type"] in JUDGED[2:]:
        earlier.append(peak())
    _output.write(b"".join(_marker + json.dumps(each).encode() + b"\n" for each in (*earlier, message) if each))
    _output.flush()


def peak() -> dict | None:
    """The most memory that the process has held, without the files that it maps."""
    try:
        with real_open("/proc/self/status", "rb", 0) as file:
            status = file.read(4096)
        most, files = (int(status.split(field, 1)[1].split(None, 1)[0]) for field in (b"VmHWM:", b"RssFile:"))
    except (OSError, IndexError):
        return None
    return {"type": "peak", "megabytes": (most - files) >> 10}


def await_line() -> bytes:
    """Asks the harness for a line. It is empty at the end of the input."""
    if REQUEST.get("plannedLines"):
        send(type="took")
        return REQUEST["plannedLines"].pop(0).encode(errors="replace") + b"\n"
    send(type="wait")
    line = _input.readline()
    while line.startswith(_marker):
        steering.update(json.loads(line[len(_marker) :]))
        line = _input.readline()
    return line
