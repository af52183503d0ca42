"""The address bar and the browser's history, as far as Python decides them."""

from typing import NamedTuple

from perceptron.core.data.dataset import Dataset
from perceptron.lab.sharing.links import write_link
from perceptron.lab.state.scene import Scene


class Report(NamedTuple):
    """A link for the page to put in the address. See static/address.js."""

    visit: int
    """The visit that it follows from. If the user has gone Back since, it is not for the bar."""
    link: str
    turned: bool
    """Whether it begins a new entry in the history, so that Back returns to the work before."""


class Unopened(NamedTuple):
    """A link whose table is missing. It stays in the address."""

    link: str
    why: str


Place = Scene | str
"""What an entry of the history holds: a scene, or the link of an exercise."""


class Address:
    def __init__(self, scene: Scene) -> None:
        self.site = ""
        """The page's own address, without the link."""
        self.unopened: Unopened | None = None
        self.tables_left: list[Dataset] = []
        """The user's own tables in entries that have been left, until the device has them."""
        self._visit = 0
        self._scene: Place | None = scene
        """The scene of the present entry."""
        self._reported: Place | None = scene
        self._turned = False
        self._copied: Place | None = None
        self._reports: list[Report] = []

    def arrive(self, visit: int, found: Place | Unopened) -> None:
        """The user has gone to an entry of the history, or entered an address."""
        self._leave()
        self._visit, self._reported = visit, None
        if isinstance(found, Unopened):
            self.unopened, self._scene = found, None
        else:
            self.stay(found)

    def follow(self, scene: Place) -> None:
        """Other data, or another lesson, gets an entry of its own."""
        if self.unopened:
            return
        if self._scene is None or _chapter(scene) != _chapter(self._scene):
            self.turn(scene)
        else:
            self.stay(scene)

    def turn(self, scene: Place) -> None:
        """Begin a new entry, and leave the last as its scene was left."""
        self._leave()
        self._turned, self._reported = True, None
        self.stay(scene)

    def copy_entry(self) -> None:
        """Before showing what has no link, so that Back returns from that to the present scene."""
        if self._scene is not None and self._scene is not self._copied:
            self.turn(self._scene)
            self._copied = self._scene

    def stay(self, scene: Place) -> None:
        """Put a scene in the present entry."""
        if isinstance(scene, str) and scene == self._scene:
            scene = self._scene  # So that it isn't reported again.
        self.unopened, self._scene = None, scene

    def reports(self, *, latest: bool) -> list[Report]:
        """Those not yet given to the page, with the present scene's if `latest`."""
        if latest or self._turned:
            self._report()
        reports, self._reports = self._reports, []
        return reports

    def _leave(self) -> None:
        self._report()
        self._copied = None
        if isinstance(self._scene, Scene) and self._scene.own:
            self.tables_left.append(self._scene.own)

    def _report(self) -> None:
        if self._scene is not None and self._scene is not self._reported:
            link = self._scene if isinstance(self._scene, str) else write_link(self._scene)
            self._reports.append(Report(self._visit, link, self._turned))
            self._reported, self._turned = self._scene, False


def _chapter(scene: Place) -> object:
    if isinstance(scene, str):
        return scene.partition("&")[0]
    return scene.lesson or scene.own or scene.data
