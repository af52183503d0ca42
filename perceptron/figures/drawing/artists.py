"""A figure as matplotlib artists: a `Line2D`, `PathPatch` or `Text` for all that the pen draws."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import Stroke
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from perceptron.core.arrays import Floats
from perceptron.figures.drawing.labels import Box, Label
from perceptron.figures.drawing.palette import rgba
from perceptron.figures.drawing.pen import MARKER_SIZES, SOLID, Pen, Points

Place = Callable[[Floats], Floats]
"""Carries pixels (n, 2) to the coordinates that the artists are to have."""

FINE = 1024
"""The pen's ratio. Artists are drawn at any resolution, so there are no pixels to keep to."""
TYPE_SIZES = {False: 0.94, True: 0.87}
"""At these sizes matplotlib's regular and bold type is as wide as the pen's font."""
ALIGNMENTS: dict[float, Any] = {0: "left", 0.5: "center", 1: "right"}


class Shape(NamedTuple):
    make: Callable[[Floats], Artist]
    pixels: Floats
    room: Box


class ArtistPen(Pen):
    """Keeps what is drawn, until it is known where it goes. A pixel is `unit` points wide."""

    def __init__(self, width: float, height: float, unit: float, theme: str) -> None:
        super().__init__(RendererBase(), width, height, FINE, theme)
        self.unit, self.live = unit, False
        self.shapes: list[Shape] = []
        self.stroked: list[Path] = []
        """Every line, as separate pieces."""
        self.remarks: list[str] = []
        """Notes that join the view's own in its caption."""

    @property
    def small(self) -> bool:
        """In a frame, none of the room goes on margins."""
        return min(self.width, self.height) < 335 if self.frame else super().small

    def caption(self, notes: Sequence[str]) -> None:
        super().caption([*notes, *self.remarks])

    def path(
        self,
        path: Path,
        stroke: str = "ink",
        width: float = 0,
        dash: tuple[float, float] = SOLID,
        fill: str | None = None,
        *,
        smooth: bool = True,
    ) -> None:
        style: dict[str, Any] = {"linewidth": width * self.unit, "snap": False, "linestyle": "-"}
        if dash != SOLID:
            per_dash = 1 / width if rcParams["lines.scale_dashes"] else self.unit
            style["linestyle"] = 0, tuple(part * per_dash for part in dash)
        colour, face = rgba(self.theme, stroke), self._colour(fill)

        def line(points: Floats) -> Artist:
            caps: dict[str, Any] = {"solid_capstyle": "round", "dash_capstyle": "round"}
            return Line2D(points[:, 0], points[:, 1], color=colour, marker="none", **caps, **style)

        def patch(points: Floats) -> Artist:
            outline = Path(points, path.codes)
            ends: dict[str, Any] = {"capstyle": "round", "joinstyle": "round"}
            return PathPatch(outline, fc=face, ec=colour, antialiased=smooth, **ends, **style)

        self._keep(patch if fill or path.codes is not None else line, path.vertices)
        if width:
            starts = np.flatnonzero(np.asarray(path.codes) == Path.MOVETO)[1:]
            self.stroked += map(Path, np.split(self.shapes[-1].pixels, starts))

    def markers(
        self,
        points: Points,
        shape: str,
        radius: float,
        fill: str | None,
        edge: str = "paper",
        width: float = 0,
    ) -> None:
        if len(points):
            self._keep(partial(self.marked, shape, radius, fill, edge, width), points)

    def marked(
        self, shape: str, radius: float, fill: str | None, edge: str, width: float, points: Floats
    ) -> Line2D:
        """One mark at many points."""
        return Line2D(
            points[:, 0],
            points[:, 1],
            linestyle="none",
            marker=shape,
            markersize=2 * radius * MARKER_SIZES.get(shape, 1) * self.unit,
            markerfacecolor=self._colour(fill),
            markeredgecolor=self._colour(edge),
            markeredgewidth=width * self.unit,
            snap=False,
        )

    def texts(self, place: Place) -> Iterator[Text]:
        """The labels. Their words are never read as mathematics or TeX."""
        for label in self.labels:
            x, y = place(np.array([[label.x, label.y]]))[0]
            text = HaloText(
                x,
                y,
                label.text,
                color=self._colour(label.colour),
                fontfamily=families(),
                fontsize=label.size * self.unit * TYPE_SIZES[label.bold],
                fontweight="bold" if label.bold else "normal",
                horizontalalignment=ALIGNMENTS[label.align],
                verticalalignment="center_baseline",
                rotation=90 * label.upright,
                rotation_mode="anchor",
                parse_math=False,
                usetex=False,
            )
            if self._needs_halo(label):
                text.halo = Stroke(linewidth=3.5 * self.unit, foreground=self._colour("paper"))
            yield text

    def _needs_halo(self, label: Label) -> bool:
        """A halo costs more than its words, so a label with nothing behind it has none."""
        if not (label.halo or self.frame):
            return False
        box = label.box
        bounds = Bbox.from_extents(*box)
        return bool(self.crowd.under(box.left, box.top, box.width, box.height)) or any(
            path.intersects_bbox(bounds, filled=False) for path in self.stroked
        )

    def _colour(self, name: str | None) -> Any:
        return rgba(self.theme, name) if name else "none"

    def _keep(self, make: Callable[[Floats], Artist], pixels: Any) -> None:
        self.shapes.append(Shape(make, np.array(pixels, dtype=float), self.room))


class HaloText(Text):
    """Text on a pale outline. With a path effect alone it would reach a PDF as shapes."""

    halo: Stroke | None = None

    def draw(self, renderer: RendererBase) -> None:
        if self.halo:
            effects = self.get_path_effects()
            self.set_path_effects([self.halo])
            super().draw(renderer)
            self.set_path_effects(effects)
        super().draw(renderer)


def families() -> list[str]:
    """The user's fonts, and then matplotlib's own, which has the subscripts and symbols."""
    return [*rcParams["font.family"], "DejaVu Sans"]
