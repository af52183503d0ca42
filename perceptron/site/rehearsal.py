"""Running the app under Node, to learn what it needs and to draw its opening picture."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from perceptron.site import cache, dependencies, under_node
from perceptron.site.report import progress


@dataclass(frozen=True)
class Rehearsal:
    """What one run of the tour showed."""

    app: Path  # The project, compiled.
    stages: dict[str, list[str]]  # Stage -> the files that it opened, as Python sees them.
    opening: dict[str, str]  # File name -> text, for the page to show before Python starts.


def rehearse(sources: Mapping[str, bytes], libraries: Path) -> Rehearsal:
    """Play `perceptron.site.tour` against `app.handle`, unless these sources have played before."""

    def make(into: Path) -> None:
        progress("Running the lab to see what it loads...")
        for name, content in sources.items():
            file = into / "app" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        # As in the browser, the standard library comes from files and not from an archive.
        no_archive = into / "empty"
        no_archive.touch()
        mounts = {dependencies.MOUNT: libraries / "lib", "/app": into / "app", "/out": into}
        under_node.run("rehearse.py", mounts, "The lab failed during its tour", stdlib=no_archive)

    key = cache.digest(sources, libraries.name, under_node.fingerprint("rehearse.py"))
    folder = cache.folder(f"rehearsal-{key}", make)
    return Rehearsal(folder / "app", **json.loads((folder / "report.json").read_bytes()))
