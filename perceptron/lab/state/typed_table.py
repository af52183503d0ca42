"""A table typed in the grid: what is pasted into it, what is wrong with it, and its cells.

Row 0 holds the names, and the last column the labels.
"""

import re

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.tables import Cells, finish
from perceptron.core.tables.formats import delimited
from perceptron.core.tables.formats.cells import Declaration
from perceptron.core.tables.inference.classes import classify, doubtful_rows
from perceptron.core.tables.inference.series import Series
from perceptron.core.text import phrases
from perceptron.core.text.number_grammar import is_number, to_numbers
from perceptron.core.text.phrases import quoted
from perceptron.lab.state.setting_types import InputError, read_number, write_number

Grid = list[list[str]]
Faults = dict[tuple[int, int], str]
"""By row and column, what is wrong with a cell."""

SEPARATED = re.compile(r"[,;|]|\d\s")
WORDS_ADVICE = (
    " The grid takes only numbers as features. For a column of words, save the table as a CSV"
    " file and open that."
)


def pasted_block(text: str) -> Grid:
    """Cells from a spreadsheet, or lines as a file would hold them."""
    lines = text.strip("\r\n").splitlines()
    if "\t" in text or not any(SEPARATED.search(x) and not is_number(x.strip()) for x in lines):
        return [line.split("\t") for line in lines]
    try:
        return finish(delimited.read(lines)).rows
    except ValueError as error:
        raise InputError(f"Nothing was pasted. {error}") from None


def holds_a_point(cells: list[str]) -> bool:
    """Whether a first row holds a point, rather than the columns' names."""
    return all(_is_number(cell) for cell in cells[:-1] or cells)


def filled(grid: Grid) -> tuple[list[int], list[int]]:
    """The rows and the features' columns that hold anything. The others are passed over."""
    rows = [r for r, cells in enumerate(grid) if r and "".join(cells).strip()]
    return rows, [c for c in range(len(grid[0]) - 1) if any(grid[r][c].strip() for r in rows)]


def faults(grid: Grid) -> Faults:
    """Every cell that would cost its row, in reading order."""
    (rows, features), last, found = filled(grid), len(grid[0]) - 1, {}
    if not rows:
        return {}
    labels = _labels(grid, rows)
    numbered = labels.number_count >= labels.filled / 2 > 0
    worded = [c for c in features if _are_words([grid[r][c] for r in rows])]
    for r, value, code in zip(rows, labels.numbers, classify(labels, None).codes, strict=True):
        for c in features:
            try:
                read_number(grid[r][c])
            except InputError as error:
                found[r, c] = f"Row {r}, feature {c + 1}: {error}."
                if c in worded:
                    found[r, c] += WORDS_ADVICE
        text = grid[r][last].strip()
        if not text:
            found[r, last] = f"Row {r} has no label."
        elif numbered and np.isnan(value):
            found[r, last] = f"Row {r}, label: {quoted(text)} is not a number, as the others are."
        elif code < 0:
            found[r, last] = f"Row {r}, label: {quoted(text)} stands for a missing value."
    return found


def lone_labels(grid: Grid) -> Faults:
    """Labels that few rows have, where that suggests a slip."""
    rows, _ = filled(grid)
    labels = _labels(grid, rows)
    if not rows:
        return {}
    if labels.numeric and not labels.looks_like_classes:
        return {
            (rows[i], len(grid[0]) - 1): f"Row {rows[i]} has the label {quoted(labels.text(i))},"
            " which would turn two classes into a number to predict."
            for i in _strays(labels.numbers)
        }
    classes = classify(labels, None)
    found = {}
    for i in np.flatnonzero(doubtful_rows(labels, classes, classes.codes >= 0)).tolist():
        alike = np.array(rows)[classes.codes == classes.codes[i]].tolist()
        who = f"{phrases.rows(alike)} {'have' if alike[1:] else 'has'}"
        found[rows[i], len(grid[0]) - 1] = f"Only {who} the label {quoted(labels.text(i))}."
    return found


def cells_of(grid: Grid) -> Cells:
    """A grid with no faults, as the reader takes it. Its rows keep their numbers."""
    rows, features = filled(grid)
    declared = [Declaration(grid[0][c].strip() or f"x{c + 1}", "number") for c in features]
    declared.append(Declaration(grid[0][-1].strip() or "label", is_label=True))
    values = [
        [*(write_number(read_number(grid[r][c])) for c in features), _label(grid[r][-1])]
        for r in rows
    ]
    return Cells(values, rows, declared=tuple(declared))


def _strays(numbers: Floats) -> list[int]:
    """Where nearly all the numbers are one of two that repeat, the places of the others."""
    values, counts = np.unique(numbers, return_counts=True)
    commonest = np.argsort(counts)[-2:]
    others = np.flatnonzero(~np.isin(numbers, values[commonest]))
    are_slips = counts[commonest].min() > 1 and len(others) <= max(1, len(numbers) / 5)
    return others.tolist() if are_slips else []


def _are_words(column: list[str]) -> bool:
    texts = [text.strip() for text in column if text.strip()]
    return len(texts) > 1 and all(text[0].isalpha() and not _is_number(text) for text in texts)


def _labels(grid: Grid, rows: list[int]) -> Series:
    typed = [_label(grid[r][-1]) for r in rows]
    texts = list(dict.fromkeys(typed))
    codes = np.array([texts.index(text) for text in typed], dtype=np.intp)
    return Series("label", "", texts, to_numbers(texts, "."), codes)


def _label(text: str) -> str:
    """As it was typed, unless a comma or a slash would leave the reader in doubt."""
    is_unclear = _is_number(text) and ("," in text or "/" in text)
    return write_number(read_number(text)) if is_unclear else text.strip()


def _is_number(text: str) -> bool:
    try:
        read_number(text)
    except InputError:
        return False
    return True
