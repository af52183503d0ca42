"""The scene on paper: its words, its figure, its equation, and its trace so far."""

from perceptron.core.slices import Steps, between
from perceptron.core.text.phrases import count
from perceptron.core.training.highlights import choose_updates
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, element, paragraph
from perceptron.lab.paper import parts
from perceptron.lab.sharing.hidden import may_tell
from perceptron.lab.sharing.storyboard import ENDINGS
from perceptron.lab.state.trace import step_of

FIGURE = 700, 480
MOST_ROWS = 1000
"""A longer trace lists its updates alone."""
MOST_UPDATES = 300
"""And of more updates than `MOST_ROWS`, it lists this many."""


def pages(lab: Lab) -> Steps[list[Node]]:
    scene = lab.scene
    if scene.lesson:
        from perceptron.lab.paper import booklet  # Downloaded on demand.

        return (yield from booklet.pages(lab))
    if lab.sitting:
        from perceptron.lab.paper import class_set  # Downloaded on demand.

        return class_set.part_on_show(lab, lab.sitting)
    top = [parts.heading(scene), parts.instructions(scene), parts.figures(lab, FIGURE)]
    if (experiment := lab.subject.experiment) and experiment.done and may_tell(scene, "trace"):
        from perceptron.lab.readouts import many_runs  # Downloaded on demand.

        words = f"{experiment.extent}. {many_runs.method(scene, experiment)}"
        results = parts.grid(many_runs.summary(experiment), "trace")
        return [*top, results, paragraph(words), parts.credit(scene)]
    rows = yield from between(0.2, 1, trace(lab))
    return [*top, parts.neuron_in_words(lab), parts.credit(scene), *rows]


def trace(lab: Lab) -> Steps[list[Node]]:
    """From the start to the step on show."""
    scene, subject, run, last = lab.scene, lab.subject, lab.subject.run, lab.subject.step
    if not (run and last and may_tell(scene, "trace")):
        return []
    updates = run.updates_at(last)
    words = [f"{count(last, 'step')}, with {count(updates, 'update')}."]
    words += [ENDINGS[run.outcome]] if run.outcome and lab.ended else []
    numbers = list(range(1, last + 1)) if last <= MOST_ROWS else []
    if not numbers:
        most = MOST_ROWS if updates <= MOST_ROWS else MOST_UPDATES
        numbers, thinned = choose_updates(run, updates, most)
        words.append(thinned or "Only the steps that made an update are listed.")
    if subject.problem.kind == "layer":
        words.append(f"This is the neuron of {subject.problem.class_names[scene.neuron]}.")
    steps = []
    for number in numbers:
        steps.append(step_of(subject, run.event_at(number), scene.neuron))
        yield len(steps) / len(numbers)
    table = [parts.grid(parts.trace_rows(lab, steps), "trace")] if steps else []
    return [element("h2", "Trace"), paragraph(" ".join(words)), *table]
