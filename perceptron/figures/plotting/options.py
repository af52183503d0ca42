"""The keyword arguments that `plot` and `animate` share, checked and put into the subject."""

from dataclasses import replace
from typing import TypedDict

from matplotlib.axes import Axes

from perceptron.core import validation
from perceptron.core.network import NetworkModel
from perceptron.core.text.phrases import listed
from perceptron.figures.models import subject_of
from perceptron.figures.subject import Subject
from perceptron.figures.views import VIEWS


class Options(TypedDict, total=False):
    """`plot` says what each means."""

    feature_names: object
    class_names: object
    legend: bool
    equal: bool
    shade: bool
    margin: bool
    least_squares: bool
    point: int
    neuron: int
    morph: float
    node: int
    fold: float
    orbit: tuple[float, float]


def checked(model: object, X: object, y: object, view: str, ax: object, given: Options) -> Subject:
    """What is to be drawn."""
    if unknown := sorted(given.keys() - Options.__annotations__.keys()):
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"there is no option {listed([*map(repr, unknown)], 'or')}: try {known}")
    if isinstance(view, Axes):
        raise TypeError("the fourth argument is the view: pass the Axes as ax=")
    validation.choice("view", view, VIEWS)
    if ax is not None and not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not a {type(ax).__name__}")
    if ax is not None and ax.name != "rectilinear":
        raise ValueError(f"ax must be an ordinary Axes, for every view, not a {ax.name} one")
    validation.switch("legend", given.get("legend", True))
    validation.switch("equal", given.get("equal", True))
    subject = subject_of(model, X, y, given.get("feature_names"), given.get("class_names"))
    problem = subject.problem
    morph = validation.number("morph", given.get("morph", 0))
    if not 0 <= morph <= 4:
        raise ValueError(f"morph must be from 0 to 4, not {morph:g}")
    fold = validation.number("fold", given.get("fold", 2))
    if not 0 <= fold <= 2:
        raise ValueError(f"fold must be from 0 to 2, not {fold:g}")
    nodes = sum(subject.model.sizes[1:]) if isinstance(subject.model, NetworkModel) else 1
    orbit = validation.numbers("orbit", given.get("orbit", ()))
    if "orbit" in given and (orbit.shape != (2,) or abs(orbit[1]) > 90):
        raise ValueError("orbit must be (azimuth, elevation) in degrees, with elevation within ±90")
    look = replace(
        subject.look,
        shade=validation.switch("shade", given.get("shade", False)),
        margin=validation.switch("margin", given.get("margin", False)),
        least_squares=validation.switch("least_squares", given.get("least_squares", False)),
        selected=index("point", given["point"], len(problem.y)) if "point" in given else -1,
        neuron=index("neuron", given.get("neuron", 0), problem.neurons),
        morph=morph,
        node=index("node", given.get("node", 0), nodes),
        fold=fold,
        orbit=tuple(orbit.tolist()),
    )
    return replace(subject, look=look)


def index(name: str, value: object, size: int) -> int:
    """A place among `size` things. As in a list, -1 is the last."""
    place = validation.whole(name, value)
    if not -size <= place < size:
        raise ValueError(f"{name} must be from 0 to {size - 1:,}, not {place}")
    return place % size
