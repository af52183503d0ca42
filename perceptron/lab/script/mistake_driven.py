"""The training loop of a rule that updates on some examples, in each of the four orders."""

import inspect
import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from perceptron.core.arrays import Floats, with_constant
from perceptron.core.slices import Steps
from perceptron.core.training.rule_run import RuleRun
from perceptron.core.training.schedule import MISTAKE_STREAM
from perceptron.lab.script import printout, random_orders, ties
from perceptron.lab.script.code_cells import (
    Cell,
    Learning,
    Stretch,
    assignment,
    blocks,
    indented,
    lines,
    literal,
    places,
)

MOST_PRINTED = 60
"""A run with more updates than this doesn't print each."""

RESTART = """\
i = 0
for step in range(STEPS):
    x, y = X[i], Y[i]
    i += 1
    if needs_update(score(w, b, x), y):
{learn}
        i = 0  # Go back to the first point.
    elif i == len(X):
        break  # A whole pass needed no update.
"""
RANDOM_MISTAKE = '''\
def random_mistake(w, b):
    """Any point that needs an update. A few are tried at random before all are looked at."""
    *tries, last = [next(chance) for _ in range(8)]
    for i in [int(u * len(X)) for u in tries]:
        if needs_update(score(w, b, X[i]), Y[i]):
            return i
    mistakes = [i for i, z in enumerate(score(w, b, X)) if needs_update(z, Y[i])]
    return mistakes[int(last * len(mistakes))] if mistakes else None
'''
ANY_MISTAKE = """\
for step in range(STEPS):
    i = random_mistake(w, b)
    if i is None:
        break  # No point needs an update.
    x, y = X[i], Y[i]
{learn}
"""
PASSES = """\
for epoch in range(PASSES):
    before = len(path)
    for x, y in {examples}:
        if needs_update(score(w, b, x), y):
{learn}
    if len(path) == before:
        break  # A whole pass needed no update.
"""
SOME_STEPS = """\
for step in range(STEPS):
{visit}
    if needs_update(score(w, b, x), y):
{learn}
"""
COUNT = """\
def count_wrong(w, b, X, Y):
    return np.sum((score(w, b, X) {fires} 0) != (Y > 0))
"""


class Written(NamedTuple):
    """A rule as a script has it."""

    words: str
    functions: list[str]
    """They define `needs_update(z, y)` and `update(w, b, x, y)`."""
    low: float = -1.0
    """The negative class's label."""
    stride: float | None = None
    """If an update adds this many times y·x, for y = ±1: the page does that without rounding."""


def perceptron(rate: float, tie: str, form: str) -> Written:
    """The perceptron rule under one textbook's conventions."""
    low, fires = 0 if form == "zero-one" else -1, ">" if tie == "negative" else ">="
    output = f"def output(z):\n    return 1 if z {fires} 0 else {low}"
    y = "y" if form == "yx" else "t"
    test = f"output(z) != {y}"
    if tie == "mistake":
        test = "y * z <= 0" if form == "yx" else f"{test} or z == 0"
        test += "  # A score of 0 counts as a mistake."
    move = "return w + RATE * y * x, b + RATE * y"
    if form != "yx":
        wrong = f"o = {'-t' if low else '1 - t'}  # the wrong output"
        move = lines(wrong, "return w + RATE * (t - o) * x, b + RATE * (t - o)")
    functions = [
        f"RATE = {literal(rate)}",
        "" if test.startswith("y * z") else output,
        f"def needs_update(z, {y}):\n    return {test}",
        f"def update(w, b, x, {y}):\n{indented(move)}",
    ]
    words = "On a mistake, move w toward a positive point or away from a negative one."
    return Written(words, functions, low, 2 * rate if form == "plus-minus" else rate)


def with_margin(rate: float, margin: float) -> Written:
    """The margin rule."""
    test = "y * z <= MARGIN * (1 + 1e-11)  # Floats make 0.1 + 0.2 a little more than 0.3."
    functions = [
        f"RATE, MARGIN = {literal(rate)}, {literal(margin)}",
        f"def needs_update(z, y):\n    return {test}",
        "def update(w, b, x, y):\n    return w + RATE * y * x, b + RATE * y",
    ]
    return Written("Update on a point that is wrong, or right but too close.", functions, -1, rate)


def from_source(plain: Any, settings: Mapping[str, object]) -> Written:
    """Any rule's own two functions, each given the settings that it names."""
    sources, bindings = [], []
    for name in ("needs_update", "update"):
        function = getattr(plain, name)
        sources.append(textwrap.dedent(inspect.getsource(function)))
        named = [key for key in inspect.signature(function).parameters if key in settings]
        if named:
            given = ", ".join(f"{key}={settings[key]!r}" for key in named)
            bindings.append(f"{name} = partial({name}, {given.replace('=inf', '=np.inf')})")
    needs = [
        "from functools import partial" if bindings else "",
        "Array = np.ndarray" if "Array" in "".join(sources) else "",
    ]
    return Written("", [*needs, *sources, lines(*bindings)])


