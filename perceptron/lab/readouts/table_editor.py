"""The grid that a table is typed in."""

from perceptron.lab.lab import Draft, Lab
from perceptron.lab.markup import Node, Readouts, element, table


def read(lab: Lab, out: Readouts) -> None:
    draft = lab.draft
    out.flag(resumed=draft.resumed, replaced=draft.replaced)
    if draft.cells:
        head = ["row", *(f"feature {c}" for c in range(1, len(draft.cells[0]))), "label"]
        out.content("grid", *table(head, (_row(draft, r) for r in range(len(draft.cells)))))


def _row(draft: Draft, r: int) -> Node:
    fields = (element("td", _field(draft, r, c)) for c in range(len(draft.cells[r])))
    return element("tr", element("th", str(r) if r else "name", scope="row"), *fields)


def _field(draft: Draft, r: int, c: int) -> Node:
    what = "label" if c == len(draft.cells[r]) - 1 else f"feature {c + 1}"
    fault = draft.marked.get((r, c), False)
    return element(
        "input",
        type="text",
        id=f"cell-{r}-{c}",
        value=draft.cells[r][c],
        autocomplete="off",
        autocapitalize="off",
        aria_label=f"Row {r}, {what}" if r else f"Name of {what}",
        aria_invalid="true" if fault else False,
        title=fault,
    )
