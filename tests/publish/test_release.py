"""What a build publishes beside the words, what it leaves out, and what it never destroys."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pycldf
import pytest

import numerals
from numerals import DataError, InputError
from numerals.annotation import parse_tokens
from numerals.phonology.allomorphs import align_allomorphs

WORDS = """\
DOCULECT,NUMBER,TOKENS,MORPHEMES,COGIDS,SOURCE
Upper,1,p a,one,1,
Upper,2,t i,two,2,
Upper,3,t i + -/n + p a,two and one,2 3 1,
Upper,100,r a,hundred,4,
Upper,1000,s u,thousand,5,
Lower,1,b a,one,1,
Lower,2,d ¤,two,2,
"""


@pytest.fixture
def coast(tmp_path):
    numerals.init(root := tmp_path / "coast", ["Upper", "Lower"], license="CC-BY-4.0")
    for sheet in (root / "raw").iterdir():
        sheet.unlink()
    (root / "raw" / "words.csv").write_text(WORDS, "utf-8")
    return root


def rows(folder, name="forms.csv"):
    with (folder / name).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_new_dataset_builds_into_a_release(coast):
    with (coast / "CONTRIBUTORS.md").open("a") as people:
        people.write("| A. Writer | | | Author |\n| A. Speaker | | | DataCollector |\n")
    assert numerals.build(coast, coast / "cldf").notes == ("`numerals check` lists the warnings.",)
    for folder in (coast, coast / "cldf"):
        readme = (folder / "README.md").read_text("utf-8")
        assert "**Forms:** 7\n" in readme and "| Upper |  |  | 5 |" in readme
        assert "Attribution 4.0 International" in (folder / "LICENSE").read_text("utf-8")
        assert "| ¤ | 1 | no |" in (folder / "TRANSCRIPTION.md").read_text("utf-8")
        zenodo = json.loads((folder / ".zenodo.json").read_bytes())
        assert (zenodo["access_right"], zenodo["license"]) == ("open", {"id": "CC-BY-4.0"})
        assert zenodo["creators"] == [{"name": "A. Writer"}]
    links = {row["ID"]: row["Concepticon_ID"] for row in rows(coast / "cldf", "parameters.csv")}
    assert (links["100"], links["1000"]) == ("1634", "1843")
    assert "machine-made" not in (coast / "cldf" / "cldf-metadata.json").read_text("utf-8")
    assert [row["Inferred"] for row in rows(coast / "cldf")] == ["Formula"] * 7


def test_no_licence_is_made_up(coast):
    edit(coast / "metadata.json", "CC-BY-4.0", "")
    assert "name a license" in str(numerals.build(coast, coast / "cldf"))
    assert "all rights are reserved" in (coast / "LICENSE").read_text()
    assert json.loads((coast / ".zenodo.json").read_bytes())["access_right"] == "closed"


def test_the_links_are_those_of_the_published_data(shared_data):
    path = Path(numerals.__file__).with_name("publish") / "concepticon.tsv"
    ours = {tuple(line.split("\t")[1:]) for line in path.read_text().splitlines()}
    theirs = rows(shared_data / "cosinus-99" / "etc", "concepts.csv")
    assert len({(row["CONCEPTICON_ID"], row["CONCEPTICON_GLOSS"]) for row in theirs} & ours) == 99


def test_a_draft_says_what_is_machine_made(table, regular, tmp_path):
    words = [{"NUMBER": n, "FORM": regular[n], "Speaker": "A"} for n in range(1, 25)]
    draft = list(numerals.annotate(table(words)))
    draft[0]["CONFIDENCE"] = "1"
    built = numerals.build(table([row | {"REVIEW": "1"} for row in draft]), tmp_path / "a")
    assert "These columns of yours are published too: Speaker." in built.notes
    numerals.build(built, tmp_path / "b")
    for folder in (tmp_path / "a", tmp_path / "b"):
        dataset = pycldf.Dataset.from_metadata(folder / "cldf-metadata.json")
        assert (
            "23 machine-made and not reviewed; 1 corrected" in dataset.properties["dc:provenance"]
        )
        approved, drafted, *_ = dataset["FormTable"]
        assert (approved["Provenance"], approved["Inferred"]) == ("corrected", [])
        assert drafted["Provenance"] == "machine-made"
        assert {"Segments", "Morphemes", "Cognates", "Formula"} < set(drafted["Inferred"])
        assert not {"CHECKSUM", "REVIEW"} & set(map(str.upper, drafted))
        assert rows(folder, "cognates.csv")[1]["Provenance"] == "machine-made"


def test_only_words_are_published(table, tmp_path):
    words = {
        "one": "pa (m.)",
        "two": "?",
        "three": "n/a",
        "one lakh": "lasa",
        "many": "bole (rare)",
    }
    built = numerals.build(table([{"CONCEPT": c, "FORM": f} for c, f in words.items()]), tmp_path)
    assert [(row["Parameter_ID"], row["Form"], row["Value"]) for row in rows(tmp_path)] == [
        ("1", "pa", "pa (m.)"),
        ("100000", "lasa", "lasa"),
        ("other1", "bole", "bole (rare)"),
    ]
    assert rows(tmp_path, "parameters.csv")[-1]["Name"] == "many"
    assert "Left out for lack of a word: 2 rows." in built.notes


def test_the_users_profile_and_ipa_give_segments_but_no_analysis(coast):
    text = "DOCULECT,NUMBER,FORM,IPA\nUpper,1,cha,\nUpper,2,cha cha,\nUpper,3,ko,kʰo\n"
    (coast / "raw" / "words.csv").write_text(text, "utf-8")
    (coast / "etc" / "orthography.tsv").write_text("Grapheme\tIPA\nch\ttʃ\na\ta\n", "utf-8")
    numerals.build(coast, coast / "cldf")
    assert [(row["Segments"], row["Tokens"], row["IPA"]) for row in rows(coast / "cldf")] == [
        ("tʃ a", "tʃ a", ""),
        ("tʃ a + tʃ a", "tʃ a tʃ a", ""),
        ("kʰ o", "kʰ o", "kʰo"),
    ]


def test_a_draft_is_a_source(table, regular, tmp_path):
    draft = numerals.annotate(table({number: regular[number] for number in range(1, 13)}))
    assert numerals.build(draft, tmp_path).forms == 12
    assert {row["Provenance"] for row in rows(tmp_path)} == {"machine-made"}


@pytest.mark.parametrize(
    ("unit", "kept", "listed"),
    [
        ("rows", ["Lower-1-1", "Lower-2-1", "Upper-1-1", "Upper-2-1"], ["3", "100", "1000"]),
        ("languages", ["Lower-1-1", "Lower-2-1"], ["the whole language"]),
    ],
)
def test_faults_are_left_out_on_request(coast, cli, unit, kept, listed):
    for old, new in [("2 3 1", "2 3"), (",4,", ",4,Doe[1]"), (",5,", ",5,Doe[2]")]:
        edit(coast / "raw" / "words.csv", old, new)
    with pytest.raises(DataError, match="--leave-out"):
        numerals.build(coast, coast / "cldf")
    status, _, said = cli("numerals", "build", coast, "--out", coast / "cldf", "--leave-out", unit)
    assert (status, re.findall(r"left out: Upper, (.*?):", said)) == (0, listed)
    assert [row["ID"] for row in rows(coast / "cldf")] == kept
    assert "| words.csv:4 | count-mismatch |" in (coast / "README.md").read_text("utf-8")
    assert numerals.build(coast, coast / "cldf", languages="Lower").forms == 2


def test_a_language_that_is_faulty_itself_goes_whole(coast):
    edit(coast / "etc" / "languages.csv", "Upper,Upper,", "Upper,Upper,nonsense")
    (omission,) = numerals.build(coast, coast / "cldf", leave_out="rows").left_out
    assert (omission.language, omission.concept) == ("Upper", None)


@pytest.mark.parametrize("name", ["raw", "raw/done", "etc"])
def test_a_build_never_hides_its_input(coast, name):
    with pytest.raises(InputError, match="input"):
        numerals.build(coast, coast / name)


def test_edits_survive_a_rebuild_except_in_the_own_cldf(coast, tmp_path):
    for out in (tmp_path / "out", coast / "cldf"):
        numerals.build(coast, out)
        (out / "sources.bib").write_text("% mine")
    (coast / "README.md").write_text("mine")
    with pytest.raises(InputError, match=r"sources\.bib: was edited since the last build"):
        numerals.build(coast, tmp_path / "out")
    assert "README.md is yours" in str(numerals.build(coast, coast / "cldf"))
    assert (coast / "README.md").read_text() == "mine"
    assert (coast / "cldf" / "sources.bib").read_text() != "% mine"


def test_a_cldf_folder_that_no_build_wrote_is_refused(coast):
    (coast / "cldf").mkdir()
    (coast / "cldf" / "forms.csv").write_text("theirs")
    with pytest.raises(InputError, match="is not of a build"):
        numerals.build(coast, coast / "cldf")


def test_a_build_without_a_list_of_files_is_backed_up(coast, tmp_path):
    numerals.build(coast, out := tmp_path / "out")
    (out / ".numerals-build.json").unlink()
    (out / "sources.bib").write_text("% mine")
    numerals.build(coast, out)
    assert [path.read_text() for path in out.glob("*.bak")] == ["% mine"]


@pytest.mark.parametrize(
    ("tokens", "aligned"),
    [
        ("t w a + t -/w a + d/t w a s/-", ["t w a -", "t - a -", "d w a s"]),
        ("a -/h + e/- a -/h", ["- a", "e a"]),
        ("p a t + a t s", ["p a t -", "- a t s"]),
    ],
)
def test_allomorphs_are_aligned_as_annotated(tokens, aligned):
    assert list(map(" ".join, align_allomorphs(parse_tokens(tokens)))) == aligned


@pytest.mark.slow
def test_lingpy_loads_the_partial_cognates_as_documented(coast):
    with (coast / "raw" / "words.csv").open("a") as words:
        words.write("Lower,3,,,,\n")
    numerals.build(coast, coast / "cldf")
    page = (Path(__file__).parents[2] / "docs" / "publish.md").read_text("utf-8")
    script = re.search(r"```python\n(.*?)```", page, re.S)[1] + (
        "print([wordlist[row, 'cogids'] for row in wordlist])\n"
        "print(lingpy.Alignments(wordlist, ref='cogids').msa['cogids'][3]['seqs'])"
    )
    run = [sys.executable, "-c", script]
    done = subprocess.run(run, cwd=coast.parent, capture_output=True, text=True, check=False)
    assert done.stdout.splitlines() == [
        "[[1], [2], [3], [4], [4, 3], [6], [7]]",
        "[['p', 'a'], ['p', 'a']]",
    ], done.stderr[-2000:]
