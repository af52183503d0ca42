"""From cells to a table: settle each choice, and say what was guessed."""

from dataclasses import replace

import numpy as np

from perceptron.core.arrays import Floats, Ints, Mask
from perceptron.core.slices import Steps, between
from perceptron.core.tables.cells import Cells
from perceptron.core.tables.classes import (
    about_spellings,
    classify,
    has_class,
    lone_classes,
    looks_like_classes,
)
from perceptron.core.tables.features import (
    about_numbers,
    default_features,
    feature_values,
    is_usable,
    objection,
)
from perceptron.core.tables.identifiers import find_counters, find_identifiers
from perceptron.core.tables.labels import label_candidates
from perceptron.core.tables.omissions import complete_rows, ends_in_totals
from perceptron.core.tables.parsing import Parsed, parse
from perceptron.core.tables.series import Series
from perceptron.core.tables.sideways import sideways_questions
from perceptron.core.tables.table import Choices, Column, Table
from perceptron.core.text.number_grammar import to_number
from perceptron.core.text.phrases import TOO_FEW_COLUMNS, listed, quoted

SAMPLE_ROWS = 6


def interpret(cells: Cells, choices: Choices) -> Steps[Table]:
    """Give the cells their meaning. What a choice could mend is a question, not an error."""
    parsed = yield from between(0, 0.9, parse(cells, choices.header, choices.decimal))
    columns = parsed.columns
    row_numbers = np.array(cells.row_numbers)[parsed.body.rows]
    _check_columns_exist(choices, len(columns))

    identifiers = set() if choices.typed else find_identifiers(columns, parsed.header)
    counters = set() if choices.typed else find_counters(columns)
    if choices.label is None:
        taken = identifiers.union(choices.features or (), counters if len(columns) > 2 else ())
        candidates = label_candidates(columns, taken, choices.typed)
    else:
        candidates = [choices.label]
    label, target = candidates[0], columns[candidates[0]]
    numeric = not looks_like_classes(target) if choices.numeric is None else choices.numeric
    numeric = numeric and (target.mostly_numbers if choices.numeric else target.numeric)

    wanted = choices.features
    if wanted is None:
        wanted = tuple(default_features(columns, label, identifiers))
    features = tuple(j for j in dict.fromkeys(wanted) if j != label and is_usable(columns[j]))
    yield 0.95

    X, keep, row_notes = _matrix([columns[j] for j in features], target, numeric, row_numbers)
    classes = None if numeric else classify(target, keep)
    decimal_notes, decimal_questions = _about_decimals(cells, parsed, (*features, label))
    described = tuple(
        _describe(column, j == label or j in features, j in identifiers)
        for j, column in enumerate(columns)
    )
    notes = [
        *cells.notes,
        *parsed.body.notes,
        *_about_label(columns, candidates, choices, numeric),
        *(f"Left out {quoted(each.name)}: {each.why}." for each in described if each.why),
        *_about_counting(columns, features, identifiers - {label}, counters, choices),
        *(note for j in (*features, label) for note in about_numbers(columns[j])),
        *(about_spellings(target, classes) if classes else ()),
        *decimal_notes,
        *row_notes,
        *(lone_classes(classes, row_numbers[keep]) if classes else ()),
    ]
    questions = [
        *(sideways_questions(columns, parsed.header) if choices.label is None else ()),
        *decimal_questions,
        *(_unusable(columns[j], row_numbers) for j in wanted if j not in (label, *features)),
    ]
    if not features:
        questions.append(_no_features(columns, label, row_numbers))
    elif not keep.any():
        questions.append(" ".join(["No row has every chosen column filled in.", *row_notes]))
    decimal = None if decimal_questions else parsed.decimal or "."
    yield 1.0
    return Table(
        X=X,
        y=(
            target.numbers[keep]
            if classes is None or target.numeric
            else np.array(classes.names, dtype=object)[classes.codes.astype(int)]
        ),
        codes=target.numbers[keep] if classes is None else classes.codes,
        feature_names=tuple(columns[j].name for j in features),
        label_name=target.name,
        class_names=() if classes is None else classes.names,
        notes=tuple(notes),
        choices=replace(
            choices,
            header=parsed.header,
            label=label,
            features=features,
            numeric=numeric,
            decimal=decimal,
        ),
        columns=described,
        label_candidates=tuple(candidates),
        questions=tuple(questions),
        sample=tuple(zip(*(column.texts[:SAMPLE_ROWS] for column in columns), strict=True)),
        left_out=len(keep) - len(X) + parsed.body.overlong,
    )


