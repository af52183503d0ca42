"""`perceptron-lab mark` and `perceptron-lab scorm`. Unlike the build, they run the lab's code."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from perceptron.core.slices import finish
from perceptron.core.text.phrases import one_line
from perceptron.lab.actions.homework import check_scenes
from perceptron.lab.exercises import formats, ready
from perceptron.lab.exercises.exercise import Exercise
from perceptron.lab.marking import limits
from perceptron.lab.marking.class_marks import mark
from perceptron.lab.marking.gathering import gather
from perceptron.lab.sharing.csv_export import to_csv
from perceptron.lab.state.setting_types import InputError
from perceptron.site import build, output, scorm, single_file
from perceptron.site.project import Project
from perceptron.site.report import BuildError


def mark_class(exercise: str, hand_ins: list[Path], out: Path | None) -> None:
    """Write the marks to a file, or else to standard output, and report on standard error."""
    if out and out.exists() and not _is_marks(out):
        raise BuildError(f"{out} exists and is not a table of marks, so it was left alone.")
    teachers_copy = _exercise(exercise)
    skipped = {Path(os.path.realpath(file)) for file in (exercise, out) if file}
    try:
        pile = finish(gather(_files(hand_ins, skipped)))
    except InputError as error:
        raise BuildError(str(error)) from None
    if not pile.found:
        raise BuildError("There are no hand-ins there.")
    marks = finish(mark(teachers_copy, pile.found))
    sheet = finish(to_csv(marks.rows(), 1))
    if out:
        output.replace(out, sheet)
    else:
        sys.stdout.buffer.write(sheet)
    aside = (f"{source}: {why}" for source, why, _ in marks.set_aside)
    print(*map(one_line, [marks.summary, *aside, *marks.slips()]), sep="\n", file=sys.stderr)


def write_scorm(exercise: str, out: Path, site: str | None) -> None:
    """The package holds the whole lab, unless it is to use the one hosted at `site`."""
    if out.exists() and not scorm.is_package(out):
        raise BuildError(f"{out} exists and was not made by this build, so it was left alone.")
    chosen = _exercise(exercise)
    lab = site or build.site(Project.here())[single_file.NAME]
    link = f"exercise={formats.pack(chosen)}"
    output.replace(out, scorm.package(chosen.title or "Perceptron Lab", chosen.key, link, lab))
    print(f"The package is in {out}")


def _exercise(given: str) -> Exercise:
    """From its file or its link."""
    try:
        if "#exercise=" in given:
            exercise = ready.linked(given)
        else:
            exercise = formats.read_file(_start_of(Path(given), formats.MOST_BYTES + 1))
        check_scenes(exercise)
    except InputError as error:
        raise BuildError(str(error)) from None
    return exercise


def _files(places: list[Path], skipped: set[Path]) -> Iterator[tuple[str, bytes]]:
    """Each file's name and contents. The limits are checked before any is read."""
    files: list[Path] = []
    size = 0
    for place in places:
        if not place.exists():
            raise BuildError(f"There is no file or folder called {place}.")
        for file in place.rglob("*") if place.is_dir() else [place]:
            if file.is_file() and file.resolve() not in skipped:
                files.append(file)
                size += file.stat().st_size
                limits.check(len(files), size)
    return ((file.as_posix(), file.read_bytes()) for file in sorted(files))


def _is_marks(file: Path) -> bool:
    return file.is_file() and _start_of(file, 20).startswith("\ufeffstudent,part 1".encode())


def _start_of(file: Path, most: int) -> bytes:
    if not file.is_file():
        raise BuildError(f"There is no file called {str(file)[:200]}.")
    with file.open("rb") as opened:
        return opened.read(most)
