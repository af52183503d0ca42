"""Measure a workbook before opening it.

A few kilobytes can describe a sheet that takes gigabytes once read: one cell in the far corner is
enough. So the extent is taken from the raw file, without building the sheet.
"""

import io
import re
from collections.abc import Iterator

MAX_UNPACKED_BYTES = 100 * 2**20
MAX_SHEET_CELLS = 4_000_000
TOO_LARGE = f"Unpacked, the workbook is past the limit of {MAX_UNPACKED_BYTES >> 20} MB."
TOO_SPREAD_OUT = (
    f"The workbook spans more than {MAX_SHEET_CELLS:,} cells, which is the limit. "
    "Delete any stray cells far from the table."
)

ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

XLSX_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)><(?!/)""")
ODS_ROW = re.compile(rb"<table:table-row\b")
ODS_ROW_REPEATS = re.compile(rb"""number-rows-repeated=["'](\d+)""")
ODS_CELL_REPEATS = re.compile(rb"""number-columns-repeated=["'](\d+)""")
# A sheet's DIMENSIONS record: first row, last row + 1, first column, last column + 1.
XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)


def excess(data: bytes) -> str:
    """The refusal for the limit that the workbook is past, or "" if it is within them all."""
    if data.startswith(XLS_SIGNATURE):
        cells = sum(_xls_areas(data))
    else:
        import zipfile

        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                return TOO_LARGE
            parts = archive.namelist()
            if "content.xml" in parts:
                cells = sum(map(_ods_area, archive.read("content.xml").split(b"<table:table ")))
            else:
                sheets = [part for part in parts if re.search(r"worksheets/[^/]+\.xml$", part)]
                cells = max(_xlsx_area(archive.read(part)) for part in sheets)
    return TOO_SPREAD_OUT if cells > MAX_SHEET_CELLS else ""


def _xls_areas(data: bytes) -> Iterator[int]:
    for rows, columns in XLS_DIMENSIONS.findall(data):
        yield int.from_bytes(rows, "little") * int.from_bytes(columns, "little")


def _xlsx_area(sheet: bytes) -> int:
    letters, numbers = set(), set()
    for cell in XLSX_FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        numbers.add(cell[2])
    return max(map(_column_number, letters), default=0) * max(map(int, numbers), default=0)


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    digits = reversed(letters.upper()[:8])
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(digits))


def _ods_area(sheet: bytes) -> int:
    """In ods a row or a cell may stand for any number of repeats of itself."""
    rows_so_far = height = width = 0
    for row in ODS_ROW.split(sheet)[1:]:
        repeats = ODS_ROW_REPEATS.search(row)
        rows_so_far += int(repeats[1]) if repeats else 1
        last_value = row.rfind(b"office:value-type")
        if last_value >= 0:
            filled = row[: row.find(b">", last_value)]
            written = filled.count(b"<table:table-cell") + filled.count(b"<table:covered")
            repeated = sum(int(count) - 1 for count in ODS_CELL_REPEATS.findall(filled))
            height, width = rows_so_far, max(width, written + repeated)
    return height * width
