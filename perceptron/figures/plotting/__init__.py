"""The views in a notebook: `plot`, and `animate` in animation.py."""

from typing import Unpack, cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptron.core.estimator import Estimator
from perceptron.core.training.highlights import choose_updates
from perceptron.figures import models
from perceptron.figures.plotting.options import Options, checked, index
from perceptron.figures.plotting.picture import WINDOWS, Picture
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane.framing import framed


def plot(
    model: object,
    X: object,
    y: object,
    view: str = "plane",
    ax: Axes | None = None,
    *,
    step: int | None = None,
    **options: Unpack[Options],
) -> Axes:
    """Draw a model with its data on `ax`, or on a new figure, and return the Axes.

    model: a fitted `Perceptron` or `Neuron`, a `Hyperplane`, or any fitted linear model with
        `coef_` and `intercept_`.
    view: "plane" or "weights", which are in data coordinates; or "space", "lift", "sheet" or
        "network".
    step: show the weights after this step of training, with its update. 0 is the start, and -1 the
        last. `model.run_.next_update(step)` finds the next step that changed them.
    feature_names, class_names: lists of names. The classes are in the order of `classes_`.
    legend: False leaves out the legend of a view in data coordinates.
    equal: False gives each of two features its own scale. w is then left out, since it would not
        look perpendicular.
    shade: bands of equal score. margin: the widest band between the classes.
    least_squares: the line that fits the labels best, as numbers.
    point: a row of X to mark and measure. neuron: of several classes, the one on show.
    morph: how far the sheet has gone, from 0 to 4. orbit: (azimuth, elevation) in degrees.
    node: a network's chosen neuron, counted layer after layer. fold: its sheet's stage, 0 to 2.
    """
    subject = checked(model, X, y, view, ax, options)
    if step is not None:
        subject = _at_step(cast(Estimator, model), subject, step, view)
    elif view == "weights" and isinstance(model, Estimator) and subject.linear:
        subject = _with_path(model, subject)
    style = {"keyed": options.get("legend", True), "equal": options.get("equal", True)}
    if ax is not None:
        return Picture(ax, view, subject, **style).ax
    from matplotlib import pyplot  # It chooses a backend, which a given Axes has no need of.

    figure = pyplot.figure()
    try:
        return Picture(axes_for(view, figure), view, subject, **style).ax
    except ValueError:
        pyplot.close(figure)
        raise


def axes_for(view: str, figure: Figure) -> Axes:
    """A view that has no ticks needs a margin only for a title."""
    if view not in WINDOWS:
        figure.subplots_adjust(left=0.01, right=0.99, bottom=0.01, top=0.92)
    return figure.add_subplot()


def _at_step(model: Estimator, subject: Subject, step: int, view: str) -> Subject:
    run = models.run_of(model, subject)
    shown = models.at_step(model, subject, index("step", step, run.length + 1))
    if view != "plane":
        return shown
    steps, _ = choose_updates(run, run.updates_at(run.length), 12)
    return framed(shown, [models.at_step(model, subject, each) for each in (0, *steps)])


def _with_path(model: Estimator, subject: Subject) -> Subject:
    """The subject with the run that led to its weights, if it was on these points."""
    if not models.is_training_data(model, subject):
        return subject
    step = model.step_
    if step and subject.model.last is None and not model.run_.event_at(step).updated:
        step = model.run_.previous_update(step) or 0
    traced = models.at_step(model, subject, step)
    return traced if (traced.theta == subject.theta).all() else subject
