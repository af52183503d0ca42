"""What the page shows while Python is still loading. The build writes these files."""

import json
from functools import partial

from perceptron.core import limits
from perceptron.figures import views
from perceptron.figures.drawing.palette import style_sheet
from perceptron.figures.drawing.svg import to_svg
from perceptron.lab.lab import Lab
from perceptron.lab.readouts import read_out
from perceptron.lab.sharing import scene_file

POSTER_SIZE = 760, 560


def files() -> dict[str, str]:
    lab = Lab()
    lab.canvases.resize({"figure": list(POSTER_SIZE)}, 1, "light")
    lab.picture("figure")
    lab.activity.dialog = "data"  # So that an example can be chosen while Python loads.
    draw = partial(views.draw, lab.scene.view, subject=lab.subject)
    most_bytes = {"table": limits.MAX_BYTES, "scene": scene_file.MOST_BYTES}
    return {
        "poster.svg": to_svg(draw, *POSTER_SIZE, "light"),
        "palette.css": style_sheet(),
        "opening.json": json.dumps(read_out(lab) | {"most-bytes": most_bytes}),
    }
