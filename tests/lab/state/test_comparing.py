"""Test curves and pinned runs."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from perceptron.figures.drawing.palette import LIGHT
from perceptron.lab.rules.catalogue import CATALOGUE, OPTIONS
from perceptron.lab.sharing.links import read_link, write_link
from perceptron.lab.sharing.pinned_links import _field
from perceptron.lab.state.scene import SETTINGS
from perceptron.lab.state.setting_types import Setting, Text
from tests.lab.driver import Driver

NOISY = "data=blobs&n=50&gap=0&noise=1&test=20&w=0,0&b=0&passes=5"
END = "&step=200"


def series_of(page):
    return page.lab.subject.comparison.series


def labels(page):
    return [label.text for label in page.lab.picture("figure").pen.labels]


def scikit_learns_errors(problem, steps):
    """Training and test error at the start and after each visit."""
    (X, y), model = problem.examples, Perceptron(shuffle=False, tol=None)
    wrong = [problem.y < 0]
    for step in range(steps):
        row = [step % len(y)]
        model.partial_fit(X[row], y[row], classes=[-1, 1])
        wrong.append(model.predict(problem.X) != problem.y)
    return [np.array(wrong)[:, part].mean(axis=1) for part in (problem.train, ~problem.train)]


def test_the_curves_are_scikit_learns_errors_and_the_pockets_are_the_best_of_them():
    page = Driver(f"{NOISY}{END}&pocket=1&chart=history")
    training, test = scikit_learns_errors(page.lab.subject.problem, 200)
    own, pocket = (one.errors for one in series_of(page))
    steps = np.round(own.passes * 40).astype(int)
    assert (steps[0], steps[-1]) == (0, 200)
    assert len(steps) > 40
    assert np.allclose([own.training, own.test], [training[steps], test[steps]])
    best = [training[: step + 1].argmin() for step in steps]
    assert np.allclose([pocket.training, pocket.test], [training[best], test[best]])
    assert {"pocket", "% of test points wrong"} <= set(labels(page))


def test_a_number_to_predict_is_charted_by_its_loss():
    page = Driver("data=five&test=40&step=7&chart=history")
    subject, curve = page.lab.subject, series_of(page)[0].errors
    costs = (subject.problem.X @ subject.w + subject.b - subject.problem.y) ** 2 / 2
    assert curve.test[curve.passes == 7] == pytest.approx(costs[~subject.problem.train].mean())


def test_nothing_is_measured_until_it_can_be_seen():
    assert Driver(NOISY + END).lab.subject.comparison is None
    assert Driver("data=blobs&step=9&panel=learn").lab.subject.comparison is None


@pytest.mark.parametrize("rule", [name for name in CATALOGUE if name != "own"])
def test_any_built_in_rule_pinned_is_what_it_was_on_show_even_through_a_link(rule):
    binary = "binary" in CATALOGUE[rule].suits
    data = NOISY if binary else "data=species&features=2,3&view=plane&passes=5"
    page = Driver(f"{data}&rule={rule}&rate=0.05&step=90&chart=history&beside=1")
    then, curve = page.lab.subject, series_of(page)[0].errors
    page.do("compare.pin").set("rule", "gradient").set("rate", 0.01).set("scale", not binary)
    again = Driver(page.link)
    (rival,) = again.lab.subject.comparison.rivals
    assert not again.message
    assert np.array_equal(rival.model.scores(rival.problem.X), then.scores)
    assert series_of(again)[1].errors.test[-1] == then.wrong[~then.problem.train].mean()
    assert series_of(again)[1].errors.test[0] == curve.test[0]
    assert LIGHT["class5"].encode() in again.set("chart", "").saved("svg")
    assert np.array_equal(again.do("compare.swap", value="0").lab.subject.scores, then.scores)


@pytest.mark.parametrize(
    "pinned",
    ["scale=1", "derived=poly2", "rule=adaline~targets=01~rate=0.01~scale=1", "pocket=1"],
)
def test_a_pinned_boundary_is_drawn_where_its_model_changes_class(pinned, monkeypatch):
    page = Driver(f"{NOISY}&pinned={pinned}")
    (rival,), pen = page.lab.subject.comparison.rivals, page.lab.picture("figure").pen
    drawn, path, line = [], type(pen).path, type(pen).line

    def spy(method, vertices):
        def record(self, shape, *rest, **more):
            drawn.extend(vertices(shape) if rival.colour in rest else [])
            return method(self, shape, *rest, **more)

        return record

    monkeypatch.setattr(type(pen), "path", spy(path, lambda shape: shape.vertices))
    monkeypatch.setattr(type(pen), "line", spy(line, np.asarray))
    page.set("measure", False)
    pixels = page.lab.picture("figure").pen.grips.cloud.pixels()
    to_inputs = np.linalg.lstsq(np.c_[pixels, np.ones(50)], rival.problem.X[:, :2])[0]
    x1, x2 = (np.c_[drawn, np.ones(len(drawn))] @ to_inputs).T
    seen = np.c_[x1, x2, x1 * x1, x1 * x2, x2 * x2][:, : rival.problem.width]
    spread = rival.model.scores(rival.problem.X).std()
    assert len(drawn) >= 2
    assert abs(rival.model.scores(seen) - rival.model.threshold).max() < 0.02 * spread


@pytest.mark.parametrize(
    ("pinned", "own", "theirs"),
    [
        ("rate=0.1", "This run: rate 1.", "A: rate 0.1."),
        ("rate=0.1~rule=gradient", "perceptron rule, rate 1.", "A: gradient descent, rate 0.1."),
        ("derived=product", "no derived features.", "A: with x₁x₂."),
        ("loss=log~w=1,1~pocket=1", "This run.", "A: another start, the pocket."),
        ("step=40", "This run.", "A: at step 40. In pass 1"),
        ("rule=adaline~rate=1e6", "rate 1.", "Diverged in pass"),
    ],
)
def test_runs_are_named_by_what_sets_them_apart(pinned, own, theirs):
    told = Driver(f"{NOISY}&chart=history&pinned={pinned}").text("pinned")
    assert own in told
    assert theirs in told


def test_pinning_refuses_what_makes_no_sense_and_can_be_undone():
    assert "no points" in Driver("data=blank").do("compare.pin").message
    assert "switched off" in Driver("hide=learn").do("compare.pin").message
    page = Driver(NOISY).do("compare.pin")
    assert "pinned already" in page.do("compare.pin").message
    for rate in (2, 3, 4):
        page.set("rate", rate).do("compare.pin")
    assert "Only 3" in page.message
    three = page.scene.pins
    assert page.do("compare.remove", value="1").scene.pins == three[::2]
    assert page.do("edit.undo").scene.pins == three


def test_a_pin_with_other_features_has_a_curve_and_says_why_it_has_no_line():
    page = Driver("data=iris&passes=3&panel=learn&pinned=features=0,1", charts=True)
    assert any("No line for A" in label for label in labels(page))
    assert series_of(page)[1].name == "A: other features"


@pytest.mark.parametrize(
    ("pinned", "complaint"),
    [
        ("rate=fast", "pinned: rate"),
        ("view=lift", "is not a run’s setting"),
        ("data=xor", "is not a run’s setting"),
        ("w=1,2,3", "it needs 2 numbers"),
        ("rate=1!rate=2!rate=3!rate=4", "only 3 runs"),
    ],
)
def test_a_damaged_pin_is_named_and_the_rest_opens(pinned, complaint):
    page = Driver(f"{NOISY}&pinned={pinned}")
    assert complaint in page.message
    assert page.scene.pins
    assert page.scene.n == 50


def test_separators_may_be_escaped_on_the_way_and_a_text_may_hold_them(monkeypatch):
    scene, _ = read_link(f"{NOISY}&pinned=rate=2~edits=3:1,2,0;7:!order=shuffle")
    mangled = write_link(scene).replace("~", "%7E").replace("!", "%21")
    assert read_link(mangled) == (scene, [])
    for table in (SETTINGS, OPTIONS):
        monkeypatch.setitem(table, "tie", Setting(Text(99), ""))
    text = "~a != b % 25 & c%21"
    scene, problems = read_link(f"pinned={_field('tie', text)}~rate=2")
    assert (dict(scene.pins[0])["tie"], problems) == (text, [])


def test_a_long_pinned_run_leaves_the_page_free_to_answer():
    page = Driver(NOISY)
    page.send("opening.address", link=f"{NOISY}&pinned=n=100000~passes=100000")
    assert page.reply["busy"]
    assert "Training…" in page.text("pinned")
    assert not page.send("compare.remove", value="0").reply["busy"]
