"""Codes as text boxes, mail and spreadsheets give them back."""

import pytest

from perceptron.core.slices import finish
from perceptron.lab.exercises.exercise import Work
from perceptron.lab.marking.gathering import gather
from perceptron.lab.marking.hand_in import HandIn, read_code, write_code

HAND_IN = HandIn(Work("0123abcd", "ada", ("w=1,1", "7")), 1_800_000_000)
CODE = write_code(HAND_IN)
LINES = [CODE[start : start + 50] for start in range(0, len(CODE), 50)]
WRAPPED = "\n".join(LINES)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dashes.txt", CODE.replace("-", "\u2013")),
        ("markdown.txt", CODE.replace("-", "\\-")),
        ("reply.txt", "> " + "\n> ".join(LINES)),
        ("textedit.rtf", "{\\rtf1 " + "\\\n".join(LINES) + "}"),
        ("wordpad.rtf", "{\\rtf1 " + "\\par\r\n".join(LINES) + "}"),
        ("export.json", '["' + "\\r\\n".join(LINES) + '"]'),
        ("entities.csv", "Name,Code\nAda," + "&amp;nbsp;&lt;br&gt;".join(LINES)),
        ("escaped.html", "&amp;nbsp;&lt;br&gt;".join(LINES)),
        ("pasted.html", "<!--EndFragment-->".join(LINES)),
        ("titled.csv", f'Quiz one\nName;Code\nAda;"{WRAPPED}"\n'),
        ("commas.csv", f'Last, first;Code\nLovelace, Ada;"{WRAPPED}"\n'),
    ],
)
def test_a_mangled_code_is_read(name, text):
    pile = finish(gather([(name, text.encode())]))
    assert [read_code(found.code) for found in pile.found if found.code] == [HAND_IN]
