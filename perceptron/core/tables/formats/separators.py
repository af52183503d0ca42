"""What separates the cells of a line, and how to split on it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from perceptron.core.tables.formats.cells import Row
from perceptron.core.text.number_grammar import is_number

SPACE = " "  # stands for any run of spaces and tabs
MIXED = "mixed"  # stands for any run of punctuation, as in `(1, 2): +1`; the last resort
SEPARATORS = ("\t", ";", "|", ",", SPACE, MIXED)  # the earlier wins a tie
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 30_000

COMMENT = re.compile(r"(#|//|%)(\s|$)|##")
DIGIT = re.compile(r"\d")
WORD = re.compile(r'"((?:[^"]|"")*)"|(\S+)')
BETWEEN_PUNCTUATION = re.compile(r'[^\s,;:|"()\[\]]+')
WIDE_GAP = re.compile(r"\s{2,}|\t")
NUMBERS_RUN_TOGETHER = re.compile(
    r"""  [-+−.,\d]* \d [\s;|]+ [-+−.]* \d [-+−.,\deE\s;|]*  # 1 2   or   1;2
        | [-+−.\d]+ [,;|] ([-+−.,\d]* | [^\W\d].*)  # 1,   or   0.5,1   or   2,cat
        | \S* \d [,;|] [-+−.]* \d \S*  # a1;2;b
        | [(\[]+ [-+−.,;\d\s]+ [)\],:]*  # (1,2)   or   (1
    """,
    re.VERBOSE,
)


def guess_separator(lines: list[str], stated: str | None = None) -> tuple[str, int]:
    """The separator that makes the most regular table, and that table's usual width."""
    sample, size = [], 0
    for line in lines:
        if line.strip() and not COMMENT.match(line):
            sample.append(line)
            size += len(line)
            if len(sample) == SAMPLE_LINES or size > SAMPLE_CHARACTERS:
                break
    fits = {each: _fit(sample, each) for each in ([stated] if stated else SEPARATORS)}
    best = max(fits, key=lambda separator: fits[separator][0])
    if best == "," and not stated and fits[SPACE][0] >= fits[best][0]:
        with_commas = [word for line in sample for word in line.split() if "," in word]
        best = SPACE if all(map(is_number, with_commas)) else best  # as in `1,5 yes`
    return best, fits[best][1]


def split(lines: list[str], separator: str, width: int = 0) -> Iterator[tuple[int, int, Row]]:
    """Each row, after the numbers of its first and last line."""
    if separator in (SPACE, MIXED):
        for number, line in enumerate(lines, start=1):
            row = _words(line, width) if separator == SPACE else BETWEEN_PUNCTUATION.findall(line)
            yield number, number, row
        return

    # The added space is what a line break inside a quoted cell becomes.
    spaced = (line + " " for line in lines)
    last = 0
    try:
        reader = csv.reader(spaced, delimiter=separator, skipinitialspace=True)
        for row in reader:
            first, last = last + 1, reader.line_num
            yield first, last, list(map(str.strip, row))
    except csv.Error as error:
        raise ValueError(f"Row {last + 1} can't be split into cells: {error}.") from error


def _words(line: str, width: int) -> Row:
    """Split at white space, or only at wide gaps if that fits: `petal length   class`."""
    if '"' in line:
        return [inside.replace('""', '"').strip() or bare for inside, bare in WORD.findall(line)]
    words = line.split()
    if len(words) - 1 == width > 0 and words[0] == "#":  # a header as numpy.savetxt writes it
        return [f"# {words[1]}", *words[2:]]
    if len(words) > width and len(phrases := WIDE_GAP.split(line.strip())) == width > 1:
        return phrases
    return words


def _fit(sample: list[str], separator: str) -> tuple[float, int]:
    """A good separator gives rows of one width, with numbers in them that stand alone."""
    rows = [row for _, _, row in split(sample, separator)]
    rows = [row for row in rows if DIGIT.search("".join(row))] or rows
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0, 1
    width = max(widths, key=lambda each: (widths[each], each))
    score = (sum(_points(row, separator) for row in rows if len(row) == width) + 0.5) / len(rows)
    return score / 2 if separator == MIXED else score, width


def _points(row: Row, separator: str) -> float:
    others = [cell for cell in row if not is_number(cell)]
    numbers = len(row) - len(others)
    unsplit = sum(bool(NUMBERS_RUN_TOGETHER.fullmatch(cell[:200])) for cell in others)
    if not unsplit:
        return 2 if numbers else 1
    # Among numbers that did split, this is just an odd column, such as telephone numbers.
    return 1.5 if numbers > unsplit and separator != SPACE else 0
