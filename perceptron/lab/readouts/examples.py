"""The choice of data, as thumbnails."""

from functools import cache

import numpy as np

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, element
from perceptron.lab.readouts.thumbnail import stamp, thumbnail
from perceptron.lab.sharing.links import preset
from perceptron.lab.state.derived import problem_of


def read(lab: Lab, out: Readouts) -> None:
    scene = lab.scene
    chosen = "own" if scene.own else scene.data
    tiles = [_tile(name, entry.title, _built_in(name), chosen) for name, entry in CATALOGUE.items()]
    if own := scene if scene.own else lab.left.get("own"):
        tiles.append(_tile("own", "Your table", thumbnail(problem_of(own)), chosen))
    out.content("examples", *tiles)


@cache
def _built_in(name: str) -> Node:
    if pixels := CATALOGUE[name].stamp:
        return stamp(np.array([int(pixel, 16) for pixel in pixels]) / 15)
    return thumbnail(problem_of(preset(name)))


def _tile(name: str, title: str, picture: Node, chosen: str) -> Node:
    button = element(
        "button",
        picture,
        title,
        type="button",
        value=name,
        data_action="edit.choose_data",
        data_closes="",
        aria_current=name == chosen and "true",
    )
    return element("li", button)
