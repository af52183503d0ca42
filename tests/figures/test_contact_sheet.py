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


def test_words_choose_the_sheets(tmp_path):
    contact_sheet.main(tmp_path, "space", "phone", "dark")
    (file,) = tmp_path.iterdir()
    assert file.name == "space-phone-dark-1.png"
    with Image.open(file) as sheet:
        assert sheet.getpixel((2, 200)) == (0x14, 0x17, 0x1C)
