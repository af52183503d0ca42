"""A user's model and data as a `Subject`: ours, a `Hyperplane`, or any fitted linear model."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.problem import Framing, pose
from perceptron.core.estimator import Estimator
from perceptron.core.hyperplane import Hyperplane
from perceptron.core.limits import MAX_CLASSES
from perceptron.core.model import LinearModel, Model
from perceptron.core.network import NetworkModel
from perceptron.core.similarity import KernelModel
from perceptron.core.text.numerals import sub
from perceptron.core.text.phrases import count, listed, one_line
from perceptron.core.training.run import Run
from perceptron.core.validation import Labels
from perceptron.figures.look import Look
from perceptron.figures.subject import Subject

LARGEST = 1e100
"""The views multiply coordinates and weights together, and the products must stay finite."""


def subject_of(
    model: Any, X: object, y: object, feature_names: object, class_names: object
) -> Subject:
    """The fitted model on these points."""
    scorer = _scorer(model)
    fitted_on = getattr(model, "feature_names_in_", None)
    if fitted_on is not None and validation.columns(X):
        validation.same_columns(X, list(fitted_on))
    points = validation.table(X)
    labels, width = validation.labels(y, len(points)), points.shape[1]
    neurons = _neurons(scorer, points)
    classes = _classes(model, labels, neurons)
    headings = validation.columns(X) if fitted_on is None else list(fitted_on)
    if not validation.are_names(headings):
        headings = [sub("x", index) for index in range(width)]
    data = Dataset(
        points,
        _drawable("y", labels) if classes is None else _indices(labels, classes),
        _names("feature_names", feature_names, headings),
        _names("class_names", class_names, [] if classes is None else classes.tolist()),
        _name(getattr(y, "name", None) or "y"),
    )
    if classes is None:
        scorer = replace(scorer, activation="identity", loss="squared")
    problem = pose(data, (), Framing(tuple(range(width)), layer=neurons > 1))
    pinned = not getattr(model, "fit_intercept", True) and not scorer.scores(np.zeros(width)).any()
    return Subject(problem, scorer, Look(bias=not pinned))


def run_of(model: object, subject: Subject) -> Run:
    """The run that trained the model, which must have been on the subject's points."""
    if not isinstance(model, Estimator):
        kind, package = type(model).__name__, type(model).__module__.partition(".")[0]
        raise ValueError(
            f"this {kind}, from {package}, keeps no record of its training, so it has no steps to"
            " show: fit a perceptron.Perceptron or a perceptron.Neuron"
        )
    if not is_training_data(model, subject):
        raise ValueError(
            "steps are drawn on the data that made them: pass the X and y that the model's last"
            " fit or partial_fit was given"
        )
    return model.run_


def is_training_data(model: Estimator, subject: Subject) -> bool:
    problem, training = subject.problem, model.training_
    return np.array_equal(training.X, problem.X) and np.array_equal(training.y, problem.y)


def at_step(model: Estimator, subject: Subject, step: int) -> Subject:
    """The subject just after a step of its model's run."""
    name, scorer = "rate·y·{x}", model.model_at(step)
    if scorer.loss:
        name = "−rate·gradient"
    elif scorer.projects:
        name = "τ·y·{x}"
    elif subject.problem.kind == "layer":
        name = "rate·{x}"
    elif scorer.signed:
        name = f"2·{name}"
    _neurons(scorer, subject.problem.X[:1])
    return replace(subject, model=scorer, run=model.run_, step=step, update_name=name)


def _scorer(model: Any) -> Model:
    if isinstance(model, Estimator):
        return model.model_at()
    if isinstance(model, Hyperplane):
        return LinearModel(np.append(model.w, model.b)[None])
    if hasattr(model, "label_binarizer_") and hasattr(model, "estimators_"):  # One against the rest
        theta = np.vstack([_weights(part) for part in model.estimators_])
    else:
        theta = _weights(model)
    if len(theta) > 1 and hasattr(model, "decision_function_shape"):
        raise ValueError(
            f"this {type(model).__name__} has a boundary for each pair of classes, and a figure has"
            " one for each class: use LinearSVC, or OneVsRestClassifier"
        )
    return LinearModel(theta, tie="negative")  # scikit-learn's positive class is z > 0.


def _weights(model: Any) -> Floats:
    """`coef_` and `intercept_` as theta."""
    if isinstance(model, type) or not (hasattr(model, "coef_") and hasattr(model, "intercept_")):
        raise _not_linear(model)
    coef = model.coef_.toarray() if hasattr(model.coef_, "toarray") else model.coef_
    w = np.atleast_2d(validation.numbers("coef_", coef))
    b = validation.numbers("intercept_", model.intercept_).ravel()
    if w.ndim != 2 or not w.size or len(b) not in (1, len(w)):
        raise ValueError(
            f"coef_ has shape {w.shape} and intercept_ has {count(len(b), 'number')}, but a linear"
            " model has a row of weights and one intercept for each score"
        )
    return np.column_stack([w, np.broadcast_to(b, len(w))])


