"""From bytes to lines of text."""

import re

from perceptron.core.tables.formats.cells import check_size
from perceptron.core.text.phrases import quoted

MOST_LINES = 1_100_000  # a spreadsheet may save all of its 1,048,576 rows, however empty
LONGEST_LINE = 100_000

CONTROL = re.compile(r"[\0-\x08]")
OTHER_FORMAT = re.compile(
    r'\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|[\[\s]*\{\s*")', re.IGNORECASE
)


def decode(data: bytes, name: str, encoding: str | None) -> tuple[str, str | None]:
    """The text and its encoding. Unless one is given: Unicode, Windows Western, or None."""
    if encoding is not None:
        try:
            return data.decode(encoding), encoding
        except (LookupError, UnicodeError):
            raise ValueError(f"{quoted(name)} is not in an encoding called {encoding!r}.") from None
    from bs4.dammit import UnicodeDammit

    result = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    found = str(result.original_encoding)
    is_sure = found.startswith(("utf", "cp1252")) and not result.contains_replacement_characters
    return result.unicode_markup or "", found if is_sure else None


def lines_of(text: str, name: str) -> list[str]:
    if len(CONTROL.findall(text[:2000])) > 2 or OTHER_FORMAT.match(text[:200]):
        raise ValueError(f"{quoted(name)} is not a table. Save it as CSV, xlsx, xls or ods.")
    for invisible in "\0\ufeff\u200b\u200e\u200f\x1a":
        text = text.replace(invisible, "")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MOST_LINES)
    if len(lines) > MOST_LINES:
        check_size(len(lines), 1)
    if max(map(len, lines)) > LONGEST_LINE:
        raise ValueError(f"A line has more than {LONGEST_LINE:,} characters, which is the limit.")
    return lines
