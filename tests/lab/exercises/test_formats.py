"""Exercise files and links: released ones keep their meaning, and damaged ones are refused."""

import base64
import json
import random
import re
import zlib
from dataclasses import fields, replace
from pathlib import Path

import pytest

from perceptron.lab.exercises import formats, ready
from perceptron.lab.exercises.exercise import Exercise, Part
from perceptron.lab.exercises.judging import judge
from perceptron.lab.state.setting_types import InputError
from tests.lab.driver import Driver

ROOT = Path(__file__).parents[3]
FILE = (ROOT / "tests/lab/frozen/exercise-1.json").read_bytes()
PACKED = (ROOT / "tests/lab/frozen/exercise-1.txt").read_text().strip()


def test_the_frozen_file_and_link_keep_their_key_and_their_answers():
    exercise = formats.read_file(FILE)
    assert formats.unpack(PACKED) == exercise
    assert (exercise.key, exercise.marks, formats.write_file(exercise)) == ("86d3fea6", 6.5, FILE)
    answers = "w=1,0", "1,0,1;2,0,0", "4.5", "2", "Because."
    assert [each.share for each in map(judge, exercise.parts, answers)] == [1, 1, 1, 1, None]


def test_the_frozen_file_has_every_field():
    given = {name for part in json.loads(FILE)["parts"] for name in part}
    assert given == {field.name for field in fields(Part)} == {*formats.PART_FIELDS}


def test_the_ready_exercises_keep_their_keys():
    assert {name: each.key for name, each in ready.exercises().items()} == {
        "by-hand": "9c7122aa",
        "lines": "7434bcfa",
        "margins": "67e51bd8",
    }


def test_the_example_in_the_manual_opens():
    manual = (ROOT / "docs/homework.md").read_text("utf-8")
    example = re.search(r'json\n(\{"format": "perceptron-lab-exercise".*?)\n`', manual, re.DOTALL)
    assert "margin is over 0.25" in Driver().open(example[1]).text("homework-answer")


def test_mending_an_answer_keeps_the_key_but_another_problem_does_not():
    part = Part("choice", "data=and", choices=("a", "b"))
    changes = {"right": 2}, {"marks": 3, "text": "?"}, {"scene": "data=or"}, {"choices": ("b", "a")}
    keys = [Exercise("T", (replace(part, **change),)).key for change in changes]
    assert [key == Exercise("T", (part,)).key for key in keys] == [True, True, False, False]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (FILE[:-20], "cut short"),
        (FILE.replace(b'"version": 1', b'"version": 3'), "newer release"),
        (FILE.replace(b"2.5", b"NaN"), "marks: a number from 0 to 1000"),
        (FILE.replace(b'"over"', b'"near"'), "“near” is not known"),
        (FILE + b" " * formats.MOST_BYTES, "limit of 500 kB"),
    ],
    ids=range(5),
)
def test_a_damaged_file_is_refused_with_its_cause(contents, cause):
    assert cause in Driver().open(contents).message


def test_a_link_is_never_inflated_past_the_limit():
    with pytest.raises(InputError, match="limit of 500 kB"):
        formats.unpack(base64.urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode())


def test_any_value_in_any_field_is_refused_or_can_be_done_and_edited():
    rng, lab, opened = random.Random(1), Driver(size=(200, 200)), 0
    odd = [
        None,
        True,
        -1,
        0,
        7,
        1e300,
        10**400,
        "",
        "x",
        "stored=1",
        "data=species&layer=1",
        [],
        {},
    ]
    odd += [
        "data=blank",
        "points=1,1;2,0",
        "data=xor&hidden=2",
        [["w2", "is", 1]],
        [["w", "is", 1]],
    ]
    odd += ["points=1,2.5;2,3.5&target=number", "data=xor&rule=kernel", "rule=own", [["w", "w"]]]
    for _ in range(150):
        document = json.loads(FILE) | {"assessed": rng.random() < 0.5}
        part = rng.choice(document["parts"])
        part[rng.choice([*part, "scene", "scene"])] = rng.choice(odd)
        contents = json.dumps(document | {"parts": [part], "variants": False})
        if not lab.visit("").open(contents).message:
            opened += 1
            lab.set("w1", 2).do("homework.answer", value="1").visit("").do("builder.begin")
            assert "Part 1" in lab.open(contents).text("builder")
            lab.do("builder.close")
    assert 30 < opened < 120
