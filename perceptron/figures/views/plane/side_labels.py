"""Naming the boundary and its two sides, on stretches of it that the points leave clear."""

from collections.abc import Iterator, Sequence

from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.drawing.labels import LINE_HEIGHT, text_width
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject

SIZE = 14
SHARES = (0.16, 0.84, 0.05, 0.95, 0.28, 0.72, 0.4, 0.6)
"""How far along the line a label may go, the best place first."""


def label_line(pen: Pen, subject: Subject, line: Boundary) -> None:
    if not len(line.ends):
        return
    (x0, y0), (x1, y1) = line.ends[:2].tolist()
    places = [(x0 + share * (x1 - x0), y0 + share * (y1 - y0)) for share in SHARES]
    nx, ny = line.normal.tolist()

    def beside(
        text: str, stops: Sequence[tuple[float, float]], gaps: Sequence[float]
    ) -> Iterator[tuple[float, float]]:
        """Middles for a label whose nearest corner is a gap from the line, on the side of w."""
        extent = (abs(nx) * text_width(text, SIZE, True) + abs(ny) * SIZE * LINE_HEIGHT) / 2
        for gap in gaps:
            out = gap + extent if gap > 0 else gap - extent
            yield from ((x + out * nx, y + out * ny) for x, y in stops)

    name, from_the_end = subject.boundary_name, places[1::2] + places[::2]
    spots = beside(name, from_the_end, (-4, 4, -20, 20))
    pen.tag_at_best(name, spots, subject.colour("ink"), SIZE, of=places[5])
    if subject.problem.kind == "binary" and subject.look.sided and not pen.small:
        for index, side in enumerate((-1, 1)):
            text = (
                f"z {'<>'[index]} {subject.model.threshold:g}: {subject.problem.class_names[index]}"
            )
            spots = beside(text, places[:6], [side * gap for gap in (8, 50, 100)])
            pen.tag_at_best(text, spots, class_colour(index), SIZE, optional=True)
