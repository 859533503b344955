"""What the steps of a method call use, under the name `__grader`."""

import sys
import types
from collections.abc import Callable
from random import Random

from .loading import students_modules


def helpers_for(module: types.ModuleType) -> types.SimpleNamespace:
    def find(names: list[str], count: int) -> Callable:
        """The first of these functions that the program has. It must take so many arguments."""
        found = (vars(each).get(name) for each in students_modules(module) for name in names)
        function = next(filter(callable, found), None)
        if function is None:
            raise NameError
        parameters = misfit(function, count)
        if parameters:
            raise TypeError(names[0] + parameters)
        return function

    return types.SimpleNamespace(find=find, sys=sys, Random=Random, fraction=float)


def misfit(function: object, count: int) -> str:
    """Its parameters, if they do not take so many arguments."""
    if isinstance(function, types.FunctionType) and not vars(function):
        if function.__code__.co_argcount == count and not function.__code__.co_kwonlyargcount:
            return ""
    # It takes longer to import than most runs take.
    import inspect

    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return str(inspect.signature(function))
    except ValueError:
        pass  # A built-in function may have no signature.
    return ""
