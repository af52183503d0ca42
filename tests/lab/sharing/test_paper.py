"""Handouts, worksheets and a run's steps, as Python writes them."""

import math
import re
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

from perceptron.figures.drawing.palette import LIGHT
from perceptron.lab.lessons.course import course
from perceptron.lab.rules.perceptron import PerceptronRule
from tests.lab.driver import Driver, text_of

AND = "data=and&w=0,0&b=0"
SVG = "{http://www.w3.org/2000/svg}"


def printed(link, kind="handout"):
    return Driver(link).do("files.paper", value=kind).news["print"]


def found(nodes, tag):
    for node in nodes:
        if not isinstance(node, str):
            yield from [node] if node[0] == tag else found(node[2:], tag)


def tables(nodes):
    """Each table as its rows, by the names of its columns."""
    for table in found(nodes, "table"):
        head, *rows = ([text_of([cell]) for cell in row[2:]] for row in found([table], "tr"))
        yield [dict(zip(head, row, strict=True)) for row in rows]


def drawings(nodes):
    return [figure[2][1]["data-svg"] for figure in found(nodes, "figure")]


def numbers(text):
    return [Fraction(n) for n in re.findall(r"-?[\d.]*\d(?:/\d+)?", text.replace("−", "-"))]


def test_a_handout_has_the_words_the_equation_and_every_step():
    pages = printed(f"{AND}&step=36&title=<b>AND&instructions=Find **w**.&names=x")
    for words in ("<b>AND", "Find w.", "z = 3·x₁ + 2·x₂ − 4", "36 steps, with 18 updates"):
        assert words in text_of(pages)
    (trace,) = tables(pages)
    assert [row["step"] for row in trace] == ["start", *map(str, range(1, 37))]
    assert (trace[-1]["w"], trace[-1]["b"]) == ("(3, 2)", "−4")
    assert not list(found(pages, "button"))
    assert "style" not in drawings(pages)[0], "the page's security policy would drop it"


def test_a_long_trace_is_thinned_and_says_so():
    pages = printed("data=xor&w=0,0&b=0&step=4000")
    (trace,) = tables(pages)
    steps = [int(row["step"].replace(",", "")) for row in trace[1:]]
    assert "Showing 300 of 4,000 updates" in text_of(pages)
    assert (steps[:100], len(set(steps)), steps[-1]) == ([*range(1, 101)], 300, 4000)
    assert steps == sorted(steps)
    assert "Only the steps that made an update" in text_of(printed("data=blobs&n=900&step=1500"))


def test_every_lesson_prints_its_questions_and_no_answers():
    for number, lesson in course().items():
        pages = printed(f"lesson={number}")
        assert len(list(found(pages, "section"))) == len(lesson.pages) <= len(drawings(pages))
        words = text_of(pages)
        assert words.count("Predict. ") == sum(bool(page.question) for page in lesson.pages)
        secrets = [text for page in lesson.pages for text in (page.because, page.hint, page.praise)]
        assert not [text for text in secrets if text and text in words]
        assert not list(found(pages, "button"))


def follow(sheet):
    """Work a worksheet of the perceptron rule in fractions, knowing only what it says."""
    words, (points, blanks) = text_of([sheet]), tables([sheet])
    *w, b, rate = numbers(
        re.search(r"Start from (.*?)\.Take", words)[1].replace(
            ", with", " 0" * ("b =" not in words)
        )
    )
    low, place = (-1 if "or else −1" in words else 0), 0
    for row in blanks[1:]:
        if row["point"]:
            place = [point["point"] for point in points].index(row["point"])
        _, *x, target = (numbers(cell)[0] for cell in points[place].values())
        z = sum(wi * xi for wi, xi in zip(w, x, strict=True)) + b
        o = 1 if z > 0 or (z == 0 and "z ≥ 0" in words) else low
        if "rate·y·x" in words:
            wrong = target * z <= 0 if "y·z ≤ 0" in words else (o == 1) != (target == 1)
            size = rate * target * wrong
        else:
            size = rate * (target - (low if z == 0 and target == 1 and "if z = 0" in words else o))
        w = [wi + size * xi for wi, xi in zip(w, x, strict=True)]
        b += size * ("b ←" in words)
        yield [z, o, *w, *[b] * ("b ←" in words)]
        place = 0 if size and "after each update go back" in words else (place + 1) % len(points)


