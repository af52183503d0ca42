"""One click suits the data to a view, and one tick makes a layer that learns."""

import numpy as np
import pytest
from sklearn.datasets import load_wine

from perceptron.core.data.catalogue import CATALOGUE
from tests.lab.driver import Driver

OTHERS = [
    "data=xor&derived=square",
    "data=iris&features=1",
    "data=and&features=0",
    "data=five&features=0",
    "data=five&derived=product",
    "data=species&features=0,1&derived=product",
    "points=1e100,-1e100,1;-1e100,1e99,0",
]


@pytest.mark.parametrize("view", ["space", "lift", "weights", "sheet"])
@pytest.mark.parametrize("link", [*(f"data={name}" for name in CATALOGUE), *OTHERS])
def test_a_refusal_is_mended_with_the_same_data_and_can_be_undone(link, view):
    lab = Driver(f"{link}&view={view}", (300, 300))
    before, refused = lab.scene, lab.lab.picture("figure").refusal
    lab.do("edit.offer")
    assert not lab.lab.picture("figure").refusal
    assert (lab.scene.data, lab.scene.own, lab.scene.view) == (before.data, before.own, view)
    assert (lab.scene != before) == bool(refused)
    assert lab.do("edit.undo").scene == before


@pytest.mark.parametrize(
    ("link", "words", "inputs"),
    [
        ("data=xor&view=space", "Add the feature x₁x₂", "x₁ x₂ x₁x₂"),
        ("data=circles&view=space", "Add the feature x₁² + x₂²", "x₁ x₂ x₁² + x₂²"),
        ("data=xor&derived=product&view=lift", "Remove the feature x₁x₂", "x₁ x₂"),
        ("data=blobs3&view=sheet", "Use x₁ and x₃", "x₁ x₃"),
        ("data=blobs3&features=1&view=sheet", "Use x₂ and x₃", "x₂ x₃"),
        (
            "data=species&neuron=2&view=weights",
            "Use petal length (cm) and petal width (cm), for virginica against the rest",
            "petal length (cm) petal width (cm)",
        ),
    ],
)
def test_the_button_says_what_it_does(link, words, inputs):
    lab = Driver(link)
    assert lab.text("unsuited-offer") == words
    problem = lab.do("edit.offer").lab.subject.problem
    assert " ".join(problem.feature_names) == inputs
    assert ("virginica" in words) == (problem.class_names == ("the rest", "virginica"))


@pytest.mark.parametrize("link", ["points=1,1;2,0", "data=blobs3&hide=setup"])
def test_other_data_is_offered_when_this_cannot_be_reframed(link):
    lab = Driver(f"{link}&view=lift")
    assert lab.text("unsuited-offer") == "Show it with: AND"
    assert (lab.do("edit.offer").scene.data, lab.scene.view) == ("and", "lift")


def right_of_the_test_rows(lab):
    subject = lab.do("play.finish").lab.subject
    return (~subject.wrong[~subject.problem.train]).sum()


@pytest.mark.parametrize("features", ["2,3", "0,1,2,3"])
def test_iris_with_one_neuron_each_ends_as_well_as_species(features):
    lab = Driver(f"data=iris&test=33&features={features}").set("layer", 1)
    assert right_of_the_test_rows(lab) >= right_of_the_test_rows(Driver("data=species")) - 1 > 45


def test_so_does_a_table_in_class_order():
    rows = np.column_stack(load_wine(return_X_y=True))
    points = ";".join(",".join(f"{cell:g}" for cell in row) for row in rows)
    assert right_of_the_test_rows(Driver(f"points={points}&test=28").set("layer", 1)) >= 47


def test_a_layers_settings_go_with_it_and_the_users_stay():
    scene = Driver("data=iris&rate=0.05").set("layer", 1).scene
    assert (scene.rate, scene.scale, scene.value("batch")) == (0.05, True, True)
    scene = Driver("data=iris").set("layer", 1).set("layer", 0).scene
    assert (scene.rule, scene.rate, scene.speed, scene.options) == ("perceptron", 1, 2, ())


def test_a_link_to_a_layer_gets_none_of_them():
    scene = Driver("data=iris&layer=1&w=0,0,0,0,0,0&b=0,0,0").scene
    assert (scene.rate, scene.scale, scene.options) == (1, False, ())
