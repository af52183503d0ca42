"""Which rows are data, and what the columns are called."""

from collections import Counter
from typing import NamedTuple

from perceptron.core.slices import ROWS_PER_STEP, Steps
from perceptron.core.tables.choices import Question
from perceptron.core.tables.formats.cells import Cells, Row, check_size
from perceptron.core.tables.inference import vocabulary
from perceptron.core.tables.inference.header import find_layout, header_names, is_heading, is_remark
from perceptron.core.text import phrases

MOST_SUMMARY_ROWS = 6


class Body(NamedTuple):
    rows: list[Row]  # each at least as long as `headings`
    numbers: list[int]  # those rows' numbers in the file
    has_header: bool
    headings: Row  # as written, and "" where there is none
    titles: list[int]  # the numbers of rows of text among the data
    has_blocks: bool  # one of them opens as a row above the data does: `Class B` after `Class A`
    short: list[int]  # the numbers of rows with too few cells
    overlong: list[int]  # and of those left out for having too many
    notes: list[str]
    questions: list[Question]


def find_body(cells: Cells, has_header: bool | None) -> Steps[Body]:
    width, header, start, indent, all_numbers = find_layout(cells, has_header)
    names = [] if header is None else cells.rows[header]
    is_wordy = sum(any(map(str.isalpha, name)) for name in names) > 1
    openings = {row[0].lower() for row in cells.rows[:start]}
    data, titles, overlong, has_blocks = {}, [], [], False
    for i in range(start, len(cells.rows)):
        row, number = cells.rows[i], cells.row_numbers[i]
        is_header_again = is_wordy and row == names  # as where two files were joined
        if is_remark(row) or is_header_again or (all_numbers and is_heading(row, openings)):
            titles.append(number)
            has_blocks |= row != names and row[0].isalpha() and row[0].lower() in openings
        elif any(row[width:]):
            overlong.append(number)
        else:
            data[number] = row
        if i % ROWS_PER_STEP == 0:
            yield i / len(cells.rows)
    summaries = [] if cells.declared else _take_summaries(data)
    if not data:
        raise ValueError(f"The table has {phrases.count(width, 'column')} but no rows of data.")

    above = [number for i, number in enumerate(cells.row_numbers[:start]) if i != header]
    named = [] if header is None else [cells.row_numbers[header]]
    counts, questions, (first, top), *rest = [], [], *data.items()
    if names and _counts(names, len(data), width):
        counts, named, names = named, [], []
    elif not (names or cells.declared) and has_header is None and _counts(top, len(rest), width):
        # It is no point if it lacks its columns' decimals, or has a label that no other row has.
        *features, labels = list(zip(*(row for _, row in rest), strict=False)) or [()]
        is_new = top[width - 1] not in labels and 1 < len(set(labels)) <= len(labels) / 2
        if is_new or any(all("." in cell for cell in column) for column in features):
            counts = [first]
            del data[first]
        elif len(rest) > 3:
            questions = [Question(f"Row {first} may only count the rows and columns.", "header")]
    check_size(len(data), width)

    findings = {
        "Took the column names from {}.": named,
        "Skipped {}: it counts the rows and columns.": counts,
        "Skipped {}: text that is not data, such as a title, units or a comment.": above + titles,
        "Skipped {}: totals or averages.": summaries,
        f"Left out {{}}: more cells than the table's {width} columns.": overlong,
    }
    notes = [text.format(phrases.rows(found)) for text, found in findings.items() if found]
    written = header_names(names) if names else [each.name for each in cells.declared]
    if not written:
        notes.append("There is no header, so the columns are numbered.")
    headings = ([""] * indent + written + [""] * width)[:width]
    short = [number for number, row in data.items() if len(row) < width]
    data |= {number: (data[number] + [""] * width)[:width] for number in short}
    titles = [number for number in titles if number < next(reversed(data))]
    rows, headed = list(data.values()), bool(written or counts)
    return Body(
        rows, list(data), headed, headings, titles, has_blocks, short, overlong, notes, questions
    )


def column_names(headings: Row) -> list[str]:
    """Never empty, and never the same twice."""
    names = [heading or f"column {j}" for j, heading in enumerate(headings, 1)]
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} (column {j})" for j, name in enumerate(names, 1)]


def _counts(row: Row, height: int, width: int) -> bool:
    """Whether the row starts by giving the size of the table below it, as in `150 4 3`."""
    sizes = row[:4]
    if height < 3 or str(height) not in sizes or any("." in cell for cell in row):
        return False
    sizes.remove(str(height))
    return str(width) in sizes or str(width - 1) in sizes


def _take_summaries(data: dict[int, Row]) -> list[int]:
    """Remove the rows at the very end that say "Total" or "Mean" where no row of data does."""
    words = vocabulary.TOTALS | vocabulary.STATISTICS if len(data) > 10 else vocabulary.TOTALS
    taken: list[int] = []
    while len(taken) < MOST_SUMMARY_ROWS and len(data) > 2:
        if not any(
            not words.isdisjoint(vocabulary.words_of(cell))
            and len(vocabulary.words_of(cell)) <= 2
            and sum(row[j : j + 1] == [cell] for row in data.values()) == 1
            for j, cell in enumerate(next(reversed(data.values())))
        ):
            break
        taken.insert(0, data.popitem()[0])
    return taken
