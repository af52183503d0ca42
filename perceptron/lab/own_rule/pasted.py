"""Weights that another program printed, one update a line, made into a recording to compare."""

import math
import re
from decimal import Decimal
from itertools import groupby

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.lab.own_rule import check, limits
from perceptron.lab.own_rule.recordings import Recording
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError, quoted

MOST_CHARACTERS = 500_000
NUMBER = re.compile(
    r"(?<![\w.])[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|nan\b|inf(?:inity)?\b)",
    re.IGNORECASE | re.ASCII,
)
NOT_A_WEIGHT = re.compile(r"^\s*\[\d+,?\](?=\s+[-+.\d])|\w\[\d+\]|^[^\d=]*\d+\s*:(?!\d)", re.ASCII)
"""R's “[1]”, the index in “w[0]”, and a count such as “update 3:”."""


def compare(text: str, scene: Scene) -> tuple[Recording, check.Finding]:
    """b may come last or first: it is read in the way that agrees for longer."""
    rows, slack = _read(text, len(scene.w), scene.bias)
    theirs = check.built_in_run(scene)
    theirs.advance(check.MOST_STEPS)
    readings = [_replayed(table, slack, scene, theirs) for table in (rows, np.roll(rows, -1, 1))]
    agreed = [agreed for _, agreed in readings]
    bias_first = scene.bias and agreed[1] > agreed[0]
    run = readings[bias_first][0]
    finding = check.compare(run, scene, slack)
    words = finding.words
    if not finding.agrees and not run.event_at(finding.step).updated and run.why_cut == ENDED:
        made = count(run.updates_at(run.length), "update")
        words = f"Your list ends after {made}, and {check.title_of(scene)} goes on. {words}"
    if bias_first:
        words += " (b was read first in each line.)"
    return run, finding._replace(words=words)


ENDED = "The list of weights ends there."


def _read(text: str, width: int, bias: bool) -> tuple[Floats, float]:
    """The weights, a row a line, and how far printing may have rounded them."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"That is longer than the limit of {MOST_CHARACTERS:,} characters.")
    rows: list[list[str]] = []
    for number, line in enumerate(text.replace("−", "-").splitlines(), 1):
        if not (cells := NUMBER.findall(NOT_A_WEIGHT.sub(" ", line))):
            continue
        if len(cells) != width + 1 and (bias or len(cells) != width):
            wanted = f"{count(width, 'weight')} and then b" if bias else count(width, "weight")
            found = f"Line {number:,}, {quoted(line.strip())}, has {count(len(cells), 'number')}."
            raise InputError(f"{found} Each line needs {wanted}, with a point for decimals.")
        if not all(abs(float(cell)) <= limits.LARGEST for cell in cells):
            raise InputError(f"Line {number:,} has a weight that is NaN, infinite or too large.")
        rows.append([*cells, "0"][: width + 1])
    if not rows:
        raise InputError("Paste your weights first: w and then b, after each update, a line each.")
    rows = [row for row, _ in groupby(rows)][: check.MOST_STEPS + 1]
    return np.array(rows, dtype=np.float64), _rounding([cell for row in rows for cell in row])


def _rounding(cells: list[str]) -> float:
    """Half the last place, whether it kept so many decimals or so many digits. 1.5 is exact."""
    written = [Decimal(cell).as_tuple() for cell in cells]
    decimals, digits = max(-int(n.exponent) for n in written), max(len(n.digits) for n in written)
    largest = max(abs(float(cell)) for cell in cells)
    if decimals < 2 or not largest:
        return 0.0
    place = max(
        -decimals, math.floor(math.log10(largest)) + 1 - digits if digits > 3 else -decimals
    )
    return 0.501 * 10.0**place


def _replayed(rows: Floats, slack: float, scene: Scene, theirs: Run) -> tuple[Recording, int]:
    """The lines as a run, up to the first that is not the next update; and how many were."""
    run = Recording(scene)
    run.is_pasted, run.outcome, run.why_cut = True, "cut", ENDED
    if not scene.bias:
        rows = np.column_stack([rows[:, :-1], np.zeros(len(rows))])
    agreed, now = 0, run.theta_at(0)[0]
    for row in rows:
        step = _next_move(theirs, run.length, now)
        close = slack + check.CLOSE * float(abs(row).max())
        if step and step <= run.end and abs(row - theirs.theta_at(step)[0]).max() <= close:
            now, agreed = theirs.theta_at(step)[0], agreed + 1
            run.reach(step, now.tolist())
        elif abs(row - now).max() > close:  # A line may repeat the start, or the line before.
            if not run.is_complete and (step or theirs.length < check.MOST_STEPS):
                run.reach(_visit_for(row - now, 2 * close, run, scene, step), row.tolist())
            run.why_cut = "The list was followed only that far."
            return run, agreed
    if not run.is_complete:
        run.reach(
            min(_next_move(theirs, run.length, now) or check.MOST_STEPS + run.length, run.end)
        )
    return run, agreed


def _next_move(theirs: Run, step: int, now: Floats) -> int | None:
    at = theirs.next_update(step)
    while at and (theirs.theta_at(at)[0] == now).all():
        at = theirs.next_update(at)
    return at


def _visit_for(move: Floats, slack: float, run: Recording, scene: Scene, due: int | None) -> int:
    """The likeliest step for a move: that of an example which it is a multiple of."""
    X = problem_of(scene).examples[0]
    coming = range(run.length + 1, min(run.end, check.MOST_STEPS, run.length + len(X)) + 1)
    steps = [*([due] if due and due in coming else []), *coming] or [run.length + 1]
    for step in steps:
        x = X[run.row_at(step)]
        if x.any() and abs(move[:-1] - x * (x @ move[:-1]) / (x @ x)).max() <= slack:
            return step
    return steps[0]
