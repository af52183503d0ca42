"""What a teacher has in the marking dialog. The tab keeps it, for a reload."""

from contextlib import suppress
from dataclasses import dataclass, field

from perceptron.lab.exercises import formats
from perceptron.lab.exercises.exercise import Exercise
from perceptron.lab.marking.class_marks import Marks
from perceptron.lab.marking.gathering import Found, Pile
from perceptron.lab.state.setting_types import InputError


@dataclass
class MarkingDialog:
    exercise: Exercise | None = None
    """The teacher's copy."""
    pile: Pile = field(default_factory=Pile)
    marks: Marks | None = None
    first: int = 0
    """The first row of the table on show."""
    student: int | None = None
    """The row whose work is on show."""

    def to_keep(self) -> object:
        """The hand-ins, and no marks: those are worked out again."""
        return self.exercise and [formats.pack(self.exercise), self.pile.size, self.pile.found]

    @classmethod
    def from_kept(cls, kept: object) -> "MarkingDialog":
        """An empty one, if what was kept is damaged."""
        match kept:
            case [str(exercise), int(size), list(rows)]:
                with suppress(InputError, TypeError):
                    found = [Found(*map(str, row)) for row in rows]
                    return cls(formats.unpack(exercise), Pile(found, size))
        return cls()
