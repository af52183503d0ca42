"""Which decimal mark a column is written with. Only numbers like 1,234 leave any doubt."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from perceptron.core.text.number_grammar import EITHER, decimal_mark

PLAINLY_EITHER = re.compile(r"-?[1-9]\d?\d?[.,]\d{3}")  # a short cut: whole columns look like this
MOST_WORDS = 200  # a column with this many dotted non-numbers in a row is prose or dates


@dataclass(frozen=True)
class Evidence:
    """What a column's own cells show."""

    marks: frozenset[str]  # those that some cell can only be read with
    doubt: int | None  # the position of a cell that the column itself doesn't settle


def examine(texts: Sequence[str]) -> Evidence:
    joined = "".join(texts)
    present = [sign for sign in ".," if sign in joined]
    if not present:
        return Evidence(frozenset(), None)
    marks, doubt, words = set(), None, 0
    for position, text in enumerate(texts):
        if "." not in text and "," not in text:
            continue
        mark = EITHER if PLAINLY_EITHER.fullmatch(text) else decimal_mark(text)
        words = 0 if mark else words + 1
        if mark == EITHER:
            doubt = position if doubt is None else doubt
        elif mark:
            marks.add(mark)
        if words > MOST_WORDS or (marks and len(present) == 1):
            break
    return Evidence(frozenset(marks), None if len(marks) == 1 else doubt)


def agreed(marks: Iterable[str]) -> str | None:
    """The one mark that all the evidence shows, if there is one."""
    different = set(marks)
    return different.pop() if len(different) == 1 else None
