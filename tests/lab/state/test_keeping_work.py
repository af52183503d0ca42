"""Work is never lost without being asked, and a touch does only what was meant."""

import re

import numpy as np
import pytest

from perceptron.lab import exchange
from perceptron.lab.sharing.links import read_link

TIP, LINE = "the arrow's tip", "the line"
SETTINGS = "rate=0.5&tie=negative&order=restart&form=zero-one&test=20&scale=1&passes=7"
A = "a,b,c,kind\n" + "".join(f"{i % 5},{i % 7 / 2},{i % 3},{'pq'[i % 2]}\n" for i in range(30))
B = "u,v,y\n1,2,0\n3,1,1\n2,5,0\n"


def kept(lab):
    values = ((name, lab.scene.value(name)) for name in re.findall(r"(\w+)=", SETTINGS))
    return "&".join(f"{name}={v if isinstance(v, str) else format(v, 'g')}" for name, v in values)


def configure(lab):
    for part in SETTINGS.split("&"):
        lab.set(*part.split("="))
    return lab


def test_correcting_one_cell_keeps_every_setting(lab):
    lab = lab(f"data=iris&features=1,3&positive=2&negative=1&w=0.5,-1&b=2&{SETTINGS}")
    lab.do("grid.begin").do("grid.cell", row=1, column=1, value="9").do("grid.use")
    assert (lab.scene.own.X[0, 1], kept(lab), lab.weights) == (9, SETTINGS, [0.5, -1, 2])
    problem = lab.lab.subject.problem
    assert (lab.scene.features, problem.class_names) == ((1, 3), ("versicolor", "virginica"))


def test_a_choice_in_the_preview_keeps_whatever_still_applies(lab):
    lab = configure(lab().open(A)).set("w1", 1).set("w2", 2).set("w3", 3).set("b", 4)
    lab.do("tables.choose", name="features", value="1", on=False)
    assert (kept(lab), lab.weights) == (SETTINGS, [1, 3, 4])
    assert lab.do("tables.choose", name="features", value="1", on=True).weights == [1, 0, 3, 4]


def test_toggling_the_header_keeps_added_moved_and_deleted_points(lab):
    lab = lab().open("9,9,0\n1,2,0\n3,1,1\n2,5,0\n4,4,1\n")
    lab.tap(lab.pixel_of(2)).do("edit.delete").tap(lab.pixel_of(1)).do("edit.relabel")
    lab.set("tool", "add1").tap((200, 200))
    before = lab.lab.subject.problem
    after = lab.do("tables.choose", name="header", value="true").lab.subject.problem
    assert (after.X.tolist(), after.y.tolist()) == (before.X[1:].tolist(), before.y[1:].tolist())


def test_a_label_that_becomes_a_number_gets_settings_that_suit_it(lab):
    lab = lab().open(B).set("passes", 7).do("tables.choose", name="numeric", value="true")
    assert (lab.scene.value("activation"), lab.scene.passes) == ("identity", 7)
    assert lab.do("tables.choose", name="numeric", value="false").scene.rule == "perceptron"


def test_an_exercises_text_outlives_undo(lab):
    lab = lab().set("w1", 5).set("data", "xor").set("title", "T").set("instructions", "Do it")
    lab.do("edit.member", name="hide", value="learn", on=True).do("edit.undo").do("edit.undo")
    assert (lab.scene.data, lab.weights[0]) == ("admission", 1)
    assert (lab.scene.title, lab.scene.instructions, lab.scene.hide) == ("T", "Do it", ("learn",))
    assert lab.visit("title=Other").do("edit.undo").scene.title == "T"


def test_back_returns_from_one_table_to_the_other_and_a_preview_is_one_entry(lab):
    lab = lab().open(A).do("tables.choose", name="features", value="0", on=False).set("w1", 7)
    lab.open(B, name="b.csv")
    assert len(lab.entries) == 3
    assert (lab.back().scene.own.feature_names, lab.weights[0]) == (("b", "c"), 7)
    assert lab.back().scene.own is None


