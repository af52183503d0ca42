"""A walk through the lab. The build takes it to find out what each part of the app imports."""

import io
import json
from collections.abc import Iterator
from typing import Any

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.figures.views import VIEWS
from perceptron.lab.rules import catalogue as rules

Request = tuple[str, bytes | None]


def stages() -> Iterator[tuple[str, list[Request]]]:
    """Each stage becomes one download: "start" at once, the others on demand."""
    sizes = {"figure": [640, 480]}
    small = [name for name, entry in CATALOGUE.items() if not entry.stamp and name != "target"]
    yield "start", [
        _do("page.display", sizes=sizes, ratio=1, theme="light"),
        *(_visit(f"data={name}&view=plane&panel=&features=0,1") for name in small),
        _visit("points=3,3,1;4,3,1;1,1,-1&w=1,nonsense&margin=1&shade=1&step=2&panel=setup"),
        _visit("data=blobs&n=2000&selected=1&pair=1"),
        _do("pointer.press", canvas="figure", x=0.5, y=0.5),
        _do("pointer.move", x=0.6, y=0.6),
        _do("pointer.release"),
        _do("keys.press", canvas="figure", key="ArrowUp"),
        _do("edit.control", name="w1", value="2"),
        _do("stored.listed", tables={}, persistent=False),
        _do("page.rest"),
    ]  # fmt: skip
    charts = sizes | {"history": [300, 150], "curve": [300, 150]}
    yield "learn", [
        _visit("data=xor&panel=learn&code=1&pocket=1&tie=positive"),
        _do("page.display", sizes=charts, ratio=1, theme="light"),
        _do("play.finish"),
        _visit("data=five&step=5"),
        _do("page.display", sizes=sizes, ratio=1, theme="light"),
    ]  # fmt: skip
    yield "compare", [
        _visit("data=moons&n=20&test=30&passes=2&chart=history&pinned=derived=product"),
        *_finished("compare.pin"),
    ]  # fmt: skip
    yield "target", [_visit("data=target")]
    yield "examples", [_do("page.dialog", name=name, address="") for name in ("data", "")]
    yield "projection", [_visit("data=blobs3&view=plane")]
    yield "least-squares", [_visit("data=blobs&rule=gradient&activation=identity&rate=0.01&step=3")]
    yield "curves", [_visit("data=xor&derived=product")]
    yield "backprop", [_visit("data=xor&hidden=2&panel=learn&code=1&step=3&passes=9")]
    for view in list(VIEWS)[1:]:
        links = ("data=and&step=3", "data=blobs3", "data=five&step=3", "data=species")
        yield view, [_visit(f"{link}&view={view}") for link in links]
    for view in ("network", "sheet"):
        networks = ("gates=1", "data=xor&hidden=3&step=1")
        yield f"layered-{view}", [_visit(f"{link}&view={view}") for link in networks]
    yield "instructions", [_visit("title=A&instructions=**B**")]
    yield "formulas", [_visit("instructions=$w^2$")]
    yield "lessons", [
        _do("page.dialog", name="lessons", address=""),
        *(_visit(f"lesson={place}") for place in ("1", "8&page=9", "8&page=10", "10", "10&page=5")),
        _do("lessons.onward"),
    ]  # fmt: skip
    yield "features", [_visit("data=species&panel=setup"), _do("picker.tick", value="0", on=False)]
    table = "größe;b;c\n1,5;2;ja\n3;4,5;nein\n"
    codes = "utf-8", "utf-8-sig", "cp1252", "utf-16"
    yield "tables", [
        _do("grid.begin"),
        _do("page.dialog", name="typing", address=""),
        *(_do("opening.file", table.encode(code), name="t.csv") for code in codes),
        _do("page.tick", elapsed=0),
    ]  # fmt: skip
    yield "workbooks", [_do("opening.file", _workbook(), name="t.ods"), _do("page.tick", elapsed=0)]
    yield "share", [_visit("data=and&step=2"), _do("page.dialog", name="share", address="./")]
    kinds = ("png", "svg", "data", "trace", "scene")
    yield "export", [r for k in kinds for r in (_do(f"files.{k}"), _do("page.tick", elapsed=0))]
    yield "runs", [
        _visit("data=target&n=5&runs=3&chart=runs&sweep=d&over=2,3"),
        _visit("data=target&n=5&runs=3&chart=runs"),
        _do("runs.open_run", value="0,0"),
    ]  # fmt: skip
    yield "trace-text", _finished("files.copy", value="LaTeX")
    scenes = _visit("data=and&step=2"), _visit("data=five&step=2")
    yield "script", [r for scene in scenes for r in (scene, *_finished("files.script"))]
    yield "paper", [r for name in ("handout", "worksheet", "steps") for r in _printed(name)]
    yield "turn", [_visit("data=and&w=0,0&b=0&turn=1"), _do("turn.decide", value="yes")]
    yield "turn-layer", [_visit("data=xor&hidden=2&batch_size=1&turn=1")]
    yield "booklet", [_visit("lesson=7"), *_printed("handout")]
    yield "homework", [_visit(f"exercise=lines&part={part}") for part in range(1, 6)]
    yield "hand-in", [_do("handing_in.begin")]
    yield "builder", [
        _visit("data=and"),
        _do("builder.begin"),
        *(_do("builder.start", value=start) for start in ("8", "margins")),
        _do("builder.close"),
    ]  # fmt: skip
    yield "tracing", [
        _do("builder.begin"),
        _do("builder.add", value="trace"),
        *_printed("class_set"),
        _do("builder.close"),
    ]  # fmt: skip
    hand_ins = [("a.csv", b"a,PLAB1-AA-END"), ("b.zip", _workbook())]
    yield "marking", [
        _do("page.dialog", name="marking", address=""),
        *_finished("marking.link", value="#exercise=lines"),
        *(
            request
            for name, file in hand_ins
            for request in _finished("marking.add", payload=file, names=[name], sizes=[len(file)])
        ),
        *_finished("marking.save"),
        _do("page.dialog", name="", address=""),
    ]  # fmt: skip
    yield "gif", [_visit("data=and"), _do("files.gif"), _do("page.stop")]
    yield "digits", [_visit("data=digits&step=3&sketch=100,900")]
    yield "own", [
        _visit("data=and&rule=own&w=0,0&b=0"),
        _do("code.check", shown=rules.SKELETON),
        _do("code.stop"),
        *(_do("code.paste", text=weights) for weights in ("1 2 3", "1.25 2 3")),
        _visit("data=and&chart=update&step=2"),
    ]  # fmt: skip
    for name, rule in list(rules.CATALOGUE.items())[2:]:
        data = "data=xor" if "binary" in rule.suits else "data=species&features=2,3"
        shown = (f"{data}&rule={name}&panel=learn&code=1&step=3&view={view}" for view in VIEWS)
        yield f"rule-{name}", [*map(_visit, shown), _do("play.finish"), *_finished("files.script")]


def _printed(name: str) -> list[Request]:
    return _finished("files.paper", value=name)


def _finished(kind: str, **arguments: Any) -> list[Request]:
    """An action that starts long work, and time for it."""
    return [_do(kind, **arguments), *(_do("page.tick", elapsed=0),) * 9, _do("page.stop")]


def _do(kind: str, payload: bytes | None = None, **arguments: Any) -> Request:
    return json.dumps([{"type": kind, "payload": payload is not None} | arguments]), payload


def _visit(link: str) -> Request:
    return _do("opening.address", link=link)


def _workbook() -> bytes:
    """The least that a spreadsheet reader will open."""
    import zipfile  # Not at the top, where it would count as part of the start.

    cells = "".join(
        f'<table:table-cell office:value-type="float" office:value="{v}"/>' for v in (1, 0)
    )
    sheet = f'<table:table table:name="a"><table:table-row>{cells}</table:table-row></table:table>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{sheet}</office:spreadsheet>")
    return file.getvalue()
