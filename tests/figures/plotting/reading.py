"""Read a figure as its user would: from its pixels, and from the artists on its Axes."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import same_color
from matplotlib.figure import Figure

from perceptron.figures.drawing.palette import LIGHT, rgba


def figure(**options):
    return FigureCanvasAgg(Figure(**options)).figure


def axes(**options):
    return figure(**options).add_subplot()


def pixels(ax):
    ax.figure.canvas.draw()
    return np.array(ax.figure.canvas.buffer_rgba())


def colours_at(ax, points):
    """The colours at these data coordinates."""
    image = pixels(ax)
    columns, rows = ax.transData.transform(points).astype(int).T
    return image[len(image) - 1 - rows, columns]


def is_colour(colours, name):
    return (abs(colours - 255 * np.array(rgba("light", name))) < 1.5).all(axis=-1)


def segments(ax, colour):
    """The solid lines with two ends and this colour."""
    lines = [line for line in ax.lines if line.get_linestyle() == "-"]
    found = [line.get_xydata() for line in lines if same_color(line.get_color(), LIGHT[colour])]
    return [ends for ends in found if len(ends) == 2]


def marked(ax, colour):
    """The places of all the marks that are filled with this colour."""
    lines = [line for line in ax.lines if same_color(line.get_mfc(), LIGHT[colour])]
    return np.vstack([line.get_xydata() for line in lines if line.get_linestyle() == "None"])


def degrees_between(ax, first, second):
    """As measured on the screen."""
    u, v = (np.diff(ax.transData.transform(ends), axis=0)[0] for ends in (first, second))
    return np.degrees(np.arccos(u @ v / np.hypot(*u) / np.hypot(*v)))


def words(ax):
    return " ".join(text.get_text() for text in ax.texts)


def key(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]
