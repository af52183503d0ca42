"""The whole course, played through the controls, on a projector and in a course page's frame."""

import io
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from perceptron.lab.lessons.course import course
from tests.browser.seeing import go, press

OUT_OF_SIGHT = """() => {
    const found = [];
    // Under the editor, the details of a run may scroll. The code and the verdict must show.
    const hasEditor = !document.getElementById("own-rule").hidden;
    const [scroller, details] = hasEditor ? [".side", "#code-results, .panel"] : [null, null];
    const edge = (selector, side) => document.querySelector(selector).getBoundingClientRect()[side];
    const covered = edge("#editor", "bottom") - edge("#editor + .row", "top");
    if (covered > 1) found.push(`the buttons cover ${covered} of the code`);
    if (edge("#lesson-bar", "top") < edge(".side", "top") - 1) found.push("Next has scrolled away");
    for (const box of [document.documentElement, ...document.querySelectorAll(".side, .weights")]) {
        const { scrollHeight, clientHeight, scrollWidth, clientWidth } = box;
        const over = Math.max(scrollHeight - clientHeight, scrollWidth - clientWidth);
        if (box.matches(scroller)) continue;
        if (over > 1) found.push(`${box.className || "the page"} overflows by ${over}`);
    }
    const parts = "button, input, select, canvas, math, #code-verdict";
    for (const part of document.querySelectorAll(`main :is(${parts})`)) {
        const { top, right, bottom, width } = part.getBoundingClientRect();
        if (part.parentNode.closest(details) && part.id !== "code-verdict") continue;
        if (width && (top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1)) {
            found.push(part.outerHTML.slice(0, 60));
        }
    }
    const figure = document.getElementById("figure").getBoundingClientRect();
    if (figure.height < 0.55 * innerHeight) found.push(`the figure is ${figure.height} high`);
    return found;
}"""


def operate(page, step):
    if "button" in step:
        for _ in range(step.get("times", 1)):
            press(page, step["button"])
        return
    if step["control"] == "source":
        page.locator("#editor .cm-content").fill(step["value"])
        return
    control = page.locator(f"[data-setting={step['control']}]:visible:not(output)").last
    kind = control.evaluate("control => control.type")
    if kind == "checkbox":
        control.set_checked(step["value"] == "true")
    elif kind == "select-one":
        control.select_option(step["value"])
    else:
        control.fill(step["value"])


def states(page, written):
    """Put a page through each of its states, and name them."""
    result = page.locator("#lesson-result")
    assert page.text_content("#message-text") == result.text_content() == ""
    assert page.is_hidden("#unsuited-why")
    yield "as it opens"
    if written.question:
        page.locator("#lesson-question button").nth(written.right % len(written.answers)).click()
        page.wait_for_selector("#lesson-answer :text('Not quite.')")
        yield "answered"
    if written.challenge:
        page.click("#lesson-hint summary")
        yield "with its hint"
        if "learn" in written.show and "rule=own" not in written.scene:
            press(page, "Step")
            page.wait_for_selector("#arithmetic p, #outcome p")
            yield "after a step"
        for step in written.solution:
            operate(page, step)
        result.get_by_text("✓ Done.").wait_for()
        if {"button": "To the end"} in written.solution:
            page.wait_for_selector("#outcome p", state="attached")
        yield "done"


def walk(page):
    """Every state of every page, from the start of lesson 1."""
    for number, lesson in course().items():
        for position, written in enumerate(lesson.pages, 1):
            place = f"Lesson {number}, page {position} "
            expect(page.locator("#lesson-place")).to_contain_text(place)
            yield from (place + state for state in states(page, written))
            page.click("[data-action='lessons.onward']")


@pytest.mark.parametrize(("width", "height", "presenter"), [(1280, 720, True), (834, 504, False)])
def test_every_page_fits_and_every_challenge_can_be_solved(visit, width, height, presenter):
    page = visit("lesson=1", viewport={"width": width, "height": height})
    page.click("[data-opens=help]")
    page.set_checked("#presenter", presenter)
    page.keyboard.press("Escape")
    assert {state: found for state in walk(page) if (found := page.evaluate(OUT_OF_SIGHT))} == {}
    expect(page.locator("#course").get_by_text("✓ Done")).to_have_count(len(course()))


def test_a_clicker_the_glossary_and_progress_that_outlives_the_tab(visit):
    page = visit("lesson=4")
    page.keyboard.press("PageDown")
    expect(page.locator("#lesson-answer")).to_contain_text("It slides the way the arrow points.")
    page.keyboard.press("PageDown")
    expect(page.locator("#lesson-place")).to_have_text("Lesson 4, page 2 of 4")
    press(page, "length")
    expect(page.locator("#term-length")).to_be_focused()
    expect(page.locator("#term-length")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.keyboard.press("PageUp")
    expect(page.locator("#lesson-place")).to_have_text("Lesson 4, page 1 of 4")

    other = page.context.new_page()
    other.goto(page.url.partition("#")[0] + "#lesson=4")
    expect(other.locator("#lesson-answer")).to_contain_text("It slides", timeout=60_000)
    press(other, "Free lab")
    expect(other.locator("#data")).to_be_visible()
    other.keyboard.press("PageDown")
    expect(other.locator("#arithmetic")).to_contain_text("Point 17")


def test_a_teachers_text_is_typeset_and_runs_in_its_own_direction(visit):
    page = visit("instructions=" + quote("**Find** $w^T x$ <img src=x>\n\nשלום $b$"))
    english, hebrew = page.locator("#scene-instructions p").all()
    expect(english).to_have_text("Find wTx <img src=x>")
    base, power = (letter.bounding_box() for letter in english.locator("msup mi").all())
    assert power["y"] + power["height"] < base["y"] + base["height"] - 2
    assert hebrew.evaluate("p => getComputedStyle(p).direction") == "rtl"

    go(page, "instructions=" + quote(r"$\begin{bmatrix} 1 \\ 2 \\ 3 \end{bmatrix}$"))
    matrix = Image.open(io.BytesIO(page.locator("mtable").screenshot())).convert("L")
    inked = np.asarray(matrix) < 200
    assert min(inked[:, side].any(axis=1).mean() for side in (np.s_[:3], np.s_[-3:])) > 0.9
