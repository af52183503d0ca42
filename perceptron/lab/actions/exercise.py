"""Trying one's own exercise as a student will see it."""

from perceptron.lab.lab import Lab


def preview(lab: Lab) -> None:
    """The try has a history entry of its own, so that the exercise outlives a reload."""
    lab.authoring.previewed = lab.scene
    lab.address.turn(lab.scene)
    lab.tell(close=True, focus="figure")


def resume(lab: Lab) -> None:
    """Go back to the exercise as it was before the try."""
    if scene := lab.authoring.previewed:
        lab.authoring.previewed = None
        lab.record(scene)
        lab.advance()
