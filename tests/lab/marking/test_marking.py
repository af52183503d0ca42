"""Hand-ins, from the code to the table of marks, in the page and in a shell."""

import csv
import io
import json
import random
import subprocess
import sys
import textwrap
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from perceptron.core.slices import finish
from perceptron.lab.exercises import formats
from perceptron.lab.exercises.exercise import Work
from perceptron.lab.exercises.judging import Judgement
from perceptron.lab.marking import codes, limits
from perceptron.lab.marking.class_marks import mark, marks_for
from perceptron.lab.marking.gathering import gather
from perceptron.lab.marking.hand_in import HandIn, read_code, write_file
from perceptron.lab.state.setting_types import InputError
from perceptron.site.cli import main
from tests.lab.marking.classroom import EXERCISE, PARTLY, RIGHT, code, zipped

ROOT = Path(__file__).parents[3]
FROZEN = Path(__file__).parents[1] / "frozen"


def marked(files, exercise=EXERCISE):
    named = [(name, c.encode() if isinstance(c, str) else c) for name, c in files.items()]
    return finish(mark(exercise, finish(gather(named)).found))


def totals(marks):
    return {each.student: each.total for each in marks.students}


def rows_of(sheet):
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))


def drop(page, files, action="marking.add"):
    contents = [c.encode() if isinstance(c, str) else c for c in files.values()]
    return page.do(action, b"".join(contents), names=[*files], sizes=[*map(len, contents)])


@pytest.fixture
def desk(lab):
    page = lab().do("page.dialog", name="marking", address="")
    return drop(page, {"week.json": formats.write_file(EXERCISE)}, "marking.choose")


def test_a_released_hand_in_reads_and_marks_as_it_did():
    contents = (FROZEN / "hand-in-1.txt").read_bytes()
    (student,) = marked({"hand-in.txt": contents}).students
    answers = "w=1,1&b=-3", "14/2", "2", "Zoë’s “why”"
    assert student.hand_in == HandIn(Work(EXERCISE.key, "s 0042", answers), 1_800_000_000)
    assert (student.marks, student.hand_in.when) == ([2, 3, 0, None], "2027-01-15 08:00 UTC")


@pytest.mark.parametrize(
    "mangle",
    [
        str.lower,
        "<{}>".format,
        lambda text: f"Dear teacher,\r\n{textwrap.fill(text, 20)}\r\nThank you - the END",
        lambda text: f"<p><b>{text[:30]}<wbr>&nbsp;</b>{text[30:].replace('-', '&#45;')}</p>",
        lambda text: text.encode("utf-16"),
        lambda text: f"Grüße {text}".encode("cp1252"),
        lambda text: "\u200b".join(text),
    ],
)
def test_a_code_survives_a_text_box(mangle):
    assert totals(marked({"onlinetext.html": mangle(code("ada"))})) == {"ada": 6}


def test_a_share_of_a_part_is_marked_to_two_decimals():
    shares = [Judgement(share) for share in (1 / 3, 1 / 4, 2 / 3, None)]
    assert marks_for(EXERCISE, shares) == [0.67, 0.75, 0.67, None]


def test_damage_never_gives_other_answers():
    whole, chance, refused = code("ada"), random.Random(1), 0
    for _ in range(1500):
        at = chance.randrange(len(whole))
        damaged = whole[:at] + chance.choice(["", "A", "7", "é", "QQ"]) + whole[at + 1 :]
        try:
            assert read_code(damaged) == read_code(whole)
        except InputError:
            refused += 1
    assert refused > 1400


def test_a_damaged_zip_never_stops_the_marking():
    whole, chance = zipped({"é/a": code("ada"), "b": code("bo")}), random.Random(2)
    for _ in range(1000):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        try:
            found = totals(marked({"all.zip": bytes(damaged), "c": code("cy")}))
        except InputError as error:  # The damage may be to a size that the zip declares.
            found = {"cy": 6} if "50 MB" in str(error) else {}
        assert {("cy", 6)} <= found.items() <= {("ada", 6), ("bo", 6), ("cy", 6)}


