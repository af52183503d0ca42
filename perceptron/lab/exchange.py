"""One exchange with the page: actions in; frames, changed readouts and one-off news out."""

from functools import cache
from importlib import import_module
from itertools import filterfalse
from typing import Any

import numpy as np

from perceptron.lab.activity import Activity, Message
from perceptron.lab.glide import FASTEST
from perceptron.lab.lab import Lab
from perceptron.lab.readouts import read_out
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.timeline import SLICE

Action = dict[str, Any]
"""`type` is "module.function" in `perceptron.lab.actions`; the rest are its arguments."""

UNASKED = {
    "code.heard",
    "edit.finish_typing",
    "page.device",
    "page.display",
    "page.kept",
    "page.rest",
    "page.tick",
    "page.unkept",
    "page.dialog",
    "pointer.hover",
    "pointer.release",
    "keys.leave",
    "stored.listed",
}
"""Actions that aren't the user moving on, so a message or a glide lasts through them."""

DRAGS = {"pointer.move", "pointer.pinch", "edit.control"}
FRAMES_A_READOUT = 6
"""On a device that runs late, a drag changes the page's text at only one frame in this many.

The page asks for a sharp frame as soon as it comes to rest, and that brings the last of the text.
"""
BLUR = 60
"""Strides a second. From this speed, Play changes the text as seldom: it is too quick to read."""

QUICK_SIZE = 1000
"""With up to this many numbers, the verdict is worked out at once, so that it doesn't flicker."""

_module = cache(import_module)


def exchange(
    lab: Lab, actions: list[Action], payload: bytes | None = None
) -> tuple[dict[str, Any], list[memoryview]]:
    """The buffers are each frame's pixels, then the parcel if there is one."""
    before, sitting = lab.scene, lab.sitting
    try:
        with np.errstate(all="ignore"):  # Absurd weights overflow; what isn't finite isn't drawn.
            for action in actions:
                _perform(lab, dict(action), payload)
            return _reply(lab, before, {action["type"] for action in actions})
    except Exception:
        # Whatever failed, a scene that could be drawn is the way back to a working lab.
        lab.history.scene, lab.activity = before, Activity(news={"close": True})
        lab.sitting = sitting
        lab.address.follow(sitting.link if sitting and sitting.name else before)
        raise


def _perform(lab: Lab, action: Action, payload: bytes | None) -> None:
    activity, before, was_sitting = lab.activity, lab.scene, lab.sitting is not None
    kind, activity.gesture = action.pop("type"), action.pop("gesture", None)
    if action.pop("payload", False):
        action["payload"] = payload
    if kind not in UNASKED:
        activity.message, activity.glide = Message(), None
    if kind not in UNASKED and kind != "pointer.move":
        activity.hold = None  # What it held may no longer be there.
    module, _, name = kind.partition(".")
    try:
        getattr(_module(f"perceptron.lab.actions.{module}"), name)(lab, **action)
    except InputError as error:
        activity.message = Message(str(error))
    lab.moved_on_from(before, was_sitting=was_sitting)


def _reply(lab: Lab, before: Scene, kinds: set[str]) -> tuple[dict[str, Any], list[memoryview]]:
    """As the type `Reply` in static/reply.js describes it."""
    activity, verdict = lab.activity, lab.verdict
    if verdict and not verdict.ready:
        verdict.advance(SLICE if lab.subject.problem.X.size > QUICK_SIZE else np.inf)
    moving = lab.in_transit()
    lab.canvases.racing = activity.player.running and lab.scene.speed > FASTEST
    frames = lab.canvases.frames(lab.scene, lab.subject, moving)
    hurried = lab.canvases.coarse and kinds <= DRAGS and not activity.news
    blurred = activity.player.running and lab.scene.speed >= BLUR and kinds == {"page.tick"}
    seldom = hurried or (blurred and not activity.news)
    activity.unread = (activity.unread + 1) % FRAMES_A_READOUT if seldom else 0
    lab.timeline.judging &= bool(activity.unread)
    readouts = {} if activity.unread else read_out(lab)
    changed = dict(filterfalse(activity.sent.items().__contains__, readouts.items()))
    # While the scene changes at every frame, its link is written only now and then.
    linked = "page.rest" in kinds or not (activity.hold or activity.player.running or hurried)
    waiting = (
        lab.timeline.pending or lab.timeline.judging or (verdict is not None and not verdict.ready)
    )
    behind = lab.scene.step > lab.subject.step
    working = bool(activity.job or behind or waiting or activity.player.owed == np.inf)
    reply = {
        "frames": [frame for frame, _ in frames],
        "readouts": changed,
        "news": activity.news,
        "links": lab.address.reports(latest=linked),
        "saved": not lab.table_to_store() and linked and activity.job is None,
        "busy": working or activity.player.running or moving is not None,
        "working": working,
        "changed": lab.scene is not before,
    }
    buffers = [pixels for _, pixels in frames]
    if activity.parcel is not None:
        buffers.append(memoryview(activity.parcel))
    activity.sent.update(changed)
    activity.news, activity.parcel = {}, None
    return reply, buffers
