"""Layouts, and columns that only their cells explain."""

import openpyxl
import pytest

from numerals import InputError, check, load
from numerals.io.entries import row_entries

NAMES = ["one", "two", "three", "four"]
TOY, ZED = ["mek", "dural", "siv", "ipa"], ["mak", "tural", "sif", "kanto"]
ONE = {"toy": list(enumerate(TOY, 1))}
TWO = {"Toy": list(enumerate(TOY, 1)), "Zed": list(enumerate(ZED, 1))}


def lines(template, head="", foot=""):
    cells = enumerate(zip(NAMES, TOY, ZED, strict=True), 1)
    body = (template.format(n=n, far=n + 40, name=x, toy=t, zed=z) for n, (x, t, z) in cells)
    return [line.split("|") for line in "\n".join(filter(None, [head, *body, foot])).split("\n")]


def across(head, *rows):
    return [head.split("|"), *([*label.split("|"), *words] for label, words in rows)]


def save(path, rows):
    if path.suffix != ".xlsx":
        delimiter = "\t" if path.suffix == ".tsv" else ";"
        path.write_text("".join(delimiter.join(row) + "\n" for row in rows), "utf-8")
        return path
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(path)
    return path


def words(path):
    return {
        system.language.id: [(numeral.number, numeral.form) for numeral in system.numerals]
        for system in load(path).systems
    }


