"""Pinning a run, on the built site."""

from playwright.sync_api import expect

from tests.browser.seeing import image_of, pixels_of, settled


def test_a_pinned_run_keeps_its_line_and_its_curve_until_it_is_removed(visit):
    page = visit("data=moons&n=60&test=30&passes=5&panel=learn")

    def pinned_pixels():
        page.locator("#history").scroll_into_view_if_needed()
        settled(page)
        return [len(pixels_of(image_of(page, name), "class5")) for name in ("figure", "history")]

    page.click("#pin")
    page.select_option("#rule", "averaged")
    expect(page.locator("#pinned")).to_contain_text("A: perceptron rule. In pass 5: training error")
    assert min(pinned_pixels()) > 50
    assert "pinned=rule=perceptron" in page.url
    page.get_by_role("button", name="Remove A").click()
    expect(page.locator("#pinned")).to_be_hidden()
    expect(page.locator("#pin")).to_be_focused()
    assert pinned_pixels() == [0, 0]
