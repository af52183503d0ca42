"""The stock recipe, the baseline: whole packages, and a new pyplot figure saved as a PNG a frame.

This runs inside an untouched Pyodide.
"""

import io
from time import perf_counter

import matplotlib
import numpy as np

matplotlib.use("agg")
import matplotlib.pyplot as plt

y = np.arange(200) % 2
X = np.random.default_rng(1).normal(size=(200, 3)) + 2.0 * y[:, None] - 1


def frame(angle):
    w, xs = np.array([np.cos(angle), np.sin(angle)]), np.array([-5.0, 5.0])
    line = -w[0] * xs / w[1]
    figure, axes = plt.subplots(figsize=(8, 8), dpi=100)
    axes.fill_between(xs, line, 5, alpha=0.15)
    axes.fill_between(xs, -5, line, alpha=0.15)
    for label, marker in enumerate("^o"):
        axes.scatter(*X[y == label, :2].T, marker=marker, label=f"class {label}")
    axes.plot(xs, line, "k")
    axes.arrow(0, 0, *w, width=0.04)
    axes.set(xlim=(-5, 5), ylim=(-5, 5), aspect="equal")
    axes.legend(loc="upper left")
    axes.grid()
    png = io.BytesIO()
    figure.savefig(png, format="png")
    plt.close(figure)
    return png.getvalue()


def orbit_ms():
    """Turning a plain mplot3d scene of points, a plane and its normal: the median redraw."""
    figure = plt.figure(figsize=(8, 8), dpi=100)
    axes = figure.add_subplot(projection="3d")
    for label, marker in enumerate("^o"):
        axes.scatter(*X[y == label].T, marker=marker)
    u, v = np.meshgrid([-3.0, 3.0], [-3.0, 3.0])
    axes.plot_surface(u, v, -(u + v) / 2, alpha=0.3)
    axes.quiver(0, 0, 0, 1, 1, 2)
    times = []
    for azimuth in range(40):
        start = perf_counter()
        axes.view_init(20, azimuth)
        figure.canvas.draw()
        times.append(perf_counter() - start)
    return 1000 * float(np.median(times))
