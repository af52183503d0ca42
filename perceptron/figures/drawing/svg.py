"""A figure as an SVG file: matplotlib writes the shapes, and the labels stay text."""

import io
import re
from collections.abc import Callable
from html import escape
from typing import Any

from matplotlib import rc_context
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from perceptron.figures.drawing.labels import Label
from perceptron.figures.drawing.palette import THEMES
from perceptron.figures.drawing.pen import Pen

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
MARGIN = 50
"""A mark whose middle is further than this outside the figure is left out."""


def to_svg(draw: Callable[[Pen], str], width: float, height: float, theme: str) -> str:
    out = io.StringIO()
    with rc_context({"svg.hashsalt": "perceptron"}):  # The same figure gives the same file.
        renderer: RendererSVG = _Renderer(width, height, out)
        pen = Pen(renderer, width, height, 1, theme)
        pen.rectangle(pen.box, "paper")
        words = draw(pen)
        renderer.finalize()
    texts = "\n".join(_text(label, THEMES[theme]) for label in pen.labels)
    font = 'font-family="Inter, system-ui, Helvetica, Arial, sans-serif"'
    ending = f"<desc>{escape(words)}</desc>\n<g {font}>\n{texts}\n</g>\n</svg>"
    return NOT_XML.sub("", _without_css(out.getvalue()).replace("</svg>", ending))


class _Renderer(RendererSVG):
    def __init__(self, width: float, height: float, file: io.StringIO) -> None:
        unstamped = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        super().__init__(width, height, file, metadata=unstamped)  # type: ignore[no-untyped-call]
        self._file = file

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,  # noqa: N803
    ) -> None:
        """Writes the style once, where matplotlib works it out again for every point."""
        own: Any = self  # The helpers that matplotlib's version uses are private.
        outline = own._convert_path(marker_path, marker_trans + Affine2D().scale(1, -1))
        name, places = own._make_id("m", outline), own._make_flip_transform(trans)
        if name not in own._markers:
            own._markers[name] = name
            self.writer.start("defs")
            self.writer.element("path", id=name, d=outline)
            self.writer.end("defs")
        self.writer.start("g", style=own._get_style(gc, rgbFace), **own._get_clip_attrs(gc))
        self.writer.comment("marks")  # This closes the opening tag.
        self._file.writelines(
            f'<use xlink:href="#{name}" x="{x:.2f}" y="{y:.2f}"/>\n'
            for x, y in places.transform(path.vertices).tolist()
            if -MARGIN < x < self.width + MARGIN and -MARGIN < y < self.height + MARGIN
        )
        self.writer.end("g")


def _without_css(svg: str) -> str:
    """The same styles as attributes. Inside the page, its security policy would ignore CSS."""

    def attributes(style: re.Match[str]) -> str:
        return re.sub(r"([\w-]+): ([^;]+);?", r'\1="\2"', style[1])

    svg = re.sub(r"<style.*</style>", "", svg).replace("<svg ", '<svg stroke-linejoin="round" ', 1)
    return re.sub(r'style="([^"]*)"', attributes, svg)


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
