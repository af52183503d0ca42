"""An exercise as the student sees it: its parts, the one on show, and any feedback."""

from collections.abc import Callable

from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.lab.actions.homework import in_question
from perceptron.lab.exercises import hiding
from perceptron.lab.exercises.exercise import LONGEST_IDENTIFIER, LONGEST_SENTENCE
from perceptron.lab.exercises.givens import givens
from perceptron.lab.exercises.judging import UNFINISHED, Judgement, why_unreadable
from perceptron.lab.exercises.quantities import QUANTITIES
from perceptron.lab.exercises.sitting import Sitting
from perceptron.lab.exercises.time_slices import by_now
from perceptron.lab.exercises.wording import goal_in_words, marks_in_words
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, button, element, paragraph
from perceptron.lab.readouts import part_controls
from perceptron.lab.rich_text import inline, paragraphs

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
    part, judged = sitting.part, _judged(lab, sitting)
    out.flag(goal=part.kind == "goal")
    out.content("homework-head", title, _steps(sitting, judged), _standing(sitting, judged))
    out.content("homework-text", *paragraphs(part.text))
    out.content("homework-answer", *ANSWERING[part.kind](lab, sitting, out))
    out.content("homework-feedback", *_feedback(sitting, judged[sitting.index]))
    out.content("homework-help", *_help(lab, sitting))
    hand_in = button("Hand in", "handing_in.begin", class_="primary", hidden=sitting.reviewing)
    out.content(
        "homework-foot",
        element("div", who, hand_in, class_="row"),
        _whose(lab),
        _since_handing_in(sitting),
        *_more(lab, sitting),
    )


def _judged(lab: Lab, sitting: Sitting) -> list[Judgement | None]:
    """Each part's judgement, or None where the student is not to be told, or not yet."""
    if not sitting.has_feedback:
        return [None] * len(sitting.parts)
    judged = sitting.judgements(lab.timeline)
    if sitting.typing:
        judged[sitting.index] = None
    return judged


def _whose(lab: Lab) -> Node:
    """After a change of identifier: is this another student, or a slip that has been mended?"""
    asked: list[Node] = []
    if earlier := in_question(lab):
        answers = count(sum(map(bool, earlier.answers)), "answer")
        given = ["as “", element("bdi", earlier.student), "”"] if earlier.student else ["just now"]
        yes = button("Yes, bring them here", "homework.claim", "yes")
        no = button("No", "homework.claim", "no")
        question = paragraph(f"This browser keeps {answers} given ", *given, ". Was that you?")
        asked = [question, element("div", yes, no, class_="row")]
    return element("div", *asked, id="homework-whose", class_="callout", role="status", tabindex=-1)


def _since_handing_in(sitting: Sitting) -> Node:
    """One line either way, so that nothing moves from under a pointer."""
    if not sitting.handed or sitting.handed.work.student != sitting.work.student:
        return ""
    if sitting.handed.work == sitting.work:
        return element("p", "Your hand-in has all of these answers.", class_="quiet")
    return paragraph(element("b", "An answer has changed. Hand in again."))


def _steps(sitting: Sitting, judged: list[Judgement | None]) -> Node:
    """A button for each part, which says how it stands."""
    buttons = []
    for index, judgement in enumerate(judged):
        answer, number = sitting.work.answer(index), index + 1
        is_right = judgement and judgement.share == 1
        sign, state = ("✓", ", right") if is_right else ("•", ", answered") if answer else ("", "")
        pressed, label = str(index == sitting.index).lower(), f"Part {number}{state}"
        title = f"{number} {sign}".strip()
        buttons.append(button(title, "homework.go", number, aria_pressed=pressed, aria_label=label))
    if sitting.index + 1 < len(sitting.parts):
        buttons.append(button("Next", "homework.go", sitting.index + 2, class_="plain"))
    return element("div", *buttons, class_="row", role="group", aria_label="Parts")


