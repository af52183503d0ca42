"""Many runs, on the built site."""

import csv

from playwright.sync_api import expect

from perceptron import trials
from tests.browser.seeing import press, settled


def test_runs_can_be_stopped_saved_and_tapped_and_are_those_of_the_library(visit):
    page = visit("data=target&n=10&panel=learn&runs=10000")
    press(page, "Many runs")
    press(page, "Stop")
    expect(page.locator("#runs-results")).to_contain_text("Stopped")
    page.fill("#runs", "60")
    page.press("#runs", "Enter")
    expect(page.locator("#figure-words")).to_contain_text("Within their bound: 60 of 60")
    with page.expect_download() as download:
        press(page, "Save as CSV")
    with download.value.path().open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    found = trials(n=10, runs=60)
    assert [int(row["updates"]) for row in rows] == found.updates.tolist()
    assert [float(row["error on fresh points"]) for row in rows] == found.error.tolist()

    page.click("#figure", position={"x": 110, "y": 300})
    page.wait_for_url("**/#*seed=*")
    settled(page)
    updates = found.updates[int(page.input_value("#seed"))]
    expect(page.locator("#outcome")).to_contain_text(f"Converged after {updates} update")
    page.go_back()
    expect(page.locator("#figure-words")).to_contain_text("60 runs")
