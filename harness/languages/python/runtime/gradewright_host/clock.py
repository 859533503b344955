"""Sleep costs no time, and moves the program's clock as if it had."""

from __future__ import annotations

import _signal
import os
import sys
import time
from collections.abc import Callable

from .disguise import as_built_in
from .wire import is_forked

# A loop that only watches the clock is waiting too.
READS_BEFORE_HURRY = 20_000
HURRY_SECONDS = 0.001

skipped = 0.0
reads = 0
readings: list[float] = []
real_sleep = time.sleep


def is_alone() -> bool:
    """Another thread or process, or a signal that is due, keeps real time. So then must the program."""
    threading = sys.modules.get("threading")
    if (threading and threading.active_count() > 1) or is_forked():
        return False
    if hasattr(_signal, "getitimer") and _signal.getitimer(_signal.ITIMER_REAL)[0]:
        return False
    if not hasattr(os, "waitid"):
        return "subprocess" not in sys.modules and "multiprocessing" not in sys.modules
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return True
    return False


def sleep(seconds: float) -> None:
    global skipped
    if seconds >= 0 and is_alone():
        skipped += seconds
    else:
        real_sleep(seconds)


def moved(read: Callable[[], float], per_second: int) -> Callable[[], float]:
    def clock() -> float:
        global reads, skipped
        reads += 1
        if reads > READS_BEFORE_HURRY and is_alone():
            skipped += HURRY_SECONDS
        now = read()
        readings[:] = [*readings[-3:], now + type(now)(skipped * per_second)]
        return readings[-1]

    return as_built_in(clock)


def is_reading(number: object) -> bool:
    """Whether a seed came from the clock."""
    if not isinstance(number, (int, float)):
        return False
    recent = readings[:]
    now = time.time()
    return number in recent or any(abs(number - now * scale) < 60 * scale for scale in (1, 10**3, 10**6, 10**9))


def install() -> None:
    time.sleep = as_built_in(sleep)
    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, moved(getattr(time, name), 1))
        setattr(time, f"{name}_ns", moved(getattr(time, f"{name}_ns"), 10**9))


def move_dates() -> None:
    import datetime as dates

    class datetime(dates.datetime):
        @classmethod
        def now(cls, tz: dates.tzinfo | None = None) -> dates.datetime:
            return cls.fromtimestamp(time.time(), tz)

    # With these names it pickles and prints as the real one does.
    datetime.__module__, datetime.__qualname__, datetime.__name__ = "datetime", "datetime", "datetime.datetime"
    dates.datetime = datetime


def set_ahead(seconds: float) -> None:
    """A seed may be made of any part of the time, so the calendar moves too."""
    global skipped
    skipped += seconds
    move_dates()
    for real in (time.localtime, time.gmtime, time.ctime):
        setattr(time, real.__name__, lambda at=None, real=real: real(time.time() if at is None else at))
    real_strftime = time.strftime
    time.strftime = lambda form, at=None: real_strftime(form, at or time.localtime())
