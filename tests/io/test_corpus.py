import zipfile
from pathlib import Path

import pycldf
import pytest

from numerals import build, check
from numerals.errors import InputError
from numerals.io.corpus import load


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content, "utf-8")


def languages(path):
    return [system.language.id for system in load(path).systems]


@pytest.mark.parametrize(
    "content",
    [
        "Concept,Form\nTwenty-One,an\n",
        "Gloss,Word\ntwenty one,an\n",
        "Numeral,IPA\n21.0,an\n",
        "Number,Numeral,Gloss\n21,an,twenty and one\n",
    ],
)
def test_ways_to_name_number_and_form(tmp_path, content):
    write(tmp_path, {"a.csv": content})
    [numeral] = load(tmp_path / "a.csv").numerals()
    assert (numeral.number, numeral.form) == (21, "an")


def test_a_folder_leaves_out_side_tables_and_lock_files(tmp_path):
    words = "NUMBER,FORM\n1,an\n"
    write(tmp_path, {"a.csv": words, "b.txt": words, "~$a.xlsx": "", "README.txt": "Hello"})
    write(tmp_path, {"languages.csv": "ID,Family\na,Playful\nb,\n"})
    assert languages(tmp_path) == ["a", "b"]
    assert load(tmp_path).systems[0].language["FAMILY"] == "Playful"


def test_raw_done_stands_for_raw_and_a_file_finds_its_dataset(tmp_path):
    words = "NUMBER,FORM\n1,an\n"
    write(tmp_path, {"raw/open.csv": words, "raw/done/cavineña.csv": words})
    write(tmp_path, {"etc/languages.tsv": "ID\tFileName\nCavinena\tcavineña\n"})
    assert languages(tmp_path) == languages(tmp_path / "raw/done/cavineña.csv") == ["Cavinena"]


@pytest.mark.parametrize(
    ("etc", "family"),
    [
        ({}, "Playful"),
        ({"etc/languages.csv": "ID\nToy\n"}, "Playful"),
        ({"etc/languages.csv": "ID,Glottocode,Family\nToy,abcd1234,Mine\n"}, "Mine"),
        ({"etc/languages.csv": "ID,Glottocode\nToy,efgh1234\n"}, ""),
    ],
)
def test_an_earlier_build_fills_gaps_unless_the_glottocode_changed(tmp_path, etc, family):
    built = "ID,Glottocode,Family\nToy,abcd1234,Playful\n"
    write(tmp_path, {"raw/Toy.csv": "NUMBER,FORM\n1,an\n", "cldf/languages.csv": built, **etc})
    assert load(tmp_path).systems[0].language["FAMILY"] == family


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"etc/languages.csv": "ID\nA\nA\n"}, "languages.csv:3: .* repeated"),
        ({"etc/languages.csv": "ID\nA\n", "etc/languages.tsv": "ID\nB\n"}, "keep one"),
        ({"metadata.json": "{\n,}"}, "metadata.json:2: is not JSON"),
    ],
)
def test_side_files_that_cannot_be_used(tmp_path, files, message):
    write(tmp_path, {"raw/A.csv": "NUMBER,FORM\n1,an\n", **files})
    with pytest.raises(InputError, match=message):
        load(tmp_path)


