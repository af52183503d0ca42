"""Finding the codes in what a teacher drops in: loose files, a platform's zip, or a CSV file."""

import csv
import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from perceptron.core.slices import Steps
from perceptron.core.text.phrases import one_line
from perceptron.lab.marking import codes, limits

_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9:]*+(\s[^<>]*+)?/?>|<!--[^<>]*+>")
_ESCAPED_BREAK = re.compile(r"\\(par|line|[nrt])")
"""As in RTF and JSON."""
_LITTER = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, ValueError, EOFError, RuntimeError)


class Found(NamedTuple):
    """A code and where it was, or a place that should have had one and why it hasn't."""

    source: str
    code: str = ""
    fault: str = ""


@dataclass
class Pile:
    """All that has been dropped in so far. The limits are on the whole."""

    found: list[Found] = field(default_factory=list)
    size: int = 0


def gather(files: Iterable[tuple[str, bytes]], earlier: Pile | None = None) -> Steps[Pile]:
    """The earlier pile with these named files on top. Past a limit, they are all refused."""
    pile = Pile(list(earlier.found), earlier.size) if earlier else Pile()
    for name, contents in files:
        if _LITTER.search(name):
            continue
        for found in _in_file(name, contents, pile, limits.MOST_NESTED):
            pile.found.append(found._replace(source=one_line(found.source[:300])))
            limits.check(len(pile.found), pile.size)
            yield 0.0
    return pile


def _in_file(name: str, contents: bytes, pile: Pile, depth: int) -> Iterator[Found]:
    limits.check(len(pile.found), pile.size + len(contents))
    if contents.startswith((b"PK\3\4", b"PK\5\6")):
        yield from _in_zip(name, contents, pile, depth)
        return
    pile.size += len(contents)
    text = _decoded(contents)
    is_sheet = name.lower().endswith((".csv", ".tsv"))
    before = len(pile.found)
    yield from _in_sheet(name, text) if is_sheet else _in_text(name, text)
    if len(pile.found) == before:
        why = "it holds no code that begins PLAB1-" if text.strip() else "it is empty"
        yield Found(name, fault=f"Not a hand-in: {why}.")


def _in_zip(name: str, contents: bytes, pile: Pile, depth: int) -> Iterator[Found]:
    if not depth:
        yield Found(name, fault="Not opened: it is a zip inside a zip inside a zip.")
        return
    # Listing a zip takes long if it has very many members, so they are counted first.
    limits.check(contents.count(b"PK\1\2") // 4, pile.size)
    try:
        archive = zipfile.ZipFile(io.BytesIO(contents))
    except _ZIP_FAULTS:
        yield Found(name, fault="Damaged: the zip can't be opened. It may be cut short.")
        return
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        yield Found(name, fault="Not read: save a workbook as CSV, and a document as text.")
        return
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not _LITTER.search(member.filename)
    ]
    limits.check(len(pile.found) + len(members), pile.size + sum(m.file_size for m in members))
    if not members:
        yield Found(name, fault="Not a hand-in: the zip is empty.")
    for member in members:
        path = f"{name}/{member.filename}"
        if isinstance(inside := _unpacked(archive, member), str):
            yield Found(path, fault=inside)
            continue
        if inside.startswith(b"PK"):
            pile.size += len(inside)
        yield from _in_file(path, inside, pile, depth - 1)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | str:
    """A member's contents, up to the size that it declares, or why they can't be had."""
    if member.flag_bits & 1:
        return "Not opened: it needs a password."
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "Not opened: it is compressed in an unusual way. Unpack the zip first."
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_FAULTS:
        return "Damaged: it can't be unpacked from the zip."


def _in_sheet(name: str, text: str) -> Iterator[Found]:
    """The codes in a CSV file, each named by its row's number and first cells."""
    bare = re.sub(r"&(amp;)*+#?\w++;", "", text)  # The end of &nbsp; separates nothing.
    separator = max(",;\t", key=lambda mark: (bare.count(f'{mark}"'), bare[:2000].count(mark)))
    csv.field_size_limit(limits.MOST_BYTES)
    if not next(_in_text(name, text), None):
        return
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row if cell.strip()]
        about = ", ".join([cell[:40] for cell in cells[:9] if not codes.START.search(cell)][:3])
        source = f"{name}, row {number}" + (f" ({about})" if about else "")
        found = _in_text(source, " ".join(cells))
        if first := next(found, None):
            yield first
            yield from found
        elif cells and number > 1:  # The first row may be the columns' names.
            yield Found(source, fault="Not a hand-in: this row holds no code.")


def _in_text(source: str, text: str) -> Iterator[Found]:
    """The codes in a text, even if a platform has wrapped them in HTML and escaped that."""
    plain = _TAG.sub("", html.unescape(html.unescape(text)))
    return (Found(source, code) for code in codes.find(_ESCAPED_BREAK.sub("", plain)))


def _decoded(contents: bytes) -> str:
    if contents.startswith((b"\xff\xfe", b"\xfe\xff")):
        return contents.decode("utf-16", "replace")
    try:
        return contents.decode("utf-8-sig")
    except UnicodeDecodeError:
        return contents.decode("cp1252", "replace")
