"""Typing a table by hand. Row 0 holds the names, and the last column the labels."""

from perceptron.core.data.dataset import edited
from perceptron.core.tables import Choices
from perceptron.core.text.phrases import count
from perceptron.lab.actions import tables
from perceptron.lab.lab import Draft, Lab
from perceptron.lab.state import typed_table
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.other_data import plain_label
from perceptron.lab.state.setting_types import InputError, write_number
from perceptron.lab.state.table_import import Source

MOST_ROWS = 200
MOST_COLUMNS = 100


def begin(lab: Lab) -> None:
    """Go on with what was being typed, or else with the data on show if that is small enough."""
    if lab.draft.unused:
        lab.draft.resumed = True
        return
    earlier = lab.draft.replaced
    lab.draft = _copy_of_data(lab) or _blank()
    if earlier and earlier.unused:
        lab.draft.replaced = earlier


def start_over(lab: Lab) -> None:
    """Set an unfinished table aside for the data on show."""
    if not (copy := _copy_of_data(lab)):
        raise InputError("The table on show is too large for the grid. Clear gives an empty one.")
    _replace(lab, copy)
    lab.tell(focus="cell-1-0")


def clear(lab: Lab) -> None:
    _replace(lab, _blank())


def bring_back(lab: Lab) -> None:
    if lab.draft.replaced:
        lab.draft = lab.draft.replaced
        lab.tell(focus="cell-1-0")


def cell(lab: Lab, row: int, column: int, value: str) -> None:
    _put(lab, row, column, [[value]])


def paste(lab: Lab, row: int, column: int, value: str) -> None:
    """Several cells spread right and down, as in a spreadsheet."""
    block = typed_table.pasted_block(value)
    are_points = [typed_table.holds_a_point(cells) for cells in block[:2]]
    if row == 0 and are_points[:1] == [True]:
        row = 1
    elif row == 1 and are_points == [False, True]:
        row = 0
    _put(lab, row, column, block)
    if block and lab.draft.cells:
        lab.tell(focus=f"cell-{row}-{column}")


def add_feature(lab: Lab) -> None:
    if lab.draft.cells:
        _make_room(lab.draft, 0, len(lab.draft.cells[0]) + 1)


def use(lab: Lab) -> None:
    """The grid stays open until every row of it can be used."""
    draft = lab.draft
    if not draft.cells or not typed_table.filled(draft.cells)[1]:
        raise InputError("Type at least one point: its features, then its label.")
    queried, advice = draft.marked, ""
    draft.marked = typed_table.faults(draft.cells)
    if not draft.marked and (lone := typed_table.lone_labels(draft.cells)) != queried:
        draft.marked, advice = lone, " If that is meant, press the button again."
    if draft.marked:
        (row, column), first = next(iter(draft.marked.items()))
        others = len(draft.marked) - 1
        more = f" See also the {count(others, 'other marked cell')}." if others else ""
        lab.tell(focus=f"cell-{row}-{column}")
        raise InputError(first + more + advice)
    cells = typed_table.cells_of(draft.cells)
    features = tuple(range(len(cells.declared) - 1))
    asked = Choices(label=len(features), features=features, typed=True, lone=True)
    source = Source("Typed table")
    revises = draft.copy_of is dataset_of(lab.scene)
    draft.replaced = None
    tables.begin(lab, tables.Request(source, asked, cells, revises=revises))


def _blank() -> Draft:
    return Draft([["x₁", "x₂", "label"], *([""] * 3 for _ in range(5))])


def _copy_of_data(lab: Lab) -> Draft | None:
    """The data on show as a grid to edit, or None if it is too large."""
    data = dataset_of(lab.scene)
    if len(data.y) > MOST_ROWS + len(lab.scene.edits) or data.width >= MOST_COLUMNS:
        return None
    _, X, y = edited(data, lab.scene.edits)
    if len(y) > MOST_ROWS or X.size > 5 * MOST_ROWS:
        return None
    names = [plain_label(name) for name in data.class_names]
    labels = [names[int(label)] if names else write_number(label) for label in y]
    rows = [[*map(write_number, x), label] for x, label in zip(X, labels, strict=True)]
    draft = Draft([[*data.feature_names, data.label_name], *rows], copy_of=data)
    _make_room(draft, len(rows), data.width + 1)
    return draft


def _replace(lab: Lab, fresh: Draft) -> None:
    """A grid that nothing was typed in never takes the place of the one kept to bring back."""
    old = lab.draft
    if old.cells and (old.unused or old.replaced or typed_table.filled(old.cells)[1]):
        fresh.replaced = old.replaced or old
    lab.draft = fresh


def _put(lab: Lab, row: int, column: int, block: typed_table.Grid) -> None:
    draft = lab.draft
    if not draft.cells or not block:
        return
    _make_room(draft, row + len(block) - 1, column + max(map(len, block)))
    for cells, given in zip(draft.cells[row:], block, strict=False):
        cells[column : column + len(given)] = given
    if draft.marked:
        wrong = typed_table.faults(draft.cells) or typed_table.lone_labels(draft.cells)
        draft.marked = {place: why for place, why in draft.marked.items() if place in wrong}
    draft.unused, draft.replaced = True, None
    lab.tell(draft=draft.cells)


def _make_room(draft: Draft, last_row: int, width: int) -> None:
    """New columns go before the label's, and there is always an empty row to go on with."""
    if last_row > MOST_ROWS or width > MOST_COLUMNS:
        raise InputError(
            f"That would take the grid past its limit of {MOST_ROWS} rows and {MOST_COLUMNS}"
            " columns, so nothing was changed. Close it, and paste onto the page instead."
        )
    if (more := width - len(draft.cells[0])) > 0:
        draft.cells = [[*cells[:-1], *[""] * more, cells[-1]] for cells in draft.cells]
        draft.marked = {}
    missing = min(last_row + 1, MOST_ROWS) + 1 - len(draft.cells)
    draft.cells += [[""] * len(draft.cells[0]) for _ in range(missing)]