def test_paths_without_data(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load(tmp_path / "missing")
    with pytest.raises(InputError, match="holds no table"):
        load(tmp_path)


def test_coordinates_as_people_type_them(tmp_path):
    (tmp_path / "words.csv").write_text("DOCULECT,NUMBER,FORM\nA,1,pa\n")
    (tmp_path / "languages.csv").write_text("ID;Latitude;Longitude\nA;−23,7;133.9\n", "utf-8")
    language = load(tmp_path).systems[0].language
    assert (language["LATITUDE"], language["LONGITUDE"]) == ("-23.7", "133.9")


def test_a_wordlist_is_read_as_its_schema_says(tmp_path):
    dataset = pycldf.Wordlist.in_dir(tmp_path)
    dataset.add_columns("FormTable", "form")
    dataset["FormTable", "Comment"].null = ["NA"]
    dataset["FormTable", "Segments"].separator = "."
    word = {"ID": "1", "Language_ID": "A", "Parameter_ID": "one", "Form": "bir", "form": "short"}
    dataset.write(FormTable=[word | {"Segments": ["b", "i", "r"]}])
    head, cells = (tmp_path / "forms.csv").read_text().splitlines()
    (tmp_path / "forms.csv").write_text(f"{head},Speaker\n{cells},Ayla\n")
    row = next(load(tmp_path).numerals()).row
    assert [row[name] for name in ("FORM", "TOKENS", "NOTE")] == ["bir", "b i r", ""]
    assert (row["RAW_FORM"], row["SPEAKER"]) == ("short", "Ayla")
    (tmp_path / "forms.csv").unlink()
    with pytest.raises(InputError, match=r"forms\.csv"):
        load(tmp_path)


def wordlist(folder, slices=()):
    dataset = pycldf.Wordlist.in_dir(folder)
    dataset.add_component("CognateTable")
    dataset.add_component("ParameterTable", "NUMBER")
    dataset.add_sources("@book{Doe2020, title={Counting}}")
    words = {"1": "m e", "2": "sh/ʃ a + m e", "3": "t a"}
    dataset.write(
        FormTable=[
            {"ID": n, "Language_ID": "A", "Parameter_ID": n, "Form": "ta" * int(n)}
            | {"Segments": sounds.split(), "Source": ["Doe2020"]}
            for n, sounds in words.items()
        ],
        ParameterTable=[
            {"ID": str(n), "Name": name, "NUMBER": str(n)}
            for n, name in enumerate(["one", "eleven", "hand"], 1)
        ],
        CognateTable=[
            {"ID": str(n), "Form_ID": form, "Cognateset_ID": name, "Segment_Slice": part.split()}
            for n, (form, name, part) in enumerate(slices)
        ],
    )
    return folder


@pytest.mark.parametrize(
    ("slices", "tokens", "cognates"),
    [
        ([("2", "ten", "1:2"), ("2", "one", "4:5")], "ʃ a + m e", (1, 2)),
        ([("2", "7", "1"), ("2", "3", "2")], "ʃ a + m e", (7, 3)),
        ([("2", "7", "1:1"), ("2", "3", "4:5")], "ʃ + a + m e", (7, 0, 3)),
    ],
)
def test_partial_cognates_annotate_a_wordlist(tmp_path, slices, tokens, cognates):
    ((numeral, word),) = load(wordlist(tmp_path, slices)).systems[0].annotated
    assert (numeral.number, word.tokens, word.cognates) == (11, tokens, cognates)


def test_whole_word_cognates_are_only_carried_along(tmp_path):
    (system,) = load(wordlist(tmp_path, [("2", "eleven-4", "")])).systems
    assert [(n.number, n.row["COGID"]) for n in system.numerals] == [
        (1, ""),
        (11, "eleven-4"),
        (None, ""),
    ]
    assert system.annotated == ()


def test_totals_under_the_forms_of_a_wordlist_are_no_data(tmp_path):
    with (wordlist(tmp_path) / "forms.csv").open("a") as forms:
        forms.write("Total,,,3,,,\n")
    assert [numeral.row["ID"] for numeral in load(tmp_path).numerals()] == ["1", "2", "3"]


def test_a_lexibank_repository_is_read_from_its_cldf_even_if_zipped(tmp_path):
    write(tmp_path, {"raw/data.csv": "Number,Other\n1,an\n"})
    for name in ("sources.bib", "forms.csv"):
        path = tmp_path / "cldf" / name
        if not path.exists():
            wordlist(tmp_path / "cldf")
        with zipfile.ZipFile(f"{path}.zip", "w") as archive:
            archive.write(path, name)
        path.unlink()
    assert languages(tmp_path) == ["A"]
    assert "Doe2020" in load(tmp_path).bibliography
    assert [found.code for found in check(tmp_path)] == ["other-concept"]


def test_tables_that_are_passed_over_and_names_that_merge_are_named(tmp_path, caplog):
    words = "LANGUAGE,NUMBER,FORM\nEwe,1,an\nEWE,2,ta\n"
    names = ("raw/a.csv", "raw/done/a.csv", "raw/new.csv", "raw/done/old.ods")
    write(tmp_path, dict.fromkeys(names, words))
    assert languages(tmp_path) == ["Ewe"]
    found = [(Path(f.file).name, f.line, f.code) for f in check(tmp_path)]
    assert found == [
        ("a.csv", 3, "merged-language"),
        ("old.ods", 1, "unread-sheet"),
        ("new.csv", 1, "unread-sheet"),
    ]
    assert len(caplog.records) == 3


def test_another_concept_keeps_its_name_through_cldf(table, tmp_path):
    build(table({1: "mek", 2: "dural", "many": "bole"}), tmp_path / "first")
    build(tmp_path / "first", tmp_path / "second")
    *_, many = load(tmp_path / "second").numerals()
    assert (many.row["CONCEPT"], many.form, many.other_concept) == ("many", "bole", True)


def test_a_table_beside_its_build_is_named(table, tmp_path):
    path = table({1: "mek", 2: "dural"})
    build(path, tmp_path)
    assert [(found.file, found.code) for found in load(tmp_path).notices] == [
        (str(path), "unread-sheet")
    ]


def test_a_running_number_is_no_value_after_a_build_either(table, tmp_path):
    concepts = enumerate(["hand", "water", "one", "two"], 1)
    rows = [{"Number": place, "Concept": name, "Form": name[::-1]} for place, name in concepts]
    build(table(rows), tmp_path / "cldf")
    assert [numeral.number for numeral in load(tmp_path / "cldf").numerals()] == [None, None, 1, 2]