def test_each_fault_is_listed_with_its_cause_and_the_rest_are_marked():
    forged = formats.work_to_json(Work(EXERCISE.key, "eve", PARTLY)) | {"time": 1, "total": 10}
    faults = {
        "cut short": code("bo")[:-9],
        "changed or lost": code("bo")[:40] + code("bo")[48:],
        "newer release": code("bo").replace("PLAB1", "PLAB2"),
        "Wrong exercise": code("bo", exercise=replace(EXERCISE, title="Week 2")),
        "more answers": code("bo", (*RIGHT, "1")),
        "No identifier": code(" "),
        "“total” is not known": codes.write(forged),
        "something other": codes.write([1]),
        "is empty": "",
        "holds no code": b"%PDF\xff\0",
        "zip can't be opened": zipped({"a": code("bo")})[:-30],
        "unusual way": zipped({"a": code("bo")}, zipfile.ZIP_BZIP2),
        "workbook as CSV": zipped({"[Content_Types].xml": ""}),
        "inside a zip": zipped({"a": zipped({"b": zipped({"c": code("bo")})})}),
    }
    marks = marked({"ada": code("ada"), "cy": code("cy", PARTLY)} | faults)
    assert totals(marks) == {"ada": 6, "cy": 2}
    for cause, aside in zip(faults, marks.set_aside, strict=True):
        assert aside.source.startswith(cause)
        assert cause in aside.why
    assert "Part 2, the sign: 1 student" in marks.slips()


def test_of_duplicates_the_latest_is_marked_in_whatever_order_they_come():
    files = [("new", code("Ada L", PARTLY, time=9)), ("old", code("adal", time=5))]
    for order in (files, files[::-1]):
        marks = marked(dict(order))
        assert totals(marks) == {"Ada L": 2}
        assert "Other answers" in marks.students[0].note
        assert [(each.source, each.why[:9]) for each in marks.set_aside] == [("old", "Duplicate")]
    same = marked({"a": code("ada"), "b": code("ada")})
    assert (same.students[0].note, len(same.set_aside)) == ("", 1)


def test_marks_follow_the_teachers_copy():
    mended = (*EXERCISE.parts[:2], replace(EXERCISE.parts[2], right=2, marks=5), EXERCISE.parts[3])
    files = {"a": code("ada"), "c": code("cy", PARTLY)}
    assert totals(marked(files, replace(EXERCISE, parts=mended))) == {"ada": 5, "cy": 7}


@pytest.mark.parametrize("separator", ",;\t")
def test_a_platforms_zip_and_sheet(separator):
    rows = [["Name", "Response"], ["Bo", textwrap.fill(code("bo"), 30)], ["Di", "-"], []]
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows(rows)
    archive = {
        "Ada_1_file/": "",
        "Ada_1_file/w.txt": write_file(read_code(code("ada"))),
        "Cy_2_file/w.zip": zipped({"w.txt": code("cy", PARTLY)}),
        "__MACOSX/._w.txt": "litter",
    }
    marks = marked({"all.zip": zipped(archive), "quiz.csv": sheet.getvalue()})
    assert totals(marks) == {"ada": 6, "bo": 6, "cy": 2}
    assert marks.students[1].source == "quiz.csv, row 2 (Bo)"
    assert [each.source for each in marks.set_aside] == ["quiz.csv, row 3 (Di, -)"]


def test_what_is_past_a_limit_is_refused_before_it_is_unpacked(desk, monkeypatch):
    drop(desk, {"a": code("ada")})
    large = zipped({"a": bytes(limits.MOST_BYTES + 1)})
    many = zipped(dict.fromkeys(map(str, range(limits.MOST_HAND_INS)), ""))
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("It was unpacked."))
    assert "more than 50 MB" in drop(desk, {"all.zip": large}).message
    assert "more than 5,000" in drop(desk, {"all.zip": many}).message
    assert "more than 5,000" in drop(desk, {"all.txt": "PLAB1-" * 10**6}).message
    assert "more than 50 MB" in desk.do("marking.add", names=["film"], sizes=[2**33]).message
    assert "1 student marked, 0 set aside" in desk.text("marks")


