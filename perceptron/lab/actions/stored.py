"""The tables that this device keeps: handing them to the page, reopening and deleting them."""

from perceptron.lab.activity import Message
from perceptron.lab.lab import Lab
from perceptron.lab.sharing import scene_file
from perceptron.lab.sharing.stored_tables import Entry, about, key_if_stored
from perceptron.lab.state.other_data import carried_over, opening_scene
from perceptron.lab.state.setting_types import InputError

REFUSALS = {
    "full": "This browser's storage is full, so a reload would lose your table. Delete stored"
    " tables in the Data tab, or save a scene file from Share.",
    "refused": "This browser won't store your table, so a reload would lose it. Save a scene file"
    " from Share.",
}


def hand_over(lab: Lab) -> None:
    """Have the page store a table, if a link can't hold it and the device lacks it."""
    stored, table, reading = lab.stored, lab.table_to_store(), lab.activity.reading
    if table is None or lab.activity.parcel is not None:
        return
    stored.sent = key_if_stored(table)
    lab.tell(
        keep={
            "key": stored.sent,
            "about": stored.abouts.get(stored.sent) or about(table),
            "replaces": stored.provisional,
        }
    )
    stored.provisional = stored.sent if reading and reading.in_use is table else ""
    lab.activity.parcel = scene_file.write_file("", table)


def listed(
    lab: Lab, tables: dict[str, tuple[str, bool]], persistent: bool, refusal: str = ""
) -> None:
    """What the page has found on the device, and why it couldn't store a table, if so."""
    stored = lab.stored
    stored.entries = {key: Entry(*entry) for key, entry in tables.items()}
    stored.abouts |= {key: entry.about for key, entry in stored.entries.items()}
    stored.persistent = persistent
    if stored.sent in tables:
        stored.sent = ""
    if refusal:
        lab.activity.message = Message(REFUSALS[refusal])


def reopen(lab: Lab, value: str, payload: bytes | None = None) -> None:
    """`value` is the table's key, and the payload is what the device has under it."""
    if value == key_if_stored(lab.scene.own):
        lab.record(lab.scene)
    elif table := scene_file.read_file(payload)[1] if payload else None:
        lab.record(carried_over(lab.scene, lab.left.get(value, table) or opening_scene(table)))
    else:
        raise InputError("That table is no longer stored on this device.")


def ask_to_delete(lab: Lab, value: str = "") -> None:
    """Ask whether to delete the table with this key or, given no key, stop asking."""
    lab.stored.deleting = value


def delete(lab: Lab) -> None:
    lab.tell(forget=lab.stored.deleting)
    lab.stored.deleting = ""
