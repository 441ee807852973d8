import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerals.phonology.forms import Forms
from numerals.phonology.remarks import placeholders
from numerals.phonology.spelling import spell

UNITS = ["mek", "dural", "siv", "kanto", "pelu", "rosh", "tabin", "gwel", "nuzo", "fasi"]
LIST = dict(enumerate([*UNITS, *(f"fasi ja {unit}" for unit in UNITS[:9])], 1))


def read(cell, number=5, others=LIST):
    return Forms([*{**others, number: cell}.items()]).read(cell, number)


def codes(written):
    return [code for code, _ in written.notes]


@pytest.mark.parametrize("cell", [
    "pelu (m.)", "pelu (f)", "pelu(m.)", "pelu m.", "masc. pelu", "pelu (lit. hand)", "pelu (hand)",
    "pelu (lit. 'one (whole) hand')", "pelu (lit. hand", "pelu lit. hand", "pelu, lit. ‘hand’",
    "pelu 'hand'", "pelu ‘arm’", 'pelu "mano"', "pelu “hand”", "pelu «main»", "pelu = hand",
    "pelu – one hand", "pelu: hand", "pelu < *pilu", "pelu <PMP *lima", "pelu (< Sp. pelo)",
    "pelu ← pilu", "pelu (Spanish)", "(Sp.) pelu", "(archaic) pelu", "pelu (Doe 1990: 4)",
    "pelu [pɛlu]", "/pelu/", "[pelu]", "<pelu>", "(pelu)", '"pelu"', "<pelu> [pɛlu]", "pelu (4+1)",
    "pelu 4+1", "pelu = 4 + 1", "pelu (5)", "pelu[1]", "*pelu", "pelu*", "†pelu", "pelu,", "pelu;",
    "pe-lu > pelu", "pelu (counting; rare)", "pelu (sic)", "pelu cf. pilu", "pelu (m.) 'hand'",
    "<i>pelu</i>&nbsp;", "pelu → hand",
    "pelu\xa0 \t(m.)", "pelu!", "pelu.", "~pelu",
    "pelu (ANIM)", "pelu (five)", "pelu\n", "pelu (old word, now rare)", "pelu(Swahili)",
    "pelu(arch)", "pelu `hand'", "pelu ’hand’", "pelu ‚Hand‘", "‘pelu’", "'pelu'", "pelu （hand）",
    "pelu borrowed from Malay", "pelu Doe 1990", "pelu p. 23", "pelu # check", "pelu Lit. hand",
    "pelu (lit. 'hand' (left))", "pelu = 5", "pelu meaning 'hand'", "pelu adj.",
    "(viejo) pelu", "pelu(mão)", "(уст.) pelu", "pelu 'mão'", "pelu ‘рука’", "pelu='hand'",
    "pelu litt. main", "pelu букв. рука", "pelu literalmente mano", "pelu<lima", "pelu Sp. loan",
    "pelu pl. pelut", "pelu NB: rare", "5. pelu", "5 = pelu", "pelu<sup>[1]</sup>", "<P>pelu</P>",
    '<a href="x"><b><i>pelu</i></b></a>', "<s>pilu</s> pelu", "pelu<!-- x -->", "<i>pelu</i> < *pi",
    "\\textit{pelu}\\footnote{mano}",
])  # fmt: skip
def test_a_remark_is_no_part_of_the_word(cell):
    written = read(cell)
    assert (written.spelling, codes(written)) == ("pelu", [])


@pytest.mark.parametrize("cell", [
    "pelu or pelo", "pelu ~ pelo", "pelu~pelo", "pelu ~pelo", "pelu / pelo", "pelu/tamak",
    "pelu, tamak", "pelu; tamak ro", "pelu | tamak", "pelu\ntamak", "pelu (pelo)", "pelu (mano)",
    "pelu (m.), pela (f.)", "pelu m. / pela f.", "pelu, tamak ro", "pelu /pɛlu/", "pelu\\pelo",
    "pelu (also pelo) or tamak", "/pelu/, /pelo/", "pelu (masc.) pela (fem.)", "m. pelu f. pela",
    "pelu，tamak", "pelu、tamak", "pelu، tamak", "pelu ～ tamak", "pelu OR tamak", "pelu ou tamak",
    "pelu also tamak", "pelu var. tamak", "1. pelu 2. tamak", "a) pelu b) tamak", "pelu~tamak",
    "(1) pelu (2) tamak", "m: pelu, f: pela", "pelu = mano", "pelu – mano",
    "pelu(mano)", "pelu[tangan]", "(usang) pelu", "pelu(手)", "(рука) pelu", "pelu рука", "pelu 手",
    "pelu: mano", "pelu - mano", "pelu o pelo", "pelu & pelo", "pelu (mano), pelo (raro)",
    "old: pelu, new: tamak", "pelu<br>tamak",
])  # fmt: skip
def test_of_variants_the_first_is_read_and_that_is_said(cell):
    written = read(cell)
    assert (written.spelling, codes(written)) == ("pelu", ["variants"])


@pytest.mark.parametrize("cell", ["?pelu", "pelu?", "pelu ?", "pelu (?)", "pelu??", "[?] pelu"])
def test_doubt_is_named(cell):
    written = read(cell)
    assert (written.spelling, codes(written)) == ("pelu", ["doubtful-form"])


