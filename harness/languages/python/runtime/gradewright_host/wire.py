"""The line to the harness. Messages share stdout with the program's output, and are told apart by a random token."""

import json
import os

REQUEST = json.loads(os.environ.pop("GRADEWRIGHT_RUN"))
MARKER = b"\0" + REQUEST["token"].encode()
steering = REQUEST.get("steering") or {"draws": [], "ignoredSites": []}

# Copies, so that they outlive a program that closes or reopens its own streams.
_input = open(os.dup(0), "rb")
_output = open(os.dup(1), "wb")


def emit(data: bytes) -> None:
    _output.write(data)
    _output.flush()


def send(**message: object) -> None:
    emit(MARKER + json.dumps(message).encode() + b"\n")


def await_line() -> bytes:
    """Asks the harness for a line. It is empty at the end of the input."""
    send(type="wait")
    line = _input.readline()
    while line.startswith(MARKER):
        steering.update(json.loads(line[len(MARKER) :]))
        line = _input.readline()
    return line
