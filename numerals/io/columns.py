"""The columns of our tables, and what else people call them."""

from numerals.io.table import Columns

WORDS = Columns(
    synonyms={
        "ID": (),
        "DOCULECT": ("LANGUAGE_ID", "LANGUAGE", "VARIETY", "LANG", "TAXON", "TAXA"),
        "CONCEPT": ("MEANING", "PARAMETER_ID", "PARAMETER"),
        "NUMBER": ("NUM", "NUMERIC_VALUE"),
        "FORM": ("WORD", "IPA", "SPELLING", "ORTHOGRAPHY"),
        "VALUE": ("VALUE_", "ORTHOGRAPHIC"),
        "TOKENS": ("SEGMENTS",),
        "MORPHEMES": ("GLOSSES", "MORPHEME_GLOSSES"),
        "COGIDS": ("COGNATES", "COGNATE_IDS", "PARTIAL_COGNACY"),
        "SOURCE": ("SOURCES", "REFERENCE", "REFERENCES"),
        "NOTE": ("NOTES", "COMMENT", "COMMENTS"),
    },
    needed=("TOKENS", "FORM", "VALUE"),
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
