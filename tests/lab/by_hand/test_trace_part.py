"""The part that traces updates, in the page and on paper."""

from dataclasses import replace

import pytest

from perceptron.lab.actions import homework
from perceptron.lab.exercises import formats
from perceptron.lab.exercises.exercise import Condition, Exercise, Part, Work
from perceptron.lab.exercises.judging import judge, judge_work, parts_for
from tests.lab.by_hand.test_your_turn import decide, enter
from tests.lab.driver import Driver, text_of
from tests.lab.exercises.test_doing import Student

FOUR = "points=2,1,1;1,3,0;3,2,1;-1,2,0&w=-1,1&b=-1"
"""Its updates give (1, 2), 0; then (0, −1), −1; then (3, 1), 0."""
TRACE = Part("trace", f"{FOUR}&step=2", updates=2, marks=2)
PARTS = (
    TRACE,
    Part("number", FOUR),
    Part("choice", FOUR, choices=("Up", "Down"), right=2),
    Part("goal", FOUR, goal=(Condition("mistakes", "is", 0),)),
    Part("sentence", "data=xor"),
)


def update(lab, *weights):
    return enter(decide(lab, "yes"), *weights)


def shares(lab):
    return [each.share for each in judge_work(lab.lab.sitting.exercise, lab.lab.sitting.work)]


def test_practice_names_a_slip_at_once_and_keeps_only_what_is_right():
    lab = update(Student(Exercise(parts=(TRACE,))), 1, 2, -1)
    assert "bias forgotten" in lab.text("homework-answer")
    assert (shares(enter(lab, 1, 2, 0)), lab.text("homework-feedback")) == ([0.5], "")
    assert shares(update(lab, 0, -1, -1)) == [1]
    assert "Right" in lab.text("homework-feedback")
    assert lab.weights == [0, -1, -1]


def test_assessed_says_nothing_goes_on_from_a_slip_and_survives_a_reload():
    exercise = Exercise(parts=(TRACE,), assessed=True)
    lab = update(Student(exercise), 1, 2, -1)
    lab = Student(exercise, lab.storage)
    assert "w = (1, 2), b = −1" in lab.text("homework-answer")
    assert lab.weights == [1, 2, -1]
    assert "switched off" in lab.do("play.step").message
    page = update(lab.do("turn.show"), 0, -1, -2).text("homework-answer")
    assert not any(word in page for word in ("Right", "✓", "forgotten", "Show the answer"))
    assert shares(lab) == [0.5]


def test_steps_can_be_taken_back():
    lab = decide(Student(Exercise(parts=(TRACE,), assessed=True)), "no").do("turn.take_back")
    assert (lab.lab.sitting.answer, lab.weights) == ("", [-1, 1, -1])
    assert "Does it cause" in decide(lab, "yes").do("turn.undecide").text("homework-answer")
    assert shares(update(update(lab, 1, 2, 0), 0, -1, -1)) == [1]


def test_other_parts_ask_no_steps_and_an_identifier_brings_its_own_point():
    exercise = Exercise(parts=PARTS, variants=True)
    lab = Student(exercise).do("homework.identify", value="s1234567")
    x = lab.scene.own.X[0]
    assert x.tolist() != [2, 1]
    assert f"x = ({x[0]:g}, {x[1]:g})".replace("-", "−") in lab.text("homework-answer")
    assert lab.go(4).lab.subject.asked is None


def printing(exercise, students):
    lab = Driver().do("builder.begin")
    lab.do("builder.reopen", value=f"#exercise={formats.pack(exercise)}")
    lab.do("builder.list_students", value=students).do("builder.about", name="title", value="W1")
    return lab.do("files.paper", value="class_set")


def test_each_student_gets_a_sheet_and_the_key_has_their_answers():
    exercise = Exercise(parts=PARTS, variants=True)
    *sheets, key = printing(exercise, "s1\n\n <b>s2 \r\n").news["print"]
    assert [text_of(sheet[2:3]) for sheet in sheets] == ["W1s1", "W1<b>s2"]
    for sheet, student in zip(sheets, ("s1", "<b>s2"), strict=True):
        lab = Driver(parts_for(exercise, student)[0].scene).do("play.seek", value="0")
        (x1, x2), (w1, w2, b) = lab.scene.own.X[0], lab.do("play.step").weights
        assert f"1{x1:g}{x2:g}1".replace("-", "−") in text_of([sheet])
        first = f"step {lab.scene.step}: ({w1:g}, {w2:g}), {b:g}".replace("-", "−")
        assert student + first in text_of([key])
        assert first not in text_of([sheet])
    assert "Part 3. B" in text_of([key])


def test_without_variants_there_is_one_sheet():
    sheet, key = printing(Exercise(parts=PARTS), "").news["print"]
    assert "Name:" in text_of([sheet])
    assert "step 1: (1, 2), 0; step 2: (0, −1), −1" in text_of([key])


@pytest.mark.parametrize(
    ("students", "why"),
    [("", "first"), ("A 1\na1", "twice"), ("s\n" * 201, "200 at a time"), ("s" * 101, "too long")],
    ids=range(4),
)
def test_a_bad_list_of_students_is_refused(students, why):
    assert why in printing(Exercise(parts=(TRACE,), variants=True), students).message


