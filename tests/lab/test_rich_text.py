"""A teacher's text gets emphasis and mathematics, and otherwise stays text."""

from urllib.parse import quote

import pytest

from perceptron.lab.markup import kept_whole
from perceptron.lab.rich_text import inline, paragraphs
from tests.lab.driver import text_of


def elements(nodes):
    for node in nodes:
        if not isinstance(node, str):
            yield node
            yield from elements(node[2:])


def tags(nodes):
    return [node[0] for node in elements(nodes)]


def test_paragraphs_emphasis_and_formulas(lab):
    text = "**Find *the* line** for $w^T x + b$.\n\n*Then* stop."
    nodes = lab(f"title=%24x%24&instructions={quote(text)}").readouts["content:scene-instructions"]
    assert text_of(nodes) == "Find the line for wTx+b.Then stop."
    assert [t for t in tags(nodes) if t[0] != "m"] == ["p", "strong", "em", "span", "p", "em"]
    assert {"math", "msup"} <= {*tags(nodes)}
    assert [node[1]["dir"] for node in nodes] == ["auto", "auto"]
    classes = {node[2]: node[1]["class"] for node in elements(nodes) if node[0] == "mi"}
    assert classes == {"w": "variable is-w", "b": "variable is-b"} | dict.fromkeys("Tx", "variable")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "$5 and $6",
            "From $5-$6.",
            "5$ or 6$",
            "2*3*4",
            "a * b * c",
            "**",
            "<b>x</b>",
            "[[bias]]",
        ),
        *("$x^$", "${x$", r"$\nonsense x$", r"$\def\a{\a\a}\a$", r"$\text{&#xD800;}$"),
        "$" + "{" * 900 + "x" + "}" * 900 + "$",
    ],
)
def test_prices_markup_and_bad_tex_show_as_typed(text):
    assert (text_of(inline(text)), tags(inline(text))) == (text, [])


def test_a_backslash_keeps_a_dollar_or_a_star():
    assert text_of(inline(r"\$x\$ \*y\*")) == "$x$ *y*"


def test_tex_brings_no_links_styles_or_tags_of_its_own():
    nodes = inline(r"$\href{page.html}{x} \style{top:0}{y} \class{notice}{z} \text{<img>}$")
    assert text_of(nodes) == "xyz<img>"
    assert {*tags(nodes)} == {"span", "math", "mrow", "mi", "mtext"}
    assert not any(node[1] for node in elements(nodes) if node[0] == "mrow")


def test_a_sign_is_told_from_a_subtraction():
    signs = [node for node in elements(inline("$(a) - b = -1$")) if node[2:] == ("−",)]
    assert [node[1].get("form") for node in signs] == [None, "prefix"]


def test_blank_text_has_no_paragraphs():
    assert paragraphs(" \n\n ") == ()


def test_short_formulas_in_a_sentence_are_kept_whole():
    words = "Point 4 x = (3, −0.2), y·z = −1.5×10⁻⁵ (of 2, or so), and its size = 2."
    nodes = kept_whole(words)
    assert "".join(node if isinstance(node, str) else node[2] for node in nodes) == words
    assert [node[2] for node in nodes if not isinstance(node, str)] == [
        "(3, −0.2)",
        "y·z = −1.5×10⁻⁵",
    ]
