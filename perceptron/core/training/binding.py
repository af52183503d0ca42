"""What the engine asks of a rule, and how a rule's functions get their settings."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from inspect import signature
from typing import Any, Protocol

from perceptron.core.arrays import Floats


class Rule(Protocol):
    """A module or an object with two functions, for one example at a time and y = ±1.

    Each may go on to name `rate`, `tie`, or options of its own.
    """

    @property
    def needs_update(self) -> Callable[..., bool]:
        """needs_update(z, y): whether to learn from an example that has the score z."""

    @property
    def update(self) -> Callable[..., tuple[Floats, Any]]:
        """update(w, b, x, y): the new w and b. The same arguments must give the same result."""


class BoundRule:
    """A rule's two functions, each given the settings that it names."""

    def __init__(self, rule: Rule, rate: float, tie: str, options: Mapping[str, object]) -> None:
        unused = set(options) - _parameters(rule.needs_update) - _parameters(rule.update)
        if unused:
            raise ValueError(f"The rule has no option named {min(unused)!r}.")
        settings = {"rate": rate, "tie": tie, **options}
        self.needs_update: Callable[[float, float], bool] = _bind(rule.needs_update, settings)
        self.update: Callable[..., tuple[Floats, float]] = _bind(rule.update, settings)


def _bind(function: Callable[..., Any], settings: Mapping[str, object]) -> Callable[..., Any]:
    return partial(
        function, **{name: settings[name] for name in _parameters(function) & {*settings}}
    )


@lru_cache(maxsize=16)
def _parameters(function: Callable[..., Any]) -> frozenset[str]:
    return frozenset(signature(function).parameters)
