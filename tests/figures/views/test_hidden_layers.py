"""A network's pictures, against sums made here from its link."""

import math
import re
from itertools import product

import numpy as np
import pytest
from matplotlib.figure import Figure

from perceptron import Network, load, plot
from perceptron.figures.drawing.palette import rgba
from perceptron.figures.views.network.layers.gates import gate_name
from perceptron.figures.views.plane import Plane
from perceptron.figures.views.sheet.journey import Journey
from tests.figures.sketch import AWKWARD, BESIDE, LAPTOP, PHONE, TINY, Sketch
from tests.lab.driver import Driver

FIRST, LAST = np.array([(2, -1, 0.5), (1, 1.5, -1)]), np.array([1.5, -2, 0.25])
TWO = "data=moons&n=40&hidden=2&network=2,-1,0.5,1,1.5,-1,1.5,-2,0.25"
GATES = [1, 1, -0.5, -1, -1, 1.5, 1, 1, -1.5]


def weights(lab):
    return np.concatenate([layer.ravel() for layer in lab.lab.subject.model.layers]).tolist()


def side(ends, pixels):
    (dx, dy), offsets = ends[1] - ends[0], pixels - ends[0]
    return dx * offsets[:, 1] - dy * offsets[:, 0] > 0


def parts_alike(ends, pixels, fires):
    return len(set(fires)) == 2 and len(set(side(ends, pixels) == fires)) == 1


def grip(pen, name):
    return next(each for each in pen.grips.parts if each.name == name)


def test_each_line_in_the_plane_parts_the_points_as_its_neuron_does():
    pen = Sketch(TWO)
    X, pixels = pen.subject.problem.X, pen.grips.cloud.pixels()
    for name, (*w, b) in zip(("h₁", "h₂"), FIRST, strict=True):
        assert parts_alike(grip(pen, f"the line of {name}").segment, pixels, X @ w + b > 0)


def test_the_boundary_of_gates_lies_exactly_along_their_lines():
    pen = Sketch("gates=1&view=plane")
    axes = Plane(pen, pen.subject).plot
    edges = [line.points for line in pen.drawn if (line.colour, line.width) == ("ink", 5.5)]
    sums = sorted(axes.value(end).sum() for edge in edges for end in edge)
    assert sums == pytest.approx([0.5, 0.5, 1.5, 1.5])


def test_a_level_in_the_plane_is_labelled_with_the_network_s_output_there():
    pen = Sketch("data=five&hidden=3&step=300")
    axes, model = Plane(pen, pen.subject).plot, pen.subject.model
    levels = [label for label in pen.labels if label.bold and label.text.isdigit()]
    assert len(levels) >= 4
    for label in levels:
        (output,) = model.outputs(model.scores(axes.value(np.array([label.x, label.y]))))
        assert output == pytest.approx(float(label.text), abs=1)


def test_dragging_a_line_chooses_its_neuron_and_moves_only_that_bias_as_one_undo():
    lab = Driver(TWO)
    before, line = weights(lab), lab.grip("the line of h₂")
    lab.drag(0.9 * line.segment[0] + 0.1 * line.segment[1], (25, -25))
    assert lab.scene.node == 1
    assert np.flatnonzero(np.subtract(weights(lab), before)).tolist() == [5]
    lab.drag(lab.grip("the arrow's tip").at, (30, 10), gesture=2)
    assert np.flatnonzero(np.subtract(weights(lab), before)).tolist() == [3, 4, 5]
    assert weights(Driver(lab.link)) == weights(lab)
    assert weights(lab.do("edit.undo").do("edit.undo")) == before


def test_an_edit_mid_run_keeps_the_other_weights_as_trained():
    lab = Driver(f"{TWO}&step=30&node=2")
    trained = weights(lab)
    assert weights(lab.set("w2", "7")) == [*trained[:7], 7, trained[8]]
    assert "last good value" in lab.set("b", "1o").message
    assert (weights(lab.do("edit.undo")), lab.scene.step) == (trained, 30)


