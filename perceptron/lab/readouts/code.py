"""What surrounds the editor: how the run went, its error, what it printed, and a check's report."""

from bisect import bisect_right

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.lab.lab import Lab
from perceptron.lab.markup import (
    Node,
    Readouts,
    button,
    coloured,
    control,
    element,
    paragraph,
    row,
    table,
)
from perceptron.lab.own_rule import check, limits
from perceptron.lab.own_rule.recordings import Failure, Recording
from perceptron.lab.rules import RULES
from perceptron.lab.rules.catalogue import MOST_SOURCE
from perceptron.lab.state.scene import SETTINGS, Scene

PRINTS_SHOWN = 6
PASTE = (
    "Run your program on this data from this start, and paste w and then b after each update,"
    " a line each."
)
KEYS = "Ctrl+Enter runs. Tab indents: to leave the editor, press Esc and then Tab."
LIMITS = (
    "The code runs in a Python of its own, which can’t reach the network, this page or your files."
    f" It may take {limits.VISIT_SECONDS} seconds a visit, and {limits.RUN_SECONDS} seconds or"
    f" {limits.MOST_STEPS:,} steps in all. It may print {limits.PRINTED_A_STEP:,} characters a"
    f" step, and {limits.PRINTED_A_RUN:,} in all. A pass that changes nothing ends the run."
)


def read(lab: Lab, out: Readouts) -> None:
    scene, under_way, run = lab.scene, lab.activity.sandboxed, lab.subject.run
    out.flag(editor=True, running=under_way)
    out.entries["most-source"] = MOST_SOURCE
    out.content("code-tools", *_tools(scene))
    if not isinstance(run, Recording):
        out.content("code-status", "There are no points to learn from.")
        return
    is_unrun = run.outcome == "unrun"
    out.flag(unrun=is_unrun and not under_way)
    out.content("code-status", _status(lab, run))
    out.entries["stale"] = is_unrun
    if is_unrun:  # The last run's results stay in sight, to work from.
        return
    failure = run.failure
    out.entries["fault"] = [failure.line, failure.words] if failure else []
    results = (_error(lab, run, failure) if failure else []), _report(lab, run)
    boxes = [element("div", *nodes, class_="callout") for nodes in results if nodes]
    out.content("code-results", *boxes, *_output(run, lab.subject.step))


def _status(lab: Lab, run: Recording) -> str:
    if under_way := lab.activity.sandboxed:
        return f"Running: step {under_way.steps:,}" if under_way.steps else "Running…"
    if run.outcome == "unrun":
        return "Not run yet."
    made = f"{count(run.length, 'step')}, {count(run.updates_at(run.length), 'update')}."
    return f"Pasted weights: {made}" if run.is_pasted else f"{made} {run.why_cut}".strip()


def _tools(scene: Scene) -> list[Node]:
    """The rule to compare with and its settings, and what is needed less often."""
    rule = RULES[scene.against]
    own = [c for c in rule.controls(scene) if c.name in rule.options and c.name != "batch"]
    settings = [control(name, title, SETTINGS[name].kind, only) for name, title, only, _ in own]
    if rule.uses_rate:
        settings.append(control("rate", "Rate", SETTINGS["rate"].kind))
    starts = (
        button("The skeleton", "code.start_from", "skeleton"),
        button(f"The code of {check.title_of(scene)}", "code.start_from", "rule"),
    )
    paste = (
        element("label", PASTE, for_="pasted-weights", class_="quiet"),
        element("textarea", id="pasted-weights", rows=4, spellcheck="false", wrap="off"),
        element("button", "Compare these", type="button", id="compare-weights"),
    )
    against = control("against", "Check against", SETTINGS["against"].kind, id="against")
    return [
        element("div", against, class_="fields"),
        _folded("That rule’s settings", element("div", *settings, class_="fields")),
        _folded("Start again from…", element("div", *starts, class_="row")),
        _folded("Weights from another language", *paste),
        _folded(
            "Keys and limits", *(element("p", text, class_="quiet") for text in (KEYS, LIMITS))
        ),
    ]


