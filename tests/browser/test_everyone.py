"""Screen readers, themes, projectors and phones."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron.figures.views import VIEWS
from tests.browser.seeing import Sight, go, image_of, open_share, pixels_of, press, settled, weights

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SCENES = [
    *(f"data=xor&view={view}&selected=1" for view in VIEWS),
    "data=blobs3&beside=1&panel=setup&title=A&instructions=B",
    "data=nand&w=0,0&step=9&panel=learn&code=1&pocket=1",
    "data=species&step=9&panel=learn",
    "panel=show&w=nonsense",
    "lesson=3&page=4&guess=1",
]


def violations(page):
    found = page.evaluate("(values) => axe.run({ runOnly: { type: 'tag', values } })", WCAG)
    return [(v["id"], node["target"]) for v in found["violations"] for node in v["nodes"]]


@pytest.mark.parametrize("device", [{"color_scheme": "light"}, {"color_scheme": "dark"} | PHONE])
def test_no_view_or_dialog_violates_wcag(visit, device):
    page = visit(**device)
    page.evaluate(AXE.read_text("utf-8"))
    for link in SCENES:
        go(page, link)
        assert violations(page) == [], link
        assert len(page.text_content("#figure-words")) > 40
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), link
    go(page, "panel=setup")
    for dialog in ("lessons", "share", "help", "typing", "data"):
        page.click(f"[data-opens={dialog}]:visible")
        settled(page)
        assert violations(page) == [], dialog
        page.keyboard.press("Escape")
    page.click("[data-opens=lessons]")
    press(page, "Glossary")
    expect(page.locator("#term-bias")).to_be_visible()
    assert violations(page) == [], "glossary"
    page.keyboard.press("Escape")
    page.set_input_files("#file", {"name": "t", "mimeType": "", "buffer": b"a,b,c\n1,2,x\n3,1,y\n"})
    expect(page.locator("#reading")).to_be_visible()
    assert violations(page) == []
    for place in through_homework(page) if "viewport" in device else ():
        settled(page)
        assert violations(page) == [], place
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), place


def through_homework(page):
    go(page, "data=species&turn=1")
    yield "your turn"
    go(page, "exercise=by-hand")
    page.fill("#homework-student", "ada")
    press(page, "Start")
    yield "a trace"
    press(page, "Part 3")
    page.locator("#homework .choices button").first.click()
    press(page, "Hand in")
    yield "hand in"
    code = page.input_value("#hand-in-code")
    page.keyboard.press("Escape")
    page.fill("#homework-student", "bo")
    page.keyboard.press("Enter")
    yield "whose answers"
    go(page, "data=and")
    open_share(page)
    press(page, "Set homework")
    page.get_by_text("Start from a lesson").click()
    page.get_by_label("Add a part").select_option("goal")
    yield "the builder"
    page.locator("#builder").get_by_label("Start from").select_option("by-hand")
    page.locator("#builder").get_by_role("button", name="Mark hand-ins").click()
    expect(page.locator("#marking-by")).to_contain_text("4 parts")
    pasted = {"name": "a", "mimeType": "", "buffer": f"{code} {code[:40]}".encode()}
    page.set_input_files("#hand-ins", pasted)
    expect(page.locator("#marks-table")).to_be_visible()
    yield "the marks"
    page.click("#marked-0")
    yield "one student"


def test_the_figure_follows_the_theme_and_presenter_mode_thickens_it(visit):
    page = visit(reduced_motion="reduce")
    thin = len(pixels_of(image_of(page), "b", largest=True))
    page.click("[data-opens=help]")
    page.check("#presenter")
    settled(page)
    assert len(pixels_of(image_of(page), "b", largest=True)) > 1.6 * thin
    page.select_option("#theme", "dark")
    page.reload()
    page.wait_for_selector("body[data-state=ready]")
    assert image_of(page)[0, 0].max() < 40
    assert page.evaluate("document.getAnimations().length") == 0


def swipe(page, *fingers):
    """Each finger goes from one place to another."""
    touch = page.context.new_cdp_session(page)
    for share in np.linspace(0, 1, 9):
        places = [np.add(start, share * np.subtract(end, start)) for start, end in fingers]
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)]
        kind = "touchMove" if share else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(30 if share else 200)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_phone_a_finger_drags_what_it_holds_and_otherwise_scrolls(visit):
    page = visit("panel=learn", device_scale_factor=3, **PHONE)
    sight = Sight(page)
    swipe(page, (sight.tip, sight.tip + np.array([10, -60])))
    assert weights(page)[1] > 3
    assert page.evaluate("scrollY") == 0

    swipe(page, ((150, 400), (110, 400)), ((200, 400), (260, 400)))
    page.wait_for_url("**/#*window=*")
    press(page, "Fit")
    held = weights(page)
    swipe(page, ((180, 450), (180, 250)))
    assert page.evaluate("scrollY") > 100
    assert weights(page) == held

    page.focus("#passes")
    expect(page.locator("#figure")).to_be_in_viewport(ratio=1)
    expect(page.locator("#passes")).to_be_in_viewport(ratio=1)
    page.get_by_label("Add ● admitted").check()
    page.touchscreen.tap(100, 100)
    expect(page.locator("#accuracy")).to_have_text("of 18 points")
