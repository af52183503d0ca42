"""One column of data: its cells, their values, and what sort of thing it holds."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron.core.arrays import Floats, Mask
from perceptron.core.text.number_grammar import is_missing

MINUS_SIGNS = frozenset("-−–")


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    heading: str  # the name as written, or "" if the file gives none
    texts: list[str]
    numbers: Floats  # NaN where the text is not a usable number
    fraction: str = ""  # the first text such as 3/4 that is read as a number

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def is_number(self) -> Mask:
        return ~np.isnan(self.numbers)

    @cached_property
    def values(self) -> Floats:
        """The numbers, without the gaps."""
        return self.numbers if self.is_number.all() else self.numbers[self.is_number]

    @cached_property
    def words(self) -> dict[str, str]:
        """Each text that is neither a number nor a gap, and its form for comparing."""
        texts = dict.fromkeys(self.texts[i] for i in np.flatnonzero(~self.is_number).tolist())
        # Among words "none" is a word like any other, and beside "+", so is "-".
        meant = set() if len(self.values) else {"none", "nil"}
        if "+" in texts:
            meant |= MINUS_SIGNS
        words = {
            text: _fold(text) for text in texts if not is_missing(text) or text.lower() in meant
        }
        # Beside one other word, such as "EU", only "NA" as a word leaves two classes.
        if "NA" in texts and not len(self.values) and len(set(words.values())) == 1:
            words["NA"] = _fold("NA")
        return words

    @cached_property
    def is_word(self) -> Mask:
        if not self.words:
            return np.zeros(len(self), dtype=bool)
        return np.array([text in self.words for text in self.texts])

    @cached_property
    def filled(self) -> int:
        return len(self.values) + int(self.is_word.sum())

    @property
    def mostly_numbers(self) -> bool:
        return len(self.values) > self.filled / 2

    @property
    def numeric(self) -> bool:
        """Numbers throughout, apart from gaps and the odd slip."""
        return self.mostly_numbers and self.filled - len(self.values) <= max(1, self.filled / 20)

    @cached_property
    def whole(self) -> bool:
        return self.numeric and bool((self.values == np.round(self.values)).all())

    @cached_property
    def distinct(self) -> int:
        """How many different values there are."""
        numbers = int(np.count_nonzero(np.diff(np.sort(self.values)))) + bool(len(self.values))
        return numbers if self.numeric else numbers + len(set(self.words.values()))

    def first_word(self) -> int:
        """The position of the first cell that is neither a number nor a gap."""
        return int(self.is_word.argmax())


def _fold(text: str) -> str:
    """The same for texts that differ only in case, spacing, a full stop or Unicode form."""
    if text in MINUS_SIGNS:
        return "-"
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")
