"""`plot` on an ordinary Axes, under what a matplotlib user does next."""

import io
import pickle
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot, style
from pypdfium2 import PdfDocument

from perceptron import Hyperplane, Neuron, Perceptron, load, plot
from perceptron.figures.drawing.palette import DARK
from perceptron.figures.views import VIEWS
from tests.figures.plotting import reading
from tests.figures.plotting.reading import axes, pixels, segments, words

BLOBS, SOLID, AND = load("blobs"), load("blobs3"), load("and")
X, y = BLOBS.X + np.array([30, -7]), BLOBS.y
LINE = Hyperplane([0.9, 0.6], -22.8)
GATE = Perceptron().fit(AND.X, AND.y)


def drawn(view, ax=None, **options):
    data = SOLID if view == "space" else AND
    if view == "images":  # Four pictures of 5 by 5, each with one pixel lit.
        data = replace(AND, X=np.eye(4, 25))
    return plot(Perceptron().fit(data.X, data.y), data.X, data.y, view, ax or axes(), **options)


def svg_texts(ax):
    with mpl.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(file := io.BytesIO(), format="svg")
    texts = ElementTree.fromstring(file.getvalue()).iterfind(".//{*}text")
    return ["".join(text.itertext()) for text in texts]


def assert_true_to_the_line(ax):
    """The line is the model's and runs from edge to edge, and w leaves it at a right angle."""
    pixels(ax)
    (boundary,), (arrow, *_) = segments(ax, "ink"), segments(ax, "w")
    assert LINE.distance(boundary) == pytest.approx([0, 0], abs=1e-6)
    shares = ax.transAxes.inverted().transform(ax.transData.transform(boundary))
    assert abs(shares - 0.5).max(axis=1) == pytest.approx([0.5, 0.5], abs=1e-4)
    assert LINE.distance(arrow[0]) == pytest.approx(0, abs=1e-6)
    assert LINE.distance(arrow[1]) > 0
    assert reading.degrees_between(ax, boundary, arrow) == pytest.approx(90, abs=0.01)


def test_the_plane_is_in_the_coordinates_of_the_data():
    ax = plot(LINE, X, y, ax=axes())
    assert_true_to_the_line(ax)
    for index in (0, 1):
        assert reading.marked(ax, f"class{index}") == pytest.approx(X[y == index])
    assert (ax.get_xlabel(), ax.get_ylabel(), reading.key(ax)[:2]) == ("x₁", "x₂", ["0", "1"])


@pytest.mark.parametrize(
    "change",
    [
        lambda ax: ax.set_xlim(28, 31),
        lambda ax: ax.set(xlim=(0, 70), ylim=(-30, 20)),
        lambda ax: ax.plot([10, 50], [0, 5], "C3"),
        lambda ax: ax.invert_yaxis(),
        lambda ax: ax.figure.set_size_inches(3, 7),
        lambda ax: ax.figure.set_dpi(37),
        lambda ax: ax.figure.tight_layout(),
        lambda ax: ax.figure.set_layout_engine("constrained"),
    ],
)
def test_the_picture_follows_its_axes(change):
    ax = plot(LINE, X, y, ax=axes())
    change(ax)
    assert_true_to_the_line(ax)
    boxes = [text.get_window_extent() for text in ax.texts]
    assert all(ax.bbox.padded(2).contains(*corner) for box in boxes for corner in box.corners())
    assert not any(a.padded(-1).overlaps(b.padded(-1)) for a, b in combinations(boxes, 2))


def test_subplots_and_insets_each_keep_their_right_angle():
    left, right = reading.figure(layout="constrained").subplots(1, 2, sharex=True, sharey=True)
    inset = right.inset_axes((0.5, 0.5, 0.45, 0.3))
    for ax, points in ((left, X), (right, X + 1), (inset, X)):
        plot(LINE, points, y, ax=ax)
    assert left.get_xlim()[1] > X[:, 0].max() + 1
    for ax in (left, right, inset):
        assert_true_to_the_line(ax)


