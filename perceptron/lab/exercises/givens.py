"""What a student needs to work a number out with a pencil, taken from the part's own scene."""

from perceptron.core.text.numerals import num, sub, vector
from perceptron.lab.exercises import scenes
from perceptron.lab.exercises.exercise import Part
from perceptron.lab.exercises.quantities import QUANTITIES
from perceptron.lab.lab import Lab
from perceptron.lab.lessons.goals import Attempt
from perceptron.lab.markup import Node, element, paragraph, row, table
from perceptron.lab.rules import ORDERS
from perceptron.lab.state.derived import problem_of

MOST_POINTS, MOST_FEATURES, DIGITS = 12, 4, 6


def why_too_few(part: Part) -> str:
    """What keeps the givens from being all that a student needs, if anything does."""
    problem = problem_of(scenes.opening_of(part.scene))
    if problem.kind != "binary":
        return "numbers are listed only for two classes"
    if problem.width > MOST_FEATURES:
        return f"numbers are listed only for up to {MOST_FEATURES} features"
    if len(problem.training) > MOST_POINTS and not QUANTITIES[part.quantity].of_a_point:
        return f"the points are listed only if there are at most {MOST_POINTS}"
    return ""


def givens(lab: Lab, part: Part) -> list[Node]:
    scene = scenes.opening_of(part.scene)
    try:
        subject = scenes.subject_of(scene.having(step=0) if part.quantity == "updates" else scene)
    except scenes.TooLongError:
        return []
    problem, x = subject.problem, Attempt.at(subject, part.point).x
    if problem.width > MOST_FEATURES or problem.kind != "binary" or not subject.linear:
        return []
    bias = f"b = {num(subject.b, DIGITS)}" if scene.bias else "no bias"
    weights = f"w = {vector(subject.w, DIGITS)} and {bias}"
    if QUANTITIES[part.quantity].of_a_point:
        return (
            [] if x is None else [paragraph(f"The point is {vector(x, DIGITS)}, with {weights}.")]
        )
    if part.quantity == "updates":
        start = f"Start from {weights}, with rate = {num(scene.rate, DIGITS)}."
        lines = [start, f"Order: {ORDERS[lab.rule.order_followed(lab.scene)]}.", *lab.method.lines]
    elif part.quantity == "own_margin":
        lines = [f"The boundary has {weights}."]
    elif part.quantity == "bound" and scene.bias:
        lines = ["R and γ are taken on (1, x)."]
    else:
        lines = [] if scene.bias else ["There is no bias."]
    nodes = [element("div", *(element("div", line) for line in lines), class_="quiet")]
    if len(problem.training) <= MOST_POINTS:
        head = ["point", *(sub("x", place) for place in range(problem.width)), "y"]
        rows = (
            row(str(number), *(num(value, DIGITS) for value in (*point, label)))
            for number, (point, label) in enumerate(zip(*problem.examples, strict=True), 1)
        )
        nodes.append(element("table", *table(head, rows)))
    return nodes
