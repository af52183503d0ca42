"""The usual slips: small sets that bring each out, and how to tell them from one step."""

from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num

SETS = {
    "One mistake of each class": "points=2,1,1;1,3,0;3,2,1;-1,2,0&w=-1,1&b=-0.5",
    "Nothing to learn": "points=3,1,1;-2,-1,0;1,3,1;-1,-3,0&w=2,1&b=0.5",
    "A line far from the origin": "points=1,2,0;3,3,1;2,1,0;4,2,1&w=1,1&b=-6.5",
    "Scores of exactly 0": "points=1,-1,1;-1,1,0;2,1,1;-2,-1,0&w=1,1&b=0",
}
"""Each one's title, and its link. A slip shows in the first that it can."""


class Visit(NamedTuple):
    """A step at which two rules, given the same numbers, made different changes to (w, b)."""

    x: Floats
    y: float
    z: float
    b: float
    mine: Floats
    theirs: Floats
    was_right_on_positive: bool
    """Whether they have agreed on an example with y = 1."""
    slack: float
    """How far apart two numbers may be, and still count as the same."""

    def same(self, a: Floats | float, b: Floats | float) -> bool:
        return bool((abs(np.asarray(a) - b) <= self.slack).all())


LABELS = "Here y is −1. Does yours take the labels to be 0 and 1?"


def diagnosis(visit: Visit) -> str:
    """The likeliest slip, as a question, since one step can't prove it."""
    if visit.same(visit.mine, 0) or visit.same(visit.theirs, 0):
        return _about_when(visit, missed=visit.same(visit.mine, 0))
    return _about_how(visit)


def _about_when(visit: Visit, *, missed: bool) -> str:
    y, z = visit.y, visit.z
    did = "changed nothing" if missed else "updated"
    if missed and not visit.x.any():
        found = "x is 0, so only b should move, and yours didn’t."
        if z == 0:
            return f"{found} Is the bias forgotten, or does it have < where it needs <=?"
        return f"{found} Is the bias forgotten?"
    if z == 0:
        swap = "< where it needs <=" if missed else "<= where it needs <"
        return f"The score is exactly 0, and yours {did}. Does it have {swap}?"
    if z * (z - visit.b) <= 0 and missed == (y * z < 0):
        alone = f"Yours {did}, as it would if the score were w·x alone. Is b in its score?"
        return f"{alone} {LABELS}" if y < 0 else alone
    if y < 0 and visit.was_right_on_positive:
        return f"Yours {did}. {LABELS}"
    state = "wrong" if y * z < 0 else "right"
    return f"This point is {state}, with y·z = {num(y * z)}, and yours {did}. Look at its “if”."


def _about_how(visit: Visit) -> str:
    mine, theirs, same = visit.mine, visit.theirs, visit.same
    if not visit.x.any():  # No rule moves w here, so only b shows the slip.
        if mine[-1] * theirs[-1] < 0:
            return f"b moved the opposite way. {_sign(visit)}"
    elif same(mine[:-1], theirs[:-1]):
        if same(mine[-1], 0):
            return "w is right, but b stayed as it was. Is the bias forgotten?"
        if same(mine[-1], -theirs[-1]):
            return "w is right, but b moved the opposite way. Is its sign wrong?"
        return "w is right, but b moved by another amount."
    elif same(mine[:-1], -theirs[:-1]):
        return f"w moved the opposite way. {_sign(visit)}"
    elif same(mine[:-1], 0):
        return "b moved, but w stayed as it was. Is the new w returned?"
    ratio = float(mine @ theirs / (theirs @ theirs))
    if ratio > 0 and same(mine, ratio * theirs):
        is_twice = visit.y < 0 and same(mine, 2 * theirs)  # As −1 − 1 is, for 0 − 1.
        far = f"Yours went the right way, but {num(ratio, 3)} times as far. Is the rate the same?"
        return f"{far} {LABELS}" if is_twice else far
    return "Yours moved the weights in another direction."


def _sign(visit: Visit) -> str:
    return "Is a sign wrong, or y left out?" if visit.y < 0 else "Is a sign wrong?"
