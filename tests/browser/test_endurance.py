"""A long lecture: memory stays flat, and no action can trip the trimmed build."""

import base64
import gc
import json
import random
import sys

import pytest

from tests.browser.heap import EVERY_VIEW, heap_bytes, lecture, watch_heap
from tests.browser.probe import start_python
from tests.lab.driver import Driver
from tests.lab.walk import act


def test_the_heap_stays_flat_as_frames_and_views_go_by(visit):
    page = visit(wait=False, viewport={"width": 390, "height": 560})
    watch_heap(page.context)
    page.reload()
    page.wait_for_selector("body[data-state=ready]")
    lecture(page, changes=12, frames=10)
    warm = heap_bytes(page)
    lecture(page, changes=36, frames=25)
    assert heap_bytes(page) < min(1.05 * warm, 200e6)


@pytest.mark.parametrize("link", EVERY_VIEW)
def test_a_frame_leaves_no_objects_behind(link):
    """The heap grows in steps of megabytes, so a small leak shows only in a count."""
    lab, blocks = Driver(link, size=(300, 300)), []
    for _ in range(4):
        for frame in range(100):
            lab.send("edit.control", name="w1", value=f"0.{frame}1", gesture=1)
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    # A leak shows in every round. Python's own caches fill now and then.
    assert min(blocks[2] - blocks[1], blocks[3] - blocks[2]) < 90


def test_a_random_walk_raises_nothing_in_the_browser(visit):
    rng, twin = random.Random(7), Driver(size=(500, 400))
    calls = [
        (
            {"type": "page.display", "sizes": {"figure": [500, 400]}, "ratio": 1, "theme": "light"},
            "",
        )
    ]
    for _ in range(800):
        kind, arguments = act(twin, rng)
        twin.send(kind, **arguments)
        payload = arguments.pop("payload", b"")
        action = {"type": kind, "payload": bool(payload)} | arguments
        calls.append((action, base64.b64encode(payload).decode()))
    page = visit()
    start_python(page)
    failures = page.evaluate(
        """async (calls) => {
            const failures = [];
            for (const [request, text] of calls) {
                const payload = Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer;
                await python.call(request, payload).then(
                    ({ reply }) => JSON.parse(reply),
                    ({ cause }) => failures.push(request + cause));
            }
            return failures;
        }""",
        [(json.dumps([action]), payload) for action, payload in calls],
    )
    assert failures == []
