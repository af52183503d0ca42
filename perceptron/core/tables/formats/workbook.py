"""Cells from one sheet of an xlsx, xls or ods workbook."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from perceptron.core.slices import Steps
from perceptron.core.tables.formats.cells import Cells, Row, gather
from perceptron.core.tables.formats.workbook_size import excess
from perceptron.core.text.number_grammar import EITHER, decimal_mark, is_number
from perceptron.core.text.phrases import listed, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

GLANCE_ROWS = 30


def read_workbook(data: bytes, name: str, sheet: str | None) -> Steps[Cells]:
    from python_calamine import CalamineWorkbook

    with _refusing_damage(name):
        too_large = excess(data)
    if too_large:
        raise ValueError(f"{too_large} A CSV file may hold more.")
    yield 0.0
    with _refusing_damage(name):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    with book:
        sheets = tuple(book.sheet_names)
        if sheet is not None and sheet not in sheets:
            names = listed([quoted(each) for each in sheets] or ["none"])
            raise ValueError(f"There is no sheet {quoted(sheet)}. The workbook has {names}.")
        with _refusing_damage(name):
            found = _first_with_a_table(book) if sheet is None else _load(book, sheet)
    yield 0.0
    cells = yield from gather(_rows(found), found.total_height + 1)
    notes = (f"Read the sheet {quoted(found.name)}, one of {len(sheets)}.",) if sheets[1:] else ()
    return replace(cells, sheets=sheets, sheet=found.name, notes=notes)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    """A damaged file can raise nearly anything. A panic in Rust isn't even an Exception."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        raise ValueError(
            f"{quoted(name)} can't be opened as an xlsx, xls or ods workbook. It may be damaged, "
            "protected by a password, or another kind of file."
        ) from error


def _load(book: "CalamineWorkbook", sheet: str) -> "CalamineSheet":
    return book.get_sheet_by_name(sheet, load_merged_cells=False)


def _first_with_a_table(book: "CalamineWorkbook") -> "CalamineSheet":
    """Pass over cover pages and notes. If no sheet looks like data, take the fullest."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    visible = [each for each in sheets if each.visible == SheetVisibleEnum.Visible]
    fullness = {}
    for each in visible or sheets:
        sheet = _load(book, each.name)
        filled = (list(filter(None, row)) for _, row in _rows(sheet) if any(row))
        top = list(islice(filled, GLANCE_ROWS))
        like_data = [row for row in top if len(row) > 1 and any(map(is_number, row))]
        if len(like_data) > max(2, len(top) / 2):
            return sheet
        fullness[each.name] = (len(like_data), sum(map(len, top)))
    return _load(book, max(fullness, key=fullness.__getitem__))


def _rows(sheet: "CalamineSheet") -> Iterator[tuple[int, Row]]:
    if sheet.start is not None:
        for number, row in enumerate(sheet.iter_rows(), start=1):
            yield number, list(map(_text, row))


def _text(value: object) -> str:
    if not isinstance(value, float):
        return " ".join(str(value).split())
    text = repr(value).removesuffix(".0")
    # A stored 1.234 is certain. Writing it 1.2340 keeps it from ever being read as 1234.
    return text + "0" if text[-4:-3] == "." and decimal_mark(text) == EITHER else text
