"""An exercise as a SCORM 1.2 package: a page that frames the lab and talks to the gradebook."""

import io
import zipfile
from html import escape
from pathlib import Path
from string import Template

from perceptron.site import single_file

HERE = Path(__file__).parent
MARK = b"A SCORM package of Perceptron Lab"


def package(title: str, key: str, link: str, lab: bytes | str) -> bytes:
    """`lab` is the lab as one file, or the address of a hosted one."""
    files = {"gradebook.js": (HERE / "gradebook.js").read_bytes()}
    if isinstance(lab, bytes):
        files[single_file.NAME], lab = lab, single_file.NAME
    values = {
        "title": escape("".join(letter for letter in title if letter.isprintable())),
        "identifier": key,
        "address": escape(f"{lab}#{link}"),
        "files": "".join(f'<file href="{name}"/>' for name in ("launch.html", *files)),
    }
    for name in ("launch.html", "imsmanifest.xml"):
        files[name] = Template((HERE / name).read_text("utf-8")).substitute(values).encode()
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.comment = MARK
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)  # It has no date, so two builds are identical.
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return zipped.getvalue()


def is_package(file: Path) -> bool:
    return file.is_file() and file.read_bytes().endswith(MARK)
