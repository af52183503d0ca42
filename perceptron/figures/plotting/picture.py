"""A view on a matplotlib `Axes`, laid out afresh whenever the Axes' size or limits change."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgb
from matplotlib.ticker import AutoLocator
from matplotlib.transforms import Bbox, TransformedBbox

from perceptron.core.arrays import Floats
from perceptron.figures import views
from perceptron.figures.axes2d.plot import Axis, Plot
from perceptron.figures.drawing.artists import ArtistPen, families
from perceptron.figures.plotting import legend, regression_line, unequal_axes
from perceptron.figures.subject import Subject, UnsuitedError

WINDOWS = {"plane": "window", "weights": "region"}
"""The views that are drawn in data coordinates, and the setting that says what each shows."""
BACKDROP, SHAPES, WORDS = 0.1, 0.9, 3
"""Layers. The grid is at 0.5, and what a user adds is at 1 or above."""
TICK_ROOM = 50
"""Points between ticks on a long axis. With few data, ticks are most of what a figure costs."""


class Frame(NamedTuple):
    """The axes that a view asked for, and how many shapes it had drawn behind them."""

    plot: Plot
    horizontal: Axis
    vertical: Axis | None
    behind: int
    stretch: float
    """What the second feature was multiplied by, to draw it on equal axes."""

    @property
    def shift(self) -> Floats:
        """What to add to a place on the plot to get the numbers on its ticks."""
        return np.array([self.horizontal.shift, self.vertical.shift if self.vertical else 0.0])

    def place(self, pixels: Floats) -> Floats:
        """The data coordinates of these pixels."""
        plot = self.plot
        offsets = (pixels - plot.box.centre) / (plot.across, -plot.up)
        places: Floats = np.add(offsets, (plot.x, plot.y)) / (1, self.stretch) + self.shift
        return places

    @property
    def limits(self) -> Floats:
        """The lowest corner, and the highest."""
        left, top, right, bottom = self.plot.box
        return self.place(np.array([(left, bottom), (right, top)]))


class Picture(Artist):
    """Owns a view's artists. It is drawn before the Axes is, which is when it renews them."""

    zorder = -math.inf

    def __init__(
        self,
        ax: Axes,
        view: str,
        subject: Subject,
        *,
        keyed: bool,
        equal: bool,
        moving: bool = False,
    ) -> None:
        """`keyed` asks for a legend, `equal` for equal axes, and `moving` says more will follow."""
        super().__init__()
        self.ax, self.view, self.subject = ax, view, subject
        self._check_scales()
        self.theme = "dark" if sum(to_rgb(ax.xaxis.label.get_color())) > 2 else "light"
        self.font_size = float(rcParams["font.size"])
        self.graphed = view == "plane" and regression_line.suits(subject)
        self.parts: list[Artist] = []
        self.anchor = Artist()
        """Stays on the Axes, to hold its limits, until the Axes is cleared."""
        self.stretchy = view == "plane" and unequal_axes.suits(subject)
        window = subject.look.window
        if not (equal or self.graphed):
            if not self.stretchy:
                raise ValueError(
                    "equal=False is for view='plane' with two features and no kernel or"
                    " hidden layer"
                )
            window = unequal_axes.window_on(subject.problem.X)
        pen, frame = self._lay_out(window, equal)
        if view == "weights" and pen.grips.fit and (fitted := pen.grips.fit()["region"]):
            pen, frame = self._lay_out(fitted, equal)
        for artist in (self, self.anchor):
            artist.set_in_layout(False)
        ax.add_artist(self.anchor)
        ax.figure.add_artist(self)
        legend.add_entries(ax, pen, subject, moving=moving)
        self.shift = frame.shift if frame else np.zeros(2)
        self.laid_out = self._size(), np.empty(0)
        if frame:
            self.laid_out = self._size(), frame.limits.ravel()
            self._set_up_axes(frame, equal and pen.square and not self.graphed)
        else:
            ax.set_axis_off()
        in_the_way = bool(frame and keyed and legend.show(ax, pen))
        self._place(pen, frame)
        self.renew(always=in_the_way)

    def show(self, subject: Subject) -> None:
        """Draw other weights, within the same limits."""
        self.subject = subject
        self.renew(always=True)

    def renew(self, renderer: RendererBase | None = None, *, always: bool = False) -> None:
        """Lay the view out again if the Axes has changed."""
        self._check_scales()
        ax = self.ax
        locator: Any = ax.get_axes_locator()  # An inset has one.
        ax.apply_aspect(locator(ax, renderer) if locator and renderer else None)
        size, limits = self._size(), np.empty(0)
        window: tuple[float, ...] = ()
        same = np.allclose(size, self.laid_out[0], rtol=1e-3)
        if self.view in WINDOWS:
            low, high = np.sort(ax.viewLim.get_points(), axis=0)
            limits = np.append(low, high)
            window = tuple(np.append((low + high) / 2 - self.shift, (high - low) / 2).tolist())
            same &= bool(abs(limits - self.laid_out[1]).max() < 1e-6 * min(window[2:]))
        if always or not same:
            self._place(*self._lay_out(window, ax.get_aspect() == 1))
            self.laid_out = size, limits

    def draw(self, renderer: RendererBase) -> None:
        if self.anchor in self.ax.get_children() and self.ax.axes:
            self.renew(renderer)
        else:
            self.remove()

    def __reduce__(self) -> tuple[Any, ...]:
        """A run can't be pickled, so a copy of the figure keeps its artists as they are."""
        return Artist, ()

    def _check_scales(self) -> None:
        """The boundary is drawn straight between its ends, which on other scales it is not."""
        for name, scale in (("x", self.ax.get_xscale()), ("y", self.ax.get_yscale())):
            if scale != "linear" and self.view in WINDOWS:
                raise ValueError(
                    f"the {name} axis has a {scale} scale, but view={self.view!r} needs linear"
                    " ones: fit and plot a transformed feature, such as np.log10(x), instead"
                )

    def _size(self) -> Floats:
        """The Axes' width and height, in points."""
        size: Floats = np.array(self.ax.bbox.size) * 72 / self.ax.figure.dpi
        return size.clip(1.0)

    def _lay_out(self, window: tuple[float, ...], equal: bool) -> tuple[ArtistPen, Frame | None]:
        """Have the view draw. Type follows matplotlib's size, but shrinks on small Axes."""
        size, usual = self._size(), self.font_size / 14
        unit = min(usual, max(size.min() / 300, 0.7 * usual), size.min() / 100)
        width, height = np.minimum(size / unit, 10_000).tolist()
        pen, subject, frames = ArtistPen(width, height, unit, self.theme), self.subject, []
        stretch = 1.0

        def frame(plot: Plot, horizontal: Axis, vertical: Axis | None) -> None:
            frames.append(Frame(plot, horizontal, vertical, len(pen.shapes), stretch))
            legend.keep_labels_off(self.ax, pen)

        if self.view in WINDOWS:
            pen.frame = frame
            change: dict[str, Any] = {WINDOWS[self.view]: window}
            subject = replace(subject, look=replace(subject.look, **change))
        if self.stretchy and equal:
            pen.remarks = unequal_axes.advice(subject)
        elif self.stretchy:
            stretch = (height / window[3]) / (width / window[2])
            subject, pen.square = unequal_axes.stretched(subject, stretch), False
        try:
            if self.graphed:
                regression_line.draw(pen, subject)
                pen.finish()
            else:
                views.draw(self.view, pen, subject)
        except UnsuitedError as error:
            raise ValueError(f"view={self.view!r} can't show this model. {error}") from None
        return pen, frames[0] if frames else None

    def _set_up_axes(self, frame: Frame, equal: bool) -> None:
        """Axes that fit the view, unless the user has set their limits or adds more."""
        ax, corners = self.ax, frame.limits
        edges: Any = self.anchor.sticky_edges
        edges.x[:], edges.y[:] = corners.T.tolist()
        ax.update_datalim(corners)
        ax.autoscale_view()
        ax.set_aspect("equal" if equal else "auto")
        ax.set_axisbelow(True)
        pairs = (ax.xaxis, frame.horizontal), (ax.yaxis, frame.vertical)
        for (axis, wanted), points in zip(pairs, self._size(), strict=True):
            if type(locator := axis.get_major_locator()) is AutoLocator and points > 5 * TICK_ROOM:
                locator.set_params(nbins=min(int(points / TICK_ROOM), 9), min_n_ticks=3)
            if wanted is None:
                axis.set_ticks([])
            elif not axis.get_label_text():
                axis.set_label_text(legend.literal(wanted.name), fontfamily=families())

    def _place(self, pen: ArtistPen, frame: Frame | None) -> None:
        """Put the pen's artists on the Axes, in place of the last ones."""

        def on_axes(pixels: Floats) -> Floats:
            shares: Floats = pixels / (pen.width, -pen.height) + (0, 1)
            return shares

        ax, present = self.ax, set(self.ax.get_children())
        for part in present.intersection(self.parts):
            part.remove()
        self.parts = []
        place, transform = (frame.place, ax.transData) if frame else (on_axes, ax.transAxes)

        def add(artist: Artist, layer: float) -> Artist:
            artist.set_transform(transform)
            artist.set_zorder(layer)
            artist.set_in_layout(False)
            self.parts.append(ax.add_artist(artist))
            return artist

        for index, (make, pixels, room) in enumerate(pen.shapes):
            shape = add(make(place(pixels)), BACKDROP if frame and index < frame.behind else SHAPES)
            if room != pen.box:
                corners = place(np.array([(room.left, room.bottom), (room.right, room.top)]))
                shape.set_clip_box(TransformedBbox(Bbox(corners), transform))
        for text in pen.texts(place):
            add(text, WORDS)
