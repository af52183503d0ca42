"""What the build tells the person who ran it."""

import sys


class BuildError(Exception):
    """A failure that its message explains in full, so no traceback is shown."""


def progress(message: str) -> None:
    """Announce a step that is slow enough to notice."""
    print(message, file=sys.stderr, flush=True)
