"""A scene as the part of an address after `#`, and back."""

from dataclasses import replace
from functools import cache
from typing import Any
from urllib.parse import unquote

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.data.dataset import Dataset
from perceptron.lab.rules import RULES
from perceptron.lab.rules.catalogue import LAYERED
from perceptron.lab.sharing import inline_table, scene_file
from perceptron.lab.state.consistency import at_a_safe_rate, consistent, needs_a_layer
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.scene import SETTINGS, Scene
from perceptron.lab.state.setting_types import InputError, Switch, quoted

VERSION = 1
MOST_CHARACTERS = 1_000_000
MOST_PROBLEMS = 6
MOST_ZEROS = 24
"""A longer w that is all zeros is left out, if that is how its data opens."""
GATES = "data=xor&view=network&hidden=2&activation=step&network=1,1,-0.5,-1,-1,1.5,1,1,-1.5"
"""OR and NAND into AND."""
BESIDE_GATES = ("view", "title", "instructions", "hide", "bare", "beside", "probe", "node", "fold")
"""What a link can add to that, apart from a place in the lessons and a row of XOR."""


class MissingTableError(InputError):
    """A link's own table can't be had. Any other data under its title would mislead."""


def write_link(scene: Scene, room: int | None = None) -> str:
    """The data and the weights, and every setting that differs from how that data opens.

    room: the most characters for an own table, if not as many as the page allows.
    """
    if scene.own:
        write = inline_table.write_table  # It remembers its last table, if asked in the same way.
        points = write(scene.own, room) if room else write(scene.own)
        source = points or f"stored={scene_file.key_of(scene.own)}"
    else:
        source = f"data={scene.data}"
    base = own_preset(scene.own) if scene.own else preset(scene.data)
    base = base.having(**RULES[scene.rule].opens(base))
    parts = [f"v={VERSION}", source]
    values, usual = scene.values(), base.values()
    if values["region"] != usual["region"]:
        usual["stretch"] = Scene.stretch
    written = ["w", "b"]
    if len(scene.w) > MOST_ZEROS and not (base.w or any(scene.w)):
        written, usual["w"] = ["b"], scene.w
    if RULES[scene.rule].safe_rate(scene):
        written.append("rate")
    for name, setting in SETTINGS.items():
        if name in written or (name != "data" and values[name] != usual[name]):
            parts.append(f"{name}={setting.kind.write(values[name])}")
    if scene.pins:
        from perceptron.lab.sharing.pinned_links import write_pins  # Downloaded on demand.

        parts.append(f"pinned={write_pins(scene)}")
    return "&".join(parts)


def read_link(link: str, table: Dataset | None = None) -> tuple[Scene, list[str]]:
    """As much of a scene as is valid, and what wasn't. `table` is the one that `stored` names."""
    problems: list[str] = []
    fields = _fields(link.encode(errors="replace").decode(), problems)
    if fields.pop("v", str(VERSION)) != str(VERSION):
        problems.append(f"v: this release reads version {VERSION}, so parts may be missing")
    if "lesson" in fields:
        fields = _with_lesson(fields, problems)
    if "gates" in fields:
        fields = _with_gates(fields, problems)
    own, pinned = _own_table(fields, table, problems), fields.pop("pinned", "")
    values = _values(fields, problems)
    data = values.pop("data", Scene.data)
    if "region" in values:  # A preset's stretch belongs to its own region.
        values.setdefault("stretch", Scene.stretch)
    scene = own_preset(own) if own else preset(data)
    if values.get("hidden"):
        values.setdefault("rule", LAYERED)
    scene = scene.having(**RULES[values.get("rule", scene.rule)].opens(scene) | values)
    if "layer" not in values and needs_a_layer(scene, values.get("rule")):
        scene = scene.having(layer=True, w=values.get("w", ()), b=values.get("b", ()))
    is_plain = "features" not in values and scene.derived == "none"
    if is_plain and len(values.get("w", ())) == dataset_of(scene).width:
        scene = replace(scene, features=())  # A weight for every feature asks for them all.
    if "w" in values and "b" not in values:
        scene = replace(scene, b=())
    scene, reasons = consistent(scene)
    if "rate" not in values:
        scene = at_a_safe_rate(scene)
    problems += [f"{name}: {why}" for name, why in reasons.items() if name in values]
    if pinned:
        from perceptron.lab.sharing.pinned_links import with_pins  # Downloaded on demand.

        scene = with_pins(scene, pinned, _values, problems)
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [f"and {len(problems) - MOST_PROBLEMS} more"]
    return scene, problems


