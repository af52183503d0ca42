"""What a teacher has in the marking dialog. It lasts until the page is closed or reloaded."""

from dataclasses import dataclass, field

from perceptron.lab.exercises.exercise import Exercise
from perceptron.lab.marking.gathering import Pile
from perceptron.lab.marking.marks import Marks


@dataclass
class Desk:
    exercise: Exercise | None = None
    """The teacher's copy."""
    pile: Pile = field(default_factory=Pile)
    marks: Marks | None = None
    first: int = 0
    """The first row of the table on show."""
    student: int | None = None
    """The row whose work is on show."""
