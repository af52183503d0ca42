"""Dragging, typing and undoing."""

import gc
import weakref

import numpy as np
import pytest

TIP, LINE = "the arrow's tip", "the line"


@pytest.mark.parametrize("link", ["", "data=iris", "data=football&w=-3,1", "data=and&w=0,0"])
def test_the_tip_follows_the_pointer_while_the_tail_stays(lab, link):
    lab = lab(link)
    tip = lab.grip(TIP).at
    tail = lab.grip(LINE).at if any(lab.weights[:2]) else tip
    lab.drag(tip, (60, 45))
    assert lab.grip(TIP).at == pytest.approx(tip + np.array([60, 45]), abs=0.6)
    assert lab.grip(LINE).at == pytest.approx(tail, abs=0.6)


def test_dragging_the_line_changes_only_b_and_the_line_follows(lab):
    lab = lab("w=1,2&b=-1")
    start = np.average(lab.grip(LINE).segment, axis=0, weights=(1, 5))
    lab.drag(start, (20, -70))
    assert lab.weights[:2] == [1, 2]
    assert lab.grip(LINE).distance(start + np.array([20, -70])) < 0.6


def test_without_a_bias_the_line_stays_on_the_origin(lab):
    lab = lab("data=iris").set("bias", "false")
    lab.drag(lab.grip(TIP).at, (40, 10)).set("b", 3).do("play.step")
    assert lab.weights[2] == 0


def test_each_field_changes_only_its_own_number(lab):
    lab = lab("w=0.1234567890123,2&b=-1")
    assert lab.set("w2", "−0,5").set("b", "1/4").weights == [0.1234567890123, -0.5, 0.25]


@pytest.mark.parametrize(
    ("text", "why"),
    [("abc", "not a number"), ("", "needed"), ("nan", "not a number"), ("1e999", "limit"),
     ("1/0", "zero"), ("1,500", "1500 or 1.500")],
)  # fmt: skip
def test_nonsense_keeps_the_last_good_value_and_says_why(lab, text, why):
    lab = lab("w=1,2&b=-1").set("w1", text)
    assert lab.weights == [1, 2, -1]
    assert why in lab.message
    assert not lab.set("w1", "3").message


def test_scaling_changes_scores_and_not_the_line(lab):
    lab = lab("w=1,1&b=-2&selected=0")
    line = lab.grip(LINE).segment
    assert "= 12" in lab.set("factor", 3).text("point-numbers")
    assert lab.grip(LINE).segment == pytest.approx(line)
    assert lab.set("factor", 0.1).set("factor", 1).weights == [1, 1, -2]


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("w=1,1&b=0&selected=0", ["1×4 + 1×2 + 0 = 6", "18.43°, seen from the origin"]),
        ("w=1,1&b=-2&selected=0", ["= 4", "26.57°, seen from the boundary point (1, 1)"]),
        ("w=3,4&b=-10&probe=0,0", ["= −10", "z/‖w‖ = −2", "180.00°", "(1.2, 1.6)"]),
        ("data=football&selected=0", ["= −2", "Output 0: ▲ stays home"]),
        ("data=football&selected=1&outputs=pm", ["= 4", "Output 1: ● plays"]),
        ("data=football&selected=6&equation=threshold&outputs=pm", ["−21 < θ = 7", "Output −1"]),
        ("data=and&w=0.1,0.2&b=-0.3&selected=3", ["= 0Output 1"]),
    ],
)
def test_a_points_numbers(lab, link, said):
    text = lab(link).text("point-numbers")
    assert [part for part in said if part not in text] == []


def test_points_are_added_moved_relabelled_and_deleted_while_the_view_holds_still(lab):
    lab = lab("data=and").set("tool", "add1")
    corner = lab.pixel_of(0)
    lab.tap(corner + np.array([-90, 60])).set("tool", "move")
    assert lab.lab.subject.problem.counts == [3, 2]
    lab.drag(lab.pixel_of(4), (-50, -30))
    assert lab.pixel_of(4) == pytest.approx(corner + np.array([-140, 30]), abs=1)
    assert lab.pixel_of(0) == pytest.approx(corner)
    assert lab.do("edit.relabel").lab.subject.problem.counts == [4, 1]
    assert lab.do("edit.delete").lab.subject.problem.counts == [3, 1]


