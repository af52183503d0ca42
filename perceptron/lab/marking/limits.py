"""How much can be marked at once. docs/homework.md states these."""

from perceptron.lab.state.setting_types import InputError

MOST_HAND_INS = 5000
"""Files, and codes or rows in them."""
MOST_BYTES = 50 * 2**20
"""Of all the files together, once unpacked."""
MOST_IN_A_HAND_IN = 256 * 2**10
"""Bytes that one code may unpack to."""
MOST_NESTED = 2
"""A student's zip inside the platform's."""


def check(hand_ins: int, size: int) -> None:
    if hand_ins > MOST_HAND_INS:
        raise InputError(
            f"That makes more than {MOST_HAND_INS:,} files or hand-ins, which is the limit. "
            "Mark them in batches."
        )
    if size > MOST_BYTES:
        raise InputError(
            f"Unpacked, that makes more than {MOST_BYTES >> 20} MB, which is the limit. "
            "A hand-in takes about 1 kB, so leave out any other files."
        )
