"""A table on its way into the lab: what was read, what is still in doubt, the scene it makes."""

from dataclasses import dataclass, replace

from perceptron.core.data.dataset import Dataset
from perceptron.core.data.scaling import lopsided
from perceptron.core.tables import Cells, Choices, Table
from perceptron.lab.sharing.inline_table import MOST_CLASSES, at_least_two
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError

EXERCISE = 20
"""Pasted cells with up to this many rows are taken as typed: nothing is rescaled unasked."""


@dataclass(frozen=True, eq=False)
class Reading:
    name: str
    contents: bytes
    cells: Cells
    asked: Choices
    """The choices that the user has made."""
    table: Table
    before: Scene
    """What Cancel goes back to."""

    @property
    def questions(self) -> tuple[str, ...]:
        """What the user must settle before the table is used."""
        return self.table.questions

    @property
    def applied(self) -> bool:
        return not self.questions

    @property
    def standardised(self) -> bool:
        if self.asked.typed or not self.table.X.size:
            return False
        return lopsided(self.table.X) or not self.table.class_names

    @property
    def notes(self) -> tuple[str, ...]:
        note = (
            "The features are standardised, so that training is quick. Undo that in the Data tab."
        )
        return (note,) * self.standardised

    def scene(self) -> Scene:
        """The table, and a neuron at zero, where textbooks start."""
        table, classes = self.table, self.table.class_names
        if len(classes) > MOST_CLASSES:
            raise InputError(
                f"The label {table.label_name} has more than the limit of {MOST_CLASSES} classes."
            )
        data = Dataset(
            table.X, table.codes, table.feature_names, at_least_two(classes), table.label_name
        )
        scene = Scene(own=data, scale=self.standardised, panel="learn")
        if classes:
            return consistent(replace(scene, positive=self._positive()))[0]
        # The mean of ‖(x, 1)‖² bounds the loss's curvature, so its inverse is a safe rate.
        size = 1 + (data.width if self.standardised else float((data.X**2).sum(axis=1).mean()))
        rate = max(float(f"{1 / size:.1g}"), 1e-12)
        return consistent(replace(scene, activation="identity", batch=True, rate=rate, speed=20))[0]

    def _positive(self) -> int:
        """The last class, unless the table is an edited copy of data that had another."""
        classes, old = self.table.class_names, dataset_of(self.before).class_names
        if self.asked.typed and set(classes) == set(old):
            return classes.index(old[self.before.positive])
        return 1 if classes in (("0",), ("-1",), ("−1",)) else len(classes) - 1