@pytest.mark.parametrize(
    "link",
    [
        *(
            f"{AND}&tie={tie}&form={form}&rate=0.5"
            for tie in ("mistake", "positive", "negative")
            for form in ("yx", "zero-one", "plus-minus")
        ),
        "points=3,3,1;4,3,1;1,1,-1&order=restart",
        "data=admission&w=-1,0.25&b=2&order=shuffle&test=20",
        "data=iris&order=random-mistake&rate=0.1",
        "data=blobs3&bias=0&w=-1,0,0&outputs=pm&tie=negative",
        "data=xor&derived=product&step=3",
    ],
)
def test_a_worksheet_says_enough_to_reach_its_answers(link):
    sheet, answers = printed(link, "worksheet")
    (key,) = tables([answers])
    cells = (
        " ".join(row.get(name, "") for name in ("score z", "output", "w", "b")) for row in key[1:]
    )
    assert list(follow(sheet)) == [numbers(row) for row in cells]
    assert len(key) > 4


def test_a_worksheet_of_descent_states_its_gradient():
    sheet, answers = printed("data=or&rule=gradient&w=1,-1&b=0.5&rate=2", "worksheet")
    assert "o = 1 / (1 + exp(−z))" in text_of([sheet])
    assert "δ = (o − t)·o·(1 − o)" in text_of([sheet])
    o = 1 / (1 + math.exp(-0.5))
    (key,) = tables([answers])
    assert float(key[1]["b"]) == pytest.approx(0.5 - 2 * o * o * (1 - o), abs=1e-4)


def test_a_rule_with_no_words_is_stated_by_its_source(monkeypatch):
    monkeypatch.delattr(PerceptronRule, "by_hand")
    words = text_of(printed(f"{AND}&tie=negative", "worksheet")[:1])
    assert "tie = negative" in words
    assert "def needs_update" in words


@pytest.mark.parametrize("link", ["data=admission&scale=1", "data=iris"])
def test_the_answer_has_its_line_and_its_points_where_the_students_grid_has_them(link):
    def ticks(svg):
        texts = ElementTree.fromstring(svg).iter(f"{SVG}text")
        return [
            t
            for t in texts
            if re.fullmatch(r"−?[\d.]+", t.text) and LIGHT["quiet"] in t.get("fill")
        ]

    def ruler(svg):
        row = [t for t in ticks(svg) if t.get("text-anchor") == "middle"]
        values = [float(t.text.replace("−", "-")) for t in row]
        return np.polyfit(values, [float(t.get("x")) for t in row], 1)

    (grid,), (solved,) = (drawings([page]) for page in printed(link, "worksheet"))
    assert ruler(solved) == pytest.approx(ruler(grid), abs=1)
    assert "outside this view" not in solved


def test_a_worksheet_goes_on_to_the_first_update():
    (key,) = tables(
        printed("points=" + "1,1;" * 14 + "2,0;" + "1,1;" * 9 + "3,0&w=1&b=0", "worksheet")[1:]
    )
    assert [row["update"] != "none" for row in key[1:]][-2:] == [False, True]
    assert len(key) > 13


