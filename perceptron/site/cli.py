"""The command line of `python3 build.py` and of `perceptron-lab`."""

import argparse
import errno
import re
import subprocess
import sys
from pathlib import Path

from perceptron.site import test_command
from perceptron.site.build import build, build_single_file
from perceptron.site.project import PACKAGE, Project
from perceptron.site.report import BuildError
from perceptron.site.serve import server

USUAL_PORT = 8000


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments[:1] == ["test"]:
            return _test(arguments[1:])
        if arguments[:1] in (["mark"], ["scorm"]):
            return _homework(arguments)
        options = _options(arguments)
        if options.single_file:
            build_single_file(options.single_file, options.site)
            print(f"The lab is in {options.single_file}")
            return 0
        build(options.out)
        if options.command == "serve":
            _serve(options.out, options.port)
        else:
            print(f"The site is in {options.out}")
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Build Perceptron Lab's static site, or build it and serve it on loopback.",
        epilog="`mark` marks a class, and `scorm` packs an exercise for a course platform: see "
        "their --help. In a checkout, `test [pytest arguments]` sets up and runs every check.",
    )
    parser.add_argument("command", nargs="?", choices=["build", "serve"], default="build")
    parser.add_argument(
        "--out",
        type=Path,
        default=(_checkout() or Path()) / "dist",
        metavar="DIR",
        help="where to write the site (default: dist)",
    )
    parser.add_argument(
        "--port", type=_port, help=f"where to serve it (default: {USUAL_PORT}, or any free port)"
    )
    parser.add_argument(
        "--single-file", type=Path, metavar="FILE", help="write the lab as one HTML file instead"
    )
    parser.add_argument(
        "--site", type=_site, metavar="URL", help="a hosted lab, for the single file to link to"
    )
    options = parser.parse_args(arguments)
    if options.single_file and options.command == "serve":
        parser.error("a single file needs no server: open it in a browser")
    if options.site and not options.single_file:
        parser.error("--site goes with --single-file")
    return options


def _homework(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers(dest="command")
    mark = commands.add_parser("mark", description="Mark a class's hand-ins.")
    scorm = commands.add_parser("scorm", description="Write an exercise as a SCORM 1.2 package.")
    for command in (mark, scorm):
        command.add_argument("exercise", metavar="EXERCISE", help="its file, or its link in quotes")
    mark.add_argument(
        "hand_ins", nargs="+", type=Path, metavar="HANDINS", help="files, folders, zips or CSVs"
    )
    mark.add_argument("--out", type=Path, metavar="FILE", help="the CSV file (default: print it)")
    scorm.add_argument("--out", type=Path, metavar="FILE", required=True, help="the zip to write")
    scorm.add_argument(
        "--site", type=_site, metavar="URL", help="a hosted lab to use, in place of a copy inside"
    )
    options = parser.parse_args(arguments)
    try:
        from perceptron.site import homework
    except ModuleNotFoundError as error:
        return _with_packages(arguments, str(error.name))
    if options.command == "mark":
        homework.mark_class(options.exercise, options.hand_ins, options.out)
    else:
        homework.write_scorm(options.exercise, options.out, options.site)
    return 0


def _with_packages(arguments: list[str], missing: str) -> int:
    """Run the command again in the checkout's .venv, which has what this Python lacks."""
    root = _checkout()
    python = root and test_command.python_in(root / ".venv")
    if not (root and python and python.exists()) or Path(sys.prefix) == root / ".venv":
        raise BuildError(
            f"`{arguments[0]}` needs {missing}. Install the lab with `pip install .`, "
            f"and run `perceptron-lab {arguments[0]}`."
        )
    return subprocess.call([python, root / "build.py", *arguments])


def _site(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s#/][^\s#]*", text):
        raise argparse.ArgumentTypeError("an address begins with https:// and has no # or space")
    return text


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _checkout() -> Path | None:
    return PACKAGE.parent if Project.here().page == PACKAGE.parent else None


def _test(pytest_arguments: list[str]) -> int:
    root = _checkout()
    if root is None:
        raise BuildError("The tests are not installed: run `python3 build.py test` in a checkout.")
    return test_command.run(root, pytest_arguments)


def _serve(folder: Path, port: int | None) -> None:
    try:
        listening = server(folder, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            reason = "is in use" if error.errno == errno.EADDRINUSE else "is not available"
            raise BuildError(f"Port {port} {reason}: choose another with --port.") from error
        listening = server(folder)
    with listening:
        print(f"Serving at http://127.0.0.1:{listening.server_port}/ (Ctrl+C stops)", flush=True)
        listening.serve_forever()