def test_what_the_user_draws_before_or_after_shows_on_top():
    ax = axes()
    ax.set(xlim=(25, 35), ylim=(-11, -3), xlabel="mine")
    ax.scatter([26], [-8], 200, "red", label="before")
    plot(LINE, X, y, ax=ax)
    ax.plot([34], [-9], "rs", markersize=12, label="after")
    ax.legend(loc="upper center")
    assert (reading.colours_at(ax, [(26, -8), (34, -9)]) == (255, 0, 0, 255)).all()
    assert {"before", "after", "0", "1"} <= set(reading.key(ax))
    assert (ax.get_xlim(), ax.get_xlabel()) == ((25, 35), "mine")


def test_a_cleared_axes_stays_clear():
    ax = plot(LINE, X, y, ax=axes())
    ax.clear()
    ax.set_xlim(20, 40)
    pixels(ax)
    assert not [*ax.lines, *ax.texts, *ax.patches, *ax.figure.artists]


def test_two_models_share_one_axes_and_one_key():
    ax = plot(LINE, X, y, ax=axes())
    plot(Hyperplane([1, 0], -31), X, y, ax=ax)
    assert len(segments(ax, "ink")) == 2
    assert reading.key(ax) == ["0", "1", "mistake"]


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_reaches_a_pdf_as_shapes_and_text(view):
    ax = drawn(view, class_names=["Hill", "Mill"], step=1)
    assert not re.search(r"\b(tap|drag|press|slide)\b", words(ax), re.IGNORECASE)
    assert {text.get_text() for text in ax.texts} <= set(svg_texts(ax))
    ax.figure.savefig(file := io.BytesIO(), format="pdf", bbox_inches="tight")
    with closing(PdfDocument(file.getvalue())) as document:
        assert re.search("[HM]ill", document[0].get_textpage().get_text_bounded())
    assert b"/Subtype /Image" not in file.getvalue()


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_survives_a_stamp_sized_axes_and_a_copy(view):
    ax = drawn(view, axes(figsize=(0.7, 0.4)), step=1)
    image = pixels(ax)
    copy = pickle.loads(pickle.dumps(ax.figure))
    copy.savefig(file := io.BytesIO(), format="rgba")
    assert file.getvalue() == image.tobytes()


def test_a_step_shows_its_update():
    # AND from zero: (0, 0) makes b = −1, then (1, 1) is wrong and adds itself.
    ax = plot(GATE, AND.X, AND.y, ax=axes(), step=4)
    assert all(name in words(ax) for name in ("new w", "rate·y·x"))
    (boundary,) = segments(ax, "ink")
    assert boundary.sum(axis=1) == pytest.approx([0, 0])
    assert "w = 0" in words(plot(GATE, AND.X, AND.y, ax=axes(), step=0))
    (last,) = segments(plot(GATE, AND.X, AND.y, ax=axes(), step=-1), "ink")
    assert GATE.decision_function(last) == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("model", [Perceptron(), Neuron("identity", max_epochs=9)])
def test_weight_space_is_in_the_coordinates_of_the_weights(model):
    ax = plot(model.fit(AND.X, AND.y), AND.X, AND.y, "weights", axes())
    assert reading.marked(ax, "w")[0] == pytest.approx(model.coef_[0])
    assert ax.viewLim.contains(*model.coef_[0])
    assert "start" in words(ax)
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.get_aspect()) == ("w₁", "w₂", 1)


@pytest.mark.parametrize("view", ["plane", "lift", "network"])
def test_names_are_never_read_as_mathematics(view):
    names = [r"$\bad$ or $5", "_$x^2$"]
    ax = drawn(view, class_names=names, feature_names=["$a_$", "<b>&\n"])
    ax.legend()
    ax.set_title("$x_1$")
    shown = svg_texts(ax)
    assert all(any(name in text for text in shown) for name in names)
    assert "$x_1$" not in shown
    if view == "plane":
        assert "x₁: $a_$" in shown
        ax.set_xlabel("$x_1$")
        assert "$x_1$" not in svg_texts(ax)


def test_a_crowd_is_thinned_and_says_so():
    many = load("moons", n=100_000)
    ax = plot(Hyperplane([0, 1]), many.X, many.y, ax=axes())
    assert "The 100,000 points are thinned" in words(ax)
    assert 500 < len(reading.marked(ax, "class0")) < 20_000
    assert "thinned" not in words(plot(LINE, X, y, ax=axes()))