def learning(stretch: Stretch, rule: Written, tie: str, *, timed: bool = False) -> Steps[Learning]:
    """A rule's cells. If `timed`, they also define `STEPS` and `times`, the steps that updated."""
    scene, problem, step = stretch.scene, stretch.problem, stretch.step
    run = cast(RuleRun, stretch.run)
    X, y = problem.examples
    nudges: Floats | None = None
    if rule.stride is not None:
        nudges = (rule.stride * y)[:, None] * with_constant(X, scene.bias)
    score = yield from ties.score_function(problem.X, run, run.updates_at(step), nudges)
    count = COUNT.format(fires=">" if tie == "negative" else ">=")
    written = Cell("The rule", rule.words, blocks(score, *rule.functions, count))
    return Learning((rule.low, 1.0), [written, *(yield from training_cells(stretch, timed=timed))])


def training_cells(stretch: Stretch, *, timed: bool = False) -> Steps[list[Cell]]:
    """The loop and its check. They call `score`, `needs_update`, `update` and `count_wrong`."""
    scene, problem, step = stretch.scene, stretch.problem, stretch.step
    run = cast(RuleRun, stretch.run)
    while scene.pocket and not run.pocket_ready(step):
        run.pocket_at(step, seconds=0)
        yield 1.0
    size = printout.size_of(run, step)
    ours, kept = "np.append(w, b)", "np.append(*pocket)"
    neurons: int | slice = 0
    if problem.kind == "layer":
        ours, kept, neurons = "np.column_stack([w, b])", "np.column_stack(pocket)", slice(None)
    result = lines(
        'print("updates:", len(path) - 1)',
        printout.result(problem, size, "count_wrong", "points wrong"),
    )
    pocket = scene.pocket and lines(
        "pocket = path[np.argmin(wrong)]  # the first weights with the fewest points wrong",
        f'print("pocket:", {kept}, "| points wrong:", min(wrong))',
    )
    training = blocks(*_training(stretch, size, timed), result, pocket)
    return [
        Cell("Training", in_words(stretch), training),
        printout.cell(
            printout.same("PAGE", ours, run.theta_at(step)[neurons], size, 9),
            scene.pocket
            and printout.same("PAGE_POCKET", kept, run.pocket_at(step)[0][neurons], size, 9),
        ),
    ]


def in_words(stretch: Stretch) -> str:
    order = {
        "cyclic": "Visit the points in turn.",
        "shuffle": "Visit the points in a new random order each pass.",
        "restart": "Visit the points in turn, and start again from the first after each update.",
        "random-mistake": "Update on a random mistake, again and again.",
    }[stretch.scene.order]
    if stretch.run.outcome == "diverged" and stretch.step == stretch.run.length:
        return f"{order} Stop before the numbers overflow."
    return order if stretch.is_whole else f"{order} Raise STEPS to go further."


def _training(stretch: Stretch, size: float, timed: bool) -> list[str]:
    scene, run = stretch.scene, stretch.run
    start, layer = run.theta_at(0), stretch.problem.kind == "layer"
    begin = lines(
        assignment("w", start[:, :-1] if layer else start[0, :-1]),
        assignment("b", start[:, -1]) if layer else f"b = {float(start[0, -1])!r}",
        "path = [(w, b)]  # the weights after each update",
        timed and "times = []  # and the step of each update",
        scene.pocket and "wrong = [count_wrong(w, b, X, Y)]  # and how many points they get wrong",
    )
    shown = f"np.append(w, b).round({places(size, 8)})"
    few = run.updates_at(stretch.step) <= MOST_PRINTED and not layer
    learn = lines(
        "w, b = update(w, b, x, y)"
        if scene.bias
        else "w, _ = update(w, b, x, y)  # There is no bias, so b stays 0.",
        "path.append((w, b))",
        timed and "times.append(step)",
        scene.pocket and "wrong.append(count_wrong(w, b, X, Y))",
        few and f'print(x, "moves (w, b) to", {shown})',
    )
    whole = stretch.is_whole and not timed
    steps = f"STEPS = {scene.passes} * len(X)" if whole else f"STEPS = {stretch.step}"
    if scene.order == "restart":
        return [lines(steps, begin), RESTART.format(learn=indented(learn, 2))]
    if scene.order == "random-mistake":
        helpers = [*random_orders.numbers(scene.seed, MISTAKE_STREAM), RANDOM_MISTAKE]
        return [*helpers, lines(steps, begin), ANY_MISTAKE.format(learn=indented(learn))]
    visits = random_orders.visits(scene)
    if whole:
        loop = PASSES.format(examples=visits.examples, learn=indented(learn, 3))
        return [*visits.helpers, lines(f"PASSES = {scene.passes}", begin), loop]
    loop = SOME_STEPS.format(visit=indented(visits.at_step), learn=indented(learn, 2))
    return [*visits.helpers, lines(steps, begin), loop]
