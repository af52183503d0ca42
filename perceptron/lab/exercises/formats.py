"""Exercises as JSON, as files and in links, and work as JSON. Nothing that is read is trusted."""

import base64
import json
import math
import re
import zlib
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from perceptron.lab.exercises.exercise import (
    KINDS,
    LONGEST_ANSWER,
    LONGEST_IDENTIFIER,
    MOST_CHOICES,
    MOST_CONDITIONS,
    MOST_PARTS,
    MOST_SENT,
    RELATIONS,
    Asked,
    Condition,
    Exercise,
    Part,
    Sent,
    Work,
)
from perceptron.lab.exercises.quantities import QUANTITIES
from perceptron.lab.lessons.goals import MEASURES
from perceptron.lab.state.scene import SETTINGS
from perceptron.lab.state.setting_types import Choice, InputError, Number, Switch, Text, quoted

FORMAT, VERSION = "perceptron-lab-exercise", 2
"""Version 2 adds `sent`. An exercise without that is written as version 1."""
MOST_BYTES = 500_000
LONGEST_SCENE = 100_000
LONGEST_LINK = 8000
"""Course platforms and mail may cut a longer link short, so the exercise goes as a file."""
DAMAGED = "This is not an exercise, or it is damaged or cut short."

Reader = Callable[[Any], Any]


def to_json(exercise: Exercise) -> dict[str, Any]:
    """What is left out has its default, so the defaults never change."""
    parts = [_given(part) for part in exercise.parts]
    version = VERSION if exercise.sent else 1
    return {"format": FORMAT, "version": version} | _given(exercise) | {"parts": parts}


def from_json(document: Any) -> Exercise:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("This is not an exercise of Perceptron Lab.")
    if document.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"This exercise is from a newer release: this one reads up to version {VERSION}."
        )
    try:
        rest = {name: v for name, v in document.items() if name not in ("format", "version")}
        return Exercise(**_read(rest, EXERCISE_FIELDS))
    except InputError as error:
        raise InputError(f"This exercise can't be read: {error}.") from None


def write_file(exercise: Exercise) -> bytes:
    return (
        json.dumps(to_json(exercise), indent=1, ensure_ascii=False).encode(errors="replace") + b"\n"
    )


def read_file(contents: bytes) -> Exercise:
    if len(contents) > MOST_BYTES:
        raise InputError(f"The exercise is larger than the limit of {MOST_BYTES // 1000} kB.")
    try:
        document = json.loads(contents)
    except (ValueError, RecursionError):
        raise InputError(DAMAGED) from None
    return from_json(document)


