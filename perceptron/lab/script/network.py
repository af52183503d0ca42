"""The training loop of a network, around the functions of core/rule/backprop.py."""

from typing import cast

from perceptron.core.network import NetworkModel, flattened
from perceptron.core.slices import Steps
from perceptron.core.training.network_run import NetworkRun
from perceptron.core.training.schedule import SHUFFLE_STREAM
from perceptron.lab.rules import Rule
from perceptron.lab.script import descent, printout, random_orders
from perceptron.lab.script.code_cells import (
    Cell,
    Learning,
    Stretch,
    assignment,
    blocks,
    lines,
    literal,
)

HIDDEN = {
    "tanh": ("np.tanh(z)", "1 - f(z) ** 2"),
    "sigmoid": (descent.CURVES["sigmoid"][0], "f(z) * (1 - f(z))"),
    "relu": ("np.maximum(z, 0)", "np.where(z > 0, 1.0, 0.0)"),
    "step": (descent.CURVES["step"][0], "0 * z  # The step is flat, so no blame gets through."),
}
SOFTMAX = "np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))"

CURVES = '''\
def f(z):
    """What a hidden neuron outputs."""
    return {f}


def df(z):
    return {df}


def output(z):
    return {output}


def slope(z, t):
    o = output(z)
    return {slope}


def scores(X):
    """The last layer's, for points in an array of any shape."""
    return forward(layers, X, f)[1][-1]


def loss(X, T):
    z = scores(X)
    return np.sum({cost}) / len(X)
'''

LOOP = """\
losses = [loss(X, T)]  # at the start, and after each pass
batches = []
for step in range(1, STEPS + 1):
    if not batches:
        order = {order}
        batches = [order[at : at + BATCH] for at in range(0, len(X), BATCH)]
    rows = batches.pop(0)
    layers = learn(layers, X[rows], T[rows], f, df, slope, RATE, L1, L2)
    if not batches:
        losses.append(loss(X, T))\
"""


def learning(stretch: Stretch, rule: Rule) -> Steps[Learning]:
    run, step = stretch.run, stretch.step
    start = cast(NetworkRun, run).model_at(0)
    steady = yield from descent.last_steady_step(stretch, rule)
    _, words, code = rule.source().split('"""', 2)
    cells = [
        Cell(
            "The rule", " ".join(words.split()), code.replace("import numpy as np\n\n", "").strip()
        ),
        Cell("The network", "Its curves, and the loss that it descends.", _curves(start)),
        Cell("Training", "", _training(stretch, start, steady)),
        _check(cast(NetworkRun, run), steady, is_last=steady == step),
    ]
    return Learning((0, 1), cells, True, "scores({X})[..., 0]", "scores({X})")


def _curves(model: NetworkModel) -> str:
    f, df = HIDDEN[model.hidden_activation]
    (output, slope), cost = descent.CURVES[str(model.activation)], "(output(z) - T) ** 2 / 2"
    if model.has_softmax:
        output, slope = SOFTMAX, "o - t"
        cost = "T * (np.logaddexp.reduce(z, axis=1, keepdims=True) - z)"
    elif model.activation == "identity":
        middle, spread = literal(model.middle), literal(model.spread)
        output, slope = (
            f"{middle} + {spread} * z  # about the size of the targets",
            f"(o - t) / {spread}",
        )
        cost = "slope(z, T) ** 2 / 2"
    elif model.loss == "log":
        slope, cost = "o - t", "np.logaddexp(0, z) - T * z"
    return CURVES.format(f=f, df=df, output=output, slope=slope, cost=cost).strip()


def _training(stretch: Stretch, start: NetworkModel, steady: int) -> str:
    scene, problem, run, step = stretch
    wanted = "1.0 * ({}[:, None] == np.arange(len(CLASSES)))"
    wanted = wanted if problem.kind == "layer" else "{}[:, None]"
    shuffles, tested = scene.order == "shuffle" and run.pass_length > 1, not problem.train.all()
    names = [f"layer{number}" for number, _ in enumerate(start.layers, 1)]
    order = "np.argsort([next(chance) for _ in X])" if shuffles else "np.arange(len(X))"
    return blocks(
        *(random_orders.numbers(scene.seed, SHUFFLE_STREAM) if shuffles else ()),
        lines(
            f"RATE, BATCH, STEPS = {literal(scene.rate)}, {scene.value('batch_size')}, {step}",
            f"L1, L2 = {literal(scene.value('l1'))}, {literal(scene.value('l2'))}",
            f"T = {wanted.format('Y')}  # the targets",
            *map(assignment, names, start.layers),
            f"layers = {'early = ' if steady < step else ''}[{', '.join(names)}]",
        ),
        lines(
            LOOP.format(order=order),
            0 < steady < step and f"    if step == {steady}:\n        early = layers",
        ),
        lines(
            'print("layers:", *layers, sep="\\n")',
            'print("loss:", loss(X, T))',
            tested and f'print("loss on the test rows:", loss(X_test, {wanted.format("Y_test")}))',
        ),
    )


def _check(run: NetworkRun, step: int, *, is_last: bool) -> Cell:
    page, passes = flattened(run.model_at(step).layers), run.epoch_at(step)
    ours = f"np.concatenate({'layers' if is_last else 'early'}, axis=None)"
    same = printout.same("PAGE", ours, page, max(float(abs(page).max()), 1.0), descent.DIGITS)
    if is_last:
        return printout.cell(same)
    return printout.cell(same, words=descent.CHAOS.format(passes), when=f" after pass {passes:,}")
