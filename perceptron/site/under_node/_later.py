"""Shipped with the libraries: stand-ins for the things that `perceptron.site.deferral` puts off."""

from collections.abc import Callable
from functools import cache
from typing import Any


class Later:
    """Acts as the result of `make`, which is not called until that result is first used."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self.__real = cache(make)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__real(), name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.__real()(*args, **kwargs)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__real())

    def __getitem__(self, key: Any) -> Any:
        return self.__real()[key]

    def __iter__(self) -> Any:
        return iter(self.__real())


def imported(module: str | None, name: str) -> Later:
    """`from module import name`, or with no module `import name`, later."""
    if module is None:
        return Later(lambda: __import__(name))
    return Later(lambda: getattr(__import__(module, fromlist=[name]), name))
