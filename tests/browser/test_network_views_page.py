"""A network, rewired and folded through the controls."""

from playwright.sync_api import expect

from tests.browser.seeing import press


def test_the_gates_are_rewired_by_keyboard_and_field_and_come_back_with_undo(visit):
    page = visit("data=and&view=network")
    press(page, "Two layers solve XOR")
    expect(page.locator("#figure-words")).to_contain_text("h₁ is OR")
    for key in ("Enter", "Enter", "Enter", "Enter", *["ArrowDown"] * 3):
        page.press("#figure", key)
    expect(page.locator("#b")).to_have_value("-1.25")
    expect(page.locator("#figure-words")).to_contain_text("h₁ is AND")
    page.select_option("#node", label="o")
    expect(page.locator("#b")).to_have_value("-1.5")
    page.fill("#b", "5")
    expect(page.locator("#figure-words")).to_contain_text("o is always 1")
    press(page, "Undo")
    expect(page.locator("#b")).to_have_value("-1.5")
    page.check("#view [value=sheet]")
    page.fill("#fold", "1")
    expect(page.locator("#figure-words")).to_contain_text("Stage 1 of 2")
