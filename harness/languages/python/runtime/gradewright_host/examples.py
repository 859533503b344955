"""Runs the lines of an example in the program's own scope, and reports what each gives."""

import ast
import builtins
import types

from . import values
from .console import flush_screen
from .endings import describe, frames_of
from .functions import helpers_for
from .loading import failed_imports, students_modules
from .wire import REQUEST, send


def run_step(code: str, scope: dict) -> dict:
    try:
        expression = compile(code, "<example>", "eval")
    except SyntaxError:
        expression = None
    if expression:
        return {"value": values.encode(eval(expression, scope))}
    tree = ast.parse(code, "<example>")
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or code.endswith(";"):
        exec(compile(tree, "<example>", "exec"), scope)
        return {}
    exec(compile(ast.Module(tree.body[:-1], []), "<example>", "exec"), scope)
    return {"value": values.encode(eval(compile(ast.Expression(last.value), "<example>", "eval"), scope))}


def describe_thrown(error: Exception) -> dict:
    return {
        "types": [each.__name__ for each in type(error).__mro__[:-1]],
        "isBuiltIn": getattr(builtins, type(error).__name__, None) is type(error),
        "message": str(error),
        "frames": frames_of(error),
    }


def run_example(module: types.ModuleType) -> dict:
    # A copy, so that the example's variables cannot change the program's.
    scope = {}
    for each in reversed(students_modules(module)):
        scope.update({name: item for name, item in vars(each).items() if each is module or callable(item)})
    # A program's `list = []` is not the `list` that the example means.
    scope = {name: item for name, item in scope.items() if callable(item) or not hasattr(builtins, name)}
    scope["__grader"] = helpers_for(module)
    for index, code in enumerate(REQUEST["example"]["steps"]):
        if index in REQUEST["example"]["skipped"]:
            continue
        try:
            report = run_step(code, scope)
        except Exception as error:
            if isinstance(error, NameError) and failed_imports:
                return describe(failed_imports[0])
            report = {"thrown": describe_thrown(error)}
        flush_screen()
        send(type="step", index=index, **report)
    return {"kind": "finished"}
