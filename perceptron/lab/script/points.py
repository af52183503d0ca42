"""A script's data: the user's own numbers, and what is done to them before the neuron sees them."""

import textwrap

import numpy as np

from perceptron.core.arrays import Floats, row_blocks
from perceptron.core.data.dataset import edited
from perceptron.core.data.feature_maps import DERIVED
from perceptron.core.data.problem import Problem
from perceptron.core.slices import Steps
from perceptron.lab.script.code_cells import (
    WIDTH,
    Cell,
    assignment,
    blocks,
    indented,
    lines,
    literal,
)
from perceptron.lab.state.derived import dataset_of, features_of
from perceptron.lab.state.scene import Scene

FEW_ROWS = 20
"""Up to this, each row has a line of its own."""
MANY_NUMBERS = 20_000
"""Past this, a table is written as text, which Python reads far more quickly than a list."""


def cell(scene: Scene, problem: Problem, targets: tuple[float, float]) -> Steps[Cell]:
    """It defines `X` and `Y`, with `X_test` and `Y_test` if any rows are held out."""
    data, features = dataset_of(scene), features_of(scene)
    _, X, _ = edited(data, scene.edits)
    labels, label = problem.y, "the number to predict"
    if problem.kind == "binary":
        labels = np.where(problem.y > 0, targets[1], targets[0])
        label = f"its label: {targets[0]:g} for the first class, or {targets[1]:g} for the second"
    elif problem.kind == "layer":
        label = "its class, counted from 0"
    table = np.column_stack([X[problem.numbers[:, None] - 1, features], labels])
    names = [data.feature_names[feature] for feature in features]
    heading = lines(
        f"FEATURES = {names!r}",
        bool(problem.class_names) and f"CLASSES = {list(problem.class_names)!r}",
    )
    inputs = _inputs(scene, problem)
    seen = "inputs({})" if inputs else "{}[:, :-1]"
    tables = [(yield from _table("TABLE", table[problem.train]))]
    ready = [f"X, Y = {seen.format('TABLE')}, TABLE[:, -1]"]
    words = f"A row of the table is a point's features, and then {label}."
    if not problem.train.all():
        tables.append((yield from _table("TEST", table[~problem.train])))
        ready.append(f"X_test, Y_test = {seen.format('TEST')}, TEST[:, -1]")
        words += " The test rows are held out of training."
    return Cell("The data", words, blocks(heading, *tables, inputs, lines(*ready)))


def _inputs(scene: Scene, problem: Problem) -> str:
    """The arithmetic of `pose`, in the same order, so that every digit is the same."""
    steps = []
    if scene.units != 1:
        steps.append(f"X[:, 0] *= {literal(scene.units)}  # in other units")
    if scene.scale and scene.bias:
        steps += [
            "# Standardise.",
            assignment("mean", problem.scaler.shift),
            assignment("spread", problem.scaler.spread),
            "X = (X - mean) / spread",
        ]
    elif scene.scale:
        steps += [
            "# Scale, but don't centre: that would be a bias in disguise.",
            assignment("spread", problem.scaler.spread),
            "X = X / spread",
        ]
    if problem.derived in DERIVED:
        steps.append("X = features(*X.T)")
    if not steps:
        return ""
    about = '"""The features as the neuron sees them."""'
    body = lines(about, "X = table[:, :-1].copy()", *steps, "return X")
    return blocks(_features(problem), f"def inputs(table):\n{indented(body)}")


def _features(problem: Problem) -> str:
    """A function that makes the derived features, for the points and for the picture's grid."""
    if problem.derived not in DERIVED:
        return ""
    columns = lines(*(f"{code}," for code in ("x1", "x2", *DERIVED[problem.derived].codes)))
    body = lines("return np.stack([", indented(columns), "], axis=-1)")
    return f"def features(x1, x2):\n{indented(body)}"


def _table(name: str, table: Floats) -> Steps[str]:
    rows: list[str] = []
    for block in row_blocks(table, 1000):
        rows += [",".join(map(literal, row)) for row in table[block].tolist()]
        yield len(rows) / len(table)
    if table.size > MANY_NUMBERS:
        return lines(f'{name} = np.loadtxt("""', *rows, '""".split(), delimiter=",", ndmin=2)')
    if len(rows) <= FEW_ROWS:
        body = lines(*(f"[{row.replace(',', ', ')}]," for row in rows))
    else:
        text = " ".join(f"[{row}]," for row in rows)
        body = textwrap.fill(text, WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return lines(f"{name} = np.array([", indented(body), "], dtype=float)")
