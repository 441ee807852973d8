import json

import pytest


@pytest.fixture
def path(regular, table):
    return table({n: regular[n] for n in range(1, 41)} | {12: "bolo"})


def records(cli, *words):
    status, output, _ = cli("numerals", *words, "--format", "json")
    assert status == 0
    return json.loads(output)


def test_the_page_states_rules_with_their_words(cli, path):
    page = cli("numerals", "grammar", path)[1]
    assert '21-99, addition: TENS + " ja " + UNIT' in page
    assert "shown by 21-29, 31-39" in page and page.endswith("Exceptions\n  12 bolo\n")


def test_json_has_morphemes_rules_and_exceptions(cli, path):
    [grammar] = records(cli, "grammar", path)
    [tens] = [rule for rule in grammar["rules"] if rule["operation"] == "multiplication"]
    assert [word["number"] for word in tens["support"]] == [20, 30, 40]
    assert {m["value"]: m["form"] for m in grammar["morphemes"]}[10] == "fasi"
    assert grammar["exceptions"] == [{"number": 12, "form": "bolo", "formula": "12"}]


def test_a_table_has_a_row_for_each_statement(cli, path):
    rows = cli("numerals", "grammar", path, "--format", "tsv")[1].splitlines()
    assert {row.split("\t")[1] for row in rows} == {"kind", "morpheme", "rule", "exception"}


def test_rbnf_is_for_one_language(cli):
    status, _, message = cli("numerals", "grammar", "--format", "rbnf")
    assert status == 2 and "--languages" in message
    rules = cli("numerals", "grammar", "--format", "rbnf", "--languages", "English")[1]
    assert rules.startswith("%spellout-numbering:") and "20: twenty[->>];" in rules


def test_say_keeps_the_order_and_names_what_it_declines(cli, path, regular):
    found = records(cli, "say", path, "--numbers", "57,12,100")
    assert [(r["number"], r["form"], r["attested"]) for r in found] == [
        (57, regular[57], False),
        (12, "bolo", True),
    ]
    assert "declined 100" in cli("numerals", "say", path, "--numbers", "100")[2]


def test_read_gives_a_row_for_each_word(cli, path, regular):
    found = records(cli, "read", path, regular[57], "nothing", "bolo")
    assert [(r["number"], r["formula"]) for r in found] == [
        (57, "5*10+7"),
        (None, None),
        (12, "12"),
    ]


def test_a_file_of_words_names_their_languages(cli, table):
    listed = [("Turkish", "kırk iki"), ("English", "kırk iki"), ("english", "six"), ("", "altı")]
    words = table([{"DOCULECT": language, "FORM": form} for language, form in listed])
    found = records(cli, "read", "--words", words, "--languages", "English,Turkish")
    assert [(r["language"], r["number"]) for r in found] == [
        ("Turkish", 42),
        ("English", None),
        ("English", 6),
        ("Turkish", 6),
    ]


def test_an_unknown_language_in_the_words_is_refused(cli, table):
    status, _, message = cli("numerals", "read", "--words", table([{"LANG": "Elf", "FORM": "x"}]))
    assert status == 2 and "list.tsv:2" in message and "no language 'Elf'" in message


def test_a_thousand_with_a_comma_is_not_said_as_one_and_zero(cli, path):
    status, output, message = cli("numerals", "say", path, "--numbers", "1,000")
    assert (status, output) == (2, "") and "1000" in message


def test_unrelated_words_show_no_base_here_as_in_the_typology(cli, table):
    words = "gomi tula rensa wik obu sefa daru nilo pahe yunt kebra moz ilwa cusho"
    path = table(dict(enumerate(words.split(), 1)))
    assert records(cli, "grammar", path)[0]["bases"] == []
    assert records(cli, "typology", path)[0]["bases"] == []


def test_a_rule_for_sums_ends_with_the_last_ten_that_can_be_said(cli, table, regular):
    words = {number: regular[number].replace("duralfasi", "winto") for number in range(1, 30)}
    [grammar] = records(cli, "grammar", table(words | {30: "olbu"}))
    assert (grammar["rules"][-1]["first"], grammar["rules"][-1]["last"]) == (21, 39)


def test_a_condition_has_its_limit_and_a_word_that_shows_it(learned, regular):
    words = regular | {n: regular[n].replace(" ja ", " et ") for n in range(21, 80, 10)}
    assert learned(words).description.rules[-1].conditions == (
        'TENS + " et " + UNIT if UNIT is 1, unless TENS is 80 or more, as in 21 duralfasi et mek',
    )
