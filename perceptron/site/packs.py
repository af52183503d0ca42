"""Sorting Python's files into packs: a few for the start, and the rest on demand.

A pack is its files end to end, gzipped. The index gives their paths and sizes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from perceptron.site import cache, dependencies
from perceptron.site.rehearsal import Rehearsal

# Only the build runs these.
BUILD_ONLY = "/app/perceptron/site/"
# Packages large enough to be worth a pack of their own.
LARGE = {"numpy", "matplotlib", "PIL", "python_calamine"}


@dataclass(frozen=True)
class Pack:
    """Files that are downloaded together."""

    name: str
    sizes: dict[str, int]  # Path -> length, in the order of the content.
    content: bytes


def origin(path: str) -> str:
    """Whose file this is. Origins never share a pack, so a release replaces only its own."""
    if path.startswith("/app/"):
        return "lab"
    package = re.search(r"/site-packages/([^/]+)", path)
    if package is None:
        return "python"
    return package[1].lower() if package[1] in LARGE else "packages"


def plan(paths: Iterable[str], stages: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """Pack name -> paths. A file goes with the first stage to open it, or else with the rest."""
    first: dict[str, str] = {}
    for stage, opened in stages.items():
        for path in opened:
            first.setdefault(path, re.sub(r"\W+", "_", stage))
    packs = defaultdict(list)
    for path in sorted(path for path in paths if not path.startswith(BUILD_ONLY)):
        packs[f"{first.get(path, 'rest')}-{origin(path)}"].append(path)
    return dict(packs)


def make(libraries: Path, rehearsal: Rehearsal) -> list[Pack]:
    """Every file that Python can open in the browser, packed."""
    files = {
        f"{mount}/{file.relative_to(folder).as_posix()}": file
        for mount, folder in [(dependencies.MOUNT, libraries / "lib"), ("/app", rehearsal.app)]
        for file in folder.rglob("*")
        if file.is_file()
    }
    return [
        _pack(name, {path: files[path].read_bytes() for path in paths})
        for name, paths in plan(files, rehearsal.stages).items()
    ]


def _pack(name: str, files: Mapping[str, bytes]) -> Pack:
    content = cache.gzipped(b"".join(files.values()))
    return Pack(name, {path: len(file) for path, file in files.items()}, content)
