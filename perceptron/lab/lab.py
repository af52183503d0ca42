"""One visitor's lab: the scene, and whatever is under way around it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from perceptron.core.arrays import Floats
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.subject import Subject
from perceptron.lab.canvases import Picture, Stage
from perceptron.lab.player import Player
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state import point_edits
from perceptron.lab.state.changes import change, with_neuron
from perceptron.lab.state.derived import subject_of
from perceptron.lab.state.scene import RESTART, REWIND, SETTINGS, Scene
from perceptron.lab.state.undo import History

if TYPE_CHECKING:
    from perceptron.lab.state.table_import import Reading


class Hold(NamedTuple):
    """A pointer that is down."""

    canvas: str
    grip: Grip | None
    start: Floats
    slop: float
    """How far it may wander and still be a tap. Negative once it has become a drag."""


class Lab:
    def __init__(self) -> None:
        self.history = History(read_link("")[0])
        self.player = Player()
        self.stage = Stage()
        self.gesture: object = None
        """Names the drag or the spell of typing that the current action is part of."""
        self.hold: Hold | None = None
        self.pinch = 0.0, 0.0, 1.0
        self.message = ""
        """What went wrong, until the user does something else."""
        self.faulty = ""
        """The field that the message is about."""
        self.job: Iterator[float] | None = None
        """Long work, such as reading a file. It yields its progress, from 0 to 1."""
        self.progress = 0.0
        self.reading: Reading | None = None
        """A table whose preview is on show."""
        self.last_table: Scene | None = None
        """The user's own table as they left it, so that it can be chosen again."""
        self.chapter: object = None
        """The data and lesson that the address last had. Each gets a place in the history."""
        self.draft: list[list[str]] = []
        """The cells of the table being typed."""
        self.drafting = False
        """Whether they hold typing that has not been used yet."""
        self.author = False
        """Whether Share has been opened here. It can't then be hidden from its user."""
        self.dialog = ""
        self.address = ""
        """The page's own, without the link."""
        self.kept = ""
        """The key of the table last given to the page to store."""
        self.outbox: dict[str, Any] = {}
        """Things to tell the page once, in the next reply."""
        self.parcel: bytes | memoryview | None = None
        """Bytes that go with them."""
        self.sent: dict[str, Any] = {}
        """The readouts as the page has them."""
        self._subject: tuple[Scene, Subject] | None = None

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def subject(self) -> Subject:
        if self._subject is None or self._subject[0] is not self.scene:
            self._subject = self.scene, subject_of(self.scene)
        return self._subject[1]

    def advance(self, elapsed: float) -> None:
        """Give training one slice of time."""
        self.history.scene = self.player.work(self.scene, elapsed)
        self._subject = None

    def picture(self, canvas: str) -> Picture:
        return self.stage.picture(canvas, self.scene, self.subject)

    def record(self, scene: Scene) -> None:
        """Go to a scene by a step that can be undone, and that stops training."""
        self.player.stop()
        if scene.data != self.scene.data or scene.own is not self.scene.own:
            self.reading = None
            self.last_table = self.scene if self.scene.own else self.last_table
        self.history.record(scene, self.gesture)

    def apply(self, changes: Change) -> None:
        """Change settings, or the weights or a point as a view's grip asks."""
        scene, values = self.scene, dict(changes)
        if "weights" in values:
            scene = with_neuron(scene, *values.pop("weights"))
        if "point" in values:
            scene = point_edits.moved(scene, *values.pop("point"))
        edited = scene is not self.scene
        scene = change(scene, **values)
        if edited or any(SETTINGS[name].effect in (REWIND, RESTART) for name in values):
            self.record(scene)
        else:
            self.history.scene = scene
