"""What the user says once about a morpheme, as cells of the rows that have it."""

from collections.abc import Callable
from typing import NamedTuple

from numerals.annotation import GAP, Annotation, Morph, NotationError, Sounds, parse_tokens
from numerals.errors import InputError
from numerals.grammar import Morpheme
from numerals.io.patch import Cells
from numerals.learning.morphemes import unused_gloss
from numerals.learning.values import interpret, read_value
from numerals.review.answers import aligned, fresh_cognates, vouched
from numerals.review.drafting import Drafted
from numerals.text import nfc


class _Use(NamedTuple):
    morph: Morph
    cognate: int
    gloss: str


def glossed(draft: Drafted, morpheme: Morpheme, text: str) -> Drafted:
    if not (gloss := "_".join(nfc(text).split())):
        raise InputError("a gloss cannot be empty; write ? for one that is not known")
    return _relabelled(draft, morpheme, lambda use: use._replace(gloss=gloss))


def with_underlying(draft: Drafted, morpheme: Morpheme, text: str) -> Drafted:
    try:
        morph, *more = parse_tokens(text)
    except NotationError as error:
        raise InputError(error.problem) from None
    if more or morph.surface != morph.underlying or not morph.surface:
        raise InputError(f"write the sounds between spaces, without '+', '/' or '{GAP}'")
    form = morph.underlying
    return _relabelled(draft, morpheme, lambda u: u._replace(morph=aligned(u.morph.surface, form)))


def merged(draft: Drafted, morpheme: Morpheme, into: Morpheme) -> Drafted:
    """Its morphs become allomorphs of the other."""
    return _relabelled(
        draft,
        morpheme,
        lambda use: _Use(aligned(use.morph.surface, into.underlying), into.cognate, into.gloss),
    )


def split(draft: Drafted, morpheme: Morpheme, allomorph: Sounds) -> Drafted:
    """One allomorph becomes a morpheme of its own."""
    if allomorph not in morpheme.allomorphs or not allomorph:
        raise InputError("only an allomorph that has sounds can be split off")
    gloss = unused_gloss(morpheme.gloss, {other.gloss for other in draft.grammar.morphemes})
    own = _Use(Morph.plain(allomorph), next(fresh_cognates(draft)), gloss)
    return _relabelled(draft, morpheme, lambda use: own if use.morph.surface == allomorph else use)


def with_value(draft: Drafted, morpheme: Morpheme, text: str) -> Drafted:
    """A table has no cell for a value, so it is stated in the FORMULA of the words."""
    try:
        value = read_value(text.strip() or "none")
    except ValueError:
        problem = f"'{text}' is no value; write a number or 1/2, or nothing for a linker"
        raise InputError(problem) from None
    pairs = zip(draft.grammar.entries, draft.grammar.analyses, strict=True)
    words = [(entry.number, word.annotation, None) for entry, word in pairs]
    others = draft.grammar.morphemes
    solved = interpret(words, {morpheme.cognate: value}, {m.cognate: m.value for m in others})
    sums = dict(zip(draft.words, solved.sums, strict=True))

    def cells(after: Drafted, place: int) -> Cells | None:
        formula, _, adds_up = sums[place]
        now = after.words[place]
        stated = set(zip(now.annotation.cognates, now.values, strict=True))
        if not adds_up or (morpheme.cognate, value) in stated:
            return None
        # Only the words that teach the model need to become the user's.
        word = vouched(after.row(place), now.annotation) if after is draft else {}
        return {**word, "FORMULA": str(formula)}

    after = _spread(draft, morpheme, cells)
    if after is draft and value != morpheme.value:
        problem = "no word with this morpheme adds up then; type a word's FORMULA in the table"
        raise InputError(problem)
    return after


def _relabelled(draft: Drafted, morpheme: Morpheme, change: Callable[[_Use], _Use]) -> Drafted:
    def cells(after: Drafted, place: int) -> Cells | None:
        uses = _uses(draft, place)
        changes = {use: change(use) for use in uses if use.cognate == morpheme.cognate}
        if set(changes.values()) <= set(_uses(after, place)) and not any(
            use in _uses(after, place) for use, new in changes.items() if new != use
        ):
            return None
        word = Annotation(*zip(*(changes.get(use, use) for use in uses), strict=True))
        return vouched(after.row(place), word)

    return _spread(draft, morpheme, cells)


def _uses(draft: Drafted, place: int) -> list[_Use]:
    word = draft.words[place].annotation
    return list(map(_Use, word.morphs, word.cognates, word.glosses))


def _spread(
    draft: Drafted, morpheme: Morpheme, cells: Callable[[Drafted, int], Cells | None]
) -> Drafted:
    """Make a change in the user's rows, and in as few of the model's as it takes to reach all.

    `cells` are those that a row still needs. The model is shown the surest word of each allomorph;
    a word in which it then does not follow is changed too.
    """
    allomorphs = {
        place: morph.surface
        for place, word in sorted(draft.words.items(), key=lambda item: item[1].confidence)
        for morph, cognate in zip(word.annotation.morphs, word.annotation.cognates, strict=True)
        if cognate == morpheme.cognate
    }
    needed = {place: edit for place in allomorphs if (edit := cells(draft, place))}
    surest = {allomorphs[place]: place for place in needed}.values()
    first = {p: edit for p, edit in needed.items() if draft.is_users(p) or p in surest}
    if not first:
        return draft
    after = draft.again(first)
    left = {p: edit for p in needed if p not in first and (edit := cells(after, p))}
    return after.again(left) if left else after
