"""Setting an exercise through the controls, and doing it."""

from playwright.sync_api import expect

from tests.browser.seeing import go, open_share, press, settled


def test_an_exercise_is_set_tried_and_done(visit):
    page = visit("data=and&w=1,-1&b=0")
    open_share(page)
    press(page, "Set homework")
    page.fill("#builder-about-title", "Week 1")
    page.get_by_label("Add a part").select_option("goal")
    page.fill("#builder-text", "Make <b>AND</b>.")
    press(page, "Add a condition")
    expect(page.locator("#builder-warnings")).to_contain_text("no line through the origin")
    page.get_by_label("Condition 2: value").fill("-3/2")
    page.keyboard.press("Enter")
    expect(page.locator("#builder-warnings")).to_be_empty()
    page.get_by_label("Add a part").select_option("number")
    page.get_by_label("Ask for").select_option("margin")
    press(page, "Try it as a student")
    page.fill("#homework-number", "0.5")
    page.get_by_role("button", name="Check").dispatch_event("click")  # The field keeps the focus.
    expect(page.locator("#homework-feedback")).to_contain_text("too large")
    press(page, "Back to editing")
    settled(page)

    go(page, page.input_value("#builder-link").partition("#")[2])
    expect(page.locator("#homework-text")).to_have_text("Make <b>AND</b>.")
    page.fill("#w2", "1")
    page.fill("#b", "-1.5")
    expect(page.locator("#homework-feedback")).to_contain_text("Right")
    press(page, "Part 2")
    expect(page.locator("#homework-number")).to_have_value("")
    page.fill("#homework-number", "0.35")
    page.keyboard.press("Enter")
    expect(page.locator("#homework-standing")).to_contain_text("So far: 2 of 2")
    kept = page.evaluate("JSON.parse(localStorage['perceptron-lab:homework'])")
    assert {"w=1,1&b=-1.5", "0.35"} <= {*kept.values()}
