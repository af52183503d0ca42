"""Invented pen strokes for the ten digits, in a box 1 wide and 1 high, with y running down."""

import numpy as np


def arc(x, y, across, down, start, end):
    """Part of an ellipse, between two angles in degrees. They grow clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, 14))
    return [*zip(x + across * np.cos(angles), y + down * np.sin(angles), strict=True)]


STROKES = [
    (0, [arc(0.5, 0.5, 0.5, 0.5, -90, -450)]),
    (1, [[(0.5, 0), (0.5, 1)]]),
    (1, [[(0.2, 0.3), (0.6, 0), (0.6, 1)]]),
    (2, [[*arc(0.5, 0.27, 0.42, 0.27, 190, 390), (0, 1), (1, 1)]]),
    (3, [arc(0.45, 0.24, 0.45, 0.24, 210, 450) + arc(0.45, 0.74, 0.55, 0.26, 270, 510)]),
    (4, [[(0.6, 0), (0, 0.65), (1, 0.65)], [(0.72, 0.25), (0.7, 1)]]),
    (4, [[(0.15, 0), (0.05, 0.55), (1, 0.55)], [(0.8, 0), (0.75, 1)]]),
    (5, [[(0.95, 0), (0.15, 0), (0.1, 0.45), *arc(0.45, 0.7, 0.5, 0.3, 240, 500)]]),
    (6, [[(0.7, 0), (0.25, 0.25), *arc(0.5, 0.73, 0.47, 0.27, 180, -170)]]),
    (7, [[(0, 0), (1, 0), (0.35, 1)]]),
    (7, [[(0, 0), (0.9, 0), (0.35, 1)], [(0.2, 0.52), (1, 0.52)]]),
    (8, [arc(0.5, 0.23, 0.4, 0.23, 90, 450), arc(0.5, 0.73, 0.47, 0.27, -90, 270)]),
    (9, [[*arc(0.48, 0.26, 0.45, 0.26, 0, -360), (0.9, 0.8), (0.65, 1), (0.2, 0.97)]]),
]


def written(seed):
    """Each digit's strokes on a pad of side 1: of any size, anywhere, slanted and unsteady."""
    rng = np.random.default_rng(seed)
    for digit, strokes in STROKES:
        height = rng.uniform(0.4, 0.85)
        width, slant = height * rng.uniform(0.45, 0.75), rng.uniform(-0.05, 0.15)
        corner = rng.uniform(0.08, (0.92 - width, 0.93 - height))
        shape = np.array([[width, 0], [-slant * height, height]])
        places = (np.array(stroke) @ shape + corner for stroke in strokes)
        yield digit, [stroke + rng.normal(0, 0.012 * height, stroke.shape) for stroke in places]
