"""Opening a table in the lab, and taking things out again."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest

from perceptron.lab.actions import page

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


def test_names_stay_text_in_every_export(lab):
    lab = load(lab(), ODD_NAMES).do("play.finish")
    assert rows_of(lab.saved("data"))[:2] == [["<b>x</b>", "$$", "'=SUM(1,2)"], ["1", "2", "'=cmd"]]
    texts = ElementTree.fromstring(lab.saved("svg")).iter("{http://www.w3.org/2000/svg}text")
    assert {"x₁: <b>x</b>", "x₂: $$", "● 类别"} <= {text.text for text in texts}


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


def answers(lab):
    """The buttons under the questions, by their titles."""
    rows = [question[-1] for question in lab.readouts["content:reading-questions"]]
    return {button[2]: button[1]["value"] for row in rows for button in row[2:]}


def rows_ending(*labels, start=""):
    return "".join(f"{start}{i * 37 % 101 / 4 + 0.1},{i / 8},{y}\n" for i, y in enumerate(labels))


@pytest.mark.parametrize(
    ("text", "answer", "shape", "classes"),
    [
        (GRADES, "Use “rank” instead", (60, 3), 4),
        (rows_ending(*"aaabxb"), "Leave out", (5, 2), 2),
        (rows_ending(*"aaabxb"), "Keep as a class", (6, 2), 3),
        (rows_ending(*"aAb" * 4), "They are one class", (12, 2), 2),
        (rows_ending(*"aAb" * 4), "Keep them apart", (12, 2), 3),
        (rows_ending(*"aabb", start="-1,"), "Use it as the bias", (4, 2), 2),
        (rows_ending(*"aabb", start="-1,"), "Keep it as a feature", (4, 3), 2),
        (rows_ending(*["2,a", "7,b"] * 6), "Leave it out", (12, 2), 2),
        (rows_ending(*["2,a", "7,b"] * 6), "Keep it", (12, 3), 2),
        ("5 2 1\n1 2 1\n3 4 0\n2 2 1\n4 3 0\n9 1 0\n", "Skip it", (5, 2), 2),
        ("a;y\n1,234;0\n2;1\n", "It is a comma", (2, 1), 2),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_each_question_is_answered_by_a_button(lab, text, answer, shape, classes):
    lab = lab().open(text)
    assert lab.scene.own is None
    table = lab.do("tables.answer", value=answers(lab)[answer]).scene.own
    assert (table.X.shape, len(table.class_names), answers(lab)) == (shape, classes, {})


def test_encodings_are_listed_as_they_would_read(lab):
    lab = lab().open("рост;вес;y\n1;2;да\n3;4;нет\n".encode("cp1251"))
    assert "рост, вес, да, нет (Cyrillic)" in lab.text("reading-encoding")
    lab.do("tables.choose", name="encoding", value="cp1251")
    assert lab.scene.own.feature_names == ("рост", "вес")
    assert lab.do("tables.cancel").scene.own is None


def test_a_label_with_too_many_classes_can_be_exchanged(lab):
    lab = lab().open("class,a,b\n" + "".join(f"c{i // 2},{i}.5,{i % 2}\n" for i in range(300)))
    assert "limit of 100 classes" in lab.text("reading-questions")
    assert lab.do("tables.choose", name="label", value="2").scene.own.label_name == "b"


def wide(width, rows=12):
    X = np.random.default_rng(0).integers(0, 256, (rows, width))
    names = ",".join(f"p{j}" for j in range(width))
    return f"label,{names}\n" + "".join(
        f"{i % 2},{','.join(map(str, x))}\n" for i, x in enumerate(X)
    )


def test_two_features_of_sixty_are_chosen_in_the_preview(lab):
    lab = lab().open(wide(60)).do("tables.tick_all", value="false")
    assert "at least one feature" in lab.text("reading-questions")
    lab.do("picker.show", name="reading", value="P59").do("tables.tick_all", value="true")
    assert lab.text("reading-features") == "p59"
    lab.do("tables.choose", name="features", value="4", on=True)
    assert lab.scene.own.feature_names == ("p3", "p59")


def test_two_features_of_sixty_are_chosen_in_the_data_tab(lab):
    lab = lab().open(wide(60)).do("edit.panel", value="setup").do("picker.tick_all", value="false")
    assert (lab.readouts["value:features"], lab.lab.subject.problem.width) == ([], 60)
    lab.do("picker.tick", value="7", on=True).do("picker.tick", value="9", on=True)
    assert lab.lab.subject.problem.feature_names == ("p7", "p9")
    lab.do("edit.undo").do("edit.undo")
    assert len(lab.readouts["value:features"]) == 60


def test_ticks_add_up_while_a_large_table_is_read_again(lab, monkeypatch):
    lab = lab().open(wide(6))
    monkeypatch.setattr(page, "SLICE", 0)
    for column in "12":
        lab.send("tables.choose", name="features", value=column, on=False)
    monkeypatch.undo()
    assert lab.do("page.tick", elapsed=0).scene.own.feature_names == ("p2", "p3", "p4", "p5")


def test_the_widest_table_is_trained_edited_and_shared(lab):
    first = lab().open(wide(1023)).do("play.step").do("picker.show", name="weights", value="1020")
    assert first.text("more-weights").endswith("w₁₀₂₁w₁₀₂₂w₁₀₂₃")
    first.set("w1023", 7).do("picker.tick", value="0", on=False)
    second = lab().open(first.saved("scene"))
    assert (len(second.weights), second.weights) == (1023, first.weights)


@pytest.mark.parametrize(("text", "value"), [("12%", 0.12), ("1 234,5", 1234.5), ("$3", 3)])
def test_fields_read_numbers_as_files_do(lab, text, value):
    assert lab().set("w1", text).weights[0] == value
    assert lab().open(f"a\ty\n{text}\t0\n1\t1\n").scene.own.X[0, 0] == value


def pasted(lab, text, row=1):
    lab = lab().do("grid.clear").do("page.dialog", name="typing", address="")
    return lab.do("grid.paste", row=row, column=0, value=text)


def test_every_bad_cell_is_marked_and_keeps_the_grid_open(lab):
    lab = pasted(lab, "1/2\t4x\t1\r\n\t\t\r\n3\t1\to\r\n5\t6\t0\r\n7\t8\r\n").do("grid.use")
    assert "Row 1, feature 2: “4x” is not a number" in lab.message
    assert (list(lab.lab.draft.marked), lab.news) == (
        [(1, 1), (3, 2), (5, 2)],
        {"focus": "cell-1-1"},
    )
    lab.do("grid.cell", row=1, column=1, value="4")
    assert list(lab.lab.draft.marked) == [(3, 2), (5, 2)]
    assert "Row 3, label: “o”" in lab.do("grid.use").message
    for row in (3, 5):
        lab.do("grid.cell", row=row, column=2, value="0")
    assert lab.do("grid.use").scene.own.X.tolist() == [[0.5, 4], [3, 1], [5, 6], [7, 8]]


def test_a_lone_label_in_the_grid_is_queried_once(lab):
    lab = pasted(lab, rows_ending("no", "no", "yes", "yse", "yes")).do("grid.use")
    assert ("row 4" in lab.message, lab.scene.own) == (True, None)
    assert lab.do("grid.use").scene.own.class_names == ("no", "yes", "yse")


@pytest.mark.parametrize("row", [0, 1])
@pytest.mark.parametrize("header", ["", "a,b,c\n"])
@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " "])
def test_a_paste_keeps_every_point(lab, row, header, separator):
    text = f"{header}1,2,0\n3.5,4,1\n".replace(",", separator)
    table = pasted(lab, text, row).do("grid.use").scene.own
    assert table.X.tolist() == [[1, 2], [3.5, 4]]
    assert table.feature_names == (("a", "b") if header else ("x₁", "x₂"))


def test_a_paste_past_the_limit_is_refused_whole(lab):
    assert len(pasted(lab, rows_ending(*"ab" * 100)).do("grid.use").scene.own.y) == 200
    lab = pasted(lab, rows_ending(*"ab" * 100, "a"))
    assert ("limit of 200 rows" in lab.message, lab.lab.draft.unused) == (True, False)


def test_cancelling_a_typed_table_keeps_the_typing(lab):
    lab = pasted(lab, "1,2,0\n3,4,1\n").do("grid.use").do("tables.cancel")
    assert lab.do("grid.begin").lab.draft.cells[2] == ["3", "4", "1"]
