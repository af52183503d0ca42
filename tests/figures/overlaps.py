"""Count the labels that something is in the way of, over every lesson page, set, view and rule.

python -m tests.figures.overlaps [FOLDER]

Each fault is printed. With a folder, the pictures that have any are put there on contact sheets.
What was drawn is read from the renderer's side of the pen, and not from what the pen avoids.
"""

import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.figures.subject import UnsuitedError
from perceptron.figures.views import VIEWS
from perceptron.lab.lessons.course import REVEALED, course
from perceptron.lab.rules import catalogue
from perceptron.lab.sharing.links import read_link
from tests.figures import contact_sheet
from tests.figures.sketch import Sketch

SIZES = {"phone": (390, 379), "laptop": (950, 604), "presenter": (558, 363)}
"""The figure at 390x844, at 1366x768, and at 1280x720 in presenter mode, which enlarges it."""
STEPS = (0, 12, 600)


def lesson_links():
    for number, lesson in course().items():
        for page in lesson.pages:
            link = f"lesson={number}&page={page.id}"
            yield link
            if page.reveal:
                yield f"{link}&guess={REVEALED}"
            if "learn" in page.show:
                yield from (f"{link}&step={step}" for step in (1, 2, 3, 5, 12, 600))


def set_links():
    for data, rule in product(CATALOGUE, catalogue.CATALOGUE):
        link = f"data={data}&" + ("hidden=3" if rule == catalogue.LAYERED else f"rule={rule}")
        scene, complaints = read_link(link)
        if scene.rule == rule != "own" and data != "blank" and not complaints:
            yield from (f"{link}&step={step}&view={view}" for step, view in product(STEPS, VIEWS))


@cache
def links():
    return [*lesson_links(), *set_links()]


def faults(link, size):
    """By kind, the labels at fault. None, if the view doesn't suit the scene."""
    with suppress(UnsuitedError):
        sketch = Sketch(link, size)
        return {
            "line": sketch.struck_labels(),
            "label": sketch.misplaced_labels(),
            "point": sketch.covering_labels(),
        }
    return None


def main(folder=None):
    counts, spoilt = Counter(), {name: [] for name in SIZES}
    for link, (name, size) in product(links(), SIZES.items()):
        if found := faults(link, size):
            counts.update({kind: len(labels) for kind, labels in found.items()}, pictures=1)
            if found := {kind: labels for kind, labels in found.items() if labels}:
                print(link, name, found)
                spoilt[name].append(link)
    print(dict(counts))
    for name, some in spoilt.items() if folder else ():
        contact_sheet.save(some, SIZES[name], "light", Path(folder) / name)


if __name__ == "__main__":
    main(*sys.argv[1:])
