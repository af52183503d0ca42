"""The plane, by mouse, field and keyboard."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.seeing import (
    Sight,
    choose_data,
    drag,
    go,
    image_of,
    pixels_of,
    press,
    settled,
    weights,
)


def assert_right_angle(sight):
    assert (sight.arrow_degrees - sight.line_degrees) % 180 == pytest.approx(90, abs=1.5)


@pytest.mark.parametrize("density", [1, 2])
def test_setosa_is_separated_by_dragging_the_arrow(visit, density):
    page = visit(device_scale_factor=density)
    choose_data(page, "iris")
    expect(page.locator("#mistakes")).to_have_text("33 mistakes")
    before = Sight(page)
    assert_right_angle(before)

    target = before.tail + np.array([-120, 70])
    drag(page, before.tip, target)
    expect(page.locator("#mistakes")).to_have_text("0 mistakes")
    turned, w = Sight(page), weights(page)[:2]
    assert_right_angle(turned)
    assert turned.tail == pytest.approx(before.tail, abs=1.5)
    assert turned.tip == pytest.approx(target, abs=12)

    heading = np.radians(turned.line_degrees)
    on_line = turned.tail - 200 * np.array([np.cos(heading), np.sin(heading)])
    drag(page, on_line, on_line + np.array([90, -20]))
    slid = Sight(page)
    assert np.linalg.norm(slid.tail - turned.tail) > 50
    assert slid.line_degrees == pytest.approx(turned.line_degrees, abs=0.3)
    assert weights(page)[:2] == w
    box = page.locator("#figure").bounding_box()
    assert image_of(page).shape[1] == pytest.approx(density * box["width"], abs=1)


def test_the_page_is_laid_out_while_python_loads_and_input_is_kept(visit):
    page = visit(wait=False)
    held = []
    page.context.route("**/*.wasm*", lambda route: held.append(route))
    page.reload()
    expect(page.locator("#equation-line")).to_have_text("z = 1·x₁ + 2·x₂ − 1")
    expect(page.locator("#loading")).to_be_visible()
    assert page.evaluate("poster.naturalWidth") > 0
    choose_data(page, "and")
    page.fill("#w1", "7")
    while not held:
        page.wait_for_timeout(50)
    assert page.get_attribute("body", "data-state") == "loading"
    held[-1].continue_()
    page.wait_for_selector("body[data-state=ready]")
    expect(page.locator("#equation-line")).to_have_text("z = 7·x₁ + 0.8·x₂ − 0.55")


def test_fields_sliders_and_undo(visit):
    page = visit("data=and&w=1,1&b=-1.5")
    page.fill("#w1", "2")
    page.get_by_label("b slider").fill("-2.5")
    assert weights(page) == [2, 1, -2.5]
    page.fill("#w2", "two")
    expect(page.get_by_role("alert")).to_contain_text("“two” is not a number")
    expect(page.locator("#w2")).to_have_attribute("aria-invalid", "true")
    page.focus("#figure")
    assert weights(page) == [2, 1, -2.5]
    page.keyboard.press("Control+z")
    assert weights(page) == [2, 1, -1.5]
    press(page, "Redo")
    assert weights(page) == [2, 1, -2.5]
    for part in ("#figure", "#equation-line", "#b"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_points_by_mouse(visit):
    page = visit("data=blank")
    page.get_by_label("Add ● class 1").check()
    page.mouse.click(600, 200)
    expect(page.locator("#accuracy")).to_have_text("of 1 point")
    page.get_by_label("Move").check()
    page.mouse.move(600, 200)
    expect(page.locator("#figure")).to_have_css("cursor", "move")
    drag(page, (600, 200), (300, 550))
    expect(page.locator("#mistakes")).to_have_text("1 mistake")
    press(page, "Relabel")
    expect(page.locator("#mistakes")).to_have_text("0 mistakes")
    press(page, "Delete")
    expect(page.locator("#figure-words")).to_contain_text("no points")


def test_the_keyboard_moves_the_arrow_the_line_and_a_point(visit):
    page = visit("w=1,2&b=-1")
    page.focus("#figure")
    page.keyboard.press("ArrowRight")
    turned = weights(page)
    assert (turned[0] > 1, turned[1]) == (True, 2)
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_have_text("Holding the line.")
    page.keyboard.press("ArrowUp")
    slid = weights(page)
    assert (slid[:2], slid[2] < turned[2]) == (turned[:2], True)
    for key in ("n", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text(re.compile(r"Point 1 x = \(3\.\d+, 2\)"))
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Hold the next thing")


def test_training_steps_plays_pauses_and_scrubs(visit):
    page = visit("points=3,3,1;4,3,1;1,1,-1")
    press(page, "Training")
    page.select_option("#order", "restart")
    for _ in range(3):
        press(page, "Step")
    assert weights(page) == [1, 1, -1]
    press(page, "To the end")
    expect(page.locator("#outcome")).to_contain_text("Converged after 7 updates")
    assert weights(page) == [1, 1, -3]
    page.fill("#timeline", "1")
    assert weights(page) == [3, 3, 1]
    page.locator("#trace button").nth(3).click()
    assert weights(page) == [0, 0, -2]
    page.check("#code")
    expect(page.locator("#source")).to_contain_text("def update(")
    assert len(pixels_of(image_of(page, "history"), "ink")) > 100

    go(page, "data=moons&n=100000&panel=learn")
    press(page, "To the end")
    press(page, "Pause")
    settled(page)
    step = page.input_value("#step")
    page.wait_for_timeout(300)
    assert page.input_value("#step") == step != "0"

    choose_data(page, "five")
    press(page, "Play")
    expect(page.locator("#outcome")).to_contain_text("Converged", timeout=30_000)
    expect(page.locator("#original-units")).to_have_text("z = 2·x₁ + 1·x₂ + 3")