LAYOUTS = {
    "no header": (ONE, lines("{n}|{toy}")),
    "no header, words first": (ONE, lines("{toy}|{n}")),
    "no header, under a title": (ONE, lines("{n}|{toy}", "Counting in Toy")),
    "no header, names": (ONE, lines("{name}|{toy}")),
    "no header, numbers and names": (ONE, lines("{n}|{name}|{toy}")),
    "no header, languages": (TWO, lines("Toy|{n}|{toy}") + lines("Zed|{n}|{zed}")),
    "remarks in the header": (ONE, lines("{n}|{toy}", "Number (digits)|Form (IPA)")),
    "remarks after a dash": (ONE, lines("{n}|{toy}", "Number - in digits|Form in IPA")),
    "Concepticon's glosses": (ONE, lines("{name}|{toy}", "Concepticon_Gloss|Word in the dialect")),
    "IDs run together": (ONE, lines("c{far}{name}|{toy}", "Concept|Form")),
    "IDs of a chapter": (ONE, lines("13.0{n} {name}|{toy}", "Concept|Form")),
    "IDs with a prefix": (ONE, lines("num_{name}|{toy}", "Concept|Form")),
    "dialects": (TWO, lines("Toy|{n}|{toy}", "Dialect|Number|Form") + lines("Zed|{n}|{zed}")),
    "a starred header": (ONE, lines("{n}|{toy}", "Number:|Word*")),
    "numbers under No.": (ONE, lines("{n}|{toy}", "No.|Form")),
    "numbers under Value": (ONE, lines("{n}|{toy}", "Value|Word")),
    "words under Numeral": (ONE, lines("{n}|{toy}", "Value|Numeral")),
    "numbers under #": (ONE, lines("{n}|{toy}", "#|Numeral")),
    "concept IDs": (ONE, lines("{far}_{name}|{toy}", "Parameter_ID|Form")),
    "an index beside concepts": (ONE, lines("{far}|{name}|{toy}", "No.|Concept|Form")),
    "explained columns": (ONE, lines("{n}|{toy}", "Number|Form\n(digits)|(IPA)")),
    "rules": (ONE, lines("{n}|{toy}", "Number|Form\n---|---", "~~~")),
    "a total": (ONE, lines("{n}|{toy}", "Number|Form", "Total|4")),
    "a total in words": (ONE, lines("{n}|{toy}", "Number|Form", "Total|4 words\n|4 forms")),
    "a spelling and its sounds": (
        ONE,
        lines("{n}|{toy}|{zed}", "Number|Practical orthography|IPA"),
    ),
    "a sum and a count": (ONE, lines("{n}|{toy}", "Number|Form", "10|4")),
    "a labelled sum": (ONE, lines("{toy}|{n}", "Form|Number", "Total:|10")),
    "notes below": (ONE, lines("{n}|{toy}", "Number|Form", "|4\n\nSource: Doe 2020\nn = 4")),
    "subtotals": (
        TWO,
        lines("Toy|{n}|{toy}", "Language|Number|Form", "Toy|Total|4")
        + lines("Zed|{n}|{zed}", "", "Grand total||8"),
    ),
    "a language a column": (TWO, lines("{n}|{toy}|{zed}", "Number|Toy|Zed")),
    "wide, by concept": (TWO, lines("{name}|{toy}|{zed}", "Two dialects\nGloss|Toy|Zed")),
    "wide, by English": (TWO, lines("{name}|{toy}|{zed}", "English|Toy|Zed")),
    "wide, with a blank corner": (TWO, lines("{n}|{toy}|{zed}", "|Toy|Zed", "Total|4|4")),
    "wide, with more columns": (
        TWO,
        lines("{far}|{n}|{name}|{toy}|{toy}|{zed}|ok", "ID|Number|English|Toy|Toy IPA|Zed|Notes"),
    ),
    "wide, with spelling and IPA": (
        TWO,
        lines("{n}|{toy}|x{toy}|{zed}|x{zed}", "No.|Toy (spelling)|Toy (IPA)|Zed form|Zed IPA"),
    ),
    "wide, with remarks on the words": (
        TWO,
        lines("{n}|{toy}|{zed}|yes|a{toy}|{n}.wav", "Number|Toy|Zed|Sure|Literal meaning|Audio"),
    ),
    "wide, under Value": (TWO, lines("{n}|{toy}|{zed}", "Value|Word in Toy|Word in Zed")),
    "wide, with Value too": (TWO, lines("{n}|{toy}|{zed}|{n}", "Number|Toy|Zed|Value")),
    "wide, with codes": (TWO, lines("{n}|{toy}|{zed}", "Item|Toy|Zed\nISO|toy|zed")),
    "wide, in Spanish": (
        TWO,
        lines("{n}|{name}|{toy}|{zed}|a{toy}", "Nº|Traducción|Toy|Zed|Observaciones"),
    ),
    "wide, with sounds": (
        TWO,
        lines("{n}|{toy}|{toy}|{zed}|{zed}", "Number|Toy|Toy phonetic|Zed|Zed (transcription)"),
    ),
    "wide, with speakers and sums": (
        TWO,
        lines("{n}|{toy}|{zed}", "Number|Toy|Zed\nSpeaker|Ana|Luis", "10|4|4"),
    ),
    "in Russian": (ONE, lines("{n}|{toy}|{zed}", "Число|Слово|Перевод", "Итого|4")),
    "in Spanish": (
        TWO,
        lines("Toy|{n}|{toy}", "Lengua|Número|Palabra")
        + lines("Zed|{n}|{zed}", "", "Total||8 palabras"),
    ),
    "on its side": ({"toy": TWO["Zed"]}, across("Number|1|2|3|4", ("Form", ZED), ("Notes", NAMES))),
    "a number a column": (TWO, across("Language|1|2|3|4", ("Toy", TOY), ("Zed", ZED))),
    "names across": (
        TWO,
        across("|Family|one|two|three|four", ("Toy|Toyan", TOY), ("Zed|Toyan", ZED)),
    ),
}


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_gives_the_result_of_a_clean_file(tmp_path, name, suffix):
    expected, rows = LAYOUTS[name]
    path = save(tmp_path / f"toy{suffix}", rows)
    assert words(path) == expected
    assert check(path) == []


@pytest.mark.parametrize("template", ["{n} {toy}", "{n}. {toy}", "{n} - {toy}", "{n}:  {toy}"])
def test_a_typed_list(tmp_path, template):
    assert words(save(tmp_path / "toy.txt", lines(template, "Toy numerals"))) == ONE


