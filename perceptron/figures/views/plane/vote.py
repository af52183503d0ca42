"""A vote of many lines: the bent boundary that they make together, and the strongest of them."""

from typing import cast

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import cut
from perceptron.core.hyperplane import fires
from perceptron.core.text.phrases import count
from perceptron.core.training.voted_run import VotedModel
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject

STRONGEST = 12
AT_ONCE = 1024
"""Voters."""
FEW = 120
"""Up to so many voters, the boundary's straight pieces are long enough to be seen."""


def cells_for(pen: Pen, model: VotedModel) -> int:
    """Fewer voters make sharper corners, which need a finer grid."""
    if not pen.live:
        return 160 if len(model.votes) < 20_000 else 64
    return (96 if len(model.votes) < 400 else 56) // (2 if pen.draft else 1)


def tally(model: VotedModel, grid: Floats) -> Floats:
    """The net vote at each place of a square grid, given row by row.

    A line crosses a row of the grid once, so a running sum along the row counts it at every place.
    Its vote changes over the width of one cell, which keeps the contour from looking like stairs.
    """
    cells, votes = round(len(grid) ** 0.5), model.votes
    w, b = model.voters[: len(votes), :-1], model.voters[: len(votes), -1]
    w = w @ np.eye(w.shape[1], 2)
    across, up, corner = w @ (grid[1] - grid[0]), w @ (grid[cells] - grid[0]), w @ grid[0] + b
    flat = (across == 0) & (up == 0)
    steep = abs(across) >= abs(up)
    total = np.full((cells, cells), np.where(fires(corner[flat], model.tie), 1, -1) @ votes[flat])
    for chosen, along, aside, sums in (
        (steep & ~flat, across, up, total),
        (~steep, up, across, total.T),
    ):
        voters = np.flatnonzero(chosen & (votes > 0))
        for start in range(0, len(voters), AT_ONCE):
            some = voters[start : start + AT_ONCE]
            sums += _along_rows(along[some], aside[some], corner[some], votes[some], cells)
    return total.ravel()


def _along_rows(along: Floats, aside: Floats, corner: Floats, votes: Floats, cells: int) -> Floats:
    """The same for lines whose score at place i of row j is along·i + aside·j + corner."""
    rows, signed = np.arange(cells, dtype=np.float64)[:, None], np.sign(along) * votes
    with np.errstate(over="ignore"):
        crossing = (rows * (-aside / along) + (0.5 - corner / along)).clip(0, cells)
    crossing += rows * (cells + 2)
    place = crossing.astype(np.intp)
    late = ((crossing - place) * signed).ravel()
    size, place = cells * (cells + 2), place.ravel()
    whole = np.bincount(place, np.tile(signed, cells), size).reshape(cells, -1).cumsum(axis=1)
    net: Floats = 2 * (whole - np.bincount(place, late, size).reshape(cells, -1)) - signed.sum()
    return net[:, :cells]


def pieces(model: VotedModel, corners: Floats) -> Floats:
    """The boundary exactly, as segments (k, 2, 2), within a convex polygon.

    It is made of the stretches of voters' lines along which they have the casting vote.
    """
    voters, votes = model.voters[: len(model.votes)][model.votes > 0], model.votes[model.votes > 0]
    w, b = voters[:, :-1] @ np.eye(voters.shape[1] - 1, 2), voters[:, -1]
    chords = [(i, cut(corners, w[i], b[i])[1]) for i in np.flatnonzero(w.any(axis=1))]
    chords = [(i, ends[:2]) for i, ends in chords if len(ends) > 1]
    if not chords:
        return np.empty((0, 2, 2))
    own, ends = map(np.array, zip(*chords, strict=True))
    # A row for each line, and a column for each voter: its scores at the two ends of that line.
    first, last = ends[:, 0] @ w.T + b, ends[:, 1] @ w.T + b
    noise = 1e-9 * (abs(w) @ abs(corners).max(axis=0) + abs(b))
    same_line = (abs(first) < noise) & (abs(last) < noise)
    swing = abs((same_line * np.sign(w[own] @ w.T)) @ votes)[:, None]
    begins, finishes = (
        np.where(fires(z, model.tie), votes, -votes) * ~same_line for z in (first, last)
    )
    shares = np.divide(first, first - last, out=np.ones_like(first), where=begins != finishes)
    order = shares.argsort(axis=1)
    changes = np.take_along_axis(finishes - begins, order, axis=1)
    others = np.column_stack([begins.sum(axis=1), changes]).cumsum(axis=1)
    stops = np.column_stack([0 * swing, np.sort(shares, axis=1), 1 + 0 * swing])
    casting = fires(others + swing, model.tie) != fires(others - swing, model.tie)
    line, place = np.nonzero(casting & (np.diff(stops) > 0))
    along = np.column_stack([stops[line, place], stops[line, place + 1]])[..., None]
    found: Floats = (1 - along) * ends[line, :1] + along * ends[line, 1:]
    return found


def draw_voters(pen: Pen, model: VotedModel, plot: Plot) -> None:
    """Those with most votes, the more the thicker."""
    strongest = np.argsort(-model.votes, kind="stable")[: STRONGEST // (2 if pen.draft else 1)]
    for index in strongest[model.votes[strongest] > 0].tolist():
        width = 0.75 + 0.25 * round(7 * model.votes[index] / model.votes[strongest[0]])
        *w, b = model.voters[index]
        if any(w):
            ends = cut(plot.corners(), np.array([*w, 0.0])[:2], b)[1]
            pen.line(plot.pixels(ends[:2]), "quiet/45", width)


def note(subject: Subject) -> str:
    voters = int(np.count_nonzero(cast(VotedModel, subject.model).votes))
    if subject.problem.derived != "none":
        return f"A vote of {count(voters, 'curve')}."
    shown = "Grey: the voters" if voters <= STRONGEST else "Grey: the strongest"
    return f"A vote of {count(voters, 'line')}. {shown}, thicker with more votes."
