"""Naming the likely slip in a wrong step, without giving the right one away."""

from collections.abc import Iterator

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.phrases import listed
from perceptron.lab.by_hand.question import Attempt, Question
from perceptron.lab.rules import RULES

HINTS = {
    "a tie": "Work out z exactly. What does this rule do on a tie?",
    "the bias left out of the score": "That is what w·x alone would say. Is b in your score?",
    "an update missed": "Work out z again, and hold it against the rule’s test.",
    "a needless update": "Work out z again, and hold it against the rule’s test.",
    "the weights unchanged": "These are still the old weights. An update moves them.",
    "the sign": "The weights moved the opposite way. Check the sign.",
    "the bias forgotten": "w is right, but b stayed as it was. Is the bias forgotten?",
    "the sign of the bias": "w is right, but b moved the opposite way. Check its sign.",
    "the bias": "w is right, but b moved by another amount.",
    "w forgotten": "b is right, but w stayed as it was.",
    "the rate": "The direction is right, but not the distance. Did you multiply by the rate?",
    "a factor of 2": "The direction is right, but it is out by a factor of 2. Check the error.",
    "the old weights dropped": "That is the change alone. Add it to the old weights.",
    "the size of the step": "The direction is right, but not the distance.",
    "arithmetic": "Work through each number again.",
}
"""Each slip, as a teacher's summary names it, and what the student is told."""


def slip_in(question: Question, attempt: Attempt) -> str:
    """The likeliest slip, or nothing if the attempt is right."""
    if question.is_answered_by(attempt):
        return ""
    if bool(attempt) != question.updates:
        return slip_in_deciding(question)
    moved = attempt - question.step.before
    for slip, change in _wrong_changes(question, moved):
        if (abs(moved - change) <= question.slack).all():
            return slip
    return "arithmetic"


def hint_for(question: Question, attempt: Attempt) -> str:
    """What to say of wrong weights. Among several neurons, that includes which to look at."""
    is_off = abs(attempt - question.step.after) > question.slack
    off = [each.name for each in question.several if is_off[each.places].any()]
    some = 0 < len(off) < len(question.several)
    return HINTS[slip_in(question, attempt)] + (f" Look at {listed(off)}." if some else "")


def slip_in_deciding(question: Question) -> str:
    """The likeliest slip behind a wrong answer to "Does it cause an update?"."""
    visit, b, scores = question.step.visit, question.step.before[-1], question.scores
    if question.several:
        if scores is not None and np.count_nonzero(scores == scores.max()) > 1:
            return "a tie"
    elif visit and not question.always_updates:
        is_wrong = visit.output != visit.target
        if visit.score == 0:
            return "a tie"
        if visit.score * (visit.score - b) <= 0 and is_wrong == question.updates:
            return "the bias left out of the score"
    return "an update missed" if question.updates else "a needless update"


def _wrong_changes(question: Question, moved: Floats) -> Iterator[tuple[str, Floats]]:
    """What each slip would add to (w, b), the likeliest first."""
    scene, change = question.scene, question.change
    w, b = change * ~question.is_bias, change * question.is_bias
    yield "the bias forgotten", w
    yield "the weights unchanged", 0 * change
    yield "the sign", -change
    yield "the sign of the bias", w - b
    yield "the sign", b - w
    yield "the sign", -w
    yield "w forgotten", b
    if RULES[scene.rule].uses_rate:
        yield "the rate", change / scene.rate
        yield "the rate", w + b / scene.rate
        yield "the rate", w / scene.rate + b
    yield "the old weights dropped", change - question.step.before
    yield "a factor of 2", 2 * change
    yield "a factor of 2", change / 2
    yield "the bias", w + moved * question.is_bias
    if (along := moved @ change) > 0:
        yield "the size of the step", change * along / (change @ change)