def test_options_reach_the_views():
    assert "widest margin 0.354" in words(drawn("plane", margin=True))
    assert "z = 2" in words(drawn("plane", shade=True))
    assert "distance 0.277" in words(drawn("plane", point=-1))  # (3 + 2 − 4) / √13
    assert "Flatten" in words(drawn("sheet", morph=4))
    assert (pixels(drawn("space", orbit=(10, 5))) != pixels(drawn("space"))).any()
    assert drawn("plane", legend=False).get_legend() is None


def test_a_dark_style_gets_the_dark_palette():
    with style.context("dark_background"):
        ax = drawn("plane")
    assert any(mpl.colors.same_color(line.get_color(), DARK["ink"]) for line in ax.lines)


def test_without_an_axes_it_makes_a_figure_and_a_refusal_leaves_none():
    pyplot.switch_backend("agg")
    ax = plot(GATE, AND.X, AND.y)
    assert pyplot.gca() is ax
    pyplot.close()
    with pytest.raises(ValueError, match=r"view='space' can't .* needs three features"):
        plot(GATE, AND.X, AND.y, "space")
    assert not pyplot.get_fignums()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"view": "3d"}, ValueError, "view must be one of 'plane', 'space'"),
        ({"view": axes()}, TypeError, "pass the Axes as ax="),
        ({"ax": reading.figure().subplots(2)}, TypeError, "one matplotlib Axes"),
        ({"ax": reading.figure().add_subplot(projection="polar")}, ValueError, "not a polar"),
        ({"step": 999}, ValueError, "step must be from 0 to 36, not 999"),
        ({"step": 1.5}, ValueError, "step must be a whole number"),
        ({"point": 4}, ValueError, "point must be from 0 to 3"),
        ({"neuron": 1}, ValueError, "neuron must be from 0 to 0"),
        ({"morph": 5}, ValueError, "morph must be from 0 to 4"),
        ({"orbit": 3}, ValueError, "orbit must be"),
        ({"shade": "yes"}, ValueError, "shade must be True or False"),
        ({"class_names": "ab"}, ValueError, "class_names must be a list of 2 names"),
        ({"feature_names": ["a"]}, ValueError, "feature_names must have 2 names, but has 1"),
        ({"color": "red"}, TypeError, "no option 'color'"),
    ],
)
def test_a_wrong_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        plot(GATE, AND.X, AND.y, **options)


def test_only_drawing_imports_matplotlib():
    code = """
import sys, perceptron
assert not {"numpy", "matplotlib"} & set(sys.modules)
perceptron.Perceptron().fit([[0], [1]], [0, 1])
assert "matplotlib" not in sys.modules
perceptron.plot, perceptron.animate
assert "matplotlib" in sys.modules
assert not {"matplotlib.pyplot", "sklearn", "pandas"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("view", ["plane", "weights"])
@pytest.mark.parametrize(("axis", "scale"), [("x", "log"), ("y", "symlog")])
def test_a_scale_that_would_bend_the_line_is_refused_before_or_after(view, axis, scale):
    ax = axes()
    ax.set(**{f"{axis}scale": scale})
    with pytest.raises(ValueError, match=f"the {axis} axis has a {scale} scale"):
        drawn(view, ax)
    assert not ax.lines

    ax = drawn(view)
    ax.set(**{f"{axis}scale": scale})
    with pytest.raises(ValueError, match=f"the {axis} axis has a {scale} scale"):
        pixels(ax)
    ax.set(**{f"{axis}scale": "linear"})
    pixels(ax)


def test_every_update_of_iris_shows_its_line_within_the_same_limits():
    iris = load("iris")
    X, y = iris.X[:100, ::2], iris.y[:100]
    model, step, limits = Perceptron(rate=0.1).fit(X, y), 0, set()
    while step := model.run_.next_update(step):
        ax = plot(model, X, y, ax=axes(), step=step)
        assert segments(ax, "ink")
        limits.add(ax.axis())
    assert len(limits) == 1
