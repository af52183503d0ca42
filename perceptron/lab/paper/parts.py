"""What printed pages are made of: a heading, a figure, the equation, the trace."""

from typing import cast

from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.text.numerals import num
from perceptron.figures.drawing.svg import to_svg
from perceptron.figures.subject import UnsuitedError
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, class_name, element, paragraph
from perceptron.lab.readouts import neuron
from perceptron.lab.rich_text import inline, paragraphs
from perceptron.lab.sharing import pictures
from perceptron.lab.sharing.hidden import may_tell
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.trace import Step, Visit

Size = tuple[int, int]

MOST_WEIGHTS = 4
"""A row of the trace has room for this many."""


def heading(scene: Scene, kind: str = "") -> Node:
    """The scene's title or else its data's, and then what kind of page this is."""
    data = (scene.own.title or "Perceptron Lab") if scene.own else CATALOGUE[scene.data].title
    title = inline(scene.title) if scene.title else (data,)
    return element("h1", *title, element("small", kind), dir="auto")


def instructions(scene: Scene) -> Node:
    return element("div", *paragraphs(scene.instructions), class_="instructions")


def note(text: str) -> Node:
    return element("p", text, class_="quiet")


def credit(scene: Scene) -> Node:
    about = "" if scene.own else CATALOGUE[scene.data].about
    return note(f"{about} Edited." if about and scene.edits else about)


def figure(draw: pictures.Draw, size: Size, *caption: Node) -> Node:
    """A vector picture, on white."""
    picture = element("div", data_svg=to_svg(draw, *size, "light"))
    return element("figure", picture, element("figcaption", *caption))


def is_paired(lab: Lab) -> bool:
    return "companion" in pictures.on_offer(lab)


def figures(lab: Lab, size: Size) -> Node:
    """The main figure or why there is none, and the plane if it stands beside that."""
    paired = is_paired(lab)
    size = (round(0.62 * size[0]), size[1]) if paired else size
    try:
        main = figure(pictures.still(lab), size)
    except UnsuitedError as refusal:
        main = note(str(refusal))
    if paired:
        return element("div", figure(pictures.still(lab, "companion"), size), main, class_="pair")
    return main


def neuron_in_words(lab: Lab) -> Node:
    """The equation and the count as the page has them, unless it hides them."""
    scene, subject, out = lab.scene, lab.subject, Readouts()
    neuron.read(lab, out)
    if not scene.judged:
        from perceptron.lab.exercises.hiding import blank  # Downloaded on demand.

        blank(out)

    def said(name: str) -> tuple[Node, ...]:
        return cast(tuple[Node, ...], out.entries.get(f"content:{name}", ()))

    lines = []
    if may_tell(scene, "equation"):
        layer = subject.problem.kind == "layer"
        whose = [class_name(subject, scene.neuron), ": "] if layer else []
        lines.append(element("p", *whose, *said("equation-line"), class_="equation"))
        lines += [paragraph(*said(name)) for name in ("symbols", "decision") if said(name)]
        if units := said("original-units"):
            lines.append(paragraph("Features are standardised. In the original units: ", *units))
    if may_tell(scene, "count"):
        split = [": ", *said("split-accuracy")] if said("split-accuracy") else []
        among = [] if subject.problem.kind == "numeric" else [" ", *said("accuracy")]
        lines.append(paragraph(*said("mistakes"), *among, *split, "."))
    return element("div", *lines, class_="together")


def _trace_cells(lab: Lab, step: Step, digits: int = 4) -> dict[str, str]:
    """A row of the trace, by the names of its columns. The weights are those after the step."""
    cells = {"step": f"{step.number:,}"}
    if visit := step.visit:
        cells["pass"], cells["point"] = f"{step.epoch:,}", f"{visit.point:,}"
        cells["score z"], cells["output"] = num(visit.score, digits), num(visit.output, digits)
    if (slope := step.gradient) is None:
        cells["update"] = lab.rule.update_in_brief(lab.scene, step) if step.updated else "none"
    else:
        cells["gradient"] = "; ".join(weight_cells(lab, slope, None, digits).values())
    return cells | weight_cells(lab, step.after, visit, digits)


def weight_cells(lab: Lab, theta: Floats, visit: Visit | None, digits: int) -> dict[str, str]:
    most = MOST_WEIGHTS if len(theta) <= MOST_WEIGHTS + 1 else 3
    cells = {lab.rule.letter: lab.rule.traced(theta, visit, digits, most)}
    return cells | {"b": num(theta[-1], digits)} if lab.scene.bias else cells


def trace_rows(lab: Lab, steps: list[Step], digits: int = 4) -> list[dict[str, str]]:
    """The start and some steps, of which the first begins with the starting weights."""
    start = {"step": "start"} | weight_cells(lab, steps[0].before, None, digits)
    return [start, *(_trace_cells(lab, step, digits) for step in steps)]


def grid(rows: list[dict[str, str]], kind: str) -> Node:
    """A table with the columns of its last row, whose heading is repeated on each page."""
    head = element("tr", *(element("th", name, class_=name) for name in rows[-1]))
    body = (element("tr", *(("td", {}, row.get(name, "")) for name in rows[-1])) for row in rows)
    return element("table", element("thead", head), element("tbody", *body), class_=kind)
