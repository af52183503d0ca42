"""Where the table is among the cells: its width, its header and its first row of data."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from perceptron.core.limits import MAX_COLUMNS
from perceptron.core.tables.formats.cells import SPARE_ROWS, Cells, Row, check_size, filled_width
from perceptron.core.tables.formats.separators import COMMENT, SPACE
from perceptron.core.tables.inference import vocabulary
from perceptron.core.text.number_grammar import is_missing, is_number, to_fraction

SAMPLE_ROWS = 60
LETTERS = re.compile(r"[^\W\d_]")
TOO_FEW_COLUMNS = "A table needs at least two columns: a feature and a label."


class Layout(NamedTuple):
    """Rows are indices into Cells.rows."""

    width: int
    header: int | None
    start: int  # the first row of data
    indent: int = 0  # unnamed columns on the left: R gives its row names no header cell
    all_numbers: bool = False  # no column holds words


def find_layout(cells: Cells, has_header: bool | None) -> Layout:
    if cells.declared:
        return Layout(len(cells.declared), None, 0)
    rows, typical = cells.rows[:SPARE_ROWS], _typical_rows(cells.rows)
    width = max(map(filled_width, typical))
    check_size(0, width)
    columns = list(zip(*typical, strict=True))[:width]
    used = [j for j, column in enumerate(columns) if _share_filled(column) >= 0.5]
    numeric = [j for j in used if _holds_numbers(columns[j])]
    if numeric:
        header, start = _above_numbers(rows, typical, numeric, len(used), cells.separator)
    else:  # With no numbers to go by, a header is a row whose words never come again below it.
        top = next((i for i, row in enumerate(rows) if _names_enough(row, len(used))), 0)
        header, start = (None, top) if _recurs(rows[top], rows[top + 1 :]) else (top, top + 1)
    if has_header and header is None:
        header, start = start, start + 1
    all_numbers = numeric == used
    if header is None or has_header is False:
        return Layout(width, None, start if header is None else header, 0, all_numbers)
    names = header_names(rows[header])
    indent = int(len(names) == width - 1 and _are_row_names(columns[0]))
    width = min(max(width, filled_width(names)), MAX_COLUMNS)
    return Layout(width, header, start, indent, all_numbers)


def header_names(row: Row) -> Row:
    """The header's cells, without the comment sign that numpy.savetxt puts first: `# x y`."""
    if row[0].startswith("# ") and not row[0].lower().startswith("# of "):
        return [row[0][1:].strip(), *row[1:]]
    return row


def is_remark(row: Row) -> bool:
    """A comment, or a lone piece of text such as a title or a footnote."""
    if len(row) - row.count("") == 1:
        return not is_number("".join(row))
    return bool(COMMENT.match(row[0]))


def is_heading(row: Row, openings: set[str]) -> bool:
    """Among numbers: words alone, or `class 2` where a row above the data opens with `class`."""
    if not LETTERS.search(row[0]) or is_number(row[0]) or is_missing(row[0]):
        return False
    return row[0].lower() in openings or not any(map(is_number, row))


