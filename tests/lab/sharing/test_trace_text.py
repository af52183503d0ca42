import re
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

LI_HANG = "points=3,3,1;4,3,1;1,1,-1&order=restart"
NAMES = ["a|b *c* <i>\n`d` [e](f) &amp;", r"\input{x} 5% $y_1^2$ #~"]
ODD = f"points=0,0,0;0,1,1&names={','.join(quote(name, safe='') for name in NAMES)},y"


def copied(lab, kind):
    lab.do("page.dialog", name="share", address="").do("files.copy", value=kind)
    return lab.readouts["value:trace-text"]


def rendered(markdown):
    """The table's cells and the note, as a Markdown reader shows them."""
    page = BeautifulSoup(MarkdownIt().enable("table").render(markdown), "html.parser")
    return [[cell.text for cell in row(["th", "td"])] for row in page("tr")], page.p


def test_markdown_has_the_textbooks_trace(lab):
    rows, note = rendered(copied(lab(LI_HANG).do("play.finish"), "Markdown"))
    assert rows[:3] == [
        ["step", "pass", "point", "target", "z", "output", "update", "w", "b"],
        ["start", "", "", "", "", "", "", "(0, 0)", "0"],
        ["1", "1", "1", "1", "0", "1", "tie: +x", "(3, 3)", "1"],
    ]
    biases = [row[-1] for row in rows[2:] if row[6] != "none"]
    assert biases == ["1", "0", "−1", "−2", "−1", "−2", "−3"]
    assert note.text.startswith(f"Every step up to step {len(rows) - 2}.")


def test_latex_sets_numbers_as_mathematics(lab):
    text = copied(lab("points=-1500,2e-7,0;1,1,1&step=1&rule=gradient&rate=0.5"), "LaTeX")
    assert r"$0.5$ & $-0.5\nabla$ & $(93.75, -1.25{\times}10^{-8})$ & $-0.0625$ \\" in text
    assert text.isascii()
    assert {line.count("&") for line in text.splitlines() if line.endswith(r"\\")} == {8}


def test_names_stay_text(lab):
    lab = lab(f"{ODD}&step=2")
    _, note = rendered(copied(lab, "Markdown"))
    assert not note.find()
    assert all(name.replace("\n", " ") in note.text for name in NAMES)
    safe = r"\textbackslash{}input\{x\} 5\% \$y\_1\textasciicircum{}2\$ \#\textasciitilde{}"
    assert safe in copied(lab, "LaTeX")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("data=blobs&step=400", r"Only the steps that made an update: 1 update in 400 steps"),
        ("data=xor&w=0,0&b=0&step=4000", r"Showing 200 of 4,000 updates"),
        ("points=1,2,3,4,5,6,7,8,1&step=1", "Only the first 6 of the 8 weights"),
        ("data=species&neuron=2&step=3", "the neuron for “virginica”"),
    ],
)
def test_it_says_what_it_leaves_out(lab, link, words):
    lab = lab(link)
    rows, note = rendered(copied(lab, "Markdown"))
    assert re.search(words, note.text)
    assert lab.text("trace-extent") in note.text
    assert len(rows) <= 202
    assert float(rows[-1][-1].replace("−", "-")) == pytest.approx(lab.weights[-1], rel=1e-3)
    assert copied(lab, "LaTeX").count("\\\\\n") <= 42


@pytest.mark.parametrize(("link", "why"), [("", "no trace yet"), ("step=2&hide=trace", "hidden")])
def test_it_is_refused_with_its_reason(lab, link, why):
    assert why in lab(link).do("files.copy", value="LaTeX").message
