"""Reads what the decorators of gradescope-utils declare, and gives such tests the surroundings that they expect."""

from __future__ import annotations

import contextlib
import numbers
import os
import sys

from .endings import FOLDER

STAND_INS = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "stand_ins")
TEXTS = {"visibility": "__visibility__", "number": "__number__", "errorText": "__hide_errors__"}


def settle_in(relocated: list[str]) -> None:
    """A path into /autograder must hold wherever a test moves to, so it is made absolute."""
    sys.path.insert(1, STAND_INS)
    root = os.path.join(FOLDER, ".autograder")
    for path in relocated:
        with open(path, "r+b") as file:
            text = file.read().replace(b"./.autograder", os.fsencode(root.replace(os.sep, "/")))
            file.seek(0)
            file.write(text)
    with contextlib.suppress(OSError):
        os.symlink(FOLDER, os.path.join(root, "source"))


def number_on(test: object, name: str) -> float | None:
    value = getattr(test, name, None)
    return float(value) if isinstance(value, numbers.Real) and abs(value) < float("inf") else None


def declared_by(test: object) -> dict | None:
    facts = {fact: str(getattr(test, name)) for fact, name in TEXTS.items() if getattr(test, name, None)}
    if number_on(test, "__weight__") is not None:
        facts["weight"] = number_on(test, "__weight__")
    if getattr(test, "__leaderboard_column__", None):
        facts["isUngraded"] = True
    label = (getattr(test, "__doc__", None) or "").strip().split("\n")[0].strip()
    return {**facts, **({"label": label} if label else {})} if facts else None


def take_score(test: object) -> float | None:
    """A function that runs as several tests must not carry its score from one to the next."""
    score = number_on(test, "__score__")
    if score is not None:
        vars(getattr(test, "__func__", test)).pop("__score__", None)
    return score
