"""Printing to PDF, and measuring what is on the paper."""

import re

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.seeing import direction_of, go, open_share, pixels_of, press, settled

PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


class Paper:
    """The page as the printer would get it now."""

    def __init__(self, page, size="A4"):
        pdf = pypdfium2.PdfDocument(page.pdf(format=size, print_background=True))
        self.texts = [sheet.get_textpage().get_text_bounded() for sheet in pdf]
        self.image = np.array(pdf[0].render(scale=2.5).to_pil().convert("RGB"))
        kinds = [part.type for part in pdf[0].get_objects()]
        self.is_vector = pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds
        pdf.close()

    def angle(self):
        """Degrees between the arrow and the boundary."""
        arrow = pixels_of(self.image, "w", largest=True, thinnest=3, within=45)
        across, down = np.linalg.svd(arrow - arrow.mean(axis=0), full_matrices=False)[2][0]
        line = pixels_of(self.image, "ink", largest=True, within=45)
        return (np.degrees(np.arctan2(down, across)) - direction_of(line)) % 180


def asks_to_print(page, act):
    page.evaluate("() => { window.asked = new Promise((done) => { window.print = done; }); }")
    act()
    page.evaluate("asked")


def test_a_dark_page_prints_a_right_angle_on_white_and_never_an_old_scene(visit):
    page = visit("data=admission&w=-1,1&b=2&step=34&title=Who gets in", color_scheme="dark")
    page.wait_for_selector("link[href$='print.css']", state="attached")
    asks_to_print(page, lambda: page.keyboard.press("Control+p"))
    for size in ("A4", "Letter"):
        handout = Paper(page, size)
        assert handout.angle() == pytest.approx(90, abs=0.5)
        assert handout.is_vector
        assert (handout.image[70:130, 300:] == 255).mean() > 0.9
        text = "\n".join(handout.texts)
        assert text.startswith("Who gets in")
        for step in range(34):  # The reader doesn't always see the gaps between cells.
            assert f"\n{step + 1}{step // 17 + 1}{step % 17 + 1}" in text.replace(" ", "")
        assert not re.search("Play|Share|Lessons", text)

    # The browser's menu doesn't wait for Python.
    go(page, "data=admission&w=1,2&b=-1&title=Another")
    live = Paper(page)
    assert live.texts[0].startswith("Another")
    assert not re.search("Who gets in|Play|Lessons", "".join(live.texts))
    assert np.median(live.image[300:1000, :120]) == 255
    page.emulate_media(color_scheme="light")
    settled(page)
    assert Paper(page, "Letter").angle() == pytest.approx(90, abs=0.5)


def test_a_phone_prints_each_kind_of_page_and_saves_a_film(visit):
    page = visit("points=3,3,1;4,3,1;1,1,-1&w=1,2&b=-2.5", **PHONE)
    press(page, "Share")
    for title in ("Handout", "Worksheet", "Steps", "Copy link"):
        expect(page.get_by_role("button", name=title, exact=True)).to_be_in_viewport(ratio=1)
    asks_to_print(page, lambda: press(page, "Handout"))
    assert Paper(page).angle() == pytest.approx(90, abs=0.5)

    asks_to_print(page, lambda: press(page, "Worksheet"))
    worksheet = Paper(page)
    assert "Start from w = (1, 2), b = −2.5" in worksheet.texts[0]
    assert not len(pixels_of(worksheet.image, "w"))
    assert "Answers" in worksheet.texts[-1]
    assert "Answers" not in "".join(worksheet.texts[:-1])

    asks_to_print(page, lambda: press(page, "Steps"))
    updates = re.findall(r"Update \d+,", "".join(Paper(page).texts))
    press(page, "Close")
    open_share(page)
    page.get_by_label("On a dark background").check()
    with page.expect_download() as download:
        press(page, "Run (GIF)")
    with Image.open(download.value.path()) as film:
        assert film.n_frames == len(updates) + 2 > 2
        caption = np.array(film.convert("L"))[-70:]
    assert np.median(caption) < 40
    assert (caption > 200).sum() > 300, "the page has lettered it"

    press(page, "Close")
    go(page, "lesson=2")
    press(page, "Share")
    asks_to_print(page, lambda: press(page, "Lesson"))
    assert "".join(Paper(page).texts).count("Predict.") == 3
