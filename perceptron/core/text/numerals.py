"""Numbers as a textbook prints them."""

import math
from collections.abc import Iterable

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def num(value: float, digits: int = 4) -> str:
    """To so many significant digits, with a true minus. Whole parts below a million stay whole."""
    if not math.isfinite(value):
        return "−∞" if value < 0 else "∞"
    text = f"{value:.0f}" if 10**digits - 1 <= abs(value) < 1e6 else f"{value + 0.0:.{digits}g}"
    if "e" in text:
        mantissa, _, power = text.partition("e")
        text = f"{mantissa}×10{str(int(power)).translate(SUPERSCRIPTS)}"
    return text.replace("-", "−")


def factor(value: float) -> str:
    """A number fit to stand in a product: a negative one is bracketed."""
    return f"({num(value)})" if value < 0 else num(value)


def vector(values: Iterable[float], digits: int = 4, most: int = 6) -> str:
    numbers = list(values)
    shown = [num(value, digits) for value in numbers[:most]] + ["…"] * (len(numbers) > most)
    return f"({', '.join(shown)})"


def sub(letter: str, index: int) -> str:
    """The name of a component, counting from 0: sub("w", 0) is w₁."""
    return letter + str(index + 1).translate(SUBSCRIPTS)


def round_step(least: float) -> float:
    """The smallest of …, 1, 2, 5, 10, 20, … that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * (1 - 1e-9))


def rounded(value: float, grain: float) -> float:
    """With just enough decimals to be within `grain` / 2, so that a dragged number is short."""
    if not 0 < grain < math.inf:
        return float(value)
    return round(float(value), -math.floor(math.log10(grain))) + 0.0
