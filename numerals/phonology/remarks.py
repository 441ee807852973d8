"""What people write about a word, or in place of one, in the cell that is meant for the word."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import Any

from numerals.annotation.numbers import read_number
from numerals.text import shifted

BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
APOSTROPHES = "'‘’`"
LITERALLY = r"(?i:litt?|wörtl|harf|букв|досл)[.:ː]|(?i:litt?[eé]ral(?:ly|mente|ement)|harfiah)\b"

_NESTED = re.compile(r"[(\[{]((?:[^()\[\]{}]|\([^()]*\))*)[)\]}]")
_WORD = re.compile(r"[^\W\d_]+")
_ABBREVIATIONS = "m|f|n|masc|fem|neut|sg|pl|anim|inan|approx|arch|obs|colloq|dial|adj|num|etc"
# None of these is short enough to be a likely word of the language that is described.
_USUAL_IN_REMARKS = frozenset({
    "about", "above", "absolute", "adjective", "again", "animate", "approximately", "arch",
    "archaic", "attested", "attributive", "below", "body", "borrowed", "borrowing", "bundle",
    "cardinal", "check", "classifier", "colloq", "colloquial", "common", "complete", "count",
    "counting", "couple", "dialect", "elbow", "elicited", "feet", "fem", "feminine", "finger",
    "fingers", "finished", "fist", "foot", "form", "formal", "from", "half", "hand", "hands",
    "human", "inanimate", "informal", "literally", "little", "loan", "loanword", "many", "masc",
    "masculine", "meaning", "means", "middle", "minus", "missing", "modern", "neut", "neuter",
    "not", "number", "numeral", "objects", "obsolete", "old", "older", "only", "ordinal", "other",
    "pair", "people", "person", "plural", "plus", "rare", "rarely", "recorded", "same", "short",
    "shoulder", "singular", "speaker", "speakers", "speech", "thumb", "times", "toe", "toes",
    "traditional", "uncertain", "unknown", "unsure", "used", "usual", "variant", "whole", "with",
    "word", "wrist", "younger",
    "ancien", "antigo", "antiguo", "arcaico", "dedos", "doigts", "emprunt", "empréstimo", "mão",
    "mãos", "pinjaman", "préstamo", "serapan", "velho", "viejo", "vieux",
})  # fmt: skip
_SIGNS_OF_A_REMARK = re.compile(
    r"""^[<←=*?!"“„«‘]|^'.*'$|\?$| \+ """
    rf"|^(?:{_ABBREVIATIONS})\.|^(?:[Ll]it|cf|see|also)[.:ː ]|^sic$|[A-Za-zа-я]{{2}}\.$|{LITERALLY}"
    r"|^[\d\W]*\d[\dx\W]*$|\b(?:1[89]|20)\d\d\b"  # arithmetic, a footnote, a year
)
_TAIL = re.compile(
    r"\s*←.*|\s+<.*|(?<=\w)<[^>]+$"  # an etymology
    rf"|[\s,;]+(?:{LITERALLY}|cf\.|e\.g\.|i\.e\.|pl\. |cl\.|(?:[Nn]ote|NB): |see \d|TODO|[#%] "
    r"|(?:loan )?from\s+[*A-Z]|(?:borrowed|loanword|meaning|means)\b|[A-Z][a-z]{1,4}\. "
    r"|[A-Z]\w+,? (?:1[89]|20)\d\d|pp?\. ?\d).*"
    r"|\s+=?\s*\d+(?:\s*[-+x×*]\s*\d+)*\s*[+x×*]\s*\d+\s*$|\s+=\s*\d+$",  # its arithmetic
    re.S,
)
_GENDER = re.compile(rf"(?:^|(?<=[\s,;/]))(?:{_ABBREVIATIONS})\.:?(?=$|[\s,;/])")
_NUMBERED = re.compile(r"(?:^|\s)(?:\(?[1-4a-d]\)|[1-4]\.|[mfn]:)\s")
_LABELLED = re.compile(r"(?:^|(?<=[,;/] ))[A-Za-z]{3,}: ")
_AGREEMENT = re.compile(
    r"(?<!\w)(?:\((m|f|n)(?:asc|em|eut)?(?:uline|inine|er)?\.?\)|([mfn])\.(?!\w))"
)
# What stands between single quotes may be a gloss if it has no IPA.
GLOSS = r"[^\n'\u0100-\u03ff\u1d00-\u209f\U000f0000-\U000fffff]+"
_QUOTED = re.compile(
    rf"""(?:\s+|\s*=\s*)(?:["“„«][^"“”„«»]+["”“»]|['‘’‚`]({GLOSS}(?:'[a-z ]+)?)['’‘])(?!\w)"""
)
_EXPLAINED = re.compile(r"(?:\s+[-–—=>→]+|:)\s+(.*)", re.S)
_IS_HTML = re.compile(r"</\w+>|<(?i:br) ?/?>|<!--|&#?\w+;")
_LATEX_COMMAND = re.compile(r"\\[a-z]+\{([^{}]*)\}")
_BECOMES = re.compile(r"^[^<]*\s(?:-?>|→)\s*(?=\S)")

