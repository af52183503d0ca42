from importlib.machinery import SourcelessFileLoader

from perceptron.site.under_node.rehearse import lean_bytecode

SOURCE = '''"""A module."""
from __future__ import annotations
from dataclasses import dataclass

@dataclass
class Point:
    x: float

def double(x: float) -> float:
    """Twice x."""
    return 2 * Point(x).x
'''


def test_lean_bytecode_runs_and_keeps_its_line_numbers(tmp_path):
    source, compiled = tmp_path / "module.py", tmp_path / "module.pyc"
    source.write_text(SOURCE)
    compiled.write_bytes(lean_bytecode(source))
    exec(SourcelessFileLoader("module", str(compiled)).get_code("module"), names := {})
    double = names["double"]
    assert (double(4), double.__code__.co_firstlineno) == (8, 9)
    assert (double.__doc__, double.__annotations__) == ("", {})
