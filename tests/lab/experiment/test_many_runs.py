"""Many runs and the hidden target, as the page has them."""

import csv
import io
from itertools import pairwise

import numpy as np
import pytest
from sklearn.svm import SVC

from perceptron import load, trials
from perceptron.figures.views.plane.projection import flatten
from perceptron.lab.rules.catalogue import CATALOGUE
from tests.lab.driver import Driver

SMALL = "data=target&n=20&chart=runs&runs=30"


def sheet(page):
    text = bytes(page.do("runs.save").buffers[-1]).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def column(rows, name):
    return [float(row[name]) for row in rows]


def shown(page):
    """The updates and the error of the one run on show, which must have ended."""
    subject = page.lab.subject
    assert page.lab.ended
    return subject.run.updates_at(subject.step), page.text("fresh-error").split()[-1]


def told(row):
    return int(row["updates"]), f"{float(row['error on fresh points']):.1%}"


def test_the_page_makes_the_library_s_runs_and_its_link_repeats_them():
    page = Driver("data=target&n=20&panel=learn").do("runs.show").send("page.stop")
    page.set("runs", 60).set("first_seed", 5)
    rows, found = sheet(page), trials(n=20, runs=60, seed=5)
    assert column(rows, "updates") == found.updates.tolist()
    assert column(rows, "error on fresh points") == found.error.tolist()
    assert f"mean {found.updates.mean():.3g}" in page.text("figure-words")
    assert sheet(Driver(page.link)) == rows


def test_each_bound_is_the_one_that_a_support_vector_machine_gives():
    for row in sheet(Driver(f"{SMALL}&runs=6&gap=0.2")):
        data = load("target", n=20, gap=0.2, seed=int(row["seed"]))
        vectors = np.column_stack([data.X, np.ones(20)]) * (2 * data.y[:, None] - 1)
        both = np.vstack([vectors, -vectors]), np.repeat([1, 0], 20)
        w = SVC(kernel="linear", C=1e8, tol=1e-8).fit(*both).coef_[0]
        bound = (vectors**2).sum(axis=1).max() * (w @ w)
        assert int(row["updates"]) <= float(row["bound"]) == pytest.approx(bound, rel=1e-3)


@pytest.mark.parametrize(
    "settings",
    [
        *(
            f"rule={name}&layer={int('binary' not in e.suits)}"
            for name, e in CATALOGUE.items()
            if name != "own"
        ),
        "sweep=d&over=2,7",
        "sweep=n&over=5,40&order=shuffle&form=plus-minus",
        "sweep=noise&over=0,0.3&pocket=1",
        "sweep=rate&over=0.1,3&w=1,-1",
        "sweep=gap&over=0,1&scale=1&test=20&derived=poly2&positive=0",
    ],
)
def test_a_run_that_is_opened_is_the_run_that_was_counted(settings):
    page = Driver(f"{SMALL}&runs=3&passes=8&rate=0.1&{settings}")
    rows, study = sheet(page), page.lab.timeline.study
    assert not page.message
    assert len(rows) == (6 if "sweep" in settings else 3)
    page.do("runs.open_run", value=f"{len(rows) // 3 - 1},2")
    assert shown(page) == shown(Driver(page.link)) == told(rows[-1])
    assert float(rows[-1]["error on fresh points"]) < 0.5 or "noise" in settings
    assert "studied" in page.flags
    assert page.send("runs.show").lab.timeline.study is study


def test_taps_up_a_bar_open_its_runs_in_order_and_back_and_undo_return():
    page = Driver(f"{SMALL}&report=error&runs=60")
    rows, link = sheet(page), page.link
    run_at = page.lab.picture("figure").pen.grips.run_at
    pixels = {run_at(np.array([100, y])): np.array([100, y]) for y in range(550, 50, -4)}
    errors = [float(rows[place]["error on fresh points"]) for _, place in pixels]
    assert len(errors) > 3
    assert errors == sorted(errors)
    for (_, place), pixel in list(pixels.items())[:2]:
        assert shown(page.tap(pixel, touch=True)) == told(rows[place])
        assert not page.scene.chart
        assert (page.back() if place % 2 else page.do("edit.undo")).link == link
    assert page.tap(np.array([2, 2])).link == link


def test_every_run_of_a_histogram_can_be_tapped():
    page = Driver(f"{SMALL}&passes=2&runs=25&w=0.1,0", size=(390, 340))
    run_at = page.lab.picture("figure").pen.grips.run_at
    found = {run_at(np.array([x, y])) for x in range(0, 390, 7) for y in range(0, 340, 7)}
    assert found == {None, *((0, place) for place in range(25))}


