"""The settings as their controls show them, and what surrounds the figure."""

from functools import cache

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.text.phrases import count
from perceptron.figures.drawing.grips import Grips
from perceptron.figures.drawing.palette import class_colour, class_symbol
from perceptron.figures.views import VIEWS
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, class_name, coloured, element, options, tick_box
from perceptron.lab.readouts.thumbnail import thumbnail
from perceptron.lab.rules import OPTIONS
from perceptron.lab.sharing.links import field_of
from perceptron.lab.sharing.stored_tables import key_if_stored
from perceptron.lab.state.point_edits import label_for
from perceptron.lab.state.scene import SETTINGS, Scene
from perceptron.lab.state.setting_types import Choice, Number, Several, Switch, Text

_KEYS = {
    name: f"value:{name}"
    for name, setting in SETTINGS.items()
    if isinstance(setting.kind, Switch | Choice | Number | Text)
}

LISTED_ELSEWHERE = (*OPTIONS, "order", "data", "sweep", "report", "view")
"""Choices that a rule's controls list, or the thumbnails or the tabs do."""

PURPOSES = {
    "plane": "A line that sorts the examples.",
    "space": "With three inputs, the line becomes a plane.",
    "lift": "The bias as one more weight, one dimension up.",
    "weights": "Every choice of weights is a point. Which ones work?",
    "sheet": "The neuron as four moves of a rubber sheet.",
    "network": "One example’s numbers, flowing through the neuron.",
    "images": "The weights are a template.",
}
"""What each view is for."""
LAYERED_PURPOSES = PURPOSES | {
    "plane": "Straight lines, blended into a curve.",
    "sheet": "Fold the plane until one cut will do.",
    "network": "Numbers go forward, and gradients come back.",
}

HINTS: dict[str, tuple[Node, ...]] = {
    "the arrow's tip": ("Drag the arrow’s tip to turn ", coloured("w", "w"), ". "),
    "the line": ("Drag the line to change ", coloured("b", "b"), ". "),
    "the plane": ("Drag the knob to change ", coloured("b", "b"), ". "),
    "your new w": ("Drag the ringed tip to the new ", coloured("w", "w"), ". "),
    "your new line": ("Drag the dashed line to change ", coloured("b", "b"), ". "),
    "the pen": ("Draw on the pad, or use the arrow keys on the figure. ",),
    "the weights": ("Drag the dot to change ", coloured("w", "w"), ". "),
}
"""What to say of each grip, when the figure offers it."""


def read(lab: Lab, out: Readouts) -> None:
    scene, problem = lab.scene, lab.subject.problem
    values = scene.values() | lab.authoring.overlong
    out.entries |= _fixed()
    out.entries.update(zip(_KEYS.values(), map(values.get, _KEYS), strict=True))
    out.value("hide", scene.hide)
    out.value("hidden", SETTINGS["hidden"].kind.write(scene.hidden))
    out.value("view", "" if scene.chart else scene.view)
    out.content("view", *_tabs(bool(problem.side) or scene.view == "images"))
    out.content("scene-title")  # Filled by `instructions`, if there are any.
    out.content("scene-instructions")
    for tool, positive in (("add1", True), ("add0", False)):
        index = label_for(scene, positive) if scene.layer else int(positive)
        name = problem.class_names[index] if problem.class_names else ""
        symbol = coloured(class_colour(index), class_symbol(index))
        out.content(f"{tool}-name", symbol, element("span", f" {name}", class_="spoken"))
    out.flags += [problem.kind, f"view-{scene.view}", f"panel-{scene.panel}"]
    out.flags += [f"hide-{part}" for part in scene.hide]
    out.flag(
        playing=lab.activity.player.running or scene.step > lab.subject.step,
        undo=lab.history.past,
        redo=lab.history.future,
        companion=scene.beside and (scene.view != "plane" or scene.chart),
        chart=scene.chart,
        besideable=scene.view != "plane" or scene.chart,
        bare=scene.bare,
        assessed=not scene.judged,
        begun=lab.subject.step,
        ended=lab.ended,
        titled=scene.title or scene.instructions,
        headed=scene.title,
        bias=scene.bias,
        sketched=scene.sketch,
        layered=scene.hidden,
        foldable=scene.hidden and problem.inputs == 2,
        outputs=lab.rule.offers_outputs(scene),
        standardised=scene.scale,
        previewing=lab.authoring.previewed,
        author=lab.authoring.author and not lab.authoring.previewed,
    )
    _data(lab, out)
    _notices(lab, out)
    _around_figures(lab, out)


def _data(lab: Lab, out: Readouts) -> None:
    """Which data it is, and whether it has been changed."""
    scene = lab.scene
    chosen = "own" if scene.own else scene.data
    title = CATALOGUE[scene.data].title
    if scene.own:
        title = "The lesson’s points" if scene.lesson else scene.own.title or "Your table"
    title = f"{title} (edited)" if scene.edits and chosen != "blank" else title
    out.content("data-name", thumbnail(lab.subject.problem), element("span", title))
    out.value("data", chosen)
    out.content("about", _credit(scene))
    out.content("edit-count", f"{count(len(scene.edits), 'point')} changed, added or deleted.")
    entry = lab.stored.entries.get(key_if_stored(scene.own))
    out.flag(edited=scene.edits, unstored=(entry and not entry.safe) or lab.authoring.overlong)


