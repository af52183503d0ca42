"""The Hand in control, and what a host page is told and may give back."""

from dataclasses import replace

import pytest

from perceptron.lab.exercises import formats
from perceptron.lab.marking import codes
from perceptron.lab.marking.hand_in import read_code
from tests.lab.marking.classroom import EXERCISE, RIGHT, code


def sitting(lab, **changes):
    page = lab(f"exercise={formats.pack(replace(EXERCISE, **changes))}&part=2")
    return page.do("homework.answer", value="7")


def told(page, *fields):
    return tuple(page.readouts["for-host"][field] for field in fields)


def test_the_file_and_the_code_hold_the_same_work(lab):
    page = sitting(lab)
    assert "identifier first" in page.do("handing_in.begin").message
    page.do("homework.identify", value="a/b").do("handing_in.begin")
    page.do("page.dialog", name=page.news["open"], address="")
    assert "No answer yet to parts 1, 3 and 4." in page.text("hand-in-about")
    (in_file,) = codes.find(bytes(page.do("handing_in.save").buffers[-1]).decode())
    assert page.news["save"]["name"] == "Week-1-a-b-hand-in.txt"
    assert in_file == page.readouts["value:hand-in-code"]
    assert read_code(in_file).work.answers == ("", "7", "", "")


def test_an_assessed_score_is_told_only_for_what_was_handed_in(lab):
    page, fields = sitting(lab), ("answered", "handedIn", "score", "outOf", "percent", "work")
    assert told(page, *fields) == (1, False, None, 6, None, None)
    page.do("homework.identify", value="ada").do("handing_in.begin").do("homework.go", value="1")
    assert told(page, *fields) == (1, True, 3, 6, 50, None)
    assert told(page.set("w1", 1), *fields) == (2, False, None, 6, None, None)
    assert told(sitting(lab, assessed=False), *fields) == (1, False, 3, 6, 50, None)


@pytest.mark.parametrize(
    ("on_device", "kept", "behind", "answers"),
    [
        ("ADA", code("ada", ("", "5", "1")), False, ("", "5", "1", "")),
        ("ADA", code("ada", ("", "5", "1")), True, ("", "7", "1", "")),
        ("", "", False, ("", "7", "", "")),
        ("someone else", "", False, ("", "", "", "")),
        ("ada", code("someone else"), False, ("", "7", "", "")),
        ("ada", code("ada")[:60], False, ("", "7", "", "")),
        ("ada", code("ada", exercise=replace(EXERCISE, title="B")), False, ("", "7", "", "")),
    ],
    ids=range(7),
)
def test_a_host_resumes_only_this_students_work(lab, on_device, kept, behind, answers):
    page = sitting(lab).do("homework.identify", value=on_device)
    page.do("handing_in.resume", student="ada", work=kept, behind=behind)
    page.do("handing_in.resume", student="bo", work=code("bo"))
    page.do("homework.identify", value="cy")
    work = read_code(*told(page, "work")).work
    assert (work.student, work.answers) == ("ada", answers)


def test_work_that_was_handed_in_resumes_so(lab):
    page = sitting(lab).do("handing_in.resume", student="ada", work=code("ada", RIGHT))
    assert told(page, "handedIn", "percent", "work") == (True, 100, code("ada", RIGHT))
