"""A hand-in: a student's answers and the time, as a code or as a text file that holds the code.

It holds no marks.
"""

from time import gmtime, strftime
from typing import NamedTuple

from perceptron.lab.exercises.exercise import Work
from perceptron.lab.exercises.formats import work_from_json, work_to_json
from perceptron.lab.marking import codes
from perceptron.lab.state.setting_types import InputError

LINE = 76
LATEST = 2**33


class HandIn(NamedTuple):
    work: Work
    time: int = 0
    """In seconds since 1970, by the student's own clock. Work that is only being kept has 0."""

    @property
    def when(self) -> str:
        return strftime("%Y-%m-%d %H:%M UTC", gmtime(self.time)) if self.time else ""


def write_code(hand_in: HandIn) -> str:
    return codes.write(work_to_json(hand_in.work) | {"time": hand_in.time})


def write_file(hand_in: HandIn) -> bytes:
    """Plain text, which every course platform takes."""
    code = write_code(hand_in)
    lines = (code[start : start + LINE] for start in range(0, len(code), LINE))
    note = "A hand-in from Perceptron Lab. Give this file to your teacher as it is."
    return "\n".join([note, "", *lines, ""]).encode()


def read_code(code: str) -> HandIn:
    data = codes.read(code)
    time = data.pop("time", None) if isinstance(data, dict) else None
    if type(time) is not int or not 0 <= time <= LATEST:
        raise InputError("Damaged: the code holds something other than a hand-in.")
    try:
        return HandIn(work_from_json(data), time)
    except InputError as error:
        raise InputError(f"Damaged. {error}") from None
