"""What links and the chooser know of each rule. Its record is downloaded when it is first used."""

from typing import NamedTuple

from perceptron.core.activations import ACTIVATIONS, LOSSES
from perceptron.core.limits import MAX_DEGREE, MAX_ROWS
from perceptron.lab.state.setting_types import Choice, Number, Setting, Switch, Text, Whole


class Entry(NamedTuple):
    title: str
    group: str = ""
    """Its heading in the chooser. Rules with none come first."""
    options: tuple[str, ...] = ()
    """Which of `OPTIONS` it takes."""
    suits: tuple[str, ...] = ("binary",)
    """The kinds of problem that it can learn: "binary", "layer" or "numeric"."""
    lockstep: bool = False
    """Whether it is the rule that `core/trials` makes many runs of at once."""


CATALOGUE = {
    "perceptron": Entry("perceptron rule", "", ("tie", "form"), lockstep=True),
    "gradient": Entry(
        "gradient descent", "", ("activation", "loss", "batch"), ("binary", "layer", "numeric")
    ),
    "multiclass": Entry("multiclass rule", "", (), ("layer",)),
    "adaline": Entry("Adaline", "For noisy data", ("targets", "batch")),
    "averaged": Entry("averaged", "For noisy data", ("tie", "form")),
    "voted": Entry("voted", "For noisy data", ("tie", "form")),
    "margin": Entry("margin", "With room to spare", ("score_margin",)),
    "passive-aggressive": Entry("passive-aggressive", "With room to spare", ("c",)),
    "kernel": Entry(
        "kernel", "For curved boundaries", ("kernel", "degree", "gamma", "coef0", "tie")
    ),
    "backprop": Entry(
        "network (backpropagation)",
        "For curved boundaries",
        ("activation", "loss", "batch_size", "l1", "l2"),
        ("binary", "layer", "numeric"),
    ),
    "own": Entry("your own, in Python", "Write it yourself", ("source",)),
}
"""By their names in a link. A scene takes the first that suits its data, unless it names one."""
LAYERED = "backprop"
"""The rule that a scene has if, and only if, it has hidden layers."""

VISITING = ("perceptron", "margin", "passive-aggressive", "adaline", "gradient")
"""Those that need only w, b and one example, so that a student's `update` can do the same."""

MOST_SOURCE = 20_000
SKELETON = """\
def update(w, b, x, y):
    # w, x: numpy arrays
    # y: 1 or -1
    z = w @ x + b
    # Learn from it here.
    return w, b
"""

TIES = {
    "mistake": "outputs 1, always updates",
    "positive": "outputs 1",
    "negative": "outputs 0 (or −1)",
}
FORMS = {
    "yx": "rate·y·x",
    "zero-one": "rate·(t − o)·x, outputs 0/1",
    "plus-minus": "rate·(t − o)·x, outputs ±1",
}

OPTIONS = {
    "tie": Setting(Choice(TIES), "mistake"),
    "form": Setting(Choice(FORMS), "yx"),
    "activation": Setting(Choice({name: name for name in (*ACTIVATIONS, "relu")}), "sigmoid"),
    "loss": Setting(Choice({name: name for name in LOSSES}), "squared"),
    "batch": Setting(Switch(), False),
    "score_margin": Setting(Number(0, 1e6), 1.0),
    "c": Setting(Number(0, 1e100), 0.0),
    "targets": Setting(Choice({"pm": "−1 and +1", "01": "0 and 1"}), "pm"),
    "kernel": Setting(
        Choice({"rbf": "RBF (bumps)", "poly": "polynomial", "linear": "linear"}), "rbf"
    ),
    "degree": Setting(Whole(1, MAX_DEGREE), 2),
    "gamma": Setting(Number(1e-12, 1e12), 1.0),
    "coef0": Setting(Number(0, 1e6), 1.0),
    "batch_size": Setting(Whole(1, MAX_ROWS, None), 10),
    "l1": Setting(Number(0, 100), 0.0),
    "l2": Setting(Number(0, 100), 0.0),
    "source": Setting(Text(MOST_SOURCE), SKELETON),
}
"""The rules' own settings, by their names in a link."""
