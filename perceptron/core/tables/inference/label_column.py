"""Which column is the label, judged by its name, its values and its place."""

import re
from collections import Counter
from collections.abc import Sequence

from perceptron.core.tables.choices import Question
from perceptron.core.tables.inference.body import Body
from perceptron.core.tables.inference.pixels import label_of_pictures
from perceptron.core.tables.inference.series import Series
from perceptron.core.tables.inference.vocabulary import LABELS, REMARKS, is_label_name, words_of
from perceptron.core.text.phrases import listed, quoted

# Points for each sign of being the label. Columns within CLOSE of the best are its rivals.
NAMED, PARTLY_NAMED = 10.0, 2.5
WORDS, TWO_NUMBERS, FEW_NUMBERS = 4.0, 3.0, 1.5
LAST, FIRST = 3.0, 2.0
ONE_CLASS = 3.25  # just ahead of a last column of measurements
CLOSE = 1.5

EXERCISE_ROWS = 32
DUMMY_NAME = re.compile(r"([^_=.]{3,})[_=.].")


def label_candidates(columns: Sequence[Series], taken: set[int], typed: bool) -> list[int]:
    """The likeliest column, then any others that could well be it, of those not `taken`."""
    joined, parts = len(columns) - 1, columns[-1].parts
    ranked = _ranked(columns, taken | {joined} if parts else taken, typed)
    best = columns[ranked[0]]
    if is_label_name(best.heading):
        return ranked
    if (label := label_of_pictures(columns)) is not None and label not in taken:
        return [label]
    dummies = _dummies(columns)
    if ranked[0] in dummies:
        others = _ranked(columns, taken | dummies | ({joined} if parts else set()), typed)
        return list(dict.fromkeys([*others, joined if ranked[0] in parts else ranked[0]]))
    if parts and taken.isdisjoint(parts):
        # One column a class is how targets are written, but also how categories are.
        others = _ranked(columns, {joined, *taken, *parts}, typed)
        rivals = [j for j in others if columns[j].looks_like_classes and columns[j].distinct > 1]
        other, has_rival = (rivals or others)[0], bool(rivals)
        if other > parts[-1]:
            return ranked if has_rival else [joined, other]
        if has_rival:  # Two columns may well be opposites by chance, as in a truth table.
            return [joined, other] if len(parts) > 2 else [ranked[0], joined]
        return [joined]
    if "NA" in best.words.values():  # If NA marks gaps after all, the label is another column.
        ranked += _ranked(columns, taken | {ranked[0]}, typed)[:1]
    return list(dict.fromkeys(ranked))


def label_questions(columns: Sequence[Series], candidates: list[int], body: Body) -> list[Question]:
    best, last = columns[candidates[0]], columns[-1]
    names = listed([quoted(columns[j].name) for j in candidates], "or")
    expected = [column for column in columns if is_label_name(column.heading)]
    if last.heading and not last.heading.startswith("Unnamed") and not best.looks_like_classes:
        expected.append(last)
    empty = [column for column in expected if column.filled <= len(column) / 2]
    ends_blank = not body.has_header and (not body.rows[0][-1] or last.filled <= len(last) / 2)
    is_unknown = not body.has_header and not last.filled and any(last.texts)  # `?` throughout
    if empty and not is_label_name(best.heading):
        text = f"{quoted(empty[0].name)} looks like the label, but is blank. Is the label {names}?"
    elif is_unknown or (ends_blank and not best.looks_like_classes):
        text = f"The rows end in a missing value, as if the label were blank. Is it {names}?"
    elif len(candidates) > 1:
        text = f"The label could be {names}."
    else:
        return []
    return [Question(text, "label", tuple(candidates))]


def _dummies(columns: Sequence[Series]) -> set[int]:
    """Columns such as `city_A, city_B`, which pandas makes of a feature as well as of a label."""
    stems = {
        j: match[1]
        for j, column in enumerate(columns)
        if column.distinct <= 2 and (match := DUMMY_NAME.match(column.heading))
    }
    uses = Counter(stems.values())
    return {j for j, stem in stems.items() if uses[stem] > 1 and not is_label_name(stem)}


def _ranked(columns: Sequence[Series], taken: set[int], typed: bool) -> list[int]:
    possible = [j for j, each in enumerate(columns) if j not in taken and _could_be(each)]
    filled = [j for j, each in enumerate(columns) if each.filled] or [0]
    possible = possible or [j for j in filled if j not in taken] or filled
    varied = [j for j in possible if columns[j].distinct > 1] or possible
    # In `x, y, colour`, y is a coordinate.
    has_plane = len(possible) > 2 and any(column.heading.lower() == "x" for column in columns)
    # In a truth table every column looks like classes, which then says nothing.
    by_convention = typed or (
        len(columns[0]) <= EXERCISE_ROWS and all(columns[j].looks_like_classes for j in possible)
    )
    # Columns that share their words, such as the squares of a board, are features.
    words = {j: frozenset(columns[j].words.values()) for j in possible}
    uses = Counter(filter(None, words.values()))

    def points(j: int) -> float:
        column = columns[j]
        name = 0.0 if has_plane and column.heading.lower() == "y" else _points_for_name(column)
        if by_convention and (column.numeric or not columns[possible[-1]].numeric):
            return name + (LAST + TWO_NUMBERS if j == possible[-1] else 0)
        if column.distinct == 1:
            is_class = not column.numeric or (j == possible[-1] and abs(column.values[0]) <= 1)
            return name + (ONE_CLASS if is_class else 0)
        values = _points_for_values(column, is_last=j == varied[-1])
        leads = j == varied[0] and values and uses[words[j]] < 2
        return name + values + (LAST if j == varied[-1] else FIRST if leads else 0)

    scores = {j: points(j) for j in reversed(possible)}  # so that the later column wins a tie
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return [j for j in ranked if scores[j] >= scores[ranked[0]] - CLOSE]


def _could_be(column: Series) -> bool:
    """Not a column of remarks, names or dates."""
    if is_label_name(column.heading):
        return column.filled > 0
    if column.filled <= len(column) / 2 or column.heading.lower() in REMARKS:
        return False
    return column.numeric or column.looks_like_classes or column.filled <= 4


def _points_for_name(column: Series) -> float:
    if is_label_name(column.heading):
        return NAMED
    is_partly_named = not LABELS.isdisjoint(words_of(column.heading))
    return PARTLY_NAMED if is_partly_named and column.looks_like_classes else 0


def _points_for_values(column: Series, is_last: bool) -> float:
    if not column.numeric:
        return WORDS if is_last or column.distinct < column.filled else 0
    if not column.looks_like_classes:
        return 0
    return TWO_NUMBERS if column.distinct == 2 else FEW_NUMBERS
