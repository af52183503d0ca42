"""Labels. Python says what goes where; the browser sets the type, so every script works."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from perceptron.figures.drawing import font_widths
from perceptron.figures.drawing.crowd import Crowd

LINE_HEIGHT = 1.3


class Box(NamedTuple):
    """A rectangle in pixels. y runs down."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def overlap(self, *others: "Box") -> float:
        """The area that it shares with each of the others, added up."""
        x0, y0, x1, y1 = self
        area = 0.0
        for left, top, right, bottom in others:
            if left < x1 and right > x0 and top < y1 and bottom > y0:
                area += (min(x1, right) - max(x0, left)) * (min(y1, bottom) - max(y0, top))
        return area


class Label(NamedTuple):
    """`x` is the text's left end, middle or right end as `align` is 0, 0.5 or 1; `y` its middle."""

    text: str
    x: float
    y: float
    align: float
    colour: str
    size: float
    width: float
    """The room it has. The browser squeezes text that would be wider."""
    bold: bool = False
    upright: bool = False
    """Turned to read from bottom to top."""
    halo: bool = False

    @property
    def box(self) -> Box:
        half = self.size * LINE_HEIGHT / 2
        if self.upright:
            bottom = self.y + self.align * self.width
            return Box(self.x - half, bottom - self.width, self.x + half, bottom)
        left = self.x - self.align * self.width
        return Box(left, self.y - half, left + self.width, self.y + half)


class _Widths(dict[str, int]):
    """Characters' widths in one weight of the font, in thousandths of its size."""

    def __missing__(self, character: str) -> int:
        return 1000 if character >= "\u2190" else 660  # Symbols and East Asian scripts are square.


_ENTRIES = [entry.split(":") for entry in font_widths.TABLE.split()]
_REGULAR = _Widths({chr(int(code, 16)): int(width) for code, width, _ in _ENTRIES})
_SEMIBOLD = _Widths({chr(int(code, 16)): int(width) for code, _, width in _ENTRIES})


@lru_cache(maxsize=512)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width in the shipped font, with an estimate for characters that it lacks."""
    widths = _SEMIBOLD if bold else _REGULAR
    return math.ceil(sum(map(widths.__getitem__, text)) * size / 100) / 10


def shortened(text: str, size: float, room: float) -> str:
    """Cut with an ellipsis to fit."""
    width = text_width(text, size)
    fits = width <= max(room, 0)  # A tiny canvas can leave less than no room, even for "".
    return text if fits else text[: max(1, int(len(text) * room / width) - 1)] + "…"


@lru_cache(maxsize=64)
def wrapped(text: str, size: float, room: float) -> tuple[str, ...]:
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and text_width(longer, size) > room:
            lines.append(word)
        else:
            lines[-1] = longer
    return tuple(lines)


class Stroke(NamedTuple):
    """A straight piece of line that labels should keep off."""

    x0: float
    y0: float
    x1: float
    y1: float

    def crosses(self, x: float, y: float, half_width: float, half_height: float) -> bool:
        """Whether it passes through the rectangle centred on (x, y)."""
        x0, y0, x1, y1 = self
        top, bottom, left, right = y - half_height, y + half_height, x - half_width, x + half_width
        if y0 <= top >= y1 or y0 >= bottom <= y1 or x0 <= left >= x1 or x0 >= right <= x1:
            return False
        dx, dy = x1 - x0, y1 - y0
        return abs(dx * (y - y0) - dy * (x - x0)) < half_width * abs(dy) + half_height * abs(dx)


class Obstacles(NamedTuple):
    """What a label must stay inside, and what it should keep off."""

    room: Box
    taken: list[Box]
    strokes: list[Stroke]
    crowd: Crowd


CROSSED = 150
"""A line through a label is as bad as this many square pixels of another label on it."""


def best_spot(
    label: Label, middles: Iterable[tuple[float, float]], obstacles: Obstacles
) -> tuple[Label, float]:
    """A centred label at the first free place, or else the freest, and how much it covers there."""
    (left, top, right, bottom), taken, strokes, crowd = obstacles
    half_width, half_height = label.width / 2, label.size * LINE_HEIGHT / 2
    best, least = (label.x, label.y), math.inf
    with_air = label.width + 6, 2 * half_height + 4
    for x, y in middles:
        x = min(max(x, left + half_width), right - half_width)
        y = min(max(y, top + half_height), bottom - half_height)
        clash = crowd.under(x - half_width - 3, y - half_height - 2, *with_air) / 4
        if clash >= least:
            continue
        box = Box(x - half_width, y - half_height, x + half_width, y + half_height)
        clash += box.overlap(*taken)
        if clash >= least:
            continue
        for stroke in strokes:
            if (
                stroke.crosses(x, y, half_width, half_height)
                and (clash := clash + CROSSED) >= least
            ):
                break
        if clash < least:
            best, least = (x, y), clash
        if not clash:
            break
    return label._replace(x=round(best[0], 1), y=round(best[1], 1)), least


def around(label: Label, heading: float, gap: float) -> Iterator[tuple[float, float]]:
    """Middles that take a label off its point: along `heading` first, then close to it."""
    half_width, half_height = label.width / 2, label.size * LINE_HEIGHT / 2
    for eighths, further in _TRIES:
        angle = heading + eighths * math.pi / 4
        dx, dy = math.cos(angle), math.sin(angle)
        # The label's near edge or corner goes `gap` from the point.
        yield (
            label.x + dx * (gap + further) + half_width * min(max(2.5 * dx, -1), 1),
            label.y + dy * (gap + further) + half_height * min(max(2.5 * dy, -1), 1),
        )


_TRIES = [
    (0, 0),
    (1, 0),
    (-1, 0),
    (0, 20),
    (1, 20),
    (-1, 20),
    (2, 0),
    (-2, 0),
    (0, 40),
    (3, 0),
    (-3, 0),
    (4, 0),
    (2, 20),
    (-2, 20),
    (4, 20),
]
"""Eighths of a turn from the heading, and pixels further out."""
