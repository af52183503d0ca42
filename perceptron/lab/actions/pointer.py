"""Mouse, pen and touch on a figure. Positions come as shares of the canvas's width and height."""

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length
from perceptron.figures.drawing.grips import Grip
from perceptron.lab.activity import Hold
from perceptron.lab.lab import Lab
from perceptron.lab.state import point_edits
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.setting_types import InputError

REACH, TOUCH_REACH = 11, 14
"""How near to something a pointer must be to drag it. A finger further off scrolls the page."""
TAP_REACH = 22
"""How near to a point a finger must tap to select it."""
SLOP, TOUCH_SLOP = 3, 7
SCROLL_SLOP = 20
"""A finger on the background moves the view once it has gone this far, and sideways."""


def hover(lab: Lab, canvas: str, x: float, y: float) -> None:
    if canvas in lab.canvases.screens and not lab.activity.hold:
        picture = lab.picture(canvas)
        grips = picture.pen.grips
        grip = grips.find(picture.pixel(x, y), REACH, _only_row(lab)) or grips.background
        placing = lab.scene.tool != "move" and grips.inputs_at and grip is grips.background
        cursor = "pointer" if grips.run_at and grips.run_at(picture.pixel(x, y)) else ""
        lab.tell(cursor=(canvas, "crosshair" if placing else grip.cursor if grip else cursor))


def press(lab: Lab, canvas: str, x: float, y: float, touch: bool = False) -> None:
    if canvas not in lab.canvases.screens:
        return
    picture, moving = lab.picture(canvas), lab.scene.tool == "move"
    pixel = picture.pixel(x, y)
    grips = picture.pen.grips
    grip = grips.find(pixel, TOUCH_REACH if touch else REACH, _only_row(lab, touch))
    lab.canvases.held = "", ""
    # A finger that holds nothing is left to scroll the page.
    lab.tell(grabbed=grip is not None)
    if grip and grip.row is not None and moving:
        lab.apply({"selected": grip.row})
    if grip and grip.chooses:
        lab.apply(grip.chooses)
    if touch:
        slop = TOUCH_SLOP if grip else SCROLL_SLOP
    else:
        slop = 0 if grip and grip.row is None and moving else SLOP
    reach = TAP_REACH if touch else REACH
    lab.activity.hold = Hold(canvas, grip or grips.background, pixel, slop, reach)


def _only_row(lab: Lab, touch: bool = False) -> int | None:
    """The one point that a press may hold: −1 for none, and None if any may be held."""
    if "tools" in lab.scene.hide:  # A point that can't move must not shield the line behind it.
        return -1
    # A finger meant for the page or the line may land near a point, so only a selected one moves.
    return lab.scene.selected if touch else None


def move(lab: Lab, x: float, y: float) -> None:
    hold = lab.activity.hold
    if hold and hold.grip and hold.canvas in lab.canvases.pictures:
        pixel = lab.canvases.pictures[hold.canvas].pixel(x, y)
        across, down = abs(pixel - hold.start)
        if hold.slop == SCROLL_SLOP and down > max(across, TOUCH_SLOP):
            lab.activity.hold = None  # The finger is scrolling the page.
        elif length(pixel - hold.start) > hold.slop:
            lab.activity.hold = hold._replace(slop=-1)
            if hold.grip.pad:
                _draw_on(lab, hold, pixel)
            else:
                drag(lab, hold.grip, hold.start, pixel)


def _draw_on(lab: Lab, hold: Hold, pixel: Floats) -> None:
    """A pen goes on from where it last was, on the drawing as that now is."""
    lab.activity.hold = hold._replace(start=pixel, slop=-1)
    for grip in lab.picture(hold.canvas).pen.grips.parts:
        if grip.pad:
            drag(lab, grip, hold.start, pixel)


