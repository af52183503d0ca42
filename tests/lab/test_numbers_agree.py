"""The figure, the count, the equation, the trace and the exports all tell one story."""

import csv
import io
import re

import numpy as np
import pytest

from perceptron import Perceptron, read_table
from perceptron.lab.lessons.course import page_at, places
from tests.lab.driver import text_of
from tests.lab.printed_equations import number, recount

TIMES = "points=1700000000,0;1700003600,0;1700007200,1;1700010800,1"


def rows_of(contents):
    return list(csv.DictReader(io.StringIO(contents.decode("utf-8-sig"))))


def trace_on_screen(lab):
    _, (_, _, *rows) = lab.readouts["content:trace"]
    return [[text_of([cell]) for cell in row[2:]] for row in rows]


def offered(lab, name):
    """The values of one of the rule's lists, or None if the list isn't there."""
    for _, _, *parts in lab.readouts["content:rule-options"]:
        if parts[-1][0] == "select" and parts[-1][1]["id"] == name:
            return [option[1]["value"] for option in parts[-1][2:]]
    return None


@pytest.mark.parametrize(
    ("link", "count"),
    [
        ("data=and&w=1,1&b=-2", "0 mistakes"),
        ("data=and&w=1,1&b=-1", "2 mistakes"),
        ("data=and&w=1,1&b=-2&tie=negative", "1 mistake"),
        ("data=and&w=1,1&b=-2&tie=negative&rule=gradient&activation=step", "0 mistakes"),
        ("data=iris", "33 mistakes"),
        ("data=or&w=0,0&b=0", "1 mistake"),
    ],
)
def test_a_point_is_wrong_when_its_output_differs_from_its_label(lab, link, count):
    assert lab(link).text("mistakes") == count


def test_a_point_on_the_line_is_marked_and_says_so(lab):
    on, off = (lab(f"data=and&w=1,1&b={b}&selected=3") for b in (-2, -1.5))
    assert "Output 1: ● class 1. It is on the boundary." in on.text("point-numbers")
    assert "◇ On the boundary, z = 0 counts as class 1." in on.text("figure-words")
    assert "boundary." not in off.text("point-numbers")
    assert "◇" not in off.text("figure-words")


@pytest.mark.parametrize(
    ("form", "update"),
    [("yx", "+ 1×1×(3, 3) = (3, 3)"), ("zero-one", "+ 1×1×(3, 3)"), ("plus-minus", "+ 1×2×(3, 3)")],
)
def test_an_update_on_a_tie_says_that_this_is_why(lab, form, update):
    lab = lab(f"points=3,3,1;4,3,1;1,1,-1&form={form}&panel=learn").do("play.step")
    text, (_, _, _, score, output, brief, _) = lab.text("arithmetic"), trace_on_screen(lab)[0]
    assert (score, output, brief[:4]) == ("0", "1", "tie:")
    assert "z = 0, output 1. That is right.But z = 0 is a tie" in text
    assert update in text


@pytest.mark.parametrize(
    "more", ["", "&outputs=pm", "&form=zero-one", "&tie=negative&w=0,0", "&edits=1:;4:&test=20"]
)
def test_the_trace_its_file_and_the_exported_data_agree(lab, more):
    lab = lab(f"data=admission&panel=learn{more}").do("play.finish")
    filed = {row["step"]: row for row in rows_of(lab.saved("trace"))}
    data = rows_of(lab.saved("data"))
    for step, _, point, score, output, *_ in trace_on_screen(lab):
        row, before = filed[step], filed[str(int(step) - 1)]
        assert (row["point"], float(row["output"])) == (point, number(output))
        x = [float(value) for value in list(data[int(point) - 1].values())[:2]]
        z = x[0] * float(before["w1"]) + x[1] * float(before["w2"]) + float(before["b"])
        assert z == pytest.approx(float(row["score"])) == pytest.approx(number(score), rel=0.01)
        arithmetic = lab.do("play.seek", value=step).text("arithmetic")
        assert re.match(rf"Point {point} .* output {output}\.", arithmetic)


@pytest.mark.parametrize(
    ("link", "equation"),
    [
        (f"{TIMES}&scale=1&w=0&step=100", "original-units"),
        ("points=1990,0;1995,0;2000,1;2005,1;2011,1&scale=1&step=50", "original-units"),
        ("points=1990,0;2000,1;2010,1&scale=1&w=1&b=0", "original-units"),
        ("points=1990,0;2000,0;2010,1&scale=1&w=1&b=0&tie=negative", "original-units"),
        (f"{TIMES}&w=1&b=-1700005000", "equation-line"),
        (f"{TIMES}&w=1&b=-1700005000&equation=threshold", "equation-line"),
        ("points=3,1;2,0&w=1/3&b=-1", "equation-line"),
        ("data=and&w=1.00001,1&b=-2.00001", "equation-line"),
        ("data=moons&n=20000&rule=gradient&step=999&scale=1", "equation-line"),
        ("data=moons&n=20000&rule=gradient&step=999&scale=1", "original-units"),
    ],
)
def test_a_printed_equation_worked_by_hand_gives_the_count(lab, link, equation):
    lab = lab(link)
    shown = len(lab.lab.subject.mistakes)
    assert recount(lab, equation) == (shown, shown)


