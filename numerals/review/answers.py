"""What the user says about one word, as cells of its row."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, count, pairwise

from numerals.annotation import Annotation, Level, Morph, Row, Sounds
from numerals.io.marks import checksum, signatures
from numerals.io.patch import Cells
from numerals.learning import allomorphy
from numerals.learning.copying import Alphabet
from numerals.learning.morphemes import unused_gloss
from numerals.phonology.sequences import likeness
from numerals.review.drafting import Drafted

_ALIKE = 0.5


def answered(draft: Drafted, place: int, morphs: Sequence[Morph]) -> Drafted:
    """The draft once a row is the user's, with these morphs. The model glosses the new ones."""
    cognates = _cognates(draft, place, morphs)
    glosses = {morpheme.cognate: morpheme.gloss for morpheme in draft.grammar.morphemes}
    own = draft.words[place].annotation
    glosses |= dict(zip(own.cognates, own.glosses, strict=True))
    complete = glosses.keys() >= set(cognates)
    word = Annotation(tuple(morphs), cognates, tuple(glosses[c] for c in cognates if complete))
    after = draft.again({place: vouched(draft.row(place), word)})
    if complete or place not in after.words:
        return after
    guessed = after.words[place].annotation.glosses
    for cognate, gloss in zip(cognates, guessed, strict=True):
        if cognate not in glosses:
            taken = {m.gloss for m in after.grammar.morphemes if m.cognate != cognate}
            taken |= {glosses[other] for other in cognates if other in glosses}
            glosses[cognate] = unused_gloss(gloss, taken)
    word = Annotation(word.morphs, cognates, tuple(glosses[cognate] for cognate in cognates))
    edits = {place: vouched(after.row(place), word)}
    return after.with_cells(edits) if word.glosses == guessed else after.again(edits)


def handed_back(draft: Drafted, place: int) -> Drafted:
    """The draft once a row of the user's is the model's again."""
    sounds = " ".join(draft.words[place].annotation.sounds(Level.SURFACE))
    emptied = dict.fromkeys(("MORPHEMES", "COGIDS", "FORMULA", "CONFIDENCE", "CHECKSUM"), "")
    return draft.again({place: emptied | {"TOKENS": sounds}})


def vouched(row: Row, word: Annotation) -> Cells:
    """The cells that make an annotation the user's. A FORMULA of the model's stays the model's."""
    cells = {
        "TOKENS": row["TOKENS"] if row["TOKENS"].split() == word.tokens.split() else word.tokens,
        "MORPHEMES": " ".join(word.glosses),
        "COGIDS": " ".join(map(str, word.cognates)),
    }
    if not row["CHECKSUM"]:
        return {name: cell for name, cell in cells.items() if cell.split() != row[name].split()}
    signed = {"FORMULA": row["FORMULA"]} if signatures(row).get("FORMULA") else {}
    return cells | {"CONFIDENCE": "1", "CHECKSUM": checksum(signed, signed)}


def recut(draft: Drafted, place: int, cuts: Collection[int]) -> list[Morph]:
    """A word with other boundaries between its surface sounds.

    A piece keeps its underlying form, or takes that of a known morph that sounds the same.
    """
    word = draft.words[place].annotation
    sounds = word.sounds(Level.SURFACE)
    ends = sorted({0, len(sounds), *(cut for cut in cuts if 0 < cut < len(sounds))})
    before = list(zip(_spans(word.morphs), word.morphs, strict=True))
    known = {m.surface: m for other in _trusted_last(draft) for m in other.morphs}
    morphs = []
    for start, end in pairwise(ends):
        morphs += [morph for span, morph in before if span == (start, start)]
        piece = sounds[start:end]
        span, origin = max(before, key=lambda old: min(end, old[0][1]) - max(start, old[0][0]))
        if span == (start, end):
            morphs.append(origin)
        else:
            is_whole = piece == sounds or len(word.morphs) == 1
            form = piece if is_whole else _underlying(draft, piece, origin)
            morphs.append(known.get(piece) or aligned(piece, form))
    return morphs + [morph for old, morph in before if old == (ends[-1], ends[-1])]


def aligned(surface: Sounds, underlying: Sounds) -> Morph:
    alphabet = Alphabet([surface, underlying])
    return allomorphy.aligned(alphabet.encode(surface), alphabet.encode(underlying), alphabet)


def fresh_cognates(draft: Drafted) -> Iterator[int]:
    used = (c for word in draft.words.values() for c in word.annotation.cognates)
    return count(max(used, default=0) + 1)


def _underlying(draft: Drafted, piece: Sounds, origin: Morph) -> Sounds:
    """A new piece is a variant of the morph that it mostly was, if that is also a word alone."""
    form = origin.underlying
    alone = [word.annotation.pieces(Level.UNDERLYING) for word in draft.words.values()]
    fits = len(form) / 2 < len(piece) <= len(form) + 2 and likeness(form, piece) > _ALIKE
    return form if fits and (form,) in alone else piece


def _cognates(draft: Drafted, place: int, morphs: Sequence[Morph]) -> tuple[int, ...]:
    """The ID of a morpheme with that underlying form, or else a new one."""
    own = draft.words[place].annotation
    if own.pieces(Level.UNDERLYING) == tuple(morph.underlying for morph in morphs):
        return own.cognates
    known = {
        morph.underlying: cognate
        for word in [*_trusted_last(draft), own]
        for morph, cognate in zip(word.morphs, word.cognates, strict=True)
    }
    if len(morphs) == len(own.morphs) and draft.is_users(place):
        # A boundary has moved, and a morpheme that no other word has keeps its ID and gloss.
        shared = {c for p, w in draft.words.items() if p != place for c in w.annotation.cognates}
        for morph, old, cognate in zip(morphs, own.morphs, own.cognates, strict=True):
            if cognate not in shared and old not in morphs:
                known.setdefault(morph.underlying, cognate)
    fresh = fresh_cognates(draft)
    for morph in morphs:
        if morph.underlying not in known:
            known[morph.underlying] = next(fresh)
    return tuple(known[morph.underlying] for morph in morphs)


def _trusted_last(draft: Drafted) -> list[Annotation]:
    words = sorted(draft.words.values(), key=lambda word: word.confidence)
    return [word.annotation for word in words]


def _spans(morphs: Sequence[Morph]) -> Iterator[tuple[int, int]]:
    return pairwise(accumulate((len(morph.surface) for morph in morphs), initial=0))