def release(lab: Lab, cancelled: bool = False) -> None:
    hold, lab.activity.hold = lab.activity.hold, None
    if hold is None or hold.slop < 0 or cancelled or hold.canvas not in lab.canvases.screens:
        return
    grips = lab.picture(hold.canvas).pen.grips
    point = grips.cloud.nearest(hold.start) if grips.cloud and len(grips.cloud.rows) else None
    if grips.run_at and (run := grips.run_at(hold.start)):
        from perceptron.lab.actions.runs import open_run  # Downloaded on demand.

        open_run(lab, f"{run[0]},{run[1]}")
    elif lab.scene.tool != "move" and grips.inputs_at:
        place(lab, hold.canvas, hold.start, lab.scene.tool, hold.reach)
    elif point and point.distance(hold.start) <= hold.reach:
        lab.apply({"selected": point.row})
        lab.tell(reveal="point")
    elif hold.grip is None or hold.grip.name == "the view":
        lab.apply({"selected": -1, "probe": ()})


def zoom(lab: Lab, value: float, canvas: str = "figure", x: float = 0.5, y: float = 0.5) -> None:
    if canvas in lab.canvases.screens and (magnify := lab.picture(canvas).pen.grips.zoom):
        lab.apply(magnify(lab.picture(canvas).pixel(x, y), min(max(float(value), 0.1), 10)))


def wheel(lab: Lab, canvas: str, x: float, y: float, pixels: float) -> None:
    zoom(lab, 2 ** (-min(max(pixels, -400), 400) / 400), canvas, x, y)


def pinch(lab: Lab, canvas: str, x: float, y: float, spread: float, first: bool = False) -> None:
    """Two fingers, by their midpoint and how far apart they are: pan or orbit, and zoom."""
    before, lab.activity.pinch, lab.activity.hold = lab.activity.pinch, (x, y, max(spread, 1)), None
    if not first and canvas in lab.canvases.screens:
        picture = lab.picture(canvas)
        if grip := picture.pen.grips.background:
            drag(lab, grip, picture.pixel(*before[:2]), picture.pixel(x, y))
        zoom(lab, lab.activity.pinch[2] / before[2], canvas, x, y)


def fit(lab: Lab) -> None:
    for canvas in ("figure", "companion"):
        if canvas in lab.canvases.screens and (fitted := lab.picture(canvas).pen.grips.fit):
            lab.apply(fitted())


def edge_on(lab: Lab) -> None:
    if "figure" in lab.canvases.screens and (turned := lab.picture("figure").pen.grips.edge_on):
        lab.apply(turned())


def drag(lab: Lab, grip: Grip, start: Floats, now: Floats) -> None:
    if grip.row is None or "tools" not in lab.scene.hide:
        if grip.chooses:  # The choice may have been changed elsewhere since it was taken hold of.
            lab.apply(grip.chooses)
        change = grip.drag(start, now)
        if "attempt" in change:
            from perceptron.lab.actions import turn  # Downloaded on demand.

            turn.drag(lab, change["attempt"])
        else:
            lab.apply(change, grip.name)


def place(lab: Lab, canvas: str, pixel: Floats, tool: str, reach: float = REACH) -> None:
    """Put a new point, or the probe, at a pixel."""
    inputs_at = lab.picture(canvas).pen.grips.inputs_at
    if inputs_at is None:
        raise InputError("Points can be placed only in the plane, with one or two features.")
    if tool == "probe":
        lab.apply({"selected": -1, "probe": tuple(inputs_at(pixel))})
        lab.tell(reveal="point")
    elif "tools" not in lab.scene.hide and not _just_added(lab, canvas, pixel, tool, reach):
        lab.record(point_edits.added(lab.here, inputs_at(pixel), positive=tool == "add1"))


def _just_added(lab: Lab, canvas: str, pixel: Floats, tool: str, reach: float) -> bool:
    """Whether the newest point is of this tool's class and lies here, as after a double click."""
    scene, grips = lab.scene, lab.picture(canvas).pen.grips
    if not scene.edits or scene.edits[-1].row < len(dataset_of(scene).y):
        return False
    row, values = scene.edits[-1]
    alike = values[-1:] == (point_edits.label_for(scene, tool == "add1"),)
    return alike and any(grip.distance(pixel) <= reach for grip in grips.of_row(row))
