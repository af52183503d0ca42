"""Running and checking the student's rule. Nothing but `run` and `check` sets its code going."""

from itertools import count
from typing import Any

from perceptron.lab.activity import Sandboxed
from perceptron.lab.lab import Lab
from perceptron.lab.own_rule import check as checking
from perceptron.lab.own_rule import intake, limits, pasted, recordings
from perceptron.lab.own_rule.check import Report, Trial
from perceptron.lab.own_rule.conversation import STOPPED, Answer, Conversation, record
from perceptron.lab.own_rule.recordings import Recording
from perceptron.lab.rules import RULES
from perceptron.lab.rules.catalogue import SKELETON
from perceptron.lab.state.scene import SETTINGS, Scene
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.timeline import Timeline

BOUNDS = {
    "seconds": limits.SILENT_SECONDS,
    "characters": intake.MOST_CHARACTERS,
    "bytes": intake.MOST_BYTES,
}
"""What the page holds the sandbox to, so that no more than this ever reaches the lab."""

_tickets = count(1)


def run(lab: Lab, shown: str) -> None:
    """`shown` is the code that the user had before them. No other is run."""
    _check_shown(lab, shown)
    _begin(lab, _running(lab, lab.timeline.postponed_step))


def check(lab: Lab, shown: str) -> None:
    _check_shown(lab, shown)
    _begin(lab, _checking(lab, _to_check(lab)))


def heard(
    lab: Lab, ticket: int, replies: list[Any], lost: str = "", payload: bytes | None = None
) -> None:
    """What the sandbox has said since it was last asked."""
    if (under_way := lab.activity.sandboxed) and under_way.ticket == ticket:
        _go_on(lab, under_way.conversation, Answer(replies, payload or b"", lost))


def stop(lab: Lab) -> None:
    if under_way := lab.activity.sandboxed:
        heard(lab, under_way.ticket, [], "stopped")


def paste(lab: Lab, text: str) -> None:
    """Compare weights that another program has printed."""
    _check_ready(lab)
    scene = _to_check(lab)
    recording, finding = pasted.compare(text, scene)
    lab.activity.sandboxed = None
    _report(lab, [(Trial("Your weights", scene, finding), recording)])
    lab.tell(reveal="code-verdict")


def show(lab: Lab, value: str) -> None:
    """Open one of the last check's trials."""
    _check_ready(lab)
    report = recordings.find(lab.scene).report
    if report and int(value) < len(report.trials):
        _open(lab, report.trials[int(value)])


def start_from(lab: Lab, value: str) -> None:
    """Put the "skeleton" in the editor, or the "rule" that a check compares with."""
    scene = lab.scene
    lab.apply({"source": SKELETON if value == "skeleton" else RULES[scene.against].starter(scene)})


def _check_ready(lab: Lab) -> None:
    if not lab.rule.is_recorded or "learn" in lab.scene.hide:
        raise InputError("This scene has no code to run.")
    lab.timeline.run_to_show(lab.scene, unrun=True)


def _check_shown(lab: Lab, shown: str) -> None:
    _check_ready(lab)
    try:
        shown = SETTINGS["source"].kind.read(shown)
    except InputError as error:
        raise InputError(f"The code was not run: {error}.") from None
    if shown != lab.scene.value("source").replace("\r\n", "\n").replace("\r", "\n"):
        raise InputError("The code has changed since you pressed the button. Read it, and run it.")


def _begin(lab: Lab, conversation: Conversation[None]) -> None:
    lab.activity.player.stop()
    _go_on(lab, conversation, None)


def _go_on(lab: Lab, conversation: Conversation[None], answer: Answer | None) -> None:
    lab.activity.sandboxed = None
    try:
        request, payload, steps = conversation.send(answer) if answer else next(conversation)
    except StopIteration:
        lab.tell(reveal="code-verdict")
        return
    ticket = next(_tickets)
    lab.activity.sandboxed = Sandboxed(conversation, ticket, steps)
    lab.activity.parcel = payload
    lab.tell(ask={"ticket": ticket, "request": request, "first": answer is None} | BOUNDS)


def _running(lab: Lab, step: int) -> Conversation[None]:
    scene = lab.scene
    _show_recording(lab, scene, (yield from record(scene)), step)


def _show_recording(lab: Lab, scene: Scene, recording: Recording, step: int = 0) -> None:
    """At that step, if there is one and nothing failed, or else at its end."""
    recordings.keep(scene, recording)
    lab.timeline = Timeline()
    if recordings.find(lab.scene) is recording:
        step = recording.length if recording.failure else min(step, recording.length)
        lab.history.scene = lab.scene.having(
            step=step or recording.length, **checking.picture_for(recording, lab.scene)
        )


def _to_check(lab: Lab) -> Scene:
    """The scene or, on one of the last check's small sets, the data that it was asked on."""
    scene, home = lab.scene, lab.activity.checked
    if home and any(scene.own is small.own for small in checking.small_sets(scene).values()):
        scene = home.having(**{name: getattr(scene, name) for name in checking.KEPT})
    if not checking.can_follow_order(scene):
        raise InputError(f"Choose another order of examples: {checking.title_of(scene)} lacks it.")
    lab.activity.checked = scene
    return scene


def _checking(lab: Lab, home: Scene) -> Conversation[None]:
    made: list[tuple[Trial, Recording]] = []
    for title, scene in ({"Your data": home} | checking.small_sets(home)).items():
        recording = yield from record(scene, checking.MOST_STEPS)
        if recording.why_cut == STOPPED:
            _show_recording(lab, scene, recording)
            return
        if recording.length == checking.MOST_STEPS and recording.why_cut:
            recording.why_cut = "A check goes no further. Press Run for all of it."
        made.append((Trial(title, scene, checking.compare(recording, scene)), recording))
        if recording.failure:  # It may take as long to fail on each of the others.
            break
    _report(lab, made)


def _report(lab: Lab, made: list[tuple[Trial, Recording]]) -> None:
    """Open the first trial that differs or, if none does, the user's own data."""
    trials = [trial for trial, _ in made]
    for trial, recording in made:
        recording.report = Report(checking.reference_of(trial.scene), trials)
        recordings.keep(trial.scene, recording)
    _open(lab, next((trial for trial in trials if not trial.finding.agrees), trials[0]))


def _open(lab: Lab, trial: Trial) -> None:
    """Its step, in a picture that can show both results if they differ."""
    scene, is_here = trial.scene, recordings.key_of(trial.scene) == recordings.key_of(lab.scene)
    scene = (lab.scene if is_here else scene).having(step=trial.finding.step)
    scene = scene.having(**checking.picture_for(recordings.find(scene), scene))
    lab.timeline = Timeline()
    lab.activity.player.stop()
    if is_here:
        lab.history.scene = scene
    else:
        lab.record(scene)
    lab.advance()
