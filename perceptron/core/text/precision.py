"""How many digits a formula needs, so that a reader who works it by hand gets its result."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from perceptron.core.text.numerals import num, plain, vector

LARGEST_DENOMINATOR = 99
MOST_TERMS = 5
"""A longer equation is cut short, and so can't be worked by hand."""


class Precision(NamedTuple):
    """A way of printing numbers."""

    digits: int = 4
    fractions: bool = False
    """Whether a number such as 0.3333… is printed as 1/3."""

    def value(self, number: float) -> float:
        """What a reader takes the printed number to be."""
        return number if self._fraction(number) else float(plain(number, self.digits))

    def text(self, number: float) -> str:
        return self._fraction(number) or num(number, self.digits)

    def factor(self, number: float) -> str:
        """Fit to stand in a product: a negative number or a fraction is bracketed."""
        text = self.text(number)
        return f"({text})" if number < 0 or "/" in text else text

    def added(self, number: float) -> str:
        """Fit to follow another term of a sum."""
        return f" {'−' if number < 0 else '+'} {self.text(abs(number))}"

    def vector(self, numbers: Iterable[float]) -> str:
        return vector(numbers, write=self.text)

    def _fraction(self, number: float) -> str:
        if not self.fractions or not 1e-9 < abs(number) < 1e6:
            return ""
        if float(plain(number, self.digits)) == number:
            return ""
        for bottom in range(3, LARGEST_DENOMINATOR + 1):
            top = round(number * bottom)
            if math.isclose(top / bottom, number, rel_tol=1e-15):
                return f"{num(top, 9)}/{bottom}"
        return ""


PRECISIONS = (Precision(), Precision(fractions=True), *map(Precision, range(5, 16)))
"""From the shortest to all the digits that a float can be trusted with."""

Sum = tuple[Sequence[Sequence[float]], float]
"""Some terms, each a product of numbers, and their total."""


def precision_for(*sums: Sum) -> Precision:
    """The shortest with which each of these sums comes to its total."""
    adequate = (p for p in PRECISIONS if all(_adds_up(*each, p) for each in sums))
    return next(adequate, PRECISIONS[-1])


def _adds_up(terms: Sequence[Sequence[float]], total: float, precision: Precision) -> bool:
    products = [math.prod(map(precision.value, term)) for term in terms]
    rounding = 1e-15 * sum(map(abs, products))
    return abs(sum(products) - total) <= (1e-3 * abs(total) if total else rounding)
