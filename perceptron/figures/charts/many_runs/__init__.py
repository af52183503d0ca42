"""Many runs: a histogram of repeats, with each run against its bound, or the curve of a sweep."""

from perceptron.figures.charts.many_runs.against_bound import draw_against_bound
from perceptron.figures.charts.many_runs.histogram import draw_histogram
from perceptron.figures.charts.many_runs.panel import Panel, run_at
from perceptron.figures.charts.many_runs.sweep import draw_sweep
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import THE_PLANE, Subject, UnsuitedError

ROOM_FOR_TWO = 280


def draw(pen: Pen, subject: Subject) -> str:
    experiment = subject.experiment
    if experiment is None:
        raise UnsuitedError("This picture has only one run.", THE_PLANE)
    if experiment.refusal:
        raise UnsuitedError(*experiment.refusal)
    if not experiment.done:
        pen.text("No run has ended yet.", pen.box.centre, "quiet", room=pen.width)
        return "No run has ended yet."
    drawers = [draw_sweep if experiment.swept else draw_histogram]
    roomy = max(pen.width, pen.height) >= ROOM_FOR_TWO
    if roomy and experiment.bounded and not (experiment.swept or experiment.of_error):
        drawers.append(draw_against_bound)
    panels = [Panel(pen, experiment, box) for box in _halves(pen.box, len(drawers))]
    words = [drawer(panel) for drawer, panel in zip(drawers, panels, strict=False)]
    pen.grips.run_at = lambda pixel: run_at(panels, pixel)
    return " ".join([f"{experiment.extent}.", *words])


def _halves(box: Box, panels: int) -> list[Box]:
    if panels == 1:
        return [box]
    if box.width > 1.3 * box.height:
        middle = round(0.56 * box.width)
        return [box._replace(right=middle), box._replace(left=middle)]
    middle = round(box.height / 2)
    return [box._replace(bottom=middle), box._replace(top=middle)]
