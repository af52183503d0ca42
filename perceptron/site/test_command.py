"""`python3 build.py test`: set up what the checks need, then run them all.

Standard library only, because it runs before anything is installed.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from perceptron.site import tools
from perceptron.site.report import BuildError

WORKERS = 2

Command = Sequence[str | Path]


def run(root: Path, pytest_args: list[str]) -> int:
    """Run lint, types and tests (given `pytest_args`, only pytest) and return an exit status."""
    try:
        tools.node()
        (npm,) = tools.npm()
        python = _python_environment(root)
        _node_modules(root, npm)
        _browser(python)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1

    pytest: Command = [python, "-m", "pytest"]
    if pytest_args:
        return subprocess.call([*pytest, *pytest_args], cwd=root)

    checks: dict[str, Command] = {
        "Python lint": [python, "-m", "ruff", "check"],
        "Python format": [python, "-m", "ruff", "format", "--check"],
        "Python imports": [python.with_name("lint-imports"), "--no-cache"],
        "Python types": [python, "-m", "mypy"],
        "JavaScript lint and format": [npm, "run", "--silent", "lint"],
        "JavaScript types": [npm, "run", "--silent", "types"],
        # The slow browser tests come first, and without stealing one worker would get them all.
        "Tests": [*pytest, f"--numprocesses={WORKERS}", "--dist=worksteal"],
    }
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call(command, cwd=root) != 0:
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}." if failed else "\nAll checks passed.")
    return 1 if failed else 0


def installed_chromium() -> str | None:
    """The Chromium on PATH, if there is one. Without it, the tests use Playwright's own."""
    return shutil.which("chromium")


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _python_environment(root: Path) -> Path:
    """The interpreter in .venv, which is made afresh whenever the pinned packages change."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    folder = root / ".venv"
    python = python_in(folder)
    stamp, wanted = folder / ".installed", "\n".join([sys.version, *packages])
    if not (python.exists() and _holds(stamp, wanted)):
        print("Installing the Python test tools into .venv …", flush=True)
        if not python.exists() or Path(sys.prefix).resolve() != folder.resolve():
            _require(
                [sys.executable, "-m", "venv", "--clear", folder],
                "Python could not make .venv; on Debian or Ubuntu, install python3-venv.",
            )
        _require(
            [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages],
            "pip could not install the test tools; check that it can reach a package index.",
        )
        stamp.write_text(wanted, encoding="utf-8")
    return python


def _node_modules(root: Path, npm: str) -> None:
    stamp = root / "node_modules" / ".installed"
    wanted = (root / "package-lock.json").read_text(encoding="utf-8")
    if not _holds(stamp, wanted):
        print("Installing the JavaScript checkers into node_modules …", flush=True)
        _require(
            [npm, "ci", "--no-audit", "--no-fund"],
            "npm could not install the JavaScript checkers; check that it can reach its registry.",
            cwd=root,
        )
        stamp.write_text(wanted, encoding="utf-8")


def _browser(python: Path) -> None:
    if installed_chromium():
        return
    problem = "No browser could be installed for the tests; put `chromium` on PATH and try again."
    if _is_root_on_debian():
        print("Installing Debian's Chromium …", flush=True)
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--yes"]
        _require([*apt, "update"], problem)
        _require([*apt, "install", "chromium"], problem)
    else:
        _require([python, "-m", "playwright", "install", "chromium"], problem)


def _is_root_on_debian() -> bool:
    """Ubuntu doesn't count: its chromium package is only a stub for a snap."""
    release = Path("/etc/os-release")
    is_debian = release.exists() and "ID=debian" in release.read_text(encoding="utf-8").split()
    return is_debian and os.geteuid() == 0


def _holds(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text(encoding="utf-8") == text


def _require(command: Command, problem: str, cwd: Path | None = None) -> None:
    if subprocess.call(command, cwd=cwd) != 0:
        raise BuildError(problem)
