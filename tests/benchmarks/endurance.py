"""Python's heap through a long lecture."""

from tests.browser.heap import heap_bytes, lecture


def endurance(rig):
    yield "After", "heap, MB"
    with rig.page("lab/", heap=True, window={"width": 390, "height": 560}) as page:
        for changes, frames in ((24, 20), (200, 100)):
            lecture(page, changes, frames)
            yield f"{changes * frames:,} frames, {changes} changes of view", heap_bytes(page) / 1e6
