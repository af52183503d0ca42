"""The kernel rule's share of a script. It goes by the points' numbers, since each has its count."""

from perceptron.core.similarity import Kernel
from perceptron.core.training.schedule import MISTAKE_STREAM, SHUFFLE_STREAM
from perceptron.lab.script import mistake_driven, printout, random_orders
from perceptron.lab.script.code_cells import (
    Cell,
    Learning,
    Stretch,
    blocks,
    indented,
    lines,
    literal,
)

WORDS = (
    "Each training point has a count of updates, alpha. A score adds up how like x each point is,"
    " times its count and its label. A mistake adds 1 to that point's count."
)
KERNELS = {
    "linear": "x @ xi",
    "poly": "(GAMMA * (x @ xi) + COEF0) ** DEGREE",
    "rbf": "np.exp(-GAMMA * ((x - xi) ** 2).sum(axis=-1))",
}
SCORE = '''\
def score(alpha, b, x):
    """For one point or many. A score that is only rounding error is 0, as on the page."""
    z, size = np.zeros(x.shape[:-1]), 0
    for i in np.flatnonzero(alpha):
        z = z + alpha[i] * Y[i] * kernel(X[i], x)
        size = size + alpha[i] * {size}
    return np.where(abs(z + b) < 2.0**-{bits} * size, 0, z + b)
'''
LEARN = '''\
def learn(i):
    """Visit point i, and say whether it needed an update."""
    global b
    if not needs_update(score(alpha, b, X[i]), Y[i]):
        return False
    alpha[i] += 1
{bias}    return True
'''
IN_PASSES = """\
for start in range(0, STEPS, len(X)):
    order = {order}
    if not any([learn(i) for i in order[: STEPS - start]]):
        break  # A whole pass needed no update.
"""
RESTART = """\
i = 0
for step in range(STEPS):
    i = 0 if learn(i) else i + 1  # After an update, go back to the first point.
    if i == len(X):
        break  # A whole pass needed no update.
"""
RANDOM_MISTAKE = """\
for step in range(STEPS):
    # A few points are tried at random before all are looked at.
    *tries, last = [next(chance) for _ in range(8)]
    if not any(learn(int(u * len(X))) for u in tries):
        wrong = [i for i, z in enumerate(score(alpha, b, X)) if needs_update(z, Y[i])]
        if not wrong:
            break  # No point needs an update.
        learn(wrong[int(last * len(wrong))])
"""


def learning(stretch: Stretch, kernel: Kernel) -> Learning:
    scene, tie = stretch.scene, stretch.scene.value("tie")
    options = {"GAMMA": kernel.gamma, "COEF0": kernel.coef0, "DEGREE": kernel.degree}
    formula, is_rbf = KERNELS[kernel.name], kernel.name == "rbf"
    rule = blocks(
        lines(
            *(f"{name} = {literal(value)}" for name, value in options.items() if name in formula)
        ),
        f"def kernel(xi, x):\n{indented(f'return {formula}')}",
        SCORE.format(
            size="kernel(X[i], x)" if is_rbf else "kernel(abs(X[i]), abs(x))",
            bits=36 if is_rbf else 46,
        ),
        *mistake_driven.perceptron(1, tie, "yx").functions[1:3],
        mistake_driven.COUNT.format(fires=">" if tie == "negative" else ">=").replace(
            "(w,", "(alpha,"
        ),
    )
    steps = f"{scene.passes} * len(X)" if stretch.is_whole else stretch.step
    training = blocks(
        lines(f"STEPS = {steps}", "alpha, b = np.zeros(len(X), dtype=int), 0"),
        LEARN.format(bias="    b += int(Y[i])\n" if scene.bias else ""),
        *_loop(scene.order, scene.seed),
        lines(
            'print("updates:", alpha.sum())',
            'print("alpha =", alpha)',
            'print("b =", b)',
            'print("points wrong:", count_wrong(alpha, b, X, Y))',
            not stretch.problem.train.all()
            and 'print("points wrong on the test rows:", count_wrong(alpha, b, X_test, Y_test))',
        ),
    )
    page = stretch.run.theta_at(stretch.step)[0]
    cells = [
        Cell("The rule", WORDS, rule),
        Cell("Training", mistake_driven.in_words(stretch), training),
        printout.cell(
            printout.same("PAGE", "np.append(alpha, b)", page, 1, 9),
            words=printout.WORDS.replace("weights", "counts"),
        ),
    ]
    return Learning((-1.0, 1.0), cells, scores="score(alpha, b, {X})")


def _loop(order: str, seed: int) -> list[str]:
    if order == "restart":
        return [RESTART]
    if order == "random-mistake":
        return [*random_orders.numbers(seed, MISTAKE_STREAM), RANDOM_MISTAKE]
    if order == "shuffle":
        shuffled = IN_PASSES.format(order="np.argsort([next(chance) for _ in X])")
        return [*random_orders.numbers(seed, SHUFFLE_STREAM), shuffled]
    return [IN_PASSES.format(order="range(len(X))")]
