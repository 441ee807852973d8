"""The columns of our tables, and what else people call them."""

from numerals.io.table import Ambiguous, Columns

WORDS = Columns(
    synonyms={
        "ID": (),
        "DOCULECT": (
            "LANGUAGE_ID",
            "LANGUAGE",
            "LANGUAGE_NAME",
            "VARIETY",
            "LANG",
            "TAXON",
            "TAXA",
        ),
        "CONCEPT": ("MEANING", "PARAMETER_ID", "PARAMETER"),
        "NUMBER": ("NUM", "NUMERIC_VALUE"),
        "FORM": ("IPA", "TRANSCRIPTION", "WORD", "SPELLING", "ORTHOGRAPHY"),
        "VALUE": ("VALUE_", "ORTHOGRAPHIC"),
        "TOKENS": ("SEGMENTS",),
        "MORPHEMES": ("GLOSSES", "MORPHEME_GLOSSES"),
        "COGIDS": ("COGNATES", "COGNATE_IDS", "COG_IDS", "PARTIAL_COGNACY"),
        "SOURCE": ("SOURCES", "REFERENCE", "REFERENCES"),
        "NOTE": ("NOTES", "COMMENT", "COMMENTS"),
    },
    needed=("TOKENS", "FORM", "VALUE"),
    ambiguous=(
        Ambiguous("GLOSS", "CONCEPT", unless="NUMBER"),
        Ambiguous("ENGLISH", "CONCEPT", unless="NUMBER"),
        Ambiguous("NUMERAL", "NUMBER", unless="CONCEPT"),
        Ambiguous("NUMERAL", "FORM"),
        Ambiguous("GLOSS", "MORPHEMES", given="COGIDS"),
        Ambiguous("MORPHEME", "MORPHEMES", given="TOKENS"),
        Ambiguous("COGID", "COGIDS", given="MORPHEMES"),
        Ambiguous("COGNATE", "COGIDS", given="MORPHEMES"),
    ),
)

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
