"""Running Node, npm and pip, with a plain message when one is missing or fails."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from perceptron.site.report import BuildError

OLDEST_NODE = 20


def node() -> list[str]:
    """The command for a recent enough Node."""
    command = _find("node", f"Node.js {OLDEST_NODE} or later")
    version = run([*command, "--version"], "Node.js did not start").strip()
    if int(version.removeprefix("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"The build needs Node.js {OLDEST_NODE} or later, but found {version}.")
    return command


def npm() -> list[str]:
    """The command for npm."""
    return _find("npm", f"npm, which comes with Node.js {OLDEST_NODE} or later")


def pip() -> list[str]:
    """The command for this Python's pip or, in an environment without one, for any other."""
    return [sys.executable, "-m", "pip"] if find_spec("pip") else _find("pip3", "pip")


def run(command: list[str], failure: str, *, cwd: Path | None = None, whole: bool = False) -> str:
    """The command's output. A failure quotes its last line of errors, or the `whole` of them."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        errors = done.stderr.strip() or f"exit status {done.returncode}"
        raise BuildError(f"{failure}:\n{errors}" if whole else f"{failure} ({_gist(errors)}).")
    return done.stdout


def _gist(errors: str) -> str:
    return [line for line in errors.splitlines() if "log" not in line.split()][-1].rstrip(".")


def _find(program: str, description: str) -> list[str]:
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"The build needs {description}, and `{program}` is not on the PATH.")
    return [path]
