"""What the heading of a column says in a table that has one for each language."""

import re
from collections.abc import Mapping, Sequence

from numerals.io.columns import CONCEPT_NAMES, INDEX_NAMES, NUMBER_NAMES, WORDS
from numerals.io.headers import column_key
from numerals.phonology.sequences import likeness

ABOUT_THE_LANGUAGE = frozenset({
    "GLOTTOCODE", "ISO", "ISO_CODE", "ISO639P3CODE", "FAMILY", "MACROAREA", "LATITUDE", "LONGITUDE",
    "BASE", "SOURCE", "SPEAKER", "CONSULTANT",
})  # fmt: skip
NO_LANGUAGE = ABOUT_THE_LANGUAGE | {
    *WORDS.synonyms, *CONCEPT_NAMES, *NUMBER_NAMES, *INDEX_NAMES, "CONCEPTICON_ID",
    "CONCEPTICON_GLOSS", "DATE", "FORMULA", "PAGE", "PAGES", "ROMAN", "STRUCTURE", "TOTAL",
} - {"ENGLISH"}  # fmt: skip
ABOUT_THE_WORD = re.compile(
    r"\b(?:analysis|audio|check(?:ed)?|com+enta?\w*|[eé]t[iy]molog\w+|file|literal\w*|loan|meaning"
    r"|not[ae]s?|origin|recording|remar[kq]\w*|status|translation|glos(?:[ae]|s|ses)s?|observa\w+"
    r"|tradu[cç]\w+|significado|sens|arti|terjemahan|catatan|keterangan|перевод|значение"
    r"|примечани[ея]|комментари[ий])\b",
    re.I,
)
_SPELLING = re.compile(
    r"[\s_(\[:-]+(?:orthography|orth\.?|spelling|form|word|numeral)s?[)\]]?$"
    r"|^(?:form|word|numeral)s? in |\s*[(\[]IPA[)\]]$",
    re.I,
)
# The languages in which most fieldwork is done.
_CONTACT_LANGUAGE = re.compile(
    r"english|ingl[eé]s|anglais|spanish|espa[nñ]ol|castellano|french|fran[cç]ais|portugu[eê]se?"
    r"|(?:bahasa )?indonesian?|russian|русский|(?:eng?|spa?|esp|fr[ae]?|por?t?|ind|rus?)\.",
    re.I,
)
_WELL_KNOWN = re.compile(
    r"german|deutsch|dutch|italian|latin|greek|polish|swedish|danish|finnish|hungarian|turkish"
    r"|arabic|hebrew|hindi|chinese|mandarin|japanese|korean|welsh|irish|basque",
    re.I,
)


def language_in(heading: str) -> str:
    return _SPELLING.sub("", heading)


def plain(heading: str) -> str:
    return re.sub(r"[\s_()\[\]:-]+", " ", heading).strip().casefold()


def companion(heading: str) -> tuple[str, str]:
    """The language and the standard column that `Ewe IPA` or `Ewe (notes)` names."""
    language, _, name = plain(heading).rpartition(" ")
    key = column_key(name)
    return language, next((k for k, others in WORDS.synonyms.items() if key in others), key)


def _are_related(words: Sequence[str], others: Sequence[str]) -> bool:
    return 2 * sum(map(likeness, words, others)) > len(words)


def translations(columns: Mapping[str, Sequence[str]]) -> list[str]:
    """The headings of contact languages, unless the table compares them with their like."""
    contact = list(filter(_CONTACT_LANGUAGE.fullmatch, columns))
    others = columns.keys() - contact
    is_comparison = any(map(_WELL_KNOWN.fullmatch, others)) or any(
        _are_related(columns[one][:10], columns[other][:10]) for one in contact for other in others
    )
    return contact if others and not is_comparison else []