def _standing(sitting: Sitting, judged: list[Judgement | None]) -> Node:
    parts, total = sitting.parts, sitting.exercise.marks
    place = f"Part {sitting.index + 1} of {len(parts)}, {marks_in_words(sitting.part.marks)}."
    standing = "Assessed: your teacher marks it."
    if sitting.has_feedback:
        shares = (judgement.share if judgement else 0 for judgement in judged)
        earned = sum(part.marks * (share or 0) for part, share in zip(parts, shares, strict=True))
        standing = f"So far: {num(earned)} of {num(total)}."
        if judged.count(None) > sitting.typing:
            standing += " Still checking…"
    return element("p", f"{place} {standing}", id="homework-standing", class_="quiet")


def _goal(lab: Lab, sitting: Sitting, out: Readouts) -> list[Node]:
    part = sitting.part
    controls = part_controls.settings(c for c in part.controls if hiding.may_offer(c[0], lab.scene))
    goal = paragraph(element("b", "Goal. "), goal_in_words(part.goal))
    return [goal if part.stated else "", element("div", *controls, class_="fields")]


def _number(_: Lab, sitting: Sitting, out: Readouts) -> list[Node]:
    part = sitting.part
    within = f", to within {num(part.tolerance, 6)}" if part.tolerance else ""
    within *= part.quantity != "updates" or part.tolerance >= 1
    wiring = {"data_on": "input", "data_enter": "homework.enter"}
    typed = _field("homework-number", "homework.write", 60, **wiring)
    field = element("label", "Answer", typed, class_="grow")
    enter = button("Check" if sitting.has_feedback else "Save", "homework.enter")
    out.value("homework-number", sitting.answer)
    asked = paragraph(element("b", "Find. "), f"{QUANTITIES[part.quantity].title}{within}.")
    return [asked, element("div", field, enter, class_="row")]


def _trace(lab: Lab, _: Sitting, out: Readouts) -> list[Node]:
    from perceptron.lab.readouts.turn import asking  # Downloaded on demand.

    return asking(lab, out)


def _choice(_: Lab, sitting: Sitting, out: Readouts) -> list[Node]:
    return [part_controls.choices(sitting.part, "homework.answer", sitting.answer)]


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


def _feedback(sitting: Sitting, judgement: Judgement | None) -> list[Node]:
    part, answer = sitting.part, sitting.answer
    if not answer.strip() or (sitting.typing and sitting.has_feedback):
        return [paragraph(PROMPTS[part.kind])] if part.kind in PROMPTS else []
    if why := why_unreadable(part, answer):
        return [paragraph(element("b", "That won’t count: "), f"{why}.")]
    if not sitting.has_feedback:
        return [paragraph("Saved. You can still change it.")]
    if not judgement:
        return [paragraph("Saved. Checking it…")]
    share, words, slip = judgement
    if slip == UNFINISHED:
        return []
    if share is None:
        return [paragraph(words or "Saved, for your teacher to read.")]
    if share == 1:
        return [paragraph(part_controls.tick("Right"), *inline(part.because))]
    return [paragraph(element("b", "Not yet. "), words)]


def _help(lab: Lab, sitting: Sitting) -> list[Node]:
    part, nodes = sitting.part, []
    if part.kind == "number":
        nodes.append(element("div", *by_now(lab.timeline, lambda: givens(lab, part)) or ()))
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
    kept = "Your work is kept in this browser as you go, under your identifier. It isn’t sent."
    away = button("Put my work away", "homework.put_away")
    erase = button("Erase my work for good", "homework.erase")
    buttons = element("div", button("Free lab", "homework.leave"), away, erase, class_="row")
    summary = element("summary", "Leaving, or sharing this device", class_="quiet")
    return [element("details", summary, paragraph(kept), buttons)]


def _field(name: str, action: str, most: int, **more: object) -> Node:
    wiring = {"data_setting": name, "data_sends": action, "data_on": "change"} | more
    return element("input", type="text", id=name, maxlength=most, autocomplete="off", **wiring)