@pytest.mark.parametrize("template", ["{n}|{toy}|{zed}", "{far}|{n}|{toy}", "{zed}|{zed}"])
def test_columns_that_could_be_anything_need_a_header(tmp_path, template):
    with pytest.raises(InputError, match="name the columns"):
        load(save(tmp_path / "toy.tsv", lines(template)))


@pytest.mark.parametrize(
    ("first", "code"),
    [("many", "other-concept"), (">20", "other-concept"), ("", "unknown-concept")],
)
def test_a_first_row_is_not_taken_for_a_title(tmp_path, first, code):
    found = check(save(tmp_path / "toy.tsv", lines("{n}|{toy}", f"{first}|bole")))
    assert [(finding.line, finding.code) for finding in found] == [(1, code)]


@pytest.mark.parametrize(
    ("head", "template", "languages", "translations"),
    [
        ("Español|Toy|Zed", "{name}|{toy}|{zed}", ["Toy", "Zed"], ["Español"]),
        ("Toy|Bahasa Indonesia", "{toy}|{name}", ["Toy"], ["Bahasa Indonesia"]),
        ("Russian form|Toy", "{name}|{toy}", ["Russian", "Toy"], []),
        ("French|German|Toy", "{name}|x{name}|{toy}", ["French", "German", "Toy"], []),
        ("Portuguese|Zed", "{toy}|{zed}", ["Portuguese", "Zed"], []),
    ],
)
def test_a_contact_language_translates_unless_it_stands_among_its_like(
    tmp_path, head, template, languages, translations
):
    path = save(tmp_path / "toy.tsv", lines("{n}|" + template, f"Number|{head}"))
    assert (list(words(path)), [found.column for found in check(path)]) == (languages, translations)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (lines("{n}|{toy}|{zed}", "Number|Toy|Toy"), ":1: two columns are called Toy"),
        (
            lines("{n}|{toy}", "Number|Form\nToy") + lines("{n}|{zed}", "Zed"),
            ":7: the numbers start again under 'Zed'",
        ),
    ],
)
def test_two_lists_never_merge_in_silence(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        load(save(tmp_path / "toy.tsv", rows))


def test_a_second_column_of_words_is_named(tmp_path):
    path = save(tmp_path / "toy.tsv", lines("{n}|{toy}|{zed}", "Number|Form (m.)|Form (f.)"))
    assert [(found.column, found.code) for found in check(path)] == [
        ("Form (f.)", "unnamed-column")
    ]


def test_a_column_with_three_decimals_is_ambiguous(tmp_path):
    with pytest.raises(InputError, match=r":2: '1\.000' could be one or a thousand"):
        load(save(tmp_path / "toy.tsv", lines("{n}.000|{toy}", "Number|Form")))


def test_a_finding_in_a_wide_table_names_its_column_and_can_be_waived(tmp_path):
    rows = lines("{n}|{toy}|{zed}", "Number|Toy|Zed", "5|mek|mak")
    (tmp_path / "waivers.csv").write_text("CODE,DOCULECT,REASON\nsame-form,Toy,tone\n")
    found = check(save(tmp_path / "wide.tsv", rows))
    assert [(f.line, f.column, f.code) for f in found] == [(n, "Zed", "same-form") for n in (2, 6)]


@pytest.mark.parametrize(
    ("concepts", "numbers"),
    [
        ("hand water one two", [None, None, 1, 2]),
        ("one two three ten hundred", [1, 2, 3, 10, 100]),
        ("one two hand water fire", [1, 2, None, None, None]),
        ("one two three twenty", [1, 2, 3, 20]),
        ("one two three many hand", [1, 2, 3, None, None]),
    ],
)
@pytest.mark.parametrize("head", ["Number|Concept|Form", "No.|English|Form"])
def test_a_running_number_is_no_value(tmp_path, concepts, numbers, head):
    rows = [[str(n), name, "ta" * n] for n, name in enumerate(concepts.split(), 1)]
    path = save(tmp_path / "toy.tsv", [head.split("|"), *rows])
    assert [numeral.number for numeral in load(path).numerals()] == numbers
    assert {found.code for found in check(path)} - {"other-concept"} == {"running-number"}


@pytest.mark.parametrize("concepts", ["one three two four", "uno dos tres", "one two three hand"])
def test_numbers_hold_against_a_slip_or_a_concept_in_other_words(tmp_path, concepts):
    rows = [[str(n), name, "ta" * n] for n, name in enumerate(concepts.split(), 1)]
    path = save(tmp_path / "toy.tsv", [["Number", "Concept", "Form"], *rows])
    assert [numeral.number for numeral in load(path).numerals()] == [*range(1, len(rows) + 1)]


@pytest.mark.parametrize(
    "glosses", ["1 2 3 2 3 4 5+2", "one two hand one two man one", "a b c d hand one e"]
)
@pytest.mark.parametrize("column", ["Gloss", "Meaning"])
def test_numbers_hold_against_arithmetic_and_literal_glosses(tmp_path, glosses, column):
    rows = [[str(n), gloss, "ta" * n] for n, gloss in enumerate(glosses.split(), 1)]
    path = save(tmp_path / "toy.tsv", [["Number", column, "Form"], *rows])
    assert [numeral.number for numeral in load(path).numerals()] == [*range(1, 8)]


def test_no_published_list_loses_a_number(shared_data):
    corpus = load(shared_data / "numeralbank" / "glosses.tsv")
    assert all(str(numeral.number) == numeral.row.cells[1] for numeral in corpus.numerals())
    assert corpus.notices == ()


def test_other_concepts_are_counted_once_and_stop_nothing(table, caplog):
    others = ["many", "half", "1/2", "first", "fourth", "tree", "fire", "12_hand"]
    path = table({label: "ta" * n for n, label in enumerate([1, 2, 3, 4, 5, *others], 1)})
    (found,) = check(path)
    assert (found.line, found.code, found.severity) == (7, "other-concept", "warning")
    assert "8 rows" in found.message
    (system,) = load(path).systems
    assert caplog.text.count("other-concept") == 1
    assert not any(row.problem or row.entry for row in row_entries(system)[5:])


@pytest.mark.parametrize(
    ("label", "message"),
    [("fuor", "names no number"), ("4O", "names no number"), ("1" + "0" * 19, "past the limit")],
)
def test_a_number_that_cannot_be_read_is_an_error(table, label, message):
    (found,) = check(table({1: "mek", 2: "dural", 3: "siv", label: "kanto"}))
    assert (found.line, found.code) == (5, "unknown-concept")
    assert message in found.message


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_a_row_that_starts_with_a_hash_is_data(tmp_path, suffix):
    rows = lines("#{far}|{n}|{toy}", "ID|Number|Form\n# checked in May", "# end||")
    assert words(save(tmp_path / f"toy{suffix}", rows)) == ONE


@pytest.mark.parametrize(("cell", "cognates"), [("7", ()), ("7 8", (7, 8))])
@pytest.mark.parametrize("name", ["COGID", "Cognates"])
def test_one_cognate_id_is_for_the_whole_word(table, name, cell, cognates):
    words = [(11, "t a + m e", "ten one", cell), (12, "t a + d u", "ten two", f"{cell}0")]
    columns = "NUMBER", "TOKENS", "MORPHEMES", name
    path = table([dict(zip(columns, word, strict=True)) for word in words])
    assert next(load(path).numerals()).annotation.cognates == cognates
    assert check(path) == []


@pytest.mark.parametrize(("name", "size"), [("a.tsv", 32_768), ("a.csv", 200_000)])
def test_a_cell_that_no_spreadsheet_holds_is_refused(table, name, size):
    rows = [{"NUMBER": 1, "FORM": "mek", "NOTE": "," * length} for length in (32_767, size)]
    with pytest.raises(InputError, match=r":3: a cell has more than 32,767 characters.*shorten"):
        load(table(rows, name))
