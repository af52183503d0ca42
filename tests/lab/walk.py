"""A seeded random walk over every action: `python -m tests.lab.walk [ACTIONS] [SEED]`."""

import random
import sys
from copy import copy
from dataclasses import replace

import numpy as np

from perceptron.lab.actions.keys import ARROWS, KEYS
from perceptron.lab.lessons.course import course
from perceptron.lab.sharing import scene_file
from perceptron.lab.sharing.links import read_link, write_link
from perceptron.lab.state.scene import PARTS, SETTINGS
from perceptron.lab.state.setting_types import Choice, Number, Switch, Text
from perceptron.lab.state.timeline import work_of
from tests.lab import walk_homework
from tests.lab.driver import Driver
from tests.lab.own_rule.written import link as with_code
from tests.lab.printed_equations import assert_count_agrees

NUMBERS = ["0", "1", "-1", "0.1", "2.5", "-30", "1e-9", "1e9", "1e100", "1e-300", "x", "", "1/3"]
TABLES = [
    b"a,b,c\n1,2,x\n3,4,y\n5,1,x\n",
    b"1 1\n2 0\n3 1\n",
    b"a;b;c;d\n1;2;3;4,5\n2;2;1;7,25\n3;2;0;1,5\n4;2;9;2,75\n",
    "<b>;$$;=类\n1;5;α\n1;6;α\n".encode(),
    b"p,q,r\n1e90,1e-90,0\n-1e90,2e-90,1\n5,0,2\n",
    "".join(f"{i % 97 * 1.37},{i % 13 * 1000.5},{i % 3}\n" for i in range(2500)).encode(),
    b"\x00\x01",
]
LINKS = [
    "data=and&w=1,1&b=-2&title=AND&instructions=Solve%20it",
    "points=1700000000,0;1700003600,0;1700007200,1;1700010800,1&scale=1&w=0&step=100",
    "points=1990,3,0;1995,1,0;2000,2,1;2005,2,1;2010,5,1&scale=1&step=9",
    "data=iris&rule=multiclass&step=60&panel=learn&pocket=1",
    "data=target&n=12&d=3&step=5&panel=setup",
    "data=target&n=12&chart=runs&runs=5&passes=9",
    "data=digits&passes=2&step=9",
    "data=iris&step=300&panel=learn",
    with_code(scene="data=moons&n=20&passes=5&step=9"),
    "data=moons&n=40&derived=poly3&step=90",
    "data=moons&n=900&rule=gradient&step=50&scale=1",
    "data=xor&rule=averaged&step=30&panel=learn&least_squares=1",
    "data=moons&n=40&rule=voted&step=90&panel=learn",
    "data=and&rule=margin&score_margin=0.5&step=9&panel=learn",
    "data=moons&n=40&rule=kernel&step=90&panel=learn",
    "data=xor&hidden=2&seed=9&passes=40&step=40&panel=learn",
    "data=species&hidden=3,2&activation=relu&batch_size=1&passes=3&step=9&panel=learn",
    "data=or&rule=passive-aggressive&view=weights&step=5",
    "data=and&rule=adaline&targets=01&rate=0.1&step=9&panel=learn",
]
PLAIN = [
    *(
        f"edit.{n}"
        for n in ("offer", "swap_sides", "relabel", "delete", "deselect", "undo", "redo")
    ),
    *(f"play.{n}" for n in ("step", "step", "back", "toggle", "finish")),
    *(f"play.from_{n}" for n in ("zero", "random", "here", "pocket")),
    *(f"tables.{n}" for n in ("confirm", "cancel")),
    *(f"grid.{n}" for n in ("begin", "start_over", "clear", "bring_back", "add_feature", "use")),
    *(f"lessons.{n}" for n in ("back", "proceed", "restart", "leave", "leave")),
    *(
        "student_view.preview",
        "student_view.resume",
        "edit.restore_points",
        "edit.bare",
        "edit.finish_typing",
    ),
    *(
        "pointer.fit",
        "pointer.edge_on",
        "pointer.release",
        "keys.leave",
        "page.rest",
        "page.stop",
    ),
]
CONTROLS = [
    name
    for name, setting in SETTINGS.items()
    if isinstance(setting.kind, Switch | Choice | Number | Text) and name not in ("lesson", "page")
]

