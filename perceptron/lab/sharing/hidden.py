"""What an export may tell, given the parts of the page that a link or a lesson hides."""

from perceptron.lab.state.scene import PARTS, Scene
from perceptron.lab.state.setting_types import InputError

TELLS = {
    "equation": ("equation",),
    "count": ("facts",),
    "description": ("equation", "facts"),
    "run": ("learn",),
    "trace": ("learn", "trace"),
    "code": ("learn", "rule"),
    "worksheet": ("learn", "rule", "trace"),
}
"""Things that can be exported, and the parts that each would give away."""


def may_tell(scene: Scene, thing: str) -> bool:
    return not any(part in scene.hide for part in TELLS[thing])


def check(scene: Scene, thing: str) -> None:
    """Refuse to export what is hidden."""
    for part in TELLS[thing]:
        if part in scene.hide:
            raise InputError(f"That would give away “{PARTS[part]}”, which is hidden here.")
