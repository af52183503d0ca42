"""A script from end to end: the data, the rule's own cells, and the picture."""

from perceptron.core.slices import Steps, between
from perceptron.lab.rules import RULES
from perceptron.lab.script import plot_cell, points
from perceptron.lab.script.code_cells import Cell, Stretch
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.timeline import SLICE, Timeline


def cells_for(scene: Scene, timeline: Timeline) -> Steps[tuple[Cell, list[Cell]]]:
    """The heading and the cells. They stop at the scene's step or, if that is 0, at the end."""
    problem, rule, run = problem_of(scene), RULES[scene.rule], timeline.run_to_show(scene)
    wanted = scene.step or run.pass_length * scene.passes
    while run.outcome is None and run.length < wanted:
        run.advance(wanted, SLICE)
        yield 0.5 * min(1.0, run.length / wanted)
    stretch = Stretch(scene, problem, run, min(wanted, run.length))
    learning = yield from between(0.5, 0.9, rule.script(stretch))
    data = yield from between(0.9, 1.0, points.cell(scene, problem, learning.targets))
    extent = f"It stops at step {stretch.step:,}, as the page did."
    if stretch.is_whole:
        extent = "It makes the whole run."
    head = Cell(
        f"A run from Perceptron Lab: {rule.title}",
        f"{extent} It needs numpy, and matplotlib for the picture.",
        "import numpy as np",
    )
    drawing = plot_cell.cell(problem, learning, scaled=scene.scale or scene.units != 1)
    return head, [data, *learning.cells, drawing]