def _credit(scene: Scene) -> str:
    if not scene.own:
        credit = CATALOGUE[scene.data].about
    elif scene.lesson:
        credit = "Invented for this lesson."
    elif key_if_stored(scene.own):
        credit = "Your own table. It stays in this browser."
    else:
        credit = "These points are held in the link."
    return f"{credit} With your edits." if scene.edits else credit


def _notices(lab: Lab, out: Readouts) -> None:
    """A message, long work under way, or a link whose table is missing."""
    activity, wanted, reached = lab.activity, lab.scene.step, lab.subject.step
    message, study = activity.message, lab.timeline.study_of(lab.scene)
    text, field = ("", "") if message.held_back else message[:2]
    out.content("message-text", text)
    out.entries["faulty"] = [field, *lab.authoring.overlong]
    if activity.job:
        out.value("progress", activity.progress)
        out.content("working-on", "Working…")
    elif study and study.busy:
        out.value("progress", study.progress[0])
        out.content("working-on", study.progress[1])
    elif wanted > reached:
        out.value("progress", reached / wanted)
        out.content(
            "working-on", f"Catching up: this is step {reached:,}, on the way to {wanted:,}."
        )
    if unopened := lab.address.unopened:
        out.content(
            "unopened-title", field_of(unopened.link, "title")[:120] or "A table is missing"
        )
        out.content("unopened-why", unopened.why)
    working = activity.job or wanted > reached or (study and study.busy)
    out.flag(message=text, working=working, unopened=unopened, runs=study)
    out.flag(studied=lab.timeline.study and not study and lab.timeline.study.is_of(lab.scene))


def _around_figures(lab: Lab, out: Readouts) -> None:
    pictures = lab.canvases.pictures
    for canvas, picture in pictures.items():
        out.content(f"{canvas}-words", picture.words)
    figure = pictures.get("figure")
    if figure is None:
        return
    grips, offer = figure.pen.grips, figure.refusal and figure.refusal.needs
    if figure.refusal:
        out.content("unsuited-why", figure.words)
    if offer:
        from perceptron.lab.state.offers import offer_for  # Downloaded on demand.

        out.content("unsuited-offer", offer_for(lab.scene, offer).words)
    placeable = any(picture.pen.grips.inputs_at for picture in pictures.values())
    hint = _hint(lab, grips, lab.scene.tool if placeable else "move")
    out.content("hint", element("span", *hint, class_="lines-3" if grips.edge_on else "lines-2"))
    purposes = LAYERED_PURPOSES if lab.scene.hidden else PURPOSES
    purpose = "" if lab.scene.chart else purposes.get(lab.scene.view, "")
    curved = lab.scene.derived != "none" or not lab.subject.linear
    if lab.scene.layer:
        purpose = purpose.replace("A line that sorts", "Boundaries that sort")
    if lab.subject.problem.kind == "numeric":
        purpose = purpose.replace("A line that sorts the", "A score that predicts y for the")
    out.content("view-about", purpose.replace("A line", "A boundary") if curved else purpose)
    out.flag(
        direct=placeable and lab.subject.problem.width == 2,
        placeable=placeable and not {"tools", "point"} <= {*lab.scene.hide},
        unsuited=figure.refusal,
        offer=offer,
        zoomable=grips.zoom,
        orbits=grips.edge_on,
    )


def _hint(lab: Lab, grips: Grips, tool: str) -> list[Node]:
    """What the tool in hand is for. Move names only the handles that the figure has."""
    if tool == "probe" and not lab.scene.judged:
        return ["Tap anywhere to place the probe. It adds no point."]
    if tool == "probe":
        who = "network" if lab.scene.hidden else "neuron"
        return [
            f"Tap anywhere to see what the {who} would say of an example there. It adds no point."
        ]
    if tool != "move" and lab.subject.problem.class_names:
        index = label_for(lab.scene, tool == "add1") if lab.scene.layer else int(tool == "add1")
        return ["Tap the figure to add an example of ", class_name(lab.subject, index), "."]
    hints = [node for grip in grips.parts for node in HINTS.get(grip.name, ())]
    if grips.edge_on:
        hints.append("Drag the background to walk round it. ")
    if grips.cloud and len(grips.cloud.rows) and "point" not in lab.scene.hide and lab.scene.judged:
        pictured = lab.scene.view == "images"
        hints.append(
            "Tap a mistake to see its scores." if pictured else "Tap a point to see its sum."
        )
    return hints


@cache
def _fixed() -> dict[str, object]:
    """The options and limits that the table of settings gives."""
    out = Readouts()
    for name, (kind, _, _) in SETTINGS.items():
        if isinstance(kind, Choice) and name not in LISTED_ELSEWHERE:
            out.content(name, *options(kind.titles))
        elif isinstance(kind, Number) and kind.step:
            out.limits(name, kind.low, kind.high, kind.step)
        elif isinstance(kind, Several) and isinstance(kind.kind, Choice):
            boxes = [
                tick_box(title, data_member=name, value=value)
                for value, title in kind.kind.titles.items()
            ]
            out.content(name, *boxes)
    return out.entries


@cache
def _tabs(pictures: bool) -> tuple[Node, ...]:
    """Images has a tab only where there are pictures to show."""
    return tuple(
        element(
            "label",
            element("input", type="radio", name="view", data_setting="view", value=view),
            element("span", title),
            title=PURPOSES.get(view, False),
        )
        for view, title in VIEWS.items()
        if pictures or view != "images"
    )
