"""Code runs only when the user says so, and nothing that comes back is taken on trust."""

import builtins
import json
import random

import numpy as np
import pytest

from perceptron.lab.own_rule import limits
from tests.lab.own_rule.written import AND, RIGHT, link

LOUD = "ran.append(1)\n" + RIGHT


def test_nothing_but_run_and_check_runs_the_code(lab, monkeypatch):
    ran = []
    monkeypatch.setattr(builtins, "ran", ran, raising=False)
    lab = lab(link(LOUD, f"{AND}&step=5&panel=learn&pinned=seed=2"), charts=True)
    scene_file = lab.saved("scene")
    for kind in ("step", "toggle", "finish", "back"):
        assert "press Run" in lab.do(f"play.{kind}").message
    for kind in ("script", "notebook", "gif"):
        assert "press Run" in lab.do(f"files.{kind}").message
    for kind in ("svg", "png", "data", "trace"):
        lab.do(f"files.{kind}")
    for paper in ("handout", "worksheet", "steps"):
        lab.do("files.paper", value=paper)
    lab.do("code.paste", text="0 0 -1").do("code.stop").do("page.rest")
    lab.set("data", "or").do("edit.undo").do("edit.redo").back()
    lab.open(scene_file, "scene.json").visit(link(LOUD, "data=xor&w=1,2&b=3&step=5"))
    assert (ran, lab.weights, "unrun" in lab.flags) == ([], [1, 2, 3], True)
    assert (lab.press("run").scene.step, ran) == (5, [1])
    assert "unrun" in lab.set("w1", 7).flags
    assert "unrun" not in lab.do("edit.undo").flags
    assert ran == [1]


def test_only_the_code_that_was_on_show_is_run(lab):
    lab = lab(link()).visit(link(LOUD)).send("code.run", shown=RIGHT)
    assert ("ask" in lab.news, "has changed" in lab.message) == (False, True)
    windows = lab.visit(link(RIGHT.replace("\n", "\r\n"))).do("code.run", shown=RIGHT)
    assert windows.weights == [3, 2, -4]


@pytest.mark.parametrize(
    "leave", [lambda lab: lab.set("source", "# new"), lambda lab: lab.visit(link())]
)
def test_moving_on_ends_a_run_and_its_late_answer_is_ignored(lab, leave):
    lab = lab(link()).send("code.run", shown=RIGHT)
    ticket = lab.news["ask"]["ticket"]
    assert "running" not in leave(lab).flags
    lab.send("code.run", shown=lab.scene.value("source"))
    lab.send("code.heard", ticket=ticket, replies=[], lost="died")
    assert "running" in lab.flags


def said(updates=((1, 1, 2, 3),), **changes):
    numbers = np.array(updates, dtype=float).tobytes()
    report = {"length": 2, "prints": [], "failure": None, "bytes": len(numbers)}
    return [json.dumps(report | changes)], numbers


def hear(lab, replies, numbers, scene=AND):
    lab = lab(link(scene=f"{scene}&panel=learn"), (300, 200)).send("code.run", shown=RIGHT)
    return lab.send("code.heard", numbers, ticket=lab.news["ask"]["ticket"], replies=replies)


def failure(**changes):
    return {"words": "no", "line": 1, "loading": False} | changes


NONSENSE = {
    "nothing": ([], b""),
    "no JSON": (["<"], b""),
    "no object": (["[1]"], b""),
    "no text": ([7], b""),
    "deep": (["[" * 200_000], b""),
    "NaN": said([(1, np.nan, 0, 0)]),
    "huge": said([(1, 1e101, 0, 0)]),
    "wrong width": said([(1, 1, 2)]),
    "odd bytes": (said(bytes=3)[0], b"abc"),
    "spare bytes": (said()[0], bytes(64)),
    "missing bytes": (said()[0], b""),
    "half a step": said([(1.5, 1, 2, 3)]),
    "step 0": said([(0, 1, 2, 3)]),
    "steps backwards": said([(2, 1, 2, 3), (1, 2, 2, 3)]),
    "an update past its length": said([(3, 1, 2, 3)]),
    "steps past convergence": said(length=9),
    "endless": said(length=10**30),
    "length as text": said(length="2"),
    "markup": said(prints=[[1, ["script", {}, "x"]]]),
    "long print": said(prints=[[1, "x" * 5000]]),
    "print twice": said(prints=[[1, "a"], [1, "b"]]),
    "print ahead": said(prints=[[9, "a"]]),
    "markup as an error": said(failure=failure(words=["img", {}])),
    "long error": said(failure=failure(words="x" * 5000)),
    "line as text": said(failure=failure(line="1")),
    "an error past the end": said(length=8, failure=failure()),
}


@pytest.mark.parametrize("name", NONSENSE)
def test_nonsense_ends_the_run_and_the_sandbox(lab, name):
    lab = hear(lab, *NONSENSE[name])
    assert "interfered" in lab.text("code-results")
    assert "running" not in lab.flags
    assert lab.weights in ([0, 0, 0], [1, 2, 3])


def test_the_sandbox_decides_neither_the_bias_nor_the_line_nor_how_much_is_printed(lab):
    assert hear(lab, *said()).news["ask"]["request"] == ""
    assert "interfered" in hear(lab, *said(), f"{AND}&bias=0").text("code-results")
    assert hear(lab, *said(failure=failure(line=999))).readouts["fault"] == [7, "no"]
    updates = [(step, step, 0, 0) for step in range(1, 300)]
    prints = [[step, "x" * 1000] for step in range(1, 300)]
    flooded = hear(lab, *said(updates, length=299, prints=prints))
    assert flooded.lab.subject.run.printed == limits.PRINTED_A_RUN


def test_no_mangled_reply_breaks_the_lab(lab):
    rng, lab = random.Random(1), lab(link(), (300, 200))
    values = [None, True, -1, 0, 1, 3, 8, 32, 1e400, "", "\ud800", [], [[]], [[1, "a"]], {}]
    for _ in range(120):
        reply = json.loads(said(failure=failure())[0][0])
        for _ in range(rng.randrange(1, 3)):
            part = rng.choice([p for p in (reply, reply["failure"]) if p and isinstance(p, dict)])
            part[rng.choice(list(part))] = rng.choice(values)
        ticket = lab.send("code.run", shown=RIGHT).news["ask"]["ticket"]
        lab.send("code.heard", said()[1], ticket=ticket, replies=[json.dumps(reply)])
        assert lab.send("code.stop").weights in ([0, 0, 0], [1, 2, 3])
        json.dumps(lab.readouts, ensure_ascii=False).encode()
