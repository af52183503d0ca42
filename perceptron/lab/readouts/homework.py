"""An exercise as the student sees it: its parts, the one on show, and any feedback."""

from collections.abc import Callable

from perceptron.core.text.numerals import num
from perceptron.lab.exercises.exercise import LONGEST_IDENTIFIER, LONGEST_SENTENCE, Part
from perceptron.lab.exercises.givens import givens
from perceptron.lab.exercises.judging import UNFINISHED, judge
from perceptron.lab.exercises.quantities import QUANTITIES
from perceptron.lab.exercises.sitting import Sitting
from perceptron.lab.exercises.wording import goal_in_words, marks_in_words
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, button, control, element, paragraph
from perceptron.lab.rich_text import inline, paragraphs
from perceptron.lab.state.scene import SETTINGS
from perceptron.lab.state.setting_types import InputError, read_number

PROMPTS = {
    "goal": "Your answer is the figure as you leave it.",
    "number": "Type a decimal, or a fraction such as 2/7.",
}
"""These hold the feedback's room, so that nothing moves from under a pointer when it comes."""


def read(lab: Lab, out: Readouts) -> None:
    if not (sitting := lab.sitting):
        return
    title = element("h2", *inline(sitting.exercise.title or "Exercise"), dir="auto")
    fixed = bool(sitting.host or sitting.reviewing)
    identifier = _field("homework-student", "homework.identify", LONGEST_IDENTIFIER, readonly=fixed)
    who = element("label", "Your identifier", identifier, class_="grow")
    out.value("homework-student", sitting.work.student)
    out.flag(homework=True, begun_homework=not sitting.is_waiting)
    if sitting.is_waiting:
        why = (
            "Each student gets their own numbers. Type the identifier that your teacher asked for."
        )
        start = button("Start", "homework.enter", class_="primary")
        out.content("homework-head", title, paragraph(why))
        out.content("homework-foot", element("div", who, start, class_="row"))
        return
    part = sitting.part
    out.flag(goal=part.kind == "goal")
    out.content("homework-head", title, _steps(sitting), _standing(sitting))
    out.content("homework-text", *paragraphs(part.text))
    out.content("homework-answer", *ANSWERING[part.kind](lab, sitting, out))
    out.content("homework-feedback", *_feedback(sitting))
    out.content("homework-help", *_help(lab, sitting))
    hand_in = button("Hand in", "handing_in.begin", class_="primary", hidden=sitting.reviewing)
    out.content("homework-foot", element("div", who, hand_in, class_="row"), *_more(lab, sitting))


def _steps(sitting: Sitting) -> Node:
    """A button for each part, which says how it stands."""
    buttons = []
    for index, part in enumerate(sitting.parts):
        answer, number = sitting.work.answer(index), index + 1
        is_right = sitting.has_feedback and judge(part, answer).share == 1
        sign, state = ("✓", ", right") if is_right else ("•", ", answered") if answer else ("", "")
        pressed, label = str(index == sitting.index).lower(), f"Part {number}{state}"
        title = f"{number} {sign}".strip()
        buttons.append(button(title, "homework.go", number, aria_pressed=pressed, aria_label=label))
    if sitting.index + 1 < len(sitting.parts):
        buttons.append(button("Next", "homework.go", sitting.index + 2, class_="plain"))
    return element("div", *buttons, class_="row", role="group", aria_label="Parts")


def _standing(sitting: Sitting) -> Node:
    parts, total = sitting.parts, sitting.exercise.marks
    place = f"Part {sitting.index + 1} of {len(parts)}, {marks_in_words(sitting.part.marks)}."
    standing = "Assessed: your teacher marks it."
    if sitting.has_feedback:
        shares = (judge(part, sitting.work.answer(n)).share for n, part in enumerate(parts))
        earned = sum(part.marks * (share or 0) for part, share in zip(parts, shares, strict=True))
        standing = f"So far: {num(earned)} of {num(total)}."
    return element("p", f"{place} {standing}", id="homework-standing", class_="quiet")


def _goal(_: Lab, sitting: Sitting, out: Readouts) -> list[Node]:
    part = sitting.part
    controls = (control(name, title, SETTINGS[name].kind) for name, title in part.controls)
    goal = paragraph(element("b", "Goal. "), goal_in_words(part.goal))
    return [goal if part.stated else "", element("div", *controls, class_="fields")]


