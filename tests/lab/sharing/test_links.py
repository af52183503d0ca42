"""Links and scene files. Those in `frozen/` were written by a release, and must always open."""

import json
import random
from pathlib import Path
from urllib.parse import unquote

import pytest

from perceptron.core.limits import MAX_ROWS
from perceptron.lab.sharing.links import read_link, write_link
from perceptron.lab.state.scene import SETTINGS
from tests.lab.walk import assert_survives_a_link, walk

FROZEN = Path(__file__).parents[1] / "frozen"
EXAMPLES = json.loads((FROZEN / "links-1.json").read_text("utf-8"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["link"][:40])
def test_version_1_links_open_whole(lab, example):
    lab = lab(example["link"])
    assert not lab.message
    assert lab.weights == pytest.approx(example["weights"])
    assert len(lab.lab.subject.mistakes) == example["mistakes"]
    for name, text in (part.split("=") for part in example["link"].split("&")):
        if name in SETTINGS:
            assert lab.scene.value(name) == SETTINGS[name].kind.read(unquote(text)), name
    assert_survives_a_link(lab.scene)


@pytest.mark.parametrize("link", [e["link"] for e in EXAMPLES if e["link"].startswith("v=1")])
def test_a_link_that_a_release_wrote_is_written_the_same_way_now(lab, link):
    assert set(link.split("&")) <= set(lab(link).link.split("&"))


def test_a_version_1_scene_file_opens_whole(lab):
    lab = lab().open((FROZEN / "scene-1.json").read_bytes())
    assert (lab.message, lab.scene.title, lab.weights) == ("", "Größe", [1, -1, 0.5])
    assert lab.scene.own.X.tolist() == [[i % 7, i % 5] for i in range(3000)]
    assert lab.scene.own.class_names == ("no", "yes")


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("data=xor&w=1,oops&b=3", "w: “oops” is not a number"),
        ("data=xor&b=3&w=1,2,3", "w: it needs 2 numbers, not 3"),
        ("data=xor&b=3&colour=red", "“colour” is not a setting"),
        ("data=xor&b=3&n=1e9", "n: “1e9” is not between 2 and 100000"),
        ("data=xor&b=3&lesson=77", "there is no lesson 77"),
        ("data=xor&b=3&v=2", "version 1"),
        ("b=3&points=0,0,0;0,1,1;1,0,1;1,1,0;1,1", "point 5: it has 2 values, not 3"),
        ("title=" + "x" * 2_000_000 + "&data=xor&b=3", "limit of 1,000,000 characters"),
    ],
    ids=range(8),
)
def test_a_mangled_link_opens_what_is_valid_and_says_what_was_not(lab, link, why):
    lab = lab(link)
    assert why in lab.message
    assert (lab.lab.subject.problem.y.tolist(), lab.weights[2]) == ([-1, 1, 1, -1], 3)


@pytest.mark.parametrize(
    ("points", "y"),
    [("1,0;2,1", [-1, 1]), ("1,0;2,2;3,1", [-1, 1, -1]),
     ("1,2;2,10", [-1, 1]), ("1,Yes;2,no;3,yes", [1, -1, 1]),
     ("1,1", [1]), ("1,-1", [-1]), ("1,%2B;2,-", [1, -1]), ("1%2C%E2%88%921%3B2%2C1", [-1, 1])],
)  # fmt: skip
def test_the_larger_or_later_label_is_positive(lab, points, y):
    assert lab(f"points={points}").lab.subject.problem.y.tolist() == y


def test_mutated_links_give_a_scene_that_draws_and_can_be_shared(lab):
    rng, lab = random.Random(1), lab(size=(400, 300))
    for _ in range(400):
        characters = list(rng.choice(EXAMPLES)["link"])
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(characters))
            characters[at : at + rng.randint(0, 6)] = rng.choice([*"0-,;:&=%e.", "e99", "\ud800"])
        assert_survives_a_link(lab.send("opening.address", link="".join(characters)).scene)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda text: text[:2000], "damaged or cut short"),
        (lambda text: text.replace(b'"version": 1', b'"version": 2'), "newer release"),
        (lambda text: text.replace(b"eAGF", b"AAAA"), "damaged or cut short"),
    ],
)
def test_a_bad_scene_file_is_refused_and_nothing_is_lost(lab, damage, why):
    lab = lab("data=xor&b=3").open(damage((FROZEN / "scene-1.json").read_bytes()))
    assert why in lab.message
    assert lab.scene == read_link("data=xor&b=3")[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_open_takes_a_scene_file_whatever_it_is_called(lab, encoding):
    text = (FROZEN / "scene-1.json").read_text("utf-8")
    assert lab().open(text.encode(encoding), name="table.csv").scene.title == "Größe"


def test_links_and_files_share_one_limit_on_rows(lab):
    most = lab("points=" + "1,0;2,1;" * (MAX_ROWS // 2))
    assert len(lab().open(most.saved("scene")).scene.own.y) == MAX_ROWS
    over = lab("title=Homework&points=" + "1,0;" * (MAX_ROWS + 1))
    assert ("unopened" in over.flags, over.scene.title) == (True, "")
    assert "limit of 100,000" in over.text("unopened-why")


def test_edits_stop_before_they_would_outgrow_a_link(lab):
    row = ",".join(["0.1234567890123456"] * 100)
    edits = ";".join(f"{2 + i}:{row},0" for i in range(277))
    lab = lab(f"points={row},0;{row},1&features=0,1&edits={edits}&tool=add1").tap((100, 100))
    assert "limit of 277 edited points" in lab.message
    assert_survives_a_link(lab.scene)


def test_a_written_link_is_short():
    assert write_link(read_link("data=and&w=1,1&b=-1.5")[0]) == "v=1&data=and&w=1,1&b=-1.5"


@pytest.mark.parametrize("seed", range(3))
def test_a_random_walk_raises_nothing_and_every_scene_survives_a_link(seed):
    assert walk(700, seed) > 100


def test_a_link_with_a_region_of_its_own_does_not_take_the_presets_stretch():
    opened = read_link("data=football")[0]
    assert opened.stretch != 1
    assert read_link("data=football&region=0,0,40,40")[0].stretch == 1
    for region in (opened.region, (0.0, 0.0, 40.0, 40.0), ()):
        for stretch in (opened.stretch, 1.0, 2.0):
            scene = opened.having(region=region, stretch=stretch)
            assert read_link(write_link(scene)) == (scene, [])


def test_two_derived_features_are_not_taken_for_the_rest_of_the_table():
    scene, problems = read_link("data=iris&derived=sin&w=1,2,3,4&b=0")
    assert (scene.features, scene.derived, scene.w, problems) == ((2, 3), "sin", (1, 2, 3, 4), [])
