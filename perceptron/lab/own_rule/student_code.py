"""A student's Python as a function whose answers are checked. This runs only in the sandbox."""

import ast
import inspect
import math
import sys
from collections.abc import Callable
from time import perf_counter
from types import ModuleType

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.lab.own_rule import limits

FILE, MODULE = "<your rule>", "your_rule"
SIGNATURE = "def update(w, b, x, y):"


class SlipError(Exception):
    """Something wrong that Python itself doesn't mind. The message is for the student."""


class OutOfTime(BaseException):
    """A loop has gone on too long. `except Exception` doesn't catch this."""


class _Watched(ast.NodeTransformer):
    """Has each loop look at the clock, and each `return` in `update` note its line."""

    def __init__(self) -> None:
        self.function = ""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, self.function = self.function, node.name
        self.generic_visit(node)
        self.function = outer
        return node

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_call("__tick__", node)), node))
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        return self.visit_While(node)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if self.function == "update":
            value = node.value or ast.Constant(None)
            node.value = _call("__returning__", node, ast.Constant(node.lineno), value)
        return node


def _call(name: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), at)


class StudentCode:
    def __init__(self, source: str) -> None:
        self.source = source
        self.last_line = 0
        """The line to blame for what the function gave: its `return`, or else its end."""
        self._end, self._deadline = 0, 0.0
        self._update: Callable[..., object]

    def load(self) -> None:
        tree = ast.parse(self.source, FILE)
        functions = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == "update"]
        if functions:
            self.last_line, self._end = functions[-1].lineno, functions[-1].end_lineno or 0
        code = compile(ast.fix_missing_locations(_Watched().visit(tree)), FILE, "exec")
        sys.modules[MODULE] = ModuleType(MODULE)  # Where dataclasses and pickle look for it.
        names = vars(sys.modules[MODULE])
        names |= {"np": np, "input": _no_input}
        names |= {"__tick__": self._tick, "__returning__": self._returning}
        self._deadline = perf_counter() + limits.VISIT_SECONDS
        exec(code, names)
        if not callable(names.get("update")):
            raise SlipError(f"There is no function called update. Begin one with “{SIGNATURE}”.")
        self._update = names["update"]
        try:
            inspect.signature(self._update).bind("w", "b", "x", "y")
        except TypeError:
            raise SlipError(f"update must take four arguments, as in “{SIGNATURE}”.") from None

    def update(self, w: Floats, b: float, x: Floats, y: int) -> list[float]:
        """The new weights, with the bias last."""
        width = len(w)
        self.last_line, self._deadline = self._end, perf_counter() + limits.VISIT_SECONDS
        return _weights(self._update(w, b, x, y), width)

    def _tick(self) -> None:
        if perf_counter() > self._deadline:
            raise OutOfTime

    def _returning(self, line: int, value: object) -> object:
        self.last_line = line
        return value


def _no_input(*_: object) -> None:
    raise SlipError("There is nobody to answer input() here. Put the value in the code.")


def _weights(result: object, width: int) -> list[float]:
    if result is None:
        raise SlipError(
            "update returned nothing. It must end with “return w, b”, also when nothing changes."
        )
    if not isinstance(result, tuple | list) or len(result) != 2:
        several = isinstance(result, tuple | list) and len(result) != 1
        got = f"{len(result)} values" if several else "one value"  # type: ignore[arg-type]
        raise SlipError(f"update returned {got}. It must return two, as in “return w, b”.")
    w, b = _numbers("w", result[0]), _numbers("b", result[1])
    if w.shape != (width,):
        if w.size == 1 and b.shape == (width,):
            raise SlipError("update returned b first and w second. Write “return w, b”.")
        got = f"has the shape {w.shape}" if w.ndim else "is a single number"
        mend = " w.ravel() flattens it." if w.size == width and w.ndim > 1 else ""
        raise SlipError(f"The new w {got}. It must have the shape ({width},), as x has.{mend}")
    if b.size != 1:
        raise SlipError(f"The new b has the shape {b.shape}. It must be a single number.")
    weights: list[float] = [*w.tolist(), b.item()]
    if not sum(map(abs, weights)) <= limits.LARGEST:
        _check_size("w", weights[:-1])
        _check_size("b", weights[-1:])
    return weights


def _numbers(name: str, value: object) -> Floats:
    try:
        numbers = np.asarray(value)
        is_exact = numbers.dtype.kind == "O" and None not in numbers.ravel().tolist()
        if numbers.dtype.kind in "fiub" or is_exact:
            return numbers.astype(np.float64)
    except (TypeError, ValueError):
        pass
    got = "None" if value is None else f"a value of type {type(value).__name__}"
    raise SlipError(f"The new {name} must be made of real numbers, and update returned {got}.")


def _check_size(name: str, values: list[float]) -> None:
    if any(map(math.isnan, values)):
        raise SlipError(
            f"The new {name} has NaN in it, which means “not a number”."
            " 0 / 0 gives that, and so does the root or the log of a negative number."
        )
    if max(map(abs, values)) > limits.LARGEST:
        raise SlipError(
            f"The new {name} is infinite, or larger than the limit of {limits.LARGEST:g}."
            " Does it divide by 0, or is the step so large that the weights run away?"
        )
