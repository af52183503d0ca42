"""Data as a code that survives a text box: `PLAB1-…-END`.

Between the hyphens is JSON, deflated, then its CRC-32, all in base 32. Having only letters and
digits, it is safe from Markdown and autocorrection. Case and other characters don't matter.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator

from perceptron.lab.marking.limits import MOST_IN_A_HAND_IN
from perceptron.lab.state.setting_types import InputError

VERSION = 1
START = re.compile(r"PLAB(\d{1,3})-", re.IGNORECASE)
_WHOLE = re.compile(rf"{START.pattern}(.*?)-END", re.IGNORECASE)
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
_FOREIGN = re.compile(r"[^A-Za-z0-9-]+")


def write(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"), allow_nan=False).encode()
    if len(text) > MOST_IN_A_HAND_IN:
        raise InputError(f"This work is over the limit of {MOST_IN_A_HAND_IN >> 10} kB.")
    packed = zlib.compress(text, 9, wbits=-15) + zlib.crc32(text).to_bytes(4)
    return f"PLAB{VERSION}-{base64.b32encode(packed).decode().rstrip('=')}-END"


def find(text: str) -> Iterator[str]:
    """Each code in a text, whole or not, with whatever follows it up to the next."""
    text = _FOREIGN.sub("", _DASH.sub("-", text))
    found = START.search(text)
    while found:
        start, found = found.start(), START.search(text, found.end())
        yield text[start : found.start() if found else None]


def read(code: str) -> object:
    whole = _WHOLE.match(code)
    if not whole:
        raise InputError("Damaged: the code is cut short. A whole one ends in -END.")
    if int(whole[1]) != VERSION:
        raise InputError(f"From a newer release: this one reads hand-ins of version {VERSION}.")
    if len(whole[2]) > 2 * MOST_IN_A_HAND_IN:
        raise _too_large()
    try:
        packed = base64.b32decode(whole[2] + "=" * (-len(whole[2]) % 8), casefold=True)
        text = zlib.decompressobj(wbits=-15).decompress(packed[:-4], MOST_IN_A_HAND_IN + 1)
        if len(text) <= MOST_IN_A_HAND_IN:
            if zlib.crc32(text).to_bytes(4) != packed[-4:]:
                raise ValueError("the checksum differs")
            return json.loads(text)
    except (ValueError, RecursionError, zlib.error) as error:
        raise InputError("Damaged: some of the code has been changed or lost.") from error
    raise _too_large()


def _too_large() -> InputError:
    return InputError(f"Too large: the limit for one hand-in is {MOST_IN_A_HAND_IN >> 10} kB.")
