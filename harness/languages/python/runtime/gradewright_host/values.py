"""Turns Python's values into the harness's tagged ones."""

import numbers
import sys
from collections import UserList, UserString
from collections.abc import Mapping, Set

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
    itself = ["object", type(value).__name__, None if " at 0x" in text else text]
    if hasattr(type(value), "__array_interface__") and hasattr(value, "dtype"):
        return ["either", encode_numpy(value, inside), itself]
    try:
        plain = plain_twin(value)
    except Exception:
        plain = None  # A student's own class may have methods that do not work yet.
    return itself if plain is None else ["either", itself, encode(plain, inside)]


def encode_numpy(value: object, within: tuple) -> list:
    """An array or one of its items. Its type only says how the data is stored."""
    if value.dtype.kind != "f":
        return encode(value.tolist(), within)

    def tagged(item: object) -> list:
        if isinstance(item, list):
            return ["list", [tagged(each) for each in item]]
        return [*encode(item), *(["single"] if value.dtype.itemsize < 8 else [])]

    # By way of its text, a 32-bit 0.1 is 0.1 and not 0.10000000149.
    return tagged(value.astype(str).astype(float).tolist())


def plain_twin(value: object) -> object:
    """The built-in value that Python takes to be equal to this one, if there is any."""
    if isinstance(value, numbers.Number):
        return int(value) if value == int(value) else float(value)
    if hasattr(type(value), "__array__") and hasattr(value, "tolist"):
        return value.tolist()
    for family, plain in ((Mapping, dict), (Set, set), (UserList, list), (UserString, str)):
        if isinstance(value, family):
            return plain(value)
    return None
