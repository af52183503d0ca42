"""Moving through the lessons: ids, answers, progress, the clicker and the glossary."""

import pytest

from perceptron.lab.lessons.course import course, page_at, places
from tests.lab.driver import text_of

FIRST_PAGES = {1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 1, 7: 1, 8: 3, 9: 3, 10: 2, 11: 1}
"""How many pages each lesson had when `page=` was a position. Links to them exist."""


def test_ids_are_unique_and_every_released_page_keeps_its_id():
    assert len(set(places())) == len(places())
    for lesson, pages in FIRST_PAGES.items():
        assert all(page_at(lesson, page).challenge for page in range(1, pages + 1))


def test_a_link_names_a_page_by_its_id_and_a_lesson_alone_opens_at_its_start(lab):
    assert lab("lesson=9&page=1").scene.view == "sheet"
    assert lab("lesson=9&page=3").text("lesson-place") == "Lesson 9, page 6 of 6"
    assert lab("lesson=9").text("lesson-place") == "Lesson 9, page 1 of 6"
    assert lab("v=1&data=xor&view=sheet&lesson=9").text("lesson-place") == "Lesson 9, page 2 of 6"


@pytest.mark.parametrize("place", places())
def test_every_page_opens_whole_with_all_its_formulas_typeset(lab, place):
    opened = lab("lesson={}&page={}&guess=1".format(*place))
    assert not opened.message
    assert "unsuited" not in opened.flags
    for step in page_at(*place).solution:
        if step.get("button") == "Check":
            opened.press("check")
        elif step.get("button") == "Try another random start":
            opened.send("play.retry", value="0")
        elif "button" in step:
            opened.do("play.finish")
        elif step["control"].startswith("input-"):
            opened.do("lessons.feed", index=int(step["control"][-1]), value=step["value"])
        else:
            opened.set(step["control"], step["value"])
    assert ("met" in opened.flags) == bool(page_at(*place).challenge)
    shown = text_of(n for k, nodes in opened.readouts.items() if ":lesson-" in k for n in nodes)
    assert not {*"$*[\\"} & {*shown}


def test_the_figure_gives_the_answer_only_after_the_prediction(lab):
    lab = lab("lesson=8&page=6")
    assert lab.lab.subject.z[0] == -8
    lab.do("lessons.guess", value="1")
    assert (lab.weights, lab.lab.subject.z[0], lab.lab.subject.wrong[0]) == ([-1, -1, 1], -2, True)


def test_undo_takes_back_an_input_and_stays_in_the_lesson(lab):
    page = lab().do("lessons.begin", value="1").do("lessons.feed", index=1, value="9")
    assert (page.do("edit.undo").scene.lesson, page.scene.probe) == (1, (0, 5))
    assert page.do("edit.redo").scene.probe == (0, 9)


def test_a_link_onward_waits_until_the_question_is_answered(lab):
    page = lab("lesson=18&page=4")
    assert page.text("lesson-controls") == ""
    assert page.do("lessons.guess", value="1").text("lesson-controls") == "Try the spirals"


def test_next_then_back_keeps_the_answer_and_the_work(lab):
    lab = lab("lesson=4").do("lessons.guess", value="3").do("lessons.onward").set("b", -2.5)
    assert lab.do("lessons.back").text("lesson-answer").startswith("Not quite.")
    assert lab.do("lessons.onward").weights == [1, 1, -2.5]


def test_another_visit_has_the_answers_and_marks_until_they_are_forgotten(lab):
    first, stored = lab(), {}
    for action, arguments in [
        ("lessons.begin", {"value": "6"}),
        ("lessons.onward", {}),
        ("lessons.guess", {"value": "1"}),
        ("lessons.onward", {}),
        ("edit.control", {"name": "b", "value": "-1.5"}),
        ("lessons.onward", {}),
    ]:
        stored |= first.send(action, **arguments).news.get("progress", {})
    later = lab().do("page.device", author=False, progress=stored | {"answer 2.3": "damaged"})
    later.do("page.dialog", name="lessons", address="")
    assert f"{course()[6].title}✓ Done{course()[7].title}1 of 3" in later.text("course")
    assert later.do("lessons.begin", value="7").text("lesson-place") == "Lesson 7, page 2 of 3"
    assert later.visit("lesson=2").text("lesson-answer") == ""
    assert later.visit("lesson=6&page=3").text("lesson-answer").startswith("Correct.")
    assert later.send("lessons.forget").news["progress"] is None
    assert later.text("lesson-answer") == ""
    assert "Done" not in later.text("course")


def test_a_clicker_reveals_then_steps_then_turns(lab):
    lab = lab("lesson=8&page=6")
    assert lab.do("lessons.proceed").text("lesson-answer").startswith("No. ")
    assert lab.do("lessons.proceed").scene.page == 1
    updates = []
    while not lab.lab.ended:
        subject = lab.do("lessons.proceed").lab.subject
        updates.append(subject.run.updates_at(subject.step))
    assert (updates[:5], lab.scene.page) == ([1, 2, 3, 4, 5], 1)
    assert lab.do("lessons.proceed").scene.page == 7
    assert lab.visit("lesson=8&page=1").do("lessons.onward").scene.page == 7


def test_a_clicker_gets_through_the_whole_course_and_ends_at_the_list(lab):
    lab, seen = lab("lesson=1"), []
    while "open" not in lab.news and len(seen) < 4 * len(places()):
        seen.append((lab.scene.lesson, lab.scene.page))
        if "playing" in lab.send("lessons.proceed").flags:
            lab.do("lessons.proceed")
    assert (list(dict.fromkeys(seen)), lab.news.get("open")) == (places(), "lessons")


def test_the_last_page_leads_to_scenes_that_open(lab):
    links = page_at(*places()[-1]).links
    assert links
    for link in links.values():
        opened = lab("lesson=11&page=4").do("lessons.explore", value=link)
        assert (opened.scene.lesson, opened.scene.hide, opened.message) == (0, (), "")


def test_a_term_opens_the_glossary_at_its_entry(lab):
    lab = lab("lesson=1").send("lessons.define", value="dot product")
    assert (lab.news["open"], lab.news["focus"]) == ("glossary", "term-dot-product")
    assert "dot productMultiply two vectors" in lab.text("glossary")
    assert "$" not in lab.text("glossary")
