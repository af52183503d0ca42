"""A finger on a phone does only what was meant."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.seeing import settled, weights
from tests.lab.driver import Driver

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LINK = "data=admission&panel=learn"


def swipe(page, start, by):
    """Real touch events, which the browser may take for scrolling."""
    session = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), *(("touchMove", n / 8) for n in range(1, 9))]:
        x, y = (start + share * np.array(by)).tolist()
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(40)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settled(page)


def place_of(page, index):
    box = page.locator("#figure").bounding_box()
    twin = Driver(LINK, (round(box["width"]), round(box["height"])))
    return twin.pixel_of(index) + np.array([box["x"], box["y"]])


def test_a_scroll_that_starts_near_a_point_scrolls_and_a_selected_point_moves(visit):
    page = visit(LINK, **PHONE)
    for offset in ((20, 0), (0, 0)):
        page.evaluate("scrollTo(0, 0)")
        swipe(page, place_of(page, 12) + offset, (0, -120))
        assert page.evaluate("scrollY") > 40
        assert page.url.endswith("#v=1&data=admission&w=1,2&b=-1&panel=learn")

    page.evaluate("scrollTo(0, 0)")
    settled(page)
    page.touchscreen.tap(*place_of(page, 12).tolist())
    expect(page.locator("#point-numbers")).to_contain_text("Point 13 x = (−4, −2.5)")
    revealed = page.evaluate("scrollY")
    swipe(page, place_of(page, 12), (0, -40))
    assert (page.evaluate("scrollY"), "edits=12:" in page.url) == (revealed, True)
    expect(page.locator("#data-name")).to_have_text("College admission (edited)")


def test_a_scroll_that_starts_on_a_slider_leaves_it_alone_and_a_slide_moves_it(visit):
    page = visit(LINK, **PHONE)
    slider = page.get_by_label("w₁ slider")

    def track():
        box = slider.bounding_box()
        return np.array([box["x"] + 0.85 * box["width"], box["y"] + box["height"] / 2])

    swipe(page, track(), (2, -90))
    assert (page.evaluate("scrollY") > 40, weights(page)[0], slider.input_value()) == (True, 1, "1")
    swipe(page, track(), (-120, 2))
    assert weights(page)[0] < 0
    page.touchscreen.tap(*track().tolist())
    assert weights(page)[0] > 3


def test_the_digits_come_when_chosen_and_a_finger_draws_one_without_scrolling(visit):
    link, page = "data=digits&step=20000", visit("data=and", **PHONE)
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.evaluate("(link) => { location.hash = link; }", link)
    expect(page.locator("#figure-words")).to_contain_text("Pictures of 8 by 8", timeout=30_000)
    assert any("digits" in url.rsplit("/", 1)[1] for url in fetched)
    settled(page)
    box = page.locator("#figure").bounding_box()
    pad = Driver(link, (round(box["width"]), round(box["height"]))).grip("the pen").pad
    swipe(page, np.array([box["x"] + pad.centre[0], box["y"] + pad.bottom - 10]), (0, -70))
    expect(page.locator("#figure-words")).to_contain_text("what it sees. It says 1.")
    assert page.evaluate("scrollY") == 0
    page.get_by_role("button", name="Next mistake").tap()
    expect(page.locator("#point-numbers")).to_contain_text("a mistake")
