"""Training through the page's controls."""

import inspect

import pytest

from perceptron.core.rule import perceptron

LI_HANG = "points=3,3,1;4,3,1;1,1,-1&order=restart&panel=learn"
NAND = "data=nand&w=0,0&b=0&panel=learn"


def test_stepping_gives_the_textbooks_weights_forwards_and_back(lab):
    lab = lab(LI_HANG)
    expected = [[3, 3, 1], [2, 2, 0], [1, 1, -1], [0, 0, -2], [3, 3, -1], [2, 2, -2], [1, 1, -3]]
    assert [lab.do("play.step").weights for _ in expected] == expected
    assert [lab.do("play.back").weights for _ in expected] == [*expected[-2::-1], [0, 0, 0]]


@pytest.mark.parametrize(("stride", "step"), [("example", 3), ("update", 5), ("pass", 12)])
def test_strides(lab, stride, step):
    lab = lab(f"{NAND}&stride={stride}")
    assert lab.do("play.step").do("play.step").do("play.step").scene.step == step


def test_an_update_is_written_out_truthfully(lab):
    text = lab(LI_HANG).do("play.step").do("play.step").text("arithmetic")
    assert "w ← (3, 3) + 1×(−1)×(1, 1) = (2, 2)" in text
    assert "z goes from 7 to 4. It is still wrong." in text
    mitchell = lab(LI_HANG + "&form=plus-minus").do("play.step").do("play.step").text("arithmetic")
    assert "w ← (6, 6) + 1×(−1 − 1)×(1, 1) = (4, 4)" in mitchell


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("data=nand&w=0,0", "Converged after 18 updates"),
        ("data=nand&w=0,0&passes=3", "Stopped at the limit of 3 passes. A solution exists"),
        ("data=xor", "Can never converge"),
        ("data=and&bias=0", "Can never converge: no boundary through the origin"),
        ("data=and&bias=0", "With a bias, it can"),
        ("data=xor&bias=0", "passes. Tick “pocket”"),
        ("data=or&bias=0&w=0,0&tie=negative", "Converged"),
        ("data=or&bias=0&w=0,0&tie=negative&passes=1", "A solution exists"),
        ("data=and&rule=gradient&activation=step", "the gradient is zero"),
        ("data=five&scale=0&rate=0.1", "Diverged"),
        ("points=0,0,1;1,0,1;-1,0,0&bias=0", "only with some on the boundary"),
        ("points=1,2;2,4.1;3,5.9;4,8.2&target=number&rate=0.05&passes=5000", "Settled at a loss"),
        ("data=five&passes=5", "still falling"),
        ("data=five&rate=1e-9&passes=5", "barely moved"),
        ("data=five&batch=0&order=shuffle&activation=identity&edits=0:3,5,20", "up and down"),
        ("data=xor&w=0,0&rule=gradient&batch=1", "Stalled after 1 pass"),
        ("data=xor&w=0,0&rule=gradient&batch=1&loss=log", "2 training points wrong, and no flat"),
        ("data=or&rule=gradient&batch=1", "Every training point is right"),
        ("data=xor&test=25", "Of the test points"),
    ],
)
def test_each_ending_has_its_own_words(lab, link, said):
    assert said in lab(f"{link}&panel=learn", charts=True).do("play.finish").text("outcome")


def test_play_finds_the_five_row_rule_in_its_original_units(lab):
    lab = lab("data=five", charts=True).do("play.toggle")
    assert lab.text("original-units") == "z = 2·x₁ + 1·x₂ + 3"


def test_an_edit_keeps_the_line_on_show_as_a_new_start_and_can_be_undone(lab):
    lab = lab(NAND + "&step=13")
    w1, _, b = shown = lab.weights
    assert (lab.set("w2", 7).weights, lab.scene.step) == ([w1, 7, b], 0)
    assert (lab.do("edit.undo").weights, lab.scene.step) == (shown, 13)
    assert (lab.tap(lab.pixel_of(3)).do("edit.delete").weights, lab.scene.step) == (shown, 0)
    assert lab.do("edit.undo").set("rate", 2).weights == [0, 0, 0]


def test_display_switches_leave_the_run_alone(lab):
    lab = lab(NAND + "&step=13", charts=True)
    run = lab.lab.subject.run
    lab.set("shade", 1).set("outputs", "pm").set("margin", 1).set("view", "weights")
    assert (lab.lab.subject.run, lab.scene.step) == (run, 13)


def test_pause_stops_a_long_run_where_it_is(lab):
    lab = lab("data=moons&n=20000&panel=learn").send("play.finish")
    assert lab.reply["busy"]
    step = lab.scene.step
    assert not lab.send("play.toggle").reply["busy"]
    assert lab.send("page.tick", elapsed=1).scene.step == step > 0


