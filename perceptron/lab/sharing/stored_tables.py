"""Tables too large for a link. The page keeps them on the device until the user deletes them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from perceptron.core.data.dataset import Dataset
from perceptron.core.text.phrases import count
from perceptron.lab.sharing import inline_table, scene_file


class Entry(NamedTuple):
    about: str
    safe: bool
    """Whether the browser took it. If not, it lasts only until the page is closed or reloaded."""


@dataclass
class StoredTables:
    entries: dict[str, Entry] = field(default_factory=dict)
    """By key, as the page last listed them."""
    abouts: dict[str, str] = field(default_factory=dict)
    """How each has been listed, for one that is stored again after another tab deleted it."""
    persistent: bool = False
    """Whether the browser has promised not to clear them."""
    sent: str = ""
    """The key of a table that is on its way to the page."""
    provisional: str = ""
    """The key of a table that only the open preview has used. Its next version replaces it."""
    deleting: str = ""
    """The key of the table that the user has asked to delete, and has yet to confirm."""

    def lacks(self, data: Dataset | None) -> bool:
        """Whether this table needs storing, and has not been handed over."""
        key = key_if_stored(data)
        return bool(key) and key not in self.entries and key != self.sent


def key_if_stored(data: Dataset | None) -> str:
    """The table's key, or nothing if a link can hold it."""
    return scene_file.key_of(data) if data and inline_table.overflow(data) else ""


def about(data: Dataset) -> str:
    size = f"{count(len(data.y), 'row')}, {count(data.width, 'feature')}"
    return f"{data.title or data.label_name} ({size})"
