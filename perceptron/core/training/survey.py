"""How some weights do on all the data under a loss, and whether descent has anywhere to go."""

from dataclasses import dataclass

import numpy as np

from perceptron.core.activations import Activation, named
from perceptron.core.arrays import Floats, Mask, column_sizes, row_blocks, with_constant
from perceptron.core.hyperplane import fires, layer_scores
from perceptron.core.rounding import ROUNDING, settle
from perceptron.core.slices import Steps
from perceptron.core.training.run import Outcome

BLOCK = 2**14  # the most multiplications in one look at a block of rows
CLOSE = 1e-9  # errors, or their net pull, count as gone once they are this small a fraction


def misclassified(z: Floats, T: Floats, f: Activation) -> Mask:
    """Which rows are wrong: by the sign of one neuron's score, or by the largest of a layer's."""
    if T.shape[1] == 1:
        wrong: Mask = fires(z[:, 0], "positive") != (T[:, 0] > (f.low + f.high) / 2)
    else:
        wrong = z.argmax(axis=1) != T.argmax(axis=1)
    return wrong


@dataclass
class Survey:
    """How some weights do on all the data."""

    gradient: Floats  # the mean of the examples' gradients
    loss: float = 0.0
    wrong: int = 0
    worst_error: float = 0.0  # the largest gap between an output and its target


class Surveyor:
    """Looks at points X (n, d) with targets T (n, k), a block of rows at a time."""

    def __init__(
        self, X: Floats, T: Floats, activation: str, loss: str, bias: bool, threshold: float = 0
    ) -> None:
        self._X, self._T, self._bias = X, T, bias
        self._threshold = threshold
        self._f, self._loss = named(activation, loss)
        self._convex = activation == self._loss.convex_with
        self.inputs = with_constant(X, bias)
        self._blocks = row_blocks(self.inputs, BLOCK // T.shape[1])
        self._largest = column_sizes(self.inputs)
        self.target_size = float(abs(T).max()) or 1.0
        spread = float(T.max() - T.min()) or self.target_size
        self._tolerance = CLOSE * spread + ROUNDING * self.target_size

    def size(self, thetas: Floats) -> Floats:
        """A bound on the size of the scores that each theta gives."""
        sizes: Floats = (abs(thetas) @ self._largest).max(axis=-1)
        return sizes

    @np.errstate(all="ignore")
    def noise(self, start: Floats, theta: Floats) -> Floats:
        """For each weight that has come from `start`, the size that is only rounding error.

        Gradients that cancel on paper leave about 10⁻¹⁷, as in the bias of balanced, centred data.
        That is nothing both beside the terms that were added up, and in any score.
        """
        largest = np.where(self._largest > 0, self._largest, 1.0)
        added = (abs(theta - start) / largest).max(axis=-1, keepdims=True) * largest
        noise: Floats = ROUNDING * np.minimum(added, self.size(theta[:, None])[:, None] / largest)
        return noise

    def survey(self, theta: Floats) -> Steps[Survey]:
        survey, n = Survey(np.zeros(theta.shape)), len(self._X)
        for rows in self._blocks:
            if rows.start:
                yield rows.start / n
            z, T = layer_scores(self._X[rows], theta), self._T[rows]
            survey.gradient += self._loss.slope(z, T, self._f).T @ self.inputs[rows] / n
            survey.loss += float(self._loss.value(z, T, self._f).sum()) / n
            lead = settle(z - self._threshold, self._threshold) if self._threshold else z
            survey.wrong += int(np.count_nonzero(misclassified(lead, T, self._f)))
            survey.worst_error = max(survey.worst_error, float(abs(self._f.value(z) - T).max()))
        return survey

    def ending(self, before: Floats, theta: Floats, survey: Survey) -> Steps[Outcome | None]:
        """Whether the pass from `before` to `theta` left nothing to learn, and why.

        A small gradient alone proves nothing: a low rate, small inputs or a saturated sigmoid
        all give one. Either the errors must be gone, or their pulls must cancel each other.
        """
        if self._f.flat:
            return "flat"
        if survey.worst_error <= self._tolerance:
            return "converged"
        if self.size(theta - before) > 1e-6 * (self.size(theta) + self.target_size):
            return None
        net, gross = np.zeros(theta.shape), np.zeros(theta.shape)
        for rows in self._blocks:
            if rows.start:
                yield rows.start / len(self._X)
            z, inputs = layer_scores(self._X[rows], theta), self.inputs[rows].copy()
            if self._bias:
                inputs[:, :-1] -= self._X[0]  # far from the origin, every input mimics the bias
            inputs /= np.where(self._largest > 0, self._largest, 1.0)  # so that nothing underflows
            pulls = self._loss.slope(z, self._T[rows], self._f)
            noise = ROUNDING * self.target_size * self._f.slope(z)
            net += pulls.T @ inputs
            gross += (CLOSE * abs(pulls) + noise).T @ abs(inputs)
        if not gross.any():
            return "flat"
        if not (abs(net) <= gross).all():
            return None
        return "converged" if self._convex else "stalled"
