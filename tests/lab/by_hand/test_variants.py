"""Variants: frozen for every later release, and alike in difficulty."""

import zlib

import pytest

from perceptron.lab.by_hand.variants import variant, why_no_variants
from perceptron.lab.exercises.exercise import Exercise, Part
from perceptron.lab.exercises.judging import parts_for
from perceptron.lab.exercises.warnings import warnings
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.timeline import Timeline

FOUR = "points=2,1,1;1,3,0;3,2,1;-1,2,0&w=-1,1&b=-1"
SEPARABLE = [
    FOUR,
    f"{FOUR}&bias=0&tie=positive",
    f"{FOUR}&order=restart&form=plus-minus&rate=0.1",
    "data=and&w=0,0&b=0&tie=negative",
    "points=0.5,1,2,1;1.5,0,1,0;2,2.5,0,1&w=0,1/3,0&b=1",
]
# Hand-ins are marked against these. If one fails, mend the code: never change the number.
CHECKSUMS = [3658429438, 4201991828, 3436242070, 1828943402, 3157395135, 1733205932]


def points(link, student):
    return problem_of(variant(read_link(link)[0], student)).X.tolist()


def ending(scene):
    run = Timeline().run_of(scene.having(passes=100))
    run.advance()
    return run.outcome, run.updates_at(run.length)


def checksum(link):
    return zlib.crc32(repr([points(link, f"s{n}") for n in range(20)]).encode())


def test_an_identifier_gives_the_same_points_in_every_release():
    assert points(FOUR, "s1234567") == [[3, 1], [2, 2], [0, 0], [0, 5]]
    assert variant(read_link("data=blobs")[0], "Åsa 7").seed == 2161026497
    assert [checksum(link) for link in (*SEPARABLE, "data=xor")] == CHECKSUMS


def test_case_spacing_and_width_make_no_difference():
    assert points(FOUR, " Ｓ12 34567\n") == points(FOUR, "s1234567") != points(FOUR, "s1234568")


@pytest.mark.parametrize("link", SEPARABLE)
def test_the_labs_own_engine_finds_them_alike_in_difficulty(link):
    scene = read_link(link)[0]
    usual = ending(scene)[1]
    for student in range(20):
        outcome, updates = ending(variant(scene, f"s{student}"))
        assert outcome == "converged"
        assert usual <= updates <= usual + max(2, usual // 4)


def test_what_cannot_be_separated_stays_so():
    scene = read_link("data=xor")[0]
    assert {ending(variant(scene, f"s{n}"))[0] for n in range(20)} == {"limit"}


def test_a_class_of_200_all_differ():
    assert len({repr(points(FOUR, f"s{n}")) for n in range(200)}) == 200


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("data=iris", "2 to 12 points"),
        ("data=five", "two classes"),
        ("data=and&scale=1", "standardising"),
        ("points=0.123,1,1;1,2,0", "two decimals"),
    ],
)
def test_a_scene_without_variants_says_why_and_stays_as_it_is(link, why):
    scene = read_link(link)[0]
    assert why in why_no_variants(scene)
    assert variant(scene, "s1") == scene
    assert why in warnings(Part("trace", link), variants=True)[-1]


def test_only_traces_and_numbers_vary_and_they_share_their_points():
    parts = Part("trace", FOUR), Part("number", FOUR, point=2), Part("goal", FOUR)
    trace, number, goal = parts_for(Exercise(parts=parts, variants=True), "s1")
    assert trace.scene == number.scene != FOUR
    assert (number.point, goal) == (2, parts[2])
    assert parts_for(Exercise(parts=parts), "s1") == parts
