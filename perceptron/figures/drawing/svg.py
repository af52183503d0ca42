"""A figure as an SVG file: matplotlib writes the shapes, and the labels stay text."""

import io
import re
from collections.abc import Callable
from html import escape

from matplotlib import rc_context
from matplotlib.backends.backend_svg import RendererSVG

from perceptron.figures.drawing.labels import Label
from perceptron.figures.drawing.palette import THEMES
from perceptron.figures.drawing.pen import Pen

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_svg(draw: Callable[[Pen], str], width: float, height: float, theme: str) -> str:
    out = io.StringIO()
    unstamped = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with rc_context({"svg.hashsalt": "perceptron"}):  # The same figure gives the same file.
        renderer = RendererSVG(width, height, out, metadata=unstamped)
        pen = Pen(renderer, width, height, 1, theme)
        pen.rectangle(pen.box, "paper")
        words = draw(pen)
        renderer.finalize()
    texts = "\n".join(_text(label, THEMES[theme]) for label in pen.labels)
    font = 'font-family="Inter, system-ui, Helvetica, Arial, sans-serif"'
    ending = f"<desc>{escape(words)}</desc>\n<g {font}>\n{texts}\n</g>\n</svg>"
    return NOT_XML.sub("", out.getvalue().replace("</svg>", ending))


def _text(label: Label, colours: dict[str, str]) -> str:
    anchor = {0: "start", 0.5: "middle", 1: "end"}[label.align]
    style = f'font-size="{label.size}" text-anchor="{anchor}" fill="{colours[label.colour]}"'
    if label.bold:
        style += ' font-weight="600"'
    if label.halo:
        style += f' stroke="{colours["paper"]}" stroke-width="3.5" paint-order="stroke"'
    if label.upright:
        style += f' transform="rotate(-90 {label.x} {label.y})"'
    baseline = round(label.y + 0.35 * label.size, 1)
    return f'<text x="{label.x}" y="{baseline}" {style}>{escape(label.text)}</text>'
