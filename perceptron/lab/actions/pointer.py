"""Mouse, pen and touch on a figure. Positions come as shares of the canvas's width and height."""

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length
from perceptron.figures.drawing.grips import Grip
from perceptron.lab.lab import Hold, Lab
from perceptron.lab.state import point_edits
from perceptron.lab.state.setting_types import InputError

REACH, TOUCH_REACH = 11, 20
SLOP, TOUCH_SLOP = 3, 7
SCROLL_SLOP = 20
"""By this distance the browser has taken a finger that is scrolling the page."""


def hover(lab: Lab, canvas: str, x: float, y: float) -> None:
    if canvas in lab.stage.screens and not lab.hold:
        picture = lab.picture(canvas)
        grips = picture.pen.grips
        grip = grips.find(picture.pixel(x, y), REACH) or grips.background
        placing = lab.scene.tool != "move" and grips.inputs_at and grip is grips.background
        lab.outbox["cursor"] = canvas, "crosshair" if placing else grip.cursor if grip else ""


def press(lab: Lab, canvas: str, x: float, y: float, touch: bool = False) -> None:
    if canvas not in lab.stage.screens:
        return
    picture, moving = lab.picture(canvas), lab.scene.tool == "move"
    pixel = picture.pixel(x, y)
    grip = picture.pen.grips.find(pixel, TOUCH_REACH if touch else REACH)
    lab.stage.held = "", ""
    # A finger that holds nothing is left to scroll the page.
    lab.outbox["grabbed"] = grip is not None and (grip.row is None or "tools" not in lab.scene.hide)
    if grip and grip.row is not None and moving:
        lab.apply({"selected": grip.row})
    at_once = grip is not None and grip.row is None and moving
    slop = 0 if at_once else SLOP if not touch else TOUCH_SLOP if grip else SCROLL_SLOP
    lab.hold = Hold(canvas, grip or picture.pen.grips.background, pixel, slop)


def move(lab: Lab, x: float, y: float) -> None:
    hold = lab.hold
    if hold and hold.grip and hold.canvas in lab.stage.pictures:
        pixel = lab.stage.pictures[hold.canvas].pixel(x, y)
        if length(pixel - hold.start) > hold.slop:
            lab.hold = hold._replace(slop=-1)
            drag(lab, hold.grip, hold.start, pixel)


def release(lab: Lab, cancelled: bool = False) -> None:
    hold, lab.hold = lab.hold, None
    if hold is None or hold.slop < 0 or cancelled or hold.canvas not in lab.stage.screens:
        return
    grips = lab.picture(hold.canvas).pen.grips
    point = grips.cloud.nearest(hold.start) if grips.cloud and len(grips.cloud.rows) else None
    if lab.scene.tool != "move" and grips.inputs_at:
        place(lab, hold.canvas, hold.start, lab.scene.tool)
    elif hold.grip and hold.grip.row is not None:
        lab.apply({"selected": hold.grip.row})
    elif point and point.distance(hold.start) <= REACH:  # It lay under the arrow or the line.
        lab.apply({"selected": point.row})
    elif hold.slop:
        lab.apply({"selected": -1, "probe": ()})


def zoom(lab: Lab, value: float, canvas: str = "figure", x: float = 0.5, y: float = 0.5) -> None:
    if canvas in lab.stage.screens and (magnify := lab.picture(canvas).pen.grips.zoom):
        lab.apply(magnify(lab.picture(canvas).pixel(x, y), min(max(float(value), 0.1), 10)))


def wheel(lab: Lab, canvas: str, x: float, y: float, pixels: float) -> None:
    zoom(lab, 2 ** (-min(max(pixels, -400), 400) / 400), canvas, x, y)


def pinch(lab: Lab, canvas: str, x: float, y: float, spread: float, first: bool = False) -> None:
    """Two fingers, by their midpoint and how far apart they are: pan or orbit, and zoom."""
    before, lab.pinch, lab.hold = lab.pinch, (x, y, max(spread, 1)), None
    if not first and canvas in lab.stage.screens:
        picture = lab.picture(canvas)
        if grip := picture.pen.grips.background:
            drag(lab, grip, picture.pixel(*before[:2]), picture.pixel(x, y))
        zoom(lab, lab.pinch[2] / before[2], canvas, x, y)


def fit(lab: Lab) -> None:
    for canvas in ("figure", "companion"):
        if canvas in lab.stage.screens and (fitted := lab.picture(canvas).pen.grips.fit):
            lab.apply(fitted())


def edge_on(lab: Lab) -> None:
    if "figure" in lab.stage.screens and (turned := lab.picture("figure").pen.grips.edge_on):
        lab.apply(turned())


def drag(lab: Lab, grip: Grip, start: Floats, now: Floats) -> None:
    if grip.row is None or "tools" not in lab.scene.hide:
        lab.apply(grip.drag(start, now))


def place(lab: Lab, canvas: str, pixel: Floats, tool: str) -> None:
    """Put a new point, or the probe, at a pixel."""
    inputs_at = lab.picture(canvas).pen.grips.inputs_at
    if inputs_at is None:
        raise InputError("Points can be placed only in the plane, with one or two features.")
    if tool == "probe":
        lab.apply({"selected": -1, "probe": tuple(inputs_at(pixel))})
    elif "tools" not in lab.scene.hide:
        lab.record(point_edits.added(lab.scene, inputs_at(pixel), positive=tool == "add1"))
