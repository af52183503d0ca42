"""The address, the share dialog and the exports."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.seeing import (
    Sight,
    choose_data,
    drag,
    expect_data,
    image_of,
    open_share,
    pixels_of,
    press,
    settled,
    weights,
)


def test_a_reload_loses_nothing_and_dragging_adds_no_history(visit):
    page = visit("data=admission&panel=learn")
    entries, sight = page.evaluate("history.length"), Sight(page)
    drag(page, sight.tip, sight.tip + np.array([-200, 90]))
    page.get_by_label("Add ● admitted").check()
    page.mouse.click(700, 560)
    press(page, "Step")
    page.wait_for_url("**/#*edits=*step=*")
    shown, picture = weights(page), image_of(page)
    page.reload()
    page.wait_for_selector("body[data-state=ready]")
    assert weights(page) == shown
    assert (abs(image_of(page).astype(int) - picture).max(axis=2) > 60).mean() < 0.001
    assert page.evaluate("history.length") == entries


def test_back_returns_from_other_data_to_the_work_before_it(visit):
    page = visit("points=3,3,1;1,1,-1")
    page.fill("#w1", "4")
    page.wait_for_url("**/#*w=4,*")
    choose_data(page, "xor")
    page.wait_for_url("**/#*data=xor*")
    page.go_back()
    expect_data(page, "own")
    assert weights(page) == [4, 0, 0]


def test_an_exercise_is_made_copied_and_embedded(visit, site_url):
    page = visit("data=and", permissions=["clipboard-read", "clipboard-write"])
    open_share(page)
    page.fill("#title", '<img src=x> "AND"')
    page.fill("#instructions", "Find weights.\nNo training!")
    page.get_by_role("dialog").get_by_label("Training", exact=True).check()
    page.wait_for_function("() => document.getElementById('link').value.includes('hide=learn')")
    assert (
        page.get_by_alt_text("QR code").evaluate("async (i) => (await i.decode(), i.width)") > 200
    )
    press(page, "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#link")

    course = page.context.new_page()
    blank = {"content_type": "text/html", "body": '<link rel="icon" href="data:,">'}
    course.route("**/course", lambda route: route.fulfill(**blank))
    course.goto(site_url + "course")
    course.evaluate("(html) => { document.body.innerHTML = html; }", page.input_value("#embed"))
    frame = course.frame_locator("iframe")
    expect(frame.locator("#scene-title")).to_have_text('<img src=x> "AND"', timeout=60_000)
    expect(frame.get_by_role("button", name="Training", exact=True)).to_be_hidden()
    for part in ("#figure", "#b", "#mistakes"):
        expect(frame.locator(part)).to_be_in_viewport(ratio=1)
    overflow = "(root) => [root.scrollWidth, root.scrollHeight]"
    assert frame.locator("html").evaluate(overflow) == [834, 504]


def test_every_export_downloads(visit):
    page = visit("data=nand&w=0,0&step=6")
    settled(page)
    open_share(page)

    def saved(button):
        with page.expect_download() as download:
            press(page, button)
        return download.value.path()

    png = np.array(Image.open(saved("Figure (PNG)")).convert("RGB"))
    assert png.shape[1] == 2400
    assert len(pixels_of(png[:50], "class1")) > 200, "the legend is written on it"
    assert ">new w" in saved("Figure (SVG)").read_text("utf-8")
    assert saved("Data (CSV)").read_text("utf-8-sig").startswith("x₁,x₂,label\n0,0,class 1\n")
    assert len(saved("Trace (CSV)").read_text("utf-8-sig").splitlines()) == 8
    assert "STEPS = 6" in saved("Python script").read_text("utf-8")
