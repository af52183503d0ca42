"""Running the student's rule: the recording, its errors and output, its limits and its exports."""

import builtins
import time

import numpy as np
import pytest

from perceptron.figures.views import VIEWS
from perceptron.lab.own_rule import limits
from perceptron.lab.rules.catalogue import MOST_SOURCE, SKELETON
from tests.lab.own_rule.written import AND, RIGHT, at_visit, link

WHOLE = "points=3,3,1;4,3,1;1,1,0;-2,4,0;5,-1,1;2,2,0;0,6,1&w=0,0&b=0"


def moments(lab):
    run = lab.lab.subject.run
    events = map(run.event_at, range(1, run.length + 1))
    return run.outcome, [(event.row, event.updated, event.after.tolist()) for event in events]


@pytest.mark.parametrize("more", ["", "order=shuffle&seed=4", "order=restart", "bias=0", "test=30"])
def test_the_perceptron_written_out_makes_the_built_in_run(lab, more):
    scene = f"{WHOLE}&passes=40&{more}"
    built_in = lab(scene).do("play.finish")
    assert moments(lab(link(scene=scene)).press("run")) == moments(built_in)


def test_state_and_changes_in_place_are_recorded_once_and_looking_back_calls_nothing(
    lab, monkeypatch
):
    calls = []
    monkeypatch.setattr(builtins, "calls", calls, raising=False)
    source = (
        "def update(w, b, x, y):\n    calls.append((w, y))\n"
        "    if len(calls) < 4:\n        x *= 10\n        w += x + len(calls)\n    return w, b"
    )
    lab = lab(link(source, "points=1,2,1;3,4,0&w=0,0&b=0&panel=learn&pocket=1"), charts=True)
    assert lab.press("run").weights == [56, 86, 0]
    assert [y for _, y in calls] == [1, -1] * 3
    for kept, _ in calls:
        kept[:] = 0
    for view in VIEWS:
        lab.set("view", view).do("play.seek", value="2")
    assert lab.weights == [43, 63, 0]
    assert lab.do("play.back").weights == [11, 21, 0]
    assert lab.saved("trace").count(b"\n") >= 2
    assert (len(calls), lab.lab.subject.problem.X.tolist()) == (6, [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return w, bias", "Nothing is called “bias”"),
        ("b = 1 / 0", "divides by zero"),
        ("w[2] = 1", "no such place"),
        ("return w + np.ones(3), b", "shapes don’t fit"),
        ("b = 1 if w * x > 0 else 0", "w @ x"),
        ("return", "returned nothing"),
        ("return w", "returned one value"),
        ("return w, b, y", "returned 3 values"),
        ("return b, w", "b first"),
        ("return w[:, None], b", "shape (2, 1). It must have the shape (2,)"),
        ("return w, x", "b has the shape (2,)"),
        ("return w, None", "returned None"),
        ("return w, '1'", "type str"),
        ("return w + 1j, b", "real numbers"),
        ("return w, np.log(-1)", "b has NaN"),
        ("return w + 1e200, b", "larger than the limit"),
        ("return w, 10**400", "too large"),
        ("raise SystemExit", "exit"),
        ("raise KeyboardInterrupt('<b>')", "KeyboardInterrupt: <b>"),
        ("import torchvision_absent", "can’t be imported"),
        ("np.ones(2**55)", "more memory"),
        ("np.ones((2**40, 2**40))", "more memory"),
        ("b = math.pi", "“import math”"),
        ("w = 0.1 * list(x)", "np.array"),
        ("open('absent.csv')", "files are out of reach"),
        ("input()", "nobody to answer"),
    ],
)
def test_an_error_shows_on_its_line_with_its_inputs_and_the_steps_before_it_stay(lab, line, words):
    lab = lab(link(at_visit(5, line))).press("run")
    assert (lab.readouts["fault"][0], lab.scene.step, lab.weights) == (6, 4, [1, 1, 0])
    assert words in lab.text("code-results")
    given = "At step 5, on point 1, update was given w = (1, 1), b = 0, x = (0, 0), y = −1."
    assert given in lab.text("code-results").replace("\u00a0", " ")
    assert lab.do("play.back").weights == [0, 0, -1]


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (RIGHT.replace("<= 0:", "<= 0"), 3, "needs a colon"),
        (RIGHT.replace("        b =", "      b ="), 5, "indentation"),
        (RIGHT.replace("    return", "        return"), 6, "returned nothing"),
        (RIGHT.replace("        b =", "\tb ="), 5, "with tabs"),
        (RIGHT.replace("<=", "≤"), 3, "≤ is written <="),
        (RIGHT.replace("b + y", "b − y"), 5, "not Python’s minus"),
        (RIGHT.replace("<=", "="), 3, "write =="),
        (RIGHT + "print(“w”)", 7, "straight quotes"),
        (RIGHT.replace("update", "learn"), 0, "no function called update"),
        ("\n" + RIGHT.replace("w, b, x", "w, x"), 2, "four arguments"),
        ("n = 0\ndef update(w, b, x, y):\n    n += 1", 3, "global"),
        ("def update(w, b, x, y):\n    return update(w, b, x, y)", 2, "calling itself"),
        ("", 0, "no function called update"),
        ("\0", 0, "null bytes"),
    ],
)
def test_code_that_cannot_work_says_where_and_why(lab, source, line, words):
    lab = lab(link(source)).press("run")
    assert (lab.readouts["fault"][0], words in lab.text("code-results")) == (line, True)
    assert lab.set("source", RIGHT).press("run").readouts["fault"] == []


