"""The page's own business: its size, its dialogs, the passing of time."""

from time import perf_counter

from perceptron.lab.actions import stored
from perceptron.lab.activity import WAITING, Message
from perceptron.lab.lab import Draft, Lab
from perceptron.lab.state.timeline import SLICE, SMALL


def display(
    lab: Lab,
    sizes: dict[str, list[int]],
    ratio: float,
    theme: str,
    motion: bool = False,
    coarseness: float = 1,
) -> None:
    lab.canvases.resize(sizes, ratio, theme, coarseness)
    lab.canvases.motion = motion


def device(
    lab: Lab,
    author: bool,
    draft: list[list[str]] | None = None,
    left: dict[str, str] | None = None,
    progress: object = None,
    homework: object = None,
    building: object = None,
    desk: object = None,
) -> None:
    """What this device remembers from earlier visits, and this tab from before a reload."""
    lab.authoring.author, lab.left.links = author, left or {}
    lab.progress.recall(progress)
    lab.kept_marking = desk
    kept(lab, homework)
    if isinstance(building, int):
        from perceptron.lab.actions import builder  # Downloaded on demand.

        builder.resume(lab, building)
    if draft:
        lab.draft = Draft(draft, unused=True)


def kept(lab: Lab, homework: object = None) -> None:
    """The homework on this device, at the start and whenever another tab changes it."""
    if isinstance(homework, dict):
        lab.homework = {key: text for key, text in homework.items() if isinstance(text, str)}
    if lab.sitting:
        from perceptron.lab.actions.homework import catch_up  # Downloaded on demand.

        catch_up(lab)


def unkept(lab: Lab) -> None:
    """The browser has refused to store homework."""
    if not (lab.keeps_nothing or lab.sitting):  # An exercise says so beneath its answer.
        warn(lab, "This browser won’t keep your draft. Copy its link before you close the page.")
    lab.keeps_nothing = True


def tick(lab: Lab, elapsed: float) -> None:
    """A slice of whatever is under way."""
    lab.advance(elapsed)
    activity, deadline = lab.activity, perf_counter() + 8 * SLICE
    while (job := activity.job) and perf_counter() < deadline:
        activity.job = None  # If it raises, it is over.
        if (progress := next(job, None)) == WAITING:
            activity.job = job
            break
        if progress is not None:
            activity.job, activity.progress = job, progress


def rest(lab: Lab) -> None:
    """Now and then, after a change: store a new table, and work out more of the run ahead."""
    stored.hand_over(lab)
    subject, activity = lab.subject, lab.activity
    if subject.run and not activity.hold and not activity.player.playing:
        subject.run.advance(None, 3 * SLICE if subject.problem.X.size <= SMALL else SLICE)
        lab.advance()  # The step that a link asked for may have come within reach.


def dialog(lab: Lab, name: str, address: str) -> None:
    """A dialog has opened or, with no name, closed."""
    if "marking" in (name, lab.activity.dialog):
        lab.tell(marking=name == "marking")
    lab.activity.dialog, lab.address.site = name, address
    lab.activity.copied = "", ""
    if name == "share":
        lab.activity.player.stop()
        lab.stored.provisional = ""  # A link to it may be copied now.
    if name == "marking":
        from perceptron.lab.actions import marking  # Downloaded on demand.

        marking.opened(lab)


def warn(lab: Lab, message: str) -> None:
    lab.activity.message = Message(message)


def dismiss(lab: Lab) -> None:
    """Any action clears the message. This one does nothing else."""


def stop(lab: Lab) -> None:
    """Abandon long work: a file, many runs, or catching up with a step."""
    if not lab.activity.job and (study := lab.timeline.study_of(lab.scene)):
        study.stopped = not study.complete
    lab.activity.job = None
    lab.apply({"step": lab.subject.step})
    lab.advance()
