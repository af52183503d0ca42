"""One column of data: its cells, their values, and what sort of thing it holds."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron.core.arrays import Floats, Ints, Mask
from perceptron.core.tables.formats.cells import Kind
from perceptron.core.text.number_grammar import is_missing

MINUS_SIGNS = frozenset("-−–")
MOST_NUMBERED_CLASSES = 20
MOST_NAMED_CLASSES = 50


@dataclass(frozen=True, eq=False)
class Series:
    """Each different text is kept once, so a long column of few values takes a byte a row."""

    name: str
    heading: str  # the name as written, or "" if the file gives none
    texts: list[str]  # in the order in which they first appear
    values: Floats  # each text's, and NaN if it is not a usable number
    codes: Ints  # each row's index into `texts`
    kind: Kind = ""  # as the file declares it
    parts: tuple[int, ...] = ()  # the columns that this one joins, if it is not in the file

    def __len__(self) -> int:
        return len(self.codes)

    def text(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    @property
    def numbers(self) -> Floats:
        """Each row's value."""
        return self.values[self.codes]

    @cached_property
    def words(self) -> dict[int, str]:
        """By index, the texts that are neither a number nor a gap."""
        others = {k: self.texts[k] for k in np.flatnonzero(np.isnan(self.values)).tolist()}
        # Among words "none" is a word like any other, and beside "+", so is "-".
        meant = set() if self.number_count else {"none", "nil"}
        meant |= MINUS_SIGNS if "+" in others.values() else set()
        words = {k: t for k, t in others.items() if not is_missing(t) or t.lower() in meant}
        # Beside one other word, such as "EU", only "NA" as a word leaves two classes.
        if not self.number_count and len(set(map(fold, words.values()))) == 1:
            words |= {k: text for k, text in others.items() if text == "NA"}
        return words

    @property
    def is_word(self) -> Mask:
        return np.isin(self.codes, list(self.words))

    @cached_property
    def rival_spellings(self) -> list[str]:
        """Words that differ only in case, where each is too common to be a slip: AA, Aa, aa."""
        sizes = np.bincount(self.codes).tolist()
        totals: Counter[str] = Counter()
        for k, text in self.words.items():
            totals[text.casefold()] += sizes[k]
        common = [t for k, t in self.words.items() if sizes[k] > max(1, totals[t.casefold()] / 10)]
        uses = Counter(map(str.casefold, common))
        return [text for text in common if uses[text.casefold()] > 1]

    @cached_property
    def number_count(self) -> int:
        return len(self) - int(np.isnan(self.values)[self.codes].sum())

    @cached_property
    def filled(self) -> int:
        return self.number_count + (int(self.is_word.sum()) if self.words else 0)

    @property
    def mostly_numbers(self) -> bool:
        return self.number_count > self.filled / 2

    @property
    def numeric(self) -> bool:
        """Numbers throughout, apart from gaps and the odd slip."""
        return self.mostly_numbers and self.filled - self.number_count <= max(1, self.filled / 20)

    @cached_property
    def whole(self) -> bool:
        return self.numeric and not (self.values % 1 > 0).any()

    @cached_property
    def distinct(self) -> int:
        """How many different values there are."""
        numbers = int((np.diff(np.sort(self.values)) > 0).sum()) + bool(self.number_count)
        if self.numeric:
            return numbers
        words = self.words.values()
        return numbers + len(words if self.rival_spellings else set(map(fold, words)))

    @property
    def looks_like_classes(self) -> bool:
        """A few values that come again and again."""
        if self.distinct <= 2 or self.kind == "category":
            return True
        if self.kind == "number" or (self.numeric and not self.whole):
            return False
        most = MOST_NUMBERED_CLASSES if self.numeric else MOST_NAMED_CLASSES
        return self.distinct <= min(most, self.filled * 3 / 4)


def fold(text: str) -> str:
    """The same for texts that differ only in case, spacing, a full stop or Unicode form."""
    if text in MINUS_SIGNS:
        return "-"
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")
