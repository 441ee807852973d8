import csv
import io

import pycldf
import pytest

from numerals.errors import InputError
from numerals.typology.describe import describe

UNITS = ["mek", "dural", "siv", "kanto", "pelu", "rosh", "tabin", "gwel", "nuzo", "fasi"]
DECIMAL = UNITS + [f"fasi {unit}" for unit in UNITS[:9]]
QUINARY = UNITS[:5] + [f"pelu {unit}" for unit in UNITS[:4]]
LANGUAGES = [
    ["ID", "Name", "Glottocode", "Family", "Macroarea", "Latitude", "Longitude"],
    ["North", "Upper, North", "uppe1234", "Hill", "Africa", 10, 20],
    ["South", "Upper, South", "uppe1234", "Hill", "Africa", 9, 20],
    ["Lower", "Lower", "lowe1234", "Hill", "Africa", 8, 21],
    ["Ôsi", "Ôsi", "", "", "Eurasia", "", ""],
]
WORDS = {"North": DECIMAL, "South": QUINARY, "Lower": DECIMAL, "Ôsi": QUINARY}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    forms = [[name, n, word] for name, own in WORDS.items() for n, word in enumerate(own, 1)]
    tables = {"languages": LANGUAGES, "forms": [["DOCULECT", "NUMBER", "FORM"], *forms]}
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
    return folder


@pytest.fixture(scope="module")
def typology(data):
    return describe(data)


def records(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def test_a_row_carries_the_languages_metadata(cli, data):
    (row,) = records(
        cli("numerals", "typology", data, "--languages", "north", "--format", "tsv")[1]
    )
    assert list(row.values())[:5] == ["North", "Upper, North", "uppe1234", "Hill", "decimal"]
    assert (row["macroarea"], row["latitude"], row["longitude"]) == ("Africa", "10.0", "20.0")
    assert row["base_evidence"].startswith("11 fasi mek;12 fasi dural")


@pytest.mark.parametrize(
    ("conditions", "names"),
    [
        (["base=Decimal"], "Lower North"),
        (["base=decimal,quinary", "area!=Africa"], "Ôsi"),
        (["bases=5"], "South Ôsi"),
        (["highest>=19", "latitude<9.5"], "Lower"),
        (["name=Upper, South"], "South"),
        (["family="], "Ôsi"),
        (["multiplier_order=not attested", "bases>5"], "Lower North"),
    ],
)
def test_languages_are_chosen_by_any_column(typology, conditions, names):
    assert [found.language for found in typology.where(*conditions)] == names.split()


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("vigesimal", "is no condition"),
        ("familly=Hill", "choose from family"),
        ("base=vigesmal", "base is never 'vigesmal'"),
        ("highest>many", "'many' is no number"),
        ("family>3", "family is no number"),
    ],
)
def test_a_mistaken_condition_is_no_empty_result(typology, condition, message):
    with pytest.raises(InputError, match=message):
        typology.where(condition)


def test_lists_share_their_languages_vote_and_languages_their_familys(typology):
    def votes(**options):
        return {(c.group, c.value): c.votes for c in typology.count("base", **options)}

    assert votes() == {("all", "decimal"): 1.5, ("all", "quinary"): 1.5}
    assert votes(vote="family") == {("all", "decimal"): 0.75, ("all", "quinary"): 1.25}
    assert votes(by="macroarea", vote="family") == {
        ("Africa", "decimal"): 0.75,
        ("Africa", "quinary"): 0.25,
        ("Eurasia", "quinary"): 1,
    }


def test_counts_by_command(cli, data):
    words = "--count", "bases", "--by", "family", "--where", "family=Hill", "--format", "tsv"
    rows = records(cli("numerals", "typology", data, *words)[1])
    assert [list(row.values())[:5] for row in rows] == [
        ["Hill", "10", "2", "1.5", "0.75"],
        ["Hill", "5", "1", "0.5", "0.25"],
    ]


def test_numbers_cut_all_lists_to_one_range(data):
    assert {found.highest for found in describe(data, numbers="1-7")} == {7}
    assert {found.highest for found in describe(data, numbers=range(8))} == {7}


def test_the_structure_dataset_is_valid_and_coded(cli, data, tmp_path):
    assert cli("numerals", "typology", data, "--cldf", tmp_path)[0] == 0
    dataset = pycldf.Dataset.from_metadata(tmp_path / "cldf-metadata.json")
    assert dataset.module == "StructureDataset" and dataset.validate()
    values = {(v.language.name, v.parameter.id): v for v in dataset.objects("ValueTable")}
    assert values["Ôsi", "base"].code.name == "quinary"
    assert values["Ôsi", "base"].data["Evidence"].startswith("6 pelu mek; 7 pelu dural")
    assert values["Ôsi", "has_subtraction"].code.name == "not attested"
    assert values["Lower", "lexicon_size"].cldf.value == "10"
    assert values["Lower", "base"].language.lonlat == (21, 8)


def test_the_structure_dataset_replaces_only_itself(typology, data, tmp_path):
    before = {path: path.read_bytes() for path in data.iterdir()}
    with pytest.raises(InputError, match="holds other tables"):
        typology.write_cldf(data)
    assert {path: path.read_bytes() for path in data.iterdir()} == before
    typology.write_cldf(tmp_path)
    typology.where("base=decimal").write_cldf(tmp_path)
    assert "South" not in (tmp_path / "values.csv").read_text("utf-8")
    (tmp_path / "codes.csv").write_text("mine")
    with pytest.raises(InputError, match="was edited"):
        typology.write_cldf(tmp_path)
