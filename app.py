"""The one door from the page into Python."""

import json

# Every visit's first request needs these. Imported now, they are in the snapshot of this start.
import perceptron.lab.actions.opening
import perceptron.lab.actions.page
import perceptron.lab.actions.stored
import perceptron.lab.readouts.controls
import perceptron.lab.readouts.neuron  # noqa: F401
from perceptron.lab.exchange import exchange
from perceptron.lab.lab import Lab

lab = Lab()


def handle(request: str, payload: bytes | None = None) -> tuple[str, list[memoryview]]:
    """A JSON list of actions in. Out: a JSON reply, and the buffers that it speaks of."""
    reply, buffers = exchange(lab, json.loads(request), payload)
    return json.dumps(reply, check_circular=False), buffers
