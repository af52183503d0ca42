"""`link`: the address that opens a notebook's data and model in the lab."""

from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.problem import Problem
from perceptron.core.estimator import Estimator
from perceptron.core.limits import MAX_COLUMNS, MAX_ROWS
from perceptron.core.network import NetworkModel, flattened, random_layers
from perceptron.core.text.phrases import count
from perceptron.figures import models
from perceptron.figures.subject import Subject
from perceptron.lab.rules import RULES
from perceptron.lab.sharing import links
from perceptron.lab.state.consistency import at_a_safe_rate, consistent
from perceptron.lab.state.scene import MOST_PASSES

TOO_LARGE = (
    "X, with {rows} of {features}, is too large for a link, which holds {most:,} characters."
    " Take fewer rows, round the numbers, or save the table as CSV and open that in the lab."
)


def link(
    X: object,
    y: object,
    model: object = None,
    site: str = "",
    *,
    feature_names: object = None,
    class_names: object = None,
) -> str:
    """The address that opens these points and this model in the lab at `site`.

    With no site, it is only the part from `#` on. One of our estimators, given its training data,
    opens with its whole run. Any other model that `plot` takes opens at its weights.

    >>> from perceptron import Hyperplane
    >>> link([[3, 3], [1, 1]], [1, 0], Hyperplane([1, 1], -3), "https://example.org/lab/")
    'https://example.org/lab/#v=1&points=3,3,1;1,1,0&names=x%E2%82%81,x%E2%82%82,y&classes=0,1&w=1,1&b=-3'
    """
    if not isinstance(site, str):
        raise ValueError(f"site must be the lab's address, as text, not {site!r}")
    shown = _untrained(X, y) if model is None else model
    subject = models.subject_of(shown, X, y, feature_names, class_names)
    scene = consistent(links.own_preset(_table(subject.problem)))[0]
    if model is not None:
        settings = _settings(model, subject)
        usual = RULES[settings.get("rule", scene.rule)].opens(scene)
        scene = scene.having(**usual | {"scale": False} | settings)
        if settings.get("rate", 1) is None:  # The estimator chooses its own, and so does the lab.
            scene = at_a_safe_rate(scene)
    rows, features = subject.problem.X.shape
    text = links.write_link(scene, links.MOST_CHARACTERS) if rows <= MAX_ROWS else ""
    if "&points=" not in text or len(text) > links.MOST_CHARACTERS:
        size = {"rows": count(rows, "row"), "features": count(features, "feature")}
        raise ValueError(TOO_LARGE.format(most=links.MOST_CHARACTERS, **size))
    if problems := links.read_link(text)[1]:
        raise ValueError(f"the lab can't show this model: {'; '.join(problems)}")
    return f"{site.partition('#')[0]}#{text}"


def _untrained(X: object, y: object) -> object:
    """Zero weights, a row for each score that these labels call for."""
    points = validation.table(X)
    labels = validation.labels(y, len(points))
    classes = len(set(labels.tolist()))
    rows = classes if classes > 2 and not validation.is_continuous(labels) else 1
    return SimpleNamespace(coef_=np.zeros((rows, points.shape[1])), intercept_=0)


def _table(problem: Problem) -> Dataset:
    if problem.width >= MAX_COLUMNS:
        raise ValueError(f"X has {problem.width:,} features; the lab takes {MAX_COLUMNS - 1:,}")
    y = problem.y if problem.kind == "numeric" else problem.classes.astype(float)
    return Dataset(problem.X, y, problem.feature_names, problem.class_names, problem.label_name)


def _settings(model: object, subject: Subject) -> dict[str, Any]:
    theta = subject.theta if subject.linear else np.zeros((1, 1))
    settings = dict[str, Any](bias=subject.look.bias)
    if isinstance(model, Estimator):
        options, updates = model.get_params(), None
        if _has_run(model, subject):
            theta, options = model.training_.start, model.training_.options
            settings |= {"step": model.step_, "panel": "learn"}
            updates = model.run_.updates_at(model.step_)
        settings |= RULES[model.rule].from_library(options, updates)
        settings |= {"rule": model.rule, "layer": subject.problem.kind == "layer"}
        if isinstance(
            start := subject.model if updates is None else model.model_at(0), NetworkModel
        ):
            theta = np.zeros((subject.problem.neurons, subject.problem.width + 1))
            if subject.problem.kind == "numeric":
                start = _in_the_scale_of(subject.problem.y, start)
            settings |= _network(start, options["seed"])
        if model.n_iter_ < MOST_PASSES < settings["passes"]:  # It ended long before its limit.
            settings["passes"] = MOST_PASSES
    elif subject.problem.kind == "binary":
        settings["tie"] = "negative" if subject.model.tie == "negative" else "mistake"
    else:
        settings |= {"rule": "gradient", "layer": subject.problem.kind == "layer"}
    return settings | {
        "w": tuple(theta[:, :-1].ravel().tolist()),
        "b": tuple(theta[:, -1].tolist()),
    }


def _in_the_scale_of(y: Floats, model: NetworkModel) -> NetworkModel:
    """With the same outputs, from the `middle` and `spread` that the lab gives these targets."""
    scaled = model.for_targets(y)
    last = model.layers[-1][0] * (model.spread / scaled.spread)
    last[-1] += (model.middle - scaled.middle) / scaled.spread
    return scaled.with_neuron(-1, 0, last)


def _network(start: NetworkModel, seed: int) -> dict[str, Any]:
    """Weights that the seed gives needn't be written."""
    weights = flattened(start.layers)
    is_seeded = np.array_equal(weights, flattened(random_layers(start.sizes, seed)))
    return {
        "hidden": start.sizes[1:-1],
        "activation": start.hidden_activation,
        "network": () if is_seeded else tuple(weights.tolist()),
    }


def _has_run(model: Estimator, subject: Subject) -> bool:
    """Whether its run was on these points, and has the weights that the model has now."""
    if not models.is_training_data(model, subject):
        return False
    then = replace(subject, model=model.model_at(model.step_))
    if subject.linear:
        return np.array_equal(then.theta, subject.theta)
    is_whole = not model.training_.is_partial or model.n_iter_ == 1
    return is_whole and np.array_equal(then.scores, subject.scores)
