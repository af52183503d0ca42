"""An exercise on paper: a worksheet for each student, with their own numbers, and then a key."""

from dataclasses import replace
from functools import partial

from perceptron.core.slices import Steps, between
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.lab.by_hand.tracing import Row, judge_trace, right_answer
from perceptron.lab.by_hand.variants import seed_of
from perceptron.lab.exercises import hiding
from perceptron.lab.exercises.exercise import LONGEST_IDENTIFIER, Exercise, Part
from perceptron.lab.exercises.givens import givens
from perceptron.lab.exercises.judging import parts_for
from perceptron.lab.exercises.quantities import QUANTITIES, right_number
from perceptron.lab.exercises.scenes import opening_of
from perceptron.lab.exercises.sitting import Sitting
from perceptron.lab.exercises.time_slices import in_slices
from perceptron.lab.exercises.trace_desk import in_words
from perceptron.lab.exercises.wording import goal_in_words, marks_in_words
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, element, paragraph
from perceptron.lab.paper import handout, parts, worksheet
from perceptron.lab.rich_text import inline, paragraphs
from perceptron.lab.sharing.pictures import lab_showing
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.setting_types import InputError, quoted

MOST_STUDENTS = 200
FIGURE = 480, 340


def pages(lab: Lab) -> Steps[list[Node]]:
    if not lab.builder:
        raise InputError("No exercise is being set.")
    exercise = lab.builder.exercise
    students = students_in(lab.builder.students) if exercise.variants else [""]
    sheets, keys, printed = [], [], dict[Part, list[Node]]()
    for done, student in enumerate(students):
        sections, progress = [], done / len(students)
        for number, part in enumerate(own := parts_for(exercise, student), 1):
            if part not in printed:
                printed[part] = yield from between(progress, progress, _part(lab, part))
            title = _title(number, part)
            sections.append(element("section", title, *printed[part], class_="together"))
            yield progress
        heading = _heading(exercise, student or "Name:")
        kind = "question next-sheet" if done else "question"
        sheets.append(element("section", heading, *sections, class_=kind))
        keys.append({"student": student} if student else {})
        for number, part in enumerate(own, 1):
            answering = between(progress, progress, in_slices(partial(_answer, part)))
            keys[-1][f"Part {number}"] = yield from answering
    key = _heading(exercise, "Answer key"), *_key(keys)
    return [*sheets, element("section", *key, class_="new-page")]


def part_on_show(lab: Lab, sitting: Sitting) -> list[Node]:
    """A student's own print: the question, the figure as they have it, and their answer so far."""
    if sitting.is_waiting:
        raise InputError("Type your identifier first.")
    part, answer = sitting.part, sitting.answer
    nodes = [
        _heading(sitting.exercise, sitting.work.student),
        _title(sitting.index + 1, part),
        *_question(lab, part),
    ]
    if part.kind == "trace":
        scene = opening_of(part.scene)
        trace = judge_trace(scene, part.updates, answer)
        nodes.append(paragraph(f"Trace {count(trace.wanted, 'update')}."))
        nodes += givens(lab, replace(part, quantity="updates"))
        answer = "; ".join(in_words(row.attempt, bias=scene.bias) for row in trace.rows)
    elif part.kind == "choice" and answer.isdecimal() and int(answer) <= len(part.choices):
        answer = _letter(int(answer))
    if part.kind != "goal":  # Its answer is the figure.
        nodes.append(element("p", f"Answer: {answer}", class_="instructions", dir="auto"))
    return [*nodes, parts.figures(lab, handout.FIGURE), parts.neuron_in_words(lab)]


def students_in(text: str) -> list[str]:
    """One identifier a line, as a spreadsheet's column is pasted."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if not lines:
        raise InputError("List the students’ identifiers first, one on each line.")
    if len(lines) > MOST_STUDENTS:
        raise InputError(f"That is {len(lines):,} identifiers. Print {MOST_STUDENTS} at a time.")
    seen: set[int] = set()
    for line in lines:
        if len(line) > LONGEST_IDENTIFIER:
            raise InputError(f"{quoted(line)} is too long. Put one identifier on each line.")
        if seed_of(line) in seen:
            raise InputError(f"{quoted(line)} is listed twice, if case and spaces are ignored.")
        seen.add(seed_of(line))
    return lines


def _heading(exercise: Exercise, kind: str) -> Node:
    return element("h1", *inline(exercise.title or "Exercise"), element("small", kind), dir="auto")


def _title(number: int, part: Part) -> Node:
    return element("h2", f"Part {number} ({marks_in_words(part.marks)})")


def _letter(choice: int) -> str:
    return chr(ord("A") + choice - 1)


def _question(lab: Lab, part: Part) -> list[Node]:
    nodes = [*paragraphs(part.text)]
    if part.kind == "number":
        nodes += [paragraph(f"{QUANTITIES[part.quantity].title}:"), *givens(lab, part)]
    if part.kind == "goal" and part.stated:
        nodes.append(paragraph(goal_in_words(part.goal)))
    if part.kind == "choice":
        nodes.append(element("ol", *(element("li", *inline(c)) for c in part.choices), type="A"))
    return nodes


def _part(lab: Lab, part: Part) -> Steps[list[Node]]:
    scene = opening_of(part.scene)
    shown = yield from lab_showing(hiding.as_set(scene, part, assessed=True), lab)
    nodes = yield from in_slices(partial(_question, shown, part))
    if part.kind == "trace":
        if rows := _worked(part):
            nodes += (yield from worksheet.sheet(shown, len(rows))).question
        return nodes
    if part.kind == "number" and len(problem_of(scene).y) <= worksheet.OPENING:
        picture: Node = ""  # Its points are in the table.
    else:
        picture = element("div", parts.figures(shown, FIGURE), parts.neuron_in_words(shown))
    words = element("div", *nodes, element("p", "Answer:", class_="room-to-answer"))
    return [element("div", words, picture, class_="given with-figure")]


def _worked(part: Part) -> tuple[Row, ...]:
    scene = opening_of(part.scene)
    return judge_trace(scene, part.updates, right_answer(scene, part.updates)).rows


def _answer(part: Part) -> str:
    if part.kind == "trace":
        bias, rows = opening_of(part.scene).bias, enumerate(_worked(part), 1)
        return "; ".join(
            f"step {n}: {in_words(r.attempt, bias=bias)}" for n, r in rows if r.attempt
        )
    if part.kind == "number":
        try:
            return num(right_number(part), 6)
        except InputError as error:
            return f"None: {error}."
    if part.kind == "choice":
        return _letter(part.right)
    return "Any that meets the goal." if part.kind == "goal" else "For you to read."


def _key(keys: list[dict[str, str]]) -> list[Node]:
    """What everyone has in common is said once, and the rest in a row for each student."""
    shared = [n for n in keys[0] if n != "student" and len({key[n] for key in keys}) == 1]
    nodes = [paragraph(element("b", f"{name}. "), keys[0][name]) for name in shared]
    own = [{name: cell for name, cell in key.items() if name not in shared} for key in keys]
    nodes.append(parts.grid(own, "key") if len(own[0]) > 1 else "")
    if any(cell.startswith("step ") for cell in keys[0].values()):
        nodes.append(parts.note("A trace lists w and b after each step that updates."))
    return nodes