def field_of(link: str, name: str) -> str:
    """One field's text, or nothing if the link has no such field."""
    return unquote(_fields(link, []).get(name, ""), errors="replace")


@cache
def preset(data: str) -> Scene:
    """How a built-in data set opens."""
    return Scene(data=data).having(**_values(_fields(CATALOGUE[data].opens, []), []))


def own_preset(table: Dataset) -> Scene:
    """How the user's own table opens: its last class is the positive one."""
    if table.class_names:
        return Scene(own=table, positive=len(table.class_names) - 1)
    return Scene(own=table).having(activation="identity")


def _fields(link: str, problems: list[str]) -> dict[str, str]:
    """Names and their values, still escaped. The parts of a link that is too long are not read."""
    fields, room = {}, MOST_CHARACTERS
    for part in filter(None, link.lstrip("#?").replace("&amp;", "&").split("&", 500)):
        name, _, text = part.partition("=")
        if len(part) > room:
            problems.append(f"{name[:30]}: past the limit of {MOST_CHARACTERS:,} characters")
        else:
            room -= len(part)
            fields[unquote(name).strip().lower()] = text
    return fields


def _values(fields: dict[str, str], problems: list[str]) -> dict[str, Any]:
    values = {}
    for name, text in fields.items():
        if name not in SETTINGS:
            problems.append(f"{quoted(name)} is not a setting")
            continue
        kind, default, _ = SETTINGS[name]
        try:
            values[name] = () if text == "" and default == () else kind.read(unquote(text))
        except InputError as error:
            problems.append(f"{name}: {error}")
    return values


def _with_lesson(fields: dict[str, str], problems: list[str]) -> dict[str, str]:
    """A link that names a lesson and no data opens the lesson's own scene."""
    from perceptron.lab.lessons.course import page_at  # Downloaded on demand.

    place = _values({k: fields.pop(k) for k in ("lesson", "page") if k in fields}, problems)
    lesson, has_data = place.get("lesson", 0), {"data", "points", "stored"} & {*fields}
    if not lesson:
        return fields
    try:
        page = page_at(lesson, place.get("page", Scene.page if has_data else None))
    except InputError as error:
        problems.append(f"lesson: {error}")
        return fields
    guess = _values({"guess": fields.get("guess", "0")}, []).get("guess", 0)
    base = {} if has_data else _fields(page.link(guess), problems)
    return base | fields | {"lesson": str(lesson), "page": str(page.id)}


def _with_gates(fields: dict[str, str], problems: list[str]) -> dict[str, str]:
    """`gates=1` stands for `GATES`, unless it is part of a saved scene in some other view."""
    try:
        wanted = Switch().read(unquote(fields.pop("gates")))
    except InputError as error:
        problems.append(f"gates: {error}")
        return fields
    if not wanted or ("w" in fields and fields.get("view") != "network"):
        return fields
    kept = [*BESIDE_GATES, "lesson", "page", "guess"]
    if fields.get("data", "xor") == "xor":
        kept.append("selected")
    return _fields(GATES, problems) | {name: fields[name] for name in kept if name in fields}


def _own_table(
    fields: dict[str, str], table: Dataset | None, problems: list[str]
) -> Dataset | None:
    """Take the table's fields out of `fields`, and read it if there is one."""
    given = {key: fields.pop(key) for key in (*inline_table.KEYS, "stored") if key in fields}
    if "points" in given:
        try:
            return inline_table.read_table(given, problems)
        except InputError as error:
            raise MissingTableError(f"The points in this link can't be read: {error}.") from None
    if "stored" in given and table is None:
        raise MissingTableError(
            "This link's table was too large to go in it, and is not stored on this device."
            " Ask its sender for the scene file, and open that here."
        )
    return table if "stored" in given else None
