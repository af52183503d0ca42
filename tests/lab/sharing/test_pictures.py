"""Figures and charts as files, and a run as a GIF."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from perceptron.figures.charts import CHARTS
from perceptron.figures.drawing.palette import DARK, LIGHT
from tests.lab.driver import Driver

DESCENT = "data=and&rule=gradient&step=9"


def test_pictures_are_on_white_whatever_the_theme_unless_asked():
    lab = Driver("data=and").do("page.display", sizes={"figure": [400, 300]}, ratio=1, theme="dark")
    assert lab.saved("png")[:4] == b"\xff" * 4
    assert DARK["paper"] not in lab.saved("svg").decode()
    lab.do("files.choose", name="dark", value="true")
    assert lab.saved("png")[:3].hex() == DARK["paper"][1:]
    assert LIGHT["paper"] not in lab.saved("svg").decode()


def test_a_saved_figure_has_no_hints():
    assert b"drag" not in Driver("data=and&w=0,0").saved("svg")


@pytest.mark.parametrize("chart", CHARTS)
def test_every_chart_is_saved_when_it_is_the_figure(chart):
    line = "points=1,2;2,4&target=number&bias=0"
    data = dict.fromkeys(("proof", "floor", "ceiling"), "points=1,2,1;-2,1,-1&bias=0&step=9")
    data |= {"errors": line, "loss": line, "runs": "data=target&n=9&runs=5"}
    lab = Driver(f"{data.get(chart, DESCENT)}&chart={chart}")
    svg = ElementTree.fromstring(lab.saved("svg"))
    assert lab.news["save"]["name"] == f"perceptron-{chart}.svg"
    assert svg.findtext("{*}desc") == lab.text("figure-words")


def test_a_small_chart_is_saved_large_without_opening_it():
    lab = Driver(DESCENT).do("page.dialog", name="share", address="")
    assert "activation curve" in lab.text("picturing")
    lab.do("files.choose", name="picture", value="history")
    assert b"The loss goes from" in lab.saved("svg")
    assert lab.do("files.png").news["save"]["frame"]["size"] == [2400, 1600]
    assert lab.visit("data=or").do("files.svg").news["save"]["name"] == "perceptron-plane.svg"


def test_a_film_has_a_true_frame_for_each_update():
    lab = Driver("points=3,3,1;4,3,1;1,1,-1&order=restart")
    film = Image.open(io.BytesIO(lab.saved("gif")))
    assert film.info["loop"] == 0
    frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(film)]
    assert len(frames) == len(lab.letters) == 9, "the start, seven updates and the end"
    assert lab.letters[-1][-3:] == ["End: 0 mistakes", "w = (1, 1), b = −3", ""]
    assert all((frame[-1] == 255).all() for frame in frames)

    # Frames hold only what changed, so the last is right only if they all add up.
    lab.do("play.finish").do("page.display", sizes={"figure": [960, 648]}, ratio=1.5, theme="light")
    live = np.frombuffer(lab.buffers[0], np.uint8).reshape(648, 960, 4)[..., :3]
    differs = abs(frames[-1][:648].astype(int) - live).max(axis=2) > 40
    assert differs.mean() < 0.005


def test_a_long_film_is_thinned_and_says_so():
    lab = Driver("data=xor&w=0,0&b=0&passes=13")
    assert Image.open(io.BytesIO(lab.saved("gif"))).n_frames == 49
    assert all(labels[-1].startswith("Showing 48 of 52 updates") for labels in lab.letters)


def test_a_stopped_film_leaves_nothing_in_the_next():
    lab = Driver("data=or").send("files.gif")
    while "letter" not in lab.news:
        lab.send("page.tick", elapsed=0)
    ticket, black = lab.news["letter"]["ticket"], bytes(len(lab.buffers[-1]))
    assert not lab.send("page.stop").reply["busy"]
    lab.send("files.gif").do("files.lettered", black, ticket=ticket)
    assert Image.open(io.BytesIO(lab.buffers[-1])).convert("RGB").getpixel((0, 0)) == (255,) * 3


def test_a_view_that_does_not_suit_makes_no_film_and_no_steps():
    lab = Driver("data=iris&features=0,1,2,3&view=sheet")
    assert lab.do("files.gif").message == lab.text("unsuited-why")
    assert lab.do("files.paper", value="steps").message == lab.text("unsuited-why")
    assert "print" in lab.do("files.paper", value="handout").news
