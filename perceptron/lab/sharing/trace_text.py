"""The trace as a table to paste into LaTeX or Markdown."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from perceptron.core.arrays import Floats
from perceptron.core.slices import Steps
from perceptron.core.text.numerals import SUBSCRIPTS, SUPERSCRIPTS, num, sub
from perceptron.core.text.phrases import count, one_line, quoted
from perceptron.core.training.highlights import choose_updates
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.rules import RULES
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.trace import Visit, step_of

MOST_WEIGHTS = 6


class Trace(NamedTuple):
    head: list[str]
    rows: list[list[str]]
    """Our own words and numbers, as the page prints them."""
    extent: str
    """Which steps and weights are listed."""
    key: str
    """What the symbols stand for. This has the user's names in it."""


def trace_of(scene: Scene, subject: Subject, run: Run, most: int) -> Steps[Trace]:
    """The start and at most so many steps, up to the one on show, for the neuron on show."""
    rule = RULES[scene.rule]
    numbers, extent = _steps(run, subject.step, most)

    def weights(theta: Floats, visit: Visit | None = None) -> list[str]:
        w = rule.traced(theta, visit, 4, MOST_WEIGHTS)
        return [w, num(theta[-1])] if scene.bias else [w]

    seen = [] if rule.in_batches(scene) else ["pass", "point", "target", "z", "output"]
    rows = [["start", *[""] * len(seen), "", *weights(run.theta_at(0)[scene.neuron])]]
    for number in numbers:
        step, cells = step_of(subject, run.event_at(number), scene.neuron), [f"{number:,}"]
        if visit := step.visit:
            cells += [f"{step.epoch:,}", f"{visit.point:,}"]
            cells += map(num, (visit.target, visit.score, visit.output))
        update = rule.update_in_brief(scene, step) if step.updated else "none"
        rows.append([*cells, update, *weights(step.after, visit)])
        yield len(rows) / (len(numbers) + 1)
    if rule.has_weights and (width := subject.problem.width) > MOST_WEIGHTS:
        extent += f" Only the first {MOST_WEIGHTS} of the {width:,} weights are listed."
    head = ["step", *seen, "update", rule.letter, *(["b"] if scene.bias else [])]
    return Trace(head, rows, extent, _key(scene, subject))


def _steps(run: Run, last: int, most: int) -> tuple[list[int], str]:
    """Every step if they fit, or else the updates, or else some of those."""
    if last <= most:
        return list(range(1, last + 1)), f"Every step up to step {last:,}."
    total = run.updates_at(last)
    numbers, thinning = choose_updates(run, total, most)
    updates = f"{count(total, 'update')} in {count(last, 'step')}"
    return numbers, thinning or f"Only the steps that made an update: {updates}."


def _key(scene: Scene, subject: Subject) -> str:
    problem, sentences = subject.problem, ["The weights are those after each step."]
    named = [
        f"{sub('w', index)} is for {quoted(name)}"
        for index, name in enumerate(problem.feature_names[:MOST_WEIGHTS])
        if name != sub("x", index)
    ]
    if own := RULES[scene.rule].trace_key:
        sentences = [own]
    elif named:
        sentences.append(f"{', '.join(named)}.")
    if scene.scale:
        sentences.append("The features are standardised.")
    if problem.kind == "layer":
        sentences.append(f"This is the neuron for {quoted(problem.class_names[scene.neuron])}.")
    elif problem.kind == "binary":
        sentences.append(f"The positive class is {quoted(problem.class_names[1])}.")
    return one_line(" ".join(sentences))


# Markdown


def as_markdown(trace: Trace) -> str:
    table = [trace.head, *trace.rows]
    widths = [max(3, *map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * (width - 1) + ":" for width in widths])
    lines = (f"| {' | '.join(map(str.rjust, row, widths))} |" for row in table)
    key = re.sub(r"[\\`*_\[\]<>|~$&#^=:@{}]|(?<=www)\.", r"\\\g<0>", trace.key)
    return "\n".join([*lines, "", f"{trace.extent} {key}", ""])


# LaTeX

_IN_TEXT = {
    **{letter: f"\\{letter}" for letter in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "-": "-{}",
    "“": "{``}",
    "”": "{''}",
    "…": r"\dots{}",
    "−": "$-$",
    "×": r"$\times$",
    **{digit.translate(SUPERSCRIPTS): rf"\textsuperscript{{{digit}}}" for digit in "2345"},
    **{digit.translate(SUBSCRIPTS): rf"\textsubscript{{{digit}}}" for digit in "0123456789"},
}
_IN_MATHS = {"−": "-", "×": r"{\times}", "∇": r"\nabla", "∞": r"\infty", "…": r"\dots"}
_IN_MATHS |= {"α": r"\alpha", "ᵢ": "_i"}
_POWERS = {chr(small): chr(plain) for plain, small in SUPERSCRIPTS.items()}


def as_latex(trace: Trace) -> str:
    """A LaTeX table that needs no package. A wide one spreads into both margins."""
    head, *rows = (" & ".join(map(_cell, row)) + r" \\" for row in (trace.head, *trace.rows))
    note = f"{trace.extent} {trace.key}".translate(str.maketrans(_IN_TEXT))
    is_latin = all(
        letter.isascii() or unicodedata.name(letter, "").startswith("LATIN") for letter in note
    )
    return "\n".join([
        *([] if is_latin else ["% Some names need XeLaTeX or LuaLaTeX, and a font that has them."]),
        r"\begin{center}\small\setlength{\tabcolsep}{4pt}",
        rf"\makebox[\linewidth]{{\begin{{tabular}}{{{'r' * len(trace.head)}}}",
        r"\hline", head, r"\hline", *rows, r"\hline",
        r"\end{tabular}}",
        "",
        rf"\medskip {note}",
        r"\end{center}",
        "",
    ])  # fmt: skip


def _cell(text: str) -> str:
    """Words stay words, and what follows them is set as mathematics."""
    formula = re.sub(r"^([a-z]{2,}:? ?)*", "", text)
    words = text.removesuffix(formula)
    formula = re.sub(r"(?<=\d),(?=\d)", "{,}", formula)
    formula = re.sub(f"[{''.join(_POWERS)}]+", r"^{\g<0>}", formula)
    formula = formula.translate(str.maketrans(_IN_MATHS | _POWERS))
    return f"{words}${formula}$" if formula else words


class Format(NamedTuple):
    write: Callable[[Trace], str]
    most_steps: int


FORMATS = {"LaTeX": Format(as_latex, 40), "Markdown": Format(as_markdown, 200)}
"""A LaTeX table can't run over a page."""
