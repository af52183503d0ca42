"""TeX as the browser's MathML. Only the tags and attributes listed here reach the page."""

import re
import unicodedata
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from perceptron.lab.markup import Node, element

TOKENS = {"mi", "mn", "mo", "mtext"}
TAGS = TOKENS | {
    *("mrow", "mstyle", "mspace", "mpadded", "mphantom", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
BRACKETS = {"()": "round", "[]": "square", "||": "bars", "‖‖": "double-bars"}
"""The pairs that the style sheet can draw around a matrix, and the class for each."""
ATTRIBUTES = {
    **dict.fromkeys(("accent", "fence", "stretchy", "movablelimits"), "true|false"),
    "class": "|".join(["tall", "drawn", *BRACKETS.values()]),
    "form": "prefix|infix|postfix",
    "linethickness": "0",
    "mathvariant": "normal",
    "width": r"[0-2](\.\d+)?em",
}
"""Each with the values that it may have."""

COLOURED = {"w": "is-w", "b": "is-b"}
DEEPEST = 20
_DEFINITION = re.compile(r"\\(def|newcommand|newenvironment|DeclareMathOperator)")


def typeset(tex: str, *, displayed: bool = False) -> Node | None:
    """The formula, or None if it is not sound TeX. Macros are refused: they can run for ever."""
    if _DEFINITION.search(tex) or tex.count("{") - tex.count(r"\{") != (
        tex.count("}") - tex.count(r"\}")
    ):
        return None
    try:
        rows = (_node(row, 0) for row in convert_to_element(tex))
        return element("math", *rows, dir="ltr", display=displayed and "block")
    except Exception:  # The library's errors have no common base.
        return None


def _node(source: Element, depth: int) -> Node:
    text = _text_of(source)
    text.encode()  # Half of a surrogate pair raises.
    if source.tag not in TAGS or depth > DEEPEST or re.match(r"\\.", text):
        raise ValueError(f"{text or source.tag} can't be typeset.")
    kept = {
        name: value
        for name, value in source.attrib.items()
        if name in ATTRIBUTES and re.fullmatch(ATTRIBUTES[name], value)
    }
    if source.tag == "mi" and len(text) == 1 and text.isalpha():
        return _letter(text, upright="mathvariant" in kept)
    if text == "‖":  # Bars hug what they measure.
        kept |= {"lspace": "0.08em", "rspace": "0.08em"}
    if source.tag in TOKENS:
        return (source.tag, kept, text)
    _mark_signs(source)
    _mark_matrix_brackets(source)
    return (source.tag, kept, *(_node(child, depth + 1) for child in source))


def _mark_signs(row: Element) -> None:
    """A minus after an operator or an opening bracket is a sign, and sits close to its number."""
    for before, child in pairwise(row):
        follows_operator = before.tag == "mo" and _text_of(before) not in ")]}|‖!′"
        if follows_operator and child.tag == "mo" and _text_of(child) in "−+±":
            child.set("form", "prefix")


def _mark_matrix_brackets(row: Element) -> None:
    for pair in pairwise(row):
        for bracket, matrix in (pair, pair[::-1]):
            if (bracket.tag, matrix.tag) == ("mo", "mtable"):
                bracket.set("class", "tall")
    for left, matrix, right in zip(row, row[1:], row[2:], strict=False):
        ends = (_text_of(left) + _text_of(right)).replace("∣", "|")
        if matrix.tag == "mtable" and ends in BRACKETS:
            matrix.set("class", BRACKETS[ends])
            for bracket in (left, right):
                bracket.attrib = {"class": "drawn", "stretchy": "false"}


def _text_of(source: Element) -> str:
    """The library leaves its characters as references."""
    return re.sub(r"&#x([0-9A-Fa-f]+);", lambda code: chr(int(code[1], 16)), source.text or "")


def _letter(letter: str, *, upright: bool) -> Node:
    """A letter of the text face, styled by class: Unicode's own italics need a maths font."""
    classes = [] if upright else ["variable"]
    if unicodedata.name(letter, "").startswith("MATHEMATICAL BOLD"):
        letter, classes = unicodedata.normalize("NFKC", letter), ["vector"]
    if letter in COLOURED:
        classes.append(COLOURED[letter])
    return element("mi", letter, mathvariant="normal", class_=" ".join(classes))
