"""How a run of gradient descent ended, and what to try next."""

from itertools import pairwise

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.lab.rules.base import Ending

ARRIVED = "It has reached the least-squares line: the loss is within 1% of its lowest."


def _lower_the_rate(end: Ending) -> str:
    return "Lower the rate." if end.scene.scale else "Lower the rate, or standardise the features."


def _still_wrong(end: Ending) -> str:
    """A sentence on the training points that are wrong, if any are, with a space before it."""
    if not end.wrong:
        return ""
    wrong = count(end.wrong, "training point")
    if end.verdict and not end.verdict.can_converge("positive"):
        return f" It leaves {wrong} wrong, and no flat boundary gets them all right."
    return f" It leaves {wrong} wrong."


def _diverged(end: Ending) -> str:
    return (
        "Diverged: each step overshot by more than the last, so the run stopped at its last sound"
        f" step. {_lower_the_rate(end)}"
    )


def _flat(end: Ending) -> str:
    name = end.subject.activation
    if ACTIVATIONS[name].flat:
        return (
            f"Nothing moves: the {name} function is flat on both sides of its jump, so the gradient"
            " is zero. Choose an activation that has a slope."
        )
    return (
        f"Nothing moves: the {name} function has saturated, so the gradient is zero."
        " Standardise the features, and start from zero."
    )


def _converged(end: Ending) -> str:
    if end.wrong:
        return f"Reached the lowest loss there is after {end.passes}.{_still_wrong(end)}"
    return f"Converged after {end.passes}: the loss is at its minimum."


def _stalled(end: Ending) -> str:
    stalled = f"Stalled after {end.passes}: the examples' pulls cancel, so the gradient is zero."
    if end.verdict and not end.verdict.can_converge("positive"):
        return f"{stalled}{_still_wrong(end)}"
    return f"{stalled}{_still_wrong(end)} A random start may find a lower loss."


def _settled(end: Ending) -> str:
    start, last = _losses(end)[0], _losses(end)[-1]
    if last > 1.01 * start:
        return _overshot(end)
    advice = ARRIVED if _has_arrived(end) else "A lower rate settles nearer the minimum."
    return (
        f"Settled at a loss of {num(last)}: each pass ends where it began, so more than"
        f" {end.passes} won't help.{_still_wrong(end)} {advice}"
    )


def _overshot(end: Ending) -> str:
    start, *_, last = _losses(end)
    return (
        f"Stopped at the limit of {end.passes}, with the loss up from {num(start)} to {num(last)}:"
        f" the steps overshoot. {_lower_the_rate(end)}"
    )


def _at_the_limit(end: Ending) -> str:
    losses = _losses(end)
    start, last, late = losses[0], losses[-1], losses[(len(losses) - 1) // 2 :]
    if last > 1.01 * start:
        return _overshot(end)
    if _has_arrived(end):
        trend = ARRIVED
    elif any(after > before * (1 + 1e-6) for before, after in pairwise(late)):
        trend = f"The loss is going up and down near {num(last, 3)}. Lower the rate."
    elif end.subject.problem.kind != "numeric" and not end.wrong:
        trend = f"Every training point is right, and the loss is down to {num(last, 3)}."
    elif last < 0.999 * late[0]:
        trend = f"The loss is still falling, at {num(last, 3)}."
        if not {"learn", "rule"} & {*end.scene.hide}:
            trend += " Allow more passes, or raise the rate."
    elif last < 0.999 * start:
        trend = f"The loss has levelled off at {num(last, 3)}."
    else:
        trend = (
            f"The loss has barely moved from {num(start, 3)}. Unless it began near its lowest,"
            " raise the rate or start from zero."
        )
    return f"Stopped at the limit of {end.passes}.{_still_wrong(end)} {trend}"


def _has_arrived(end: Ending) -> bool:
    """Whether the loss is as good as that of the line that it is heading for, if that is known."""
    if not (end.subject.activation == "identity" and end.subject.shows_least_squares):
        return False
    from perceptron.figures.least_squares import fit  # Downloaded on demand.

    best = fit(end.subject) if end.subject.linear else None
    return best is not None and _losses(end)[-1] <= 1.01 * best.loss


def _losses(end: Ending) -> list[float]:
    """The loss at the start, and after some passes spread over the run, the last included."""
    history = end.run.history(16)
    return [history.start_loss, *history.loss.tolist()]


ENDINGS = {
    "diverged": _diverged,
    "flat": _flat,
    "converged": _converged,
    "stalled": _stalled,
    "settled": _settled,
    "limit": _at_the_limit,
}
