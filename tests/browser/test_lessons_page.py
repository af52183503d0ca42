"""The whole course, played through the controls."""

from playwright.sync_api import expect

from perceptron.lab.lessons.course import course, page_at, places
from tests.browser.seeing import press, settled


def operate(page, step):
    if "button" in step:
        for _ in range(step.get("times", 1)):
            press(page, step["button"])
        return
    control = page.locator(f"[data-setting={step['control']}]:visible:not(output)").last
    kind = control.evaluate("control => control.type")
    if kind == "checkbox":
        control.set_checked(step["value"] == "true")
    elif kind == "select-one":
        control.select_option(step["value"])
    else:
        control.fill(step["value"])


def test_every_challenge_starts_unsolved_and_can_be_solved(visit):
    page = visit()
    expect(page.locator("#lesson")).to_be_hidden()
    press(page, "Lessons")
    press(page, course()[1].title)
    for lesson, number in places():
        written, result = page_at(lesson, number), page.locator("#lesson-result")
        expect(page.locator("#lesson-place")).to_contain_text(f"Lesson {lesson}, page {number} ")
        settled(page)
        expect(page.locator("#message-text")).to_be_empty()
        expect(page.locator("#unsuited-why")).to_be_hidden()
        expect(result).to_be_empty()
        press(page, written.answers[written.right - 1])
        expect(page.locator("#lesson-answer")).to_have_text(f"Correct. {written.because}")
        for step in written.solution:
            operate(page, step)
        expect(result).to_contain_text(written.praise, timeout=20_000)
        page.keyboard.press("PageDown")
    press(page, "Free lab")
    expect(page.locator("#lesson")).to_be_hidden()
    expect(page.locator("#data")).to_be_visible()


def test_a_lesson_opens_from_a_link_goes_back_and_is_not_met_by_changing_the_data(visit):
    page = visit("lesson=4&page=2")
    page.keyboard.press("PageUp")
    expect(page.locator("#lesson-place")).to_have_text("Lesson 4, page 1 of 2")
    expect(page.locator("#w1")).to_be_hidden()
    page.evaluate("location.hash = 'lesson=4&edits=7:;15:;16:;14:;13:;12:;11:;10:;9:;8:'")
    expect(page.locator("#mistakes")).to_have_text("0 mistakes")
    expect(page.locator("#lesson-result")).to_be_empty()
