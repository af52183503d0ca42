"""Each run's updates against its own bound (R/γ)². The theorem keeps them under the diagonal."""

import numpy as np

from perceptron.figures.charts.many_runs.panel import Panel, powers_axis
from perceptron.figures.drawing.pen import DASHED


def draw_against_bound(panel: Panel) -> str:
    pen, box, group = panel.pen, panel.box, panel.experiment.groups[0]
    places = np.flatnonzero(np.isfinite(group.bounds))
    points = np.log10(np.column_stack([group.bounds, group.trials.updates])[places].clip(1))
    right, top = points.max(axis=0, initial=1).tolist()
    xs, ys = (-0.03 * right, 1.05 * right), (-0.05 * top, 1.25 * top)
    across = powers_axis("its bound, (R/γ)²", xs, box.width / (4.5 * panel.size))
    up = powers_axis("updates", ys, box.height / 25)
    none = int(np.isinf(group.bounds).sum())
    title = f"{none:,} not separable: no bound" if none else "Against the bound"
    plot = panel.axes(title, xs, ys, across, up)
    end = min(xs[1], ys[1])
    diagonal = plot.pixels(np.array([(-1.0, -1.0), (end, end)]))
    pen.line(diagonal, "b", 2.5, DASHED)
    panel.draw_dots(0, places, plot.pixels(points))
    pen.tag("the bound", plot.pixel(0.85 * end, 0.85 * end), (1, 0), "b", panel.size + 1, 12)
    panel.ring_current()
    under = int((group.trials.updates <= group.bounds * (1 + 1e-9))[places].sum())
    return (
        f"Within their bound: {under:,} of {len(places):,}."
        if len(places)
        else "No bound is known."
    )
