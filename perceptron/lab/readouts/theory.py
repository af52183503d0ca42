"""What can be known without training: whether the classes separate, and how soon a run must end."""

import math

from perceptron.core.margin import verdict
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.figures.subject import Subject
from perceptron.lab.readouts.nodes import Node, element, paragraph
from perceptron.lab.state.scene import Scene

UNASKED_SIZE = 20_000
"""With more numbers than this in the table, the verdict waits until it is asked for."""


def explain(scene: Scene, subject: Subject) -> list[Node]:
    problem = subject.problem
    if "theory" in scene.hide or not verdict.has_two_sides(problem):
        return []
    if problem.X.size > UNASKED_SIZE and not scene.margin:
        return []
    found = verdict.widest(problem, scene.bias)
    setting = "" if scene.bias else " without a bias"
    if not found.separable:
        return [paragraph(element("b", f"Not separable{setting}. "), _why_not(scene, subject))]
    return [
        paragraph(element("b", f"Separable{setting}. "), _margins(subject, found.margin)),
        *([paragraph(_bound(scene, subject))] if scene.rule == "perceptron" else []),
    ]


def _why_not(scene: Scene, subject: Subject) -> str:
    witness = verdict.widest(subject.problem, scene.bias).witness
    why = "The origin lies in the hull of the vectors y·x."
    if scene.bias and witness is not None:
        why = f"The point {vector(witness.round(12), 3)} lies in the hulls of both classes."
    if verdict.can_converge(subject.problem, scene.bias, scene.tie):
        why += " With this tie rule a run can still end, with points on the boundary."
    return why


def _margins(subject: Subject, widest: float) -> str:
    words, problem = f"The widest margin is {num(widest)}", subject.problem
    if not subject.norm:
        return words + "."
    own = float((problem.y * subject.z)[problem.training].min()) / subject.norm
    return f"{words}; this boundary's is {num(own)}{' (a point is on the wrong side)' * (own < 0)}."


def _bound(scene: Scene, subject: Subject) -> str:
    found = verdict.mistake_bound(subject.problem, scene.bias)
    if found is None or not math.isfinite(found[2]):
        return ""
    radius, gamma, bound = found
    made = subject.run.updates_at(subject.step) if subject.run else 0
    words = f"From zero, at most (R/γ)² = ({num(radius)}/{num(gamma)})² = {num(bound)} updates"
    words += ", with R and γ taken on (1, x)." if scene.bias else "."
    start = " It didn't start from zero, so it may need more." * any(scene.w + scene.b)
    return f"{words} This run has made {count(made, 'update')}.{start}"
