"""Converts between Python's values and the harness's tagged ones."""

import numbers
import sys

MAX_DEPTH = 60


def encode(value: object, within: tuple = ()) -> list:
    if value is None:
        return ["none"]
    if isinstance(value, bool):
        return ["bool", value]
    if isinstance(value, numbers.Integral):
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        return ["int", str(int(value))]
    if isinstance(value, float):
        return ["float", repr(float(value))]
    if isinstance(value, str):
        return ["text", str.__str__(value)]
    if id(value) in within or len(within) > MAX_DEPTH:
        return ["object", type(value).__name__, "..."]
    inside = (*within, id(value))
    if isinstance(value, dict):
        return ["map", [[encode(key, inside), encode(item, inside)] for key, item in value.items()]]
    for kind, types in (("list", list), ("tuple", tuple), ("set", (set, frozenset))):
        if isinstance(value, types):
            return [kind, [encode(item, inside) for item in value]]
    text = repr(value)
    # An address differs from run to run.
    return ["object", type(value).__name__, None if " at 0x" in text else text]


def decode(value: list) -> object:
    kind, content = value[0], value[-1]
    if kind == "map":
        return {decode(key): decode(item) for key, item in content}
    if kind in ("list", "tuple", "set"):
        return {"list": list, "tuple": tuple, "set": set}[kind](map(decode, content))
    return {"none": lambda _: None, "int": int, "float": float}.get(kind, lambda same: same)(content)
