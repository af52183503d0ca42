"""Many runs: their settings, and their results in numbers."""

from functools import lru_cache

import numpy as np

from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.figures.experiment import Experiment, Group, figure, percentiles
from perceptron.lab.experiment import plan
from perceptron.lab.lab import Lab
from perceptron.lab.markup import (
    Node,
    Readouts,
    button,
    control,
    element,
    paragraph,
    row,
    table,
)
from perceptron.lab.rules import RULES
from perceptron.lab.state.pins import uses_pocket
from perceptron.lab.state.scene import SETTINGS, Scene
from perceptron.lab.state.setting_types import Text, write_number


def read(lab: Lab, out: Readouts) -> None:
    scene, experiment, study = lab.scene, lab.subject.experiment, lab.timeline.study
    sweeps = tuple(dict.fromkeys(("none", *plan.sweepable(scene), scene.sweep)))
    out.content("runs-settings", *_settings(sweeps, scene.sweep != "none"))
    out.value("over", ", ".join(map(write_number, plan.values_of(scene))))
    results: list[Node] = []
    if experiment and study and not experiment.refusal:
        results = [*_results(experiment), *_notes(lab, experiment)]
        buttons = [button("Save as CSV", "runs.save", aria_disabled=str(study.busy).lower())]
        if study.stopped:
            buttons.append(button("Go on", "runs.go_on", class_="primary"))
            results.insert(0, paragraph(element("b", "Stopped. "), f"{study.progress[1]} so far."))
        results.append(element("div", *buttons, class_="row"))
    out.content("runs-results", *results)


def _settings(sweeps: tuple[str, ...], swept: bool) -> list[Node]:
    titles = {"runs": "Runs at each" if swept else "Runs", "first_seed": "First seed"}
    return [
        control("report", "Chart", SETTINGS["report"].kind, id="report"),
        *(
            control(name, title, Text(20), id=name, inputmode="numeric")
            for name, title in titles.items()
        ),
        control("passes", "Most passes", Text(20), inputmode="numeric", data_needs="!hide-rule"),
        control("sweep", "Sweep", SETTINGS["sweep"].kind, sweeps, id="sweep"),
        *([control("over", "Values", SETTINGS["over"].kind, id="over")] if swept else []),
    ]


@lru_cache(maxsize=1)
def _results(experiment: Experiment) -> list[Node]:
    """A row for each value, and buttons for the runs that stand out, which a keyboard can reach."""
    if not experiment.done:
        return []
    lines = summary(experiment)
    sheet = element("table", *table(lines[0], (row(*line.values()) for line in lines)))
    scroller = element(
        "div", sheet, class_="scroller", tabindex=0, role="group", aria_label="Means"
    )
    return [scroller, element("div", "Tap a run, or", *_notable(experiment), class_="row")]


def summary(experiment: Experiment) -> list[dict[str, str]]:
    """The rows of the table of results."""
    return [_cells(experiment, group) for group in experiment.groups if len(group.trials)]


def _cells(experiment: Experiment, group: Group) -> dict[str, str]:
    """By their headings. A sweep also has the median, since that is its curve."""
    trials = group.trials
    updates = trials.updates[trials.finished]
    mean = figure(float(updates.mean())) if len(updates) else "none"
    error = f"{figure(float(group.percent_errors.mean()))}%"
    counts = {"runs": f"{len(trials):,}", "capped": f"{trials.capped.sum():,}"}
    cells = counts | {"mean updates": mean, "mean error": error}
    if not experiment.swept:
        return cells
    charted = experiment.heights(group)[experiment.averaged(group)]
    median = figure(percentiles(charted, 50)[0]) if len(charted) else "none"
    return {
        experiment.swept: num(group.value),
        "median": f"{median}%" if experiment.of_error else median,
    } | cells


def _notable(experiment: Experiment) -> list[Node]:
    heights = np.concatenate([experiment.heights(group) for group in experiment.groups])
    starts = np.cumsum([0, *(len(group.trials) for group in experiment.groups)])
    middle = abs(heights - percentiles(heights, 50)[0]).argmin()
    words = ("best", "worst") if experiment.of_error else ("shortest", "longest")
    found = {words[0]: heights.argmin(), "median": middle, words[1]: heights.argmax()}
    groups = {word: int(starts.searchsorted(at, "right")) - 1 for word, at in found.items()}
    return [
        button(word, "runs.open_run", f"{group},{found[word] - starts[group]}")
        for word, group in groups.items()
    ]


def _notes(lab: Lab, experiment: Experiment) -> list[Node]:
    scene, notes = lab.scene, []
    if not all(group.trials.finished.all() for group in experiment.groups):
        cut = (
            f"{experiment.extent}. The cap is {count(scene.passes, 'pass', 'passes')}: fewer"
            " would be quicker. Runs that didn’t finish are left out of the mean updates, and"
            " counted in the mean error."
        )
        notes.append(element("p", cut, class_="callout"))
    words = [method(scene, experiment)]
    is_set, usual = any(scene.w + scene.b), ("Start from zero", "play.from_zero")
    if lab.rule.starts_at_random:
        is_set, usual = bool(scene.network), ("Start each at random", "runs.start_at_random")
    if is_set:
        why = ", so (R/γ)² doesn’t bound them" if lab.rule.has_mistake_bound else ""
        start = f"The runs start from the weights that you set{why}. "
        notes.append(paragraph(start, button(*usual, data_part="rule")))
    if scene.sweep == "rate":
        words.append(lab.rule.about(scene, lab.subject.problem))
    return [*notes, element("p", " ".join(words), class_="quiet")]


def method(scene: Scene, experiment: Experiment) -> str:
    """How the runs differ, and what their error is."""
    whose = "that of the pocket’s weights, " if uses_pocket(scene) else ""
    return f"{_what_varies(scene)} The error is {whose}on {experiment.tried_on}."


def _what_varies(scene: Scene) -> str:
    drawn = RULES[scene.rule].starts_at_random and not scene.network
    also = ", and chooses other starting weights" if drawn else ""
    if plan.is_generated(scene):
        return f"Each seed makes new points{also}."
    if scene.test:
        return f"Each seed holds out other points{also}."
    if drawn:
        return "Each seed chooses other starting weights."
    return "The points stay the same, so runs differ only if they take examples in a random order."