def test_points_are_there_on_returning_from_other_data_until_they_are_restored(lab):
    lab = lab("data=blank&tool=add1").tap((200, 200)).set("w1", 3)
    lab.set("data", "iris").set("data", "blank")
    assert (len(lab.lab.subject.problem.y), lab.weights[0]) == (1, 3)
    assert not lab.do("edit.restore_points").set("data", "or").set("data", "blank").scene.edits


def test_points_that_were_left_are_there_after_a_reload_too(lab):
    before = (
        lab("data=blank&tool=add1").tap((200, 200)).send("edit.control", name="data", value="or")
    )
    after = lab("data=or").do("page.device", author=False, left=before.news["left"])
    assert len(after.set("data", "blank").scene.edits) == 1


@pytest.mark.parametrize("name", ["layer", "scale", "features"])
def test_ticking_a_box_and_unticking_it_loses_nothing(lab, name):
    lab = lab("data=iris&w=-1,-1,0.2&derived=square&b=3.2&rule=gradient&step=5")
    before = lab.scene
    for on in (True, False):
        lab.do("picker.tick", value="0", on=on) if name == "features" else lab.set(name, on)
        assert (lab.scene == before) != on


def test_edited_data_says_so_where_it_is_chosen(lab):
    assert "Iris (edited)" in lab("data=iris&edits=3:").text("data-name")
    assert "(edited)" not in lab("data=iris").text("data-name")


def test_pasted_text_waits_to_be_accepted(lab):
    lab = lab("data=xor").open(B, how="pasted").do("tables.choose", name="header", value="true")
    assert (lab.scene.own, lab.text("reading-confirm")) == (None, "Use this table")
    assert lab.do("tables.confirm").scene.own.feature_names == ("u", "v")


@pytest.mark.parametrize("link", ["data=and&hide=setup", "data=and&hide=data", "lesson=4"])
@pytest.mark.parametrize("how", ["dropped", "pasted"])
def test_locked_data_stays(lab, link, how):
    lab, scene_file = lab(link), lab("data=or").saved("scene")
    before = lab.scene
    for contents in (B, scene_file):
        assert "keeps to its own data" in lab.open(contents, how=how).message
        assert lab.scene is before


def test_a_relabel_and_a_move_by_keys_are_two_steps(lab):
    lab = lab("data=and")
    for key in ("n", "r", "ArrowUp", "ArrowUp"):
        lab.do("keys.press", canvas="figure", key=key, gesture=1)
    assert lab.do("edit.undo").scene.edits == ((0, (0, 0, 1)),)


@pytest.mark.parametrize("link", ["w=1,2&b=-1.5", "data=iris&scale=1&w=1,2&b=-1.5"])
def test_the_bias_comes_back_when_it_is_ticked_again_even_after_a_reload(lab, link):
    off = lab(link).set("bias", "false")
    assert off.weights[2] == 0
    assert lab(off.link).set("bias", "true").weights == pytest.approx([1, 2, -1.5])


def test_fewer_passes_can_be_undone(lab):
    lab = lab("data=xor&step=400").set("passes", 2)
    assert (lab.scene.step, lab.do("edit.undo").scene.step) == (8, 400)


def test_an_author_tries_the_exercise_and_returns_to_it_unchanged(lab):
    lab = lab("data=and").do("edit.member", name="hide", value="share", on=True)
    exercise = lab.scene
    assert (lab.news["author"], "author" in lab.flags) == (True, True)
    assert "author" not in lab.do("student_view.preview").set("w1", 9).flags
    assert read_link(lab.link)[0] == exercise
    assert "undo" not in lab.do("edit.undo").flags
    assert (lab.do("student_view.resume").scene, "author" in lab.flags) == (exercise, True)


def test_instructions_that_are_too_long_stay_in_their_field_and_hold_up_the_link(lab):
    lab = lab().do("page.dialog", name="share", address="./").set("instructions", "x" * 2003)
    lab.set("title", "T")
    assert (lab.readouts["value:instructions"], lab.readouts["value:link"]) == ("x" * 2003, "")
    assert ("shareable" in lab.flags, "3 characters over" in lab.text("unshareable")) == (
        False,
        True,
    )
    assert (lab.scene.instructions, "unstored" in lab.flags) == ("x" * 2000, True)
    assert "save" not in lab.do("files.scene").news
    assert "instructions=ok" in lab.set("instructions", "ok").readouts["value:link"]


