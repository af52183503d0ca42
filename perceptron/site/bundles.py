"""Joining scripts and styles to what they import, with esbuild and package-lock.json's packages."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from perceptron.site import cache, runtime, tools, under_node
from perceptron.site.project import Project, read_all
from perceptron.site.report import progress

SCRIPT = under_node.HERE / "bundle.mjs"


def bundle(entries: list[str], static: Mapping[str, bytes], project: Project) -> dict[str, bytes]:
    """The `entries`, which are among the `static` files, each joined to what it imports.

    A lone entry gives one file. Several give more: what they share, and what they load on demand.
    """
    packages = _packages(project)

    def make(into: Path) -> None:
        with tempfile.TemporaryDirectory(dir=into) as scratch:
            for name, content in {**static, "package.json": b'{"type": "module"}'}.items():
                file = Path(scratch, name)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            paths = [into, packages, runtime.fetch()]
            command = [*tools.node(), str(SCRIPT), *map(str, paths), *entries]
            tools.run(command, "The page's files were not bundled", cwd=Path(scratch), whole=True)

    key = cache.digest(*entries, static, packages.name, runtime.VERSION, SCRIPT.read_bytes())
    return read_all(cache.folder(f"bundle-{key}", make))


def licences(project: Project) -> bytes:
    """The licences of the packages that may be in a bundle, each under its package's name."""
    modules = _packages(project) / "node_modules"
    files = sorted([*modules.glob("*/LICENSE*"), *modules.glob("@*/*/LICENSE*")])
    names = {file.parent.relative_to(modules).as_posix(): file for file in files}
    return b"\n\n".join(
        f"{name}\n\n".encode() + file.read_bytes()
        for name, file in names.items()
        if "esbuild" not in name
    )


def _packages(project: Project) -> Path:
    """A folder in the cache with node_modules. npm checks each package against the lock file."""
    lists = {
        name: (project.page / name).read_bytes() for name in ("package.json", "package-lock.json")
    }

    def make(into: Path) -> None:
        progress("Fetching the bundler and the code editor...")
        for name, content in lists.items():
            (into / name).write_bytes(content)
        options = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        tools.run([*tools.npm(), "ci", *options], "npm could not download them", cwd=into)

    return cache.folder(f"npm-{cache.digest(lists)}", make)
