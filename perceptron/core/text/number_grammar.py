"""Numbers as people write them: 1.5, 1,5, −2, 1 234,5, $1,200.50, 12%."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from perceptron.core.arrays import Floats

LARGEST = 1e100  # beyond this, squares and sums of squares overflow
EITHER = "?"  # the decimal mark of 1,234 and of 1.234, which can each be read in two ways
OTHER_MARK = {".": ",", ",": "."}

MISSING = frozenset(
    {"", "?", "-", "--", "–", "—", "−", ".", "..", "...", "…", "\\n", "<na>", "missing"}
    | {"na", "n/a", "n.a.", "nan", "null", "none", "nil", "nd", "n.d.", "k.a."}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#nv"}
)

_FRACTION = re.compile(r"([-+]?(?:0|[1-9]\d{0,2}))/([1-9]\d{0,2})")  # not 01/02 or 1/2020
_TYPOGRAPHY = str.maketrans("−–‒‐－＋．，％٫\xa0\u202f\u2009’", "-----+.,%,   '")
_ACCOUNTANTS_MINUS = re.compile(r"^\((\$?\d+(?:,\d{3})*(?:\.\d+)?)\)$|^(\d[\d.,]*)-$")
_CURRENCY = re.compile(r"^([-+]?) ?(?:R?\$|[€£¥₹₽])? ?| ?[$€£¥₹₽]$")


def _pattern(mark: str) -> re.Pattern[str]:
    group = f"[{OTHER_MARK[mark]} ']"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    if mark == ".":
        whole += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # as in India: 12,34,567
    fraction = r"\.\d*" if mark == "." else r",\d+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:{fraction})?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_WRITTEN_WITH = {mark: _pattern(mark) for mark in ".,"}
_PLAIN = {mark: re.compile(rf"[-+]?\d+(?:[{mark}]\d+)?") for mark in ".,"}
_NOT_PLAIN = {mark: re.compile(rf"[^-+0-9eE{mark}]") for mark in ".,"}
_TO_PYTHON = {mark: str.maketrans(mark, ".", f"{OTHER_MARK[mark]} '") for mark in ".,"}


def to_numbers(texts: Sequence[str], decimal: str) -> Floats:
    """Each text's value, or NaN where it is not a usable number."""
    values = None
    if not _NOT_PLAIN[decimal].search("".join(texts)):
        with suppress(ValueError):  # the quick way, for when every text is a plain number
            values = np.array([float(text.replace(",", ".")) for text in texts])
    if values is None:
        known = {text: to_number(text, decimal) for text in set(texts)}
        values = np.array([known[text] for text in texts])
    values[np.abs(values) > LARGEST] = np.nan
    return values


def to_number(text: str, decimal: str = ".") -> float:
    """The text's value, or NaN. `decimal` matters only where both marks make sense."""
    text = text.replace("−", "-")
    if _PLAIN[decimal].fullmatch(text):
        return float(text.replace(",", "."))
    bare = _bare(text)
    for mark in (decimal, OTHER_MARK[decimal]):
        if _WRITTEN_WITH[mark].fullmatch(bare):
            value = float(bare.translate(_TO_PYTHON[mark]))
            return value / 100 if is_percentage(text) else value
    return math.nan


def is_number(text: str) -> bool:
    return not math.isnan(to_number(text))


def to_fraction(text: str) -> float | None:
    """The value of a text such as 3/4. Only its column can tell whether it is a date instead."""
    match = _FRACTION.fullmatch(text.replace("−", "-"))
    return int(match[1]) / int(match[2]) if match else None


def is_percentage(text: str) -> bool:
    return text.endswith(("%", "％"))


def is_missing(text: str) -> bool:
    return text.lower() in MISSING


def decimal_mark(text: str) -> str:
    """The mark that this number must be written with, EITHER, or "" if it doesn't show."""
    bare = _bare(text)
    if "." not in bare and "," not in bare:
        return ""
    marks = [mark for mark in ".," if _WRITTEN_WITH[mark].fullmatch(bare)]
    if len(marks) < 2:
        return "".join(marks)
    if "e" in bare.lower() or " " in bare or "'" in bare:  # 1,234e5 and 1 234,567 aren't in doubt
        return "," if "," in bare else "."
    return EITHER


def _bare(text: str) -> str:
    """Without typography, currency or percent sign, and with (5) and 5- as -5."""
    text = text.translate(_TYPOGRAPHY).removesuffix("%").rstrip()
    return _CURRENCY.sub(r"\1", _ACCOUNTANTS_MINUS.sub(r"-\1\2", text))