def test_an_equation_takes_no_more_digits_than_it_needs(lab):
    assert lab("data=and&w=1.23456,1&b=-1.5").text("equation-line") == "z = 1.235·x₁ + 1·x₂ − 1.5"
    assert lab("points=3,1;2,0&w=1/3&b=-1").text("equation-line") == "z = 1/3·x₁ − 1"


def test_a_points_sum_and_an_update_add_up_as_printed(lab):
    card = lab(f"{TIMES}&w=1&b=-1700005000&selected=1").text("point-numbers")
    assert "z = 1×1.7000036×10⁹ − 1.700005×10⁹ = −1400" in card
    update = lab(f"{TIMES}&w=1700003600&b=0&panel=learn").do("play.step").text("arithmetic")
    assert "w ← (1.7000036×10⁹) + 1×(−1)×(1.7×10⁹) = (3600)" in update


@pytest.mark.parametrize("labels", [("-", "+"), ("no", "Yes"), ("-1", "+1"), ("9", "10")])
def test_files_links_and_the_library_pick_the_same_positive_class(lab, labels):
    low, high = labels
    assert Perceptron().fit([[1], [2]], [high, low]).classes_.tolist() == [low, high]
    assert lab().open(f"x,y\n1,{high}\n2,{low}\n").lab.subject.problem.y.tolist() == [1, -1]
    link = f"points=1,{high};2,{low}".replace("+", "%2B")
    assert lab(link).lab.subject.problem.y.tolist() == [1, -1]


@pytest.mark.parametrize(
    "link", ["", "data=football", "data=and", "data=and&positive=0", "points=1,2,1;3,1,-1;2,2,1"]
)
def test_exported_data_reopens_with_the_same_positive_class(lab, link, tmp_path):
    first = lab(link)
    wanted = first.lab.subject.problem.y
    (tmp_path / "data.csv").write_bytes(first.saved("data"))
    again = lab().open((tmp_path / "data.csv").read_bytes())
    assert again.lab.subject.problem.y.tolist() == wanted.tolist()
    table = read_table(tmp_path / "data.csv")
    positive = Perceptron(max_epochs=1).fit(table.X, table.y).classes_[1]
    assert np.array_equal(table.y == positive, wanted > 0)


def test_descent_offers_only_what_acts_and_the_rest_waits_for_the_perceptron(lab):
    lab = lab("order=restart&tie=negative&panel=learn").set("rule", "gradient")
    assert (offered(lab, "order"), offered(lab, "tie")) == (["cyclic", "shuffle"], None)
    assert lab.readouts["value:order"] == "cyclic"
    assert "outputs" not in lab.flags
    assert offered(lab.set("batch", "true"), "order") is None
    assert offered(lab.set("activation", "tanh"), "loss") == ["squared"]
    assert len(offered(lab.set("rule", "perceptron"), "order")) == 4
    assert (lab.readouts["value:order"], lab.readouts["value:tie"]) == ("restart", "negative")


def test_catching_up_with_a_step_shows_and_can_be_stopped(lab):
    lab = lab().send("opening.address", link="data=moons&n=2000&passes=3000&step=6000000")
    assert "working" in lab.flags
    assert re.fullmatch(r"Catching up: this is step [\d,]+, .* 6,000,000\.", lab.text("working-on"))
    reached = lab.lab.subject.step
    assert "working" not in lab.send("page.stop").flags
    assert (lab.scene.step, lab.reply["busy"]) == (reached, False)


def test_a_step_past_the_end_is_corrected_in_its_field(lab):
    lab = lab("data=nand&w=0,0&panel=learn").do("play.finish")
    assert lab.send("edit.control", name="step", value="999").reply["readouts"]["value:step"] == 36


@pytest.mark.parametrize(
    ("link", "tip", "line"),
    [
        ("", True, True),
        ("bias=0", True, False),
        ("data=blobs3&view=plane", False, True),
        ("data=xor&derived=product", False, False),
        ("view=network", False, False),
    ],
)
def test_the_hint_names_only_handles_that_exist(lab, link, tip, line):
    hint = lab(link).text("hint")
    assert ("arrow’s tip" in hint, "the line" in hint) == (tip, line)


def test_no_lessons_data_is_credited_to_the_user(lab):
    for lesson, page in places():
        if "points=" in page_at(lesson, page).scene:
            opened = lab(f"lesson={lesson}&page={page}")
            assert opened.text("about") == "Invented for this lesson."
            assert "Your" not in opened.text("data-name")


def test_the_verdict_on_wide_data_never_holds_the_page_up(lab):
    rng = np.random.default_rng(0)
    rows = "\n".join(
        ",".join(map(str, [*x, int(x.sum() > 0)])) for x in rng.integers(-9, 9, (3000, 90))
    )
    lab = lab().open(rows).send("edit.control", name="margin", value="true")
    assert (lab.text("theory"), lab.reply["busy"]) == ("Working it out…", True)
    assert lab.do("page.tick", elapsed=0).text("theory").startswith("Separable.")