def test_the_keyboard_reaches_every_weight():
    lab = Driver("data=xor&view=network&hidden=3,2&network=" + ",".join("0" * 20), (500, 400))
    for _ in range(6 + 20):
        lab.do("keys.press", canvas="figure", key="Enter")
        lab.do("keys.press", canvas="figure", key="ArrowUp")
    assert weights(lab) == [0.25] * 20


def test_a_tap_on_a_map_chooses_its_neuron_and_a_smaller_network_lets_go_of_it():
    lab = Driver("data=moons&view=network&hidden=4,2")
    square = lab.grip("neuron g₂").area
    assert lab.tap(np.array([square.left + 2, square.top + 2])).scene.node == 5
    assert not lab.lab.history.past
    assert lab.set("hidden", "2").scene.node == 0
    assert "7 neurons" in Driver("hidden=4,2&node=7").message


def worked(text):
    """What a reader gets from printed arithmetic."""
    text = re.sub("×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", r"e\1", text)
    plain = text.translate(str.maketrans("−×[]⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-*()-0123456789"))
    return eval(re.sub(r"\(([^()]*,[^()]*)\)", r"np.array([\1])", plain), {"np": np})


@pytest.mark.parametrize(
    "link",
    [
        "data=moons&hidden=3,2",
        "data=moons&hidden=2&activation=sigmoid&loss=squared&l2=0.1",
        "data=species&hidden=3&activation=relu",
        "data=five&hidden=2",
    ],
)
def test_every_neuron_s_arithmetic_adds_up_and_gives_its_new_weights(link):
    link += "&view=network&batch_size=1&step=7"
    rows = [row for layer in Sketch(link).subject.model.layers for row in layer]
    for node, row in enumerate(rows):
        words = Sketch(f"{link}&node={node}").words
        sums = re.findall(r"= ([^a-zδ=]+) = ([^a-zA-Zδ=]+?)(?:, so|\. [A-Z])", words)
        assert len(sums) == 4
        for working, result in sums:
            assert worked(working) == pytest.approx(worked(result), rel=2e-3, abs=1e-12)
        assert worked(sums[-1][1]) == pytest.approx(row, rel=1e-3)


def test_the_deltas_on_show_are_the_slopes_of_the_loss():
    pen = Sketch(f"{TWO}&view=network&selected=3")
    x, target = pen.subject.problem.X[3], pen.subject.problem.classes[3]

    def loss(nudge):
        h = np.tanh(FIRST[:, :2] @ x + FIRST[:, 2] + nudge[:2])
        o = 1 / (1 + math.exp(-(LAST[:2] @ h + LAST[2] + nudge[2])))
        return -math.log(o if target else 1 - o)

    shown = [worked(t.text[4:]) for t in pen.labels if t.bold and t.text.startswith("δ = ")]
    slopes = [(loss(nudge) - loss(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(3)]
    assert shown == pytest.approx(slopes, rel=1e-3)


def test_a_map_is_coloured_where_its_neuron_fires():
    pen = Sketch("gates=1")
    left, top, right, bottom = map(int, grip(pen, "neuron h₂").area)
    fired = pen.painted("w:80")
    assert (fired[bottom - 6, left + 6], fired[top + 6, right - 6]) == (True, False)


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ((1, 1, -2), "AND"),
        ((-2, -1, 0), "NOR"),
        ((0, -1, 0.5), "NOT b"),
        ((1, -1, -0.5), ""),
        ((0.1, 0.2, -0.3), "AND"),
        ((1, 1, 0), "always 1"),
    ],
)
def test_a_gate_is_named_by_what_it_does(row, name):
    assert gate_name(np.array(row, dtype=float), ["a", "b"]) == name