EXPORTS = ("png", "svg", "data", "trace", "script", "notebook", "scene")


def text_for(name, rng):
    kind = SETTINGS[name].kind
    if isinstance(kind, Switch):
        return rng.choice(["true", "false"])
    if isinstance(kind, Choice):
        return rng.choice(list(kind.titles))
    if isinstance(kind, Text):
        return rng.choice(["", "a & b = c", "<i>100%</i>, 类\n#", "\ud800"])
    if name == "n":
        return rng.choice(["2", "3", "40", "1500", "0"])
    return rng.choice([str(kind.low), "2", "3", str(min(kind.high, 40)), rng.choice(NUMBERS)])


def spot(rng, lab):
    """Often on something that can be held."""
    grips = lab.lab.picture("figure").pen.grips.in_turn(lab.scene.selected)
    if grips and rng.random() < 0.6:
        at = lab.at(rng.choice(grips).at)
        if all(0 <= share <= 1 for share in at.values()):
            return at
    return {"x": rng.uniform(-0.1, 1.1), "y": rng.uniform(-0.1, 1.1)}


def act(lab, rng):
    name = rng.choice(CONTROLS + ["view", "data", "panel"] * 4)
    sizes = {
        canvas: rng.choice([(0, 0), (130, 500), (390, 360), (500, 400)])
        for canvas in ("figure", *rng.sample(["companion", "history", "curve"], 2))
    }
    figure, value, on = {"canvas": "figure"}, str(rng.randrange(3)), rng.random() < 0.5
    weight, number = rng.choice(["w1", "w2", "w3", "b"]), rng.choice(NUMBERS)
    look = {"ratio": rng.choice([1, 1.5]), "theme": rng.choice(["light", "dark"])}
    dialog = rng.choice(["", "", "", "share", "data", "typing", "lessons"])
    how = rng.choice(["chosen", "chosen", "dropped", "pasted"])
    choices = [
        (30, "edit.control", {"name": name, "value": text_for(name, rng)}),
        (8, "edit.control", {"name": weight, "value": number}),
        (3, "picker.tick", {"value": value, "on": on}),
        (1, rng.choice(["picker.tick_all", "tables.tick_all"]), {"value": str(on).lower()}),
        (0.5, "picker.show", {"name": rng.choice(["features", "weights"]), "value": value}),
        (0.5, "tables.answer", {"value": f"{rng.choice(['bias', 'merge', 'lone'])}=true"}),
        (0.5, "grid.paste", {"row": rng.randrange(3), "column": 0, "value": "1,2,a\n3 4;b\n"}),
        (1, "edit.member", {"name": "hide", "value": rng.choice(list(PARTS)), "on": on}),
        (3, f"edit.next_{rng.choice(['point', 'mistake'])}", {"value": rng.choice(["1", "-1"])}),
        (1, "edit.panel", {"value": rng.choice(["learn", "setup", "show"])}),
        (20, rng.choice(PLAIN), {}),
        (1.5, "compare.pin", {}),
        (0.5, "edit.control", {"name": "hidden", "value": rng.choice(["1", "3,2", "", "9"])}),
        (0.5, "play.retry", {"value": value}),
        (0.5, "runs.open_run", {"value": f"0,{value}"}),
        (1, rng.choice(["compare.swap", "compare.remove"]), {"value": value}),
        (1, "play.seek", {"value": str(rng.randrange(200))}),
        (6, "page.tick", {"elapsed": rng.random()}),
        (5, "pointer.press", figure | spot(rng, lab) | {"touch": rng.random() < 0.5}),
        (7, "pointer.move", spot(rng, lab)),
        (4, "pointer.release", {}),
        (1, "pointer.hover", figure | spot(rng, lab)),
        (2, "pointer.wheel", figure | spot(rng, lab) | {"pixels": rng.uniform(-900, 900)}),
        (1, "pointer.pinch", figure | spot(rng, lab) | {"spread": rng.uniform(0, 300)}),
        (8, "keys.press", figure | {"key": rng.choice([*KEYS, *ARROWS, *ARROWS])}),
        (1, "page.display", {"sizes": sizes} | look),
        (1, "page.dialog", {"name": dialog, "address": "./"}),
        (1, "opening.file", {"name": "t.csv", "payload": rng.choice(TABLES), "how": how}),
        (1, "opening.address", {"link": rng.choice(LINKS)}),
        (0.5, "tables.choose", {"name": "header", "value": str(on).lower()}),
        (1, "tables.choose", {"name": rng.choice(["label", "features"]), "value": value}),
        (1, "grid.cell", {"row": rng.randrange(4), "column": int(value), "value": number}),
        (1, "lessons.begin", {"value": str(rng.choice(list(course())))}),
        (0.5, "lessons.onward", {}),
        (1, f"code.{rng.choice(['run', 'check'])}", {"shown": lab.scene.value("source")}),
        (0.3, f"code.{rng.choice(['start_from', 'show'])}", {"value": value}),
        (0.5, "lessons.guess", {"value": value}),
        (0.5, f"files.{rng.choice(EXPORTS)}", {}),
        (0.1, "files.paper", {"value": rng.choice(["handout", "worksheet"])}),
    ]  # fmt: skip
    choices += walk_homework.choices(lab, rng, number)
    _, kind, arguments = rng.choices(choices, [weight for weight, *_ in choices])[0]
    return kind, arguments