def test_a_worksheet_gives_nothing_away():
    sheet, answers = printed("data=and&step=9&selected=1&margin=1&pocket=1", "worksheet")
    _, blanks = tables([sheet])
    assert not any(cell for row in blanks[1:] for name, cell in row.items() if name != "step")
    (grid,), (solved,) = drawings([sheet]), drawings([answers])
    for colour in ("w", "ink", "focus"):
        assert f'stroke="{LIGHT[colour]}"' in solved
        assert f'stroke="{LIGHT[colour]}"' not in grid
    assert len(list(ElementTree.fromstring(grid).iter(f"{SVG}use"))) == 4


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("data=species", "one neuron"),
        ("data=blobs&rule=gradient&batch=1", "200 points is too long"),
        ("points=1,2,3,4,5,1;5,4,3,2,1,0", "the neuron sees 5"),
        ("data=blank", "no points"),
        ("data=iris&w=0,0&b=1", "None of the first 40 steps"),
    ],
)
def test_what_cannot_be_worked_by_hand_is_refused(link, why):
    lab = Driver(link).do("files.paper", value="worksheet")
    assert why in lab.message
    assert "print" not in lab.news


def test_the_steps_are_the_start_and_each_update():
    pages = printed("points=3,3,1;4,3,1;1,1,-1&order=restart&step=2", "steps")
    captions = [text_of([caption]) for caption in found(pages, "figcaption")]
    weights = [numbers(caption.partition("w =")[2]) for caption in captions]
    li_hang = [(0, 0), (3, 1), (2, 0), (1, -1), (0, -2), (3, -1), (2, -2), (1, -3)]
    assert weights == [[w, w, b] for w, b in li_hang]
    assert captions[5].startswith("Update 5, on point 1")
    assert len(set(drawings(pages))) == 8


def test_an_endless_run_is_cut_short_and_says_so():
    pages = printed("data=xor&passes=100000", "steps")
    assert "Showing 23 of 10,000 updates" in text_of(pages)
    assert "The run goes on" in text_of(pages)
    assert len(drawings(pages)) == 24


def test_printing_shows_progress_can_be_stopped_and_is_never_of_an_old_scene():
    lab = Driver("data=moons&n=5000&rule=gradient").send("files.paper", value="steps")
    lab.send("page.tick", elapsed=0)
    assert "working" in lab.flags
    assert 0 < lab.readouts["value:progress"] < 1
    assert "under way" in lab.send("files.data").message
    assert "print" not in lab.do("page.stop").news
    assert "working" not in lab.flags

    lab = Driver(AND).send("files.paper", value="handout").set("w1", 7)
    assert "print" not in lab.news
    assert "changed" in lab.message


@pytest.mark.parametrize(
    ("part", "refused"),
    [
        ("learn", ["worksheet", "steps", "gif", "trace", "script"]),
        ("trace", ["worksheet", "trace"]),
        ("rule", ["worksheet", "script"]),
    ],
)
def test_a_hidden_run_is_not_exported(part, refused):
    lab = Driver(f"{AND}&step=5&hide={part}").do("page.dialog", name="share", address="")
    for kind in refused:
        assert kind.title() not in lab.text("printing")
        if kind in ("worksheet", "steps"):
            lab.do("files.paper", value=kind)
        else:
            lab.do(f"files.{kind}")
        assert "hidden here" in lab.message
        assert not lab.news
    assert ("Trace" in text_of(lab.do("files.paper", value="handout").news["print"])) == (
        part == "rule"
    )
    assert ("training chart" in lab.text("picturing")) == (part == "rule")


def test_a_hidden_equation_and_count_stay_off_the_paper():
    link = "data=and&w=0.375,0.8125&b=-0.55"
    for kind in ("handout", "steps"):
        for hide, told in (("", True), ("equation,facts", False)):
            pages = printed(f"{link}&hide={hide}", kind)
            assert ("0.8125" in str(pages)) == told
            assert bool(re.search(r"\d mistake", str(pages))) == told


def test_steps_take_in_the_early_lines_unless_a_window_was_chosen():
    def unseen(more=""):
        link = f"data=iris&features=0,2&rate=0.1&w=0,0&b=0&order=shuffle{more}"
        return sum("outside this view" in svg for svg in drawings(printed(link, "steps")))

    assert unseen() == 0
    assert unseen("&window=6,4,2,2") > 2
