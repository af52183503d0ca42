"""Your turn: the student does the rule's work, a step at a time."""

import zlib

from perceptron.core.geometry import length
from perceptron.core.text.numerals import num, vector
from perceptron.lab.activity import Message
from perceptron.lab.by_hand import slips
from perceptron.lab.by_hand.obstacles import obstacle_in
from perceptron.lab.by_hand.practice_problem import practice_problem
from perceptron.lab.by_hand.question import Attempt, Question, is_too_close_to_call
from perceptron.lab.by_hand.turn import Desk, Entry, desk_of, entry_at
from perceptron.lab.lab import Lab
from perceptron.lab.sharing.links import write_link
from perceptron.lab.state.setting_types import InputError, read_number, write_number

NEAR = 0.1
"""How far off a freely dragged number may be, as a share of the update's length."""


def begin(lab: Lab) -> None:
    """From the step on show or, if the run is over, from its start."""
    if not lab.scene.judged:
        raise InputError("An assessed exercise checks no steps.")
    lab.activity.player.stop()
    lab.apply({"turn": True, "step": 0 if lab.ended else lab.subject.step})
    lab.tell(focus="turn")


def close(lab: Lab) -> None:
    lab.apply({"turn": False})
    lab.tell(focus="figure")


def another(lab: Lab) -> None:
    if "data" in lab.scene.hide:
        raise InputError("Other data is switched off in this scene.")
    lab.record(practice_problem(lab.scene, zlib.crc32(write_link(lab.scene).encode())))
    _move_on(lab)


def singly(lab: Lab) -> None:
    """Take examples one at a time, in place of a batch that is too long to work by hand."""
    if (obstacle := obstacle_in(lab.scene)) and "rule" not in lab.scene.hide:
        lab.apply(dict(obstacle.settings))
        _move_on(lab)


def decide(lab: Lab, value: str) -> None:
    """Say "yes" or "no" to whether this point causes an update."""
    desk, entry, question = _asked(lab)
    updates, right = value == "yes", "Right"
    if desk.checks and updates != question.updates and is_too_close_to_call(question):
        updates, right = question.updates, "Right for the rounded weights shown. With every digit"
    if desk.checks and updates != question.updates:
        _miss(lab, entry, slips.HINTS[slips.slip_in_deciding(question)])
    elif not updates:
        _take(lab, desk, (), f"{right}: no update." if desk.checks else "")
    elif lab.rule.has_weights:
        entry.decided, entry.missed = True, False
        entry.said = f"{right}: it updates." if desk.checks else ""
        if question.several:  # Most of them stay as they are.
            entry.typed = {n: num(old, 9) for n, old in enumerate(question.step.before.tolist())}
        desk.remember(entry)
        _move_on(lab)
    else:
        _take(lab, desk, tuple(question.step.after.tolist()), "Right: it updates.")


def undecide(lab: Lab) -> None:
    desk, entry, _ = _asked(lab)
    entry.decided = False
    desk.remember(entry)
    _move_on(lab)


def write(lab: Lab, name: str, value: str) -> None:
    """A weight's field has new text. It is not judged until Check is pressed."""
    desk, index = desk_of(lab), int(name)
    if desk.question and 0 <= index < len(desk.question.step.before):
        entry = entry_at(lab, desk)
        entry.typed[index] = value
        entry.dragged.discard(index)
        desk.remember(entry)
        lab.advance()


def drag(lab: Lab, attempt: Attempt) -> None:
    desk, entry, question = _asked(lab)
    for index, (was, now) in enumerate(zip(entry.numbers(question), attempt, strict=True)):
        if now != was:
            entry.dragged.add(index)
        if now != was or not entry.typed.get(index):
            entry.typed[index] = write_number(now).replace("-", "−")
    desk.remember(entry)
    lab.advance()


def check(lab: Lab) -> None:
    desk, entry, question = _asked(lab)
    after = question.step.after.tolist()
    attempt = [0.0] * len(after)
    for neuron in question.neurons:
        for index, name in question.fields_of(neuron).items():
            try:
                attempt[index] = read_number(entry.typed.get(index, ""))
            except InputError as error:
                weight = neuron.its(name)
                lab.activity.message = Message(f"The new {weight}: {error}.", f"turn-{index}")
                return
    if not desk.checks:
        _take(lab, desk, tuple(attempt), "")
        return
    if (asked := lab.subject.asked) and not asked.grain:
        for index in entry.dragged:
            if abs(attempt[index] - after[index]) <= NEAR * length(question.change):
                attempt[index] = after[index]
    if not question.is_answered_by(tuple(attempt)):
        _miss(lab, entry, slips.hint_for(question, tuple(attempt)))
    else:
        _take(lab, desk, tuple(after), f"Right: {_answer(lab, question)}")


def show(lab: Lab) -> None:
    """Give the answer, once the student has had a try."""
    desk, entry, question = _asked(lab)
    if entry.missed:
        attempt = tuple(question.step.after.tolist()) if question.updates else ()
        z = [] if question.scores is None else question.scores.tolist()
        score = f"z = {vector(z, most=len(z)) if z[1:] else num(z[0])}, so " if z else ""
        _take(lab, desk, attempt, f"The answer: {score}{_answer(lab, question)}")


def onward(lab: Lab) -> None:
    """From the update that was just made to the next question."""
    entry = entry_at(lab, desk_of(lab))
    entry.watching, entry.said = False, ""
    _move_on(lab)


def take_back(lab: Lab) -> None:
    desk_of(lab).take_back()
    _move_on(lab)


def _asked(lab: Lab) -> tuple[Desk, Entry, Question]:
    desk = desk_of(lab)
    if not (lab.scene.turn and desk.question):
        raise InputError("There is no step to answer just now.")
    return desk, entry_at(lab, desk), desk.question


def _miss(lab: Lab, entry: Entry, hint: str) -> None:
    entry.missed, entry.said = True, f"Not yet. {hint}"
    lab.tell(say=entry.said, reveal=f"{desk_of(lab).name}-said")


def _move_on(lab: Lab) -> None:
    """Take the keyboard, and a screen reader, to whatever is asked next."""
    desk = desk_of(lab)
    entry = entry_at(lab, desk)
    lab.advance()
    lab.tell(keyboard=f"{desk.name}-step", reveal=f"{desk.name}-given", say=entry.said)


def _take(lab: Lab, desk: Desk, attempt: Attempt, said: str) -> None:
    desk.take(attempt)
    entry_at(lab, desk_of(lab)).said = said
    _move_on(lab)


def _answer(lab: Lab, question: Question) -> str:
    if not (question.updates and (lab.rule.has_weights or question.several)):
        return "it updates." if question.updates else "there is no update."
    said = []
    for neuron in question.neurons:
        *w, b = question.step.after[neuron.places].tolist()
        if not neuron.name or question.change[neuron.places].any():
            new_w = f"the new {neuron.its('w')} is {vector(w, 6, len(w))}"
            said.append(f"{new_w}, and b is {num(b, 6)}" if lab.scene.bias else new_w)
    return f"{'; '.join(said) or 'nothing changes'}."
