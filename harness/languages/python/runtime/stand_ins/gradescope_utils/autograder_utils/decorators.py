from __future__ import annotations

import functools
from collections.abc import Callable

Decorator = Callable[[Callable], Callable]


def _declaring(**facts: object) -> Decorator:
    def declare(test: Callable) -> Callable:
        vars(test).update({f"__{name}__": value for name, value in facts.items()})
        return test

    return declare


def _handing(keyword: str, fact: str, declare: Decorator) -> Decorator:
    """The test is called with a function under `keyword`, by which it declares one more fact as it runs."""

    def decorate(test: Callable) -> Callable:
        @functools.wraps(declare(test))
        def handed(*args: object, **options: object) -> object:
            return test(*args, **{**options, keyword: functools.partial(setattr, handed, f"__{fact}__")})

        return handed

    return decorate


def weight(val: float) -> Decorator:
    return _declaring(weight=val)


def number(val: object) -> Decorator:
    return _declaring(number=str(val))


def visibility(val: str) -> Decorator:
    return _declaring(visibility=val)


def hide_errors(val: str = "Test failed") -> Decorator:
    return _declaring(hide_errors=val)


def tags(*args: str) -> Decorator:
    return _declaring(tags=args)


def partial_credit(weight: float) -> Decorator:
    return _handing("set_score", "score", _declaring(weight=weight))


def leaderboard(column_name: str, sort_order: str = "desc") -> Decorator:
    declare = _declaring(leaderboard_column=column_name, leaderboard_sort_order=sort_order)
    return _handing("set_leaderboard_value", "leaderboard_value", declare)
