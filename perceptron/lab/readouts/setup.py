"""The Data tab: which features and classes the neuron is given."""

from functools import lru_cache

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.problem import REST
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, options, tick_box
from perceptron.lab.state.consistency import MOST_NEURONS
from perceptron.lab.state.derived import dataset_of, features_of


def read(lab: Lab, out: Readouts) -> None:
    scene, data = lab.scene, dataset_of(lab.scene)
    classes = dict(enumerate(data.class_names))
    others = {index: name for index, name in classes.items() if index != scene.positive}
    out.content("features", *_feature_boxes(data))
    out.value("features", [str(feature) for feature in features_of(scene)])
    out.content("positive", *options(classes))
    out.content("negative", *options({REST: "the rest"} | others))
    out.flag(
        seeded=not scene.own and CATALOGUE[scene.data].seeded,
        multiclass=len(classes) > 2,
        layerable=2 < len(classes) <= MOST_NEURONS or scene.layer,
        derivable=lab.subject.problem.inputs == 2,
    )


@lru_cache(maxsize=1)
def _feature_boxes(data: Dataset) -> list[Node]:
    names = enumerate(data.feature_names)
    return [tick_box(name, data_member="features", value=str(index)) for index, name in names]
