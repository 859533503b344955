"""The line to the harness. Messages share stdout with the program's output, and are told apart by a random token."""

import json
import os

REQUEST: dict = {}
steering: dict = {"draws": [], "ignoredSites": []}


def connect(request: str, keyboard: int = 0, screen: int = 1) -> None:
    global _marker, _input, _output
    REQUEST.update(json.loads(request))
    steering.update(REQUEST.get("steering") or {})
    _marker = b"\0" + REQUEST["token"].encode()
    # Copies, so that they outlive a program that closes or reopens its own streams.
    _input = open(os.dup(keyboard), "rb")
    _output = open(os.dup(screen), "wb")


def emit(data: bytes) -> None:
    _output.write(data)
    _output.flush()


def send(**message: object) -> None:
    emit(_marker + json.dumps(message).encode() + b"\n")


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
