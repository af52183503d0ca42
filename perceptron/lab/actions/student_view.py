"""Trying one's own exercise as a student will see it."""

from perceptron.lab.lab import Lab
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.undo import UndoHistory


def preview(lab: Lab) -> None:
    """The try has undo steps of its own, and stays out of the address. Back ends it."""
    if not lab.authoring.previewed:
        # A part's scene is nothing to come back to without its exercise.
        earlier = UndoHistory(read_link("")[0]) if lab.sitting else lab.history
        lab.authoring.previewed, lab.history = earlier, UndoHistory(lab.scene)
        lab.address.copy_entry()
        lab.tell(close=True, focus="figure")


def resume(lab: Lab) -> None:
    """Go back to the exercise as it was before the try."""
    if lab.authoring.previewed:
        lab.history, lab.authoring.previewed = lab.authoring.previewed, None
        lab.sitting = None
        lab.activity.player.stop()
        lab.advance()
