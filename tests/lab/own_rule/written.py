"""Rules as students write them."""

from urllib.parse import quote

RIGHT = """\
def update(w, b, x, y):
    z = w @ x + b
    if y * z <= 0:
        w = w + y * x
        b = b + y
    return w, b
"""
AND = "data=and&w=0,0&b=0"


def link(source=RIGHT, scene=AND):
    return f"{scene}&rule=own&source={quote(source, safe='')}"


def at_visit(number, line):
    """The right rule, which does this on line 6 at one of its visits."""
    head = "calls = 0\ndef update(w, b, x, y):\n    global calls\n    calls += 1\n"
    return f"{head}    if calls == {number}:\n        {line}\n" + RIGHT.partition("\n")[2]
