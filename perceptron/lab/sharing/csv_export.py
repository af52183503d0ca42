"""The data and the trace as CSV."""

import csv
import io
import re
from collections.abc import Generator, Iterator

from perceptron.core.arrays import Floats
from perceptron.core.data.class_order import class_key
from perceptron.core.data.dataset import edited
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.rules import Rule
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import write_number
from perceptron.lab.state.trace import Visit, step_of

Row = list[str | float]

MOST_STEPS = 50_000
"""The trace of a longer run lists its updates alone."""

_FORMULA = re.compile(r"\s*(?![+-]?\d+(\.\d+)?$)[=+\-@]|[\t\r]")


def to_csv(rows: Iterator[Row], count: int) -> Generator[float, None, bytes]:
    """Yields its progress. The byte-order mark tells spreadsheets that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    for done, row in enumerate(rows):
        writer.writerow(
            [_text(cell) if isinstance(cell, str) else write_number(cell) for cell in row]
        )
        if done % 100 == 99:
            yield done / count
    return text.getvalue().encode("utf-8-sig", "replace")


def data_rows(scene: Scene) -> tuple[Iterator[Row], int]:
    """Every feature in its original units, edits included; and how many rows there will be."""
    data = dataset_of(scene)
    _, X, y = edited(data, scene.edits)
    names = _class_names(data.class_names, scene)

    def rows() -> Iterator[Row]:
        yield [*data.feature_names, data.label_name]
        for x, label in zip(X, y.tolist(), strict=True):
            yield [*x.tolist(), names[int(label)] if names else label]

    return rows(), len(y)


def _class_names(names: tuple[str, ...], scene: Scene) -> tuple[str, ...]:
    """Two classes are numbered if that is needed for the positive one to stay last in order."""
    if len(names) != 2 or names[scene.positive] == max(names, key=class_key):
        return names
    bare = (re.sub(r"^[01]: ", "", name) for name in names)
    return tuple(f"{int(index == scene.positive)}: {name}" for index, name in enumerate(bare))


def trace_rows(rule: Rule, subject: Subject, run: Run) -> tuple[Iterator[Row], int]:
    """From the start to the step on show, with a row for each neuron of a layer."""
    problem, last = subject.problem, subject.step
    every, layer = last <= MOST_STEPS, problem.kind == "layer"
    neurons: list[Row] = [[name] for name in problem.class_names] if layer else [[]]
    several = "all" if run.pass_length == 1 else "batch"

    def cells(theta: Floats, visit: Visit | None) -> Row:
        return [*rule.in_a_sheet(theta, visit).values(), theta[-1]]

    def rows() -> Iterator[Row]:
        names = rule.in_a_sheet(run.theta_at(0)[0], None)
        head: Row = ["step", "pass", "point", "score", "output", "updated", *names, "b"]
        yield [*head, "neuron"] if layer else head
        for neuron, theta in zip(neurons, run.theta_at(0), strict=True):
            yield [0, 0, "", "", "", 0, *cells(theta, None), *neuron]
        at = 0
        while (at := at + 1 if every else run.next_update(at) or last + 1) <= last:
            event = run.event_at(at)
            for index, neuron in enumerate(neurons):
                step = step_of(subject, event, index)
                visit = step.visit
                seen: Row = [visit.point, visit.score, visit.output] if visit else [several, "", ""]
                yield [
                    step.number,
                    step.epoch,
                    *seen,
                    step.updated,
                    *cells(step.after, visit),
                    *neuron,
                ]

    return rows(), len(neurons) * (1 + (last if every else run.updates_at(last)))


def _text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text
