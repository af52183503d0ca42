"""How a subject is looked at. The lab's `Scene` inherits these settings, defaults and all."""

from dataclasses import dataclass

LEAST_MAGNIFIED, MOST_MAGNIFIED = 0.25, 8.0
"""The range of zoom in three dimensions."""
MOST_STRETCHED = 1000.0
PAD_CELLS, LIFTED, LONGEST_SKETCH = 48, -1, 1500
"""The pad's cells along a side; what stands between two strokes; the most cells in a drawing."""


@dataclass(frozen=True)
class Look:
    bias: bool = True
    """Whether the neuron has a bias. Without one, the boundary is pinned to the origin."""
    neuron: int = 0
    """Which neuron of a layer is on show."""
    node: int = 0
    """Which neuron of a network is chosen, counting layer after layer."""
    equation: str = "bias"
    """The boundary is written with a "bias" or with a "threshold"."""

    selected: int = -1
    """The row of the selected point."""
    probe: tuple[float, ...] = ()
    """Inputs to try, in place of a point of the data."""
    sketch: tuple[int, ...] = ()
    """A drawing to try in place of a picture: the cells that the pen went through, row by row."""
    measure: bool = True
    """Whether the chosen point's distance and angle are shown."""

    judged: bool = True
    """Whether it may tell how right the weights are. An exercise sets this and `sided`."""
    sided: bool = True
    """Whether the plane shades and names the boundary's two sides."""

    shade: bool = False
    margin: bool = False
    least_squares: bool = False
    pair: bool = False
    """Whether two points slide along the line."""
    along: tuple[float, ...] = (0.3, 0.1)
    """Where the pair is on the line, from the arrow's tail, as shares of the figure's size."""
    anchor: tuple[float, ...] = ()
    """The arrow leaves the line at the point nearest to this; in 3D, this far along the plane."""

    window: tuple[float, ...] = ()
    """What the plane shows: centre x and y, half width, half height. Empty fits the data."""
    region: tuple[float, ...] = ()
    """The same, for weight space."""
    stretch: float = 1.0
    """How many times longer a unit of w₁ is drawn than a unit of w₂."""
    orbit: tuple[float, ...] = ()
    """Azimuth and elevation in three dimensions, in degrees. Empty leaves it to the view."""
    magnify: float = 1.0
    morph: float = 0.0
    """How far the rubber sheet has gone: turned, stretched, shifted, flattened."""
    fold: float = 2.0
    """How far a network has taken the sheet: weighed by the hidden layer, then folded."""
