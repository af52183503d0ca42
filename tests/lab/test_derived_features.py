"""Polynomial and sine features, from the table to the page."""

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from perceptron import load
from perceptron.core.data.feature_maps import DERIVED
from tests.figures.sketch import Sketch
from tests.lab.driver import Driver
from tests.lab.printed_equations import assert_count_agrees, printed_weights

MOONS = load("moons")


@pytest.mark.parametrize("degree", [2, 3, 4, 5])
def test_powers_are_scikit_learns_with_the_same_names(degree):
    problem = Driver(f"data=moons&derived=poly{degree}").lab.subject.problem
    theirs = PolynomialFeatures(degree, include_bias=False).fit(MOONS.X)
    assert np.allclose(problem.X, theirs.transform(MOONS.X), rtol=1e-14, atol=0)
    plain = str.maketrans({"₁": "0", "₂": "1", "²": "^2", "³": "^3", "⁴": "^4", "⁵": "^5"})
    names = [name.replace(" ", "") for name in theirs.get_feature_names_out()]
    assert [name.translate(plain) for name in problem.feature_names] == names


def test_features_are_made_after_standardising_on_the_training_rows():
    problem = Driver("data=moons&derived=sin&scale=1&test=40").lab.subject.problem
    training = MOONS.X[problem.train]
    seen = (MOONS.X - training.mean(axis=0)) / training.std(axis=0)
    assert np.allclose(problem.X, np.hstack([seen, np.sin(seen)]))


@pytest.mark.parametrize(("name", "value"), [("scale", 1), ("units", 3)])
def test_other_units_keep_every_score_of_a_polynomial(name, value):
    lab = Driver("data=moons&derived=poly5&step=300")
    before = lab.lab.subject.z
    assert np.allclose(lab.set(name, value).lab.subject.z, before, rtol=1e-9, atol=1e-9)


def test_each_feature_is_shown_with_its_weight():
    weights = list(range(1, 21))
    lab = Driver(f"data=moons&derived=poly5&w={','.join(map(str, weights))}&view=network")
    assert printed_weights(lab.readouts["content:equation-line"])[0] == weights
    labels = {label.text for label in lab.lab.picture("figure").pen.labels}
    for weight, name in zip(weights[2:], lab.lab.subject.problem.derived_names, strict=True):
        assert f"{weight}·{name}" in lab.text("equation-line")
        assert name in labels
        assert f" {name}" in lab.text("more-weights")
    assert "w₂₀ = 20" in labels
    assert lab.set("w20", -7).set("derived", "poly5").weights[19] == -7
    assert lab.set("derived", "poly2").weights[:-1] == [1, 2, 3, 4, 5]
    assert lab.set("derived", "product").weights[:-1] == [1, 2, 4]


def test_the_printed_equation_gives_the_count_under_descent():
    assert_count_agrees(Driver("data=moons&derived=poly4&rule=gradient&scale=1&step=700"))


def test_a_view_that_has_no_room_offers_fewer_features():
    for view, offer in (
        ("space", "Derive only x₁² + x₂²"),
        ("lift", "Remove the derived features"),
    ):
        lab = Driver(f"data=circles&derived=poly3&view={view}")
        assert lab.text("unsuited-offer") == offer
        assert "unsuited" not in lab.do("edit.offer").flags


@pytest.mark.parametrize("derived", [name for name in DERIVED if name != "sin"])
def test_the_largest_inputs_that_are_taken_can_be_trained_on(derived):
    size = DERIVED[derived].largest
    link = f"points={size:.0},{size:.0},0;-{size:.0},{size:.0},1&derived={derived}".replace("+", "")
    subject = Sketch(f"{link}&step=2").subject  # Outside the lab, a warning would be an error.
    assert subject.problem.lopsided
    assert subject.step == 2
    assert np.isfinite(subject.z).all()
    assert Driver(link.replace("=1e", "=9e")).scene.derived == "none"


def test_inputs_whose_powers_would_overflow_are_refused():
    lab = Driver("points=1e90,0,0;0,1,1").set("derived", "poly5")
    assert lab.scene.derived == "none"
    assert "standardise" in lab.message
    assert lab.set("scale", 1).set("derived", "poly5").scene.derived == "poly5"
    assert "z = " in Driver("data=xor&derived=poly5&probe=1e100,1&w=1,1,1").text("point-numbers")


def test_cubic_features_part_the_moons_with_no_warning_that_it_will_crawl():
    lab = Driver("data=moons&derived=poly3&panel=learn").do("play.finish")
    assert lab.text("outcome").startswith("Converged after 30 updates")
    assert {"solved", "lopsided"} & {*lab.flags} == {"solved"}
    assert "lopsided" in lab.set("noise", 1).flags
