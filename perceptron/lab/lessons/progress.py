"""How far the user has got in the lessons. The device keeps the answers and what is done."""

from dataclasses import dataclass, field

from perceptron.lab.state.scene import Scene

Place = tuple[int, int]
"""A lesson's number and a page's id."""


@dataclass
class Progress:
    marks: dict[str, int] = field(default_factory=dict)
    """As the device stores them: "answer 8.1" is the answer chosen there, and "done 8.1" is 1."""
    left: dict[Place, Scene] = field(default_factory=dict)
    """Each page as it was left during this visit."""

    def recall(self, stored: object) -> None:
        """Take what the device remembers, less anything that is damaged."""
        if isinstance(stored, dict):
            self.marks = {k: v for k, v in stored.items() if type(v) is int and 0 < v <= 9}

    def get(self, kind: str, place: Place) -> int:
        return self.marks.get(_key(kind, place), 0)

    def note(self, kind: str, place: Place, value: int) -> dict[str, int]:
        """Make a mark. Returns what the device has yet to store."""
        if not value or value == self.get(kind, place):
            return {}
        self.marks[_key(kind, place)] = value
        return {_key(kind, place): value}


def _key(kind: str, place: Place) -> str:
    return f"{kind} {place[0]}.{place[1]}"