_NO_WORD = re.compile(
    r"[\W\d_]*(?:NaN|NaT|\\N|Ø|x|(?<=[(\[<])(?:NA|NULL|[Nn]one|null)|NA(?=\W)"
    r"|(?i:n ?/ ?[adk]|n\.[ad]\.?|s/d|k\.a\.|tb[cd]|xxx+|unknown|missing|unattested|undefined|ditto"
    r"|unclear|unsure|illegible|inaudible|blank|empty|absent|lacking|forgot(?:ten)?"
    r"|no[ _-](?:such )?(?:data|word|form|entry|term|number|numeral|equivalent|response|answer"
    r"|record|info(?:rmation)?)|(?:do|does|did)(?: not|n['’]t) (?:exist|know|remember)"
    r"|(?:not|to be)[ _-](?:yet )?(?:[a-z]{2,}ed|known|available|given|found|applicable|sure)"
    r"(?: yet)?|same as [ -~]+|see (?:\d+|above|below|notes?)|not in (?:use|(?:the )?source)"
    r"|pending|idem|ibid\.|(?:sin|sem) (?:datos?|dados|registro)|no (?:hay|existe)"
    r"|não (?:há|existe)|descon(?:oc|hec)ido|inconnu|pas de (?:mot|données)|n['’]existe pas"
    r"|tidak (?:ada|diketahui)|нет данных|н/д|неизвестно|keine Angabe|unbekannt|fehlt)"
    r"(?: available| in \d+)?)?[\W\d_]*"
)
_LONGEST_PLACEHOLDER = 200
_ZERO = frozenset({"null", "none", "nil"})
# These are words in some languages.
_PERHAPS_NO_WORD = _ZERO | {"na", "nan", "nd", "tba", "todo", "unk", "x", "xx", "нет"}


def is_remark(text: str, vocabulary: Container[str] = ()) -> bool:
    """Whether text beside a word is plainly about it. `vocabulary` has the list's own words."""
    text = text.strip()
    words = _WORD.findall(text.casefold())
    if words and all(word in vocabulary for word in words) and "." not in text:
        return False
    return bool(_SIGNS_OF_A_REMARK.search(text)) or _has_usual_word(text)


def _has_usual_word(text: str) -> bool:
    words = _WORD.findall(text.casefold())
    return any(word in _USUAL_IN_REMARKS or read_number(word) is not None for word in words)


def without_markup(text: str) -> str:
    """Lists that were copied from the web or from a paper keep some HTML or LaTeX."""
    if _IS_HTML.search(text):
        from lxml import etree

        text = _as_shown(etree.fromstring(f"<p>{text}", etree.HTMLParser(remove_comments=True)))
    return _LATEX_COMMAND.sub(lambda tag: "" if "note{" in tag[0] else tag[1], text).strip()


def _as_shown(element: Any) -> str:
    text = (element.text or "") + "".join(_as_shown(one) + (one.tail or "") for one in element)
    match element.tag:
        case "sup" | "sub" if not text.startswith("["):
            return shifted(text, up=element.tag == "sup")
        case "s" | "del" | "strike":
            return ""
        case "br" | "p":
            return f"{text}\n"
    return text


