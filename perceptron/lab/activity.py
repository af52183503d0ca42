"""What is under way around the scene. After a failure, all of it is thrown away together."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from perceptron.core.arrays import Floats
from perceptron.figures.drawing.grips import Grip
from perceptron.lab.glide import Glide
from perceptron.lab.player import Player
from perceptron.lab.state.long_lists import Picker

if TYPE_CHECKING:
    from perceptron.lab.actions.tables import Request
    from perceptron.lab.by_hand.turn import Entry
    from perceptron.lab.state.scene import Scene
    from perceptron.lab.state.table_import import Reading


WAITING = -1.0
"""What a job yields in place of its progress, until the page has answered it."""


class Hold(NamedTuple):
    """A pointer that is down."""

    canvas: str
    grip: Grip | None
    start: Floats
    slop: float
    """How far it may wander and still be a tap. Negative once it has become a drag."""
    reach: float
    """How near to a point a tap must be to select it."""


class Message(NamedTuple):
    """What went wrong. It stays until the user does something else."""

    text: str = ""
    field: str = ""
    """The setting whose field it is about."""
    held_back: bool = False
    """Whether it waits for the user to leave the field, since they may not have finished."""


class Sandboxed(NamedTuple):
    """The user's code, while it runs in the sandbox."""

    conversation: Generator[Any, Any, None]
    ticket: int
    """Names the question that it waits for an answer to."""
    steps: int


@dataclass
class Activity:
    player: Player = field(default_factory=Player)
    glide: Glide | None = None
    gesture: object = None
    """Names the drag or the spell of typing that the current action is part of."""
    hold: Hold | None = None
    pinch: tuple[float, float, float] = (0.0, 0.0, 1.0)
    message: Message = field(default_factory=Message)
    job: Iterator[float] | None = None
    """Long work, such as reading a file. It yields its progress, from 0 to 1."""
    progress: float = 0.0
    answers: dict[int, bytes] = field(default_factory=dict)
    """What the page has sent the job, by the ticket that it asked with."""
    sandboxed: Sandboxed | None = None
    checked: "Scene | None" = None
    """The scene of the last check of the user's code, which may have opened other data."""
    exporting: dict[str, str] = field(default_factory=dict)
    """The user's choices for saving a picture."""
    copied: tuple[str, str] = "", ""
    """The trace as it was copied from the open dialog, and which steps that lists."""
    reading: "Reading | None" = None
    """A table whose preview is on show."""
    request: "Request | None" = None
    """The table that the job is reading."""
    entry: "Entry | None" = None
    """What the user has entered for the step that is their turn."""
    picker: Picker = field(default_factory=Picker)
    dialog: str = ""

    news: dict[str, Any] = field(default_factory=dict)
    """Things to tell the page once, in the next reply."""
    parcel: bytes | memoryview | None = None
    """Bytes that go with them."""
    sent: dict[str, Any] = field(default_factory=dict)
    """The readouts as the page has them."""
    unread: int = 0
    """How many replies in a row have gone without readouts."""
