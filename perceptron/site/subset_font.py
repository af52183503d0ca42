"""Remake static/fonts/ and the table of its widths from Inter 4, as in Debian's fonts-inter.

pip install fonttools brotli
python -m perceptron.site.subset_font /usr/share/fonts/opentype/inter
"""

import sys
import textwrap
from pathlib import Path
from string import digits

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).parents[2]
WIDTHS = ROOT / "perceptron/figures/drawing/font_widths.py"
HEADING = """The shipped font's widths, written by perceptron/site/subset_font.py.

An entry is a character's code, then its regular and semibold widths in thousandths of the size.
"""
WEIGHTS = ["Regular", "SemiBold"]

LATIN = [*range(0x20, 0x7F), *range(0xA0, 0xAD), *range(0xAE, 0x180), *range(0x218, 0x21C)]
GREEK = "ΔΘΛΠΣΦΩαβγδεζηθικλμνξπρστυφχψω"
SCRIPTS = "⁰⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙŷ"
PUNCTUATION = "\u2009\u202f‐‒–—‖‘’“”•…′″‹›€№"
SYMBOLS = "←↑→↓↔↗↺↻⇤⇥∂∑−√∞≈≠≤≥⌘■□▲△▶▼◀◆◇○●◯★✓✗"


def cut(source: Path, target: Path) -> dict[str, int]:
    """Write the subset, and return each character's width in thousandths of the type size."""
    font = TTFont(source, recalcTimestamp=False)
    # A canvas can't ask for tabular figures, so they become the only ones.
    features = font["GSUB"].table
    tnum = next(f.Feature for f in features.FeatureList.FeatureRecord if f.FeatureTag == "tnum")
    swaps = features.LookupList.Lookup[tnum.LookupListIndex[0]].SubTable[0].mapping
    tabular = {ord(digit): swaps[font.getBestCmap()[ord(digit)]] for digit in digits}
    for table in font["cmap"].tables:
        table.cmap.update(tabular)
    options = subset.Options(layout_features=["kern"], hinting=False, desubroutinize=True)
    options.name_IDs += [13, 14]  # The licence.
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=LATIN, text=GREEK + SCRIPTS + PUNCTUATION + SYMBOLS)
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(target)
    return {
        chr(code): round(1000 * font["hmtx"][glyph][0] / font["head"].unitsPerEm)
        for code, glyph in sorted(font.getBestCmap().items())
    }


def main(folder: Path) -> None:
    regular, semibold = (
        cut(folder / f"Inter-{weight}.otf", ROOT / f"static/fonts/inter-{weight.lower()}.woff2")
        for weight in WEIGHTS
    )
    entries = " ".join(f"{ord(c):x}:{regular[c]}:{semibold[c]}" for c in regular)
    WIDTHS.write_text(f'"""{HEADING}"""\n\nTABLE = """\n{textwrap.fill(entries, 100)}\n"""\n')


if __name__ == "__main__":
    main(Path(sys.argv[1]))
