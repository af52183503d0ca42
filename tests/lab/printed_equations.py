"""Working the page's printed equations as a reader would, in exact fractions."""

import re
from fractions import Fraction

import numpy as np

from perceptron.core.data.dataset import edited
from perceptron.lab.state.derived import dataset_of, features_of

PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def number(text):
    return Fraction(text.translate(PLAIN).replace("×10", "e").strip())


def printed_weights(nodes):
    """w and b from an equation's nodes, or None if it is cut short."""
    ((_, _, *parts),) = nodes
    if " + …" in parts:
        return None
    w, b = [], Fraction(0)
    for before, part in zip(["", *parts], parts, strict=False):
        if not isinstance(part, str):
            value = number(part[2]) * (-1 if re.fullmatch(" [−≥>] ", before) else 1)
            if part[1]["class"] == "is-w":
                w.append(value)
            else:
                b = value
    return w, b


def recount(lab, equation="equation-line"):
    """The fewest and the most mistakes that a reader could count, or None if they can't.

    These differ only where numbers too long to write down leave a point's side in doubt.
    """
    if "linear" not in lab.flags:
        return None
    problem, weights = lab.lab.subject.problem, printed_weights(lab.readouts[f"content:{equation}"])
    if problem.kind != "binary" or weights is None:
        return None
    (w, b), X = weights, problem.X
    if equation == "original-units":
        rows, table, _ = edited(dataset_of(lab.scene), lab.scene.edits)
        X = table[np.isin(rows, problem.rows)][:, features_of(lab.scene)]
        X = X * [lab.scene.units, *[1] * (len(w) - 1)]
    said = lab.text("decision") + lab.text("equation-line")
    b -= Fraction(1, 2) * ("z ≥ 0.5" in said)
    strict, floats = " > " in said, np.array(w, dtype=float)
    with np.errstate(all="ignore"):
        z, size = X @ floats + float(b), abs(X) @ abs(floats) + abs(float(b))
    fires, doubtful = z > 0, np.zeros(len(z), dtype=bool)
    # Converting to other units adds the weights up, and a sum keeps fifteen digits.
    sizes = abs(lab.lab.subject.theta[0])
    lost = equation == "original-units" and any((sizes > 0) & (sizes < 1e-15 * sizes.max()))
    for i in np.flatnonzero(~(abs(z) > 1e-12 * size) | (size < 1e-290)):
        texts = [repr(x) for x in X[i].tolist()]
        exact = sum(weight * Fraction(x) for weight, x in zip(w, texts, strict=True)) + b
        fires[i] = exact > 0 if strict else exact >= 0
        written = [*X[i], *lab.lab.subject.theta[0]]
        doubtful[i] = lost or (bool(exact) and any(float(f"{v:.14g}") != v for v in written))
    wrong = int(((fires != (problem.y > 0)) & ~doubtful).sum())
    return wrong, wrong + int(doubtful.sum())


def assert_count_agrees(lab):
    equations = ["equation-line"]
    if lab.scene.scale and lab.scene.derived == "none":
        equations.append("original-units")
    for equation in equations:
        if by_hand := recount(lab, equation):
            shown = int(lab.text("mistakes").split()[0].replace(",", ""))
            assert by_hand[0] <= shown <= by_hand[1], (lab.text(equation), by_hand, shown)
