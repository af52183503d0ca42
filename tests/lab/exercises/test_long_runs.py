"""Judging a long run never holds the page up, and one that is absurd is not begun."""

import pytest

from perceptron.core.training.network_run import NetworkRun
from perceptron.lab.exercises import time_slices
from perceptron.lab.exercises.exercise import Condition, Exercise, Part
from perceptron.lab.exercises.judging import judge
from tests.lab.exercises.test_doing import Student

TRAINED = (Condition("updates", "min", 300),)


@pytest.fixture
def bursts(monkeypatch):
    """Counts the bursts of training, of which a slice then has time for few."""
    made, compute = [], NetworkRun._compute
    monkeypatch.setattr(NetworkRun, "_compute", lambda run: made.append(compute(run)))
    monkeypatch.setattr(time_slices, "SLICE", 1e-4)
    return made


def test_after_a_reload_each_run_is_judged_once_and_in_slices(bursts):
    parts = tuple(Part("goal", f"data=xor&hidden={n}&rate=0.21", goal=TRAINED) for n in range(2, 7))
    exercise = Exercise("T", (Part("sentence", "data=and"), *parts))
    student = Student("", {f"{exercise.key} {n}": "step=300" for n in range(1, 6)})
    student.send("opening.address", link=Student(exercise).link)
    assert (student.reply["busy"], len(bursts) < 300) == (True, True)
    assert "So far: 5 of 6" in student.do("page.tick", elapsed=0).text("homework-head")
    assert len(bursts) <= 5 * 301


def test_marking_yields_inside_one_run(bursts):
    part = Part("goal", "data=xor&hidden=2&rate=0.22", goal=TRAINED)
    assert len([*time_slices.in_slices(lambda: judge(part, "step=300"))]) > 2
    assert judge(part, "step=300").share == 1


@pytest.mark.parametrize(
    "answer", ["passes=100000&step=300000", "passes=9999&batch_size=2000&step=9999"]
)
def test_absurd_work_is_left_to_the_teacher_unrun(answer, bursts):
    judged = judge(Part("goal", "data=digits&hidden=4", goal=TRAINED), answer)
    assert (judged.share, "longer than its limit" in judged.words, bursts) == (None, True, [])
