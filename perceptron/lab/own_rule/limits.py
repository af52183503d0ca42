"""How far a student's code may go. The sandbox keeps to these, and the lab checks that it did."""

MOST_STEPS = 1_000_000
MOST_NUMBERS = 2_000_000
"""In all the updates of a run. Each has its step, w and b."""
LARGEST = 1e100
"""Of a weight, as in a link."""

VISIT_SECONDS = 2
"""A loop is left after this long in one visit."""
SILENT_SECONDS = 10
"""A sandbox that hasn't answered for this long is ended."""
RUN_SECONDS = 20

PRINTED_A_STEP = 1000
PRINTED_A_RUN = 200_000
MESSAGE_LENGTH = 500
