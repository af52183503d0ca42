"""A script's last cell: the points and the boundary, or what can be drawn in their place."""

from perceptron.core.data.problem import Problem
from perceptron.figures.drawing.palette import LIGHT, class_colour, class_marker
from perceptron.lab.script.code_cells import Cell, Learning, blocks, lines

BEGIN = """\
import matplotlib.pyplot as plt

plt.rcParams["text.parse_math"] = False  # A $ in a name is only a $.
"""
POINTS = """\
for label, name, colour, marker in zip({labels}, CLASSES, COLOURS, MARKERS):
    rows = np.flatnonzero(Y == label)
    ax.scatter({across}, {up}, color=colour, marker=marker, label=f"{{label}}: {{name}}")
ax.legend()
"""
GRID = """\
ax.margins(0.15)
x1, x2 = np.meshgrid(np.linspace(*ax.get_xlim(), 300), np.linspace(*ax.get_ylim(), 300))
"""
BOUNDARY = """\
z = {z}
if z.min() < 0 < z.max():
    ax.contour(x1, x2, z, levels=[0], colors="black")
ax.contourf(x1, x2, z > 0, levels=[-1, 0.5, 2], colors=COLOURS, alpha=0.1)
"""
REGIONS = """\
winner = ({z}).argmax(axis=2)
ax.contourf(x1, x2, winner, levels=np.arange(len(CLASSES) + 1) - 0.5, colors=COLOURS, alpha=0.15)
"""
PREDICTIONS = """\
ax.scatter(Y, output({z}))
ax.axline((Y[0], Y[0]), slope=1, color="black")
ax.set(xlabel="target", ylabel="output")
"""
LOSSES = """\
curve.plot(losses)
curve.set(xlabel="pass", ylabel="loss")
"""


def cell(problem: Problem, learning: Learning, *, scaled: bool) -> Cell:
    figure = 'figure, ax = plt.subplots(layout="constrained")'
    if learning.has_losses:
        figure = 'figure, (ax, curve) = plt.subplots(1, 2, figsize=(10, 4.5), layout="constrained")'
    if problem.kind == "numeric":
        words, drawing = (
            "Each output against its target. On the line, they agree.",
            [PREDICTIONS.format(z=learning.scores.format(X="X"))],
        )
    else:
        words, drawing = _classes(problem, learning, scaled)
    code = blocks(BEGIN, figure, *drawing, learning.has_losses and LOSSES, "plt.show()")
    return Cell("The picture", words, code)


def _classes(problem: Problem, learning: Learning, scaled: bool) -> tuple[str, list[str]]:
    layer, classes = problem.kind == "layer", range(len(problem.class_names))
    labels = "range(len(CLASSES))" if layer else "[{:g}, {:g}]".format(*learning.targets)
    styles = lines(
        f"COLOURS = {[LIGHT[class_colour(index)] for index in classes]!r}",
        f"MARKERS = {[class_marker(index) for index in classes]!r}",
    )
    if problem.inputs != 2:
        words = "Each point's score. The positive side is above the line."
        height, name = f"z = {learning.scores.format(X='X')}", "score"
        if layer:
            words = "How far each point's own neuron leads the best of the others."
            name, height = (
                "lead",
                lines(
                    f"z = {learning.layer_scores.format(X='X')}",
                    "own = Y[:, None] == np.arange(len(CLASSES))",
                    "z = z[own] - np.where(own, -np.inf, z).max(axis=1)",
                ),
            )
        points = POINTS.format(labels=labels, across="rows + 1", up="z[rows]")
        axes = f'ax.axhline(0, color="black")\nax.set(xlabel="training point", ylabel="{name}")'
        return words, [styles, lines(height, points + axes)]
    points = POINTS.format(labels=labels, across="X[rows, 0]", up="X[rows, 1]")
    places = "features(x1, x2)" if problem.derived_names else "np.dstack([x1, x2])"
    regions = BOUNDARY.format(z=learning.scores.format(X=places))
    if layer:
        regions = REGIONS.format(z=learning.layer_scores.format(X=places))
    note = ' + ", scaled"' if scaled else ""
    axes = lines(
        f"ax.set(xlabel=FEATURES[0]{note}, ylabel=FEATURES[1]{note})",
        not problem.lopsided and 'ax.set_aspect("equal")',
    )
    words = "The training points as the neuron sees them, and the side that it gives each place."
    return words, [styles, points + axes, GRID + regions]
