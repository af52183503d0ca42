"""The built-in rules that fit `update(w, b, x, y)`, each written as a student might."""

from collections.abc import Callable

from perceptron.lab.state.scene import Scene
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


def _function(*lines: str) -> str:
    return HEAD + "".join(f"    {line}\n" for line in (*lines, "return w, b"))


def _adding(when: str, rate: float) -> str:
    step = "y" if rate == 1 else f"{write_number(rate)} * y"
    return _function(f"if {when}:", f"    w = w + {step} * x", f"    b = b + {step}")


def _perceptron(scene: Scene) -> str:
    when = {
        "mistake": "y * z <= 0",
        "positive": "(1 if z >= 0 else -1) != y",
        "negative": "(1 if z > 0 else -1) != y",
    }[scene.value("tie")]
    return _adding(when, scene.rate * (2 if scene.value("form") == "plus-minus" else 1))


def _margin(scene: Scene) -> str:
    return _adding(f"y * z <= {write_number(scene.value('score_margin'))}", scene.rate)


def _passive_aggressive(scene: Scene) -> str:
    tau = f"(1 - y * z) / ({'x @ x + 1' if scene.bias else 'x @ x or np.inf'})"
    if cap := scene.value("c"):
        tau = f"min({write_number(cap)}, {tau})"
    steps = f"    tau = {tau}", "    w = w + tau * y * x", "    b = b + tau * y"
    return _function("if y * z < 1 - 1e-9:  # 1, less rounding", *steps)


def _descending(scene: Scene, output: str, low: float, slope: str) -> str:
    step = f"{write_number(scene.rate)} * slope"
    target = "t = y" if low < 0 else "t = 1 if y > 0 else 0"
    moves = f"w = w - {step} * x", f"b = b - {step}"
    return _function(f"o = {output}", target, f"slope = {slope}", *moves)


def _gradient(scene: Scene) -> str:
    output, low, slope = CURVES[scene.value("activation")]
    return _descending(scene, output, low, "o - t" if scene.value("loss") == "log" else slope)


def _adaline(scene: Scene) -> str:
    return _descending(scene, "z", -1 if scene.value("targets") == "pm" else 0, "o - t")


STARTERS: dict[str, Callable[[Scene], str]] = {
    "perceptron": _perceptron,
    "margin": _margin,
    "passive-aggressive": _passive_aggressive,
    "adaline": _adaline,
    "gradient": _gradient,
}
"""For each rule of `catalogue.VISITING`, its code under a scene's settings."""
