"""A script's cells for the student's own rule: their code, and the loop that calls it."""

from typing import cast

from perceptron.lab.own_rule.recordings import Recording, settings_of
from perceptron.lab.script import printout, random_orders
from perceptron.lab.script.code_cells import (
    Cell,
    Learning,
    Stretch,
    assignment,
    blocks,
    indented,
    lines,
)
from perceptron.lab.state.setting_types import InputError

TRAIN = """\
def train_by_visits(w, b, steps):
    {begin}for step in range(steps):
{visit}
        new_w, new_b = update(w.copy(), b, x.copy(), int(y))
        new_w, new_b = np.array(new_w, dtype=float), {bias}
{restart}        w, b = new_w, new_b
    return w, b
"""
RESTART = """\
        # After an update, go back to the first point.
        i = 0 if (new_w != w).any() or new_b != b else i + 1
"""
COUNT = """\
def count_wrong(w, b, X, Y):
    return np.sum((X @ w + b >= 0) != (Y > 0))
"""


def learning(stretch: Stretch) -> Learning:
    scene, run, step = stretch.scene, cast(Recording, stretch.run), stretch.step
    if run.is_pasted:
        raise InputError("This run is a list of pasted weights. Press Run to export the code’s.")
    source, restarts = scene.value("source"), settings_of(scene)["order"] == "restart"
    visits, start = random_orders.visits(scene), run.theta_at(0)[0]
    train = TRAIN.format(
        begin="i = 0\n    " if restarts else "",
        visit=indented("x, y = X[i], Y[i]" if restarts else visits.at_step, 2),
        bias="float(np.ravel(new_b)[0])" if scene.bias else "0.0  # There is no bias.",
        restart=RESTART if restarts else "",
    )
    seeds = f"import random\n\nrandom.seed({scene.seed})\nnp.random.seed({scene.seed})"
    begin = lines(
        assignment("START", start),
        f"w, b = train_by_visits(START[:-1], float(START[-1]), steps={step})",
    )
    size = float(abs(run.path(step, 256)).max()) or 1.0
    result = printout.result(stretch.problem, size, "count_wrong", "points wrong")
    words = "Call it once a step, with copies that it may change. Raise `steps` to go further."
    cells = [
        Cell(
            "The rule", "As it stood in the editor.", blocks("random" in source and seeds, source)
        ),
        Cell("Training", words, blocks(*visits.helpers, train, COUNT, begin, result)),
        printout.cell(printout.same("PAGE", "np.append(w, b)", run.theta_at(step)[0], size, 9)),
    ]
    return Learning((-1.0, 1.0), cells)
