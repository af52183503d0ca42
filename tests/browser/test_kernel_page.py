"""The kernel rule, chosen and run through the controls."""

from playwright.sync_api import expect

from tests.browser.seeing import press


def test_a_kernel_solves_xor_and_the_weights_come_back_with_undo(visit):
    page = visit("data=xor&panel=learn")
    page.select_option("#rule", "kernel")
    expect(page.locator("#w1")).to_be_hidden()
    expect(page.get_by_role("button", name="random")).to_be_hidden()
    press(page, "To the end")
    expect(page.locator("#mistakes")).to_have_text("0 mistakes")
    expect(page.locator("#symbols")).to_contain_text("(1, 1, 1, 1)")
    press(page, "Undo")
    expect(page.locator("#w1")).to_have_value("0.3")
    expect(page.locator("#symbols")).to_be_hidden()
