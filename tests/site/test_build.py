"""The built site, and the commands that make it."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest

from perceptron.site import bundles, cache, dependencies, runtime, single_file
from perceptron.site.cli import main
from perceptron.site.project import Project, read_all
from perceptron.site.report import BuildError

ROOT = Project.here().page
WHEELS = shutil.ignore_patterns("*.whl")


def boot_of(site):
    return json.loads(re.search('id="boot">(.*?)</script>', (site / "index.html").read_text())[1])


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_the_start_downloads_under_ten_megabytes(site):
    boot = boot_of(site)
    python = [boot[name] for name in ("wasm", "index", "stdlib")] + boot["packs"]
    files = [site / download["url"] for download in python]
    files += [site / "index.html", *(f for f in site.glob("static-*/**/*") if f.is_file())]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 10_000_000


def test_the_start_leaves_out_what_drawing_does_not_need(site):
    index = json.loads(gzip.decompress((site / boot_of(site)["index"]["url"]).read_bytes()))
    everything = " ".join(path for pack in index for path in pack["files"])
    start = " ".join(path for pack in index if "/start-" in pack["url"] for path in pack["files"])
    heavy = "/PIL/ /pyparsing/ /ft2font. /numpy/random/ /segno/ calamine/ /subprocess. /zipfile/"
    for part in heavy.split():
        assert part in everything
        assert part not in start
    assert "/perceptron/site/" not in everything


def test_the_style_sheets_use_no_selector_that_firefox_114_lacks():
    sheets = [sheet.read_text("utf-8") for sheet in (ROOT / "static").glob("*.css")]
    assert sheets
    assert [sheet for sheet in sheets if ":has(" in sheet or "&" in sheet] == []


def test_every_package_that_ships_has_its_licence(site):
    wheels = [*runtime.fetch().glob("*.whl"), *runtime.fetch_extras().glob("*.whl")]
    shipped = {wheel.name.split("-")[0] for wheel in wheels} - set(dependencies.OMITTED_WHEELS)
    for name in shipped | {"pyodide", "python"}:
        assert "copyright" in (site / "licenses" / f"{name}.txt").read_text().lower()


def test_a_build_from_scratch_gives_the_same_site(site, tmp_path, monkeypatch):
    """Only the downloads are shared: the libraries are compiled afresh, and in another place.

    That place has parentheses and a space in its name, as a home folder may.
    """
    downloads = [runtime.fetch(), runtime.fetch_extras(), *cache.home().glob("npm-*")]
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "Ann (Work)"))
    cache.home().mkdir(parents=True)
    for folder in downloads:
        shutil.copytree(folder, cache.home() / folder.name, symlinks=True)
    # -S hides every installed package: the build needs only the standard library.
    built = run(sys.executable, "-S", ROOT / "build.py", "--out", tmp_path / "site")
    assert built.returncode == 0, built.stderr
    assert cache.digest(read_all(tmp_path / "site")) == cache.digest(read_all(site))


def test_a_missing_prerequisite_gets_one_sentence(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["--out", str(tmp_path / "site")]) == 1
    assert re.fullmatch(
        r"The build needs .*Node\.js 20.*\.", capsys.readouterr().err.split("\n")[-2]
    )
    assert not (tmp_path / "site").exists()


def test_a_missing_module_stops_the_build():
    with pytest.raises(BuildError, match=r"gone\.js"):
        bundles.bundle(["main.js"], {"main.js": b'import "./gone.js";'}, Project.here())


def test_the_single_file_command(site, tmp_path, capsys):
    file = tmp_path / "lab.html"
    assert main(["--single-file", str(file)]) == 0
    assert file.read_bytes() == (site / single_file.NAME).read_bytes()
    assert main(["build", "--single-file", str(file), "--site", 'https://a.example/"x/']) == 0
    assert file.read_text("utf-8").endswith('content="https://a.example/&quot;x/">\n')

    file.write_text("My notes")
    assert main(["--single-file", str(file)]) == 1
    assert "left alone" in capsys.readouterr().err
    assert file.read_text() == "My notes"


def test_a_pyodide_that_the_snapshot_does_not_fit_stops_the_build(tmp_path, monkeypatch):
    changed = shutil.copytree(runtime.fetch(), tmp_path / "changed", ignore=WHEELS)
    glue = changed / "pyodide.asm.mjs"
    glue.write_text(glue.read_text("utf-8").replace('Module["LDSO"]=', ""), "utf-8")
    monkeypatch.setattr(runtime, "fetch", lambda: changed)
    monkeypatch.setattr(runtime, "VERSION", "next")
    with pytest.raises(BuildError, match=r"no longer has .*LDSO.*update snapshot\.js"):
        bundles.bundle(["worker.js"], Project.here().static(), Project.here())


def test_the_installed_command_builds_and_serves_the_same_site(site, tmp_path):
    venv.create(tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv"]
    installed = run(*pip, "install", "--no-deps", ROOT)
    assert installed.returncode == 0, installed.stderr

    built = run(scripts / "perceptron-lab", "build", "--out", "made", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    assert cache.digest(read_all(tmp_path / "made")) == cache.digest(read_all(site))

    command = [scripts / "perceptron-lab", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as serving:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", serving.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address) as response:
                assert response.read() == Path(site, "index.html").read_bytes()
        finally:
            serving.terminate()
