"""The multiclass rule in a script. Its training loop is that of any mistake-driven rule."""

from typing import cast

from perceptron.core.slices import Steps
from perceptron.core.training.multiclass_run import MulticlassRun
from perceptron.lab.script import mistake_driven
from perceptron.lab.script.code_cells import (
    Cell,
    Learning,
    Stretch,
    blocks,
    indented,
    lines,
    literal,
)

WORDS = (
    "Each class has a row of w, and the largest score wins. On a mistake, add x to the true class's"
    " row, and take it from the winner's."
)
SCORE = """\
def score(w, b, x):
    return x @ w.T + b
"""
TOLERANT = '''\
def score(w, b, x):
    """Floats make 0.1 + 0.2 a little more than 0.3. Scores that tie on paper tie here."""
    z = x @ w.T + b
    best = z.max(axis=-1, keepdims=True)
    rounding = 2.0**-46 * (abs(x) @ abs(w.T) + abs(b)).max(axis=-1, keepdims=True)
    return np.where(z >= best - rounding, best, z)
'''
NEEDS_UPDATE = """\
def needs_update(z, y):
    return z.argmax() != y  # The first class wins a tie.
"""
UPDATE = """\
right, wrong = int(y), score(w, b, x).argmax()
w, b = w.copy(), b.copy()
w[right], b[right] = w[right] + RATE * x, b[right] + RATE
w[wrong], b[wrong] = w[wrong] - RATE * x, b[wrong] - RATE\
"""
COUNT = """\
def count_wrong(w, b, X, Y):
    return np.sum(score(w, b, X).argmax(axis=1) != Y)
"""


def learning(stretch: Stretch) -> Steps[Learning]:
    unit, X = cast(MulticlassRun, stretch.run).unit, stretch.problem.X
    ending = "return w, b"
    if unit and unit != 1:
        ending = lines(
            f"unit = {literal(unit)}  # On paper, each weight is a whole number divided by this.",
            "return np.round(w * unit) / unit, np.round(b * unit) / unit",
        )
    is_exact = unit == 1 and abs(X).max() < 1000 and not (X % 1).any()
    functions = blocks(
        f"RATE = {literal(stretch.scene.rate)}",
        SCORE if is_exact else TOLERANT,
        NEEDS_UPDATE,
        f"def update(w, b, x, y):\n{indented(lines(UPDATE, ending))}",
        COUNT,
    )
    cells = yield from mistake_driven.training_cells(stretch)
    return Learning((0.0, 1.0), [Cell("The rule", WORDS, functions), *cells])
