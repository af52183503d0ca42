"""The per-user cache: folders that are named by their inputs and appear whole or not at all."""

import gzip
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

KEEP_UNUSED_SECONDS = 30 * 24 * 3600


def digest(*parts: str | bytes | Mapping[str, bytes]) -> str:
    """A short name that changes whenever any part does. A mapping is a set of named files."""
    whole = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            part = digest(*(item for file in sorted(part.items()) for item in file))
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:16]


def home() -> Path:
    """The cache's folder, outside any checkout."""
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(base) if base else Path.home() / ".cache").resolve() / "perceptron-lab" / "build"


def folder(name: str, make: Callable[[Path], object]) -> Path:
    """The cached folder called `name`. If it is absent, `make` fills an empty one.

    Builds that race each make their own copy, and the first to finish supplies it.
    """
    target = home() / name
    if target.is_dir():
        with suppress(OSError):  # A read-only cache is still usable.
            target.touch()
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="partial-", dir=target.parent) as scratch:
        made = Path(scratch, name)
        made.mkdir()
        make(made)
        try:
            made.rename(target)
        except OSError:
            if not target.is_dir():
                raise
    return target


def gzipped(content: bytes) -> bytes:
    """The content, compressed once for all builds."""

    def compress(into: Path) -> None:
        (into / "pack").write_bytes(gzip.compress(content, mtime=0))

    return (folder(f"pack-{digest(content)}", compress) / "pack").read_bytes()


def prune() -> None:
    """Forget what no build has used for a month."""
    for entry in home().iterdir():
        with suppress(OSError):  # Another build may be pruning too.
            if time.time() - entry.stat().st_mtime > KEEP_UNUSED_SECONDS:
                # Renamed first, so an interruption can't leave half an entry under its own name.
                shutil.rmtree(entry.rename(entry.with_name(f"expired-{entry.name}")))
