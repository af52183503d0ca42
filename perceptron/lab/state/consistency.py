"""Settings that are each valid may still not go together. This makes them agree."""

from collections.abc import Iterator

from perceptron.core.data.dataset import Dataset, Edit
from perceptron.core.data.feature_maps import DERIVED
from perceptron.core.data.problem import REST
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.figures.look import LONGEST_SKETCH
from perceptron.lab.rules import RULES
from perceptron.lab.rules.catalogue import CATALOGUE, LAYERED
from perceptron.lab.state.derived import dataset_of, features_of, problem_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import HUGE, Mend

MOST_NEURONS = 12


def consistent(scene: Scene) -> tuple[Scene, dict[str, str]]:
    """The nearest scene that makes sense, and for each setting that had to change, the reason."""
    reasons = {}
    for check in (_data, _classes, _inputs, _learning, _options, _neuron, _picture):
        for name, value, why in check(scene):
            scene = scene.having(**{name: value})
            reasons[name] = why
    return scene, reasons


def at_a_safe_rate(scene: Scene) -> Scene:
    """The scene at the rate that its rule thinks safe, for a link that gives none."""
    return scene.having(rate=RULES[scene.rule].safe_rate(scene) or scene.rate)


def needs_a_layer(scene: Scene, rule: str | None) -> bool:
    """Whether asking for this rule is also asking for a neuron for each class."""
    if rule is None or scene.layer or CATALOGUE[rule].suits != ("layer",):
        return False
    return 2 <= len(dataset_of(scene).class_names) <= MOST_NEURONS


def _data(scene: Scene) -> Iterator[Mend]:
    data = dataset_of(scene)
    features = tuple(dict.fromkeys(f for f in scene.features if f < data.width))
    if features != scene.features:
        yield Mend(
            "features", features, f"the data has {count(data.width, 'feature')}, counted from 0"
        )
    edits = tuple(edit for edit in scene.edits if _fits(edit, data))
    if edits != scene.edits:
        yield Mend("edits", edits, "some don't fit this data")


def _fits(edit: Edit, data: Dataset) -> bool:
    if not edit.values:
        return True
    labelled = not data.class_names or edit.values[-1] in range(len(data.class_names))
    return len(edit.values) == data.width + 1 and labelled


def _classes(scene: Scene) -> Iterator[Mend]:
    classes = len(dataset_of(scene).class_names)
    why = f"the data has {count(classes, 'class', 'classes')}, counted from 0"
    positive = scene.positive if scene.positive < max(classes, 2) else 1
    if positive != scene.positive:
        yield Mend("positive", positive, why)
    if scene.negative >= classes or scene.negative == positive:
        yield Mend("negative", REST, f"it must differ from the positive class, and {why}")
    if scene.layer and not 2 <= classes <= MOST_NEURONS:
        yield Mend("layer", False, f"a layer needs from 2 to {MOST_NEURONS} classes")


def _inputs(scene: Scene) -> Iterator[Mend]:
    inputs = len(features_of(scene))
    if scene.derived != "none" and inputs != 2:
        yield Mend("derived", "none", "a derived feature needs exactly two inputs")
    elif scene.derived != "none":
        largest = DERIVED[scene.derived].largest
        if max(abs(ends[:2]).max() for ends in problem_of(scene).bounds) > largest:
            yield Mend("derived", "none", f"powers need inputs up to {num(largest)}: standardise")
    if scene.probe and len(scene.probe) != inputs:
        yield Mend("probe", (), f"the neuron has {count(inputs, 'input')}")


def _learning(scene: Scene) -> Iterator[Mend]:
    kind = problem_of(scene).kind
    if kind not in CATALOGUE[scene.rule].suits:
        suitable = next(name for name, rule in CATALOGUE.items() if kind in rule.suits)
        yield Mend("rule", suitable, _why_unsuited(scene, kind))
    if scene.rule != LAYERED:
        for name in ("hidden", "network"):
            if scene.value(name):
                yield Mend(name, (), "that rule trains no hidden layers")


def _why_unsuited(scene: Scene, kind: str) -> str:
    title, classes = CATALOGUE[scene.rule].title, len(dataset_of(scene).class_names)
    if kind == "numeric":
        return f"“{title}” learns classes, and this label is a number"
    if kind == "layer":
        return f"“{title}” trains one neuron, so untick “All classes” in the Data tab"
    if classes > MOST_NEURONS:
        return f"“{title}” takes up to {MOST_NEURONS} classes, and this data has {classes}"
    return f"“{title}” needs “All classes” ticked in the Data tab"


def _options(scene: Scene) -> Iterator[Mend]:
    return RULES[scene.rule].mends(scene)


def _neuron(scene: Scene) -> Iterator[Mend]:
    problem = problem_of(scene)
    for name, size in (("w", problem.neurons * problem.width), ("b", problem.neurons)):
        given = getattr(scene, name)
        if len(given) != size:
            why = f"it needs {count(size, 'number')}, not {len(given)}"
            yield Mend(name, (given + (0.0,) * size)[:size], why)
    if not scene.bias and any(scene.b):
        yield Mend("b", (0.0,) * problem.neurons, "the bias is switched off")
    if scene.neuron >= problem.neurons:
        yield Mend("neuron", 0, f"there is no neuron {scene.neuron}")
    if scene.selected >= 0 and problem.index_of(scene.selected) is None:
        yield Mend("selected", -1, "there is no such point")
    if scene.step and not len(problem.training):
        yield Mend("step", 0, "there are no points to learn from")


def _picture(scene: Scene) -> Iterator[Mend]:
    if scene.sketch and not problem_of(scene).side:
        yield Mend("sketch", (), "these points are not pictures")
    if len(scene.sketch) > LONGEST_SKETCH:
        yield Mend("sketch", (), f"it is longer than the limit of {LONGEST_SKETCH:,} cells")
    for name in ("window", "region"):
        if not all(1 / HUGE <= half <= HUGE for half in getattr(scene, name)[2:]):
            yield Mend(name, (), "its size is out of range")
