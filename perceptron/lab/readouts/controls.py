"""The settings as their controls show them, and what surrounds the figure."""

from functools import cache
from operator import attrgetter

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.figures.drawing.palette import class_colour, class_symbol
from perceptron.figures.views import VIEWS
from perceptron.lab.lab import Lab
from perceptron.lab.readouts.nodes import Readouts, coloured, element, options, tick_box
from perceptron.lab.state.point_edits import label_for
from perceptron.lab.state.scene import SETTINGS
from perceptron.lab.state.setting_types import Choice, Number, Several, Switch, Text

_SCALARS = [n for n, s in SETTINGS.items() if isinstance(s.kind, Switch | Choice | Number | Text)]
_KEYS, _values = [f"value:{name}" for name in _SCALARS], attrgetter(*_SCALARS)


def read(lab: Lab, out: Readouts) -> None:
    scene, problem = lab.scene, lab.subject.problem
    out.entries |= _fixed()
    out.entries.update(zip(_KEYS, _values(scene), strict=True))
    out.value("data", "own" if scene.own else scene.data)
    out.value("hide", scene.hide)
    out.value("progress", lab.progress)
    out.entries["faulty"] = lab.faulty
    out.content("message-text", lab.message)
    out.content("scene-title", scene.title)
    out.content("scene-instructions", scene.instructions)
    about = (
        "Your own table. It stays in this browser." if scene.own else CATALOGUE[scene.data].about
    )
    out.content("about", about + " With your edits." * bool(scene.edits))
    for tool, positive in (("add1", True), ("add0", False)):
        index = label_for(scene, positive) if scene.layer else int(positive)
        name = problem.class_names[index] if problem.class_names else ""
        symbol = coloured(class_colour(index), class_symbol(index))
        out.content(f"{tool}-name", symbol, element("span", f" {name}", class_="spoken"))
    out.flags += [problem.kind, scene.rule, f"view-{scene.view}", f"panel-{scene.panel}"]
    out.flags += [f"hide-{part}" for part in scene.hide if not (part == "share" and lab.author)]
    out.flag(
        playing=lab.player.playing or lab.player.owed or scene.step > lab.subject.step,
        message=lab.message,
        working=lab.job,
        undo=lab.history.past,
        redo=lab.history.future,
        companion=scene.beside and scene.view != "plane",
        titled=scene.title or scene.instructions,
        headed=scene.title,
        bias=scene.bias,
        gateable=scene.gates or not scene.layer,
        yx=scene.form == "yx",
        tabled=scene.own or lab.last_table,
        example=scene.gates and scene.view == "network" and not scene.beside,
        standardised=scene.scale,
    )
    _around_figures(lab, out)


def _around_figures(lab: Lab, out: Readouts) -> None:
    pictures = lab.stage.pictures
    for canvas, picture in pictures.items():
        out.content(f"{canvas}-words", picture.words)
    if figure := pictures.get("figure"):
        if figure.offer:
            out.content("unsuited-why", figure.words)
            out.content("unsuited-offer", f"Show it with: {CATALOGUE[figure.offer].title}")
        grips = figure.pen.grips
        placeable = any(picture.pen.grips.inputs_at for picture in pictures.values())
        out.flag(direct=placeable and lab.subject.problem.width == 2)
        placeable = placeable and not {"tools", "point"} <= {*lab.scene.hide}
        out.flag(
            unsuited=figure.offer, placeable=placeable, zoomable=grips.zoom, orbits=grips.edge_on
        )


@cache
def _fixed() -> dict[str, object]:
    """The options and limits that the table of settings gives."""
    out = Readouts()
    for name, (kind, _, _) in SETTINGS.items():
        if isinstance(kind, Choice):
            out.content(name, *options(kind.titles))
        elif isinstance(kind, Number) and kind.step:
            out.limits(name, kind.low, kind.high, kind.step)
        elif isinstance(kind, Several) and isinstance(kind.kind, Choice):
            boxes = [
                tick_box(title, data_member=name, value=value)
                for value, title in kind.kind.titles.items()
            ]
            out.content(name, *boxes)
    own = element("option", "Your table", value="own", data_if="tabled", data_needs="tabled")
    out.content("data", *options({name: entry.title for name, entry in CATALOGUE.items()}), own)
    radios = (
        element(
            "label",
            element("input", type="radio", name="view", data_setting="view", value=view),
            title,
        )
        for view, title in VIEWS.items()
    )
    out.content("view", *radios)
    return out.entries
