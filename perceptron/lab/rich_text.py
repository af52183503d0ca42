"""Written text as page nodes: paragraphs, **bold**, *italic* and $mathematics$.

Anything else stays text, and so does a formula that can't be typeset.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from perceptron.lab.markup import Node, element

Linker = Callable[[str, str], Node]
"""Makes the node for a [[term]] or for [[words|term]], given the words and the term."""

# A formula has no space just inside its dollars and no digit after them, so prices aren't one.
_FORMULA = r"\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<![\s\\])\$(?!\d)"
_MARKS = re.compile(
    rf"""
      \\(?P<escaped>[$*])
    | (?P<opening>[(“]?)(?P<formula>{_FORMULA})(?P<closing>[.,:;?!)”…]*)
    | \*\*(?!\s)(?P<strong>.+?)(?<!\s)\*\*(?!\*)
    | (?<![\w*])\*(?![\s*])(?P<em>[^*]+)(?<!\s)\*(?![\w*])
    | \[\[(?P<words>[^][|]+)(?:\|(?P<term>[^][|]+))?\]\](?P<stop>[.,:;?!)”…]*)
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=8)
def paragraphs(text: str, link: Linker | None = None) -> tuple[Node, ...]:
    """A blank line ends a paragraph. Each runs in the direction of its own script."""
    blocks = filter(None, map(str.strip, re.split(r"\n\s*\n", text)))
    return tuple(element("p", *inline(block, link), dir="auto") for block in blocks)


@lru_cache(maxsize=64)
def inline(text: str, link: Linker | None = None) -> tuple[Node, ...]:
    """The inside of one paragraph or heading."""
    nodes: list[Node] = []
    end = 0
    for mark in _MARKS.finditer(text):
        nodes += [text[end : mark.start()], _marked(mark, link)]
        end = mark.end()
    return tuple(filter(None, [*nodes, text[end:]]))


def _marked(mark: re.Match[str], link: Linker | None) -> Node:
    if mark["formula"]:
        from perceptron.lab.mathml import typeset  # Downloaded on demand.

        formula = typeset(mark["formula"].strip("$"), displayed=mark["formula"].startswith("$$"))
        if formula is None:
            return mark[0]
        return _unbroken(mark["opening"], formula, mark["closing"])
    for tag in ("strong", "em"):
        if mark[tag]:
            return element(tag, *inline(mark[tag], link))
    if mark["words"] and link:
        return _unbroken(link(mark["words"], mark["term"] or mark["words"]), mark["stop"])
    return mark["escaped"] or mark[0]


def _unbroken(*parts: Node) -> Node:
    """A formula or a term, kept on one line with the punctuation around it."""
    return element("span", *filter(None, parts), class_="unbroken")
