"""The kernel rule as an estimator."""

from typing import NoReturn

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.estimator.base import MistakeDriven, Training
from perceptron.core.hyperplane import TIES
from perceptron.core.limits import MAX_DEGREE
from perceptron.core.model import Model
from perceptron.core.similarity import KERNELS, Kernel, KernelModel
from perceptron.core.training.kernel_run import KernelRun
from perceptron.core.training.orders import ORDERS
from perceptron.core.training.run import Run

MOST_ROWS = 10_000


class KernelPerceptron(MistakeDriven):
    """The perceptron rule on a kernel: z = Σ αᵢ·yᵢ·K(xᵢ, x) + b, over the training rows.

    kernel: "linear", xᵢ·x; "poly", (gamma·xᵢ·x + coef0)^degree; or "rbf", exp(−gamma·‖xᵢ − x‖²).
    The other options are `Perceptron`'s. It takes two classes, and up to 10,000 rows.

    `fit` sets `alpha_` (n,), the updates on each row; `support_`, the rows that had any; and
    `Perceptron`'s other attributes, apart from `coef_`.
    """

    rule = "kernel"

    def __init__(
        self,
        kernel: str = "rbf",
        degree: int = 2,
        gamma: float = 1,
        coef0: float = 1,
        *,
        tie: str = "mistake",
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tie = tie
        self.order = order
        self.fit_intercept = fit_intercept
        self.max_epochs = max_epochs
        self.seed = seed
        self._check_options()

    @property
    def partial_fit(self) -> NoReturn:
        """scikit-learn asks whether there is one."""
        raise AttributeError("KernelPerceptron has no partial_fit: it needs all its rows at once")

    def _check_options(self) -> None:
        super()._check_options()
        validation.choice("kernel", self.kernel, KERNELS)
        if validation.whole("degree", self.degree, least=1) > MAX_DEGREE:
            raise ValueError(f"degree must be at most {MAX_DEGREE}, not {self.degree}")
        validation.positive("gamma", self.gamma)
        if validation.number("coef0", self.coef0) < 0:
            raise ValueError(f"coef0 must be 0 or a positive number, not {self.coef0!r}")
        validation.choice("tie", self.tie, TIES)
        validation.choice("order", self.order, ORDERS)

    def _train(self, training: Training) -> None:
        if (rows := len(training.X)) > MOST_ROWS:
            raise ValueError(
                f"X has {rows:,} rows, and KernelPerceptron takes at most {MOST_ROWS:,}, since"
                " each update looks at them all: train on a sample"
            )
        if training.start.any():
            raise ValueError("KernelPerceptron starts from zero, so it takes no starting weights")
        if not _kernel(training).is_finite_on(training.X):
            raise ValueError(
                "the kernel's values on X are too large to add up:"
                " standardise the features, or lower degree or gamma"
            )
        super()._train(training)

    def _run(self, training: Training) -> Run:
        shared = {k: v for k, v in training.options.items() if k not in ("kernel", *Kernel._fields)}
        return KernelRun(training.X, training.y, _kernel(training), **shared)

    def _keep(self, theta: Floats) -> None:
        self.alpha_, self.intercept_ = theta[0, :-1].astype(np.int64), theta[:, -1]
        self.support_ = np.flatnonzero(self.alpha_)

    def _kept(self) -> Floats:
        return np.append(self.alpha_, self.intercept_).astype(np.float64)[None]

    def _model(self, theta: Floats) -> Model:
        training = self.training_
        return KernelModel(theta, training.X, training.y, _kernel(training), tie=self.tie)


def _kernel(training: Training) -> Kernel:
    options = training.options
    gamma, coef0 = float(options["gamma"]), float(options["coef0"])
    return Kernel(options["kernel"], options["degree"], gamma, coef0)