@pytest.mark.parametrize(
    ("number", "cell", "word"),
    [
        (20, "dural/durel fasi", "dural fasi"),
        (20, "dural ~ toma fasi", "dural fasi"),
        (20, "kati/dural fasi", "kati"),
        (21, "dural fasi mek/mak", "dural fasi mek"),
        (21, "dural fasi ja mek, dural fasi ja a mek", "dural fasi ja mek"),
        (21, "dural fasi (ja) mek", "dural fasi ja mek"),
        (21, "dural fasi (twenty) mek (one)", "dural fasi mek"),
        (21, "(dural fasi) ja mek", "dural fasi ja mek"),
        (21, "dural fas(i) ja mek", "dural fasi ja mek"),
        (21, "kati (ja mek)", "kati ja mek"),
        (11, "fasi mek (mek fasi)", "fasi mek"),
        (5, "p<sup>h</sup>elu", "pʰelu"),
        (21, "dural(fasi) ja mek", "duralfasi ja mek"),
        (21, "dural fasi (neʔe) mek", "dural fasi neʔe mek"),
        (15, "fasi(diez) ja pelu(cinco)", "fasi ja pelu"),
        (15, "fasi ja pelu (fasi + pelu)", "fasi ja pelu"),
        (15, "fasi ja pelu = fasi + pelu", "fasi ja pelu"),
        (5, "пелу five", "пелу"),
        (5, "pe'lu ‘mano’", "pe'lu"),
        (15, "fasi ja pelu o fasi ja pelo", "fasi ja pelu"),
        (20, "fasi ja mek / fasi ja mak", "fasi ja mek"),
        (6, "mek (tamak)", "mek tamak"),
        (15, "fasi ja pelu, siv tamak", "fasi ja pelu"),
        (100, "mek roto, mek rotolo", "mek roto"),
    ],
)
def test_choices_within_a_phrase(number, cell, word):
    assert read(cell, number).spelling == word


@pytest.mark.parametrize(
    ("number", "cell"),
    [
        (11, "fasi, mek"),
        (11, "fasi or mek"),
        (12, "tamak tamak, ro dural"),
        (2002, "duralribu, dural"),
        (202_202, "dural roto dural ribu, dural roto dural"),
        (1_000_300, "one million, three hundred"),
        (21, "Dural\u00adfasi-ja-Mek"),
        (5, "pe: lu:ta"),
        (5, "ma 'a ko'e"),
        (5, "pe33 lu55"),
        (5, "pɔ~lu"),
        (5, "pe|u"),
        (15, "fasi =pelu"),
        (15, "tamak – pelu"),
        (11, "tamak ou mek"),
        (11, "meka o mek"),
        (22, "dural u duralin"),
        (21, "tamak o ro"),
        (40, "e fa: tekau"),
        (15, "fasi - pelu"),
        (1000, "mek – ribu"),
    ],
)
def test_what_only_looks_like_markup_stays(number, cell):
    written = read(cell, number)
    assert (written.spelling, codes(written)) == (cell, [])


@pytest.mark.parametrize(
    ("sign", "sound"),
    [("//", "ǁ"), ("/", "ǀ"), ("≠", "≠"), ("=", "ǂ"), ("#", "ǂ"), ("?", "ʔ")],
)
def test_a_typewriters_letter_is_kept_and_named(sign, sound):
    words = {n: word.replace("pelu", f"{sign}elu") for n, word in LIST.items()}
    for number in (5, 15):
        written = read(words[number], number, words)
        assert (written.spelling, codes(written)) == (words[number], ["typed-letter"])
        assert spell(written).sounds[-4:] == (sound, "e", "l", "u")


@pytest.mark.parametrize("word", ["!elu", "|elu", "pe£u", "pe$u", "pe&u", "pe∫u", "pe\ue001u"])
def test_no_sign_inside_a_word_is_dropped(word):
    assert "".join(spell(read(word)).sounds) == word


@pytest.mark.parametrize("cell", [
    "?", "???", "-", "—", "_", "...", "[]", "()", "∅", "Ø", "0", "x", "XXX", "NA", "N/A", "n/a",
    "#N/A", "n.a.", "NULL", "null", "None", "NaN", "<NA>", "\\N", "unknown", "(not attested)",
    "see 4", "same as above", "n/d", "(loan)", "no such word", "not yet elicited",
    "[no data]", "No word.", "(same as 4)", '"', "(NA)", "[None]", "NA?", "N / A", "no record",
    "NA (not elicited)", "? (speaker forgot)", "not_attested", "to be checked", "don't know", "tbd",
    "[inaudible]", "(blank)", "not elicited yet", "sin datos", "(no hay)", "inconnu", "não existe",
    "tidak ada", "н/д", "no data available", "not in use", "idem",
])  # fmt: skip
def test_placeholders(cell):
    assert placeholders([*LIST.items(), (20, cell)]) == {cell}


@pytest.mark.parametrize("word", ["dural u duralin", "fasi - pelu"])
def test_a_word_outside_a_list_keeps_what_may_join_its_parts(word):
    assert "".join(spell(word).sounds) == word.replace(" ", "").replace("-", "")


def test_a_word_that_looks_like_a_placeholder_is_one_only_if_it_recurs():
    assert not placeholders([(0, "null"), (0, "NULL"), (4, "nan"), (5, "na"), (6, "nil"), (7, "ʔ")])
    assert not placeholders([(1, "MEK"), (2, "NA"), (3, "SIV"), (4, "(kanto)"), (0, "〇")])
    assert placeholders([(4, "nan"), (5, "nan"), (6, "na"), (6, "na")]) == {"nan"}


@given(st.lists(st.text("ab ,;/\\~?()[]<>'\"=#.*|\n-", max_size=10), min_size=1, max_size=4))
def test_any_cell_is_read_and_no_letter_is_invented(cells):
    forms = Forms([*enumerate(cells)])
    for number, cell in enumerate(cells):
        assert set(forms.read(cell, number).spelling) <= {*cell, " "}
