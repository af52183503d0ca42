"""Labels. Python says what goes where; the browser sets the type, so every script works."""

import math
from collections.abc import Iterable, Iterator, Sequence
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


Stroke = tuple[float, float, float, float, float, float, float]
"""A piece of line to keep off: the sides of its box, then a, b and c of its a·x + b·y = c."""


def stroke_between(start: Sequence[float], end: Sequence[float]) -> Stroke:
    (x0, y0), (x1, y1) = start, end
    left, right = (x0, x1) if x0 < x1 else (x1, x0)
    top, bottom = (y0, y1) if y0 < y1 else (y1, y0)
    a, b = y1 - y0, x0 - x1
    return left, top, right, bottom, a, b, a * x0 + b * y0


def crossings(strokes: Iterable[Stroke], x: float, y: float, across: float, up: float) -> int:
    """How many of them pass through the rectangle that reaches so far each way from (x, y)."""
    x0, y0, x1, y1, count = x - across, y - up, x + across, y + up, 0
    for left, top, right, bottom, a, b, c in strokes:
        if top < y1 and bottom > y0 and left < x1 and right > x0:
            count += abs(a * x + b * y - c) < across * abs(a) + up * abs(b)
    return count


Place = tuple[float, float]


class Tag(NamedTuple):
    """A label that is still to be placed. Its `label` lies on the thing that it names."""

    label: Label
    middles: Iterable[Place]
    """Where it would like to be, the best place first."""
    room: Box
    gap: float | None
    """How near the thing it may come. None if it can go nowhere but to one of `middles`."""
    optional: bool = False
    brief: str = ""
    """Fewer words, for when there is no room for all."""
    lengthy: bool = False
    """Whether the thing is a line, which every one of `middles` is beside."""


class Spot(NamedTuple):
    """A label in a place, and how many square pixels of it are spoilt there."""

    label: Label
    clash: float
    crowded: float = 0
    """The part of `clash` that is due to a crowd of points."""
    strayed: bool = False
    """Whether it is in none of the places that it asked for."""

    @property
    def is_fair(self) -> bool:
        return self.clash - self.crowded < CROSSED / 6 and self.clash < CROSSED


class Obstacles(NamedTuple):
    """What a label should keep off."""

    taken: list[Box]
    words: list[Box]
    """Those of `taken` that hold labels. To cover one is worse than to cover anything else."""
    strokes: list[Stroke]
    crowd: Crowd
    curves: Crowd


CROSSED = 150
"""A line through a label is as bad as this many square pixels of another label on it."""
NEAR = 17
"""Pixels. A label that is further than this from where it should be needs a leader."""
FURTHER = (36, 60, 96)
"""How much further out a label may go, when nothing near is clear."""


def place(tag: Tag, obstacles: Obstacles, *, thorough: bool) -> Spot:
    """Beside its thing if it fits, or else in fewer words, or else further off."""
    label, middles, room, gap, optional, brief, _ = tag
    spot = best_spot(label, middles, room, obstacles)
    if spot.is_fair or optional or gap is None or not thorough:
        return spot
    heading = math.atan2(spot.label.y - label.y, spot.label.x - label.x)
    if brief:
        label = label._replace(text=brief, width=text_width(brief, label.size, label.bold))
        spot = best_spot(label, around(label, heading, gap), room, obstacles)
    for further in FURTHER:
        if spot.is_fair:
            break
        middles = around(label, heading, max(gap, 0) + further, _RING)
        other = best_spot(label, middles, room, obstacles)
        spot = other._replace(strayed=True) if other.clash < 0.6 * spot.clash else spot
    return spot


def leader(tag: Tag, spot: Spot) -> list[Place]:
    """The ends of a line from a tag's thing to its label, if they are far apart."""
    x, y, box = tag.label.x, tag.label.y, spot.label.box
    if tag.gap is None or (tag.lengthy and not spot.strayed) or not tag.room.holds(x, y):
        return []
    end = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
    clear, span = tag.gap if 0 < tag.gap < FURTHER[0] else 0, math.dist((x, y), end)
    if span < clear + NEAR:
        return []
    return [(x + (end[0] - x) * clear / span, y + (end[1] - y) * clear / span), end]


def best_spot(label: Label, middles: Iterable[Place], room: Box, obstacles: Obstacles) -> Spot:
    """A centred label at the first free place, or else at the freest.

    This is most of what labels cost a frame, so each place is given up on as soon as it can be.
    """
    taken, words, strokes, crowd, curves = obstacles
    across, up = label.width / 2, label.size * LINE_HEIGHT / 2
    left, right = room.left + 3 + across, room.right - 3 - across
    top, bottom = room.top + 3 + up, room.bottom - 3 - up
    best, least, its_crowd = (label.x, label.y), math.inf, 0.0
    wide, high = 2 * across + 6, 2 * up + 4
    for x, y in middles:
        x = right if x > right else max(x, left)
        y = bottom if y > bottom else max(y, top)
        clash: float = CROSSED * crossings(strokes, x, y, across, up)
        if clash >= least:
            continue
        crowded = crowd.under(x - wide / 2, y - high / 2, wide, high) / 4
        clash += crowded
        if clash >= least:
            continue
        box = Box(x - across, y - up, x + across, y + up)
        if covered := box.overlap(*taken):
            clash += covered + 5 * box.overlap(*words)
        if curves.squares:
            clash += curves.under(x - wide / 2, y - high / 2, wide, high)
        if clash < least:
            best, least, its_crowd = (x, y), clash, crowded
        if not clash:
            break
    return Spot(
        Label(label.text, round(best[0], 1), round(best[1], 1), *label[3:]), least, its_crowd
    )


_TRIES = [
    *((eighths, 0) for eighths in (0, 1, -1)),
    *((eighths, 20) for eighths in (0, 1, -1)),
    *((eighths, 0) for eighths in (2, -2, 3, -3, 4)),
    *((eighths, 20) for eighths in (2, -2, 3, -3, 4)),
]
"""Eighths of a turn from the heading, and pixels further out."""
_RING = [(step / 1.5, 0) for step in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6)]


def around(
    label: Label, heading: float, gap: float, tries: Iterable[tuple[float, float]] = _TRIES
) -> Iterator[Place]:
    """Middles that take a label off its point: along `heading` first, then close to it."""
    half_width, half_height = label.width / 2, label.size * LINE_HEIGHT / 2
    for eighths, further in tries:
        angle = heading + eighths * math.pi / 4
        dx, dy = math.cos(angle), math.sin(angle)
        # The label's near edge or corner goes `gap` from the point.
        aside = 1 if dx > 0.4 else -1 if dx < -0.4 else 2.5 * dx
        below = 1 if dy > 0.4 else -1 if dy < -0.4 else 2.5 * dy
        yield (
            label.x + dx * (gap + further) + half_width * aside,
            label.y + dy * (gap + further) + half_height * below,
        )
