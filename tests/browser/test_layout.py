"""The first screen, and what stays in sight and in place."""

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.figures.views import VIEWS
from tests.browser.seeing import Sight, choose_data, expect_data, go, press, settled, weights

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PLACES = """() => [...document.querySelectorAll("main :is(canvas, input, button, select)")]
    .filter((element) => element.offsetParent)
    .map((element) => [element.outerHTML.slice(0, 50), element.getBoundingClientRect().y])
    .map(([name, y]) => `${name.replace(/ (min|max|step|aria|style|width).*/, "")} ${y}`)"""


def expect_in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def test_the_introduction_reads_while_python_loads_and_then_gets_out_of_the_way(visit):
    page = visit(wait=False, **PROJECTOR)
    held = []
    page.context.route("**/*.wasm*", lambda route: held.append(route))
    page.reload()
    expect_in_sight(page, "#intro", "#poster", "#equation-line", "#mistakes", "#play")
    press(page, "Start the lessons")
    while not held:
        page.wait_for_timeout(50)
    held[-1].continue_()
    page.context.unroute("**/*.wasm*")
    expect(page.locator("#lesson")).to_be_visible(timeout=60_000)
    expect(page.locator("#intro")).to_be_hidden()

    page.goto(page.url.partition("#")[0])
    page.wait_for_selector("body[data-state=ready]")
    expect(page.locator("#intro")).to_be_hidden()
    expect(visit("data=and").locator("#intro")).to_be_hidden()


def test_play_thumbnails_charts_and_the_figure_alone(visit):
    page = visit(**PROJECTOR)
    press(page, "Play")
    expect(page.locator("#outcome")).to_contain_text("Converged", timeout=20_000)
    expect(page.locator("#mistakes")).to_have_text("0 mistakes")
    press(page, "Reset")
    assert weights(page) == [1, 2, -1]

    page.click("#data")
    drawn = "async (images) => Promise.all(images.map((i) => i.decode().then(() => i.src)))"
    assert len(set(page.locator("#examples img").evaluate_all(drawn))) == len(CATALOGUE)
    page.keyboard.press("Escape")
    choose_data(page, "xor")
    expect_data(page, "xor")

    press(page, "Training")
    press(page, "Open the training chart large")
    expect(page.locator("#figure-words")).to_contain_text("A chart by pass")
    page.get_by_role("radio", name="Plane").check()
    expect(page.locator("#figure-words")).to_contain_text("The plane")
    press(page, "Open the training chart large")
    expect(page.get_by_role("button", name="Close the chart")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#figure-words")).to_contain_text("The plane")
    press(page, "Figure only")
    expect(page.locator("#w1")).to_be_hidden()
    assert page.locator("#figure").bounding_box()["width"] == 1280
    expect_in_sight(page, "#figure", "#play", "#mistakes")
    press(page, "Show the controls")
    expect(page.locator("#w1")).to_be_visible()


@pytest.mark.parametrize("width", [1280, 834])
def test_nothing_jumps_during_a_drag(visit, width):
    page = visit(viewport={"width": width, "height": 720})
    for link in ("selected=0&panel=show", "data=iris&scale=1&w=1,1&b=0&test=30&panel=setup"):
        go(page, link)
        sight, before = Sight(page), page.evaluate(PLACES)
        page.mouse.move(*sight.tip)
        page.mouse.down()
        for by in ((-131, 77), (-90, -113), (57, 91), (3, 2)):
            page.mouse.move(*(sight.tail + np.array(by)), steps=2)
            settled(page)
            assert page.evaluate(PLACES) == before
        page.mouse.up()


def test_on_a_phone_the_essentials_share_the_screen_and_what_is_opened_comes_into_view(visit):
    page = visit(**PHONE)
    expect_in_sight(page, "#intro", "#figure", "#mistakes", "#play")
    page.tap("[value=learn]")
    expect_in_sight(page, "#timeline", "#history", "#figure", "#play")
    go(page, "data=and&w=1,1&b=-2")
    page.evaluate("scrollTo(0, 0)")
    page.touchscreen.tap(*Sight(page).tail.tolist())
    expect_in_sight(page, "#point", "#figure")

    go(page, "data=xor")
    tops = set()
    for view in page.locator("#view label").all():
        view.tap()
        settled(page)
        tops.add(page.evaluate("figure.getBoundingClientRect().y + scrollY"))
    assert max(tops) - min(tops) < 1
    go(page, "lesson=9")
    press(page, "Next")
    expect_in_sight(page, "#morph", "header", "#figure", "#lesson-text")

    for width in (360, 320):
        page.set_viewport_size({"width": width, "height": 640})
        links = [f"data=five&view={view}&selected=1&panel=learn" for view in VIEWS]
        for link in (
            *links,
            "data=species&panel=setup",
            "data=moons&n=9000&panel=show",
            "lesson=8",
        ):
            go(page, link)
            assert page.evaluate("document.documentElement.scrollWidth") == width, link


def test_a_long_formula_scrolls_by_itself(visit):
    formula = "%2B".join(f"w_{i}x_{i}" for i in range(1, 10))
    page = visit(f"data=and&instructions=Solve%20${formula}=0$%20and%20$$\\sum_i%20x_i$$", **PHONE)
    expect(page.locator("#scene-instructions math[display=block]")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
