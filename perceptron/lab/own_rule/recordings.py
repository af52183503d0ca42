"""The runs that the student's code has made. They last as long as this Python, and no longer."""

from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from perceptron.core.training.recorded_run import ORDERS, RecordedRun
from perceptron.lab.own_rule import limits
from perceptron.lab.state.derived import problem_of, start_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.timeline import work_of

if TYPE_CHECKING:
    from perceptron.lab.own_rule.check import Report

MOST_KEPT = 12
"""Enough for a check's small sets, the pinned runs, and a few steps of Undo."""
MOST_NUMBERS = 4 * limits.MOST_NUMBERS


class Failure(NamedTuple):
    words: str
    line: int = 0
    """Counted from 1, or 0 if no line is to blame."""
    in_visit: bool = False
    """Whether it came in the visit after the last step."""


class Recording(RecordedRun):
    """A scene's run, and whatever else its code did."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(*problem_of(scene).examples, start_of(scene), **settings_of(scene))
        self.prints: dict[int, str] = {}
        """By step, in order. Step 0 has what was printed before the first visit."""
        self.printed = 0
        self.failure: Failure | None = None
        self.why_cut = ""
        """Why it was cut short, if no failure did that."""
        self.is_pasted = False
        self.report: Report | None = None
        """What a check found."""

    @property
    def agrees_with(self) -> str:
        """The rule that a check of the code has found no difference from, if there is one."""
        checked = self.report and self.report.agrees and not self.is_pasted
        return str(self.report.against[0]) if self.report and checked else ""

    @property
    def size(self) -> int:
        return len(self._steps) * self._start.size

    @cached_property
    def steps_that_printed(self) -> list[int]:
        return list(self.prints)


def settings_of(scene: Scene) -> dict[str, Any]:
    return {
        "order": scene.order if scene.order in ORDERS else ORDERS[0],
        "fit_intercept": scene.bias,
        "max_epochs": scene.passes,
        "seed": scene.seed,
    }


def key_of(scene: Scene) -> Hashable:
    """All that a recording depends on. Other rules' settings aren't part of that."""
    alone = scene.having(rule="own", options=(), rate=1.0, factor=1.0)
    return work_of(alone), scene.value("source")


_kept: dict[Hashable, Recording] = {}


def find(scene: Scene) -> Recording:
    """The scene's recording or, if its code hasn't been run, an empty one."""
    found = _kept.get(key_of(scene))
    if found:
        keep(scene, found)
    return found or Recording(scene)


def keep(scene: Scene, recording: Recording) -> None:
    """The one that has been unused for longest makes room."""
    key = key_of(scene)
    _kept.pop(key, None)
    _kept[key] = recording
    while len(_kept) > MOST_KEPT or sum(run.size for run in _kept.values()) > MOST_NUMBERS:
        del _kept[next(iter(_kept))]


def forget() -> None:
    _kept.clear()