@pytest.mark.parametrize("size", [(0, 0), (130, 500), (280, 100)])
def test_the_smallest_figures_still_have_a_chart(size):
    assert "capped. A histogram" in Driver(f"{SMALL}&passes=2", size=size).text("figure-words")


def test_capped_runs_are_counted_and_left_out_of_the_mean():
    page = Driver(f"{SMALL}&passes=2")
    rows = sheet(page)
    ended = column([row for row in rows if row["outcome"] == "converged"], "updates")
    capped = sum(row["outcome"] == "capped" for row in rows)
    assert 0 < capped == 30 - len(ended)
    assert f"30 runs, {capped} capped" in page.text("figure-words")
    assert f"mean {np.mean(ended):.3g} if finished" in page.text("figure-words")
    assert "None finished" in page.set("passes", 1).text("figure-words")


def test_descent_that_settles_into_a_cycle_has_hit_the_cap_all_the_same():
    page = Driver(f"{SMALL}&n=100&runs=2&rule=adaline&rate=0.1&passes=20")
    assert "2 capped. None finished" in page.text("figure-words")
    assert {row["outcome"] for row in sheet(page)} == {"capped"}
    assert page.do("runs.open_run", value="0,0").lab.subject.run.outcome == "settled"


def test_a_sweep_tells_its_medians_and_a_wider_gap_needs_fewer_updates():
    page = Driver(f"{SMALL}&sweep=gap&over=1,0.02,0.2")
    updates = np.reshape(column(sheet(page), "updates"), (3, 30))
    medians = np.median(updates, axis=1)
    assert all(a > b for a, b in pairwise(medians))
    assert "{:g} at 0.02, {:g} at 0.2, {:g} at 1.".format(*medians) in page.text("figure-words")
    assert page.set("sweep", "d").send("page.stop").readouts["value:over"] == "2, 5, 10, 20, 50"


def test_stop_keeps_what_is_done_and_going_on_changes_nothing():
    page = Driver().send("opening.address", link=f"{SMALL}&runs=400&scale=1&w=1,0")
    assert "working" in page.flags
    assert "of 400 runs" in page.text("working-on")
    assert "still going" in page.send("runs.save").message
    assert not page.send("page.stop").reply["busy"]
    part = sheet(page)
    assert "Stopped" in page.text("runs-results")
    assert page.news["save"]["name"] == f"perceptron-runs-{len(part)}-of-400.csv"
    whole = sheet(page.do("runs.go_on"))
    assert column(whole, "seed") == list(range(400))
    assert whole[: len(part)] == part


def test_other_data_is_scored_on_its_test_points():
    page = Driver("data=iris&positive=1&test=30&passes=3&chart=runs&runs=4&w=0,0")
    rows = sheet(page)
    subject = page.do("runs.open_run", value="0,3").lab.subject
    assert float(rows[3]["error on test points"]) == subject.wrong[~subject.problem.train].mean()
    assert {row["bound"] for row in rows} == {""}


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ("data=five", "points with classes"),
        ("data=blank", "points with classes"),
        ("edits=0:", "your edits"),
        ("data=and&sweep=gap", "no gap to sweep"),
        ("sweep=d&w=1,1", "start from w = 0"),
        ("sweep=n&over=2.5", "“2.5” is not a whole number"),
        ("sweep=d&over=500", "between 2 and 100"),
        ("sweep=n&over=" + ",".join(map(str, range(2, 20))), "at most 12"),
        ("sweep=n&over=5,50000&rule=kernel", "kernel rule takes at most"),
    ],
)
def test_what_cannot_be_repeated_says_why_and_offers_a_way_out(settings, why):
    page = Driver(f"{SMALL}&runs=2&{settings}")
    assert why in page.text("unsuited-why")
    assert "no runs on show" in page.do("runs.open_run", value="0,0").message
    assert "unsuited" not in page.do("edit.offer").flags


@pytest.mark.parametrize("settings", ["d=2&scale=1&units=2&features=1,0", "d=3", "d=100&scale=1"])
def test_the_target_is_drawn_with_each_point_on_its_own_side(settings):
    page = Driver(f"data=target&step=9&{settings}")
    subject = page.lab.subject
    flat = flatten(subject)
    w, b = flat.boundary(subject.problem.target)
    assert (np.sign(flat.place(subject.problem.X) @ w + b) == subject.problem.y).all()
    assert "hidden target" in [label.text for label in page.lab.picture("figure").pen.labels]


def test_other_dimensions_start_from_zero_and_can_be_undone():
    page = Driver("data=target&w=1,2&panel=setup").do("compare.pin")
    assert page.set("d", 4).weights == [0] * 5
    assert "between 2 and 100" in page.set("d", 101).message
    assert page.do("edit.undo").weights == [1, 2, 0]
