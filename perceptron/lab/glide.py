"""An update in motion: the picture's weights travel to those that the scene already has."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron.figures.subject import Subject

LONGEST = 0.4
"""Seconds that a glide takes, unless Play is about to take another stride."""
SHARE_OF_STRIDE = 0.6
"""How much of the time between two strides of Play is spent moving."""
FASTEST = 5
"""Strides a second. Above this, Play jumps from each to the next."""
FIRST_FRAME = 1 / 60


def seconds_at(speed: float) -> float:
    """How long each stride's glide takes while Play goes at this speed."""
    return min(LONGEST, SHARE_OF_STRIDE / speed) if speed <= FASTEST else 0.0


@dataclass
class Glide:
    start: Subject
    end: Subject
    seconds: float
    elapsed: float = FIRST_FRAME

    def subject(self) -> Subject | None:
        """What to draw now, or None once the weights have arrived or if they don't move."""
        start, end = self.start, self.end
        old, new = start.model.movable, end.model.movable
        if self.elapsed >= self.seconds or old is None or new is None:
            return None
        change = new - old
        if not change.any() or not np.isfinite(change).all():
            return None
        time = self.elapsed / self.seconds
        eased = time * time * (3 - 2 * time)
        model = end.model.moved_to(old + eased * change)
        # Back shows the update that it takes away, shrinking.
        later = end if end.step > start.step else start
        return replace(later, model=model, pocket=end.pocket, destination=end)
