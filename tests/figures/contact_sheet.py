"""Every built-in data set in every view, in both themes and at three sizes, to look over.

python -m tests.figures.contact_sheet FOLDER [WORD ...]

A sheet is named like `weights-phone-dark-1.png`. With words, only those whose names hold them all
are drawn. Labels that collide or leave their figure are printed.
"""

import sys
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.figures.drawing.palette import THEMES
from perceptron.figures.subject import UnsuitedError
from perceptron.figures.views import VIEWS
from tests.figures.sketch import Sketch

FONTS = Path(__file__).parents[2] / "static" / "fonts"
SIZES = {"phone": (390, 380), "embed": (480, 400), "projector": (880, 560)}
SHEET, HEADING = (2000, 2200), 20

AT_WORK = [
    "data=and&step=7",
    "data=admission&selected=3",
    "data=blobs&step=12",
    "data=iris&step=51",
    "data=iris&selected=70",
    "data=blobs3&selected=4",
    "data=species&features=2,3&step=500",
    "data=iris&rule=multiclass&scale=1&order=shuffle&step=4",
    "data=digits&step=300",
    "data=circles&derived=square&step=400",
]
"""A training step or a selected point, beside each set as it opens."""
RUNS = [
    "data=and&step=14",
    "data=xor&step=200",
    "data=iris&step=700",
    "data=moons&step=3000",
    "data=blobs&rule=gradient&step=900&selected=3",
    "data=species&step=30000",
    "data=five&step=400",
    "data=admission&selected=3",
]
"""What the charts are shown on."""


def links(picture):
    if picture in VIEWS:
        scenes = [f"data={name}" for name in CATALOGUE] + AT_WORK
        return [f"{scene}&view={picture}" for scene in scenes]
    return [f"{run}&chart={picture}" for run in RUNS]


@cache
def font(size, bold):
    name = "semibold" if bold else "regular"
    return ImageFont.truetype(FONTS / f"inter-{name}.woff2", size, layout_engine=0)


def set_label(image, label, colours):
    """As static/canvas.js does, squeezing a label that is wider than its room."""
    face, pad = font(label.size, label.bold), 3
    width, height = round(face.getlength(label.text)), round(2 * label.size)
    ink = Image.new("RGBA", (width + 2 * pad, height), colours[label.colour] + "00")
    ImageDraw.Draw(ink).text(
        (pad, height / 2 + 0.35 * label.size),
        label.text,
        colours[label.colour],
        face,
        anchor="ls",
        stroke_width=2 if label.halo else 0,
        stroke_fill=colours["paper"],
    )
    if width > label.width + 1:
        ink = ink.resize((max(1, round(label.width)) + 2 * pad, height))
    if label.upright:
        ink = ink.rotate(90, expand=True)
    x, y = label.box.centre
    image.paste(ink, (round(x - ink.width / 2), round(y - ink.height / 2)), ink)


def figure(link, size, theme):
    """The picture of a link, or None if its view doesn't suit the data."""
    try:
        sketch = Sketch(link, size, theme=theme)
    except UnsuitedError:
        return None
    image = Image.fromarray(np.asarray(sketch.renderer.buffer_rgba())).convert("RGB")
    for label in sketch.labels:
        set_label(image, label, THEMES[theme])
    if misplaced := sketch.misplaced_labels():
        print(link, size, misplaced)
    return image


def sheets(scenes, size, theme):
    """As many sheets as the figures need, each figure under its link."""
    figures = [(link, image) for link in scenes if (image := figure(link, size, theme))]
    width, height = size[0] + 6, size[1] + HEADING
    columns, rows = SHEET[0] // width, SHEET[1] // height
    for first in range(0, len(figures), columns * rows):
        some = figures[first : first + columns * rows]
        sheet = Image.new("RGB", (columns * width, -(-len(some) // columns) * height), "#666")
        for index, (link, image) in enumerate(some):
            x, y = index % columns * width, index // columns * height
            ImageDraw.Draw(sheet).text((x + 4, y + 2), link, "white", font(13, False))
            sheet.paste(image, (x, y + HEADING))
        yield sheet


def save(scenes, size, theme, stem):
    stem.parent.mkdir(parents=True, exist_ok=True)
    for number, sheet in enumerate(sheets(scenes, size, theme), 1):
        sheet.save(f"{stem}-{number}.png", compress_level=1)


def main(folder, *words):
    for picture, size, theme in product([*VIEWS, "history", "curve"], SIZES, THEMES):
        name = f"{picture}-{size}-{theme}"
        if all(word in name for word in words):
            save(links(picture), SIZES[size], theme, Path(folder) / name)


if __name__ == "__main__":
    main(*sys.argv[1:])
