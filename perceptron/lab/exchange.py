"""One exchange with the page: actions in; frames, changed readouts and one-off news out."""

from importlib import import_module
from typing import Any

import numpy as np

from perceptron.lab.lab import Lab
from perceptron.lab.readouts import read_out
from perceptron.lab.state.setting_types import InputError

Action = dict[str, Any]
"""`type` is "module.function" in `perceptron.lab.actions`; the rest are its arguments."""

UNASKED = {
    "page.display",
    "page.rest",
    "page.tick",
    "page.dialog",
    "pointer.hover",
    "pointer.release",
    "keys.leave",
}
"""Actions that aren't the user moving on, so a message stays through them."""


def exchange(
    lab: Lab, actions: list[Action], payload: bytes | None = None
) -> tuple[dict[str, Any], list[memoryview]]:
    """The buffers are each frame's pixels, then the parcel if there is one."""
    before = lab.scene
    try:
        with np.errstate(all="ignore"):  # Absurd weights overflow; what isn't finite isn't drawn.
            for action in actions:
                _perform(lab, dict(action), payload)
            return _reply(lab, before)
    except Exception:
        # Whatever failed, a scene that could be drawn is the way back to a working lab.
        lab.history.scene, lab.job, lab.hold, lab.sent = before, None, None, {}
        lab.outbox, lab.parcel, lab.dialog, lab.reading = {"close": True}, None, "", None
        lab.player.stop()
        raise


def _perform(lab: Lab, action: Action, payload: bytes | None) -> None:
    kind, lab.gesture = action.pop("type"), action.pop("gesture", None)
    if action.pop("payload", False):
        action["payload"] = payload
    if kind not in UNASKED:
        lab.message = lab.faulty = ""
    if kind not in UNASKED and kind != "pointer.move":
        lab.hold = None  # What it held may no longer be there.
    module, _, name = kind.partition(".")
    try:
        getattr(import_module(f"perceptron.lab.actions.{module}"), name)(lab, **action)
    except InputError as error:
        lab.message = str(error)


def _reply(lab: Lab, before: object) -> tuple[dict[str, Any], list[memoryview]]:
    frames = list(lab.stage.frames(lab.scene, lab.subject))
    readouts, sent = read_out(lab), lab.sent
    changed = {key: value for key, value in readouts.items() if sent.get(key) != value}
    reply = lab.outbox | {
        "frames": [frame for frame, _ in frames],
        "readouts": changed,
        "busy": lab.job is not None or lab.player.busy(lab.scene),
        "changed": lab.scene is not before,
    }
    buffers = [pixels for _, pixels in frames]
    if lab.parcel is not None:
        buffers.append(memoryview(lab.parcel))
    sent.update(changed)
    lab.outbox, lab.parcel = {}, None
    return reply, buffers
