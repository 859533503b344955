"""The program's keyboard and screen. Only what must be heard of or kept in order is replaced."""

from __future__ import annotations

import builtins
import errno
import io
import os
import sys
import types
from collections.abc import Callable

from .disguise import as_built_in
from .wire import REQUEST, await_line, send

KEYBOARD_NAMES = (0, "/dev/stdin", "/dev/tty", "CON")

real_open, real_read = io.open, os.read


class Keyboard:
    """Gives one line for each read, as a terminal does. It holds no lock, so a read can be entered twice."""

    rest = b""
    before_read: Callable[[], None] | None = None
    # Whether the program has closed descriptor 0.
    is_unplugged = False

    def peek(self) -> bytes:
        if not self.rest:
            if self.before_read:
                self.before_read()
            flush_screen()
            self.rest = await_line()
        return self.rest

    def take(self, size: int) -> bytes:
        line = self.peek()
        taken = line if size < 0 else line[:size]
        self.rest = line[len(taken) :]
        return taken


keyboard = Keyboard()


class KeyboardFile(io.BufferedIOBase):
    """One opening of the keyboard. It closes as a real file does."""

    mode = "rb"

    def __init__(self, name: int | str, owns_descriptor: bool = False) -> None:
        self.name, self.owns_descriptor = name, owns_descriptor

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        keyboard.is_unplugged |= self.owns_descriptor and not self.closed
        super().close()

    def check(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if keyboard.is_unplugged and self.name in (0, "<stdin>"):
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))

    def peek(self, size: int = 0) -> bytes:
        self.check()
        return keyboard.peek()

    def read1(self, size: int = -1) -> bytes:
        self.check()
        return keyboard.take(size)

    def read(self, size: int | None = -1) -> bytes:
        return b"".join(iter(self.read1, b"")) if size is None or size < 0 else self.read1(size)


class ErrorScreen(io.BufferedIOBase):
    """Sends stderr along with stdout, so that the two stay in order."""

    name = "<stderr>"
    shows_traceback = False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: bytes) -> int:
        text = bytes(data).decode(errors="replace")
        ErrorScreen.shows_traceback |= '  File "' in text
        send(type="stderr", text=text)
        return len(data)


def flush_screen() -> None:
    """A program may have wrapped its output in a buffer of its own."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            continue


def open_streams() -> None:
    keys = real_open(0, "rb", closefd=False) if REQUEST.get("isBatch") else KeyboardFile("<stdin>")
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(keys, "utf-8", "surrogateescape", None if os.name == "nt" else "\n")
    is_buffered = REQUEST.get("printsMuch", False)
    output = real_open(1, "wb", -1 if is_buffered else 0, closefd=False)
    sys.stdout = sys.__stdout__ = io.TextIOWrapper(output, "utf-8", "surrogateescape", "\n", False, not is_buffered)
    sys.stderr = sys.__stderr__ = io.TextIOWrapper(ErrorScreen(), "utf-8", "backslashreplace", "\n", False, True)


def reopen_closed_streams() -> None:
    """What a script closed on its way out, as exit() does, is open for the function that is called afterwards."""
    keyboard.is_unplugged = False
    if any(getattr(stream, "closed", False) for stream in (sys.stdin, sys.stdout, sys.stderr)):
        open_streams()


def open_keyboard_or_file(file: object, mode: str = "r", *rest: object, **options: object) -> io.IOBase:
    # A batch is a real file on stdin, but has no terminal behind it.
    names = KEYBOARD_NAMES[2:] if REQUEST.get("isBatch") and os.name != "nt" else KEYBOARD_NAMES
    if not (isinstance(file, (int, str)) and file in names and "r" in mode):
        return real_open(file, mode, *rest, **options)
    if REQUEST.get("isBatch"):
        return real_open(0, mode, *rest, **{**options, "closefd": False})
    keys = KeyboardFile(file, file == 0 and options.get("closefd", True))
    keys.check()
    return keys if "b" in mode else io.TextIOWrapper(keys, "utf-8")


def read(descriptor: int, size: int) -> bytes:
    return keyboard.take(size) if descriptor == 0 and not REQUEST.get("isBatch") else real_read(descriptor, size)


def install() -> None:
    builtins.open = io.open = as_built_in(open_keyboard_or_file)
    os.read = as_built_in(read)

    # The real getpass goes round stdin to the terminal.
    getpass = sys.modules["getpass"] = types.ModuleType("getpass")
    getpass.getpass = lambda prompt="Password: ", stream=None, **options: input(prompt)
    getpass.getuser = lambda: "student"
    getpass.GetPassWarning = UserWarning
