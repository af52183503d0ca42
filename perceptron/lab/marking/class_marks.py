"""A class's marks, worked out from the answers and the teacher's copy of the exercise."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from perceptron.core.slices import Steps, between
from perceptron.core.text.phrases import count
from perceptron.lab.by_hand.variants import who_is
from perceptron.lab.exercises import versions
from perceptron.lab.exercises.exercise import Exercise, Work
from perceptron.lab.exercises.judging import Judgement, judge, parts_for
from perceptron.lab.exercises.time_slices import in_slices
from perceptron.lab.marking.gathering import Found
from perceptron.lab.marking.hand_in import HandIn, read_code
from perceptron.lab.sharing.csv_export import Row
from perceptron.lab.state.setting_types import InputError


class Marked(NamedTuple):
    """One student's row."""

    source: str
    hand_in: HandIn
    judgements: Sequence[Judgement]
    marks: Sequence[float | None]
    """For each part. None waits for the teacher to read it."""
    note: str = ""

    @property
    def student(self) -> str:
        return self.hand_in.work.student

    @property
    def total(self) -> float:
        return total_of(self.marks)


class SetAside(NamedTuple):
    source: str
    why: str
    student: str = ""


@dataclass(frozen=True)
class Marks:
    exercise: Exercise
    students: list[Marked]
    set_aside: list[SetAside]

    @property
    def summary(self) -> str:
        return f"{count(len(self.students), 'student')} marked, {len(self.set_aside):,} set aside."

    def slips(self, most: int = 8) -> list[str]:
        """The commonest, as in "Part 2, the sign: 31 students"."""
        made = Counter(
            (part, judgement.slip)
            for student in self.students
            for part, judgement in enumerate(student.judgements, 1)
            if judgement.slip
        )
        return [
            f"Part {part}, {slip}: {count(students, 'student')}"
            for (part, slip), students in made.most_common(most)
        ]

    def rows(self) -> Iterator[Row]:
        """The spreadsheet. What was set aside comes last, with no marks."""
        parts = self.exercise.parts
        written = [index for index, part in enumerate(parts) if part.kind == "sentence"]
        head: Row = [f"part {n} (of {part.marks:g})" for n, part in enumerate(parts, 1)]
        head += [f"total (of {self.exercise.marks:g})", *(f"answer {i + 1}" for i in written)]
        yield ["student", *head, "handed in", "source", "note"]
        for each in self.students:
            marks: Row = ["" if mark is None else mark for mark in each.marks]
            marks += [each.total, *map(each.hand_in.work.answer, written)]
            yield [each.student, *marks, each.hand_in.when, each.source, each.note]
        for source, why, student in self.set_aside:
            yield ["", *[""] * len(head), "", source, f"{student}: {why}" if student else why]


def marks_for(exercise: Exercise, judgements: Sequence[Judgement]) -> list[float | None]:
    return [
        None if judgement.share is None else round(judgement.share * part.marks, 2)
        for part, judgement in zip(exercise.parts, judgements, strict=True)
    ]


def total_of(marks: Sequence[float | None]) -> float:
    return round(sum(mark or 0 for mark in marks), 2)


def mark(exercise: Exercise, pile: Sequence[Found]) -> Steps[Marks]:
    """Students come in the order of their identifiers, each with their latest hand-in."""
    set_aside: list[SetAside] = []
    by_student = yield from between(0, 0.1, _sorted_out(exercise, pile, set_aside))
    students = []
    for done, identifier in enumerate(sorted(by_student)):
        (source, latest), *others = sorted(by_student[identifier], key=lambda h: h[1].time)[::-1]
        work, judgements = latest.work, []
        set_aside += (_duplicate(*other, source, work) for other in others)
        progress = 0.1 + 0.9 * done / len(by_student)
        for index, part in enumerate(parts_for(exercise, work.student)):
            judging = in_slices(partial(judge, part, work.answer(index)))
            judgements.append((yield from between(progress, progress, judging)))
            yield progress
        note = ""
        if not latest.time:
            note = "A course platform kept this. It was not handed in."
        elif any(other.work.answers != work.answers for _, other in others):
            note = "Other answers came under this identifier too. These are the latest."
        students.append(Marked(source, latest, judgements, marks_for(exercise, judgements), note))
    return Marks(exercise, students, set_aside)


def _sorted_out(
    exercise: Exercise, pile: Sequence[Found], set_aside: list[SetAside]
) -> Steps[dict[str, list[tuple[str, HandIn]]]]:
    by_student = defaultdict(list)
    for done, (source, code, fault) in enumerate(pile):
        yield done / len(pile)
        student = ""
        try:
            if fault:
                raise InputError(fault)
            hand_in = read_code(code)
            student = hand_in.work.student
            _check(exercise, hand_in.work)
        except InputError as error:
            set_aside.append(SetAside(source, str(error), student))
        else:
            by_student[who_is(student)].append((source, hand_in))
    return by_student


def _check(exercise: Exercise, work: Work) -> None:
    if work.exercise != exercise.key:
        raise InputError(_why_other(exercise, work.exercise))
    if len(work.answers) > len(exercise.parts):
        raise InputError("Damaged: it has more answers than the exercise has parts.")
    if not work.student.strip():
        raise InputError("No identifier: it doesn't say whose work it is.")


@lru_cache(maxsize=16)
def _why_other(exercise: Exercise, key: str) -> str:
    for sent in exercise.sent:
        if sent.key == key:
            since = versions.changes_since(sent, exercise)
            return f"Earlier version: since then, {since}. Mark it with the copy that it answers."
    return "Wrong exercise: it answers another one, or a version that this copy wasn't made from."


def _duplicate(source: str, hand_in: HandIn, kept: str, work: Work) -> SetAside:
    how = "the same answers" if hand_in.work.answers == work.answers else "other, later answers"
    why = f"Duplicate: {how} were marked, from {kept}."
    return SetAside(source, why, hand_in.work.student)
