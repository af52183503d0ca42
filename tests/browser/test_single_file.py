"""The lab as one HTML file, opened from the disk."""

import re

from playwright.sync_api import expect

from perceptron.figures.views import VIEWS
from perceptron.site import single_file


def open_file(page, file, link):
    page.goto(f"{file.as_uri()}#{link}")
    expect(page.locator("body")).to_have_attribute("data-state", "ready", timeout=60_000)


def test_it_needs_nothing_else_and_shares_no_address_of_its_own(visit, site, tmp_path):
    file = tmp_path / "my lab (1).html"
    file.write_bytes((site / single_file.NAME).read_bytes())
    assert file.stat().st_size < 25_000_000
    page = visit(wait=False)
    page.goto("about:blank")
    page.context.set_offline(True)
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    open_file(page, file, "lesson=10")
    expect(page.locator("#lesson math").first).to_be_attached()
    assert page.evaluate("document.fonts.check('16px Inter') && document.fonts.size") == 2
    for view in VIEWS:
        words = page.text_content("#figure-words")
        page.evaluate("(link) => { location.hash = link }", f"data=iris&view={view}")
        expect(page.locator("#figure-words")).not_to_have_text(words)

    page.click("header [data-opens=share] >> nth=0")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save a scene file").click()
    assert "iris" in saved.value.path().read_text()
    assert "file:" not in saved.value.path().read_text()
    assert (page.input_value("#link"), page.input_value("#embed")) == ("", "")
    assert [url for url in asked if not url.startswith(("data:", "blob:", file.as_uri()))] == []


def test_a_copy_saved_from_a_site_shares_links_to_that_site(visit, site_url, tmp_path):
    page = visit("data=and&title=private")
    page.click("header [data-opens=share] >> nth=0")
    page.get_by_text("Take the lab with you").click()
    with page.expect_download() as saved:
        page.click("#save-single-file")
    file = tmp_path / saved.value.suggested_filename
    saved.value.save_as(file)
    assert file.read_bytes().endswith(f'<meta id="hosted-at" content="{site_url}">'.encode())

    open_file(page, file, "data=xor")
    page.click("header [data-opens=share] >> nth=0")
    expect(page.locator("#link")).to_have_value(re.compile(f"^{site_url}#v=1&data=xor"))
    expect(page.locator("#single-file")).to_be_hidden()
