"""The project's own files, in a checkout or in the installed package."""

from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
REHEARSED = ("site/tour.py", "site/poster.py")
"""Parts of the build that run beside the app, in Pyodide."""


@dataclass(frozen=True)
class Project:
    """`page` holds index.html, app.py and static/; `package` is the perceptron package."""

    page: Path
    package: Path

    @classmethod
    def here(cls) -> "Project":
        """The project that this code is part of."""
        installed = PACKAGE / "site" / "page"
        return cls(installed if installed.is_dir() else PACKAGE.parent, PACKAGE)

    def python(self) -> dict[str, bytes]:
        """The Python that runs in Pyodide, with its data files."""
        return {"app.py": (self.page / "app.py").read_bytes()} | {
            f"perceptron/{name}": (self.package / name).read_bytes()
            for name in names_in(self.package)
            if not name.startswith("site/") or name in REHEARSED
        }

    def static(self) -> dict[str, bytes]:
        """The scripts, styles and pictures."""
        return read_all(self.page / "static")


def names_in(folder: Path) -> list[str]:
    """Every file's path from the folder, sorted, apart from hidden files and editors' backups."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(
        path.as_posix()
        for path in paths
        if not any(part.startswith(".") or part.endswith("~") for part in path.parts)
        and "__pycache__" not in path.parts
    )


def read_all(folder: Path) -> dict[str, bytes]:
    """Path from the folder -> content."""
    return {name: (folder / name).read_bytes() for name in names_in(folder)}
