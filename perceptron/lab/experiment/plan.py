"""Which runs a scene asks for. Each is a scene too, which differs in its seed and one setting."""

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.figures.subject import THE_PLANE, Remedy, UnsuitedError
from perceptron.lab.rules import RULES
from perceptron.lab.state.changes import REFIT
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.derived import dataset_of, problem_of
from perceptron.lab.state.scene import SETTINGS, SWEEPS, Scene
from perceptron.lab.state.setting_types import InputError, write_number
from perceptron.lab.state.timeline import work_of

MOST_VALUES = 12
USUAL_VALUES: dict[str, tuple[float, ...]] = {
    "n": (10, 20, 50, 100, 200),
    "gap": (0.02, 0.05, 0.1, 0.2, 0.5, 1),
    "d": (2, 5, 10, 20, 50),
    "rate": (0.001, 0.01, 0.1, 1, 10),
    "noise": (0, 0.05, 0.1, 0.2, 0.4),
}
JUST_REPEAT = Remedy("Repeat it without a sweep", {"sweep": "none"})
SHUFFLE = Remedy("Shuffle the examples", {"sweep": "none", "order": "shuffle"})


def key_of(scene: Scene) -> object:
    """All that the runs depend on. Opening one of them leaves it the same."""
    unused = {"seed": 0} | ({scene.sweep: 0} if scene.sweep in USUAL_VALUES else {})
    if not any(scene.w):  # A start of zero is the same in any number of dimensions.
        unused["w"] = 0
    asked = scene.runs, scene.first_seed, scene.sweep, scene.over, scene.pocket
    return work_of(scene.having(**unused)), asked


def is_generated(scene: Scene) -> bool:
    return not scene.own and CATALOGUE[scene.data].seeded


def sweepable(scene: Scene) -> list[str]:
    """The settings that act on this scene's runs."""
    acts = dict.fromkeys(("n", "gap", "noise"), is_generated(scene))
    acts |= {"d": dataset_of(scene).target is not None, "rate": RULES[scene.rule].uses_rate}
    return [name for name in USUAL_VALUES if acts[name]]


def values_of(scene: Scene) -> tuple[float, ...]:
    return tuple(sorted({*scene.over})) or USUAL_VALUES.get(scene.sweep, ())


def variants(scene: Scene) -> list[Scene]:
    """The scene at each value of the sweep, or an `UnsuitedError` that says why not."""
    _check(scene)
    if scene.sweep not in USUAL_VALUES:
        return [scene]
    if len(values_of(scene)) > MOST_VALUES:
        raise _wrong_values(f"A sweep takes at most {MOST_VALUES} values.")
    return [at_value(scene, value) for value in values_of(scene)]


def at_value(scene: Scene, value: float) -> Scene:
    name, written = scene.sweep, write_number(value)
    try:
        wanted = scene.having(**{name: SETTINGS[name].kind.read(written)}, step=0, selected=-1)
    except InputError as error:
        raise _wrong_values(f"The {SWEEPS[name]} can't take these values: {error}.") from None
    found, reasons = consistent(wanted.having(**REFIT) if name == "d" else wanted)
    if whys := [why for other, why in reasons.items() if other not in ("w", "sketch")]:
        raise _wrong_values(f"The sweep can't reach {written}: {whys[0]}.")
    return found


def _wrong_values(why: str) -> UnsuitedError:
    return UnsuitedError(why, JUST_REPEAT)


def _check(scene: Scene) -> None:
    problem = problem_of(scene)
    if RULES[scene.rule].is_recorded:
        why = "Many runs need a built-in rule. Your own code makes one run, when you press Run."
        raise UnsuitedError(why, Remedy("Use the built-in rule", {"rule": scene.against}))
    if problem.kind == "numeric" or not len(problem.training):
        why = "Many runs count updates and wrong points, so they need points with classes."
        raise UnsuitedError(why, THE_PLANE)
    if scene.edits and is_generated(scene):
        why = "Each run has new points, and your edits belong to these ones."
        raise UnsuitedError(why, Remedy("Restore the points", {"edits": ()}))
    alike = not (is_generated(scene) or scene.test) and RULES[scene.rule].ignores_seed(scene)
    if scene.sweep in USUAL_VALUES and scene.sweep not in sweepable(scene):
        why = f"This data and rule have no {SWEEPS[scene.sweep]} to sweep."
        raise UnsuitedError(why, SHUFFLE if alike else JUST_REPEAT)
    if alike and scene.sweep not in USUAL_VALUES:
        why = "With the same points in the same order, every run would be the same."
        raise UnsuitedError(why, SHUFFLE)
    if scene.sweep == "d" and (any(scene.w) or scene.features or scene.derived != "none"):
        why = "To change dimensions, runs must start from w = 0 and see the features as they are."
        plain: dict[str, object] = {"features": (), "derived": "none", "w": (), "b": ()}
        raise UnsuitedError(why, Remedy("Do that", plain))
