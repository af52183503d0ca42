"""What is on show of a long list of features or weights. None of it is part of the scene."""

from dataclasses import dataclass, field

from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.scene import Scene

FEW = 4
"""Up to so many features, a list needs no filter, All or None."""
MOST_FIELDS, PAGE = 100, 20
"""With more weights than the first, their fields come so many at a time."""


def weight_pages(width: int) -> list[range]:
    """The weights after w₁ and w₂, which are always on show."""
    size = PAGE if width > MOST_FIELDS else MOST_FIELDS
    pages = (range(max(2, start), min(start + size, width)) for start in range(0, width, size))
    return [page for page in pages if page]


@dataclass
class Picker:
    filters: dict[str, str] = field(default_factory=dict)
    """The text typed over the Data tab's "features", and over the "reading"'s."""
    emptied: Scene | None = None
    """The scene in which the last feature was unticked."""
    first_weight: int = 0

    def matching(self, which: str, names: dict[int, str]) -> dict[int, str]:
        wanted = self.filters.get(which, "").strip().casefold() if len(names) > FEW else ""
        return {index: name for index, name in names.items() if wanted in name.casefold()}

    def weights(self, width: int) -> range:
        pages = weight_pages(width) or [range(0)]
        return next((page for page in pages if self.first_weight in page), pages[0])

    def is_emptied(self, scene: Scene) -> bool:
        old = self.emptied
        return bool(old and dataset_of(old) is dataset_of(scene) and old.features == scene.features)
