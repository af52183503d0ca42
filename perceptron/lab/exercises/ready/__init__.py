"""The exercises that come with the lab. Each is an exercise file here, and a link can name it."""

from functools import cache
from importlib.resources import files

from perceptron.lab.exercises import formats
from perceptron.lab.exercises.exercise import Exercise
from perceptron.lab.sharing.links import field_of
from perceptron.lab.state.setting_types import InputError


@cache
def exercises() -> dict[str, Exercise]:
    found = (file for file in files(__name__).iterdir() if file.name.endswith(".json"))
    return {
        file.name.removesuffix(".json"): formats.read_file(file.read_bytes())
        for file in sorted(found, key=lambda file: file.name)
    }


def named(name: str) -> Exercise:
    """The exercise that `exercise=` stands for in a link: one of these, or one packed into it."""
    return exercises().get(name) or formats.unpack(name)


def linked(address: str) -> Exercise:
    """The exercise in a link that a teacher has pasted."""
    if name := field_of(address.strip().rpartition("#")[2], "exercise"):
        return named(name)
    raise InputError("That is not an exercise's link, which has “#exercise=” in it.")
