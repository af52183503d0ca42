"""An exercise whose answers are known from a textbook, and ways to hand them in."""

import io
import zipfile

from perceptron.lab.exercises.exercise import Condition, Exercise, Part, Work
from perceptron.lab.marking.hand_in import HandIn, write_code

LI_HANG = "points=3,3,1;4,3,1;1,1,-1&order=restart&w=0,0&b=0"
"""Example 2.1: seven updates, which end at w = (1, 1) and b = −3."""
EXERCISE = Exercise(
    "Week 1",
    (
        Part("goal", LI_HANG, "Make no mistakes.", 2, goal=(Condition("mistakes", "is", 0),)),
        Part("number", LI_HANG, "How many updates?", 3, tolerance=0),
        Part("choice", LI_HANG, "Is a bias needed?", 1, choices=("Yes", "No"), right=1),
        Part("sentence", LI_HANG, "Why?", 4),
    ),
    assessed=True,
)
RIGHT = "w=1,1&b=-3", "7", "1", "The origin would score 0."
PARTLY = "w=1,1&b=-3", "-7", "2", ""


def code(student, answers=RIGHT, time=1_800_000_000, exercise=EXERCISE):
    return write_code(HandIn(Work(exercise.key, student, answers), time))


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", compression) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return contents.getvalue()
