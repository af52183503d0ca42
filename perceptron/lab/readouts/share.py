"""The share dialog: the link, its QR code, the snippet that embeds it, and what can be exported."""

from functools import lru_cache
from html import escape
from urllib.parse import urlsplit

import segno

from perceptron.core.text.phrases import count
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, button, element, options, paragraph, tick_box
from perceptron.lab.sharing import inline_table, pictures
from perceptron.lab.sharing.hidden import may_tell
from perceptron.lab.sharing.links import write_link
from perceptron.lab.state.scene import SETTINGS

EMBED_SIZE = 834, 504
MOST_IN_QR = 1200
"""The most characters in a QR code. A denser one can't be read across a room."""


def read(lab: Lab, out: Readouts) -> None:
    scene = lab.scene
    _exports(lab, out)
    _code(lab, out)
    for name, text in lab.authoring.overlong.items():
        most = getattr(SETTINGS[name].kind, "most", 0)
        excess = count(len(text) - most, "character")
        why = f"No link until “{name}” is shorter: it is {excess} over the limit of {most:,}."
        out.content("unshareable", why)
        out.value("link", "")
        out.value("embed", "")
        out.content("qr")
        out.flag(overlong=True)
        return
    if urlsplit(lab.address.site).scheme not in ("", "http", "https"):
        out.content("qr")
        out.flag(linkless=True, shareable=True)
        return
    link = f"{lab.address.site}#{write_link(scene)}"
    title, (width, height) = escape(scene.title or "Perceptron Lab"), EMBED_SIZE
    frame = f'src="{escape(link)}" width="{width}" height="{height}" title="{title}"'
    stored = inline_table.overflow(scene.own)
    out.value("link", link)
    out.value("embed", f'<iframe {frame} style="border:0;max-width:100%"></iframe>')
    out.content("qr", *([] if stored else [_qr_code(link)]))
    out.flag(stored=stored, shareable=True)


def _exports(lab: Lab, out: Readouts) -> None:
    scene = lab.scene
    papers = [("handout", "Handout", "The figure, the equation and the trace so far")]
    if scene.lesson:
        papers = [("handout", "Lesson", "Every page of this lesson, without the answers")]
    if may_tell(scene, "worksheet"):
        papers.append(("worksheet", "Worksheet", "A run to work by hand, and its answers"))
    if may_tell(scene, "run"):
        papers.append(("steps", "Steps", "The whole run, a small figure for each update"))
    rows = (
        element("div", button(title, "files.paper", name), element("span", about, class_="quiet"))
        for name, title, about in papers
    )
    out.content("printing", *rows)
    offered, (canvas, theme) = pictures.on_offer(lab), pictures.chosen(lab)
    menu = element("select", *options(offered), data_setting="export-picture")
    which = element("label", "Show ", menu, hidden=len(offered) == 1)
    out.content("picturing", which, tick_box("On a dark background", data_setting="export-dark"))
    out.value("export-picture", canvas)
    out.value("export-dark", theme == "dark")


def _code(lab: Lab, out: Readouts) -> None:
    step, (text, extent) = lab.scene.step, lab.activity.copied
    stops = f"They stop at step {step:,}, the one on show." if step else "They make the whole run."
    out.content("script-extent", f"{stops} They need only numpy and matplotlib.")
    out.value("trace-text", text)
    out.content("trace-extent", extent)
    out.flag(copied=text)


@lru_cache(maxsize=1)
def _qr_code(link: str) -> Node:
    if len(link) > MOST_IN_QR:
        return paragraph("This link is too long for a QR code. Send it, or post it, instead.")
    image = segno.make_qr(link, error="l", mask=2).svg_data_uri(light="#fff", omitsize=True)
    return element("img", src=image, alt="QR code of the link")
