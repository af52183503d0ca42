"""Python's idea of a label's width agrees with the font files that the browser sets it in."""

from pathlib import Path

import pytest
from PIL import ImageFont

from perceptron.figures.drawing import font_widths
from perceptron.figures.drawing.labels import text_width

FONTS = Path(__file__).parents[2] / "static" / "fonts"
CHARACTERS = [chr(int(entry.split(":")[0], 16)) for entry in font_widths.TABLE.split()]


@pytest.mark.parametrize(("name", "bold"), [("regular", False), ("semibold", True)])
def test_widths_are_the_fonts_own(name, bold):
    font = ImageFont.truetype(FONTS / f"inter-{name}.woff2", 1000)
    for character in CHARACTERS:
        assert text_width(character, 1000, bold) == pytest.approx(font.getlength(character), abs=1)


def test_figures_are_tabular():
    assert len({text_width(digit, 100) for digit in "0123456789"}) == 1


def test_the_subset_has_the_notation_and_accents():
    assert set("w₁₂·x²−‖ησθΔ→≈≤√éñłő▲●■◆▼★") <= set(CHARACTERS)


def test_other_scripts_get_room():
    assert text_width("类别", 14) == 28


def test_the_fonts_stay_small():
    assert sum(file.stat().st_size for file in FONTS.glob("*.woff2")) < 64_000
