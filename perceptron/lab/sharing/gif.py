"""A run as an animated GIF. Python draws each frame, the page letters it, and Pillow encodes it."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image

from perceptron.core.slices import Steps, between
from perceptron.figures.drawing.labels import Label, shortened, text_width
from perceptron.figures.drawing.palette import THEMES, rgba
from perceptron.figures.drawing.screen import Screen
from perceptron.lab.activity import WAITING
from perceptron.lab.canvases import frame_of
from perceptron.lab.lab import Lab
from perceptron.lab.sharing import pictures
from perceptron.lab.sharing.storyboard import caption, check_it_moves, storyboard

MOST_UPDATES = 48
WIDTH, HEIGHT, CAPTION, RATIO = 640, 432, 48, 1.5
"""The figure, and the height of the caption below it, in the pen's pixels; and the GIF's to one."""
SIZE = round(WIDTH * RATIO), round((HEIGHT + CAPTION) * RATIO)
SECONDS, LONGEST_FRAME, HOLD = 15, 1.0, 3.0
"""How long a film takes at most, how long a frame of a short one stays, and how long the last."""
TINTS = (5, 8, 11, 15, 20, 26, 33, 40, 48, 56, 65, 74, 83, 92, 100)
UNCHANGED = 255
"""The transparent colour, which lets the frame before show through."""

_tickets = count()


def film(lab: Lab) -> Steps[bytes]:
    """The whole run, in the picture and the theme that the user has chosen."""
    canvas, theme = pictures.chosen(lab)
    check_it_moves(lab.scene, canvas)
    shown = yield from pictures.lab_showing(lab.scene, lab)
    board = yield from between(0, 0.2, storyboard(shown, MOST_UPDATES))
    scenes = board.scenes
    if board.end and board.end != scenes[-1]:
        scenes = [*scenes, board.end]
    screen, encoder = Screen(SIZE[0], round(HEIGHT * RATIO), RATIO, theme), _Encoder(theme)
    for done, scene in enumerate(scenes, 1):
        progress = 0.2 + 0.8 * done / len(scenes)
        shown = yield from between(progress, progress, pictures.lab_showing(scene, shown))
        pen = screen.pen()
        pictures.still(shown, canvas)(pen)
        pen.labels += _caption(*caption(shown), board.note)
        pixels = np.append(screen.pixels, np.full(SIZE[0] * (SIZE[1] - screen.rows), screen.paper))
        frame = frame_of(screen, pen) | {"size": SIZE, "drawn": SIZE}
        lettered = yield from _lettered(lab, frame, pixels.tobytes())
        last = done == len(scenes)
        encoder.add(lettered, HOLD if last else min(LONGEST_FRAME, SECONDS / len(scenes)))
        yield progress
    return encoder.finish()


def _caption(moment: str, weights: str, note: str) -> Iterator[Label]:
    room = WIDTH - 24
    weights = shortened(weights, 14, room - text_width(moment, 14, True) - 16)
    yield Label(moment, 12, HEIGHT + 14, 0, "ink", 14, room, bold=True)
    yield Label(weights, WIDTH - 12, HEIGHT + 14, 1, "ink", 14, room)
    yield Label(note, 12, HEIGHT + 35, 0, "quiet", 12, room)


def _lettered(lab: Lab, frame: dict[str, Any], pixels: bytes) -> Steps[bytes]:
    """A frame's pixels with its labels on them. Only the page has the type to set them in."""
    activity, ticket = lab.activity, next(_tickets)
    lab.tell(letter={"ticket": ticket, "frame": frame})
    activity.parcel = pixels
    while ticket not in activity.answers:
        yield WAITING
    answer, activity.answers = activity.answers[ticket], {}
    return answer


class _Encoder:
    """Encodes a frame at a time, so that no more than one is kept and Stop always answers."""

    def __init__(self, theme: str) -> None:
        self._palette = _palette(theme)
        self._parts: list[bytes] = []
        self._last: Image.Image | None = None

    def add(self, pixels: bytes, seconds: float) -> None:
        image = Image.frombytes("RGB", SIZE, pixels, "raw", "RGBX")
        changes = image = image.quantize(palette=self._palette, dither=Image.Dither.NONE)
        if self._last is None:
            self._parts += GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0]
        else:
            now, before = (np.frombuffer(each.tobytes(), np.uint8) for each in (image, self._last))
            changes = Image.frombytes("P", SIZE, (now | (now == before) * np.uint8(UNCHANGED)).data)
        self._parts += GifImagePlugin.getdata(
            changes, duration=1000 * seconds, transparency=UNCHANGED, disposal=1
        )
        self._last = image

    def finish(self) -> bytes:
        return b"".join([*self._parts, b";"])


@cache
def _palette(theme: str) -> Image.Image:
    """Tints of the theme's colours. Every frame has the same, so nothing flickers."""
    names = ["paper", *(f"{name}:{tint}" for name in THEMES[theme] for tint in TINTS)]
    colours = np.array([rgba(theme, name)[:3] for name in names]) * 255
    # Pillow matches to six bits a channel, so it might take a tint this faint for the paper.
    distinct = abs(colours - colours[0]).max(axis=1) > 8
    kept = np.vstack([colours[0], colours[distinct]]).round().astype(np.uint8)
    image = Image.new("P", (1, 1))
    image.putpalette(kept.tobytes())
    return image
