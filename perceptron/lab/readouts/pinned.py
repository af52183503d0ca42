"""The pinned runs: how each differs from the run on show, and how well it does."""

import math

from perceptron.figures.comparison import PIN_COLOURS, error_in_words
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, button, coloured, element, paragraph
from perceptron.lab.state.tracks import Errors, Track, errors_of


def read(lab: Lab, out: Readouts) -> None:
    scene, subject, comparer = lab.scene, lab.subject, lab.timeline.comparer
    assert comparer, "a scene with pins has one"
    numeric, (own, words) = subject.problem.kind == "numeric", comparer.words
    now = _errors(errors_of(subject.model, subject.problem), numeric)
    items: list[Node] = [
        paragraph(coloured("ink", f"This run: {own}." if own else "This run."), f" Now: {now}")
    ]
    for place, (letter, pin, told) in enumerate(zip(PIN_COLOURS, scene.pins, words, strict=False)):
        result = _result(comparer.tracks[pin], numeric)
        swap = button(f"Swap with {letter}", "compare.swap", str(place))
        remove = button(f"Remove {letter}", "compare.remove", str(place))
        items += [
            paragraph(coloured(PIN_COLOURS[letter], f"{letter}: {told}."), f" {result}"),
            element("div", swap, remove, class_="row"),
        ]
    out.content("pinned", *items)
    out.flag(pinned=True)


def _result(track: Track, numeric: bool) -> str:
    if track.is_unrun:
        return "Its code has not been run. Swap with it, read it, and press Run."
    if not track.result:
        return "Training…"  # The same words throughout, or the buttons would be made anew.
    run = track.run
    diverged = run and run.outcome == "diverged" and track.step == run.length
    when = f"{'Diverged in' if diverged else 'In'} pass {track.passes:,}"
    return f"{when}: {_errors(track.result[1], numeric)}"


def _errors(errors: Errors, numeric: bool) -> str:
    if math.isnan(errors[0]):
        return "nothing to measure."
    training, test = (error_in_words(error, numeric) for error in errors)
    measure = "loss" if numeric else "error"
    return f"training {measure} {training}" + ("." if math.isnan(errors[1]) else f", test {test}.")
