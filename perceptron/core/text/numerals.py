"""Numbers as a textbook prints them."""

import math
from collections.abc import Callable, Iterable
from itertools import islice

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def plain(value: float, digits: int = 4) -> str:
    """To so many significant digits, as Python writes it. Wholes below a million stay whole."""
    return f"{value:.0f}" if 10**digits - 1 <= abs(value) < 1e6 else f"{value + 0.0:.{digits}g}"


def num(value: float, digits: int = 4) -> str:
    """To so many significant digits, with a true minus sign and powers of ten."""
    if not math.isfinite(value):
        return "−∞" if value < 0 else "∞"
    text = plain(value, digits)
    if "e" in text:
        mantissa, _, power = text.partition("e")
        text = f"{mantissa}×10{str(int(power)).translate(SUPERSCRIPTS)}"
    return text.replace("-", "−")


def factor(value: float) -> str:
    """A number fit to stand in a product: a negative one is bracketed."""
    return f"({num(value)})" if value < 0 else num(value)


def vector(
    values: Iterable[float],
    digits: int = 4,
    most: int = 6,
    write: Callable[[float], str] | None = None,
) -> str:
    """As in (1, −2.5). Past `most` numbers, the rest are left to an ellipsis."""
    numbers = list(islice(values, most + 1))
    shown = [write(value) if write else num(value, digits) for value in numbers[:most]]
    return f"({', '.join(shown)}, …)" if len(numbers) > most else f"({', '.join(shown)})"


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
