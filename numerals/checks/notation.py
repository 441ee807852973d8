"""Is each row well formed on its own?"""

from collections.abc import Iterator

from numerals.annotation import (
    GAP,
    Corpus,
    NotationError,
    parse_cognates,
    parse_glosses,
    parse_tokens,
)
from numerals.annotation.tokens import without_graphemes
from numerals.errors import Finding
from numerals.text import counted


def tokens_parse(corpus: Corpus) -> Iterator[Finding]:
    for numeral in corpus.numerals():
        if numeral.malformed:
            try:
                tokens = numeral.row["TOKENS"]
                parse_tokens(without_graphemes(tokens) if numeral.transcribed else tokens)
            except NotationError as error:
                yield numeral.row.error("TOKENS", error.code, str(error))


def no_bare_gaps(corpus: Corpus) -> Iterator[Finding]:
    for numeral in corpus.numerals():
        morphs = numeral.annotation.morphs if numeral.annotation else ()
        if any(sound.text == GAP for morph in morphs for sound in morph.sounds):
            message = "a bare '-' is no sound on either level; remove it, or write -/x or x/-"
            yield numeral.row.warning("TOKENS", "bare-gap", message)


def layers_agree(corpus: Corpus) -> Iterator[Finding]:
    """A language may do without IDs or glosses; where it has them, every word needs them."""
    layers = (
        ("COGIDS", parse_cognates, "cognate ID", "0"),
        ("MORPHEMES", parse_glosses, "gloss", "?"),
    )
    for system in corpus.systems:
        for column, parse, noun, unassigned in layers:
            if not any(numeral.row[column] for numeral, _ in system.annotated):
                continue
            for numeral, annotation in system.annotated:
                try:
                    found = len(parse(numeral.row[column]))
                except ValueError as error:
                    yield numeral.row.error(column, "bad-cognate-id", str(error))
                    continue
                if found != (needed := len(annotation.morphs)):
                    message = (
                        f"has {found} where TOKENS has {counted(needed, 'morpheme')}; "
                        f"give each morpheme one {noun} ({unassigned} if unassigned)"
                    )
                    yield numeral.row.error(column, "count-mismatch", message)


def rows_are_annotated(corpus: Corpus) -> Iterator[Finding]:
    for system in corpus.systems:
        annotated = {id(numeral) for numeral, _ in system.annotated}
        for numeral in system.numerals:
            row = numeral.row
            # Glosses beside a FORM guide the annotation that is still to come.
            is_glossed = row["MORPHEMES"].strip("? ") and not numeral.form
            if not row["TOKENS"] and (row["COGIDS"] or is_glossed):
                message = "is empty beside IDs or glosses; write the sounds of the word"
                yield row.error("TOKENS", "count-mismatch", message)
            elif numeral.malformed or numeral.other_concept or not (numeral.form or row["TOKENS"]):
                continue
            elif annotated and id(numeral) not in annotated:
                message = "is not annotated, so statistics and scores leave it out; annotate it"
                yield row.warning("TOKENS", "not-annotated", message)
