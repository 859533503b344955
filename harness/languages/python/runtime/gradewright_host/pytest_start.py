"""Imports a pytest that may have been copied from another machine, where it ran on another Python."""

from __future__ import annotations

import importlib.util
import os
import sys
import types
from collections.abc import Callable


class BaseExceptionGroup(BaseException):
    """As much of Python 3.11's class as pytest needs to report several errors at once."""

    def __init__(self, message: str, exceptions: list[BaseException]) -> None:
        super().__init__(message, exceptions)
        self.message, self.exceptions = message, tuple(exceptions)

    def __str__(self) -> str:
        return f"{self.message} ({len(self.exceptions)} sub-exceptions)"

    def __class_getitem__(cls, _: object) -> type:
        return cls

    def derive(self, exceptions: list[BaseException]) -> BaseExceptionGroup:
        return type(self)(self.message, exceptions)

    def split(self, wanted: type | tuple | Callable) -> tuple[BaseExceptionGroup | None, BaseExceptionGroup | None]:
        """The errors that are of a class or that a function picks, and the rest."""
        picks = (lambda error: isinstance(error, wanted)) if isinstance(wanted, (type, tuple)) else wanted
        if picks(self):
            return self, None
        picked, rest = [], []
        for error in self.exceptions:
            if isinstance(error, BaseExceptionGroup):
                inside, outside = error.split(wanted)
            else:
                inside, outside = (error, None) if picks(error) else (None, error)
            picked += [inside] if inside else []
            rest += [outside] if outside else []
        return self.derive(picked) if picked else None, self.derive(rest) if rest else None

    def subgroup(self, wanted: type | tuple | Callable) -> BaseExceptionGroup | None:
        return self.split(wanted)[0]


class ExceptionGroup(BaseExceptionGroup, Exception):
    pass


def import_pytest(folder: str) -> types.ModuleType:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    # Its own pluggy must win over an older one that this Python has, as conda's does.
    sys.path.insert(0, folder)
    # A machine with a newer Python had no need of this package, and so had none to copy.
    if sys.version_info < (3, 11) and not importlib.util.find_spec("exceptiongroup"):
        backport = sys.modules["exceptiongroup"] = types.ModuleType("exceptiongroup")
        vars(backport).update(BaseExceptionGroup=BaseExceptionGroup, ExceptionGroup=ExceptionGroup)
    import pytest

    # For all else, such as numpy, this Python's own packages come first.
    sys.path.append(sys.path.pop(0))
    return pytest
