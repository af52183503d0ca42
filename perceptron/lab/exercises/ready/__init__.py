"""The exercises that come with the lab. Each is an exercise file here, and a link can name it."""

from functools import cache
from importlib.resources import files

from perceptron.lab.exercises import formats
from perceptron.lab.exercises.exercise import Exercise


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
