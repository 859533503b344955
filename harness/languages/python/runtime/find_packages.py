"""Says of each name, which is pip's for a package or the one that is imported, where this Python has it."""

from __future__ import annotations

import importlib.metadata as metadata
import importlib.util
import json
import os
import re
import sys
import sysconfig


def modules_of(package: metadata.Distribution) -> list[str]:
    listed = (package.read_text("top_level.txt") or "").split()
    tops = {re.split(r"[./]", str(file))[0] for file in package.files or [] if file.suffix in (".py", ".so", ".pyd")}
    return sorted(name for name in listed or tops if name.isidentifier()) or [package.metadata["Name"].lower()]


def described(package: metadata.Distribution) -> dict:
    name, folder = package.metadata["Name"], str(package.locate_file(""))
    return {"name": name, "version": package.version, "folder": folder, "modules": modules_of(package)}


def find(name: str) -> dict | str | None:
    spec = importlib.util.find_spec(name) if name.isidentifier() else None
    origin = spec and (spec.origin or "")
    is_standard = origin and "-packages" not in origin and origin.startswith(sysconfig.get_path("stdlib"))
    if is_standard or name in getattr(sys, "stdlib_module_names", sys.builtin_module_names):
        return "standard"
    try:
        return described(metadata.distribution(name))
    except metadata.PackageNotFoundError:
        if not origin:
            return None
    for package in metadata.distributions():
        if name in modules_of(package):
            return described(package)
    folder = os.path.dirname(os.path.dirname(origin) if spec.submodule_search_locations else origin)
    return {"name": name, "version": "", "folder": folder, "modules": [name]}


del sys.path[0]
print(json.dumps([find(name) for name in sys.argv[1:]]))
