"""The page's own business: its size, its address, the passing of time."""

from time import perf_counter

from perceptron.core.data.dataset import Dataset
from perceptron.lab.lab import Lab
from perceptron.lab.sharing import inline_table, scene_file
from perceptron.lab.sharing.links import read_link, write_link
from perceptron.lab.state.derived import SLICE, SMALL
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.undo import History


def display(lab: Lab, sizes: dict[str, list[int]], ratio: float, theme: str) -> None:
    lab.stage.resize(sizes, ratio, theme)


def visit(lab: Lab, link: str, first: bool = False, payload: bytes | None = None) -> None:
    """Open a link. The payload is the table that it says is stored on this device."""
    try:
        table = scene_file.read_file(payload)[1] if payload else None
    except InputError:
        table = None
    show(lab, link, table)
    lab.chapter = _chapter(lab)
    if first:
        lab.history = History(lab.scene)


def show(lab: Lab, link: str, table: Dataset | None = None) -> None:
    scene, problems = read_link(link, table)
    lab.record(scene)
    lab.reading = None
    lab.advance(0)
    if problems:
        lab.message = f"The link opened without some parts. {'. '.join(problems)}."


def tick(lab: Lab, elapsed: float) -> None:
    """A slice of whatever is under way."""
    lab.advance(elapsed)
    deadline = perf_counter() + 8 * SLICE
    while (job := lab.job) and perf_counter() < deadline:
        lab.job = None  # If it raises, it is over.
        if (progress := next(job, None)) is not None:
            lab.job, lab.progress = job, progress


def rest(lab: Lab) -> None:
    """Now and then, after a change: bring the address up to date, and the timeline ahead."""
    scene, subject, run = lab.scene, lab.subject, lab.subject.run
    lab.outbox["link"] = write_link(scene)
    lab.outbox["chapter"], lab.chapter = lab.chapter != _chapter(lab), _chapter(lab)
    if (table := inline_table.overflow(scene.own)) and lab.parcel is None:
        key = scene_file.key_of(table)
        if key != lab.kept:
            lab.kept = lab.outbox["keep"] = key
            lab.parcel = scene_file.write_file("", table)
    if run and not lab.hold and not lab.player.playing:
        run.advance(None, 3 * SLICE if subject.problem.X.size <= SMALL else SLICE)
        lab.advance(0)  # The step that a link asked for may have come within reach.


def dialog(lab: Lab, name: str, address: str) -> None:
    """A dialog has opened or, with no name, closed."""
    lab.dialog, lab.address = name, address
    if name == "share":
        lab.player.stop()
        lab.author = True


def warn(lab: Lab, message: str) -> None:
    lab.message = message


def dismiss(lab: Lab) -> None:
    """Any action clears the message. This one does nothing else but abandon long work."""
    lab.job = None


def _chapter(lab: Lab) -> object:
    return lab.scene.lesson or ("own" if lab.scene.own else lab.scene.data)