def _not_linear(model: Any) -> Exception:
    kind = type(model).__name__
    if isinstance(model, type):
        return TypeError(f"model is the class {model.__name__}: make one, and fit it")
    if hasattr(model, "steps"):
        return TypeError(
            f"a {kind}'s weights are for its transformed features:"
            " pass model[-1], with model[:-1].transform(X) as X"
        )
    if hasattr(model, "best_estimator_"):
        return TypeError(f"a {kind} has no weights of its own: pass model.best_estimator_")
    if hasattr(model, "fit"):
        return ValueError(
            f"this {kind} has no coef_ and intercept_: it is not fitted yet, or it is not linear"
        )
    return TypeError(
        "model must be a fitted Perceptron or Neuron, a Hyperplane, or a linear model with coef_"
        f" and intercept_, not a {kind}"
    )


def _neurons(scorer: Model, points: Floats) -> int:
    """How many scores the model gives a point, if it suits these points."""
    _drawable("X", points)
    if isinstance(scorer, LinearModel):
        _drawable("the model", scorer.theta)
        if (width := scorer.theta.shape[1] - 1) != points.shape[1]:
            has = count(points.shape[1], "feature")
            raise ValueError(f"X has {has}, but the model has {count(width, 'weight')}")
    elif isinstance(scorer, KernelModel | NetworkModel):
        width = scorer.X.shape[1] if isinstance(scorer, KernelModel) else scorer.sizes[0]
        if width != points.shape[1]:
            raise ValueError(
                f"X has {count(points.shape[1], 'feature')}, but fit was given {width}"
            )
    return len(scorer.scores(points[0]))


def _drawable(name: str, values: Any) -> Floats:
    numbers: Floats = values if values.dtype == np.float64 else validation.numbers(name, values)
    if (size := max(numbers.max(), -numbers.min())) > LARGEST:
        raise ValueError(f"{name} holds a number of size {size:g}; the limit is {LARGEST:g}")
    return numbers


def _classes(model: Any, labels: Labels, neurons: int) -> Labels | None:
    """The labels in the model's order, or None if it predicts a number."""
    kind = type(model).__name__
    if hasattr(model, "classes_"):
        classes: Labels = np.asarray(model.classes_)
    elif _is_regressor(model, labels, neurons):
        if neurons > 1:
            raise ValueError(f"this {kind} predicts {neurons} numbers, and a figure shows one")
        return None
    else:
        classes = (
            np.unique(labels) if neurons > 1 else validation.two_classes(labels, len(labels))[0]
        )
    if len(classes) != max(neurons, 2):
        has = count(len(classes), "class", "classes")
        raise ValueError(f"there are {has}, but this {kind} has {count(neurons, 'row')} of weights")
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"there are {len(classes):,} classes; the limit is {MAX_CLASSES}")
    return classes


def _is_regressor(model: Any, labels: Labels, neurons: int) -> bool:
    """For a model with no `classes_`: what it says of itself, or else what its labels suggest."""
    if isinstance(model, Hyperplane):
        return False
    if hasattr(model, "get_params"):  # In scikit-learn every classifier has `classes_`.
        return True
    return neurons == 1 and labels.dtype.kind in "iuf" and len(np.unique(labels)) > 2


def _indices(labels: Labels, classes: Labels) -> Floats:
    """Each label's place among the classes."""
    indices = np.full(len(labels), -1.0)
    for index, label in enumerate(classes.tolist()):
        indices[labels == label] = index
    if strangers := validation.plain(labels[indices < 0][:1]):
        known = listed([repr(label) for label in validation.plain(classes)])
        raise ValueError(f"y contains {strangers[0]!r}, but the model's classes are {known}")
    return indices


def _names(option: str, given: object, usual: list[Any]) -> tuple[str, ...]:
    if given is None:
        return tuple(map(_name, usual))
    if isinstance(given, str | dict | set) or not isinstance(given, Iterable):
        raise ValueError(f"{option} must be a list of {count(len(usual), 'name')}, not {given!r}")
    if len(names := tuple(map(_name, given))) != len(usual):
        raise ValueError(f"{option} must have {count(len(usual), 'name')}, but has {len(names)}")
    return names


def _name(label: object) -> str:
    """A label as one line of text."""
    if isinstance(label, int | float) and not isinstance(label, bool):
        return str(label).removesuffix(".0").replace("-", "−")
    return one_line(str(label))
