"""The user's points and tables as they were left, for when that data is chosen again."""

from perceptron.core.data.dataset import Dataset
from perceptron.lab.sharing.links import MissingTableError, read_link, write_link
from perceptron.lab.sharing.stored_tables import key_if_stored
from perceptron.lab.state.scene import Scene

LAST_TABLE = "own"


class LeftBehind:
    def __init__(self) -> None:
        self.links: dict[str, str] = {}
        """By a built-in set's name, a stored table's key, or `LAST_TABLE`. The tab keeps a copy."""
        self._last_table: Scene | None = None

    def leave(self, scene: Scene) -> None:
        """Built-in data that has no edits is forgotten, so that it opens afresh."""
        if scene.own:
            self._last_table = scene
            self.links[key_if_stored(scene.own) or LAST_TABLE] = write_link(scene)
        elif scene.edits:
            self.links[scene.data] = write_link(scene)
        else:
            self.links.pop(scene.data, None)

    def get(self, name: str, table: Dataset | None = None) -> Scene | None:
        """A stored table's scene needs that `table`."""
        if name == LAST_TABLE and self._last_table:
            return self._last_table
        try:
            return read_link(self.links[name], table)[0] if name in self.links else None
        except MissingTableError:
            return None
