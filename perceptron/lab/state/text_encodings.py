"""The encodings that the preview offers, each with a file's own words as it would read them."""

import re

ENCODINGS = {
    "cp1252": "Western",
    "mac_roman": "Western, Mac",
    "cp850": "Western, DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1253": "Greek",
    "cp1251": "Cyrillic",
    "koi8_r": "Cyrillic, KOI8",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "euc_jp": "Japanese, EUC",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
UNUSUAL_BYTE = re.compile(rb"[\x80-\xff]")
CELL = re.compile(rb"""[^,;\t"\r\n]+""")  # None of these is ever a part of a longer character.
LONGEST_SAMPLE = 30


def readings(contents: bytes) -> dict[str, str]:
    """The first cells that are not plain ASCII, in each encoding that can read them."""
    first = UNUSUAL_BYTE.search(contents)
    start = max(0, first.start() - 100) if first else 0
    cells = dict.fromkeys(CELL.findall(contents[start : start + 5000]))
    sample = b", ".join([cell for cell in cells if not cell.isascii()][:4])
    texts = {name: sample.decode(name, "replace") for name in ENCODINGS}
    return {
        name: f"{text[:LONGEST_SAMPLE]} ({ENCODINGS[name]})"
        for name, text in texts.items()
        if "\ufffd" not in text
    }
