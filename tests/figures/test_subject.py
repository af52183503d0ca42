"""A view needs only data and a model."""

from functools import partial

import numpy as np
import pytest

from perceptron.core.model import LinearModel, Model
from perceptron.figures import views
from perceptron.figures.drawing.svg import to_svg
from perceptron.figures.subject import Subject, UnsuitedError

X, Y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "yes", "yes", "no"]


class Saddle(Model):
    def scores(self, X):
        return -(X[..., :1] - 0.5) * (X[..., 1:] - 0.5)


def svg(view, model):
    return to_svg(partial(views.draw, view, subject=Subject.of(X, Y, model)), 600, 400, "light")


@pytest.mark.parametrize("view", ["plane", "lift", "weights", "sheet"])
def test_a_view_is_drawn_from_data_and_a_model(view):
    assert "(2 no, 2 yes), 1 mistake." in svg(view, LinearModel(np.array([[1, 1, -0.5]])))


def test_a_model_with_no_flat_boundary_gets_the_plane_and_other_views_say_why_not():
    assert "0 mistakes." in svg("plane", Saddle())
    for view in ("lift", "weights", "sheet", "network"):
        with pytest.raises(UnsuitedError, match="flat boundary"):
            svg(view, Saddle())
