import json
import shutil
from pathlib import Path

import pytest

from numerals.errors import InputError
from numerals.report.folder import site_folder

MANIFEST = ".numerals-report.json"
FIRST = {"index.html": "first", "languages/a.html": "a\n", "latex/a.tex": "a"}
SECOND = {"index.html": "second", "languages/b.html": "b", "figures/map.svg": "map"}


def publish(folder, files):
    with site_folder(folder) as draft:
        for name, text in files.items():
            draft.add(name, text)


def contents(folder):
    """Each file's text, and None for each folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_text() if path.is_file() else None
        for path in folder.rglob("*")
    }


def test_a_rerun_drops_stale_pages_and_keeps_other_files(tmp_path):
    publish(site := tmp_path / "deep" / "site", FIRST)
    own = {"CNAME": "mine", "languages/notes.html": "mine too"}
    for name, text in own.items():
        (site / name).write_text(text)
    (site / "languages/a.html").write_bytes(b"a\r\n")
    publish(site, SECOND)
    found = contents(site)
    del found[MANIFEST]
    assert found == SECOND | own | {"languages": None, "figures": None}


@pytest.mark.parametrize("name", ["index.html", "latex/a.tex", "languages/b.html"])
def test_a_file_that_the_user_wrote_or_edited_stops_the_run(tmp_path, name):
    publish(tmp_path, FIRST)
    (tmp_path / name).write_text("my work")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"{Path(name).name}.*would be lost"):
        publish(tmp_path, SECOND)
    assert contents(tmp_path) == before


def test_a_foreign_index_is_refused_before_any_work(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(InputError, match="would be lost"):
        site_folder(tmp_path).__enter__()


def test_a_failure_while_writing_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), site_folder(tmp_path / "site") as draft:
        draft.add("index.html", "half")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("failing", range(6))
def test_a_failure_while_replacing_restores_the_earlier_site(tmp_path, monkeypatch, failing):
    publish(tmp_path, FIRST)
    before, rename, calls = contents(tmp_path), Path.rename, iter(range(99))

    def flaky(source, target):
        if next(calls) == failing:
            raise OSError("disk trouble")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", flaky)
    with pytest.raises(OSError, match="disk trouble"):
        publish(tmp_path, SECOND)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing", range(6))
def test_a_run_that_was_killed_while_replacing_is_no_edit(tmp_path, monkeypatch, failing):
    publish(site := tmp_path / "site", FIRST)
    rename, calls = Path.rename, iter(range(99))

    def watched(source, target):
        if next(calls) == failing:
            shutil.copytree(site, tmp_path / "killed")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", watched)
    publish(site, SECOND)
    shutil.rmtree(site)
    (tmp_path / "killed").rename(site)
    publish(site, FIRST)
    assert {
        name: text for name, text in contents(site).items() if text and name != MANIFEST
    } == FIRST


def test_the_manifest_has_no_say_outside_the_site(tmp_path):
    publish(site := tmp_path / "site", FIRST)
    (tmp_path / "mine").write_text("first")
    manifest = json.loads((site / MANIFEST).read_text())
    manifest["files"]["../mine"] = manifest["files"]["index.html"]
    (site / MANIFEST).write_text(json.dumps(manifest))
    publish(site, SECOND)
    assert (tmp_path / "mine").exists()