def _number(_: Lab, sitting: Sitting, out: Readouts) -> list[Node]:
    part = sitting.part
    within = f", to within {num(part.tolerance, 6)}" if part.tolerance else ""
    within *= part.quantity != "updates" or part.tolerance >= 1
    when = "change" if sitting.has_feedback else "input"  # Half a number is not to be judged.
    typed = _field("homework-number", "homework.answer", 60, data_on=when)
    field = element("label", "Answer", typed, class_="grow")
    enter = button("Check" if sitting.has_feedback else "Save", "homework.enter")
    out.value("homework-number", sitting.answer)
    asked = paragraph(element("b", "Find. "), f"{QUANTITIES[part.quantity].title}{within}.")
    return [asked, element("div", field, enter, class_="row")]


def _trace(lab: Lab, _: Sitting, out: Readouts) -> list[Node]:
    from perceptron.lab.readouts.turn import asking  # Downloaded on demand.

    return asking(lab, out)


def _choice(_: Lab, sitting: Sitting, out: Readouts) -> list[Node]:
    choices = (
        element(
            "button",
            element("span", *inline(choice), dir="auto"),
            type="button",
            data_action="homework.answer",
            value=number,
            aria_pressed=str(str(number) == sitting.answer).lower(),
        )
        for number, choice in enumerate(sitting.part.choices, 1)
    )
    return [element("div", *choices, class_="row", role="group", aria_label="Answers")]


def _sentence(_: Lab, sitting: Sitting, out: Readouts) -> list[Node]:
    out.value("homework-sentence", sitting.answer)
    wiring = {"data_setting": "homework-sentence", "data_sends": "homework.answer"}
    field = element("textarea", rows=4, dir="auto", maxlength=LONGEST_SENTENCE, **wiring)
    return [element("label", "Your answer", field, class_="stacked")]


ANSWERING: dict[str, Callable[[Lab, Sitting, Readouts], list[Node]]] = {
    "goal": _goal,
    "trace": _trace,
    "number": _number,
    "choice": _choice,
    "sentence": _sentence,
}
"""For each kind of part, the controls that answer it."""


def _feedback(sitting: Sitting) -> list[Node]:
    part, answer = sitting.part, sitting.answer
    if not answer.strip():
        return [paragraph(PROMPTS[part.kind])] if part.kind in PROMPTS else []
    if why := _unreadable(part, answer):
        return [paragraph(element("b", "Not a number yet: "), f"{why}.")]
    if not sitting.has_feedback:
        return [paragraph("Saved. You can still change it.")]
    share, words, slip = judge(part, answer)
    if slip == UNFINISHED:
        return []
    if share is None:
        return [paragraph(words or "Saved, for your teacher to read.")]
    if share == 1:
        return [paragraph(element("b", "✓ Right. ", class_="is-w"), *inline(part.because))]
    return [paragraph(element("b", "Not yet. "), words)]


def _unreadable(part: Part, answer: str) -> str:
    try:
        if part.kind == "number":
            read_number(answer)
    except InputError as error:
        return str(error)
    return ""


def _help(lab: Lab, sitting: Sitting) -> list[Node]:
    part, nodes = sitting.part, []
    if part.kind == "number":
        nodes.append(element("div", *givens(lab, part)))
    if part.hint and sitting.has_feedback:
        nodes.append(element("details", element("summary", "Hint"), paragraph(*inline(part.hint))))
    if lab.history.past or lab.scene.step or part.kind == "goal":
        nodes.append(paragraph(button("Start this page again", "homework.restart")))
    return nodes


def _more(lab: Lab, sitting: Sitting) -> list[Node]:
    if not sitting.name:
        return []
    if sitting.host is not None:
        return [element("p", "The course page keeps your work as you go.", class_="quiet")]
    if lab.keeps_nothing:
        risk = "This browser won’t keep your work. Hand it in before you close or reload the page."
        return [paragraph(element("b", risk)), paragraph(button("Free lab", "homework.leave"))]
    kept = "Your work is kept in this browser as you go. Nobody sees it until you hand it in."
    erase = button("Erase my work for good", "homework.erase")
    buttons = element("div", button("Free lab", "homework.leave"), erase, class_="row")
    summary = element("summary", "Leaving, or sharing this device", class_="quiet")
    return [element("details", summary, paragraph(kept), buttons)]


def _field(name: str, action: str, most: int, **more: object) -> Node:
    wiring = {"data_setting": name, "data_sends": action, "data_on": "change"} | more
    return element("input", type="text", id=name, maxlength=most, autocomplete="off", **wiring)
