"""A network, chosen, shaped and rescued through the controls."""

from playwright.sync_api import expect

from tests.browser.seeing import press


def test_a_network_that_starts_at_zero_is_told_why_it_fails_and_then_learns_xor(visit):
    page = visit("data=xor&panel=learn&passes=400")
    page.select_option("#rule", "backprop")
    page.get_by_label("Second layer").select_option(label="3")
    expect(page.get_by_label("Hidden neurons")).to_have_value("4,3")
    press(page, "zero")
    press(page, "To the end")
    expect(page.locator("#outcome")).to_contain_text("began identical")
    press(page, "Start from random weights")
    press(page, "To the end")
    expect(page.locator("#outcome")).to_contain_text("Every training point is right")
    expect(page.locator("#mistakes")).to_have_text("0 mistakes")
