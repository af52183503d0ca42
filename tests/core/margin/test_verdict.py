import numpy as np
import pytest

from perceptron.core import margin
from perceptron.core.hyperplane import TIES
from perceptron.core.margin.verdict import Verdict

CORNERS = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])


def slices_until_ready(verdict):
    slices = 0
    while not verdict.ready:
        verdict.advance(seconds=0)
        slices += 1
    return slices


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("y", [[-1, -1, -1, 1], [-1, 1, 1, 1], [-1, 1, 1, -1]])
@pytest.mark.parametrize("prepare", [slices_until_ready, lambda verdict: verdict.advance(0)])
def test_the_answers_are_the_plain_functions_however_the_work_is_cut(y, bias, prepare):
    y = np.array(y, dtype=float)
    prepare(verdict := Verdict(CORNERS, y, bias))
    assert verdict.widest.margin == margin.widest(CORNERS, y, bias).margin
    for tie in TIES:
        assert verdict.can_converge(tie) == margin.can_converge(CORNERS, y, bias, tie)
    assert verdict.mistake_bound == margin.mistake_bound(CORNERS, y, bias)


def test_wide_data_takes_many_slices():
    X = np.random.default_rng(0).normal(size=(400, 60))
    verdict = Verdict(X, np.sign(X[:, 0]), True)
    assert slices_until_ready(verdict) > len(verdict.widest.support) > 30


def test_asking_for_the_margin_leaves_the_rest_undone():
    verdict = Verdict(CORNERS, np.array([-1.0, -1, -1, 1]), True)
    assert (verdict.widest.separable, verdict.ready) == (True, False)


def test_one_class_can_be_learned_but_has_no_margin():
    verdict = Verdict(CORNERS, np.ones(4), True)
    assert (verdict.can_converge("mistake"), verdict.mistake_bound[2]) == (True, pytest.approx(3))
    with pytest.raises(ValueError, match="both classes"):
        _ = verdict.widest
