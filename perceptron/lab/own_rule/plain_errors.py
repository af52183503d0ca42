"""What went wrong in a student's code: on which line, and in plain words."""

import re
import traceback
from typing import Any

from perceptron.lab.own_rule import limits
from perceptron.lab.own_rule.student_code import FILE, OutOfTime, SlipError

TOO_LARGE = "This needs more memory than there is."
WORDS: list[tuple[type[BaseException], str, str]] = [
    (TabError, "", "Some lines are indented with tabs, and some with spaces. Use spaces in all."),
    (IndentationError, "", "The indentation is off. Lines of one block start equally far in."),
    (SyntaxError, "expected ':'", "This line needs a colon at its end."),
    (SyntaxError, "never closed|unmatched|does not match", "The brackets don’t pair up."),
    (
        SyntaxError,
        "character '[“”„‘’]",
        "Python needs straight quotes, \" or ', and not curly ones.",
    ),
    (SyntaxError, "character '([−–—])", "“{}” is not Python’s minus. Type - instead."),
    (SyntaxError, "character '[≤≥≠]", "In Python, ≤ is written <=, ≥ is >=, and ≠ is !=."),
    (SyntaxError, "character '[·⋅×]", "Python multiplies with *, and w·x is written w @ x."),
    (SyntaxError, "non-printable", "This line has an unseen character in it. Type it afresh."),
    (SyntaxError, "meant '=='", "To compare two values, write == and not =."),
    (SyntaxError, "", "Python can’t read this line."),
    (
        UnboundLocalError,
        r"'(\w+)'",
        "“{}” is used before it gets a value. To keep a value between visits, declare it global.",
    ),
    (NameError, "'(math|numpy|random|time)'", "Put “import {}” at the top first."),
    (NameError, r"'(\w+)'", "Nothing is called “{}”. Is it misspelt, or not yet given a value?"),
    (ZeroDivisionError, "", "This divides by zero."),
    (IndexError, "", "There is no such place in that list or array. Places count from 0."),
    (ValueError, "truth value", "“if” needs one number, and got an array. w·x is written w @ x."),
    (ValueError, "broadcast|mismatch|not aligned|dimensions", "The arrays’ shapes don’t fit."),
    (TypeError, "not callable", "That is not a function. Is a * missing before a bracket?"),
    (TypeError, "bitwise_xor|for \\^", "^ is not a power in Python. Write ** instead."),
    (TypeError, "multiply sequence|for [-@*/].*'list'", "A list can’t do that. np.array(…) can."),
    (TypeError, "", "One of the values here is not of the kind that this needs."),
    (AttributeError, "", "There is no such name after the dot."),
    (ImportError, "", "That can’t be imported here. numpy and most of Python’s own modules can."),
    (OSError, "No such file", "Your files are out of reach here. The data comes in as x and y."),
    (MemoryError, "", TOO_LARGE),
    (ValueError, "array is too big", TOO_LARGE),
    (RecursionError, "", "A function keeps calling itself, and never gets to an end."),
    (OverflowError, "", "A number has grown too large."),
    (SystemExit, "", "The code asked Python to exit."),
]
"""The first that fits is used: a kind of error, a pattern in its message, and what to say."""


def explained(error: BaseException, line: int) -> dict[str, Any]:
    """An error's line and plain words. The line is `line` if the traceback names none."""
    lines = [n for f, n in traceback.walk_tb(error.__traceback__) if f.f_code.co_filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        lines = [error.lineno or 0]
    return {"line": (lines or [line])[-1] or 0, "words": _words(error)[: limits.MESSAGE_LENGTH]}


def _words(error: BaseException) -> str:
    if isinstance(error, SlipError):
        return str(error)
    if isinstance(error, OutOfTime):
        return f"This loop went on past the limit of {limits.VISIT_SECONDS} seconds. Can it end?"
    try:
        said = (error.msg if isinstance(error, SyntaxError) else str(error))[:300]
    except Exception:  # The student's own kind of error may be unable to describe itself.
        said = ""
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    python = f"Python says: {name}: {said}" if said else f"Python says: {name}"
    for kind, pattern, words in WORDS:
        if isinstance(error, kind) and (found := re.search(pattern, said)):
            return f"{words.format(*found.groups())}\n{python}"
    return f"The code stopped with an error.\n{python}"