def _folded(title: str, *nodes: Node) -> Node:
    return element("details", element("summary", title), *nodes)


def _error(lab: Lab, run: Recording, failure: Failure) -> list[Node]:
    where = coloured("negative", f"Line {failure.line}. " if failure.line else "")
    first, _, rest = failure.words.partition("\n")
    nodes = [paragraph(where, first), *([element("p", rest, class_="quiet")] if rest else [])]
    if failure.in_visit:
        problem, step = lab.subject.problem, run.length + 1
        index, (*w, b) = problem.training[run.row_at(step)], run.theta_at(run.length)[0]
        x, y = problem.X[index], problem.y[index]
        given = f"w = {vector(w)}", f"b = {num(b)}", f"x = {vector(x)}", f"y = {num(y)}"
        unbroken = ", ".join(part.replace(" = ", "\u00a0=\u00a0") for part in given)
        visit = f"At step {step:,}, on point {problem.numbers[index]:,}"
        nodes.append(paragraph(f"{visit}, update was given {unbroken}."))
    return [element("div", *nodes, id="code-verdict")]


def _output(run: Recording, step: int) -> list[Node]:
    """A page of what was printed, which follows the step on show."""
    if not run.prints:
        return []
    steps = run.steps_that_printed
    here = len(steps) if step == run.length else bisect_right(steps, step)
    first = max(here - 1, 0) // PRINTS_SHOWN * PRINTS_SHOWN
    rows = [
        row(
            button(f"step {at:,}" if at else "start", "play.seek", str(min(at, run.length))),
            element("pre", run.prints[at]),
            aria_current=at == step and "step",
        )
        for at in steps[first : first + PRINTS_SHOWN]
    ]
    places = {"First": 0, "Earlier": first - 1} if first else {}
    places |= {"Later": first + PRINTS_SHOWN} if first + PRINTS_SHOWN < len(steps) else {}
    turns = (button(name, "play.seek", str(steps[place])) for name, place in places.items())
    nodes = [element("table", element("tbody", *rows), aria_label="What it printed")]
    nodes += [element("div", *turns, class_="row")] if places else []
    if run.printed > limits.PRINTED_A_RUN:
        cut = f"It reached the limit of {limits.PRINTED_A_RUN:,} characters at step {steps[-1]:,}."
        nodes.append(element("p", f"{cut} Later output was dropped.", class_="quiet"))
    return nodes


def _report(lab: Lab, run: Recording) -> list[Node]:
    report, title = run.report, check.title_of(lab.scene)
    if not report or report.against != check.reference_of(lab.scene):
        return []
    verdict = coloured("w", f"✓ It agrees with {title}.")
    if not report.agrees:
        verdict = coloured("negative", f"It differs from {title}.")
    here = next((t for t in report.trials if t.scene.own is lab.scene.own), report.trials[0])
    nodes = [paragraph(verdict), paragraph(here.finding.words)]
    if not run.failure:  # The page scrolls to an error, or else to as much of this as matters.
        said = 1 if report.agrees else 2
        nodes[:said] = [element("div", *nodes[:said], id="code-verdict")]
    if run.expected:
        step, _, wanted = run.expected
        results = {"before": run.theta_at(step - 1), "yours": run.theta_at(step), title: wanted}
        rows = [row(name, *_weights(theta[0])) for name, theta in results.items()]
        nodes.append(element("table", *table((f"step {step:,}", "w", "b"), rows)))
    trials = (
        button(
            f"{'✓' if trial.finding.agrees else '✗'} {trial.title}",
            "code.show",
            str(place),
            aria_pressed=str(trial is here).lower(),
        )
        for place, trial in enumerate(report.trials)
    )
    return [*nodes, element("div", *trials, class_="row")]


def _weights(weights: Floats) -> tuple[str, str]:
    return vector(weights[:-1], 4, 6), num(weights[-1], 6)
