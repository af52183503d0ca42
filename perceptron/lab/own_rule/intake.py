"""Reading what comes back from the sandbox, which the code in it may have made up entirely.

Only finite numbers of the right shape and short plain text get in. Which example each step visits,
and whether the run has converged, are the lab's to work out.
"""

import json
import re
from typing import Any

import numpy as np

from perceptron.lab.own_rule import limits
from perceptron.lab.own_rule.recordings import Failure, Recording
from perceptron.lab.state.scene import Scene

MOST_CHARACTERS = 32 * limits.PRINTED_A_RUN
"""In the replies of one batch: enough for all that may be printed, a letter to a step."""
MOST_BYTES = 8 * limits.MOST_NUMBERS

UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control codes, marks that reorder the text around them, and halves of characters."""


class NonsenseError(Exception):
    """The sandbox said something that its recorder never would."""


def take(run: Recording, scene: Scene, most_steps: int, replies: list[Any], numbers: bytes) -> None:
    """Add some slices to a recording. `numbers` has their updates, end to end."""
    try:
        _require(0 < sum(map(len, replies)) <= MOST_CHARACTERS and len(numbers) <= MOST_BYTES)
        at = 0
        for reply in replies:
            report = json.loads(reply)
            size = _whole(report["bytes"], 0, len(numbers) - at)
            length, first = _whole(report["length"], run.length, most_steps), run.length
            _require(run.failure is None)
            _updates(run, scene, length, numbers[at : at + size])
            _prints(run, first, report["prints"])
            if report["failure"] is not None:
                run.failure = _failure(report["failure"], scene.value("source"), run)
            at += size
        _require(at == len(numbers))
    except (LookupError, TypeError, ValueError, RecursionError) as error:
        raise NonsenseError from error


def most_updates(scene: Scene) -> int:
    return limits.MOST_NUMBERS // (len(scene.w) + 2)


def _updates(run: Recording, scene: Scene, length: int, numbers: bytes) -> None:
    table = np.frombuffer(numbers).reshape(-1, len(scene.w) + 2)
    steps, weights = table[:, 0], table[:, 1:]
    _require(run.updates_at(run.length) + len(table) <= most_updates(scene))
    _require((abs(table) <= limits.LARGEST).all() and (scene.bias or not weights[:, -1].any()))
    _require((steps == steps.round()).all() and (steps <= length).all())
    for step, *after in table.tolist():
        run.reach(int(step), after)
    if length > run.length:
        run.reach(length)


def _prints(run: Recording, first: int, prints: Any) -> None:
    for step, text in prints:
        latest = next(reversed(run.prints), -1)
        _whole(step, max(first, latest + 1), run.length + 1)
        _require(type(text) is str and 0 < len(text) <= limits.PRINTED_A_STEP + 1)
        _require(run.printed + len(text) <= limits.PRINTED_A_RUN + 1)
        run.printed += len(text)
        shown = _plain(text[: limits.PRINTED_A_STEP]).removesuffix("\n")
        if len(text) > limits.PRINTED_A_STEP:
            shown += f"… (cut at the limit of {limits.PRINTED_A_STEP:,} characters a step)"
        run.prints[step] = shown


def _failure(failure: Any, source: str, run: Recording) -> Failure:
    words, line = failure["words"], _whole(failure["line"], 0, 2**31)
    _require(type(words) is str and len(words) <= limits.MESSAGE_LENGTH and not run.is_complete)
    lines = len(re.findall("\r\n?|\n", source)) + 1
    return Failure(_plain(words), min(line, lines), failure["loading"] is False)


def _plain(text: str) -> str:
    return UNSEEN.sub("�", text)


def _whole(value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise NonsenseError
    return value


def _require(condition: object) -> None:
    if not condition:
        raise NonsenseError
