"""A part with a student's own numbers."""

from dataclasses import replace
from functools import lru_cache

from perceptron.lab.by_hand.variants import variant
from perceptron.lab.exercises.exercise import VARIED, Part
from perceptron.lab.exercises.scenes import opening_of
from perceptron.lab.sharing.links import write_link
from perceptron.lab.state.derived import problem_of


@lru_cache(maxsize=64)
def varied(part: Part, student: str) -> Part:
    if part.kind not in VARIED:
        return part
    usual = opening_of(part.scene)
    if (own := variant(usual, student)) == usual:
        return part
    point = part.point
    if own.own and point is not None:  # A variant's table has only the rows that were in play.
        point = problem_of(usual).index_of(point)
    return replace(part, scene=write_link(own), point=point)
