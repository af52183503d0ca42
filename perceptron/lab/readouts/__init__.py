"""Everything that the page shows outside the figures, as one flat dictionary.

    "value:NAME"    the value of the controls marked data-setting="NAME"
    "limits:NAME"   their minimum, maximum and step
    "content:ID"    the children of an element, as `nodes`
    "flags"         what is true now, for the elements marked data-if or data-needs

Only what has changed is sent, and a section that is out of sight isn't worked out.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from perceptron.lab.lab import Lab
from perceptron.lab.markup import Readouts

SECTIONS: dict[str, Callable[[Lab], object]] = {
    "controls": lambda lab: True,
    "neuron": lambda lab: True,
    "point": lambda lab: lab.subject.chosen,
    "setup": lambda lab: lab.scene.panel == "setup",
    "table_list": lambda lab: lab.scene.panel == "setup",
    "training": lambda lab: lab.narrated,
    "turn": lambda lab: lab.scene.turn,
    "many_runs": lambda lab: lab.scene.chart == "runs",
    "pinned": lambda lab: lab.scene.pins,
    "code": lambda lab: lab.rule.is_recorded and "learn" not in lab.scene.hide,
    "examples": lambda lab: lab.activity.dialog == "data",
    "lesson": lambda lab: lab.scene.lesson or lab.activity.dialog in ("lessons", "glossary"),
    "homework": lambda lab: lab.sitting,
    "handing_in": lambda lab: lab.sitting,
    "builder": lambda lab: lab.builder and not lab.sitting,
    "instructions": lambda lab: lab.scene.title or lab.scene.instructions,
    "preview": lambda lab: lab.activity.reading,
    "table_editor": lambda lab: lab.activity.dialog == "typing",
    "marking": lambda lab: lab.activity.dialog == "marking",
    "share": lambda lab: lab.activity.dialog == "share",
}
"""Modules here with `read(lab, out)`, and when each is needed."""

_module = cache(import_module)


def read_out(lab: Lab) -> dict[str, object]:
    out = Readouts()
    for name, needed in SECTIONS.items():
        if needed(lab):
            _module(f"{__name__}.{name}").read(lab, out)
    if not lab.scene.judged:
        from perceptron.lab.exercises.hiding import blank  # Downloaded on demand.

        blank(out)
    out.entries["flags"] = out.flags
    return out.entries
