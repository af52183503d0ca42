"""Doing an exercise in the lab, and what the device keeps."""

import pytest

from perceptron.figures.drawing import marks
from perceptron.lab.exercises import formats, ready, scenes
from perceptron.lab.exercises.exercise import Condition, Exercise, Part
from perceptron.lab.exercises.judging import judge_work
from tests.lab.driver import Driver

PAIR = "points=3,4,1;-1,0,-1&w=0,1&b=0"
PARTS = (
    Part("goal", PAIR, goal=(Condition("mistakes", "is", 0),), marks=2, hint="A hint"),
    Part("number", f"{PAIR}&selected=0&margin=1", quantity="distance"),
    Part("choice", PAIR, choices=("Up", "Down"), right=2, because="Gravity"),
    Part("sentence", "data=xor"),
)


class Student(Driver):
    """It has a device's storage, which may be shared with another tab."""

    def __init__(self, exercise, storage=None):
        self.storage = {} if storage is None else storage
        super().__init__()
        self.do("page.device", author=False, homework=self.storage)
        self.visit(exercise if isinstance(exercise, str) else f"exercise={formats.pack(exercise)}")

    def send(self, kind, payload=None, **arguments):
        super().send(kind, payload, **arguments)
        self.storage |= self.news.get("homework", {})
        return self

    def go(self, part):
        return self.do("homework.go", value=str(part))

    def answer(self, text):
        return self.do("homework.answer", value=text)

    def do_all(self):
        return self.set("w1", 1).go(2).answer("8/2").go(3).answer("2").go(4).answer("<b>So.</b>")

    @property
    def shares(self):
        return [each.share for each in judge_work(self.lab.sitting.exercise, self.lab.sitting.work)]


def test_practice_gives_feedback_at_once():
    student = Student(Exercise("T", PARTS))
    assert "count of mistakes is 1" in student.set("b", 0.5).text("homework-feedback")
    assert "Right" in student.set("w1", 1).text("homework-feedback")
    assert "too small" in student.go(2).answer("3").text("homework-feedback")
    assert "is not a number" in student.answer("four").text("homework-feedback")
    assert "Gravity" not in student.go(3).answer("1").text("homework-feedback")
    assert "Gravity" in student.answer("2").text("homework-feedback")
    assert "So far: 3 of 5" in student.text("homework-head")


def test_an_assessed_page_is_the_same_for_a_right_answer_and_a_wrong_one():
    pages = []
    for w1, number, choice in ((1, "4", "2"), (-1, "5", "1")):
        student = Student(Exercise("T", PARTS, assessed=True))
        student.set("w1", w1).go(2).answer(number).go(3).answer(choice)
        names = [f"homework-{name}" for name in ("head", "answer", "feedback", "help")]
        pages.append([student.go(part).text(name) for part in (1, 2, 3) for name in names])
    assert pages[0] == pages[1]
    assert not any(secret in "".join(pages[0]) for secret in ("Gravity", "A hint"))


def test_an_assessed_part_hides_what_would_give_it_away():
    student = Student(Exercise("T", PARTS, assessed=True))
    assert "switched off" in student.do("play.finish").message
    scene = student.go(2).scene
    assert {"point", "theory", "facts", "learn", "views", "share"} <= {*scene.hide}
    assert (scene.measure, scene.margin) == (False, False)
    assert student.do("homework.leave").scene == Driver().scene
    assert student.do("edit.undo").scene == Driver().scene


def test_a_goal_that_needs_training_keeps_it_when_assessed():
    part = Part("goal", PAIR, goal=(Condition("converged", "is", value=True),))
    assert Student(Exercise("T", (part,), assessed=True)).do("play.finish").shares == [1]


def test_work_comes_back_after_a_reload_but_is_not_in_the_address():
    student = Student(Exercise("T", PARTS)).do_all().go(1)
    again = Student(student.link, student.storage)
    assert (again.shares, again.weights) == ([1, 1, 1, None], [1, 1, 0])
    assert Student(student.link).shares == [0, 0, 0, 0]
    assert Student(student.go(3).link).lab.sitting.index == 2


def test_two_tabs_keep_each_others_answers():
    one = Student(Exercise("T", PARTS))
    other = Student(one.link, one.storage)
    one.go(2).answer("4")
    other.go(3).answer("2")
    assert Student(one.link, one.storage).shares == [0, 1, 1, 0]


def test_undo_stays_within_a_part_and_takes_the_answer_with_it():
    student = Student(Exercise("T", PARTS)).set("w1", 1)
    assert student.do("homework.restart").shares[0] == 0
    assert student.do("edit.undo").shares[0] == 1
    assert student.go(4).do("edit.undo").scene.data == "xor"
    assert student.shares[0] == 1


