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
# A fraction cannot pick among more.
MAX_SIZE = 2**48

entropy = random.Random(0)
has_drawn = False
real_seed = random.Random.seed
real_shuffle = random.Random.shuffle


class Croupier:
    """Stands between every generator and the program, while chance is steered."""

    def __init__(self) -> None:
        self.reported = 0
        self.is_shuffling = False
        self.seeded = random.Random(REQUEST["seed"]).random

    def draw(self, size: int, own: float) -> float:
        """A number from 0 up to 1, to pick one of so many values with. The program's generator gave `own`."""
        rest = steering.get("rest")
        self.reported += 1
        if self.reported > MAX_REPORTED:
            return own if rest == "own" else self.seeded()
        frame, callers = sys._getframe(), []
        while frame and len(callers) < SITE_DEPTH:
            if frame.f_code.co_filename not in (__file__, random.__file__):
                callers.append(f"{frame.f_code.co_name}@{frame.f_lasti}")
            frame = frame.f_back
        site = " ".join(callers)
        steered = bool(steering["draws"]) and site not in steering["ignoredSites"]
        fraction = steering["draws"].pop(0) if steered else own if rest == "own" else rest or self.seeded()
        send(type="draw", site=site, steered=steered, fraction=fraction, size=size)
        return fraction

    def pick(self, size: int, own: int) -> int:
        if self.is_shuffling or size > MAX_SIZE:
            return own
        return int(self.draw(size, (own + 0.5) / size) * size)

    def watch(self, kind: type[random.Random]) -> None:
        own_random, own_below = kind.random, kind._randbelow
        kind.random = lambda generator: self.draw(0, own_random(generator))
        kind._randbelow = lambda generator, size: self.pick(size, own_below(generator, size))

    def shuffle(self, generator: random.Random, items: list) -> None:
        """Where only one item is taken, a shuffle is a draw. It then turns the sorted items round by so many."""
        self.is_shuffling = True
        try:
            real_shuffle(generator, items)
        finally:
            self.is_shuffling = False
        if steering.get("turnsShuffles") and items:
            ordered = sorted(items, key=str)
            first = self.pick(len(items), ordered.index(items[0]))
            items[:] = ordered[first:] + ordered[:first]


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
        croupier = Croupier()
        # The subclass goes first, or it would inherit what is watched already.
        for kind in (random.SystemRandom, random.Random):
            croupier.watch(kind)
        random.Random.shuffle = lambda generator, items: croupier.shuffle(generator, items)
        random.random, random.shuffle = random._inst.random, random._inst.shuffle


def report_draws() -> None:
    """Looking at the generator now and then costs less than standing between the program and each draw."""
    untouched = random.getstate()

    def bulletin() -> dict | None:
        return {"type": "sign", "name": "chance"} if has_drawn or random.getstate() != untouched else None

    bulletins.append(bulletin)
