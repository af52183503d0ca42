"""The Training tab: the rule's settings, where the run is, and how it ended."""

from dataclasses import replace
from functools import cache, lru_cache

from perceptron.core.arrays import Floats
from perceptron.core.model import LinearModel
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.lab import Lab
from perceptron.lab.markup import (
    Node,
    Readouts,
    button,
    control,
    element,
    kept_whole,
    options,
    paragraph,
)
from perceptron.lab.readouts import theory, trace_table
from perceptron.lab.readouts.equation import printed
from perceptron.lab.rules import Rule
from perceptron.lab.rules.base import Control, Ending
from perceptron.lab.rules.catalogue import CATALOGUE
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.scene import SETTINGS
from perceptron.lab.state.setting_types import LOOK, Choice
from perceptron.lab.state.trace import step_of

SPEEDS = (0.5, 1, 2, 5, 20, 100, 1000)
FEW_PASSES = 20
"""A run that converges within these needs no warning that it will crawl."""


def read(lab: Lab, out: Readouts) -> None:
    scene, subject, rule, run = lab.scene, lab.subject, lab.rule, lab.subject.run
    if scene.panel == "learn":
        _tab(lab, out)
    out.flag(narrated=True)
    was_quick = run and run.outcome == "converged" and run.epoch_at(run.length) <= FEW_PASSES
    crawls = not (scene.scale or was_quick) and subject.problem.lopsided
    out.flag(pocketed=subject.pocket, lopsided=crawls)
    position = rule.position(scene, run, subject.step) if run and subject.step else "At the start."
    out.content("position", position)
    has_ending = lab.ended and run and run.outcome != "unrun"
    out.content("outcome", *(_outcome(lab, run) if run and has_ending else []))
    step = subject.event and step_of(subject, subject.event, scene.neuron)
    out.content("arithmetic", *(rule.explain(scene, subject, step) if step else []))
    if subject.shows_least_squares:
        out.content("least-squares", *kept_whole(_least_squares(subject)))
        out.flag(fitted=True)
    if subject.pocket:
        out.content("pocket-weights", _pocket(subject, *subject.pocket))


def _tab(lab: Lab, out: Readouts) -> None:
    scene, subject = lab.scene, lab.subject
    _settings(lab, out)
    out.content("theory", *theory.explain(lab))
    steps = lab.rule.steps_in_a_pass(scene, len(subject.problem.training))
    batches = lab.rule.in_batches(scene) and steps == 1
    out.flag(
        code=scene.code, batches=batches, activation=subject.linear and subject.model.activation
    )
    out.flag(startable=lab.rule.has_weights or scene.hidden, networked=scene.hidden)
    run = subject.run  # The end of the run if that is known, or else the furthest it could go.
    out.limits("step", 0, max(run.length if run and run.outcome else scene.passes * steps, 1), 1)
    out.value("step", subject.step)
    if "trace" not in scene.hide:
        out.content("trace", *trace_table.around(lab))


def _settings(lab: Lab, out: Readouts) -> None:
    """The controls for the settings that act on the rule in use."""
    scene, rule, kind = lab.scene, lab.rule, lab.subject.problem.kind
    speeds = {f"{speed:g}": f"{speed:g} a second" for speed in sorted({*SPEEDS, scene.speed})}
    out.content("speed", *options(speeds))
    many = len(dataset_of(scene).class_names) > 2  # Choosing it for too many says why not.
    out.content("rule", *_chooser(kind, many))
    controls = tuple(c for c in rule.controls(scene) if scene.judged or _acts_on_the_run(c))
    out.content("rule-options", *_controls(controls))
    for name, _, choices, _ in controls:
        if choices and scene.value(name) not in choices:
            out.value(name, choices[0])
    out.flag(rateless=not rule.uses_rate)
    out.content("rule-about", *kept_whole(rule.about(scene, lab.subject.problem)))
    out.content("source", _source(rule) if scene.code else "")


def _acts_on_the_run(offered: Control) -> bool:
    return SETTINGS[offered.name].effect is not LOOK


@cache
def _chooser(kind: str, many_classes: bool) -> list[Node]:
    """The rules that suit a kind of problem: the usual ones, and the rest under headings."""
    groups: dict[str, dict[str, str]] = {"": {}}
    for name, entry in CATALOGUE.items():
        if kind in entry.suits or (many_classes and entry.suits == ("layer",)):
            groups.setdefault(entry.group, {})[name] = entry.title
    usual = options(groups.pop(""))
    return usual + [element("optgroup", *options(v), label=k) for k, v in groups.items()]


@lru_cache(maxsize=1)
def _controls(controls: tuple[Control, ...]) -> list[Node]:
    return [
        control(name, title, Choice(dict(menu)))
        if menu
        else control(name, title, SETTINGS[name].kind, only, id=name)
        for name, title, only, menu in controls
    ]


@cache
def _source(rule: Rule) -> str:
    return rule.source()


def _outcome(lab: Lab, run: Run) -> list[Node]:
    verdict = lab.verdict
    end = Ending(lab.scene, lab.subject, run, verdict if verdict and verdict.ready else None)
    words = lab.rule.ending(end)
    if held_out := len(lab.subject.mistakes) - end.wrong:
        words += f" Of the test points, which it never trains on, it gets {held_out:,} wrong."
    remedies = () if "rule" in lab.scene.hide else lab.rule.remedies(end)
    buttons = [button(remedy.words, "play.retry", str(n)) for n, remedy in enumerate(remedies)]
    if not buttons:
        return [paragraph(words)]
    return [paragraph(words), element("div", *buttons, class_="row")]


def _pocket(subject: Subject, theta: Floats, wrong: int) -> str:
    model, neuron = LinearModel(theta, tie=subject.model.tie), subject.look.neuron
    digits = printed(replace(subject, model=model)).precision
    best = f"w = {digits.vector(theta[neuron, :-1])}, b = {digits.text(theta[neuron, -1])}"
    return f"Best so far: {best}, with {count(wrong, 'training point')} wrong."


def _least_squares(subject: Subject) -> str:
    from perceptron.figures.least_squares import MOST_WORK, fit  # Downloaded on demand.

    if not (found := fit(subject)):
        return f"Least squares is shown while points × features² is at most {MOST_WORK:,}."
    theta, wrong, _ = found
    best = f"w = {vector(theta[:-1])}, b = {num(theta[-1])}"
    return f"Least squares: {best}, with {count(wrong, 'training point')} wrong."
