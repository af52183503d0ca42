"""What a setting is, and how each kind is read from text, checked, and written back."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote, unquote

from perceptron.core.data.dataset import Edit
from perceptron.core.text.number_grammar import EITHER, LARGEST, decimal_mark, to_number
from perceptron.core.text.numerals import num

HUGE = LARGEST
MOST_EDITS = 2000


class InputError(ValueError):
    """Something the user gave can't be used. The message says why, in words for them."""


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 30 else text[:29] + '…'}”"


def read_number(text: str) -> float:
    """A number as people type it: 2, −0.5, 0,5, 1e-3, 12%, or one over another, as in 1/3."""
    text = text.strip()
    if not text:
        raise InputError("a number is needed")
    if len(text) > 400:
        raise InputError(f"{quoted(text)} is not a number")
    if "," in text and decimal_mark(text) == EITHER:
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise InputError(f"{quoted(text)} could be {whole} or {decimal}, so type one of those")
    parts = [to_number(part.strip()) for part in text.split("/", 2)]
    if len(parts) > 2 or any(map(math.isnan, parts)):
        raise InputError(f"{quoted(text)} is not a number")
    top, bottom = parts[0], parts[1] if parts[1:] else 1.0
    if not bottom:
        raise InputError(f"{quoted(text)} divides by zero")
    if not abs(top / bottom) <= HUGE:
        raise InputError(f"{quoted(text)} is larger than the limit of {num(HUGE)}")
    return top / bottom + 0.0


def could_become_number(text: str) -> bool:
    """Whether one more digit would make it a number, as it would "-", "1e" or "1/"."""
    try:
        read_number(f"{text}1")
    except InputError:
        return False
    return True


def write_number(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


def escape(text: str) -> str:
    return quote(text, safe="", errors="replace")


class Kind(Protocol):
    def read(self, text: str) -> Any:
        """The value that a control's text stands for, or an InputError."""

    def write(self, value: Any) -> str:
        """The value as it stands in a link."""


class Effect(Enum):
    """What changing a setting does to a training run, and to the undo history."""

    LOOK = auto()
    """Nothing. Undo leaves it alone, unless the step being undone changed it too."""
    PLACE = auto()
    """Nothing. It is no undo step, but it belongs to the data, so undo brings it back too."""
    LIMIT = auto()
    """It is an undo step, and the run keeps its place if it still reaches that far."""
    REWIND = auto()
    """It is an undo step, and the run goes back to its start."""
    RESTART = auto()
    """It is an undo step, and the weights on show become the start of a new run."""


LOOK, PLACE, LIMIT, REWIND, RESTART = Effect


class Setting(NamedTuple):
    kind: Kind
    default: Any
    effect: Effect = REWIND


class Mend(NamedTuple):
    """A setting that doesn't go with the others, the value that it must take, and why."""

    name: str
    value: Any
    why: str


class Switch:
    def read(self, text: str) -> bool:
        if text.lower() not in ("1", "true", "on", "yes", "0", "false", "off", "no"):
            raise InputError(f"{quoted(text)} is neither 1 nor 0")
        return text.lower() in ("1", "true", "on", "yes")

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Choice:
    titles: Mapping[str, str]

    def read(self, text: str) -> str:
        if text.strip().lower() not in self.titles:
            raise InputError(f"{quoted(text)} is not one of {', '.join(filter(None, self.titles))}")
        return text.strip().lower()

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Number:
    low: float = -HUGE
    high: float = HUGE
    step: float | None = None
    """The step of its slider, if it has one."""

    def read(self, text: str) -> float:
        value = read_number(text)
        if not self.low <= value <= self.high:
            raise InputError(f"{quoted(text)} is not between {num(self.low)} and {num(self.high)}")
        return value

    def write(self, value: float) -> str:
        return write_number(value)


@dataclass(frozen=True)
class Whole(Number):
    step: float | None = 1

    def read(self, text: str) -> int:
        is_grouped = decimal_mark(text.strip()) == EITHER  # 1,000 can only be a thousand here.
        value = super().read(text.replace(",", "") if is_grouped else text)
        if value != math.floor(value):
            raise InputError(f"{quoted(text)} is not a whole number")
        return int(value)


@dataclass(frozen=True)
class Several:
    """Values of one kind with commas between: any number up to `most`, or exactly `count`."""

    kind: Kind
    count: int | None = None
    most: int | None = None

    def read(self, text: str) -> tuple[Any, ...]:
        parts = text.split(",") if text.strip() else []
        if self.count and len(parts) != self.count:
            raise InputError(f"it needs {self.count} values, not {len(parts)}")
        if self.most and len(parts) > self.most:
            raise InputError(f"it takes at most {self.most:,} values, not {len(parts):,}")
        return tuple(map(self.kind.read, parts))

    def write(self, value: tuple[Any, ...]) -> str:
        return ",".join(map(self.kind.write, value))


@dataclass(frozen=True)
class Text:
    most: int

    def read(self, text: str) -> str:
        if len(text) > self.most:
            raise InputError(f"it is longer than the limit of {self.most:,} characters")
        return unquote(escape(text))  # Half of a surrogate pair can't be kept.

    def write(self, value: str) -> str:
        return escape(value)


class Edits:
    """Such as `3:1.5,2,0;7:`. Row 3 is now (1.5, 2) with label 0, and row 7 is deleted."""

    def read(self, text: str) -> tuple[Edit, ...]:
        entries = [entry.partition(":") for entry in text.split(";") if entry]
        if len(entries) > MOST_EDITS:
            raise InputError(f"there are more than the limit of {MOST_EDITS:,} edited points")
        row, values = Whole(0, 200_000), Several(Number())
        return tuple(Edit(row.read(left), values.read(right)) for left, _, right in entries)

    def write(self, value: tuple[Edit, ...]) -> str:
        return _write_edits(value)


@lru_cache(maxsize=1)  # A link is written at every change, and most changes leave the edits alone.
def _write_edits(edits: tuple[Edit, ...]) -> str:
    return ";".join(f"{row}:{','.join(map(write_number, values))}" for row, values in edits)