def test_back_returns_from_the_free_lab_to_the_work():
    student = Student(Exercise("T", PARTS)).do_all().do("homework.leave")
    assert "homework" not in student.flags
    assert student.back().shares == [1, 1, 1, None]


def test_erasing_leaves_nothing_on_the_device():
    student = Student(Exercise("T", PARTS)).do("homework.identify", value="s1").do_all()
    assert not any(student.do("homework.erase").storage.values())


def test_variants_wait_for_an_identifier():
    student = Student(Exercise("T", PARTS, variants=True))
    assert "begun_homework" not in student.flags
    assert "identifier" in student.do("homework.enter").message
    assert "begun_homework" in student.do("homework.identify", value=" s 1 ").flags


def test_a_file_opens_as_its_link_does():
    exercise = Exercise("T", PARTS)
    lab = Driver("lesson=1").open(formats.write_file(exercise), how="dropped")
    assert Student(lab.link).lab.sitting.exercise == exercise


@pytest.mark.parametrize("name", ["nonsense", formats.pack(Exercise("T", PARTS))[:-9]])
def test_a_damaged_link_says_so(name):
    student = Student(f"exercise={name}")
    assert "damaged or cut short" in student.message
    assert student.lab.sitting is None


RIGHT = {
    "by-hand": ["2,1,1;3,-1,0;4,2,1", "5", "2", "It improves."],
    "lines": ["w=1,1&b=-1.5", "3", "2", "w=1,1&b=0", "Because."],
    "margins": ["0.6", "w=1,1&b=-1.5", "25/9", "2"],
}


@pytest.mark.parametrize("name", RIGHT)
def test_each_ready_exercise_can_be_done(name):
    student = Student(f"exercise={name}")
    for number, answer in enumerate(RIGHT[name], 1):
        if student.go(number).lab.sitting.part.kind == "goal":
            w, b = (field[2:] for field in answer.split("&"))
            student.set("w1", w.split(",")[0]).set("w2", w.split(",")[1]).set("b", b)
        else:
            student.answer(answer)
    assert {*student.shares} - {None} == {1}
    assert {*RIGHT} == {*ready.exercises()}


def test_an_assessed_figure_does_not_tell_of_mistakes_or_ties():
    told = []
    for assessed in (False, True):
        student = Student(Exercise("T", PARTS, assessed=assessed))
        subject, picture = student.lab.subject, student.lab.picture("figure")
        said = f"{picture.words} {picture.pen.labels}"
        told.append([len(marks.ringed(subject)), len(marks.tied(subject)), "mistake" in said])
    assert told == [[1, 1, True], [0, 0, False]]


def test_an_assessed_count_of_updates_opens_at_the_start_of_its_run():
    part = Part("number", f"{PAIR}&step=4&pocket=1")
    assert Student(Exercise("T", (part,), assessed=True)).weights == [0, 1, 0]


def test_a_tab_hands_in_what_another_has_answered_and_forgets_what_that_erases():
    first = Student(Exercise("T", PARTS)).do("homework.identify", value="ada").set("w1", -1)
    second = Student(first.link, first.storage).do_all()
    first.do("page.kept", homework=first.storage).do("handing_in.begin")
    assert first.lab.sitting.handed.work == second.lab.sitting.work
    assert first.weights == [1, 1, 0]
    second.do("homework.erase")
    assert first.do("page.kept", homework=first.storage).shares == [0, 0, 0, 0]
    assert not any(first.storage.values())


def test_handing_in_during_play_hands_in_the_figure_on_show():
    part = Part("goal", "data=xor", goal=(Condition("updates", "min", 1),))
    student = Student(Exercise("T", (part,))).do("homework.identify", value="ada")
    student.send("play.toggle").send("page.tick", elapsed=2.0).send("handing_in.begin")
    assert student.shares == [1]


def test_a_goal_is_judged_on_the_run_that_the_page_has_made():
    part = Part("goal", "data=and&rate=0.37", goal=(Condition("converged", "is", value=True),))
    student = Student(Exercise("T", (part,))).do("play.finish")
    assert scenes.subject_of(scenes.scene_of(part, student.lab.sitting.answer)).run is (
        student.lab.subject.run
    )


def test_a_browser_that_keeps_nothing_is_told_of_unless_a_host_keeps_the_work():
    assert "Hand it in" in Student(Exercise("T", PARTS)).do("page.unkept").text("homework-foot")
    hosted = Student(Exercise("T", PARTS)).do("handing_in.resume", student="ada", work="")
    assert "Hand it in" not in hosted.do("page.unkept").text("homework-foot")
