"""How a model does on points that it has never seen, where a hidden target can label them."""

from functools import lru_cache

from perceptron.core.arrays import Floats
from perceptron.core.data import hidden_target
from perceptron.core.data.catalogue import Recipe
from perceptron.core.data.problem import Framing, Problem, as_seen
from perceptron.core.model import LinearModel, Model
from perceptron.figures.subject import Subject
from perceptron.lab.state.derived import framing_of, recipe_of
from perceptron.lab.state.scene import Scene


def in_words(scene: Scene, subject: Subject) -> str:
    task = recipe_of(scene), framing_of(scene), subject.problem
    words = (
        f"Error on {hidden_target.FRESH:,} fresh points: {fresh_error(*task, subject.model):.1%}"
    )
    if subject.pocket:
        best = LinearModel(subject.pocket[0], tie=subject.model.tie)
        words += f"; the pocket’s, {fresh_error(*task, best):.1%}"
    return words


def fresh_error(recipe: Recipe, framing: Framing, problem: Problem, model: Model) -> float:
    """The share of the fresh points that it gets wrong."""
    X, classes = _fresh(recipe, framing, problem)
    return float((model.classes(model.scores(X)) != classes).mean())


@lru_cache(maxsize=2)
def _fresh(recipe: Recipe, framing: Framing, problem: Problem) -> tuple[Floats, Floats]:
    X, labels = hidden_target.fresh(recipe)
    classes = labels if framing.layer or framing.positive else 1 - labels
    return as_seen(X, framing, problem.scaler), classes