def test_the_code_is_a_module_as_dataclasses_expect(lab):
    head = "import dataclasses\n@dataclasses.dataclass\nclass Count:\n    n: 'int' = 0\n"
    assert lab(link(head + RIGHT)).press("run").weights == [3, 2, -4]


def test_print_shows_beside_its_own_step_as_text(lab):
    lab = lab(link("print('begin')\n" + at_visit(4, "print('<i>', y, '\\x1b\\u202e')")))
    assert lab.press("run").text("code-results") == "startbeginstep 4<i> 1 ��"
    assert "<i> 1" in lab.do("play.seek", value="4").text("arithmetic")
    assert "<i>" not in lab.do("play.seek", value="5").text("arithmetic")


def test_a_flood_of_output_is_cut_and_the_run_goes_on(lab):
    source = RIGHT.replace("    z =", "    print('x' * 10**5)\n    z =")
    lab = lab(link(source, "data=xor&w=0,0&b=0&passes=100")).press("run")
    run = lab.lab.subject.run
    assert (run.length, len(run.prints)) == (400, 200)
    assert "1,000 characters a step" in lab.text("code-results")
    assert "Later output was dropped" in lab.text("code-results")


@pytest.mark.parametrize(
    "loop", ["while True: pass", "for _ in iter(int, 1): pass", "while True: time.sleep(0)"]
)
def test_an_endless_loop_is_left_on_its_line(lab, monkeypatch, loop):
    monkeypatch.setattr(limits, "VISIT_SECONDS", 0.05)
    lab = lab(link(at_visit(30, loop) + "import time")).press("run")
    assert (lab.readouts["fault"][0], lab.scene.step) == (6, 29)
    assert "Can it end?" in lab.text("code-results")


def test_the_limits_of_updates_and_time_are_named(lab, monkeypatch):
    lab = lab(link(scene="data=xor&w=0,0&b=0"))
    monkeypatch.setattr(limits, "MOST_NUMBERS", 40)
    assert "limit of 10 updates" in lab.press("run").text("code-status")
    monkeypatch.undo()
    monkeypatch.setattr(limits, "RUN_SECONDS", 0)
    assert "limit of 0 seconds" in lab.press("run").text("code-status")
    assert 0 < lab.scene.step < 4000


@pytest.mark.parametrize(
    ("lost", "words"), [("stopped", "You stopped it"), ("silent", "no answer"), ("died", "crashed")]
)
def test_the_steps_stay_when_the_sandbox_is_ended_and_the_next_run_works(lab, lost, words):
    lab = lab(link()).send("code.run", shown=RIGHT)
    assert "running" in lab.flags
    lab.ferry(slices=6, lost=lost)
    assert (lab.scene.step, "running" in lab.flags) == (5, False)
    assert words in lab.text("code-status") + lab.text("code-results")
    assert lab.press("run").weights == [3, 2, -4]


def test_random_code_repeats_from_its_link(lab):
    source = "import random\ndef update(w, b, x, y):\n  return np.random.rand(2), random.random()"
    one, same, other = (
        lab(link(source, f"{AND}&passes=2&seed={seed}")).press("run").weights for seed in (1, 1, 2)
    )
    assert one == same != other


