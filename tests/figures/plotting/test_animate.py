"""`animate` has a frame for each update, or says that it hasn't."""

import numpy as np
import pytest
from matplotlib.animation import AbstractMovieWriter
from PIL import Image

from perceptron import Hyperplane, Neuron, Perceptron, animate, load
from tests.figures.plotting.reading import axes, segments

X, y = np.array([[3, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])


class Viewer(AbstractMovieWriter):
    """Notes each frame's title, limits and boundary."""

    def setup(self, fig, outfile, dpi=None):
        self.fig, self.frames = fig, []

    def grab_frame(self, **_):
        (ax,) = self.fig.axes
        self.frames.append((ax.get_title(), ax.viewLim.bounds, segments(ax, "ink")))

    def finish(self):
        pass


def frames_of(animation):
    animation.save("unused", viewer := Viewer())
    return zip(*viewer.frames, strict=True)


def test_the_frames_are_the_updates_of_the_plain_loop():
    theta, updates, rows = np.zeros(3), [], np.column_stack([X, np.ones(3)]) * y[:, None]
    for row in np.tile(rows, (20, 1)):
        if row @ theta <= 0:
            updates.append(theta := theta + row)
    ax = axes()
    ax.set(xlim=(-9, 9), ylim=(-9, 9))
    titles, limits, lines = frames_of(animate(Perceptron().fit(X, y), X, y, ax=ax))
    assert titles[:2] == ("The start", "Update 1 of 7, in pass 1")
    assert titles[-1] == "The result: 0 mistakes after 7 updates"
    assert len(set(limits)) == 1
    for theta, found in zip(updates, lines[1:-1], strict=True):
        assert len(found) == theta[:2].any()
        assert all(ends @ theta[:2] + theta[2] == pytest.approx([0, 0], abs=1e-9) for ends in found)


def test_the_view_takes_in_lines_that_miss_the_data():
    iris = load("iris")
    data = iris.X[:100, ::2], iris.y[:100]
    _, _, lines = frames_of(animate(Perceptron().fit(*data), *data))
    assert all(len(found) == 1 for found in lines[1:])


@pytest.mark.parametrize("view", ["plane", "weights"])
def test_a_long_run_is_thinned_and_says_so(view):
    xor = load("xor")
    titles, _, _ = frames_of(animate(Perceptron().fit(xor.X, xor.y), xor.X, xor.y, view, frames=6))
    assert len(titles) == 6
    assert all(f"(thinned to {len(titles) - 2})" in title for title in titles[1:])
    assert titles[-2].startswith("Update 4,000 of 4,000")


def test_it_saves_a_gif_and_plays_in_a_notebook(tmp_path):
    animation = animate(Neuron(max_epochs=2).fit(X, y), X, y, "lift", fps=4)
    animation.save(tmp_path / "run.gif", dpi=40)
    with Image.open(tmp_path / "run.gif") as gif:
        assert (gif.format, gif.n_frames, gif.info["duration"]) == ("GIF", 4, 250)
    assert animation._repr_html_().count("data:image/png") == 4


def test_wrong_use_is_refused_at_once():
    model = Perceptron().fit(X, y)
    for arguments, options, message in [
        ((Hyperplane([1, 1]), X, y), {}, "keeps no record"),
        ((model, X + 1, y), {}, "the data that made them"),
        ((model, X, y, "space"), {}, "needs three features"),
        ((model, X, y), {"frames": 10**6}, "at most 300"),
        ((model, X, y), {"fps": 0}, "fps must be"),
    ]:
        with pytest.raises(ValueError, match=message):
            animate(*arguments, **options)
