"""Seeds every source of chance, and steers the random module when a check asks."""

from __future__ import annotations

import os
import random
import sys

from . import clock
from .disguise import as_built_in
from .wire import REQUEST, bulletins, send, steering

SITE_DEPTH = 3
# No game draws so often, and reporting each draw would slow a simulation past its time limit.
MAX_REPORTED = 20_000
STEERED_FUNCTIONS = ("random", "randint", "randrange", "choice", "choices", "sample", "uniform")

entropy = random.Random(0)
has_drawn = False
real_seed = random.Random.seed


class SteeredRandom(random.Random):
    reported = 0

    def random(self) -> float:
        return self.draw(0)

    def _randbelow(self, bound: int) -> int:
        return min(int(self.draw(bound) * bound), bound - 1)

    def draw(self, size: int) -> float:
        """A number from 0 up to 1, to pick one of so many values with."""
        self.reported += 1
        if self.reported > MAX_REPORTED:
            return self.unsteered(size)
        frame, callers = sys._getframe(), []
        while frame and len(callers) < SITE_DEPTH:
            if frame.f_code.co_filename not in (__file__, random.__file__):
                callers.append(f"{frame.f_code.co_name}@{frame.f_lasti}")
            frame = frame.f_back
        site = " ".join(callers)
        steered = bool(steering["draws"]) and site not in steering["ignoredSites"]
        fraction = steering["draws"].pop(0) if steered else steering.get("rest")
        if fraction in (None, "own"):
            fraction = self.unsteered(size)
        send(type="draw", site=site, steered=steered, fraction=fraction, size=size if size < 2**53 else 0)
        return fraction

    def unsteered(self, size: int) -> float:
        if steering.get("rest") != "own":
            return super().random()
        return (2 * random._inst._randbelow(size) + 1) / (2 * size) if size else random._inst.random()


def seed(self: random.Random, a: object = None, version: int = 2) -> None:
    global has_drawn
    is_ours = a is None or clock.is_reading(a)
    has_drawn |= is_ours
    real_seed(self, entropy.getrandbits(64) if is_ours else a, version)


def urandom(size: int) -> bytes:
    global has_drawn
    has_drawn = True
    return bytes(entropy.getrandbits(8) for _ in range(size))


def install() -> None:
    random.Random.seed = seed
    random.seed = random._inst.seed
    os.urandom = random._urandom = as_built_in(urandom)


def seed_all() -> None:
    global has_drawn
    entropy.seed(REQUEST["seed"] + 1)
    random.seed(REQUEST["seed"])
    has_drawn = False
    if REQUEST["steerable"]:
        steered = SteeredRandom(REQUEST["seed"])
        for name in STEERED_FUNCTIONS:
            setattr(random, name, getattr(steered, name))


def report_draws() -> None:
    """Looking at the generator now and then costs less than standing between the program and each draw."""
    untouched = random.getstate()

    def bulletin() -> dict | None:
        return {"type": "sign", "name": "chance"} if has_drawn or random.getstate() != untouched else None

    bulletins.append(bulletin)
