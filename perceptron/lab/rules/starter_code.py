"""Pieces for writing a built-in rule as a student might: as one `update(w, b, x, y)`."""

from perceptron.lab.state.setting_types import write_number

HEAD = "def update(w, b, x, y):\n    z = w @ x + b\n"
CURVES = {
    "step": ("1 if z >= 0 else 0", 0, "0"),
    "sign": ("1 if z >= 0 else -1", -1, "0"),
    "sigmoid": ("1 / (1 + np.exp(-z))", 0, "(o - t) * o * (1 - o)"),
    "tanh": ("np.tanh(z)", -1, "(o - t) * (1 - o**2)"),
    "identity": ("z", -1, "o - t"),
}
"""Each activation's output, its lower target, and the slope along z of the squared loss."""


def function(*lines: str) -> str:
    return HEAD + "".join(f"    {line}\n" for line in (*lines, "return w, b"))


def adding(when: str, rate: float) -> str:
    step = "y" if rate == 1 else f"{write_number(rate)} * y"
    return function(f"if {when}:", f"    w = w + {step} * x", f"    b = b + {step}")


def descending(rate: float, output: str, low: float, slope: str) -> str:
    step = f"{write_number(rate)} * slope"
    target = "t = y" if low < 0 else "t = 1 if y > 0 else 0"
    moves = f"w = w - {step} * x", f"b = b - {step}"
    return function(f"o = {output}", target, f"slope = {slope}", *moves)