def assert_survives_a_link(scene):
    link = write_link(scene)
    table = scene_file.read_file(scene_file.write_file(link, scene.own))[1]
    again, problems = read_link(link, table)
    assert problems == [], link
    assert replace(again, own=None) == replace(scene, own=None), link
    if scene.own:
        for part in ("X", "y", "feature_names", "class_names", "label_name"):
            assert np.array_equal(getattr(again.own, part), getattr(scene.own, part)), link


def work_in(scene):
    return work_of(scene), scene.title, scene.instructions, scene.hide


def assert_can_be_taken_back(lab, before, undone, entries, trying, kind, arguments):
    """Undo restores what an action took away, and Back does too if it left the data or lesson."""
    history = copy(lab.lab.history)
    history.past, history.future = copy(history.past), copy(history.future)
    if kind.startswith("edit.") and arguments.get("name") in ("title", "instructions", "hide"):
        return  # The user's own typing or ticking takes nothing away.
    if trying:
        return  # An author's try is theirs to throw away.
    reading = lab.lab.activity.reading
    read_again = (
        reading and reading.in_use and before.own and before.own.title == reading.source.name
    )
    if work_in(lab.scene) != work_in(before):
        history.redo() if kind == "edit.undo" else history.undo()
        earlier = [before, undone] if read_again else [before]  # Readings in a row are one step.
        assert work_of(history.scene) in map(work_of, earlier)
        assert read_again or work_in(history.scene) == work_in(before)
    chapters = [scene.lesson or scene.own or scene.data for scene in (before, lab.scene)]
    if chapters[0] != chapters[1] and not read_again:
        assert lab.entries[entries - 1 :] == [write_link(before), write_link(lab.scene)]


def walk(actions, seed):
    """Returns how many scenes it came to."""
    rng, lab, scenes = random.Random(seed), Driver(size=(500, 400)), 0
    for number in range(actions):
        before, (kind, arguments) = lab.scene, act(lab, rng)
        entries, trying = len(lab.entries), "previewing" in lab.flags
        sitting, answers = lab.lab.sitting, walk_homework.answers_on(lab)
        undone = lab.lab.history.undone() if lab.lab.history.past else before
        try:
            lab.send(kind, **arguments)
            while lab.news.get("ask"):
                lab.ferry()
            walk_homework.assert_homework_is_kept(lab, kind, answers)
            if lab.lab.sitting or sitting:  # Its scenes are its own, and are in no link.
                continue
            assert_count_agrees(lab)
            assert_can_be_taken_back(lab, before, undone, entries, trying, kind, arguments)
            if lab.scene is not before:
                assert_survives_a_link(lab.scene)
                scenes += 1
        except Exception as error:
            error.add_note(f"Action {number}: {kind} {arguments!s:.200} on #{write_link(before)}")
            raise
    return scenes


if __name__ == "__main__":
    count, seed = [*map(int, sys.argv[1:]), 0][:2] if sys.argv[1:] else (20_000, 0)
    print(f"{count:,} actions kept every invariant, through {walk(count, seed):,} scenes.")
