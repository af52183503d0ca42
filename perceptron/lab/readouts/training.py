"""The Learn tab: where the run is, how it ended, and the code that does the work."""

import inspect
from functools import cache

from perceptron.core.margin import verdict
from perceptron.core.rule import gradient, perceptron
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.lab import Lab
from perceptron.lab.readouts import arithmetic, theory, trace
from perceptron.lab.readouts.nodes import Readouts, options, paragraph
from perceptron.lab.state.scene import Scene

SPEEDS = (0.5, 1, 2, 5, 20, 100, 1000)


def read(lab: Lab, out: Readouts) -> None:
    scene, subject, run = lab.scene, lab.subject, lab.subject.run
    out.content(
        "speed", *options({f"{s:g}": f"{s:g} a second" for s in sorted({*SPEEDS, scene.speed})})
    )
    out.content("source", _source(scene.rule) if scene.code else "")
    out.content("theory", *theory.explain(scene, subject))
    ended = bool(run and run.outcome and subject.step == run.length)
    out.flag(begun=subject.step, ended=ended, code=scene.code)
    out.flag(pocketed=subject.pocket, lopsided=subject.problem.lopsided and not scene.scale)
    out.flag(zero=not any(scene.w + scene.b), sigmoid=scene.activation == "sigmoid")
    out.content("loss-formula", arithmetic.loss_formula(scene, subject))
    out.limits("step", 0, max(_last_step(scene, subject), 1), 1)
    out.value("step", subject.step)
    out.content("position", _position(scene, run, subject.step))
    out.content("outcome", *([paragraph(outcome(scene, subject, run))] if run and ended else []))
    out.content("arithmetic", *arithmetic.explain(scene, subject))
    if "trace" not in scene.hide:
        out.content("trace", *trace.around(scene, subject))
    if subject.pocket:
        theta, wrong = subject.pocket
        best = f"w = {vector(theta[0, :-1])}, b = {num(theta[0, -1])}"
        out.content(
            "pocket-weights", f"Best so far: {best}, with {count(wrong, 'training point')} wrong."
        )


def outcome(scene: Scene, subject: Subject, run: Run) -> str:
    """How the run ended, each way in its own words."""
    passes, updates = count(run.epoch_at(run.length), "pass", "passes"), run.updates_at(run.length)
    lower = "Lower the rate." if scene.scale else "Lower the rate, or standardise the features."
    if run.outcome == "diverged":
        why = "each step overshot by more than the last, so the run stopped at its last sound step"
        return f"Diverged: {why}. {lower}"
    if run.outcome == "flat":
        why = (
            "is flat on both sides of its jump"
            if scene.activation in ("step", "sign")
            else "has saturated"
        )
        return f"Nothing moves: the {scene.activation} function {why}, so the gradient is zero."
    if run.outcome == "settled":
        return f"Settled: each pass returns to the same weights. Stopped at the limit of {passes}."
    if run.outcome == "stalled":
        return f"Stalled after {passes}: the gradient is zero, though the outputs are not right."
    if run.outcome == "converged":
        if scene.rule == "gradient":
            return f"Converged after {passes}: the loss is at a minimum."
        return f"Converged after {count(updates, 'update')}: a full pass needed no update."
    if scene.rule == "gradient":
        return f"Stopped at the limit of {passes}, {_unsettled(run, lower)}"
    if verdict.can_converge(subject.problem, scene.bias, scene.tie):
        return (
            f"Stopped at the limit of {passes}. A solution exists, so more passes will reach one."
        )
    pinned = "" if scene.bias else " through the origin"
    return (
        f"Can never converge: no boundary{pinned} gets every point right. Stopped after {passes}."
    )


def _unsettled(run: Run, advice: str) -> str:
    history = run.history(2)
    start, end = history.start_loss, float(history.loss[-1])
    if end > 1.01 * start:
        return f"with the loss up from {num(start)} to {num(end)}: the steps overshoot. {advice}"
    if end > 0.999 * start:
        return "with the loss barely moved: the rate is tiny, or the activation is flat out here."
    return "before the loss had settled."


def _last_step(scene: Scene, subject: Subject) -> int:
    """The end of the run if that is known, or else the furthest that it could go."""
    if subject.run and subject.run.outcome:
        return subject.run.length
    batch = scene.rule == "gradient" and scene.batch
    return scene.passes * (1 if batch else len(subject.problem.training))


def _position(scene: Scene, run: Run | None, step: int) -> str:
    if not (run and step):
        return "At the start."
    updates = count(run.updates_at(step), "update")
    if scene.rule == "gradient" and scene.batch:
        return f"Pass {step:,}: {updates} so far."
    if scene.rule == "perceptron" and scene.order in ("restart", "random-mistake"):
        passes = f"In this order, every {run.pass_length:,} visits count as a pass."
        return f"Visit {step:,}: {updates} so far. {passes}"
    example = f"example {(step - 1) % run.pass_length + 1:,} of {run.pass_length:,}"
    return f"Pass {run.epoch_at(step):,}, {example}: {updates} so far."


@cache
def _source(rule: str) -> str:
    return inspect.getsource(gradient if rule == "gradient" else perceptron)
