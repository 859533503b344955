"""Runs a made-up program before the first fork, so that each child finds Python's caches full."""

import json
import os

from . import chance, console, examples, loading, wire

# Python specialises a function once it has run a few times.
ROUNDS = 12
REQUEST = {"token": "", "seed": 0, "steerable": False, "plannedLines": ["1", "2"]}
PROGRAM = """
def mean(items):
    total = 0
    for item in items:
        if item > 0:
            total += item
    return total / len(items)

numbers = [int(input(f"Number {at + 1}: ")) for at in range(2)]
print("The mean is", f"{mean(numbers):.1f}", str(float("1.5")).strip().split())
"""


def rehearse() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for _ in range(ROUNDS):
        wire.connect(json.dumps(REQUEST), nowhere, nowhere)
        console.open_streams(nowhere)
        chance.seed_all()
        scope: dict = {}
        exec(loading.compile_file(PROGRAM, "<rehearsal>"), scope)
        wire.send(type="step", **examples.run_step("mean([1, 2])", scope))
    os.close(nowhere)
    wire.REQUEST.clear()