def test_one_code_has_a_limit_too(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(codes, "MOST_IN_A_HAND_IN", 10**7)
        large = codes.write("a" * 10**6)
    assert "256 kB" in marked({"a": large}).set_aside[0].why


def test_the_page_adds_up_drops_and_opens_a_students_work(desk):
    drop(desk, {"a": code("ada"), "b": code("bo")[:50]})
    other = replace(EXERCISE, parts=tuple(replace(part, marks=9) for part in EXERCISE.parts))
    drop(desk, {"c": code("<b>cy", PARTLY), "mine.json": formats.write_file(other)})
    assert "2 students marked, 2 set aside" in desk.text("marks")
    work = desk.do("marking.show", value="0").text("marks")
    assert "<b>cy: 2 of 10" in work
    assert "-7 (the lab makes it 7 ± 0)Check the sign." in work
    assert RIGHT[3] in desk.do("marking.show", value="1").text("marks")
    assert desk.do("marking.clear").text("marks") == ""


def test_the_marks_come_back_after_a_reload_until_they_are_cleared(desk, lab):
    def reloaded(kept):
        page = lab().do("page.device", author=False, desk=kept)
        return page.do("page.dialog", name="marking", address="")

    kept = drop(desk, {"a": code("ada"), "b": code("bo")[:50], "c": ""}).news["desk"]
    assert reloaded(kept).text("marks") == desk.text("marks") != ""
    for lost in (desk.do("marking.clear").news["desk"], [kept[0], 1, [7]], "?"):
        assert reloaded(lost).text("marks") == ""


def test_the_shell_and_the_page_write_the_same_sheet(desk, tmp_path, monkeypatch, capsys):
    files = {"a.txt": code("=cmd()", (*RIGHT[:3], '@x,"y"\nz')), "b.txt": code("bo")[:50]}
    monkeypatch.chdir(tmp_path)
    for name, text in files.items():
        Path(name).write_text(text)
    Path("week.json").write_bytes(formats.write_file(EXERCISE))
    from_the_page = bytes(drop(desk, files).do("marking.save").buffers[-1])
    for _ in range(2):  # The exercise and the last marks are in the folder, and aren't hand-ins.
        assert main(["mark", "week.json", ".", "--out", "marks.csv"]) == 0
        assert Path("marks.csv").read_bytes() == from_the_page
    _, first, damaged = rows_of(from_the_page)
    assert first[:7] == ["'=cmd()", "2", "3", "1", "", "6", '\'@x,"y"\nz']
    assert damaged[:-1] == [""] * 8 + ["b.txt"]
    assert "b.txt: Damaged" in capsys.readouterr().err

    link = f"https://a.example/#exercise={formats.pack(EXERCISE)}"
    command = [sys.executable, ROOT / "build.py", "mark", link, *files]
    assert subprocess.run(command, capture_output=True, check=True).stdout == from_the_page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mark week.json nowhere", "no file or folder called nowhere"),
        ("mark a.txt week.json", "not an exercise"),
        ("mark weak.json a.txt", "no file called weak.json"),
        ("mark week.json a.txt --out a.txt", "left alone"),
        ("scorm week.json --out a.txt", "left alone"),
    ],
)
def test_a_wrong_command_says_why(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("week.json").write_bytes(formats.write_file(EXERCISE))
    Path("a.txt").write_text(code("ada"))
    assert main(arguments.split()) == 1
    assert cause in capsys.readouterr().err
    assert Path("a.txt").read_text() == code("ada")


def test_the_scorm_manifest_lists_the_package(tmp_path):
    title = 'A <b> & "$x$"'
    (tmp_path / "e").write_text(json.dumps(formats.to_json(replace(EXERCISE, title=title))))
    out = tmp_path / "week.zip"
    for _ in range(2):
        assert (
            main(["scorm", f"{tmp_path}/e", "--out", f"{out}", "--site", "https://a.example"]) == 0
        )
    with zipfile.ZipFile(out) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
        assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") in listed
    assert manifest.findtext(".//{*}item/{*}title") == title
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
