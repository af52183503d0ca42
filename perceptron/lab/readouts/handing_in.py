"""The Hand in dialog, and the progress that static/host.js tells a host page."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from perceptron.core.text.phrases import listed, plural
from perceptron.lab.exercises.exercise import Part
from perceptron.lab.exercises.judging import is_unfinished, judge, why_unreadable
from perceptron.lab.exercises.sitting import Sitting
from perceptron.lab.exercises.time_slices import by_now
from perceptron.lab.lab import Lab
from perceptron.lab.marking.class_marks import marks_for, total_of
from perceptron.lab.marking.hand_in import HandIn, write_code
from perceptron.lab.markup import Readouts, element, paragraph
from perceptron.lab.state.setting_types import InputError


def read(lab: Lab, out: Readouts) -> None:
    if not (sitting := lab.sitting):
        return
    out.flag(reviewing=sitting.reviewing)
    # A teacher's try is not reported.
    if sitting.name and (progress := by_now(lab.timeline, lambda: _progress(sitting))):
        out.entries["for-host"] = progress
    if lab.activity.dialog == "hand-in" and sitting.handed:
        whose = paragraph(
            "The work of ", element("bdi", sitting.work.student), ". ", _gaps(sitting)
        )
        told = "The course page has been sent it. The file or the code is your own copy."
        unsent = "Nothing has been sent yet. Give your teacher the file, or paste in the code."
        how = element("b", unsent if sitting.host is None else told)
        out.content("hand-in-about", whose, paragraph(how))
        out.value("hand-in-code", write_code(sitting.handed))
        out.flag(shareable=True)


def _parts_where(sitting: Sitting, test: Callable[[Part, str], object]) -> list[int]:
    return [n + 1 for n, part in enumerate(sitting.parts) if test(part, sitting.work.answer(n))]


def _unanswered(sitting: Sitting) -> list[int]:
    return _parts_where(sitting, lambda _, answer: not answer.strip())


def _gaps(sitting: Sitting) -> str:
    """Whatever would lose marks without being wrong."""
    gaps = {
        "No answer yet to": _unanswered(sitting),
        "Steps are still to do in": _parts_where(sitting, is_unfinished),
        "The number can’t be read in": _parts_where(sitting, why_unreadable),
    }
    said = (f"{gap} {plural(len(n), 'part')} {listed(n)}." for gap, n in gaps.items() if n)
    return " ".join(said) or "Every part has an answer."


@lru_cache(maxsize=1)
def _progress(sitting: Sitting) -> dict[str, object]:
    """An assessed exercise has no score until it is handed in, or that would be feedback."""
    exercise, work, handed = sitting.exercise, sitting.work, sitting.handed
    if handed and handed.work != work:
        handed = None
    out_of = total_of([part.marks for part in exercise.parts if part.kind != "sentence"])
    score = code = None
    if handed or not exercise.assessed:
        judged = [judge(part, work.answer(index)) for index, part in enumerate(sitting.parts)]
        score = total_of(marks_for(exercise, judged))
    if sitting.host is not None:
        with suppress(InputError):  # Hand in says when work is too large.
            code = write_code(handed or HandIn(work))
    return {
        "exercise": exercise.key,
        "parts": len(exercise.parts),
        "answered": len(exercise.parts) - len(_unanswered(sitting)),
        "handedIn": handed is not None,
        "score": score,
        "outOf": out_of,
        "percent": round(100 * score / out_of, 2) if out_of and score is not None else None,
        "work": code,
    }
