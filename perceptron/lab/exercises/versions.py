"""An exercise that is edited after it was sent: which work still answers it, and why other doesn't.

An exercise holds a fingerprint of each version that was sent. They are part of its format, so
what they are made of never changes.
"""

import json
import zlib
from dataclasses import replace
from functools import lru_cache
from itertools import product
from operator import ne

from perceptron.core.text.phrases import listed, plural
from perceptron.lab.exercises.exercise import MOST_SENT, VARIED, Asked, Exercise, Part, Sent, Work
from perceptron.lab.exercises.scenes import ANSWERING, opening_of
from perceptron.lab.state.scene import SETTINGS


def asked_in(exercise: Exercise) -> tuple[Asked, ...]:
    return tuple(_asked(part, exercise.variants) for part in exercise.parts)


def sent_as(exercise: Exercise) -> Sent | None:
    """The version that was sent with these very problems, if one was."""
    return next((sent for sent in exercise.sent if not changes_since(sent, exercise)), None)


def as_sent(exercise: Exercise) -> Exercise:
    """The exercise with a record of its present version."""
    record = Sent(exercise.key, asked_in(exercise))
    others = (sent for sent in exercise.sent if sent.key != record.key)
    return replace(exercise, sent=(*others, record)[-MOST_SENT:])


def places_in(sent: Sent, exercise: Exercise) -> list[int | None]:
    """For each part, where its problem was in the version that was sent, if it was there."""
    now, before = asked_in(exercise), sent.parts
    places: list[int | None] = [None] * len(now)

    def distance(pair: tuple[int, int]) -> tuple[int, bool]:
        """How unlike a new part is to an old one. The most alike are paired first."""
        new, old = pair
        return sum(map(ne, now[new], before[old])), new != old

    for new, old in sorted(product(range(len(now)), range(len(before))), key=distance):
        if places[new] is None and old not in places and _is_same(before[old], now[new]):
            places[new] = old
    return places


def carried(work: Work, sent: Sent, exercise: Exercise) -> Work:
    """Work on a version that was sent, with its answers to the parts that are unchanged."""
    answers = ("" if place is None else work.answer(place) for place in places_in(sent, exercise))
    return Work(exercise.key, work.student, tuple(answers))


def changes_since(sent: Sent, exercise: Exercise) -> str:
    """Why answers to the version that was sent don't fit this one, if they don't."""
    places = places_in(sent, exercise)
    if changed := [number for number, place in enumerate(places, 1) if place is None]:
        if len(places) - len(changed) == len(sent.parts):
            added = plural(len(changed), "part {} has been added", "parts {} have been added")
            return added.format(listed(changed))
        sets = plural(len(changed), "part {} sets another problem", "parts {} set other problems")
        return sets.format(listed(changed))
    if len(places) < len(sent.parts):
        return "a part has been removed"
    return "" if places == [*range(len(places))] else "the parts are in another order"


def news_for_teacher(exercise: Exercise) -> str:
    """What sending this version would mean for the work on an earlier one."""
    if not exercise.sent:
        return ""
    if not (sent := sent_as(exercise)):
        return (
            f"Since this was sent, {changes_since(exercise.sent[-1], exercise)}. Hand-ins to the"
            " earlier link must be marked with that link. Students who open this one keep their"
            " answers to the unchanged parts."
        )
    pairs = enumerate(zip(sent.parts, asked_in(exercise), strict=True), 1)
    numbers = [n for n, (old, new) in pairs if (old.task, old.choices) != (new.task, new.choices)]
    same = "Work on the link that was sent still counts, and is marked by this copy."
    if not numbers:
        return same
    return f"What is asked has changed in {plural(len(numbers), 'part')} {listed(numbers)}. {same}"


def _is_same(old: Asked, new: Asked) -> bool:
    """An answer to choose can be reworded, but not moved, since work holds only its number."""
    if old.problem != new.problem or len(old.choices) != len(new.choices):
        return False
    pairs = zip(old.choices, new.choices, strict=True)
    return all(was == now or now not in old.choices for was, now in pairs)


@lru_cache(maxsize=64)
def _asked(part: Part, variants: bool) -> Asked:
    scene, is_number = opening_of(part.scene), part.kind == "number"
    names = (*ANSWERING, "selected", "probe") if is_number else ANSWERING
    settings = {
        name: SETTINGS[name].kind.write(scene.value(name))
        for name in names
        if scene.value(name) != SETTINGS[name].default
    }
    table = [scene.own.X.tolist(), scene.own.y.tolist()] if scene.own else None
    number = [part.quantity, part.point] if is_number else None
    problem = part.kind, settings, table, number, variants and part.kind in VARIED
    task = {"goal": [part.goal, part.point], "trace": part.updates}.get(part.kind)
    choices = tuple(_digest(choice)[:4] for choice in part.choices if part.kind == "choice")
    return Asked(_digest(problem), _digest(task)[:4], _digest(part.text)[:4], choices)


def _digest(value: object) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"
