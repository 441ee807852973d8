"""The columns of our tables, and what else people call them."""

from numerals.io.headers import Ambiguous, Columns

# What the cells hold decides whether these are concepts, numbers, or only count the rows.
CONCEPT_NAMES = ("ENGLISH", "TRANSLATION", "GLOSS")
INDEX_NAMES = ("N", "NO", "NO.", "NR", "NR.", "#", "№", "Nº", "N°", "ITEM")

# fmt: off
NUMBER_NAMES = (
    "DIGIT", "DIGITS", "FIGURE", "ARABIC_NUMERAL", "ZAHL", "NÚMERO", "NUMERO", "CIFRA", "NOMBRE",
    "NUMÉRO", "CHIFFRE", "ANGKA", "BILANGAN", "NOMOR", "ЧИСЛО", "ЦИФРА", "NUMERALS", "INTEGER",
)
WORDS = Columns(
    synonyms={
        "ID": (),
        "DOCULECT": (
            "LANGUAGE_ID", "LANGUAGE", "LANGUAGE_NAME", "VARIETY", "LANG", "TAXON", "TAXA", "LECT",
            "DOCULECT_ID", "LENGUA", "IDIOMA", "LANGUE", "LÍNGUA", "SPRACHE", "ЯЗЫК",
        ),
        "CONCEPT": ("MEANING", "PARAMETER_ID", "PARAMETER", "CONCEPTS", "CONCEPT_ID"),
        "NUMBER": ("NUM", "NUMERIC_VALUE", "NUMBERS", "NUMBER_VALUE", "NUMERICAL_VALUE"),
        "FORM": (
            "WORD", "SPELLING", "ORTHOGRAPHY", "FORMS", "WORDS", "WORD_FORM", "NUMBER_WORD",
            "ORTHOGRAPHIC_FORM", "PRACTICAL_ORTHOGRAPHY", "PRACTICAL_SPELLING", "WRITTEN_FORM",
            "NUMERAL_WORD", "CARDINAL", "LEXEME", "TERM", "VERNACULAR",
            "FORMA", "FORME", "MOT", "PALABRA", "PALAVRA", "WORT", "KATA", "СЛОВО", "ФОРМА",
        ),
        "VALUE": ("VALUE_", "ORTHOGRAPHIC"),
        "IPA": (
            "FORM_IPA", "IPA_FORM", "WORD_IPA", "NUMERAL_IPA", "IPA_TRANSCRIPTION", "TRANSCRIPTION",
            "FORM_IN_IPA", "WORD_IN_IPA",
            "PHONEMIC", "PHONEMIC_FORM", "FORM_PHONEMIC", "PHONETIC", "PHONETIC_FORM",
            "FORM_PHONETIC", "PRONUNCIATION", "PHONEMIC_TRANSCRIPTION", "PHONETIC_TRANSCRIPTION",
        ),
        "TOKENS": ("SEGMENTS",),
        "MORPHEMES": ("GLOSSES", "MORPHEME_GLOSSES", "MORPHEME_GLOSS"),
        "COGIDS": ("COGNATES", "COGNATE_IDS", "COG_IDS", "PARTIAL_COGNACY"),
        "SOURCE": ("SOURCES", "REFERENCE", "REFERENCES"),
        "NOTE": ("NOTES", "COMMENT", "COMMENTS", "REMARK", "REMARKS"),
    },
    needed=("TOKENS", "FORM", "VALUE", "IPA"),
    ambiguous=(
        Ambiguous("GLOSS", "CONCEPT", unless="NUMBER"),
        Ambiguous("ENGLISH", "CONCEPT", unless="NUMBER"),
        Ambiguous("TRANSLATION", "CONCEPT", unless="NUMBER"),
        Ambiguous("CONCEPTICON_GLOSS", "CONCEPT", unless="NUMBER"),
        Ambiguous("NUMERAL", "NUMBER", unless="CONCEPT"),
        Ambiguous("NUMERAL", "FORM"),
        Ambiguous("IPA", "FORM", unless="VALUE"),
        Ambiguous("GLOSS", "MORPHEMES", given="COGIDS"),
        Ambiguous("MORPHEME", "MORPHEMES", given="TOKENS"),
    ),
    hints=(*NUMBER_NAMES, *INDEX_NAMES),
)
# fmt: on

LANGUAGES = Columns(
    synonyms={
        "ID": ("DOCULECT", "LANGUAGE_ID"),
        "NAME": ("LANGUAGE",),
        "GLOTTOCODE": (),
        "FAMILY": (),
        "MACROAREA": (),
        "LATITUDE": ("LAT",),
        "LONGITUDE": ("LON", "LONG"),
        "BASE": ("BASES",),
        "SOURCES": ("SOURCE",),
    },
    needed=("ID",),
)

CONCEPTS = Columns(
    synonyms={
        "NUMBER": (),
        "GLOSS": ("NAME", "CONCEPT", "ENGLISH"),
        "CONCEPTICON_ID": (),
        "CONCEPTICON_GLOSS": (),
    },
    needed=("NUMBER", "GLOSS"),
)

WAIVERS = Columns(
    synonyms={
        "CODE": ("CHECK",),
        "DOCULECT": WORDS.synonyms["DOCULECT"],
        "NUMBER": ("NUMBERS", "CONCEPT"),
        "ITEM": (),
        "REASON": ("WHY", *WORDS.synonyms["NOTE"], "NOTE"),
    },
    needed=("CODE",),
)

VALUES = Columns(
    synonyms={
        "DOCULECT": WORDS.synonyms["DOCULECT"],
        "MORPHEME": ("GLOSS", "MORPHEMES"),
        "COGID": ("COGIDS", "COGNATE"),
        "VALUE": ("NUMBER",),
    },
    needed=("MORPHEME", "COGID"),
)
