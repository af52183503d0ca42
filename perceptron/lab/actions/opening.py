"""Opening a link, or a file of any kind."""

from perceptron.core.data.dataset import Dataset
from perceptron.lab.actions import student_view
from perceptron.lab.activity import Message
from perceptron.lab.lab import Authoring, Lab
from perceptron.lab.sharing import scene_file
from perceptron.lab.sharing.address import Unopened
from perceptron.lab.sharing.links import MissingTableError, field_of, read_link
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.undo import UndoHistory


def address(
    lab: Lab, link: str, visit: int = 0, first: bool = False, payload: bytes | None = None
) -> None:
    """The link in the address bar. The payload is the table that it says is on this device."""
    if lab.sitting and lab.sitting.reviewing:
        lab.tell(open="marking")
    if field_of(link, "exercise"):
        _exercise(lab, link, visit)
        return
    try:
        table = scene_file.read_file(payload)[1] if payload else None
    except InputError:
        table = None
    try:
        scene = show(lab, link, table)
    except MissingTableError as error:
        lab.activity.player.stop()
        lab.activity.job = lab.activity.reading = lab.activity.sandboxed = None
        lab.address.arrive(visit, Unopened(link, str(error)))
        lab.tell(close=True)
        return
    lab.address.arrive(visit, scene)
    if first:
        lab.history = UndoHistory(scene)


def file(lab: Lab, name: str, payload: bytes | None = None, how: str = "chosen") -> None:
    """A scene file or a table, told apart by its contents: "chosen", "dropped" or "pasted"."""
    if payload is None:
        raise InputError(f"{name} could not be read. Is it a folder?")
    if how != "pasted" and b'"perceptron-lab-exercise"' in payload[:200].replace(b"\0", b""):
        from perceptron.lab.actions import homework  # Downloaded on demand.

        homework.open_file(lab, payload)
        return
    is_scene = scene_file.is_scene_file(payload)
    if is_locked(lab) and not (is_scene and how == "chosen"):
        raise InputError(f"{name} was not opened, because this scene keeps to its own data.")
    if is_scene and how != "pasted":
        _scene_file(lab, name, payload)
    else:
        from perceptron.lab.actions import tables  # Downloaded on demand.

        tables.load(lab, name, payload, pasted=how == "pasted")


def something_else(lab: Lab) -> None:
    """Leave a link whose table is missing. It stays in the browser's history."""
    lab.record(lab.scene)


def is_locked(lab: Lab) -> bool:
    """Whether the scene on show is a lesson or an exercise that offers no other data."""
    return not lab.address.unopened and not {"data", "setup"}.isdisjoint(lab.scene.hide)


def show(lab: Lab, link: str, table: Dataset | None = None) -> Scene:
    """Put a link's scene in place of all that is under way, by a step that can be undone."""
    scene, problems = read_link(link, table)
    answer = lab.progress.get("answer", (scene.lesson, scene.page))
    if answer and not (field_of(link, "v") or field_of(link, "guess")):  # It names only a page.
        scene, problems = read_link(f"{link}&guess={answer}", table)
    student_view.resume(lab)
    lab.record(scene)
    if lab.sitting:  # Undo must not lead back to a part's scene without its exercise.
        lab.sitting, lab.history = None, UndoHistory(scene)
    lab.activity.job = lab.activity.reading = lab.activity.sandboxed = None
    lab.authoring = Authoring(lab.authoring.author)
    lab.advance()
    if problems:
        lab.activity.message = Message(
            f"The link opened without some parts. {'. '.join(problems)}."
        )
    return lab.scene


def _exercise(lab: Lab, link: str, visit: int) -> None:
    from perceptron.lab.actions import homework  # Downloaded on demand.

    try:
        lab.address.arrive(visit, homework.open_link(lab, link).link)
    except InputError as error:
        lab.address.arrive(visit, show(lab, "") if lab.sitting else lab.scene)
        lab.activity.message = Message(str(error))


def _scene_file(lab: Lab, name: str, contents: bytes) -> None:
    """If the address is waiting for this file's table, it is the address's link that opens."""
    link, table = scene_file.read_file(contents, name)
    unopened = lab.address.unopened
    if unopened and table and field_of(unopened.link, "stored") == scene_file.key_of(table):
        lab.address.stay(show(lab, unopened.link, table))
    else:
        lab.address.turn(show(lab, link, table))
    lab.tell(close=True)
