"""What every estimator shares: its options, fitting, predicting, and scikit-learn's protocol."""

import sys
from abc import ABC, abstractmethod
from copy import copy
from functools import cache, cached_property
from inspect import signature
from typing import Any, NamedTuple, Self

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.estimator import summary
from perceptron.core.model import Model
from perceptron.core.text.phrases import count, listed
from perceptron.core.training.run import Run
from perceptron.core.validation import Labels


class NotFittedError(ValueError, AttributeError):
    """Something that `fit` provides was asked for before `fit`."""


class Training(NamedTuple):
    """All that a run depends on, so that it can be made again: after pickling, or in the lab."""

    X: Floats
    y: Floats
    """±1 or, for more than two classes, each row's class. Or the number to predict."""
    start: Floats
    options: dict[str, Any]
    is_partial: bool = False
    """Whether it is one pass of `partial_fit`."""

    def wrong(self, model: Model) -> int:
        """How many of the rows a model gets wrong."""
        classes = self.y if len(self.start) > 1 else self.y > 0
        return int(np.count_nonzero(model.classes(model.scores(self.X)) != classes))


class Estimator(ABC):
    """A model that is trained by a `Run`. Its options are its constructor's parameters.

    `fit` sets `coef_` (1, d), `intercept_` (1,), `n_updates_`, `n_iter_`,
    `converged_`, `outcome_`, and `run_`, which can replay every step.
    """

    # What each estimator says for itself

    _can_choose_rate = False

    @property
    @abstractmethod
    def rule(self) -> str:
        """What a link calls the learning rule."""

    @abstractmethod
    def _check_options(self) -> None:
        """Refuse bad options. This much checks those that all estimators have."""
        options = vars(self)
        if not (self._can_choose_rate and options["rate"] is None):
            validation.positive("rate", options.get("rate", 1))
        validation.switch("fit_intercept", options.get("fit_intercept", True))
        validation.whole("max_epochs", options["max_epochs"], least=1)
        validation.whole("seed", options["seed"])

    @abstractmethod
    def _run(self, training: Training) -> Run:
        """A run with no step computed yet."""

    @abstractmethod
    def _model(self, theta: Floats) -> Model:
        """What predicts with these weights."""

    @abstractmethod
    def _each_pass(self) -> list[Any]:
        """The figure that is worth plotting, for each pass of `run_`."""

    @abstractmethod
    def _read_labels(self, y: object, rows: int) -> tuple[Labels, Floats]:
        """The classes, of which a number has none, and y as `Training` holds it."""

    @abstractmethod
    def _read_more_labels(self, y: object, rows: int, classes: object) -> tuple[Labels, Floats]:
        """The same for `partial_fit`, whose y may lack some classes."""

    @abstractmethod
    def _start(self, classes: int, features: int, coef: object, intercept: object) -> Floats:
        """The first theta, with any weights that were given."""

    # Fitting

    def fit(
        self, X: object, y: object, coef_init: object = None, intercept_init: object = None
    ) -> Self:
        """Learn from points X (n, d) and labels y (n,), from zero or the weights given.

        Of two labels, the larger or alphabetically later one is the positive class.
        """
        self._check_options()
        points = validation.table(X)
        classes, signs = self._read_labels(y, len(points))
        start = self._start(len(classes), points.shape[1], coef_init, intercept_init)
        self._train(Training(points, signs, start, self._options()))
        self._begin(X, classes)
        return self

    def partial_fit(
        self,
        X: object,
        y: object,
        classes: object = None,
        coef_init: object = None,
        intercept_init: object = None,
    ) -> Self:
        """Make one pass over these rows, from the weights so far or those given.

        The first call needs all the labels: in y, or else in `classes`.
        """
        self._check_options()
        fitted = self.__sklearn_is_fitted__()
        points = self._points(X) if fitted else validation.table(X)
        named, signs = self._read_more_labels(y, len(points), classes)
        coef, intercept = self._so_far()
        start = self._start(
            len(named),
            points.shape[1],
            coef if coef_init is None else coef_init,
            intercept if intercept_init is None else intercept_init,
        )
        passes, updates = (self.n_iter_, self.n_updates_) if fitted else (0, 0)
        latest = self._each_pass() if fitted else []
        options = self._options()
        options |= {"max_epochs": 1, "seed": options["seed"] + passes}  # a new order each call
        self._train(Training(points, signs, start, options, is_partial=True))
        if not fitted:
            self._begin(X, named)
        self._earlier.extend(latest)
        self.n_iter_ += passes
        self.n_updates_ += updates
        return self

    def _so_far(self) -> tuple[object, object]:
        """The weights and biases, if any. The user may have assigned them, even before any fit."""
        return vars(self).get("coef_"), vars(self).get("intercept_")

    def _train(self, training: Training) -> None:
        validation.trainable(training.X, training.options.get("rate", 1.0))
        run = self._finished_run(training)
        self.training_, self.run_ = training, run
        self.step_ = self._step_to_keep()
        self._keep(run.theta_at(self.step_))
        self.n_updates_: int = run.updates_at(run.length)
        self.n_iter_: int = run.epoch_at(run.length)
        self.converged_ = run.outcome == "converged"
        vars(self).pop("outcome_", None)

    def _keep(self, theta: Floats) -> None:
        """Store what was learned, under the names that users read."""
        self.coef_, self.intercept_ = theta[:, :-1], theta[:, -1]

    def _kept(self) -> Floats:
        """theta from those attributes, which the user may have changed."""
        return np.column_stack([self.coef_, self.intercept_])

    def _finished_run(self, training: Training) -> Run:
        run = self._run(training)
        run.advance()
        return run

    def _step_to_keep(self) -> int:
        """The step of `run_` whose weights become the model's."""
        return self.run_.length

    def _begin(self, X: object, classes: Labels) -> None:
        """Note what later data must agree with, and forget any earlier passes."""
        self.n_features_in_ = self.training_.X.shape[1]
        self._columns = validation.columns(X)
        self._earlier: list[Any] = []
        vars(self).pop("feature_names_in_", None)
        if validation.are_names(self._columns):
            self.feature_names_in_ = np.array(self._columns, dtype=object)

    def _options(self) -> dict[str, Any]:
        """The options as Python's own numbers: a grid search may hand over numpy's."""
        options = {
            name: value.item() if isinstance(value, np.generic) else value
            for name, value in self.get_params().items()
        }
        return options | {"rate": float(options["rate"])} if options.get("rate") else options

    # What was learned

    @cached_property
    def run_(self) -> Run:
        """The run of the last `fit` or `partial_fit`. A copy of the model makes it again."""
        self._check_fitted()
        run = self._run(self.training_)
        run.advance()
        return run

    @cached_property
    def outcome_(self) -> str:
        """Why training stopped."""
        return self._outcome()

    def _outcome(self) -> str:
        return str(self.run_.outcome)

    def _history(self) -> list[Any]:
        """`_each_pass`, for all the passes since `fit` or the first `partial_fit`."""
        self._check_fitted()
        return self._earlier + self._each_pass()

    def model_at(self, step: int | None = None) -> Model:
        """What predicts after a step of `run_`, or with the fitted weights."""
        self._check_fitted()
        return self._model(self._kept() if step is None else self.run_.theta_at(step))

    def _points(self, X: object) -> Floats:
        validation.same_columns(X, self._columns)
        points = validation.table(X)
        if points.shape[1] != self.n_features_in_:
            has = count(points.shape[1], "feature")
            raise ValueError(f"X has {has}, but fit was given {self.n_features_in_}")
        return points

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            error: type[Exception] = NotFittedError
            if theirs := sys.modules.get("sklearn.exceptions"):  # so that either can be caught
                error = type("NotFittedError", (NotFittedError, theirs.NotFittedError), {})
            raise error(f"this {type(self).__name__} is not fitted yet: call fit(X, y) first")

    # Showing it

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({options})"

    def __str__(self) -> str:
        return summary.as_text(self) if self.__sklearn_is_fitted__() else repr(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        return summary.as_html(self) if self.__sklearn_is_fitted__() else None

    # What scikit-learn and pickle ask for

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The options, by name."""
        return {name: getattr(self, name) for name in _option_names(type(self))}

    def set_params(self, **options: object) -> Self:
        """Change some options. Their values are checked by the next `fit`."""
        names = self.get_params()
        if unknown := sorted(options.keys() - names.keys()):
            kind = type(self).__name__
            raise ValueError(f"{kind} has no option {unknown[0]!r}: it has {listed([*names])}")
        vars(self).update(options)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return "training_" in vars(self)

    def __getstate__(self) -> dict[str, Any]:
        """A run holds paused generators, which can't be pickled or copied."""
        return {name: copy(value) for name, value in vars(self).items() if name != "run_"}


class Classifier(Estimator):
    """One that predicts a class. `fit` also sets `classes_`."""

    _estimator_type = "classifier"  # Before version 1.6, scikit-learn reads this and not the tags.

    def _most_classes(self) -> int:
        """Past two, each class has a row of weights."""
        return 2

    def _why_two(self) -> str:
        """The option that limits it to two classes, if one does, to end a sentence."""
        return ""

    def _read_labels(self, y: object, rows: int) -> tuple[Labels, Floats]:
        return validation.classes_of(y, rows, self._most_classes(), self._why_two())

    def _read_more_labels(self, y: object, rows: int, classes: object) -> tuple[Labels, Floats]:
        known = self.classes_ if self.__sklearn_is_fitted__() else None
        return validation.some_of_classes(y, rows, classes, known, self._most_classes())

    def _begin(self, X: object, classes: Labels) -> None:
        super()._begin(X, classes)
        self.classes_: Labels = classes

    def _start(self, classes: int, features: int, coef: object, intercept: object) -> Floats:
        if classes > 2:
            return self._start_of_each(classes, features, coef, intercept)
        if coef is None and intercept is None:
            return np.zeros((1, features + 1))
        w = np.zeros(features) if coef is None else validation.vector("coef_init", coef)
        b = 0.0 if intercept is None else validation.number("intercept_init", intercept)
        if len(w) != features:
            has = count(len(w), "weight"), count(features, "feature")
            raise ValueError(f"coef_init has {has[0]}, but X has {has[1]}")
        if b and not vars(self)["fit_intercept"]:
            raise ValueError("intercept_init must be 0 when fit_intercept is False")
        return np.append(w, b)[None]

    def _start_of_each(
        self, classes: int, features: int, coef: object, intercept: object
    ) -> Floats:
        if classes > self._most_classes():
            raise ValueError(f"{self!r} takes two classes, and this model has {classes}")
        theta = np.zeros((classes, features + 1))
        parts = ("coef_init", coef, theta[:, :-1]), ("intercept_init", intercept, theta[:, -1])
        for name, given, part in parts:
            values = part if given is None else validation.numbers(name, given)
            if values.shape != part.shape:
                raise ValueError(
                    f"{name} must have shape {part.shape} for {classes} classes, not {values.shape}"
                )
            part[:] = values
        if theta[:, -1].any() and not vars(self)["fit_intercept"]:
            raise ValueError("intercept_init must be 0 when fit_intercept is False")
        return theta

    def decision_function(self, X: object) -> Floats:
        """The score w·x + b of each row of X: (n,), or (n, k) for more than two classes."""
        z = self.model_at().scores(self._points(X))
        return z if z.shape[1] > 1 else z[:, 0]

    def predict(self, X: object) -> Labels:
        """The label of each row of X."""
        model = self.model_at()
        return self.classes_[model.classes(model.scores(self._points(X)))]

    def score(self, X: object, y: object) -> float:
        """The fraction of the rows of X whose predicted label is the one in y."""
        predicted = self.predict(X)
        labels = validation.same_kind(validation.labels(y, len(predicted)), self.classes_)
        return float(np.mean(predicted == labels))

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import ClassifierTags, Tags, TargetTags  # Only scikit-learn calls this.

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(multi_class=self._most_classes() > 2),
        )


class MistakeDriven(Classifier):
    """One that updates on some examples and leaves the rest, so its updates are counted."""

    @property
    def errors_(self) -> list[int]:
        """The number of updates in each pass."""
        return self._history()

    def _each_pass(self) -> list[Any]:
        return self.run_.updates_by_pass()


@cache
def _option_names(kind: type) -> tuple[str, ...]:
    return tuple(signature(kind).parameters)
