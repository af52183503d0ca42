"""Your turn, with the keyboard and the mouse."""

from playwright.sync_api import expect

from tests.browser.seeing import press


def test_a_slip_is_named_and_then_mended(visit):
    page = visit("points=2,1,1;1,3,0&w=-1,1&b=-1&rate=0.5&panel=learn")
    press(page, "Your turn")
    page.locator("#turn").get_by_role("button", name="Update", exact=True).click()
    expect(page.get_by_label("New w₁")).to_be_focused()
    for text, key in (("0", "Tab"), ("3/2", "Tab"), ("-1", "Enter")):
        page.keyboard.type(text)
        page.keyboard.press(key)
    expect(page.locator("#turn-said")).to_contain_text("Is the bias forgotten?")
    page.keyboard.type("/2\n")
    expect(page.locator("#step")).to_have_value("1")
    expect(page.get_by_role("button", name="Next point").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#turn-given")).to_contain_text("w = (0, 1.5), b = −0.5")
    press(page, "Another one")
    expect(page.locator("#accuracy")).to_contain_text("4 points")
