"""Editing an exercise after it has gone to students."""

from dataclasses import replace
from pathlib import Path

import pytest

from perceptron.lab.exercises import formats, ready, versions
from tests.lab.driver import Driver
from tests.lab.exercises.test_doing import Student
from tests.lab.marking.classroom import EXERCISE, RIGHT, code
from tests.lab.marking.test_marking import marked, totals

FROZEN = Path(__file__).parents[1] / "frozen"


def reopened(part=1):
    lab = Driver().do("builder.begin").open(formats.write_file(EXERCISE))
    return lab.do("builder.choose", value=str(part))


def sent_by(lab):
    return ready.linked(lab.readouts["value:builder-link"])


def test_edits_that_leave_the_problems_keep_hand_ins_and_saved_work():
    student = Student(EXERCISE).go(2).answer("7")
    lab = reopened(3).do("builder.about", name="title", value="Week one")
    lab.do("builder.choice", name="0", value="Yes, it is").do(
        "builder.edit", name="marks", value="2"
    )
    lab.do("builder.hide", name="equation", value="true").do("builder.choose", value="2")
    lab.do("pointer.zoom", value="1.25").set("shade", "true").do("builder.use_scene")
    lab.do("builder.edit", name="tolerance", value="0.5").do("builder.edit", name="text", value="?")
    assert "still counts" in lab.text("builder")
    assert totals(marked({"a": (FROZEN / "hand-in-1.txt").read_bytes()}, sent_by(lab))) == {
        "s 0042": 5
    }
    assert Student(sent_by(lab), student.storage).shares[1] == 1


@pytest.mark.parametrize(
    ("part", "actions", "cause"),
    [
        (2, [("edit.control", "rate", "2"), ("builder.use_scene",)], "part 2 sets another"),
        (2, [("builder.edit", "quantity", "margin")], "part 2 sets another"),
        (3, [("builder.choice", "0", "No"), ("builder.choice", "1", "Yes")], "part 3 sets another"),
        (1, [("builder.about", "variants", "true")], "part 2 sets another"),
        (4, [("builder.add", "sentence")], "part 5 has been added"),
        (4, [("builder.remove",)], "a part has been removed"),
    ],
)
def test_another_problem_is_told_of_in_the_builder_and_in_marking(part, actions, cause):
    lab = reopened(part)
    for kind, *given in actions:
        lab.do(kind, **dict(zip(("value", "name"), reversed(given), strict=False)))
    assert cause in lab.text("builder")
    marks = marked({"old": code("ada"), "new": code("bo", (), exercise=sent_by(lab))}, sent_by(lab))
    assert ([*totals(marks)], cause in marks.set_aside[0].why) == (["bo"], True)


def test_two_parts_on_one_scene_cannot_change_places_unnoticed():
    one, other = EXERCISE.parts[3], replace(EXERCISE.parts[3], text="How?")
    sent = versions.as_sent(replace(EXERCISE, parts=(one, other)))
    swapped = replace(sent, parts=(other, one))
    assert "another order" in marked({"a": code("a", (), exercise=sent)}, swapped).set_aside[0].why


def test_students_keep_their_answers_to_unchanged_parts_until_they_erase_them():
    student = Student(EXERCISE).do("homework.identify", value="ada").go(2).answer("7").go(3)
    student.answer("1").do("homework.put_away").go(4).answer("So.")
    later = sent_by(reopened(2).do("builder.remove"))
    student = Student(later, student.storage)
    assert student.lab.sitting.work.answers == ("", "", "So.")
    student.do("homework.erase").do("homework.identify", value="ada")
    assert student.lab.sitting.work.answers == ("", "1", "")
    assert not any(student.do("homework.erase").storage.values())
    hosted = Student(later).do("handing_in.resume", student="bo", work=code("bo"))
    assert hosted.lab.sitting.work.answers == (RIGHT[0], *RIGHT[2:])


def test_copying_the_link_is_sending_it_and_a_new_exercise_takes_none_of_its_work():
    lab = Driver().do("builder.begin").do("builder.add", value="sentence").do("builder.send")
    first = sent_by(lab)
    assert "another title" in lab.do("builder.make_new").message
    assert sent_by(lab.do("builder.about", name="title", value="Week 2")).key == first.key
    assert sent_by(lab.do("builder.make_new")).key != first.key


def test_the_frozen_version_2_still_knows_what_was_sent():
    exercise = formats.read_file((FROZEN / "exercise-2.json").read_bytes())
    assert (exercise.title, exercise.key) == ("Retitled", "86d3fea6")
    assert versions.as_sent(exercise) == exercise
    first = formats.read_file((FROZEN / "exercise-1.json").read_bytes())
    hand_in = {"a": code("ada", ("w=1,0", "", "", "2", ""), exercise=first)}
    assert totals(marked(hand_in, exercise)) == totals(marked(hand_in, first))
    assert totals(marked(hand_in, exercise))["ada"] > 0
