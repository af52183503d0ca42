"""What a teacher should know about a part before setting it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations

from perceptron.core.margin import verdict
from perceptron.core.text.numerals import num
from perceptron.figures.subject import Subject
from perceptron.figures.views import VIEWS
from perceptron.lab.by_hand.tracing import warning_for
from perceptron.lab.by_hand.variants import why_no_variants
from perceptron.lab.exercises import hiding, scenes
from perceptron.lab.exercises.exercise import VARIED, Condition, Part
from perceptron.lab.exercises.givens import why_too_few
from perceptron.lab.exercises.judging import judge_scene
from perceptron.lab.exercises.quantities import right_number
from perceptron.lab.exercises.wording import title_of
from perceptron.lab.lab import UNASKED_SIZE
from perceptron.lab.lessons.goals import OF_A_POINT, SAME_DATA, agrees
from perceptron.lab.rules import RULES
from perceptron.lab.state.setting_types import InputError

IMPOSSIBLE = "This goal is impossible:"
COUNTS = ("mistakes", "updates", "start_mistakes")


@lru_cache(maxsize=64)
def warnings(part: Part, *, variants: bool = False) -> tuple[str, ...]:
    try:
        found = [*CHECKS.get(part.kind, lambda _: ())(part)]
        if variants and part.kind in VARIED:
            found.append(why_no_variants(scenes.opening_of(part.scene)))
    except InputError as error:
        found = [f"The lab can't work this out: {str(error).rstrip('.')}."]
    return tuple(filter(None, found))


def assessed_warnings(part: Part) -> Iterator[str]:
    scene = scenes.opening_of(part.scene)
    shown = hiding.as_set(scene, part, assessed=True)
    if (shown.view, shown.chart) != (scene.view, scene.chart):
        what = "chart" if scene.chart else f"{VIEWS[scene.view]} view"
        yield f"Assessed, it opens in the {VIEWS[shown.view]} view: its {what} could tell answers."
    if part.kind == "number" and (why := why_too_few(part)):
        yield f"Assessed, students have too little to work this out from: {why}."


def _goal(part: Part) -> Iterator[str]:
    scene = scenes.opening_of(part.scene)
    subject, names = scenes.subject_of(scene), {name for name, *_ in part.goal}
    if not part.goal:
        yield "The goal asks for nothing. Add a condition."
    elif judge_scene(part, scene, subject).share:
        yield "This goal is already met when the part opens."
    elif why := _contradiction(part.goal) or _out_of_reach(part, subject):
        yield f"{IMPOSSIBLE} {why}."
    if part.point is None and not names.isdisjoint(OF_A_POINT) and not subject.chosen:
        yield "No point is selected in its scene, so the student can choose any."


def _contradiction(goal: tuple[Condition, ...]) -> str:
    for name, relation, value in goal:
        if name in COUNTS and not _allow(
            [(relation, value)], (0, float(value) // 1, float(value) // 1 + 1), least=0
        ):
            return f"{title_of(name)} is a whole number, and never below 0"
    for one, other in combinations(goal, 2):
        if one.name == other.name and not isinstance(one.value, str):
            a, b = float(one.value), float(other.value)
            if not _allow([one[1:], other[1:]], (a, b, (a + b) / 2, min(a, b) - 1, max(a, b) + 1)):
                return f"its conditions on {title_of(one.name)} contradict each other"
    return ""


def _allow(
    conditions: list[tuple[str, float | str]], values: tuple[float, ...], least: float = -1e300
) -> bool:
    """Whether any of these values meets all of the conditions."""
    return any(v >= least and all(agrees(v, *each) for each in conditions) for v in values)


def _out_of_reach(part: Part, subject: Subject) -> str:
    scene, problem = scenes.opening_of(part.scene), subject.problem
    free = {name for name, *_ in (*part.goal, *part.controls)}

    def allows(name: str, *values: float) -> bool:
        return _allow([each[1:] for each in part.goal if each.name == name], values)

    if "test_accuracy" in free and not scene.test and "test" not in free:
        return "its scene has no test points"
    if "learn" in scene.hide and not (allows("updates", 0) and allows("converged", False)):
        return "it needs training, which is hidden"
    bias = scene.bias or "bias" in free
    if not bias and not allows("b", 0):
        return "its scene has no bias"
    is_known = verdict.has_two_sides(problem) and problem.X.size <= UNASKED_SIZE
    if not (is_known and subject.linear and free.isdisjoint(SAME_DATA)):
        return ""
    bias = bias and ("b", "is", 0) not in part.goal
    found, line = verdict.of(problem, bias), "line" if bias else "line through the origin"
    needs_all = not allows("mistakes", *range(1, len(problem.y) + 1))
    if needs_all and not found.can_converge(subject.model.tie):
        return f"no {line} gets every point right"
    must_converge = not allows("converged", False) and RULES[scene.rule].has_mistake_bound
    if must_converge and not found.can_converge(subject.model.tie):
        return f"no {line} separates the points, so the rule never converges"
    widest = found.widest.margin if found.widest.separable else 0.0
    floors = [each[1:] for each in part.goal if each.name == "own_margin"]
    if any(
        r not in ("max", "under") and not agrees(widest, "over" if r == "over" else "min", v)
        for r, v in floors
    ):
        return f"the widest margin of any {line} is {num(widest)}"
    return ""


def _number(part: Part) -> Iterator[str]:
    right = right_number(part)
    if right and abs(right) <= part.tolerance:
        yield "The tolerance is so wide that an answer of 0 would be right."
    if not part.tolerance and round(right, 4) != round(right, 9):
        yield "With no tolerance, a rounded answer would be wrong."


def _choice(part: Part) -> Iterator[str]:
    choices = [choice.strip() for choice in part.choices]
    if len(choices) < 2 or not all(choices):
        yield "It needs at least two answers, and none of them blank."
    elif len(set(choices)) < len(choices):
        yield "Two of the answers are the same."
    if part.right > len(choices):
        yield "None of the answers is marked as right."


CHECKS: dict[str, Callable[[Part], Iterator[str]]] = {
    "goal": _goal,
    "trace": lambda part: iter([warning_for(scenes.opening_of(part.scene), part.updates)]),
    "number": _number,
    "choice": _choice,
}
