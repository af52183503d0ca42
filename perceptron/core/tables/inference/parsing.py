"""From cells to columns of values. This is the costly part, so the latest result is kept."""

import re
from dataclasses import replace
from operator import itemgetter
from string import ascii_letters
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from perceptron.core.slices import ROWS_PER_STEP, Steps, between
from perceptron.core.tables.formats.cells import Cells
from perceptron.core.tables.inference.body import Body, column_names, find_body
from perceptron.core.tables.inference.class_columns import joined_columns
from perceptron.core.tables.inference.series import Series
from perceptron.core.tables.inference.vocabulary import UNIT
from perceptron.core.text.number_grammar import EITHER, decimal_mark, to_fraction, to_numbers

PLAINLY_EITHER = re.compile(r"-?[1-9]\d?\d?[.,]\d{3}")  # a short cut: whole columns look like this
MOST_WORDS = 200  # a column with this many dotted non-numbers is prose or dates


class Parsed(NamedTuple):
    body: Body
    columns: tuple[Series, ...]
    decimal: str | None  # as chosen, or as the table shows it; None if it doesn't
    two_ways: dict[int, str]  # by column: a number that the column's others don't settle


_latest: WeakKeyDictionary[Cells, tuple[object, Parsed]] = WeakKeyDictionary()


def parse(cells: Cells, header: bool | None, decimal: str | None) -> Steps[Parsed]:
    if cells not in _latest or _latest[cells][0] != (header, decimal):
        _latest[cells] = (header, decimal), (yield from _parse(cells, header, decimal))
    return _latest[cells][1]


def _parse(cells: Cells, header: bool | None, decimal: str | None) -> Steps[Parsed]:
    body = yield from between(0, 0.1, find_body(cells, header))
    width = len(body.headings)
    encoded, marks, two_ways = [], [], {}
    for j in range(width):
        column = list(map(itemgetter(j), body.rows))
        index = {text: k for k, text in enumerate(dict.fromkeys(column))}
        codes = np.fromiter(map(index.__getitem__, column), np.min_scalar_type(len(index)))
        encoded.append((list(index), codes))
        shown, two_ways[j] = _decimal_marks(list(index))
        marks.append(shown)
        yield 0.1 + 0.5 * j / width
    everywhere = set().union(*marks)
    decimal = decimal or (everywhere.pop() if len(everywhere) == 1 else None)

    columns = []
    for j, name in enumerate(column_names(body.headings)):
        (texts, codes), pieces = encoded[j], []
        mark = min(marks[j]) if len(marks[j]) == 1 else decimal or "."
        for top in range(0, len(texts), ROWS_PER_STEP):
            pieces.append(to_numbers(texts[top : top + ROWS_PER_STEP], mark))
            yield 0.6 + 0.4 * (j + top / len(texts)) / width
        kind = cells.declared[j].kind if cells.declared else ""
        series = Series(name, body.headings[j], texts, np.concatenate(pieces), codes, kind)
        columns.append(_with_words_as_numbers(series))
    return Parsed(body, (*columns, *joined_columns(columns)), decimal, two_ways)


def _with_words_as_numbers(column: Series) -> Series:
    """Read 3/4 among plain numbers (elsewhere it could be a date), and 5 kg if all are in kg."""
    words, values = list(column.words.values()), column.values.copy()
    amounts = [word.rstrip(ascii_letters + "µ°²³/ ") for word in words]
    units = {word[len(amount) :].strip() for word, amount in zip(words, amounts, strict=True)}
    if column.number_count and words and None not in map(to_fraction, words):
        values[list(column.words)] = list(map(to_fraction, words))
    elif len(units) == 1 and UNIT.fullmatch(min(units)) and "," not in _decimal_marks(amounts)[1]:
        mark = min(_decimal_marks(amounts)[0], default=".")
        values[list(column.words)] = to_numbers(amounts, mark)
    else:
        return column
    return replace(column, values=values)


def _decimal_marks(texts: list[str]) -> tuple[set[str], str]:
    """The marks that some text can only be read with, and a text that they leave in doubt."""
    joined = "".join(texts)
    present = {sign for sign in ".," if sign in joined}
    marks, doubt, words = set(), "", 0
    for text in (text for text in texts if "." in text or "," in text):
        mark = EITHER if PLAINLY_EITHER.fullmatch(text) else decimal_mark(text)
        if mark == EITHER:
            doubt = doubt or text
        elif mark:
            marks.add(mark)
        words += not mark
        if words > MOST_WORDS or (marks and len(present) == 1):
            break
    return marks, "" if len(marks) == 1 else doubt
