"""The share dialog: the link, its QR code, and the snippet that embeds it."""

from functools import lru_cache
from html import escape

import segno

from perceptron.lab.lab import Lab
from perceptron.lab.readouts.nodes import Node, Readouts, element, paragraph
from perceptron.lab.sharing import inline_table
from perceptron.lab.sharing.links import write_link

EMBED_SIZE = 834, 504
MOST_IN_QR = 1200
"""Characters. A denser code can't be read across a room."""


def read(lab: Lab, out: Readouts) -> None:
    scene = lab.scene
    link = f"{lab.address}#{write_link(scene)}"
    title, (width, height) = escape(scene.title or "Perceptron Lab"), EMBED_SIZE
    frame = f'src="{escape(link)}" width="{width}" height="{height}" title="{title}"'
    stored = inline_table.overflow(scene.own)
    out.value("link", link)
    out.value("embed", f'<iframe {frame} style="border:0;max-width:100%"></iframe>')
    out.content("qr", *([] if stored else [_qr_code(link)]))
    out.flag(stored=stored)


@lru_cache(maxsize=1)
def _qr_code(link: str) -> Node:
    if len(link) > MOST_IN_QR:
        return paragraph("This link is too long for a QR code. Send it, or post it, instead.")
    image = segno.make_qr(link, error="l", mask=2).svg_data_uri(light="#fff", omitsize=True)
    return element("img", src=image, alt="QR code of the link")
