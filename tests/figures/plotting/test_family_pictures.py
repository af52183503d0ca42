"""What each of the perceptron's relatives adds to the picture, read back from the Axes."""

import numpy as np
import pytest
from matplotlib.colors import same_color

from perceptron import Adaline, PassiveAggressive, Perceptron, VotedPerceptron, load, plot
from perceptron.figures.drawing.palette import LIGHT
from perceptron.figures.views.plane import vote
from tests.figures.plotting.reading import axes, segments
from tests.figures.sketch import Sketch

DATA = load("blobs", n=40, seed=23, gap=0, noise=0.7)
X, Y = DATA.X * (1, 3), DATA.y
EITHER_AXES = pytest.mark.parametrize("equal", [True, False])


def broken(ax, colour):
    """The ends of the one dashed or dotted line in this colour."""
    lines = [line for line in ax.lines if line.is_dashed()]
    (line,) = [line for line in lines if same_color(line.get_color(), LIGHT[colour])]
    return line.get_xydata()


def boundary(ax):
    return max(segments(ax, "ink"), key=lambda ends: np.hypot(*np.diff(ends, axis=0)[0]))


@EITHER_AXES
def test_the_average_is_the_boundary_and_the_last_weights_are_dashed(equal):
    mean, last = (Perceptron(max_epochs=7, average=on).fit(X, Y) for on in (True, False))
    ax = plot(mean, X, Y, ax=axes(), equal=equal)
    assert mean.decision_function(boundary(ax)) == pytest.approx(0, abs=1e-6)
    assert last.decision_function(broken(ax, "focus")) == pytest.approx(0, abs=1e-6)


@EITHER_AXES
def test_the_bands_edges_score_the_margin(equal):
    model = Perceptron(0.1, margin=0.7, max_epochs=7).fit(X, Y)
    edges = np.vstack(segments(plot(model, X, Y, ax=axes(), equal=equal), "focus"))
    assert sorted(model.decision_function(edges)) == pytest.approx([-0.7, -0.7, 0.7, 0.7])


@EITHER_AXES
def test_adaline_has_its_line_at_its_threshold_and_least_squares_beside_it(equal):
    model = Adaline(0.005, "01", max_epochs=3).fit(X, Y)
    ax = plot(model, X, Y, ax=axes(), equal=equal)
    assert boundary(ax) @ model.coef_[0] + model.intercept_ == pytest.approx(0.5)
    *w, b = np.linalg.pinv(np.column_stack([X, np.ones(len(X))])) @ Y
    assert broken(ax, "b") @ w + b == pytest.approx(0.5)


def test_a_projection_lands_on_the_line_where_its_point_scores_one():
    model = PassiveAggressive(fit_intercept=False, max_epochs=1).fit(X, Y)
    step = model.run_.next_update(1)
    row, ax = model.run_.event_at(step).row, plot(model, X, Y, "weights", axes(), step=step)
    weights = np.vstack([broken(ax, "focus"), model.model_at(step).theta[:, :2]])
    assert (2 * Y[row] - 1) * weights @ X[row] == pytest.approx(1)


@pytest.mark.parametrize(
    ("settings", "name"),
    [("averaged", "last weights"), ("margin", "z = −1"), ("adaline", "least squares: 0 wrong")],
)
def test_derived_features_have_the_same_guides_as_curves(settings, name):
    link = f"data=circles&n=40&derived=poly2&rate=0.01&step=400&rule={settings}"
    assert name in Sketch(link).texts


@pytest.mark.parametrize("name", ["blobs", "xor"])  # XOR's voters repeat, and share lines.
def test_a_votes_pieces_are_just_where_its_decision_changes(name):
    data = DATA if name == "blobs" else load(name)
    model = VotedPerceptron(max_epochs=7).fit(data.X, data.y, coef_init=[1, 2])
    pieces = vote.pieces(model.model_at(), np.array([(-4.0, -4), (4, -4), (4, 4), (-4, 4)]))
    assert len(pieces) > 1
    starts, ways = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
    for p, q in np.random.default_rng(0).uniform(-4, 4, (200, 2, 2)):
        systems = np.stack([np.tile(q - p, (len(ways), 1)), -ways], axis=2)
        shares = np.linalg.solve(systems, (starts - p)[..., None])[..., 0]
        met = p + shares[((shares > 0) & (shares < 1)).all(axis=1), :1] * (q - p)
        assert len(np.unique(met.round(7), axis=0)) % 2 == (len({*model.predict([p, q])}) == 2)


def test_the_quick_tally_of_a_grid_is_the_vote_except_in_cells_that_a_voter_crosses():
    model = VotedPerceptron(max_epochs=3).fit(X, Y)
    steps = np.linspace(-4, 4, 81)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    w, b = model.voters_[:, :2], model.voters_[:, 2]
    clear = (abs(grid @ w.T + b) > 0.1 * np.hypot(*w.T)).all(axis=1)
    assert clear.mean() > 0.5
    tally = vote.tally(model.model_at(), grid)
    assert tally[clear] == pytest.approx(model.decision_function(grid[clear]))
