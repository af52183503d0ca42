"""Shipped with the app: the code that its dataclasses and named tuples write, ready compiled.

Each of those classes writes its methods as text and compiles them, which takes a tenth of the
app's import. The build imports the app once, and keeps what was compiled.
"""

import collections
import dataclasses
import marshal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any

FILE = Path("/app/generated.marshal")


@contextmanager
def precompiled() -> Iterator[dict[str, CodeType]]:
    """Within this, generated text is compiled only if it is new. Gives all that has been."""
    known: dict[str, CodeType] = marshal.loads(FILE.read_bytes())

    def run(text: str, mode: str, *names: Any) -> Any:
        if text not in known:
            known[text] = compile(text, "<string>", mode, dont_inherit=True)
        return eval(known[text], *names)

    vars(dataclasses)["exec"] = lambda text, *names: run(text, "exec", *names)
    vars(collections)["eval"] = lambda text, *names: run(text, "eval", *names)
    yield known
    del vars(dataclasses)["exec"], vars(collections)["eval"]
