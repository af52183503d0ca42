"""A fitted model in words: what a notebook shows when the model is a cell's value."""

from __future__ import annotations

import math
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import scores
from perceptron.core.text.numerals import num, sub
from perceptron.core.text.phrases import count, one_line, quoted
from perceptron.core.text.precision import MOST_TERMS, PRECISIONS, Precision

if TYPE_CHECKING:
    from perceptron.core.estimator.base import Estimator

OUTCOMES = {
    "converged": "Converged after {updates} in {passes}.",
    "never": "Can never converge: all weights need an update on some row. Stopped after {passes}.",
    "limit": "Stopped at the limit of {passes}, after {updates}.",
    "diverged": "Diverged after {passes}: lower the rate, or standardise the features.",
    "stalled": "Stalled after {passes}: the rows' gradients cancel.",
    "settled": "Settled within {passes}: each ends where it began. A lower rate would get further.",
    "flat": "Stopped after {passes}: the activation has no slope here, so nothing moves.",
}
PARTLY = "It has made {updates} in {passes}."
"""One pass of `partial_fit` has no limit to reach."""


def as_text(model: Estimator) -> str:
    return "\n".join([repr(model), _equation(model), *_sentences(model)])


def as_html(model: Estimator) -> str:
    # MathJax would take the dollar signs in a user's names for mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.5">'
        f"<div><code>{escape(repr(model))}</code></div>"
        f'<div style="font-size:1.3em;margin:0.3em 0">{escape(_equation(model))}</div>'
        + "".join(f"<div>{escape(sentence)}</div>" for sentence in _sentences(model))
        + "</div>"
    )


def _equation(model: Estimator) -> str:
    fitted = model.model_at()
    if own := fitted.formula():
        return own
    if len(model.coef_) > 1:
        return f"z = W·x + b, with a row of W for each of {len(model.coef_)} classes"
    (w,), (b,) = model.coef_, model.intercept_
    digits = _precision(model.training_.X, w, b, fitted.threshold)
    terms = [(weight, f"·{sub('x', index)}") for index, weight in enumerate(w[:MOST_TERMS])]
    text = digits.text(terms[0][0]) + terms[0][1]
    text += "".join(digits.added(weight) + factor for weight, factor in terms[1:])
    text += " + …" if len(w) > MOST_TERMS else ""
    return f"z = {text}{digits.added(b) if b or model.get_params()['fit_intercept'] else ''}"


def _precision(X: Floats, w: Floats, b: float, threshold: float) -> Precision:
    """The shortest with which the equation, worked by hand, puts each row on its own side."""
    if len(w) > MOST_TERMS:
        return PRECISIONS[0]
    sides = np.sign(scores(X, w, b) - threshold)
    for digits in PRECISIONS:
        read = np.array([digits.value(weight) for weight in w]), digits.value(b)
        if (np.sign(scores(X, *read) - threshold) == sides).all():
            break
    return digits


def _sentences(model: Estimator) -> list[str]:
    fitted, training = model.model_at(), model.training_
    outcome = OUTCOMES[model.outcome_]
    if training.is_partial and model.outcome_ != "diverged":
        outcome = PARTLY
    updates, passes = count(model.n_updates_, "update"), count(model.n_iter_, "pass", "passes")
    outcome = outcome.format(updates=updates, passes=passes)
    rows = count(len(training.y), "training row")
    if training.is_partial:
        rows = f"{rows} in its last pass"
    if (classes := getattr(model, "classes_", None)) is None:
        errors = fitted.outputs(fitted.scores(training.X))[:, 0] - training.y
        rms = num(math.hypot(*errors) / math.sqrt(len(errors)))
        return [
            f"It predicts {fitted.output_formula()}.",
            f"{outcome} Its RMS error is {rms} on the {rows}.",
        ]
    no, yes, *others = (quoted(one_line(str(label))) for label in classes.tolist())
    names = list(getattr(model, "feature_names_in_", ()))[:MOST_TERMS]
    key = ", ".join(f"{sub('x', i)} is {quoted(one_line(name))}" for i, name in enumerate(names))
    side = ">" if fitted.tie == "negative" else "≥"
    decision = f"It predicts {yes} where z {side} {fitted.threshold:g}, and {no} elsewhere."
    if others:
        key, decision = "", "It predicts the class with the largest z, and on a tie the first."
    who = "The pocket's weights get" if training.options.get("pocket") else "It gets"
    who = "The average gets" if training.options.get("average") else who
    return [
        *([f"{key}."] if key else []),
        decision,
        f"{outcome} {who} {training.wrong(fitted):,} of the {rows} wrong.",
    ]