def _check_columns_exist(choices: Choices, count: int) -> None:
    for j in (choices.label or 0, *(choices.features or ())):
        if not 0 <= j < count:
            raise ValueError(f"There is no column {j}: the columns count from 0 to {count - 1}.")


def _matrix(
    features: list[Series], target: Series, numeric: bool, row_numbers: Ints
) -> tuple[Floats, Mask, list[str]]:
    """X, the rows that it holds, and notes on conversions and on the other rows."""
    converted = [feature_values(column) for column in features]
    needed = [(target, target.is_number if numeric else has_class(target))]
    needed += [(each, ~np.isnan(v)) for each, (v, _) in zip(features, converted, strict=True)]
    keep, notes = complete_rows(needed, row_numbers)
    X = np.empty((int(keep.sum()), len(features)))
    for j, (values, _) in enumerate(converted):
        X[:, j] = values[keep]
    if keep[-1] and ends_in_totals(X):
        X, keep[-1] = X[:-1], False
        notes.append(f"Left out row {row_numbers[-1]}: it is the total of the rows above.")
    return X, keep, [note for _, note in converted if note] + notes


def _describe(column: Series, is_used: bool, is_identifier: bool) -> Column:
    why = "" if is_used else objection(column, is_identifier) or "it was not chosen"
    return Column(column.name, is_usable(column), why)


def _about_label(
    columns: tuple[Series, ...], candidates: list[int], choices: Choices, numeric: bool
) -> list[str]:
    name, *rivals = (quoted(columns[j].name) for j in candidates)
    notes = []
    if choices.label is None:
        doubt = f" {listed(rivals)} could also be it." if rivals else ""
        notes.append(f"Took {name} as the label.{doubt}")
    if numeric and choices.numeric is None:
        notes.append(f"Took {name} as a number to predict, since its values don't form classes.")
    if choices.numeric and not numeric:
        notes.append(f"{name} holds text, so it is read as classes, not as a number to predict.")
    return notes


def _about_counting(
    columns: tuple[Series, ...],
    features: tuple[int, ...],
    identifiers: set[int],
    counters: set[int],
    choices: Choices,
) -> list[str]:
    """How to overrule the guess that a column does, or doesn't, only number the rows."""
    if choices.features is not None:
        return []
    notes = [
        f"Kept {quoted(columns[j].name)} as a feature, though it counts up row by row. "
        "If it only numbers the rows, take it out of the features."
        for j in features
        if j in counters and len(features) > 1
    ]
    if names := [quoted(columns[j].name) for j in sorted(identifiers) if columns[j].numeric]:
        notes.append(f"To use {listed(names)} after all, choose the features yourself.")
    return notes


def _about_decimals(
    cells: Cells, parsed: Parsed, used: tuple[int, ...]
) -> tuple[list[str], list[str]]:
    """Notes and questions about numbers that can be read in two ways."""
    notes = ["Read commas in numbers as decimal marks."] if parsed.decimal == "," else []
    for j in used:
        if j not in parsed.doubts or not parsed.columns[j].mostly_numbers:
            continue
        row = parsed.doubts[j]
        text = cells.rows[row][j]
        # Where semicolons don't hint at a decimal comma, 1.234 means what it says.
        if "," not in text and parsed.decimal != "," and (parsed.decimal or cells.separator != ";"):
            continue
        place = f"Row {cells.row_numbers[row]}, column {quoted(parsed.columns[j].name)}"
        if parsed.decimal is None:
            readings = " or ".join(f"{to_number(text, mark):g}" for mark in ".,")
            return notes, [f"{place}: {quoted(text)} could be {readings}. Choose the decimal mark."]
        notes.append(f"{place}: read {quoted(text)} as {to_number(text, parsed.decimal):g}.")
    return notes, []


def _unusable(column: Series, row_numbers: Ints) -> str:
    if not column.filled:
        return f"The column {quoted(column.name)} is empty, so it can't be a feature."
    position = column.first_word()
    return (
        f"Row {row_numbers[position]}, column {quoted(column.name)}: "
        f"{quoted(column.texts[position])} is not a number, so the column can't be a feature."
    )


def _no_features(columns: tuple[Series, ...], label: int, row_numbers: Ints) -> str:
    others = [column for j, column in enumerate(columns) if j != label and column.filled]
    if not others:
        return TOO_FEW_COLUMNS
    if any(map(is_usable, others)):
        return "Choose at least one feature."
    return f"No column besides the label holds numbers. {_unusable(others[0], row_numbers)}"
