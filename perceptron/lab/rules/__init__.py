"""The learning rules as the lab knows them. Nothing outside this folder asks which rule it is.

A rule is a row of `catalogue.py`, and a file here of that name, with _ for -, that defines `RULE`.
"""

from importlib import import_module

from perceptron.lab.rules.base import ORDERS, Rule
from perceptron.lab.rules.catalogue import OPTIONS

__all__ = ["OPTIONS", "ORDERS", "RULES", "Rule"]


class _Records(dict[str, Rule]):
    def __missing__(self, name: str) -> Rule:
        self[name] = import_module(f"{__name__}.{name.replace('-', '_')}").RULE
        return self[name]


RULES = _Records()
"""Each rule's record, imported when it is first asked for. To list the rules, see the catalogue."""
