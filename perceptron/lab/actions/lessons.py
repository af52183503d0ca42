"""Moving through the lessons."""

from dataclasses import replace

from perceptron.lab.actions import opening
from perceptron.lab.lab import Lab
from perceptron.lab.lessons.course import places


def begin(lab: Lab, value: str) -> None:
    _go(lab, int(value), 1)
    lab.tell(close=True, focus="lesson")


def onward(lab: Lab) -> None:
    here = lab.scene.lesson, lab.scene.page
    if later := [place for place in places() if place > here]:
        _go(lab, *later[0])


def back(lab: Lab) -> None:
    here = lab.scene.lesson, lab.scene.page
    if earlier := [place for place in places() if place < here]:
        _go(lab, *earlier[-1])


def restart(lab: Lab) -> None:
    """Put the page's scene back as it opened. The answer to its question stays."""
    if lab.scene.lesson:
        opening.show(
            lab, f"lesson={lab.scene.lesson}&page={lab.scene.page}&guess={lab.scene.guess}"
        )


def guess(lab: Lab, value: str) -> None:
    lab.apply({"guess": int(value)})


def leave(lab: Lab) -> None:
    """Keep the scene, with all its controls back."""
    lab.record(replace(lab.scene, lesson=0, page=1, guess=0, hide=(), measure=True))
    lab.tell(focus="figure")


def _go(lab: Lab, lesson: int, number: int) -> None:
    opening.show(lab, f"lesson={lesson}&page={number}")
    lab.tell(turned=True)