def without_glosses(text: str, apostrophes: Container[str] = APOSTROPHES) -> str:
    """`apostrophes` are those that the list has as letters, so that they need not be quotes."""

    def unquoted(quote: re.Match[str]) -> str:
        gloss, opening = quote[1], quote[0].lstrip("= ")[0]
        is_gloss = not gloss or opening not in apostrophes or _has_usual_word(gloss)
        return "" if is_gloss else quote[0]

    return _QUOTED.sub(unquoted, text)


def without_remarks(
    text: str, vocabulary: Container[str] = (), apostrophes: Container[str] = APOSTROPHES
) -> str:
    def unbracketed(bracket: re.Match[str]) -> str:
        inside, whole = bracket[1].strip(), bracket.string
        before, after = whole[: bracket.start()], whole[bracket.end() :]
        if inside in ("m", "f", "n"):
            is_gender = before.endswith(" ") and after.strip()[:1] in ",;/~"
            return "" if is_gender else bracket[0]
        # A capital among small letters is the name of a language, a source or a category.
        is_name = inside[:1].isupper() and (before.endswith(" ") or re.match(".[a-z]{2}", inside))
        if before.islower() and is_name:
            return ""
        is_all = not (before or after) and " " not in inside and inside not in _USUAL_IN_REMARKS
        is_tone = inside.isdigit() and not inside.isascii() and bracket[0][0] == "("
        return "" if is_remark(inside, vocabulary) and not (is_all or is_tone) else bracket[0]

    if text.count("(") == text.count(")") + 1 and " (" in text:
        text += ")"
    if len({"".join(mark) for mark in _AGREEMENT.findall(text)}) > 1:
        text = _AGREEMENT.sub(";", text)  # "mek (m.) meka (f.)" lists two words.
    if _NUMBERED.match(text) and len(_NUMBERED.findall(text)) > 1:
        text = _NUMBERED.sub(";", text)
    if len(set(_LABELLED.findall(text))) > 1:
        text = _LABELLED.sub(";", text)  # So does "old: mek, new: meka".
    text = _NESTED.sub(unbracketed, BRACKETS.sub(unbracketed, text))
    text = _GENDER.sub("", without_glosses(_TAIL.sub("", text), apostrophes))
    tail = _EXPLAINED.search(text)
    gloss = tail[1].casefold() if tail and re.fullmatch(GLOSS, tail[1].replace("'", "")) else ""
    if tail and gloss not in vocabulary and _has_usual_word(gloss):
        text = text[: tail.start()]
    return _BECOMES.sub("", text).strip()


def placeholders(cells: Iterable[tuple[int | None, str]]) -> set[str]:
    """Those of a list's cells, each given with its number, that stand for no word."""
    cells = list(cells)
    found = set()
    unsure = defaultdict(set)
    for number, cell in cells:
        if len(cell) > _LONGEST_PLACEHOLDER:
            continue
        if cell.casefold() in _PERHAPS_NO_WORD and cell not in ("x", "NaN"):
            if number != 0 or cell.casefold() not in _ZERO:
                unsure[cell].add(number)
        elif _is_no_word(cell):
            found.add(cell)
    for cell, numbers in unsure.items():
        is_shouted = cell.isupper() and 2 * sum(other.isupper() for _, other in cells) < len(cells)
        if len(numbers) > 1 or is_shouted or cell in ("null", "None", "none", "NULL"):
            found.add(cell)
    return found


def _is_no_word(cell: str) -> bool:
    if cell[:1] in "([{" and BRACKETS.fullmatch(cell) and not without_remarks(cell):
        return True
    # A remark may say why there is none: "? (speaker forgot)".
    start, bracket, why = cell.partition(" (")
    if bracket and _NO_WORD.fullmatch(f"{start} ") and (is_remark(why) or _is_no_word(why)):
        return True
    # Fonts for rare scripts use private characters, which are no letters to Unicode.
    return bool(_NO_WORD.fullmatch(cell)) and "Co" not in map(unicodedata.category, cell)
