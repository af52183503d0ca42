"""The list of tables that this device keeps."""

from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, button, element
from perceptron.lab.sharing.stored_tables import Entry, key_if_stored

PERSISTENT = "The browser has agreed to keep these until you delete them."
AT_RISK = (
    "The browser may clear these when it is short of space, and Safari does after seven days"
    " without a visit. A scene file, from Share, is a copy that lasts."
)


def read(lab: Lab, out: Readouts) -> None:
    stored, in_use = lab.stored, key_if_stored(lab.scene.own)
    rows = (
        _row(key, entry, in_use=key == in_use, deleting=key == stored.deleting)
        for key, entry in stored.entries.items()
    )
    out.content("stored-tables", *rows)
    out.content("stored-outlook", PERSISTENT if stored.persistent else AT_RISK)
    out.flag(stored_tables=stored.entries)


def _row(key: str, entry: Entry, *, in_use: bool, deleting: bool) -> Node:
    about = entry.about or f"Table {key[:6]}"
    parts: list[Node] = [element("span", about if entry.safe else f"{about}: not stored")]
    if in_use:
        parts.append(element("b", "In use"))
    elif deleting:  # A double click on Delete lands on the second of these.
        parts += [
            button("Delete for good", "stored.delete"),
            button("Keep it", "stored.ask_to_delete"),
        ]
    else:
        parts.append(button("Open", "stored.reopen", key, aria_label=f"Open {about}"))
        parts.append(button("Delete", "stored.ask_to_delete", key, aria_label=f"Delete {about}"))
    return element("li", *parts)
