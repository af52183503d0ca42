"""Every view, on the built site."""

import numpy as np
from playwright.sync_api import expect

from perceptron.figures.views import VIEWS
from tests.browser.seeing import choose_data, drag, go, image_of, settled
from tests.lab.driver import Driver
from tests.lab.sharing.test_links import EXAMPLES


def test_each_view_loads_when_opened_and_follows_the_weights(visit):
    page = visit("data=xor&derived=none&beside=1")
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    for number, (view, title) in enumerate(list(VIEWS.items())[1:]):
        if view == "images":  # These points are not pictures.
            expect(page.get_by_role("radio", name=title)).to_have_count(0)
            continue
        page.get_by_role("radio", name=title, exact=True).check()
        if view == "space":
            page.click("#unsuited-offer")
            expect(page.locator("#derived")).to_have_value("product")
        settled(page)
        assert any(view in url for url in fetched)
        before = [image_of(page, canvas) for canvas in ("figure", "companion")]
        page.fill("#w1", str(-2 - number))
        settled(page)
        for canvas, image in zip(("figure", "companion"), before, strict=True):
            assert not np.array_equal(image_of(page, canvas), image), (view, canvas)
        choose_data(page, "and")


def test_orbiting_by_mouse_keys_and_button(visit):
    page = visit("data=blobs3")
    seen = [image_of(page)]
    for move in (
        lambda: drag(page, (60, 160), (160, 190)),
        lambda: page.get_by_role("button", name="Edge-on").click(),
        lambda: [page.press("#figure", key) for key in ("Enter", "ArrowLeft", "ArrowUp")],
    ):
        move()
        settled(page)
        assert not np.array_equal(image_of(page), seen[-1])
        seen.append(image_of(page))
    assert "orbit=" in page.url


def test_the_browser_and_cpython_agree_on_every_frozen_link(visit):
    page = visit("data=blank&b=9")
    for example in EXAMPLES:
        go(page, example["link"])
        here = Driver(example["link"])
        for readout in ("equation-line", "mistakes"):
            expect(page.locator(f"#{readout}")).to_have_text(here.text(readout))
        expect(page.locator("#message-text")).to_be_empty()
