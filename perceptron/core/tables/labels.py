"""Which column is the label, judged by its name, its values and its place."""

from collections.abc import Sequence

from perceptron.core.tables import vocabulary
from perceptron.core.tables.classes import looks_like_classes
from perceptron.core.tables.series import Series

# Points for each sign of being the label. Columns within CLOSE of the best are its rivals.
NAMED, PARTLY_NAMED = 10.0, 2.5
WORDS, TWO_NUMBERS, FEW_NUMBERS = 4.0, 3.0, 1.5
LAST, FIRST = 3.0, 2.0
ONE_CLASS = 3.25  # just ahead of a last column of measurements
CLOSE = 1.5

EXERCISE_ROWS = 32


def label_candidates(columns: Sequence[Series], taken: set[int], typed: bool) -> list[int]:
    """The likeliest column, then any others that could well be it, of those not `taken`."""
    ranked = _ranked(columns, taken, typed)
    best = columns[ranked[0]]
    if "NA" in best.words and not vocabulary.is_label_name(best.heading):
        # If NA marks gaps after all, the label is another column.
        ranked += _ranked(columns, taken | {ranked[0]}, typed)[:1]
    return list(dict.fromkeys(ranked))


def _ranked(columns: Sequence[Series], taken: set[int], typed: bool) -> list[int]:
    possible = [j for j, each in enumerate(columns) if j not in taken and _could_be(each)]
    filled = [j for j, each in enumerate(columns) if each.filled] or [0]
    possible = possible or [j for j in filled if j not in taken] or filled
    varied = [j for j in possible if columns[j].distinct > 1] or possible
    # In `x, y, colour`, y is a coordinate.
    has_plane = len(possible) > 2 and any(column.heading.lower() == "x" for column in columns)
    # In a truth table every column looks like classes, which then says nothing.
    by_convention = typed or (
        len(columns[0]) <= EXERCISE_ROWS and all(looks_like_classes(columns[j]) for j in possible)
    )

    def points(j: int) -> float:
        column = columns[j]
        name = 0.0 if has_plane and column.heading.lower() == "y" else _points_for_name(column)
        if by_convention and (column.numeric or not columns[possible[-1]].numeric):
            return name + (LAST + TWO_NUMBERS if j == possible[-1] else 0)
        if column.distinct == 1:
            is_class = not column.numeric or (j == possible[-1] and abs(column.values[0]) <= 1)
            return name + (ONE_CLASS if is_class else 0)
        values = _points_for_values(column, is_last=j == varied[-1])
        place = LAST if j == varied[-1] else FIRST if j == varied[0] and values else 0
        return name + values + place

    scores = {j: points(j) for j in reversed(possible)}  # so that the later column wins a tie
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return [j for j in ranked if scores[j] >= scores[ranked[0]] - CLOSE]


def _could_be(column: Series) -> bool:
    """Not a column of remarks, names or dates."""
    if vocabulary.is_label_name(column.heading):
        return column.filled > 0
    if column.filled <= len(column) / 2 or column.heading.lower() in vocabulary.REMARKS:
        return False
    return column.numeric or looks_like_classes(column) or column.filled <= 4


def _points_for_name(column: Series) -> float:
    if vocabulary.is_label_name(column.heading):
        return NAMED
    is_partly_named = not vocabulary.LABELS.isdisjoint(vocabulary.words_of(column.heading))
    return PARTLY_NAMED if is_partly_named and looks_like_classes(column) else 0


def _points_for_values(column: Series, is_last: bool) -> float:
    if not column.numeric:
        return WORDS if is_last or column.distinct < column.filled else 0
    if not looks_like_classes(column):
        return 0
    return TWO_NUMBERS if column.distinct == 2 else FEW_NUMBERS