@pytest.mark.parametrize(
    "link",
    [
        "gates=1",
        "v=1&data=iris&w=1,2&b=0&rule=gradient&view=network&selected=70&gates=1",
        "points=1,2,1;3,4,-1&view=network&gates=1",
    ],
)
def test_gates_links_open_as_a_network_that_can_be_rewired(link):
    lab = Driver(f"{link}&title=Mine")
    assert (weights(lab), lab.message, lab.scene.title) == (GATES, "", "Mine")
    table = "0 0 0 1 0 0; 0 1 1 1 1 1; 1 0 1 1 1 1; 1 1 1 0 0 0. h₁ is OR. h₂ is NAND. o is AND."
    assert table in lab.text("figure-words")
    assert lab.set("b", "-1.5").text("mistakes") == "2 mistakes"


def test_a_saved_scene_that_did_not_show_the_gates_stays_as_it_was():
    lab = Driver("v=1&data=and&w=1,2&b=-1&gates=1")
    assert (lab.scene.data, lab.weights, lab.message) == ("and", [1, 2, -1], "")


def test_the_sheet_goes_from_the_inputs_by_the_scores_to_the_outputs():
    X = np.array([(0.3, -1), (2, 0.5), (-1, 1)])
    z = X @ FIRST[:, :2].T + FIRST[:, 2]
    for fold, wanted in ((0, X), (0.999999, z), (1, z), (2, np.tanh(z))):
        subject = Sketch(f"{TWO}&view=sheet&fold={fold}", TINY).subject
        assert Journey(subject, X).places == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize("hidden", ["2", "4,2", "5"])
def test_on_the_folded_sheet_one_straight_line_makes_the_network_s_decisions(hidden):
    pen = Sketch(f"data=moons&hidden={hidden}&view=sheet&step=400")
    (ends,) = (line.points for line in pen.drawn if (line.colour, line.width) == ("ink", 3.5))
    assert parts_alike(ends, pen.grips.cloud.pixels(), pen.subject.z > 0)


def test_the_sheet_takes_the_colour_of_its_side_of_that_line():
    pen = Sketch(f"{TWO}&view=sheet", BESIDE)
    ends, sides = grip(pen, "the line of o").segment, []
    for index in (0, 1):
        pixels = np.argwhere(pen.painted(f"class{index}:27"))[:, ::-1]
        assert len(pixels) > 3000
        sides.append(side(ends, pixels).mean())
    assert sorted(sides) == pytest.approx([0, 1], abs=0.01)


@pytest.mark.parametrize("view", ["plane", "network", "sheet"])
def test_awkward_scenes_are_drawn(view):
    shapes = ["hidden=1", "hidden=3&activation=relu", "hidden=2,5&activation=step"]
    data = [link.split("&")[0] for link in AWKWARD] + ["points=1,1;2,-1", "data=xor&derived=poly3"]
    for place, link in enumerate(dict.fromkeys(data)):
        for size, shape in zip((TINY, PHONE, LAPTOP), np.roll(shapes, place), strict=True):
            assert Sketch(f"{link}&{shape}&view={view}", size).words


@pytest.mark.parametrize(("size", "view"), [*product([LAPTOP, PHONE], ["network", "sheet"])])
def test_labels_keep_apart_and_inside(size, view):
    for link in (
        "gates=1",
        "data=xor&hidden=2&batch_size=1&step=1",
        "data=moons&hidden=4,2&node=4&step=200",
        "data=species&hidden=3",
    ):
        assert Sketch(f"{link}&view={view}", size).misplaced_labels() == []


def test_plot_draws_a_fitted_network_s_own_lines_sums_and_fold():
    data = load("moons")
    model = Network(hidden=(2,), max_epochs=5).fit(data.X, data.y)

    def drawn(view, **options):
        return plot(model, data.X, data.y, view, Figure().add_subplot(), **options)

    *w, b = model.model_at().layers[0][1]
    ends = next(line.get_xydata() for line in drawn("plane", node=1).lines if is_chosen(line))
    assert ends @ w + b == pytest.approx([0, 0], abs=1e-6)
    texts = " ".join(text.get_text() for text in drawn("network", point=3, node=2).texts)
    assert f"sigmoid(z) = {model.predict_proba(data.X[3:4])[0, 1]:.4g}" in texts
    assert "z of h₂" in [text.get_text() for text in drawn("sheet", fold=1).texts]
    for wrong in ({"node": 3}, {"fold": 2.5}):
        with pytest.raises(ValueError, match="must be from 0 to 2"):
            drawn("sheet", **wrong)