def test_after_an_exercise_fails_to_open_the_points_are_still_kept(lab, monkeypatch):
    lab = lab("data=blank&tool=add1").tap((200, 200))
    with monkeypatch.context() as broken:
        broken.setattr(exchange, "read_out", lambda lab: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            lab.visit("exercise=lines")
    assert (lab.lab.sitting, len(lab.scene.edits)) == (None, 1)
    assert len(lab.set("data", "or").set("data", "blank").scene.edits) == 1


def test_the_tables_of_an_exercise_do_not_take_the_place_of_the_users_own(lab):
    lab = lab("points=7,8,1;9,5,0").visit("exercise=by-hand")
    assert lab.scene.own.X.tolist() != [[7, 8], [9, 5]]
    assert lab.visit("data=or").set("data", "own").scene.own.X.tolist() == [[7, 8], [9, 5]]


def test_two_labs_keep_their_own_runs(lab):
    first = lab("data=xor&step=40")
    run = first.lab.subject.run
    for data in ("and", "or", "iris"):
        lab(f"data={data}&step=9")
    assert first.set("shade", "true").lab.subject.run is run


def test_a_finger_moves_a_point_only_once_it_is_selected(lab):
    lab = lab("w=1,2&b=-1", (390, 380))
    at = lab.pixel_of(4)
    lab.send("pointer.press", canvas="figure", touch=True, **lab.at(at))
    assert (lab.news["grabbed"], lab.scene.selected) == (False, -1)
    lab.send("pointer.move", **lab.at(at + np.array([0, 15]))).send(
        "pointer.release", cancelled=True
    )
    assert not lab.scene.edits
    assert lab.tap(at + np.array([0, -18]), touch=True).scene.selected == 4
    assert lab.drag(at, (0, 30), touch=True).pixel_of(4) == pytest.approx(
        at + np.array([0, 30]), abs=1
    )


def test_a_finger_on_the_line_beside_a_point_takes_the_line(lab):
    lab = lab("data=and&w=1,0&b=-0.95&anchor=0.95,-0.6", (390, 380))
    lab.drag(lab.pixel_of(3) - (2, 0), (-30, 0), touch=True)
    assert (lab.scene.edits, lab.weights[:2], lab.weights[2] > -0.8) == ((), [1, 0], True)


@pytest.mark.parametrize(
    ("link", "grip"),
    [
        ("data=football", TIP),
        ("data=football&view=lift", TIP),
        ("data=blobs3&w=-30,1,5", TIP),
        ("data=and&w=-300,100&view=weights", "the weights"),
    ],
)
def test_a_small_drag_of_something_shortened_makes_a_small_change(lab, link, grip):
    lab = lab(link)
    before = np.array(lab.weights)
    change = np.linalg.norm(lab.drag(lab.grip(grip).at, (2, 2)).weights - before)
    assert 0 < change < 0.05 * np.linalg.norm(before)


def test_a_double_click_adds_one_point(lab):
    lab = lab("data=blank&tool=add1").tap((200, 200)).tap((201, 200)).tap((209, 209), touch=True)
    assert len(lab.scene.edits) == 1
    assert len(lab.tap((260, 200)).set("tool", "add0").tap((260, 200)).scene.edits) == 3


@pytest.mark.parametrize("start", ["", "-", "1e", "1e-", "1/", "."])
def test_the_start_of_a_number_is_no_error_until_the_field_is_left(lab, start):
    lab = lab().do("edit.control", name="w1", value=start, typing=True)
    assert (lab.message, lab.weights[0]) == ("", 1)
    assert "keeps its last good value" in lab.do("edit.finish_typing").message
    assert "not a number" in lab.do("edit.control", name="w1", value="x", typing=True).message
