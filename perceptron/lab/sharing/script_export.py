"""A Python script that repeats the scene's training run with the library."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.lab.rules import RULES
from perceptron.lab.state.derived import problem_of, start_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError, write_number

SCRIPT = '''\
"""A run from Perceptron Lab, from its start to its end. It needs the perceptron-lab package."""

import numpy as np

{main}

# The training points as the neuron sees them, each followed by its target.
FEATURES = {names!r}
TABLE = np.array([
{rows}
], dtype=float)

main(TABLE[:, : len(FEATURES)], TABLE[:, len(FEATURES) :])
'''


def script_for(scene: Scene) -> str:
    """Names and numbers enter it only through `repr`, so they can't become code."""
    problem = problem_of(scene)
    if not len(problem.training):
        raise InputError("There are no points to learn from. Add some first.")
    main, targets = RULES[scene.rule].script(scene, problem, start_of(scene))
    rows = _rows(np.column_stack([problem.examples[0], targets]))
    return SCRIPT.format(main=main, names=list(problem.feature_names), rows=rows)


def _rows(table: Floats) -> str:
    rows = [f"({','.join(map(write_number, row))})," for row in table.tolist()]
    per_line = max(1, 96 // (max(map(len, rows)) + 1))
    return "\n".join(
        "    " + " ".join(rows[i : i + per_line]) for i in range(0, len(rows), per_line)
    )