def test_running_again_redraws_the_same_step(lab):
    source = "import time\ndef update(w, b, x, y):\n  return w + 1, time.perf_counter()"
    lab = lab(link(source, f"{AND}&passes=1")).press("run")
    began = time.perf_counter()
    assert lab.press("run").reply["frames"]
    assert lab.weights[-1] > began


def test_the_editor_opens_on_the_rule_in_use_and_never_writes_over_code(lab):
    lab = lab(AND).set("rule", "own")
    assert lab.scene.value("source") == RIGHT
    lab.set("source", "# mine").set("rule", "margin").set("rule", "own")
    assert lab.scene.value("source") == "# mine"
    assert lab.do("code.start_from", value="skeleton").scene.value("source") == SKELETON
    assert lab.do("edit.undo").scene.value("source") == "# mine"


def test_the_code_survives_a_link_other_data_a_table_and_a_lesson(lab):
    source = RIGHT + "# 100% & ~!+ 类 #\n"
    again = lab(lab(link(source)).link)
    for change in (
        lambda: again.set("data", "moons"),
        lambda: again.open("a,b,c\n1,2,x\n3,4,y\n").do("tables.confirm"),
        lambda: again.set("data", "five"),
        lambda: again.set("data", "species"),
    ):
        assert lab(change().link).scene.value("source") == source
    assert lab(link(source)).set("data", "moons").scene.rule == "own"
    lesson = lab("lesson=16&page=1").do("lessons.onward").set("source", source)
    assert lesson.do("lessons.back").scene.value("source") == source
    for _ in range(3):
        assert lesson.do("lessons.onward").scene.value("source") == source
    assert lesson.do("lessons.explore", value="rule=own").scene.value("source") == source


def test_code_past_its_limit_is_refused(lab):
    long = "#" * (MOST_SOURCE + 1)
    assert "limit of 20,000" in lab(link(long)).message
    assert "limit of 20,000" in lab(link()).set("source", long).press("run").message


@pytest.mark.parametrize("more", ["", "order=shuffle", "order=restart", "bias=0&test=30"])
def test_the_exported_script_ends_where_the_page_did(lab, more, capsys):
    source = (
        "step = 0\ndef update(w, b, x, y):\n    global step\n    step += 1\n"
        "    if y * (w @ x + b) <= 0:\n        x *= y / step\n        w += x + np.random.rand()\n"
        "        b += y\n    return list(w), b\n"
    )
    lab = lab(link(source, f"{WHOLE}&passes=5&{more}")).press("run")
    names = {}
    exec(lab.saved("script").decode().partition("# --- The picture")[0], names)
    assert np.append(names["w"], names["b"]) == pytest.approx(lab.weights)
    assert "The page has the same weights" in capsys.readouterr().out


@pytest.mark.parametrize("paper", ["handout", "worksheet", "steps"])
def test_a_recording_prints(lab, paper):
    lab = lab(link(at_visit(7, "1 / 0"))).press("run").do("files.paper", value=paper)
    assert lab.news["print"]
    assert ("calls += 1" in str(lab.news["print"])) == (paper == "worksheet")


def test_two_versions_of_the_code_are_compared(lab):
    variant = RIGHT.replace("<= 0", "<= 2") + "# != ~ 100%"
    first = lab(link(variant)).press("run")
    pinned = first.weights
    first.do("compare.pin").set("source", RIGHT).press("run")
    (rival,) = first.lab.subject.comparison.rivals
    assert (rival.name, rival.model.theta.tolist()) == ("A: other code", [pinned])
    assert pinned != first.weights
    opened = lab(first.link).press("run")
    assert not opened.lab.subject.comparison.rivals
    assert "Its code has not been run" in opened.text("pinned")
    assert opened.do("compare.swap", value="0").readouts["value:source"] == variant
    assert len(opened.press("run").lab.subject.comparison.rivals) == 1


def test_swapping_with_a_built_in_rule_keeps_the_code(lab):
    lab = lab(AND).do("compare.pin").set("rule", "own").set("source", "# mine")
    assert lab.do("compare.swap", value="0").scene.value("source") == "# mine"


def test_many_runs_refuse_it_and_offer_the_built_in_rule(lab):
    lab = lab(link(scene="data=blobs&n=10&runs=3")).press("run").do("runs.show")
    assert "Many runs need a built-in rule" in lab.text("unsuited-why")
    assert lab.do("edit.offer").lab.subject.experiment.done == 3
    assert lab.scene.value("source") == RIGHT
