"""Small pieces of sentences: plurals, quotations and lists."""

from collections.abc import Sequence

MOST_LISTED = 8
LONGEST_QUOTE = 40


def plural(n: float, one: str, many: str = "") -> str:
    """The words for n things: "point" or "points", "is" or "are". Every plural is chosen here."""
    return one if n == 1 else many or one + "s"


def count(n: int, one: str, many: str = "") -> str:
    """As in "1 point" or "1,200 points"."""
    return f"{n:,} {plural(n, one, many)}"


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[:LONGEST_QUOTE]}…”"


def one_line(text: str) -> str:
    """With a space for each line break, or other character that doesn't print."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def listed(items: Sequence[object], joiner: str = "and") -> str:
    """As in "a, b and c". A long list ends in "and 12 more"."""
    words = [str(item) for item in items[:MOST_LISTED]]
    if len(items) > MOST_LISTED:
        words.append(f"{len(items) - MOST_LISTED:,} more")
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def rows(numbers: Sequence[int]) -> str:
    """As in "row 4" or "rows 4 and 272"."""
    return f"{plural(len(numbers), 'row')} {listed(numbers)}"
