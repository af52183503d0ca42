"""Joining a script to all that it imports, with esbuild and the packages in package-lock.json."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from perceptron.site import cache, runtime, tools, under_node
from perceptron.site.project import Project
from perceptron.site.report import progress

SCRIPT = under_node.HERE / "bundle.mjs"


def bundle(entry: str, static: Mapping[str, bytes], project: Project) -> bytes:
    """The module `entry`, one of the `static` files, as one module that imports nothing."""
    packages = _packages(project)
    scripts = {name: content for name, content in static.items() if name.endswith(".js")}

    def make(into: Path) -> None:
        with tempfile.TemporaryDirectory(dir=into) as scratch:
            for name, content in (scripts | {"package.json": b'{"type": "module"}'}).items():
                file = Path(scratch, name)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            paths = [into / "bundle.js", packages, runtime.fetch()]
            command = [*tools.node(), str(SCRIPT), entry, *map(str, paths)]
            tools.run(command, f"static/{entry} was not bundled", cwd=Path(scratch), whole=True)

    key = cache.digest(entry, scripts, packages.name, runtime.VERSION, SCRIPT.read_bytes())
    return (cache.folder(f"bundle-{key}", make) / "bundle.js").read_bytes()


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
