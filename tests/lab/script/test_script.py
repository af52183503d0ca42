import ast
import json
import re
import subprocess
import sys
from urllib.parse import quote

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot as plt

from perceptron.lab.script import ties
from tests.lab.script.scenes import check, kind_of, random_link

NAMES = ["'''\"\"\"\nraise SystemExit #\\", r"$\nosuch$ <b>"]
ODD = f"points=0,0,0;0,1,1;1,0,1&names={','.join(map(quote, NAMES))},y&classes=_no,%24%5E%24"


@pytest.fixture
def run_cells(monkeypatch):
    """Run a notebook's cells in turn, and draw its picture. Returns its names."""
    matplotlib.use("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())

    def run(notebook):
        names = {}
        for cell in json.loads(notebook)["cells"]:
            if cell["cell_type"] == "code":
                exec(cell["source"], names)
        return names

    with matplotlib.rc_context():
        yield run
    plt.close("all")


@pytest.mark.parametrize("data", ["xor", "species", "species&features=2,3", "five"])
def test_a_networks_notebook_runs_to_its_picture(lab, run_cells, data):
    names = run_cells(lab(f"data={data}&hidden=3&passes=2").saved("notebook"))
    assert len(names["losses"]) == 3
    assert names["ax"].collections


def test_a_script_runs_where_the_package_is_not_and_its_check_can_fail(lab, tmp_path):
    script = lab("data=nand&w=0,0&b=0&rate=0.1").saved("script").decode()
    imported = {
        getattr(node, "module", None) or node.names[0].name
        for node in ast.walk(ast.parse(script))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported == {"numpy", "matplotlib.pyplot"}

    def run(text):
        (tmp_path / "run.py").write_text(text, "utf-8")
        command = [sys.executable, "-I", "run.py"]
        env = {"MPLBACKEND": "agg", "MPLCONFIGDIR": matplotlib.get_cachedir()}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    done = run(script)
    assert done.returncode == 0, done.stderr
    assert "updates: 18\nw = [-0.3 -0.2]\nb = 0.4\npoints wrong: 0\nThe page has the" in done.stdout
    assert "other weights" in run(script.replace("RATE = 0.1", "RATE = 0.2")).stderr


@pytest.mark.parametrize(
    "link",
    [
        "data=moons&order=shuffle&seed=4&rate=0.3&passes=20&test=20&scale=1&pocket=1",
        "data=circles&derived=square&order=random-mistake&step=9",
        "data=iris&features=0,1,2,3&w=0,0,0,0&positive=1&negative=2&passes=30&form=zero-one",
        "data=blobs&n=8000&passes=1",
        "data=five",
        "data=five&scale=0&rate=0.1",
        "data=species&batch=0&order=shuffle&step=130",
        "data=species&features=2,3&derived=product&passes=20",
        "data=moons&n=40&derived=poly5&scale=1&test=25&passes=20",
        "data=moons&n=40&derived=sin&rule=gradient&passes=5",
        "points=1,1&w=0&b=0&bias=0",
    ],
)
def test_the_notebook_ends_where_the_page_does(lab, run_cells, link):
    lab = lab(link)
    names = run_cells(lab.saved("notebook"))
    page = lab.lab.subject if lab.scene.step else lab.do("play.finish").lab.subject
    assert np.append(names["w"], names["b"]) == pytest.approx(
        np.append(page.theta[:, :-1], page.theta[:, -1]), rel=1e-7, abs=1e-9
    )
    assert sum(
        len(dots.get_offsets())
        for dots in names["ax"].collections[: len(page.problem.class_names) or 1]
    ) == len(page.problem.training)


def test_names_stay_text(lab, run_cells):
    lab = lab(ODD)
    ax = run_cells(lab.saved("notebook"))["ax"]
    assert [ax.get_xlabel(), ax.get_ylabel()] == NAMES
    assert [text.get_text() for text in ax.get_legend().texts] == ["-1: _no", "1: $^$"]
    code = [c["source"] for c in json.loads(lab.saved("notebook"))["cells"] if "outputs" in c]
    script = ast.parse(lab.saved("script")).body[1:]
    assert list(map(ast.dump, script)) == list(map(ast.dump, ast.parse("\n".join(code)).body))


@pytest.mark.parametrize("first", [0, 100])
def test_every_order_and_convention_on_data_that_is_full_of_ties(first):
    kinds = {kind_of(check(random_link(seed))) for seed in range(first, first + 100)}
    assert kinds >= {"plain", "tolerant", "descent"}


@pytest.mark.parametrize(
    ("link", "kind"),
    [
        ("data=nand&w=0,0&b=0&rate=0.5", "plain"),
        ("data=moons&scale=1&passes=5", "plain"),
        ("data=and&w=0.1,0.2&b=-0.3&rate=0.1&tie=negative", "tolerant"),
        ("points=3e14,3e14,0.1,1;1,0,0.3,0;0,0,0,0&w=1.1,-1.1,-0.1&b=0.02&passes=9", "listed"),
        ("data=species", "descent"),
        ("data=moons&n=40&rule=gradient&loss=log&batch=1&rate=30&passes=300", "chaotic descent"),
    ],
)
def test_a_script_is_as_simple_as_its_numbers_allow(link, kind):
    assert kind_of(check(link)) == kind


def test_a_run_too_long_to_look_at_whole_still_allows_for_ties(monkeypatch):
    monkeypatch.setattr(ties, "MOST_SCORES", 1000)
    assert kind_of(check("data=iris&positive=1&rate=0.1&w=0,0&b=0&passes=60")) == "tolerant"


@pytest.mark.parametrize(
    ("step", "words", "loop"),
    [(0, "whole run", "PASSES = 1000"), (6, "stop at step 6, the one on show", "STEPS = 6")],
)
def test_the_dialog_says_where_the_script_stops(lab, step, words, loop):
    lab = lab(f"data=nand&step={step}").do("page.dialog", name="share", address="")
    assert words in lab.text("script-extent")
    assert re.search(f"^{loop}$", lab.saved("script").decode(), re.MULTILINE)
    assert lab.scene.step == step


@pytest.mark.parametrize("kind", ["script", "notebook"])
@pytest.mark.parametrize(("link", "why"), [("data=blank", "no points"), ("hide=rule", "hidden")])
def test_a_script_is_refused_with_its_reason(lab, kind, link, why):
    lab = lab(link).do(f"files.{kind}")
    assert why in lab.message
    assert "save" not in lab.news


@pytest.mark.parametrize(
    "link",
    [
        "points=999999999999999,0;1e15,1;999999999999999,0;1e15,1&rate=0.1&order=random-mistake"
        "&tie=positive&form=plus-minus&seed=67&test=25&edits=1:",
        "points=123456789012346,123456789012346,0;123456789012346,123456789012345,1;"
        "123456789012346,123456789012345,2&order=random-mistake&tie=positive&seed=35"
        "&derived=square&edits=1:",
    ],
)
def test_the_check_holds_where_each_huge_update_undoes_the_last(link):
    path = check(f"{link}&passes=150")["path"]
    assert abs(path[-1][0]).max() < 1e-9 * abs(path[-2][0]).max()
