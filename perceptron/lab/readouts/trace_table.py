"""The trace table: the run a page at a time, around the current step."""

from perceptron.core.text.numerals import num
from perceptron.core.training.run import Run
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, button, row, table
from perceptron.lab.state.trace import step_of

ROWS = 8
HEAD = ("step", "pass", "point", "score", "output", "update")


def around(lab: Lab) -> list[Node]:
    scene, run, step = lab.scene, lab.subject.run, lab.subject.step
    head = *HEAD, f"{lab.rule.letter}; b"
    if run is None:
        return table(head, [])
    steps = _updates(run, step) if scene.stride == "update" else _steps(run, step)
    current = max((at for at in steps if at <= step), default=0)
    rows = [
        row(
            button(f"{at:,}", "play.seek", at),
            *_cells(lab, run, at),
            aria_current=at == current and "step",
            class_=at > step and "ahead",
        )
        for at in steps
    ]
    return table(head, rows)


def _steps(run: Run, step: int) -> list[int]:
    first = max(step - 1, 0) // ROWS * ROWS + 1
    return list(range(first, min(first + ROWS, run.length + 1)))


def _updates(run: Run, step: int) -> list[int]:
    at: int | None = step + 1
    for _ in range((run.updates_at(step) - 1) % ROWS + 1):
        at = run.previous_update(at or 0)
    steps: list[int] = []
    at = at or run.next_update(0)
    while at and len(steps) < ROWS:
        steps.append(at)
        at = run.next_update(at)
    return steps


def _cells(lab: Lab, run: Run, number: int) -> tuple[str, ...]:
    step = step_of(lab.subject, lab.timeline.event_at(run, number), lab.scene.neuron)
    seen = "all" if run.pass_length == 1 else "batch", "", ""
    if visit := step.visit:
        seen = f"{visit.point:,}", num(visit.score, 3), num(visit.output, 2)
    update = lab.rule.update_in_brief(lab.scene, step) if step.updated else "none"
    return (
        f"{step.epoch:,}",
        *seen,
        update,
        f"{lab.rule.traced(step.after, visit, 4, 3)}; {num(step.after[-1])}",
    )
