"""Serves as the first process of a sandbox that is used again. It never sees a request or a student's code."""

from __future__ import annotations

import _signal
import gc
import json
import os
import sys

SIGNAL_BASE = 128
# Kept now, because the keyboard replaces it.
real_read = os.read


def fork_for_each_run(pipes: list[str]) -> str:
    """Returns only in a child, with its request. The pipes are those of its stdout and stderr."""
    # As any other process, it would end all of the user's.
    if os.getpid() != 1:
        sys.exit("This only runs as the first process of a sandbox.")
    # With no handler, the first process takes no signal from inside the sandbox.
    on_interrupt = _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    # A child that looked through these objects would have to copy every page that they are on.
    gc.freeze()
    os.write(1, b"ready\n")
    while real_read(0, 1):
        child = os.fork()
        if child == 0:
            _signal.signal(_signal.SIGINT, on_interrupt)
            return take_order(pipes)
        status = wait_for(child)
        end_the_rest()
        os.write(1, b"%d\n" % status)
    os._exit(0)


def take_order(pipes: list[str]) -> str:
    order = b""
    while not order.endswith(b"\n"):
        order += real_read(0, 2**14) or os._exit(1)
    sys.argv[1:], request, stdin = json.loads(order)
    opened = [os.open(path, os.O_WRONLY if number else os.O_RDONLY) for number, path in enumerate([stdin, *pipes])]
    os.write(1, b"started\n")
    for number, descriptor in enumerate(opened):
        os.dup2(descriptor, number)
        os.close(descriptor)
    return request


def wait_for(child: int) -> int:
    while True:
        ended, status = os.wait()
        if ended == child:
            return SIGNAL_BASE + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def end_the_rest() -> None:
    try:
        while True:
            os.kill(-1, _signal.SIGKILL)
            os.wait()
    except (ProcessLookupError, ChildProcessError):
        return
