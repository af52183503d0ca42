"""A table on its way into the lab: what was read, and what is still in doubt."""

from dataclasses import dataclass
from typing import NamedTuple

from perceptron.core.data.dataset import Dataset
from perceptron.core.limits import MAX_CLASSES
from perceptron.core.tables import Cells, Choices, Table
from perceptron.core.tables.choices import Question
from perceptron.core.text.phrases import quoted
from perceptron.lab.sharing.inline_table import at_least_two
from perceptron.lab.state.scene import Scene

EXERCISE = 20
"""Pasted cells with up to this many rows are taken as typed: nothing is rescaled unasked."""


class Source(NamedTuple):
    name: str
    contents: bytes | None = None
    """None for the grid's table."""
    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True, eq=False)
class Reading:
    source: Source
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
    def questions(self) -> tuple[Question, ...]:
        """What the user must settle before the table is used."""
        table = self.table
        if len(table.class_names) <= MAX_CLASSES:
            return table.doubts
        too_many = Question(
            f"{quoted(table.label_name)} has more than the limit of {MAX_CLASSES} classes."
            " Choose another label, or take it as a number to predict.",
            "label",
        )
        return (too_many,)

    @property
    def proposes_label(self) -> bool:
        """Whether it is asking for the label, and has one to suggest."""
        return any(each.option == "label" and each.columns for each in self.questions)

    @property
    def possible_features(self) -> dict[int, str]:
        """By column, the names of those that can be ticked."""
        columns, label = self.table.columns, self.table.choices.label or 0
        taken = {label, *columns[label].parts}
        return {j: each.name for j, each in enumerate(columns) if each.usable and j not in taken}

    @property
    def applied(self) -> bool:
        return not self.questions and not self.needs_consent

    def dataset(self) -> Dataset:
        table, classes = self.table, at_least_two(self.table.class_names)
        names = table.feature_names
        return Dataset(table.X, table.codes, names, classes, table.label_name, self.source.name)
