"""The contact sheet can be made, and no label on it collides with another or leaves its figure."""

from contextlib import suppress

import pytest
from PIL import Image

from perceptron.figures.subject import UnsuitedError
from perceptron.figures.views import VIEWS
from tests.figures import contact_sheet
from tests.figures.sketch import Sketch


@pytest.mark.parametrize("size", contact_sheet.SIZES.values())
@pytest.mark.parametrize("view", VIEWS)
def test_labels_keep_apart_and_inside(view, size):
    misplaced = {}
    for link in contact_sheet.links(view):
        with suppress(UnsuitedError):
            misplaced[link] = Sketch(link, size).misplaced_labels()
    assert misplaced
    assert {link: labels for link, labels in misplaced.items() if labels} == {}


@pytest.mark.parametrize("size", contact_sheet.SIZES.values())
@pytest.mark.parametrize(
    "page", ["3&page=3", "3&page=3&guess=2", "10&page=7&step=7", "10&page=6&guess=2", "8&page=10"]
)
def test_no_line_strikes_a_label_in_the_lessons_constructions(page, size):
    assert Sketch(f"lesson={page}", size).struck_labels() == []


def test_words_choose_the_sheets(tmp_path):
    contact_sheet.main(tmp_path, "space", "phone", "dark")
    (file,) = tmp_path.iterdir()
    assert file.name == "space-phone-dark-1.png"
    with Image.open(file) as sheet:
        assert sheet.getpixel((2, 200)) == (0x14, 0x17, 0x1C)
