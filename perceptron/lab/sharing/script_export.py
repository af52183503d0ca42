"""A Python script that repeats the scene's training run with the library."""

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats
from perceptron.core.margin import verdict
from perceptron.lab.state.derived import as_theta, problem_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError, write_number

PERCEPTRON = """\
from perceptron import Perceptron


def main():
    X, y = TABLE[:, :-1], TABLE[:, -1]
    model = Perceptron(
        rate={s.rate!r}, tie={s.tie!r}, order={s.order!r}, form={s.form!r},
        fit_intercept={s.bias!r}, max_epochs={s.passes!r}, seed={s.seed!r},
    )
    model.fit(X, y, coef_init={w!r}, intercept_init={b!r})
    print("outcome:", model.outcome_, "| updates:", model.n_updates_)
    print("w =", model.coef_.tolist())
    print("b =", model.intercept_.tolist())
"""

GRADIENT = """\
from perceptron.core.descent import DescentRun


def main():
    X, targets = TABLE[:, : len(FEATURES)], TABLE[:, len(FEATURES) :]
    run = DescentRun(
        X, targets, np.array({theta!r}),
        rate={s.rate!r}, activation={s.activation!r}, loss={s.loss!r}, batch={s.batch!r},
        order={s.order!r}, fit_intercept={s.bias!r}, max_epochs={s.passes!r}, seed={s.seed!r},
    )
    run.advance()
    weights = run.theta_at(run.length)
    print("outcome:", run.outcome, "| updates:", run.updates_at(run.length))
    print("w =", weights[:, :-1].tolist())
    print("b =", weights[:, -1].tolist())
"""

SCRIPT = '''\
"""A run from Perceptron Lab, from its start to its end. It needs the perceptron-lab package."""

import numpy as np

{main}

# The training points as the neuron sees them, each followed by its target.
FEATURES = {names!r}
TABLE = np.array([
{rows}
], dtype=float)

main()
'''


def script_for(scene: Scene) -> str:
    """Names and numbers enter it only through `repr`, so they can't become code."""
    problem, theta = problem_of(scene), as_theta(scene.w, scene.b)
    X, y = problem.examples
    if not len(y) or (scene.rule == "perceptron" and not verdict.has_two_sides(problem)):
        raise InputError("The library needs training points of two classes.")
    if scene.rule == "perceptron":
        main, targets = PERCEPTRON.format(s=scene, w=list(scene.w), b=scene.b[0]), y
    else:
        activation = ACTIVATIONS[scene.activation]
        main = GRADIENT.format(s=scene, theta=theta.tolist())
        targets = problem.targets(activation.low, activation.high)
    rows = _rows(np.column_stack([X, targets]))
    return SCRIPT.format(main=main, names=list(problem.feature_names), rows=rows)


def _rows(table: Floats) -> str:
    rows = [f"({','.join(map(write_number, row))})," for row in table.tolist()]
    per_line = max(1, 96 // (max(map(len, rows)) + 1))
    return "\n".join(
        "    " + " ".join(rows[i : i + per_line]) for i in range(0, len(rows), per_line)
    )
