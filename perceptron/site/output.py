"""Writing a site into a folder, without ever removing a file that the build did not put there."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from perceptron.site.report import BuildError

LEDGER = ".perceptron-lab"  # The files that a build wrote, one a line.
PARTIAL = ".partial-"
SINGLE_FILE_MARK = b'<script type="text/plain" id="packs/index-'


def check(out: Path) -> None:
    """Refuse a folder that holds someone else's files."""
    if not out.exists() or (out / LEDGER).is_file():
        return
    if not out.is_dir() or any(not file.name.startswith(PARTIAL) for file in out.iterdir()):
        raise BuildError(
            f"{out} is not empty and was not made by this build, so it was left alone."
        )


def check_single_file(file: Path) -> None:
    """Refuse to write over anything but an earlier single file."""
    if file.exists() and not (file.is_file() and SINGLE_FILE_MARK in file.read_bytes()):
        raise BuildError(f"{file} exists and was not made by this build, so it was left alone.")


def write(out: Path, files: Mapping[str, bytes]) -> None:
    """Make the folder hold these files, written in order, and drop those of earlier builds.

    Each file appears whole, and old ones go last, so an interruption leaves a working site.
    """
    check(out)
    ledger = out / LEDGER
    earlier = set(ledger.read_text("utf-8").splitlines()) if ledger.exists() else set()
    replace(ledger, _lines(earlier | set(files)))
    for name, content in files.items():
        replace(out / name, content)
    for name in earlier - set(files):
        _remove(out.resolve(), name)
    replace(ledger, _lines(files))


def _lines(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in sorted(names)).encode()


def replace(file: Path, content: bytes) -> None:
    """Write a file, which appears whole or not at all."""
    if file.is_file() and file.read_bytes() == content:
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{PARTIAL}{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def _remove(out: Path, name: str) -> None:
    file = (out / name).resolve()
    if out in file.parents:
        file.unlink(missing_ok=True)
        with suppress(OSError):  # Stops at the first folder that still holds something.
            for folder in file.parents[: file.parents.index(out)]:
                folder.rmdir()
