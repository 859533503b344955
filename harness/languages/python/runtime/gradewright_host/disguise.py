"""Hides the host from a program: its functions, its frames on the stack and the modules that it has imported."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable

real_get_limit, real_set_limit = sys.getrecursionlimit, sys.setrecursionlimit
hosts_frames = 0


def as_built_in(function: Callable) -> Callable:
    """Kept in a class, a Python function would become a method. The built-in that it replaces would not."""
    return function.__call__


def hide_frames(more: int = 0) -> None:
    """The frames of the caller, those below it and `more` above it do not count against the limit on recursion."""
    global hosts_frames
    limit, frame = get_limit(), sys._getframe(1)
    hosts_frames = more
    while frame:
        hosts_frames, frame = hosts_frames + 1, frame.f_back
    real_set_limit(limit + hosts_frames)
    sys.getrecursionlimit, sys.setrecursionlimit = as_built_in(get_limit), as_built_in(set_limit)


def get_limit() -> int:
    return real_get_limit() - hosts_frames


def set_limit(limit: int) -> None:
    real_set_limit(limit + hosts_frames if 0 < limit < 2**31 - hosts_frames else limit)


def yield_to_own_modules(imported: set[str], behind_random: set[str], has_framework: bool) -> None:
    """A student's numbers.py is what `import numbers` finds by hand, and what Python's own modules then find too."""
    files = [(folder, name) for folder in set(sys.path[:2]) for name in os.listdir(folder)]
    own = {os.path.splitext(name)[0] for folder, name in files if is_module(folder, name)}
    if own.isdisjoint(imported):
        return
    # Chance stays seeded, and the keyboard whole, unless the program has taken their place.
    kept = (set() if own & behind_random else behind_random) | ({"getpass"} - own)
    # A test framework goes on using the modules that it has.
    for name in (imported & own if has_framework else imported) - kept:
        sys.modules.pop(name, None)


def is_module(folder: str, name: str) -> bool:
    return name.endswith(".py") or os.path.isfile(os.path.join(folder, name, "__init__.py"))
