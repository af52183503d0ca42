"""A table on its way into the lab: what was read, and what is still in doubt."""

from dataclasses import dataclass

from perceptron.core.data.dataset import Dataset
from perceptron.core.tables import Cells, Choices, Table
from perceptron.lab.sharing.inline_table import MOST_CLASSES, at_least_two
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
    in_use: Dataset | None = None
    """The version of it that has been put in the scene, if one has."""
    needs_consent: bool = False
    """Whether it may have come by a slip, as pasted text may, so that it waits to be accepted."""

    @property
    def questions(self) -> tuple[str, ...]:
        """What the user must settle before the table is used."""
        return self.table.questions

    @property
    def applied(self) -> bool:
        return not self.questions and not self.needs_consent

    def dataset(self) -> Dataset:
        table, classes = self.table, self.table.class_names
        if len(classes) > MOST_CLASSES:
            raise InputError(
                f"The label {table.label_name} has more than the limit of {MOST_CLASSES} classes."
            )
        names = table.feature_names
        return Dataset(
            table.X, table.codes, names, at_least_two(classes), table.label_name, self.name
        )
