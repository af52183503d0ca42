"""What can be known without training: whether the classes separate, and how soon a run must end."""

import math

from perceptron.core.margin.verdict import Verdict, has_two_sides
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.figures.subject import Subject
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, element, paragraph


def explain(lab: Lab) -> list[Node]:
    scene, subject, verdict = lab.scene, lab.subject, lab.verdict
    if "theory" in scene.hide or verdict is None or not has_two_sides(subject.problem):
        return []
    if not verdict.ready:
        return [paragraph("Working it out…")]
    if not verdict.widest.separable:
        title = "Not separable. " if scene.bias else "Not separable without a bias. "
        return [paragraph(element("b", title), _why_not(subject, verdict))]
    title = "Separable. " if scene.bias else "Separable without a bias. "
    lines = [paragraph(element("b", title), _margins(subject, verdict.widest.margin))]
    return [*lines, paragraph(_bound(lab, verdict))] if lab.rule.has_mistake_bound else lines


def _why_not(subject: Subject, verdict: Verdict) -> str:
    witness = verdict.widest.witness
    if subject.look.bias and witness is not None:
        return f"The point {vector(witness.round(12), 3)} lies in the hulls of both classes."
    why = "The origin lies in the hull of the vectors y·x."
    if verdict.can_converge("negative" if subject.model.tie == "negative" else "positive"):
        return f"{why} Every output can still be right, with some points on the boundary."
    return why


def _margins(subject: Subject, widest: float) -> str:
    problem, words = subject.problem, f"The widest margin is {num(widest)}."
    if not subject.linear or not subject.norm:
        return words
    own = float((problem.y * subject.model.lead(subject.z))[problem.training].min()) / subject.norm
    if own < 0:
        return f"{words} This boundary's is {num(own)}, as a point is on the wrong side."
    return f"{words} This boundary's is {num(own)}."


def _bound(lab: Lab, verdict: Verdict) -> str:
    scene, subject, found = lab.scene, lab.subject, verdict.mistake_bound
    if found is None or not math.isfinite(found[2]):
        return ""
    radius, gamma, bound = map(num, found)
    made = subject.run.updates_at(subject.step) if subject.run else 0
    sentences = [f"From zero, at most (R/γ)² = ({radius}/{gamma})² = {bound} updates are needed."]
    if scene.bias:
        sentences.append("R and γ are taken on (1, x).")
    sentences.append(f"This run has made {count(made, 'update')}.")
    if any(scene.w + scene.b):
        sentences.append("It didn't start from zero, so it may need more.")
    return " ".join(sentences)
