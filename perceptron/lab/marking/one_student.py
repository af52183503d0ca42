"""One student's work, laid out for the teacher to read."""

from collections.abc import Callable
from contextlib import suppress

from perceptron.core.text.numerals import num, plain, vector
from perceptron.lab.by_hand.tracing import judge_trace
from perceptron.lab.exercises import scenes
from perceptron.lab.exercises.exercise import KINDS, Exercise, Part
from perceptron.lab.exercises.judging import parts_for
from perceptron.lab.exercises.quantities import right_number
from perceptron.lab.marking.class_marks import Marked
from perceptron.lab.markup import Node, button, element, paragraph, row, table
from perceptron.lab.rich_text import inline, paragraphs
from perceptron.lab.state.setting_types import InputError, Whole


def work_of(exercise: Exercise, marked: Marked) -> list[Node]:
    work = marked.hand_in.work
    origin = ", ".join(filter(None, [f"From {marked.source}", marked.hand_in.when]))
    nodes = [
        element("h3", element("bdi", work.student), f": {marked.total:g} of {exercise.marks:g}"),
        element("p", f"{origin}. {marked.note}", class_="quiet"),
    ]
    for index, part in enumerate(parts_for(exercise, work.student)):
        mark, judgement = marked.marks[index], marked.judgements[index]
        earned = "for you to mark, out" if mark is None else plain(mark, 7)
        title = f"Part {index + 1}. {KINDS[part.kind]}: {earned} of {part.marks:g}"
        answer = _answer(part, work.answer(index))
        card = element("div", *answer, paragraph(judgement.words), class_="card")
        opener = button("See it in the lab", "marking.review", str(index))
        heading = element("div", element("h4", title), opener, class_="title")
        nodes.append(element("section", heading, *paragraphs(part.text), card))
    return nodes


def _answer(part: Part, answer: str) -> list[Node]:
    if not answer.strip():
        return [paragraph("Not answered.")]
    with suppress(InputError):  # What makes no sense is shown as it came.
        return SHOWN[part.kind](part, answer)
    return _as_typed(part, answer)


def _as_typed(_: Part, answer: str) -> list[Node]:
    return [element("p", answer, class_="typed", dir="auto")]


def _goal(part: Part, answer: str) -> list[Node]:
    changes = answer[:300].replace("&", "; ").replace("=", " = ")
    return [paragraph(f"Changed: {changes}")]


def _trace(part: Part, answer: str) -> list[Node]:
    rows = [
        row(
            str(number),
            f"w = {vector(attempt[:-1])}, b = {num(attempt[-1])}" if attempt else "no update",
            slip or "right",
        )
        for number, (_, attempt, slip) in enumerate(
            judge_trace(scenes.opening_of(part.scene), part.updates, answer).rows, 1
        )
    ]
    return [element("table", *table(["Step", "Answer", "Verdict"], rows))]


def _number(part: Part, answer: str) -> list[Node]:
    right = f"{num(right_number(part), 6)} ± {num(part.tolerance)}"
    return [paragraph(element("b", answer), f" (the lab makes it {right})")]


def _choice(part: Part, answer: str) -> list[Node]:
    chosen = int(Whole(1, len(part.choices)).read(answer))
    return [paragraph(f"Chose {chosen}: ", *inline(part.choices[chosen - 1]))]


SHOWN: dict[str, Callable[[Part, str], list[Node]]] = {
    "goal": _goal,
    "trace": _trace,
    "number": _number,
    "choice": _choice,
    "sentence": _as_typed,
}
