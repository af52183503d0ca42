"""The learning rules, a short plain file each, and the run of the first of them."""

from perceptron.core.arrays import Floats
from perceptron.core.rule import margin as margin_rule
from perceptron.core.rule import perceptron
from perceptron.core.training.rule_run import RuleRun

# rate·y·x; rate·(t - o)·x with outputs 0 and 1; the same with outputs ±1, which is twice the step.
FORMS = ("yx", "zero-one", "plus-minus")


class PerceptronRun(RuleRun):
    """The perceptron rule on points X (n, d) with labels y = ±1, starting from theta (1, d + 1).

    With a margin it is the margin rule. Nothing is validated; `Perceptron` does that.
    """

    def __init__(
        self,
        X: Floats,
        y: Floats,
        theta: Floats,
        *,
        rate: float = 1,
        tie: str = "mistake",
        order: str = "cyclic",
        form: str = "yx",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
        margin: float = 0,
    ) -> None:
        self.stride = 2 * rate if form == "plus-minus" else rate
        """What an update multiplies y·x by."""
        super().__init__(
            margin_rule if margin else perceptron,
            X,
            y,
            theta,
            rate=self.stride,
            tie=tie,
            order=order,
            fit_intercept=fit_intercept,
            max_epochs=max_epochs,
            seed=seed,
            options={"margin": margin} if margin else None,
            additive_below=float(margin),
            low_output=0.0 if form == "zero-one" else -1.0,
        )
