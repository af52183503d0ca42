"""The part that traces updates by hand. It asks as Your turn does, and keeps the answers."""

from contextlib import suppress
from dataclasses import replace

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.lab.actions import homework
from perceptron.lab.by_hand.question import Attempt
from perceptron.lab.by_hand.tracing import Row, judge_trace, why_not_traced, write_attempts
from perceptron.lab.by_hand.turn import Entry
from perceptron.lab.by_hand.variants import who_is
from perceptron.lab.exercises import stored_work
from perceptron.lab.exercises.exercise import Work
from perceptron.lab.exercises.scenes import opening_of
from perceptron.lab.exercises.sitting import Sitting
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, button, element, paragraph, row, table
from perceptron.lab.state.setting_types import InputError, read_number


class TraceDesk:
    name = "tracing"

    def __init__(self, lab: Lab, sitting: Sitting) -> None:
        self.lab, self.sitting = lab, sitting
        self.scene = opening_of(sitting.part.scene)
        self.trace = judge_trace(self.scene, sitting.part.updates, sitting.answer)
        if not sitting.has_feedback:
            self.trace = self.trace.as_typed()
        student = who_is(sitting.work.student) if sitting.name else None
        self.place: object = (
            sitting.work.exercise,
            student,
            sitting.index,
            sitting.part,
            sitting.answer,
        )
        self.question = None if sitting.reviewing else self.trace.following
        self.weights: Floats | None = self.trace.weights if self.trace.wanted else None
        self.checks = sitting.has_feedback

    def recall(self) -> dict[int, str] | None:
        sitting, question = self.sitting, self.question
        typed = stored_work.step_kept(sitting.work, sitting.index, self.lab.homework)
        if typed is None or not (sitting.name and question):
            return None
        return {n: typed[n] for n in range(len(question.step.before)) if n in typed}

    def remember(self, entry: Entry | None) -> None:
        if self.sitting.name:
            typed = entry.typed if entry and entry.decided else None
            self.lab.keep_homework(
                stored_work.keeping_step(self.sitting.work, self.sitting.index, typed)
            )

    def take(self, attempt: Attempt) -> None:
        self._keep([*(row.attempt for row in self.trace.rows), attempt])

    def take_back(self) -> None:
        self._keep([row.attempt for row in self.trace.rows[:-1]])

    def heading(self) -> list[Node]:
        trace = self.trace
        if not trace.wanted:
            return [paragraph(why_not_traced(self.scene) or "This run has no update to trace.")]
        standing = f"{count(trace.wanted, 'update')}: {trace.made} made."
        if not trace.following and trace.made < trace.wanted:
            standing += " Your run ends here. Leave it so, or take some steps back."
        return [paragraph(element("b", "Trace "), standing)]

    def footing(self) -> list[Node]:
        if not self.trace.rows:
            return []
        head = ["point", "new w, b" if self.scene.bias else "new w"]
        if self.checks:
            head.append("check")
        rows = [row(*self._cells(each)[: len(head)]) for each in self.trace.rows]
        nodes = [element("table", *table(head, rows))]
        if not self.sitting.reviewing:
            nodes.append(paragraph(button("Take back the last step", "turn.take_back")))
        return nodes

    def _cells(self, each: Row) -> list[str]:
        visit = each.question.step.visit
        point = f"{visit.point:,}" if visit else "all"
        return [point, in_words(each.attempt, bias=self.scene.bias), each.slip or "✓"]

    def _keep(self, attempts: list[Attempt]) -> None:
        homework.answer(self.lab, write_attempts(attempts))
        self.remember(None)
        self.lab.advance()


def with_typed_steps(lab: Lab, sitting: Sitting) -> Work:
    """Assessed work with each step whose weights were all typed, though Enter was not pressed."""
    work = sitting.work
    for index, part in enumerate(sitting.parts):
        if part.kind != "trace" or sitting.has_feedback:
            continue
        desk = TraceDesk(lab, replace(sitting, index=index))
        if (typed := desk.recall()) and (question := desk.question):
            asked, places = question.fields_of(question.neurons[0]), question.neurons[0].places
            with suppress(InputError):
                step = tuple(read_number(typed.get(n, "")) if n in asked else 0.0 for n in places)
                attempts = [*(row.attempt for row in desk.trace.rows), step]
                work = work.answering(index, write_attempts(attempts))
                desk.remember(None)
    return work


def in_words(attempt: Attempt, *, bias: bool) -> str:
    if not attempt:
        return "no update"
    w = vector(attempt[:-1], 6)
    return f"{w}, {num(attempt[-1], 6)}" if bias else w
