"""The data and the trace as CSV."""

import csv
import io
import re
from collections.abc import Generator, Iterator

from perceptron.core.data.dataset import edited
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import write_number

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

    def rows() -> Iterator[Row]:
        yield [*data.feature_names, data.label_name]
        for x, label in zip(X, y.tolist(), strict=True):
            yield [*x.tolist(), data.class_names[int(label)] if data.class_names else label]

    return rows(), len(y)


def trace_rows(subject: Subject, run: Run) -> tuple[Iterator[Row], int]:
    """From the start to the step on show, with a row for each neuron of a layer."""
    problem, last = subject.problem, subject.step
    every = last <= MOST_STEPS
    names = problem.class_names if problem.kind == "layer" else ("",)

    def rows() -> Iterator[Row]:
        weights = [f"w{index + 1}" for index in range(problem.width)]
        layer = ["neuron"] * (problem.kind == "layer")
        yield ["step", "pass", "point", "score", "output", "updated", *weights, "b", *layer]
        for name, theta in zip(names, run.theta_at(0).tolist(), strict=True):
            yield [0, 0, "", "", "", 0, *theta, *[name] * len(layer)]
        step = 0
        while (step := step + 1 if every else run.next_update(step) or last + 1) <= last:
            event = run.event_at(step)
            for k, name in enumerate(names):
                seen: Row = ["all", "", ""]
                if event.row is not None and event.score is not None and event.output is not None:
                    point = int(problem.rows[problem.training[event.row]]) + 1
                    seen = [point, event.score[k], event.output[k]]
                yield [
                    step,
                    event.epoch,
                    *seen,
                    event.updated,
                    *event.after[k],
                    *[name] * len(layer),
                ]

    return rows(), len(names) * (1 + (last if every else run.updates_at(last)))


def _text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text
