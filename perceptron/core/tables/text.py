"""Cells from a text file: CSV, TSV and their relatives."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from perceptron.core import limits
from perceptron.core.slices import Steps
from perceptron.core.tables.cells import Cells, Row, gather
from perceptron.core.tables.phrases import join_labels
from perceptron.core.tables.separators import SPACE, guess_separator, split
from perceptron.core.text.phrases import quoted

# What spreadsheets write. Offered every encoding it knows, the detector picks exotic ones, because
# a table has so few words to go by.
UNICODE = ["ascii", "utf_8", "utf_16", "utf_32"]
WINDOWS = ["cp1252", "cp1251", "cp932", "gb18030", "cp949", "big5"]
MOST_LINES = 1_100_000  # a spreadsheet may save all of its 1,048,576 rows, however empty
LONGEST_LINE = 100_000

CONTROL = re.compile(r"[\0-\x08]")
OTHER_FORMAT = re.compile(
    r'\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|[\[\s]*\{\s*")', re.IGNORECASE
)
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)  # Excel's hint, on the first line
DECORATION = re.compile(r"```.*|[-=+|:\s]*(---|===)[-=+|:\s]*")  # Markdown's fences and rules
GUARD = re.compile(r"'[=+\-@]")  # keeps a spreadsheet from taking text for a formula


def read_text(data: bytes, name: str) -> Steps[Cells]:
    from charset_normalizer import from_bytes

    # A table is not prose, so no reading is rejected as too messy. They come best first, but a few
    # symbols can rank valid UTF-8 below a code page that turns − into âˆ’.
    matches = from_bytes(
        data, cp_isolation=UNICODE + WINDOWS, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda each: each.encoding not in UNICODE, default=None)
    text = str(match)
    if match is None or len(CONTROL.findall(text[:2000])) > 2 or OTHER_FORMAT.match(text[:200]):
        raise ValueError(f"{quoted(name)} is not a table. Save it as CSV, xlsx, xls or ods.")
    cells = yield from split_lines(_lines(text))
    if match.encoding in UNICODE:
        return cells
    note = f"Read the text as {match.encoding}. If names look wrong, save the file as UTF-8."
    return replace(cells, notes=(note, *cells.notes))


def split_lines(lines: list[str]) -> Steps[Cells]:
    lines = ["" if len(line) < 2000 and DECORATION.fullmatch(line) else line for line in lines]
    hint = SEPARATOR_LINE.fullmatch(lines[0])
    if hint:
        lines[0] = ""
    separator, width = guess_separator(lines, hint[1] if hint else None)
    cells = yield from gather(_checked_rows(lines, separator, width), len(lines))
    if separator == SPACE:
        cells = join_labels(cells, lines)
    if GUARD.search("\n".join(lines)):
        cells = _unguarded(cells)
    return replace(cells, separator=separator)


def _unguarded(cells: Cells) -> Cells:
    """`'=1+1` is the text `=1+1`. In `'-1'` the apostrophes are quotation marks, and stay."""
    rows = [
        [cell[1:] if GUARD.match(cell) and cell[-1] != "'" else cell for cell in row]
        for row in cells.rows
    ]
    if rows == cells.rows:
        return cells
    note = "Removed the apostrophe before text that starts with =, +, - or @."
    return replace(cells, rows=rows, notes=(*cells.notes, note))


def _lines(text: str) -> list[str]:
    for invisible in "\0\ufeff\u200b\u200e\u200f\x1a":
        text = text.replace(invisible, "")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise ValueError(limits.TOO_MANY_ROWS)
    lines = text.split("\n")
    if max(map(len, lines)) > LONGEST_LINE:
        raise ValueError(f"A line has more than {LONGEST_LINE:,} characters, which is the limit.")
    return lines


def _checked_rows(lines: list[str], separator: str, width: int) -> Iterator[tuple[int, Row]]:
    """A quoted cell may span lines, but not whole rows: that is a quote left open."""
    for first, last, row in split(lines, separator, width):
        if last > first:
            opening_lines = lines[first - 1 : first + 1]
            if all(line.count(separator) >= width - 1 for line in opening_lines):
                raise ValueError(f"Row {first} opens a quotation mark and doesn't close it.")
        yield first, row
