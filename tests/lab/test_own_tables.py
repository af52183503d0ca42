"""Opening a table in the lab, and taking things out again."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

GRADES = "admit,gre,gpa,rank\n" + "".join(
    f"{i % 2},{400 + 13 * i % 300},{2 + i % 17 / 10},{1 + i % 4}\n" for i in range(60)
)
ODD_NAMES = '<b>x</b>,$$,"=SUM(1,2)"\n1,2,=cmd\n3,1,类别\n2,5,=cmd\n'


def load(lab, text, **more):
    return lab.do("tables.load", text.encode(), name="t.csv", **more)


def rows_of(contents):
    return list(csv.reader(io.StringIO(contents.decode("utf-8-sig"))))


def test_a_doubtful_label_is_asked_about_before_anything_changes(lab):
    lab = load(lab("data=xor"), GRADES)
    assert "“admit” or “rank”" in lab.text("reading-questions")
    assert lab.scene.own is None
    assert lab.do("tables.confirm").scene.own.label_name == "admit"


def test_lopsided_features_are_standardised_visibly_and_reversibly(lab):
    lab = load(lab(), GRADES).do("tables.confirm").do("play.step")
    assert "rescaled" in lab.flags
    assert "·gre" in lab.text("original-units")
    scores = lab.lab.subject.z
    assert lab.set("scale", "false").lab.subject.z == pytest.approx(scores)


def test_each_choice_can_be_changed_and_cancel_goes_back(lab):
    lab = lab("data=xor&b=3")
    before = lab.scene
    load(lab, GRADES).do("tables.choose", name="label", value="3")
    assert lab.scene.own.class_names == ("1", "2", "3", "4")
    lab.do("tables.choose", name="features", value="0", on=False)
    assert lab.scene.own.feature_names == ("gre", "gpa")
    assert lab.do("tables.choose", name="numeric", value="true").scene.rule == "gradient"
    assert lab.do("tables.cancel").scene == before


@pytest.mark.parametrize(
    ("text", "why"), [("", "empty"), ("1,2,0\n" * 101_000, "100,000 rows")], ids=[0, 1]
)
def test_a_refused_file_leaves_the_work_untouched(lab, text, why):
    lab = lab("data=xor&b=3")
    before = lab.scene
    assert why in load(lab, text).message
    assert lab.scene == before


def test_a_long_read_shows_progress_and_can_be_stopped(lab):
    lab = lab().send("tables.load", b"1.5,2.5,3.5,4.5,0\n" * 99_000, name="t.csv")
    assert "working" in lab.flags
    assert 0 < lab.readouts["value:progress"] < 1
    assert lab.do("page.stop").scene.own is None


def test_a_typed_exercise_is_taken_exactly_as_typed(lab):
    lab = lab().do("grid.clear")
    for row, cells in enumerate([("1", "500", "1"), ("2", "−0,5", "-1"), ("3", "900", "1")], 1):
        for column, value in enumerate(cells):
            lab.do("grid.cell", row=row, column=column, value=value)
    problem = lab.do("grid.use").lab.subject.problem
    assert (problem.X.tolist(), problem.y.tolist()) == ([[1, 500], [2, -0.5], [3, 900]], [1, -1, 1])


def test_editing_the_table_on_show_keeps_its_positive_class(lab):
    before = lab().lab.subject.problem
    after = lab().do("grid.begin").do("grid.use").lab.subject.problem
    assert (after.class_names, after.y.tolist()) == (before.class_names, before.y.tolist())


def test_names_stay_text_in_every_export(lab, tmp_path):
    lab = load(lab(), ODD_NAMES).do("play.finish")
    assert rows_of(lab.saved("data"))[:2] == [["<b>x</b>", "$$", "'=SUM(1,2)"], ["1", "2", "'=cmd"]]
    texts = ElementTree.fromstring(lab.saved("svg")).iter("{http://www.w3.org/2000/svg}text")
    assert {"x₁: <b>x</b>", "x₂: $$", "● 类别"} <= {text.text for text in texts}
    assert run_script(lab, tmp_path) == pytest.approx(lab.lab.subject.theta)


def test_exports_have_the_labels_on_screen(lab):
    lab = lab("selected=0&margin=1")
    on_screen = [label.text for label in lab.lab.picture("figure").pen.labels]
    texts = ElementTree.fromstring(lab.saved("svg")).iter("{http://www.w3.org/2000/svg}text")
    assert [text.text for text in texts] == on_screen
    frame = lab.do("files.png").news["save"]["frame"]
    assert ([label[0] for label in frame["labels"]], frame["size"]) == (on_screen, [2400, 1800])


def test_the_trace_file(lab):
    rows = rows_of(lab("points=1,0,1;-1,0,-1").do("play.finish").saved("trace"))
    assert rows[0] == ["step", "pass", "point", "score", "output", "updated", "w1", "w2", "b"]
    assert [row[-3:] for row in rows if row[5] == "1"] == [["1", "0", "1"], ["2", "0", "0"]]
    assert len(rows) == 2 + 4


def run_script(lab, folder):
    (folder / "run.py").write_bytes(lab.saved("script"))
    done = subprocess.run(
        [sys.executable, "-c", f"exec(open({str(folder / 'run.py')!r}, encoding='utf-8').read())"],
        cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True,
    )  # fmt: skip
    w, b = (json.loads(line.partition("=")[2]) for line in done.stdout.splitlines()[1:])
    return np.column_stack([w, b])


@pytest.mark.parametrize(
    "link",
    [
        "data=moons&order=shuffle&seed=4&rate=0.3&passes=20&test=20&scale=1",
        "data=nand&form=plus-minus&tie=negative&bias=0&passes=5",
        "data=five",
        "data=species&batch=0&passes=5",
    ],
)
def test_the_script_reproduces_the_run(lab, link, tmp_path):
    lab = lab(link).do("play.finish")
    assert np.array_equal(run_script(lab, tmp_path), lab.lab.subject.theta)


@pytest.mark.parametrize("text", ["name,y\nAl,0\nBo,1\nCy,0\nDi,1\nEd,0\n", "id,y\n1,0\n2,1\n"])
def test_a_table_with_nothing_to_learn_from_is_not_used_and_says_why(lab, text):
    lab = load(lab("data=xor"), text)
    assert "feature" in lab.text("reading-questions")
    assert lab.set("w1", 5).weights[0] == 5
    assert lab.scene.own is None


def test_one_choice_in_the_preview_leaves_the_others(lab):
    lab = load(lab(), "a,b,c\n1,5,x\n3,1,y\n2,2,z\n").do(
        "tables.choose", name="positive", value="0"
    )
    assert lab.do("tables.choose", name="features", value="0", on=False).scene.positive == 0


def test_the_grid_takes_pasted_cells_keeps_typing_and_names_a_typo(lab):
    lab = lab().do("grid.clear").do("grid.cell", row=1, column=0, value="1/2\t4x\t1\r\n3\t1\t0\r\n")
    assert "Row 1, feature 2: “4x” is not a number" in lab.do("grid.use").message
    lab.do("grid.begin").do("grid.cell", row=1, column=1, value="4").do("grid.use")
    assert lab.scene.own.X.tolist() == [[0.5, 4], [3, 1]]
