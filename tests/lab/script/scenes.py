"""Random scenes that are full of ties, and a check of each one's script against the page.

python -m tests.lab.script.scenes FIRST_SEED LAST_SEED
"""

import contextlib
import io
import random
import sys
from collections import Counter

import numpy as np

from perceptron.core.slices import finish
from perceptron.lab.script.assembly import cells_for
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.timeline import Timeline

VALUES = [
    "0 1",
    "-1 0 1 2",
    "0 0.1 0.2 0.3 0.7",
    "5.1 4.9 0.2 1.4",
    "0 1/3 2/3 1/7",
    "0 3.141592653589793 1.4142135623730951 1",
    "0 1e-9 3e-9 7e-9",
    "0 1 100000001 300000000",
    "0.123456 0.654321 1e5 0",
]


def random_link(seed, family=False):
    pick = random.Random(seed).choice
    values, width = pick(VALUES).split(), pick([1, 2, 2, 2, 3, 5])
    descent = pick([False, False, False, True])
    labels = pick(["01", "01", "012"])
    rows = [
        ",".join([*(pick(values) for _ in range(width)), labels[row % len(labels)]])
        for row in range(pick([3, 4, 7, 12]))
    ]
    settings = {
        "points": ";".join(rows),
        "w": ",".join(pick(["0.1", "-0.3", "1", "1/3"]) for _ in range(width)),
        "b": pick(["0", "-0.3"]),
        "rate": pick([1, 1, 0.1, 0.5, 0.03, 7]),
        "order": pick(["cyclic", "restart", "shuffle", "random-mistake"]),
        "tie": pick(["mistake", "positive", "negative"]),
        "form": pick(["yx", "zero-one", "plus-minus"]),
        "passes": pick([3, 20, 150]),
        "step": pick([0, 0, 5, 23]),
        "seed": pick(range(100)),
        "bias": pick([1, 1, 0]),
        "scale": pick([0, 0, 1]),
        "test": pick([0, 0, 25]),
        "units": pick([1, 1, 1, 0.75]),
        "derived": pick(["none", "none", "product", "square", "poly3", "sin"]),
        "pocket": pick([0, 1]),
        "edits": pick(["", "", "1:"]),
    }
    if pick([True, False]):
        del settings["w"], settings["b"]
    if descent:
        settings |= {
            "rule": "gradient",
            "activation": pick(["sigmoid", "sigmoid", "tanh", "identity", "step", "sign"]),
            "loss": pick(["squared", "log"]),
            "batch": pick([0, 1]),
            "passes": pick([3, 40]),
            pick(["layer", "shade", "target"]): 1,
        }
        if "target" in settings:
            settings["target"] = "number"
    elif labels == "012" and pick([True, False]):
        settings["rule"] = "multiclass"
    if family:
        settings |= {
            "rule": pick(["averaged", "voted", "margin", "passive-aggressive", "adaline"]),
            "score_margin": pick([0, 0.3, 1, 2]),
            "c": pick([0, 0.1]),
            "targets": pick(["pm", "01"]),
            "passes": pick([3, 20]),
        }
    return "&".join(f"{name}={value}" for name, value in settings.items())


def kernel_link(seed):
    pick = random.Random(seed).choice
    kernel = f"kernel={pick(['rbf', 'poly', 'linear'])}&gamma={pick([1, 0.1, 30])}"
    options = f"degree={pick([1, 2, 5])}&coef0={pick([0, 1])}&passes={pick([3, 20])}"
    return f"{random_link(seed)}&rule=kernel&{kernel}&{options}"


def check(link):
    """Run all but the picture, and compare with what the page shows. Returns the script's names."""
    scene, timeline, names = read_link(link)[0], Timeline(), {}
    head, cells = finish(cells_for(scene, timeline))
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in (head, *cells[:-1]):
            exec(cell.code, names)
    run = timeline.run_of(scene)
    page = timeline.subject_of(scene.having(step=scene.step or run.length))
    assert np.array_equal(names["X"], page.problem.examples[0])
    if scene.rule in ("perceptron", "multiclass"):
        assert len(names["path"]) - 1 == run.updates_at(page.step)
        sets = [(names[x], names[y]) for x, y in [("X", "Y"), ("X_test", "Y_test")] if x in names]
        counts = [names["count_wrong"](names["w"], names["b"], *points) for points in sets]
        assert sum(counts) == len(page.mistakes)
        assert not scene.pocket or min(names["wrong"]) == run.pocket_at(page.step)[1]
    if "alpha" in names:
        wrong = names["count_wrong"](names["alpha"], names["b"], names["X"], names["Y"])
        assert wrong == page.wrong[page.problem.training].sum()
    if "vote" in names and "CLOSE_CALLS" not in names:
        assert names["vote"](names["X"]).tolist() == page.z[page.problem.training].tolist()
    return names


def kind_of(names):
    """Which of the ways to deal with rounding the script took."""
    if "losses" in names:
        return "chaotic descent" if "path" in names else "descent"
    return "listed" if "CLOSE_CALLS" in names else "tolerant" if names["score"].__doc__ else "plain"


if __name__ == "__main__":
    tally = Counter()
    for seed in range(*map(int, sys.argv[1:])):
        try:
            link = random_link(seed, family=seed % 2) if seed % 7 else kernel_link(seed)
            tally[kind_of(check(link))] += 1
        except Exception as error:
            tally["failed"] += 1
            print(seed, repr(error), link)
    print(dict(tally))
