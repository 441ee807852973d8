"""Building CLDF, judged by pycldf."""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pycldf
import pyglottolog
import pytest

import numerals
from numerals import DataError, InputError
from numerals.io.locate import SAMPLE

WORDS = """\
ID\tDOCULECT\tCONCEPT\tORTHOGRAPHIC\tFORM\tTOKENS\tMORPHEMES\tCOGIDS\tSOURCE\tNOTES\tMy column
7\tToyé\tone\tEN\ten\te n\tone\t1\tDoe2020[4-5] Roe1999\t"a ""b"", c"\tkept
8\tToyé\ttwo\t\ttwa\tt w a\ttwo\t2\t\t\t
9\tToyé\tthree\t\ttaen\tt -/w a + -/i + e n\ttwo and one\t2 3 1\t\t\t
10\tToyé\tfour\t\t\t\t\t\t\tnot attested\t
"""
MODULE = """from pathlib import Path
from {} import Dataset as Base


class Dataset(Base):
    dir = Path(__file__).parent
    id = "toy"
"""


@pytest.fixture
def toy(tmp_path):
    files = {
        "raw/toy.tsv": WORDS,
        "raw/sources.bib": "@book{Doe2020,\n title={A}\n}\n@book{Roe1999,\n title={B}\n}\n",
        "etc/languages.csv": "ID,Name,Glottocode,Latitude,Village\nToyé,Toy,abcd1234,1.5,Up\n",
        "cldfbench_toy.py": MODULE.format("numerals.dataset"),
        "LICENSE": "mine",
        "metadata.json": '{"title": "Toy", "license": "CC-BY-4.0"}',
    }
    for name, text in files.items():
        (tmp_path / "toy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "toy" / name).write_text(text, "utf-8")
    return tmp_path / "toy"


@pytest.fixture
def glottolog(tmp_path):
    clone = tmp_path / "glottolog"
    language = clone / "languoids" / "tree" / "fami1234" / "abcd1234"
    language.mkdir(parents=True)
    (clone / "references").mkdir()
    shutil.copytree(Path(pyglottolog.__file__).parent / "config", clone / "config")
    (language.parent / "md.ini").write_text("[core]\nname = Playful\nlevel = family\n")
    (language / "md.ini").write_text(
        "[core]\nname = Toyish\nlevel = language\n"
        "latitude = 8\nlongitude = 9\nmacroareas =\n\tAfrica\n"
    )
    return clone


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def opened(folder):
    return pycldf.Dataset.from_metadata(folder / "cldf-metadata.json")


def cldfbench(*words, home, **variables):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
    return subprocess.run(
        [sys.executable, "-m", "cldfbench", *map(str, words)],
        env=environment | {"HOME": str(home)} | variables,
        capture_output=True,
        text=True,
    )


def assert_cognates_fit_their_forms(dataset):
    segments = {form["ID"]: form["Segments"] for form in dataset["FormTable"]}
    widths = defaultdict(set)
    for cognate in dataset["CognateTable"]:
        start, end = map(int, cognate["Segment_Slice"][0].split(":"))
        sounds = [sound for sound in cognate["Alignment"] if sound != "-"]
        assert segments[cognate["Form_ID"]][start - 1 : end] == sounds
        widths[cognate["Cognateset_ID"]].add(len(cognate["Alignment"]))
    assert {len(found) for found in widths.values()} == {1}


def test_the_committed_sample_is_what_a_build_gives(tmp_path):
    numerals.build(None, tmp_path, jobs=2)
    assert contents(tmp_path) == contents(SAMPLE / "cldf")
    assert_cognates_fit_their_forms(opened(tmp_path))
    assert numerals.load(tmp_path).metadata.model_labelled
    assert numerals.stats(tmp_path) == numerals.stats()


def test_nothing_of_the_raw_rows_is_lost(toy):
    numerals.build(toy, toy / "cldf")
    dataset = opened(toy / "cldf")
    one, _, three, four = dataset["FormTable"]
    assert (one["Local_ID"], one["Value"], one["Form"]) == ("7", "EN", "en")
    assert (one["Comment"], one["My_column"]) == ('a "b", c', "kept")
    assert one["Source"] == ["Doe2020[4-5]", "Roe1999"]
    assert (three["Surface_Form"], three["Underlying_Form"]) == ("t a + e n", "t w a + i + e n")
    assert (three["Tokens"], three["Cognates"]) == ("t -/w a + -/i + e n", [2, 3, 1])
    assert four["Comment"] == "not attested"
    [language] = dataset["LanguageTable"]
    assert (language["ID"], language["Raw_ID"], language["Village"]) == ("Toye", "Toyé", "Up")
    assert next(iter(dataset["ParameterTable"]))["Concepticon_ID"] == "1493"
    assert ["t", "-", "a"] in [cognate["Alignment"] for cognate in dataset["CognateTable"]]
    assert_cognates_fit_their_forms(dataset)


def test_any_sounds_are_aligned(tmp_path):
    (tmp_path / "odd.tsv").write_text(
        "NUMBER\tTOKENS\tCOGIDS\n1\t一 ¤\t1\n2\t一 -/¤ + 一 ¤\t1 1\n", "utf-8"
    )
    numerals.build(tmp_path / "odd.tsv", tmp_path / "out")
    assert_cognates_fit_their_forms(opened(tmp_path / "out"))


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("raw/toy.tsv", "t -/w a", "t a"),
        ("raw/toy.tsv", "Roe1999", "Poe"),
        ("raw/sources.bib", "{A}", "{A"),
    ],
)
def test_an_error_leaves_the_old_build(toy, file, old, new):
    numerals.build(toy, toy / "cldf")
    before = contents(toy / "cldf")
    (toy / file).write_text((toy / file).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(DataError):
        numerals.build(toy, toy / "cldf")
    assert contents(toy / "cldf") == before


def test_a_build_overwrites_only_a_build(toy):
    for folder in ("etc", "raw"):
        before = contents(toy / folder)
        with pytest.raises(InputError, match="would be overwritten"):
            numerals.build(toy, toy / folder)
        assert contents(toy / folder) == before
    numerals.build(toy, toy / "cldf")
    with pytest.raises(InputError, match="is the input"):
        numerals.build(toy / "cldf", toy / "cldf")


def test_glottolog_fills_gaps_and_a_later_build_keeps_them(toy, glottolog):
    numerals.build(toy, toy / "cldf", glottolog=glottolog)
    [language] = opened(toy / "cldf")["LanguageTable"]
    assert (language["Family"], language["Macroarea"]) == ("Playful", "Africa")
    assert (language["Latitude"], language["Longitude"]) == (1.5, 9)
    before = contents(toy / "cldf")
    numerals.build(toy, toy / "cldf")
    assert contents(toy / "cldf") == before
    (toy / "etc" / "languages.csv").write_text("ID,Glottocode\nToyé,abcd9999\n", "utf-8")
    with pytest.raises(DataError, match="not in this Glottolog"):
        numerals.build(toy, toy / "cldf", glottolog=glottolog)


@pytest.mark.slow
def test_cldfbench_builds_quietly_where_no_cache_can_be_written(toy, tmp_path):
    module, not_a_folder = toy / "cldfbench_toy.py", str(toy / "LICENSE")
    built = cldfbench("makecldf", module, home=tmp_path, XDG_CACHE_HOME=not_a_folder)
    assert built.returncode == 0, built.stderr
    assert built.stderr.count("INFO") == 3 and "Warning" not in built.stderr
    assert opened(toy / "cldf").validate()
    assert (toy / "LICENSE").read_text() == "mine"


@pytest.mark.slow
def test_cldfbench_exits_with_1_on_errors_only(toy, tmp_path):
    module = toy / "cldfbench_toy.py"
    assert cldfbench("check", "numerals", home=tmp_path).returncode == 0
    assert cldfbench("check", module, home=tmp_path).returncode == 0
    (toy / "raw" / "toy.tsv").write_text(WORDS.replace("2 3 1", "2 3"), "utf-8")
    for command in ("check", "makecldf"):
        failed = cldfbench(command, module, home=tmp_path)
        assert failed.returncode == 1
        assert "count-mismatch" in failed.stdout + failed.stderr
        assert "Traceback" not in failed.stderr
    assert not (toy / "cldf").exists()


@pytest.mark.slow
def test_cldfbench_passes_glottolog_on(toy, glottolog, tmp_path):
    git = ["git", "-C", glottolog, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "-m", "all"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    built = cldfbench("makecldf", toy / "cldfbench_toy.py", "--glottolog", glottolog, home=tmp_path)
    assert built.returncode == 0, built.stderr
    assert next(iter(opened(toy / "cldf")["LanguageTable"]))["Family"] == "Playful"


@pytest.mark.slow
def test_other_datasets_are_unaffected(toy, tmp_path):
    module = toy / "cldfbench_toy.py"
    module.write_text(MODULE.format("cldfbench"))
    (toy / "raw" / "toy.tsv").write_text("not ours")
    assert "glottolog" in cldfbench("makecldf", module, home=tmp_path).stdout
    assert not (toy / "cldf").exists()
    # cldfbench's own status for a missing citation.
    assert cldfbench("check", module, home=tmp_path).returncode == 2


@pytest.mark.parametrize(("name", "languages"), [("cosinus-paper", 25), ("cosinus-99", 37)])
def test_the_published_data_builds(shared_data, tmp_path, name, languages):
    built = numerals.build(shared_data / name, tmp_path)
    dataset = opened(tmp_path)
    assert (built.languages, built.forms) == (
        languages,
        len(list(numerals.load(shared_data / name).numerals())),
    )
    assert_cognates_fit_their_forms(dataset)
    assert numerals.stats(tmp_path) == numerals.stats(shared_data / name)
    if name == "cosinus-paper":
        ours, theirs = (
            {row["ID"]: (row["Latitude"], row["Family"]) for row in cldf["LanguageTable"]}
            for cldf in (dataset, opened(shared_data / name / "cldf"))
        )
        assert ours == theirs


@pytest.mark.parametrize("command", ["makecldf", "check"])
@pytest.mark.slow
def test_cldfbench_names_the_line_of_broken_metadata(tmp_path, command):
    numerals.init(tmp_path / "own")
    (tmp_path / "own" / "metadata.json").write_text('{\n"title": }')
    run = cldfbench(command, tmp_path / "own" / "cldfbench_own.py", home=tmp_path)
    assert run.returncode == 2
    assert "metadata.json:2: is not JSON" in run.stderr and "Traceback" not in run.stderr


def test_a_build_beside_its_input_can_be_repeated(tmp_path):
    (table := tmp_path / "own.csv").write_text("NUMBER,FORM,SOURCE\n1,pa,Doe2020\n")
    assert [numerals.build(table, tmp_path).forms for _ in range(2)] == [1, 1]
