"""The training loop of gradient descent, for one neuron or a layer."""

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats
from perceptron.core.slices import Steps
from perceptron.lab.rules import Rule
from perceptron.lab.script import printout, random_orders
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
from perceptron.lab.state.timeline import SLICE

DIGITS = 6
"""How nearly a script must agree. Machines round exp and long sums differently."""
JOLT = 2.0**-44
"""Several hundred times the error of one rounding."""

CURVES = {
    "step": ("np.where(z >= 0, 1.0, 0.0)", "(o - t) * 0  # The step is flat, so nothing moves."),
    "sign": ("np.where(z >= 0, 1.0, -1.0)", "(o - t) * 0  # The sign is flat, so nothing moves."),
    "sigmoid": ("1 / (1 + np.exp(-np.clip(z, -700, 700)))", "(o - t) * o * (1 - o)"),
    "tanh": ("np.tanh(z)", "(o - t) * (1 - o**2)"),
    "identity": ("z", "o - t"),
}
"""Each activation's output, and the slope of the squared loss along z."""

RULE = '''\
def output(z):
    return {output}


def loss(w, b, X, T):
    z = X @ {w} + b
    return np.sum({cost}) / len(X)


def slope(z, t):
    """How fast the loss rises with the score z, for the target t."""
    o = output(z)
    return {slope}
'''
ENDINGS = {
    "converged": "The page stopped after so many passes, since the loss had reached its minimum.",
    "stalled": "The page stopped after so many passes, since the gradient had vanished.",
    "flat": "The page stopped after so many passes, since the gradient was zero.",
    "diverged": "The page stopped here, since each step was overshooting by more than the last.",
}
CHAOS = (
    "At this rate, descent magnifies a difference in the last digit until no two machines agree."
    " So the weights are compared after pass {:,}, before that shows."
)


def learning(stretch: Stretch, rule: Rule) -> Steps[Learning]:
    scene, problem, run, step = stretch
    layer, f = problem.kind == "layer", ACTIVATIONS[scene.value("activation")]
    output, slope = CURVES[scene.value("activation")]
    cost = "(output(z) - T) ** 2 / 2"
    if scene.value("loss") == "log":
        cost, slope = "np.logaddexp(0, z) - T * z", "o - t"
    functions = RULE.format(output=output, w="w.T" if layer else "w", cost=cost, slope=slope)
    words = "Find which way the loss rises, and step the other way."
    if layer:
        words += " Each class has a neuron: a row of w, an entry of b, and a column of targets."
    wanted = f"np.where({{}}[:, None] == np.arange(len(CLASSES)), {f.high:g}, {f.low:g})"
    wanted = wanted if layer else "{}"
    targets = lines(
        f"T = {wanted.format('Y')}  # the targets",
        not problem.train.all() and f"T_test = {wanted.format('Y_test')}",
    )
    result = printout.result(problem, _size(stretch, step), "loss", "loss", "T")
    steady = yield from last_steady_step(stretch, rule)
    training = blocks(*_training(stretch, keep_path=steady < step), result)
    ending = ENDINGS.get(run.outcome or "", "") if step == run.length else ""
    cells = [
        Cell("The rule", words, blocks(targets, functions)),
        Cell("Training", ending, training),
        _check(stretch, steady),
    ]
    return Learning((f.low, f.high), cells, has_losses=True)


def _check(stretch: Stretch, steady: int) -> Cell:
    _, problem, run, step = stretch
    layer, passes = problem.kind == "layer", run.epoch_at(steady)
    pair = "w, b" if steady == step else f"*path[{passes}]"
    ours = f"np.column_stack([{pair}])" if layer else f"np.append({pair})"
    page = _shaped(run.theta_at(steady), layer)
    same = printout.same("PAGE", ours, page, _size(stretch, steady), DIGITS)
    if steady == step:
        return printout.cell(same)
    return printout.cell(same, words=CHAOS.format(passes), when=f" after pass {passes:,}")


def _training(stretch: Stretch, *, keep_path: bool) -> list[str]:
    scene, problem, run, step = stretch
    layer, batch = problem.kind == "layer", scene.value("batch")
    start, (passes, extra) = _shaped(run.theta_at(0), layer), divmod(step, run.pass_length)
    begin = lines(
        f"RATE = {literal(scene.rate)}",
        f"STEPS = {step}" if extra else f"PASSES = {passes}",
        assignment("w", start[..., :-1]),
        assignment("b", start[:, -1]) if layer else f"b = {float(start[-1])!r}",
        "losses = [loss(w, b, X, T)]  # at the start, and after each pass",
        keep_path and "path = [(w, b)]",
    )
    note = lines("losses.append(loss(w, b, X, T))", keep_path and "path.append((w, b))")
    if batch:
        delta = f"slope(X @ {'w.T' if layer else 'w'} + b, T)"
        dw, db = f"{'delta.T' if layer else 'delta'} @ X / len(X)", "delta.mean(axis=0)"
    else:
        delta, dw, db = (
            "slope(w @ x + b, t)",
            "np.outer(delta, x)" if layer else "delta * x",
            "delta",
        )
    learn = lines(
        f"delta = {delta}",
        f"w = w - RATE * ({dw})",
        f"b = b - RATE * {db}" if scene.bias else "# There is no bias, so b stays 0.",
    )
    if batch:
        return [begin, lines("for epoch in range(PASSES):", indented(lines(learn, note)))]
    visits = random_orders.visits(scene, "t")
    if extra:
        head = "for step in range(STEPS):"
        body = lines(visits.at_step, learn, "if (step + 1) % len(X) == 0:", indented(note))
    else:
        head = "for epoch in range(PASSES):"
        body = lines(f"for x, t in {visits.examples}:", indented(learn), note)
    return [*visits.helpers, begin, lines(head, indented(body))]


def last_steady_step(stretch: Stretch, rule: Rule) -> Steps[int]:
    """How far the run can be repeated elsewhere: as far as a twin that is jolted stays with it."""
    scene, problem, run, last = stretch
    start = run.theta_at(0)
    uneven = np.sqrt(np.arange(2, start.size + 2)).reshape(start.shape) / start.size
    jolted = start + JOLT * _size(stretch, min(last, 1)) * uneven
    twin = rule.run(scene.having(rate=scene.rate * (1 + JOLT)), problem, jolted)
    while twin.outcome is None and twin.length < last:
        twin.advance(last, SLICE)
        yield min(1.0, twin.length / last)

    def agrees(step: int) -> bool:
        gap = abs(twin.theta_at(min(step, twin.length)) - run.theta_at(step)).max()
        return bool(gap <= 10.0 ** -places(_size(stretch, step), DIGITS + 1))

    steady = 0
    while steady < last:
        further = min(last, steady + run.pass_length * (1 + run.epoch_at(steady) // 8))
        if not agrees(further):
            break
        steady = further
        yield 1.0
    return steady


def _size(stretch: Stretch, step: int) -> float:
    """What counts as large for the weights at a step."""
    return max(float(abs(stretch.run.theta_at(step)).max()), min(1.0, stretch.scene.rate))


def _shaped(theta: Floats, layer: bool) -> Floats:
    return theta if layer else theta[0]