def test_the_trace_follows_the_timeline(lab):
    lab = lab(NAND).do("play.finish").do("play.seek", value="28")
    _, (_, _, *rows) = lab.readouts["content:trace"]
    (current,) = [row for row in rows if "aria-current" in row[1]]
    w1, w2, b = (f"{value:g}".replace("-", "−") for value in lab.weights)
    assert (current[2][2][1]["value"], current[-1][2]) == (
        lab.lab.subject.run.previous_update(29),
        f"({w1}, {w2}); {b}",
    )


def test_the_pocket_is_no_worse_than_any_step_so_far(lab):
    lab = lab("data=moons&n=40&pocket=1&panel=learn")
    seen = [len(lab.do("play.step").lab.subject.mistakes) for _ in range(30)]
    assert len(lab.do("play.from_pocket").lab.subject.mistakes) <= min(seen) < max(seen)


def test_theory(lab):
    assert "widest margin is 0.8176" in lab("data=iris&w=1,1,1,1&panel=learn").text("theory")
    assert "(0.5, 0.5) lies in the hulls" in lab("data=xor&panel=learn").text("theory")
    assert "Not separable without a bias" in lab("data=and&bias=0&panel=learn").text("theory")
    assert "= 51 updates" in lab(NAND).text("theory")


def test_both_accuracies(lab):
    text = lab("data=iris&test=20&w=-1,0&b=2.5").text("split-accuracy")
    assert text == "training 120/120 right (100%), test 30/30 right (100%)"


def test_the_code_on_show_is_the_code_that_runs(lab):
    assert lab(NAND + "&code=1").text("source") == inspect.getsource(perceptron)


def test_the_addition_is_drawn_even_when_the_new_line_is_out_of_view(lab):
    picture = lab("data=iris&selected=0", (960, 630)).do("play.step").lab.picture("figure")
    assert "outside this view" in picture.words
    assert {"old w", "rate·y·x", "x"} <= {label.text for label in picture.pen.labels}


def test_allowing_more_passes_keeps_the_runs_place(lab):
    lab = lab(NAND + "&passes=3").do("play.finish")
    stopped = lab.weights
    assert (lab.set("passes", 50).scene.step, lab.weights) == (12, stopped)
    assert lab.do("play.finish").weights == [-3, -2, 4]


def test_the_timeline_reaches_steps_that_are_not_computed_yet(lab):
    lab = lab("data=moons&n=5000&passes=8&panel=learn")
    assert lab.readouts["limits:step"][1] == lab.set("step", 40_000).lab.subject.step == 40_000


def test_descent_shows_its_target_and_loss(lab):
    lab = lab("data=and&rule=gradient&activation=identity&panel=learn").do("play.step")
    assert "o = −0.55, t = −1" in lab.text("arithmetic")
    assert "½(o − t)²" in lab.text("rule-about")
    assert "overshoot" in lab.do("play.finish").text("outcome")


@pytest.mark.parametrize("activation", ["sigmoid", "identity"])
def test_the_iris_layer_learns_with_either_output(lab, activation):
    subject = lab("data=species").set("activation", activation).do("play.finish").lab.subject
    assert subject.wrong[~subject.problem.train].sum() <= 10


def test_a_links_step_is_shown_however_the_run_got_there(lab):
    lab = lab().send("opening.address", link="data=moons&rule=gradient&step=20000")
    while lab.reply["busy"]:
        lab.send("page.rest")
    assert lab.lab.subject.step == 20_000


def test_theory_gives_this_boundarys_own_margin(lab):
    assert "This boundary's is 0.3536." in lab("data=and&w=1,1&b=-1.5&panel=learn").text("theory")
    assert "is −0.3536, as a point" in lab("data=and&w=1,1&b=-0.5&panel=learn").text("theory")


def test_an_update_counts_the_points_that_it_mends_and_breaks(lab):
    lab = lab("points=1,1;2,1;3,1;4,0&w=-0.5&b=0&panel=learn").do("play.step")
    assert lab.text("arithmetic").endswith("It is now right. Of the others, 2 mended and 1 broke.")


def test_a_step_of_descent_is_written_out_truthfully(lab):
    text = lab("points=2,3&target=number&rate=0.1&panel=learn").do("play.step").text("arithmetic")
    assert "w ← (0) − 0.1×(−6) = (0.6)b ← 0 − 0.1×(−3) = 0.3" in text


def test_play_goes_at_the_speed_chosen(lab):
    lab = lab("data=xor&stride=example&speed=20").send("play.toggle")
    for _ in range(10):
        lab.send("page.tick", elapsed=0.05)
    assert lab.scene.step == 1 + 10


def test_the_trace_file_of_a_long_run_lists_its_updates_alone(lab):
    lab = lab("data=blobs&n=30000&passes=3").do("play.finish")
    lines = lab.saved("trace").splitlines()
    assert lab.scene.step > 50_000
    assert len(lines) == 2 + lab.lab.subject.run.updates_at(lab.scene.step)
