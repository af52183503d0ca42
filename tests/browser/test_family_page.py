"""The perceptron's relatives on the built site, where each is downloaded when it is chosen."""

from playwright.sync_api import expect

from tests.browser.seeing import press
from tests.lab.driver import Driver

NOISY = "data=blobs&n=40&seed=23&gap=0&noise=0.7&w=0,0&b=0&passes=7&panel=learn"


def test_each_rule_is_chosen_run_and_rewound_as_in_cpython(visit):
    page, here = visit(NOISY), Driver(NOISY)
    for rule in ("averaged", "voted", "margin", "passive-aggressive", "adaline"):
        page.select_option("#rule", rule)
        press(page, "To the end")
        here.set("rule", rule).do("play.finish")
        expect(page.locator("#outcome")).to_have_text(here.text("outcome"))
        page.click("[data-action='play.back']")
        expect(page.locator("#arithmetic")).to_have_text(here.do("play.back").text("arithmetic"))
    page.fill("#passes", "2o")
    page.press("#passes", "Enter")
    expect(page.locator("#message-text")).to_contain_text("“Most passes” keeps")
