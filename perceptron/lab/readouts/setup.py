"""The Data tab: which features and classes the neuron is given."""

from functools import lru_cache

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.problem import REST
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, options, tick_box
from perceptron.lab.state.consistency import MOST_NEURONS
from perceptron.lab.state.derived import dataset_of, features_of
from perceptron.lab.state.long_lists import FEW


def read(lab: Lab, out: Readouts) -> None:
    scene, data = lab.scene, dataset_of(lab.scene)
    classes = dict(enumerate(data.class_names))
    others = {index: name for index, name in classes.items() if index != scene.positive}
    picker = lab.activity.picker
    shown = picker.matching("features", dict(enumerate(data.feature_names)))
    is_emptied = picker.is_emptied(scene)
    out.content("features", *_feature_boxes(data, tuple(shown)))
    out.value("features", [] if is_emptied else [str(feature) for feature in features_of(scene)])
    out.value("picker-features", picker.filters.get("features", ""))
    out.flag(featureless=is_emptied, wide=data.width > FEW)
    out.content("positive", *options(classes))
    out.content("negative", *options({REST: "the rest"} | others))
    out.flag(
        seeded=not scene.own and CATALOGUE[scene.data].seeded,
        dimensioned=data.target is not None,
        multiclass=len(classes) > 2,
        layerable=2 < len(classes) <= MOST_NEURONS or scene.layer,
        derivable=lab.subject.problem.inputs == 2,
    )


@lru_cache(maxsize=1)
def _feature_boxes(data: Dataset, shown: tuple[int, ...]) -> list[Node]:
    return [tick_box(data.feature_names[j], data_member="features", value=str(j)) for j in shown]