def _typical_rows(rows: list[Row]) -> list[Row]:
    """A sample that shows what data looks like: rows of the usual length, from all the way down."""
    spread = rows[:: -max(1, len(rows) // SAMPLE_ROWS)][::-1]
    sample = [row for row in spread if not is_remark(row)]
    if not sample:
        raise ValueError(TOO_FEW_COLUMNS)
    sample = [row for row in sample if any(map(is_number, row))] or sample
    lengths = Counter(map(len, sample))
    usual = max(lengths, key=lambda length: (lengths[length], length))
    return [row for row in sample if len(row) == usual]


def _above_numbers(
    rows: list[Row], typical: list[Row], numeric: list[int], used: int, separator: str
) -> tuple[int | None, int]:
    """The header is the row above the data that has words where the data has numbers."""
    length = len(typical[0])

    def count(row: Row) -> tuple[int, int]:
        cells = [row[j] for j in numeric if j < len(row) and to_fraction(row[j]) is None]
        numbers = sum(map(is_number, cells))
        return numbers, len(cells) - numbers - sum(map(is_missing, cells))

    def could_be_data(row: Row) -> bool:
        numbers, words = count(row)
        if len(row) < used or is_remark(row) or all(map(is_missing, row)):
            return False
        return numbers > words or not words or _is_mostly_known_words(row, typical)

    def could_be_header(row: Row) -> bool:
        fits = len(row) <= length or separator != SPACE
        has_words = not all(is_number(cell) or is_missing(cell) for cell in row)
        return fits and has_words and _names_enough(row, used) and not could_be_data(row)

    # The first row of full width that has all its numbers, or failing that the most.
    numbers_in = {}
    for i, row in enumerate(rows):
        numbers_in[i] = count(row)[0] if could_be_data(row) else -1
        if numbers_in[i] == len(numeric):
            break
    first = max(numbers_in, key=numbers_in.__getitem__)
    above = [i for i in range(first) if could_be_header(rows[i])]
    header = _best_header(rows, above, length)
    floor = above[-1] + 1 if above else 0
    start = next(i for i in range(floor, first + 1) if i == first or could_be_data(rows[i]))
    if header is None and _numbers_the_columns(rows[start], rows[start + 1 :]):
        return start, start + 1
    return header, start


def _best_header(rows: list[Row], candidates: list[int], length: int) -> int | None:
    """Of group names, column names and units, the column names vary most and aren't units."""

    def merit(i: int) -> tuple[bool, bool, int, int]:
        names = [cell for cell in rows[i] if cell]
        units = sum(bool(vocabulary.UNIT.fullmatch(name)) for name in names)
        return not is_remark(rows[i]), units <= len(names) / 2, min(len(set(names)), length), i

    return max(candidates[-3:], key=merit, default=None)


def _names_enough(row: Row, used: int) -> bool:
    """Whether the row has a cell for most columns, as a header does and a title doesn't."""
    filled = len(row) - row.count("")
    return len(row) >= used - 1 and filled >= 2 and filled > used / 2


def _numbers_the_columns(row: Row, below: list[Row]) -> bool:
    """Whether this is a header like pandas' `0,1,2,target`, or `country,2020,2021,2022`."""
    numbers = [cell for cell in row if is_number(cell)]
    words = [cell if not is_number(cell) else "" for cell in row]
    if len(numbers) < 2 or not all(re.fullmatch(r"\d{1,4}", cell) for cell in numbers):
        return False
    if any(int(b) - int(a) != 1 for a, b in pairwise(numbers)) or 0 < int(numbers[0]) < 1900:
        return False
    named = not row[0] or any(map(vocabulary.is_label_name, words))
    return (named or (len(numbers) > 2 and len(below) > 8)) and not _recurs(words, below)


def _recurs(row: Row, below: list[Row]) -> bool:
    """Whether any of the row's cells comes again in its column, a repeated header aside."""
    others = (other for other in below if other != row or len(below) < 8)
    return any(a and a == b for other in others for a, b in zip(row, other, strict=False))


def _is_mostly_known_words(row: Row, typical: list[Row]) -> bool:
    """Whether most cells are words that other rows have in the same column, as no header's are."""
    columns = zip(*(other for other in typical if other != row), strict=True)
    known = [cell for cell, column in zip(row, columns, strict=False) if cell in column]
    return sum(not is_number(cell) and not is_missing(cell) for cell in known) > len(row) / 2


def _share_filled(column: tuple[str, ...]) -> float:
    return 1 - sum(map(is_missing, column)) / len(column)


def _holds_numbers(column: tuple[str, ...]) -> bool:
    return sum(map(is_number, column)) > len(column) * _share_filled(column) / 2


def _are_row_names(column: tuple[str, ...]) -> bool:
    """All different, and either words or whole numbers that count the rows."""
    if len(set(column)) < len(column):
        return False
    if all(cell.isdecimal() for cell in column):
        return len(column) >= 20 or column == tuple(str(i + 1) for i in range(len(column)))
    return not _holds_numbers(column)