def test_a_drag_is_one_step_to_undo_and_a_display_switch_is_none(lab):
    lab = lab("w=1,2&b=-1")
    dragged = lab.drag(lab.grip(TIP).at, (50, 50)).set("shade", "true").weights
    assert lab.do("edit.undo").weights == [1, 2, -1]
    assert lab.scene.shade
    assert "undo" not in lab.flags
    assert lab.do("edit.redo").weights == dragged


def test_zooming_keeps_the_place_under_the_pointer_and_fit_finds_the_line(lab):
    lab = lab("w=1,1&b=-80")
    at = lab.pixel_of(0)
    lab.do("pointer.wheel", canvas="figure", pixels=-300, **lab.at(at))
    assert lab.pixel_of(0) == pytest.approx(at)
    assert len(lab.do("pointer.fit").grip(LINE).segment) == 2


@pytest.mark.parametrize("setting", ["scale=true", "units=4"])
@pytest.mark.parametrize("more", ["", "&derived=product&w=1,2,-3", "&derived=square&w=1,2,0"])
def test_changing_units_changes_no_score(lab, setting, more):
    lab = lab(f"data=iris&test=20{more}")
    before = lab.lab.subject.z
    assert lab.set(*setting.split("=")).lab.subject.z == pytest.approx(before)


def test_counts_are_exact_in_a_crowd(lab):
    lab = lab("data=moons&n=50000&w=1,0.3&b=0.20005")
    X, y = lab.lab.subject.problem.X, lab.lab.subject.problem.y
    assert lab.text("mistakes") == f"{((X @ [1, 0.3] + 0.20005) * y < 0).sum():,} mistakes"


def test_a_frames_arrays_are_freed_without_waiting_for_the_collector(lab):
    lab = lab("data=blobs&panel=learn").do("play.step")
    gc.disable()
    try:
        old = [weakref.ref(part) for part in (lab.lab.subject, lab.lab.subject.run)]
        lab.set("w1", 3).set("stride", "example").do("play.finish")
        assert [part() for part in old] == [None, None]
    finally:
        gc.enable()


def test_a_point_at_the_tail_has_no_angle_and_one_under_the_tip_can_be_tapped(lab):
    assert "no angle" in lab("data=and&w=1,1&b=-2&selected=3").text("point-numbers")
    lab = lab("data=and&w=1,1&b=0")
    assert lab.tap(lab.grip(TIP).at).scene.selected == 3


def test_edits_outlive_a_new_sample(lab):
    problem = (
        lab("data=blobs&n=20&edits=3:;20:9,9,1").set("n", 50).set("seed", 2).lab.subject.problem
    )
    assert (len(problem.y), problem.X[-1].tolist()) == (50, [9, 9])
    fewer = lab("data=blobs&n=20&edits=3:1,1,0;5:;17:2,2,1").set("noise", 1).set("n", 10)
    assert fewer.scene.edits == ((3, (1, 1, 0)), (5, ()), (10, (2, 2, 1)))


def test_ones_own_table_can_be_chosen_again(lab):
    lab = lab("points=3,3,1;1,1,-1&rate=0.5")
    own = lab.scene
    assert lab.set("data", "and").set("data", "own").scene == own


@pytest.mark.parametrize("data", ["blobs", "blobs3"])
def test_the_distance_is_drawn_only_when_asked_for(lab, data):
    def measured(lab):
        return any(
            label.text.startswith("distance") for label in lab.lab.picture("figure").pen.labels
        )

    lab = lab(f"data={data}&selected=0")
    assert measured(lab)
    assert not measured(lab.set("measure", "false"))


@pytest.mark.parametrize("link", ["data=and&units=4", "data=iris&scale=1&units=2"])
def test_a_point_lands_under_the_pointer_in_any_units(lab, link):
    lab = lab(link)
    at = lab.pixel_of(3)
    lab.drag(at, (40, -30), gesture=2)
    moved = lab.lab.subject.problem.index_of(lab.scene.selected)
    assert lab.pixel_of(moved) == pytest.approx(at + np.array([40, -30]), abs=1)


def test_in_a_layer_relabelling_goes_round_the_classes(lab):
    lab = lab("data=species&selected=0")
    assert [lab.do("edit.relabel").lab.subject.problem.y[0] for _ in range(3)] == [1, 2, 0]


def test_the_neurons_facts(lab):
    line = lab("w=3,4&b=-10")
    assert (line.text("norm"), line.text("offset")) == ("5", "line to origin 2")
    assert lab("points=1,3;2,6&target=number&w=1&b=0").text("mistakes") == "RMS error 3.16"
