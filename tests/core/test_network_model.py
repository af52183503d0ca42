"""The network as a model, against finite differences and arithmetic on paper."""

import numpy as np
import pytest

from perceptron.core.network import NetworkModel, flattened, layered, random_layers

OUTPUTS = [(1, False, "log"), (1, False, "squared"), (3, False, "log"), (3, False, "squared")]


@pytest.mark.parametrize("curve", ["tanh", "sigmoid", "relu"])
@pytest.mark.parametrize(("k", "numeric", "loss"), [*OUTPUTS, (1, True, "squared")])
def test_gradients_equal_finite_differences(curve: str, k: int, numeric: bool, loss: str) -> None:
    sizes, x, t = (2, 4, 3, k), np.array([0.7, -1.2]), np.eye(k)[0]
    weights = flattened(random_layers(sizes, seed=k))

    def model(weights: np.ndarray) -> NetworkModel:
        plain = NetworkModel.of(layered(weights, sizes), curve, numeric=numeric, loss=loss)
        return plain.for_targets(np.array([2.0, 9.0])) if numeric else plain

    def cost(weights: np.ndarray) -> float:
        return float(model(weights).losses(model(weights).scores(x), t))

    slopes = [(cost(weights + h) - cost(weights - h)) / 2e-6 for h in 1e-6 * np.eye(len(weights))]
    back = model(weights).backward(x, t)
    assert flattened([layer.gradient for layer in back]) == pytest.approx(slopes, abs=1e-7)
    for blame, slope, deltas, _ in back[:-1]:
        assert blame is not None
        assert blame * slope == pytest.approx(deltas)


def test_steps_make_xor_and_an_edit_makes_a_copy() -> None:
    X = np.array([(0.0, 0), (0, 1), (1, 0), (1, 1)])
    gates = [np.array([(1, 1, -0.5), (-1, -1, 1.5)]), np.array([(1, 1, -1.5)])]
    xor = NetworkModel.of(gates, "step")
    either = xor.with_weight(0, 1, -1, 2.5)
    assert xor.forward(X)[0].outputs.tolist() == [[0, 1], [1, 1], [1, 1], [1, 0]]
    assert xor.forward(X)[1].outputs.ravel().tolist() == [0, 1, 1, 0]
    assert either.classes(either.scores(X)).tolist() == [0, 1, 1, 1]