def test_a_teacher_reading_the_work_sees_each_slip_and_is_asked_nothing():
    exercise, lab = Exercise(parts=(TRACE,), assessed=True), Driver()
    homework.try_out(lab.lab, exercise, Work(exercise.key, "s1", ("1,2,-1",)))
    page = lab.send("page.rest").text("homework-answer")
    assert "(1, 2), −1the bias forgotten" in page
    assert "Does it" not in page


def test_a_slip_that_separates_the_points_ends_the_trace_after_one_pass():
    lab = update(Student(Exercise(parts=(TRACE,), assessed=True)), 1, -1, 0)
    for _ in range(4):
        assert "Does it cause" in lab.text("homework-answer")
        decide(lab, "no")
    assert "Your run ends here" in lab.text("homework-answer")


def test_a_student_prints_the_question_and_their_answer_but_no_verdict():
    parts = [replace(part, text="Why?") for part in PARTS]
    lab = update(Student(Exercise("Week", tuple(parts), assessed=True)), 7, 8, 9)
    lab.go(3).answer("1")
    printed = [lab.go(n).do("files.paper", value="handout").news["print"] for n in range(1, 6)]
    assert all("Why?" in text_of(page) and "mistake<" not in str(page) for page in printed)
    assert "Answer: (7, 8), 9" in text_of(printed[0])
    assert "Answer: A" in text_of(printed[2])


def test_a_worksheet_keeps_an_unstated_goal_to_itself():
    sheet, _ = printing(Exercise(parts=(replace(PARTS[3], stated=False),)), "").news["print"]
    assert "no mistakes" not in text_of([sheet])


def assessed(*parts):
    return Student(Exercise(parts=parts or (TRACE,), assessed=True))


def typing(lab, *texts):
    decide(lab, "yes")
    for index, text in enumerate(texts):
        lab.do("turn.write", name=str(index), value=text)
    return lab


def fields(lab):
    return [lab.readouts.get(f"value:turn-{index}") for index in range(3)]


def test_assessed_weights_are_shown_as_typed_even_if_they_are_right():
    lab = update(assessed(), 1.001, 2, 0)
    assert "Now w = (1.001, 2)" in lab.text("homework-answer")
    assert lab.weights == [1.001, 2, 0]
    assert "(0.001, −1)" in update(lab, 0.001, -1, -1).text("homework-answer")
    assert (lab.weights, shares(lab)) == ([0.001, -1, -1], [1])


@pytest.mark.parametrize(
    ("answer", "share"),
    [
        ("1,1,1;0.01,-1,0;1.01,1,1", 1),  # From the exact weights
        ("1,1,1;0,-1,0;1,1,1", 1),  # From the rounded ones
        ("1,1,1;0.02,-1,0;1.02,1,1", 2 / 3),
    ],
)
def test_a_student_may_go_on_from_rounded_weights_or_from_exact_ones(answer, share):
    part = Part("trace", "points=1.004,1,1;0.996,2,0;1.004,2,1&w=0,0&b=0")
    assert judge(part, answer).share == share


def test_the_figure_does_not_tell_whether_an_assessed_step_updates():
    scenes = (f"points=2,1,1;1,3,0&w={w}&b=0&rule=passive-aggressive" for w in ("1,1", "-4,-1"))
    asked = [decide(assessed(Part("trace", each)), "yes").lab.subject.asked for each in scenes]
    assert len({(each.reach, each.grain) for each in asked}) == 1


def test_half_typed_weights_outlive_a_reload_and_another_trace():
    lab = typing(assessed(TRACE, TRACE), "1", "2/")
    assert fields(typing(lab.go(2), "9")) == ["9", "", ""]
    again = Student(lab.lab.sitting.exercise, lab.storage)
    assert fields(again) == fields(lab.go(1)) == ["1", "2/", ""]
    assert "What are the new" in again.text("homework-answer")
    assert "Does it cause" in enter(again, 1, 2, 0).do("turn.take_back").text("homework-answer")


def test_half_typed_weights_are_their_students_alone():
    lab = typing(assessed(), "123").do("homework.identify", value="ada")
    assert fields(lab)[0] == "123"
    assert "Does it cause" in lab.do("homework.put_away").text("homework-answer")
    assert fields(lab.do("homework.identify", value="Ada"))[0] == "123"
    assert "123" not in "".join(lab.do("homework.erase").lab.homework.values())


def test_hand_in_takes_weights_that_were_typed_and_names_what_is_left_to_do():
    lab = typing(update(assessed(TRACE, TRACE, PARTS[1]), 1, 2, 0), "0", "-1", "-1")
    typing(update(lab.go(2), 1, 2, 0), "0", "-1").go(3).answer("1,414")
    lab.do("homework.identify", value="ada").do("handing_in.begin")
    assert lab.lab.sitting.handed.work.answers == ("1,2,0;0,-1,-1", "1,2,0", "1,414")
    about = lab.do("page.dialog", name="hand-in", address="").text("hand-in-about")
    assert "still to do in part 2. The number can’t be read in part 3." in about
    assert "Hand in again" not in lab.text("homework-foot")
    assert "Hand in again" in lab.answer("7").text("homework-foot")
