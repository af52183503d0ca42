"""A training run as a matplotlib animation, with a frame for each update."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack, cast

from matplotlib.animation import FuncAnimation
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from perceptron.core import validation
from perceptron.core.estimator import Estimator
from perceptron.core.text.phrases import count
from perceptron.core.training.highlights import choose_updates
from perceptron.figures import models
from perceptron.figures.plotting import axes_for
from perceptron.figures.plotting.options import Options, checked
from perceptron.figures.plotting.picture import Picture
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane.framing import framed

MOST_FRAMES = 300
"""A notebook takes 20 MB of frames, and drops the rest."""


class RunAnimation(FuncAnimation):
    """Plays as a notebook cell's value. `save("run.gif")` needs no other program."""

    def _repr_html_(self) -> str:
        return self.to_jshtml(default_mode="once")

    def save(self, filename: str | Path, writer: Any = None, *args: Any, **kwargs: Any) -> None:
        if writer is None and Path(filename).suffix.lower() == ".gif":
            writer = "pillow"
        super().save(filename, writer, *args, **kwargs)

    def __del__(self) -> None:
        """Say nothing of an animation that was never played. matplotlib would warn."""


def animate(
    model: object,
    X: object,
    y: object,
    view: str = "plane",
    ax: Axes | None = None,
    *,
    frames: int = 40,
    fps: float = 2,
    **options: Unpack[Options],
) -> RunAnimation:
    """The training of a fitted `Perceptron` or `Neuron` on X and y: start, updates, result.

    frames: the most frames. A longer run is thinned, its late updates most, and says so.
    fps: frames a second.

    The other arguments are those of `plot`. To play in a window, give an `ax` from pyplot.
    """
    subject = checked(model, X, y, view, ax, options)
    if validation.whole("frames", frames, least=3) > MOST_FRAMES:
        raise ValueError(f"frames must be at most {MOST_FRAMES}, not {frames:,}")
    if not 0.1 <= validation.positive("fps", fps) <= 50:
        raise ValueError(f"fps must be from 0.1 to 50, not {fps:g}")
    scenes = _scenes(model, subject, frames)
    if ax is None:  # A figure from pyplot would show in a notebook a second time, standing still.
        ax = axes_for(view, FigureCanvasAgg(Figure()).figure)
    style = {"keyed": options.get("legend", True), "equal": options.get("equal", True)}
    stages = [each for each, _ in scenes[:-1]]
    picture = Picture(ax, view, framed(stages[-1], stages), **style, moving=True)

    def show(frame: int) -> list[Any]:
        subject, title = scenes[frame]
        picture.show(replace(subject))  # A copy, so that no frame's scores are kept.
        picture.ax.set_title(title, fontsize="medium")
        return []

    show(0)
    return RunAnimation(ax.figure.figure, show, len(scenes), list, interval=1000 / fps)


def _scenes(model: object, subject: Subject, most: int) -> list[tuple[Subject, str]]:
    """Each frame's subject and title."""
    run, estimator = models.run_of(model, subject), cast(Estimator, model)
    total = run.updates_at(run.length)
    steps, thinned = choose_updates(run, total, most - 2)
    note = f" (thinned to {len(steps)})" if thinned else ""
    scenes = [(models.at_step(estimator, subject, 0), "The start")]
    for step in steps:
        title = (
            f"Update {run.updates_at(step):,} of {total:,}{note}, in pass {run.epoch_at(step):,}"
        )
        scenes.append((models.at_step(estimator, subject, step), title))
    wrong = count(len(subject.mistakes), "mistake")
    return [*scenes, (subject, f"The result: {wrong} after {count(total, 'update')}{note}")]
