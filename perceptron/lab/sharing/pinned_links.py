"""Pinned runs in a link, each as its differences from the scene: `rate=0.1~step=40!rule=voted`."""

from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from perceptron.lab.rules import RULES
from perceptron.lab.state.consistency import at_a_safe_rate, consistent
from perceptron.lab.state.pins import MOST_PINS, PINNED, differences, pin_of, scene_of
from perceptron.lab.state.scene import SETTINGS, Pin, Scene
from perceptron.lab.state.setting_types import quoted

Reader = Callable[[dict[str, str], list[str]], dict[str, Any]]


def write_pins(scene: Scene) -> str:
    runs = (_to_write(pin, scene) for pin in scene.pins)
    return "!".join("~".join(_field(*pair) for pair in run.items()) for run in runs)


def _to_write(pin: Pin, scene: Scene) -> dict[str, Any]:
    """A pin that names a rule and no rate would be read at that rule's safe rate."""
    fields, pinned = differences(pin, scene) or {"rule": scene.rule}, scene_of(pin, scene)
    if "rule" in fields and RULES[pinned.rule].safe_rate(pinned):
        fields["rate"] = pinned.rate
    return fields


def _field(name: str, value: Any) -> str:
    """Escaped twice, so that a text's own `!` and `~` still differ from those between fields."""
    text = SETTINGS[name].kind.write(value).replace("~", "%7E").replace("!", "%21")
    return f"{name}={text.replace('%', '%25')}"


def with_pins(scene: Scene, text: str, read: Reader, problems: list[str]) -> Scene:
    """The scene with the runs that `text` pins. `read` turns fields into values."""
    runs, pins = [run for run in unquote(text).split("!", MOST_PINS) if run], []
    found = [f"only {MOST_PINS} runs can be pinned"] if len(runs) > MOST_PINS else []
    for run in runs[:MOST_PINS]:
        fields = dict(part.partition("=")[::2] for part in run.split("~", 100))
        found += [f"{quoted(name)} is not a run’s setting" for name in fields if name not in PINNED]
        values = read({name: fields[name] for name in fields if name in PINNED}, found)
        pinned, reasons = consistent(scene_of(pin_of(scene), scene).having(**values))
        found += [f"{name}: {why}" for name, why in reasons.items() if name in values]
        if "rule" in values and "rate" not in values:
            pinned = at_a_safe_rate(pinned)
        pins.append(pin_of(pinned))
    problems += [f"pinned: {problem}" for problem in found]
    return scene.having(pins=tuple(pins))
