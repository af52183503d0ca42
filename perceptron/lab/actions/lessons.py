"""Moving through the lessons."""

from dataclasses import replace

from perceptron.lab.actions import opening, play
from perceptron.lab.lab import Lab
from perceptron.lab.lessons import glossary
from perceptron.lab.lessons.course import REVEALED, course, page_at, places
from perceptron.lab.lessons.progress import Place, Progress
from perceptron.lab.rules.catalogue import SKELETON
from perceptron.lab.state.changes import change
from perceptron.lab.state.other_data import with_code_of
from perceptron.lab.state.setting_types import InputError, read_number

CLICKED_UPDATES = 5
"""A clicker steps through this many updates, and then plays the rest of the run."""


def begin(lab: Lab, value: str) -> None:
    """Open a lesson at the first page that isn't done, or at its start if they all are."""
    pages = [(int(value), page.id) for page in course()[int(value)].pages]
    _go(lab, next((place for place in pages if not lab.progress.get("done", place)), pages[0]))
    lab.tell(close=True, focus="lesson")


def onward(lab: Lab) -> None:
    """The next page or, after the last, the list of lessons."""
    if lab.scene.lesson and not _turn(lab, 1):
        _open_dialog(lab, "lessons")


def back(lab: Lab) -> None:
    if lab.scene.lesson:
        _turn(lab, -1)


def proceed(lab: Lab) -> None:
    """A clicker's one button: reveal the answer, or move the run on, or else turn the page."""
    scene, subject = lab.scene, lab.subject
    if not scene.lesson:
        return
    page = page_at(scene.lesson, scene.page)
    if page.question and not page.is_answered_by(scene.guess):
        guess(lab, str(REVEALED))
    elif "learn" in scene.hide or lab.ended or not len(subject.problem.training):
        onward(lab)
    elif lab.activity.player.playing:
        play.finish(lab)
    elif subject.run and subject.run.updates_at(subject.step) >= CLICKED_UPDATES:
        play.toggle(lab)
    else:
        play.step(lab)


def restart(lab: Lab) -> None:
    """Put the page's scene back as it opened. The answer to its question stays."""
    if lab.scene.lesson:
        _open(lab, _here(lab), lab.scene.guess)


def guess(lab: Lab, value: str) -> None:
    """Answer the page's question. The first answer makes the figure show what happens."""
    scene = lab.scene
    if scene.lesson and not scene.guess and page_at(*_here(lab)).reveal:
        _open(lab, _here(lab), int(value))
    else:
        lab.apply({"guess": int(value)})


def feed(lab: Lab, index: int, value: str) -> None:
    """Set one of the inputs that the page sends through the neuron."""
    chosen, inputs = lab.subject.chosen, lab.subject.problem.inputs
    probe = chosen.x[:inputs].tolist() if chosen else [0.0] * inputs
    if index >= inputs:
        raise InputError("This data has no such input. Start this page again.")
    probe[index] = read_number({"true": "1", "false": "0"}.get(value, value))
    lab.record(change(lab.scene, probe=tuple(probe), selected=-1), ("input", index))


def define(lab: Lab, value: str = "") -> None:
    """Open the glossary, at a term if one is given."""
    _open_dialog(lab, "glossary")
    if value in glossary.glossary():
        lab.tell(focus=glossary.id_of(value))


def forget(lab: Lab) -> None:
    """Clear the answers and the marks, here and on the device."""
    lab.progress = Progress()
    if lab.scene.lesson:
        _open(lab, _here(lab), 0)
    lab.tell(progress=None, say="Your progress has been forgotten.")


def explore(lab: Lab, value: str) -> None:
    """Follow one of a page's links out of the lessons."""
    _keep_page(lab)
    before = lab.scene
    lab.history.scene = with_code_of(before, opening.show(lab, value))
    lab.tell(focus="figure")


def leave(lab: Lab) -> None:
    """Keep the scene, with all its controls back."""
    _keep_page(lab)
    lab.record(replace(lab.scene, lesson=0, page=1, guess=0, hide=(), measure=True, chart=""))
    lab.tell(focus="figure")


def _here(lab: Lab) -> Place:
    return lab.scene.lesson, lab.scene.page


def _turn(lab: Lab, by: int) -> bool:
    """Go so many pages on, if there is a page there."""
    position = places().index(_here(lab)) + by
    if found := 0 <= position < len(places()):
        _go(lab, places()[position])
    return found


def _go(lab: Lab, place: Place) -> None:
    _keep_page(lab)
    if lab.sitting:  # Or else the page would be taken for a part of the exercise.
        opening.show(lab, "")
    if left := lab.progress.left.get(place):
        is_blank = lab.scene.lesson and left.value("source") == SKELETON
        lab.record(with_code_of(lab.scene, left) if is_blank else left)
        lab.advance()
    else:
        before = lab.scene
        _open(lab, place, lab.progress.get("answer", place))
        if before.lesson:
            lab.history.scene = with_code_of(before, lab.scene)
    lab.tell(turned=True)


def _keep_page(lab: Lab) -> None:
    if lab.scene.lesson:
        lab.progress.left[_here(lab)] = lab.scene


def _open(lab: Lab, place: Place, answer: int) -> None:
    opening.show(lab, f"lesson={place[0]}&page={place[1]}&guess={answer}")


def _open_dialog(lab: Lab, name: str) -> None:
    lab.activity.dialog = name
    lab.tell(open=name)