def is_chosen(line):
    return len(line.get_xydata()) == 2 and line.get_color() == rgba("light", "w")


def test_the_update_chart_shows_what_the_step_added_to_the_chosen_neuron():
    link = "data=moons&hidden=3,2&chart=update&node=4"
    before, after = (Sketch(f"{link}&step={step}") for step in (4, 5))
    change = after.subject.model.layers[1][1] - before.subject.model.layers[1][1]
    whose, added = re.search(r"weights of (..), .* adds (.*)\.", after.words).groups()
    assert (whose, worked(f"({added})")) == ("g₂", pytest.approx(change, rel=5e-3))


@pytest.mark.parametrize("shape", ["data=spirals&hidden=8,8", "data=digits&hidden=8"])
def test_on_a_phone_long_sums_are_shortened_and_stay_legible(shape):
    pen = Sketch(f"{shape}&view=network&batch_size=1&step=30", (390, 395))
    headings = [t for t in pen.labels if t.text in ("Forward", "Back", "Gradient", "Update")]
    assert [heading.size >= 10 for heading in headings] == [True] * 4
    text = " ".join(label.text for label in pen.labels)
    working, result = re.search(r"ahead\) = (.*?) = (.*?)\. The", text).groups()
    assert worked(working) == pytest.approx(worked(result), rel=2e-3)


def test_a_weight_shows_its_old_value_only_if_that_reads_differently_and_fits():
    link = "view=network&batch_size=1&step="
    changes = [t.text.split(" → ") for t in Sketch(f"{link}1&data=xor&hidden=2").labels]
    assert ["0.3", "0.262"] in changes
    assert ["1.18", "1.18"] not in changes
    assert Sketch(f"{link}3&data=moons&hidden=3,2", PHONE).misplaced_labels() == []


def test_the_sheet_of_a_number_has_the_network_s_levels_as_straight_lines():
    pen = Sketch("data=five&hidden=2&view=sheet&step=300")
    outputs, pixels = pen.subject.model.outputs(pen.subject.z), pen.grips.cloud.pixels()
    lines = [line.points for line in pen.drawn if (line.colour, line.width) == ("quiet", 1.2)]
    for level in (12, 16, 18):
        assert str(level) in [label.text for label in pen.labels]
        assert any(parts_alike(ends, pixels, outputs > level) for ends in lines)
    assert pen.painted("class1:19").sum() > 500


def test_a_number_s_bands_do_not_each_repeat_the_whole_sheet_in_a_saved_picture():
    sheets = (Driver(f"data={data}&hidden=2&view=sheet&step=5") for data in ("five", "xor"))
    banded, plain = (len(page.saved("svg")) for page in sheets)
    assert banded < 1.5 * plain


def test_with_many_features_a_number_s_points_lie_above_the_line_if_predicted_too_low():
    rows = ";".join(f"{i},{i % 3},{i % 2},{(i * 7) % 5 + i / 8}" for i in range(14))
    pen = Sketch(f"points={rows}&target=number&hidden=3&step=20")
    (ends,) = (line.points for line in pen.drawn if (line.colour, line.width) == ("w", 3))
    too_low = pen.subject.model.outputs(pen.subject.z) < pen.subject.problem.y
    assert parts_alike(ends, pen.grips.cloud.pixels(), too_low)


def test_3d_does_not_offer_a_network_a_third_feature_in_vain():
    assert "flat boundary" in Driver("data=circles&hidden=3&view=space").text("unsuited-why")