def pack(exercise: Exercise) -> str:
    """What follows `exercise=` in a link: the JSON, deflated, in base 64."""
    text = json.dumps(to_json(exercise), separators=(",", ":"), ensure_ascii=False)
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(text: str) -> Exercise:
    inflater = zlib.decompressobj()
    try:
        contents = inflater.decompress(base64.urlsafe_b64decode(f"{text}=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        contents = b""
    if not inflater.eof and len(contents) <= MOST_BYTES:
        raise InputError("This exercise's link is damaged or cut short. Ask for it again.")
    return read_file(contents)


def work_to_json(work: Work) -> dict[str, Any]:
    return {"exercise": work.exercise, "student": work.student, "answers": list(work.answers)}


def work_from_json(document: Any) -> Work:
    try:
        return Work(**_read(document, WORK_FIELDS, needed=("exercise",)))
    except InputError as error:
        raise InputError(f"This work can't be read: {error}.") from None


def _given(value: Exercise | Part) -> dict[str, Any]:
    pairs = ((field, getattr(value, field.name)) for field in fields(value))
    return {field.name: each for field, each in pairs if each != field.default}


def _read(given: Any, readers: dict[str, Reader], needed: tuple[str, ...] = ()) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise InputError("a table of names and values is needed")
    values = {}
    for name in {*needed} - {*given}:
        raise InputError(f"“{name}” is missing")
    for name, value in given.items():
        if name not in readers:
            raise InputError(f"{quoted(name)} is not known")
        try:
            values[name] = readers[name](value)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return values


def _text(most: int) -> Reader:
    def read(value: Any) -> str:
        if not isinstance(value, str):
            raise InputError("text is needed")
        return Text(most).read(value)

    return read


def _number(low: float, high: float, *, whole: bool = False) -> Reader:
    def read(value: Any) -> float:
        if type(value) not in (int, float) or not low <= value <= high or (whole and value % 1):
            wanted = "a whole number" if whole else "a number"
            raise InputError(f"{wanted} from {low:g} to {high:g} is needed")
        return int(value) if whole else float(value) if value % 1 else math.floor(value)

    return read


def _switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError("true or false is needed")
    return value


def _one_of(names: Any) -> Reader:
    def read(value: Any) -> str:
        if not isinstance(value, str) or value not in names:
            raise InputError(f"{quoted(str(value))} is not known")
        return value

    return read


def _list(reader: Reader, most: int) -> Reader:
    def read(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) > most:
            raise InputError(f"a list of at most {most} is needed")
        return tuple(map(reader, value))

    return read


def _row(*readers: Reader) -> Reader:
    def read(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) != len(readers):
            raise InputError(f"a list of {len(readers)} is needed")
        return tuple(reader(each) for reader, each in zip(readers, value, strict=True))

    return read


_SIMPLE = {
    n for n, setting in SETTINGS.items() if isinstance(setting.kind, Number | Switch | Choice)
}


def _condition(value: Any) -> Condition:
    name, relation, wanted = _row(_one_of({*MEASURES, *_SIMPLE}), _one_of(RELATIONS), lambda v: v)(
        value
    )
    if MEASURES[name].is_text if name in MEASURES else isinstance(SETTINGS[name].kind, Choice):
        return Condition(name, _one_of({"is"})(relation), _text(40)(wanted))
    if isinstance(wanted, bool) and relation == "is":
        return Condition(name, relation, wanted)
    return Condition(name, relation, _number(-1e12, 1e12)(wanted))


def _part(value: Any) -> Part:
    return Part(**_read(value, PART_FIELDS, needed=("kind", "scene")))


def _sent(value: Any) -> Sent:
    asked = _row(_text(8), _text(8), _text(8), _list(_text(8), MOST_CHOICES))
    key, parts = _row(_text(8), _list(asked, MOST_PARTS))(value)
    if not re.fullmatch("[0-9a-f]{8}", key):
        raise InputError(f"{quoted(key)} is not a key")
    return Sent(key, tuple(Asked(*each) for each in parts))


PART_FIELDS: dict[str, Reader] = {
    "kind": _one_of(KINDS),
    "scene": _text(LONGEST_SCENE),
    "text": _text(2000),
    "marks": _number(0, 1000),
    "hint": _text(1000),
    "because": _text(1000),
    "point": _number(0, 200_000, whole=True),
    "controls": _list(_row(_one_of(SETTINGS), _text(60)), 8),
    "goal": _list(_condition, MOST_CONDITIONS),
    "stated": _switch,
    "missing": _list(_row(_text(40), _text(300)), MOST_CONDITIONS),
    "updates": _number(1, 20, whole=True),
    "quantity": _one_of(QUANTITIES),
    "tolerance": _number(0, 1e6),
    "choices": _list(_text(300), MOST_CHOICES),
    "right": _number(1, MOST_CHOICES, whole=True),
}
EXERCISE_FIELDS: dict[str, Reader] = {
    "title": _text(120),
    "parts": _list(_part, MOST_PARTS),
    "assessed": _switch,
    "variants": _switch,
    "sent": _list(_sent, MOST_SENT),
}
WORK_FIELDS: dict[str, Reader] = {
    "exercise": _text(40),
    "student": _text(LONGEST_IDENTIFIER),
    "answers": _list(_text(LONGEST_ANSWER), MOST_PARTS),
}
