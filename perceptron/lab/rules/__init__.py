"""The learning rules as the lab knows them. Nothing outside this folder asks which rule it is.

A new rule is one file here that defines `RULE`. The file's name, with - for _, names it in a link.
"""

from importlib import import_module
from pkgutil import iter_modules

from perceptron.lab.rules.base import ORDERS, Rule

__all__ = ["OPTIONS", "ORDERS", "RULES", "Rule"]

FIRST = ("perceptron", "gradient")
"""A scene takes the first rule that suits its data, unless it names another."""

_NAMES = dict.fromkeys([*FIRST, *(module.name for module in iter_modules(__path__))])
_MODULES = {name: import_module(f"{__name__}.{name}") for name in _NAMES}

RULES: dict[str, Rule] = {
    name.replace("_", "-"): module.RULE
    for name, module in _MODULES.items()
    if hasattr(module, "RULE")
}
OPTIONS = {name: setting for rule in RULES.values() for name, setting in rule.options.items()}
"""Every rule's own settings. Rules that name the same option share it."""
