"""The program's keyboard and screen."""

from __future__ import annotations

import builtins
import io
import os
import sys
import types
from collections.abc import Callable

from .wire import await_line, emit, send

KEYBOARD_NAMES = (0, "/dev/stdin", "/dev/tty", "CON")


class Keyboard(io.BufferedIOBase):
    """Gives one line for each read, as a terminal does. It holds no lock, so a read can be entered twice."""

    name = "<stdin>"
    rest = b""
    before_read: Callable[[], None] | None = None

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        pass

    def peek(self, size: int = 0) -> bytes:
        if not self.rest:
            if self.before_read:
                self.before_read()
            flush_screen()
            self.rest = await_line()
        return self.rest

    def read1(self, size: int = -1) -> bytes:
        line = self.peek()
        taken = line if size < 0 else line[:size]
        self.rest = line[len(taken) :]
        return taken

    def read(self, size: int | None = -1) -> bytes:
        return b"".join(iter(self.read1, b"")) if size is None or size < 0 else self.read1(size)


class Screen(io.BufferedIOBase):
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor

    def close(self) -> None:
        pass

    def write(self, data: bytes) -> int:
        if self.descriptor == 1:
            emit(bytes(data))
        else:
            send(type="stderr", text=bytes(data).decode(errors="replace"))
        return len(data)


keyboard = Keyboard()


def flush_screen() -> None:
    """A program may have wrapped its output in a buffer of its own."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            continue


def open_streams() -> None:
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(keyboard, "utf-8")
    screens = [io.TextIOWrapper(Screen(number), "utf-8", "replace", "\n", write_through=True) for number in (1, 2)]
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__ = screens


def install() -> None:
    open_streams()
    real_open, real_read = io.open, os.read

    def open_keyboard_or_file(file: object, mode: str = "r", *rest: object, **options: object) -> io.IOBase:
        if isinstance(file, (int, str)) and file in KEYBOARD_NAMES and "r" in mode:
            return keyboard if "b" in mode else io.TextIOWrapper(keyboard, "utf-8")
        return real_open(file, mode, *rest, **options)

    builtins.open = io.open = open_keyboard_or_file
    os.read = lambda descriptor, size: keyboard.read1(size) if descriptor == 0 else real_read(descriptor, size)

    # The real getpass goes round stdin to the terminal.
    getpass = sys.modules["getpass"] = types.ModuleType("getpass")
    getpass.getpass = lambda prompt="Password: ", stream=None, **options: input(prompt)
    getpass.getuser = lambda: "student"
    getpass.GetPassWarning = UserWarning
