"""Do the morphemes of each word give its number?"""

from collections.abc import Iterator, Mapping

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Corpus, Level, Numeral, System
from numerals.annotation.numbers import glossed_number
from numerals.arithmetic.values import Composition, Morpheme
from numerals.arithmetic.verdicts import Doubt, Judge, Verdict, best_judge
from numerals.checks.declared import Declarations
from numerals.errors import Finding


def words_add_up(corpus: Corpus) -> Iterator[Finding]:
    declarations = Declarations(corpus)
    for system in corpus.systems:
        words = _words(system)
        names = {
            morpheme: name
            for _, annotation, word in words
            for morpheme, name in zip(word.morphemes, _names(annotation), strict=True)
        }
        declared = declarations.of(system.language, names)
        if declared or any(len(word.morphemes) > 1 for *_, word in words):
            glossed = {m: number for m, name in names.items() if (number := glossed_number(name))}
            judge = best_judge([word for *_, word in words], declared, glossed)
            yield from _findings(words, names, judge)
    yield from declarations.findings


def _words(system: System) -> list[tuple[Numeral, Annotation, Composition]]:
    """Morphemes are told apart by ID, else by gloss, else by underlying form."""
    by_id = any(annotation.cognates for _, annotation in system.annotated)
    by_gloss = any(annotation.glosses for _, annotation in system.annotated)
    words = []
    for numeral, annotation in system.annotated:
        forms = annotation.pieces(Level.UNDERLYING)
        labels = annotation.cognates if by_id else annotation.glosses if by_gloss else forms
        if numeral.number is not None and labels:
            morphemes = tuple(
                form if label in (NO_COGNATE, NO_GLOSS) else label
                for label, form in zip(labels, forms, strict=True)
            )
            words.append((numeral, annotation, Composition(numeral.number, morphemes)))
    return words


def _names(annotation: Annotation) -> list[str]:
    glosses = annotation.glosses or (NO_GLOSS,) * len(annotation.morphs)
    return [
        " ".join(morph.underlying) if gloss == NO_GLOSS else gloss
        for morph, gloss in zip(annotation.morphs, glosses, strict=True)
    ]


def _findings(
    words: list[tuple[Numeral, Annotation, Composition]],
    names: Mapping[Morpheme, str],
    judge: Judge,
) -> Iterator[Finding]:
    numerals = {word: numeral for numeral, _, word in words}
    surfaces = {word: annotation.sounds(Level.SURFACE) for _, annotation, word in words}
    for numeral, annotation, word in words:
        if not (verdict := judge.verdicts.get(word)):
            continue
        if verdict.doubt is Doubt.OTHER_NUMBER and isinstance(verdict.expected, int):
            # The same morphemes can make 13 and 30, told apart by their sounds.
            twin = surfaces.get(Composition(verdict.expected, word.morphemes))
            if word in judge.plain and twin not in (None, annotation.sounds(Level.SURFACE)):
                continue
        code, message = _wording(word, verdict, judge, names, numerals)
        certain = code == "wrong-sum" and all(m in judge.declared for m in word.morphemes)
        yield (numeral.row.error if certain else numeral.row.warning)("TOKENS", code, message)


def _wording(
    word: Composition,
    verdict: Verdict,
    judge: Judge,
    names: Mapping[Morpheme, str],
    numerals: Mapping[Composition, Numeral],
) -> tuple[str, str]:
    def glossed(word: Composition) -> str:
        return "'" + " ".join(names[morpheme] for morpheme in word.morphemes) + "'"

    if verdict.doubt is Doubt.CANNOT_TELL:
        unsure = ", ".join(f"'{names[morpheme]}'" for morpheme in verdict.unsure)
        reason = "nothing else in the language is built like it, so read it yourself"
        if unsure:
            reason = f"too few other words show the value of {unsure}; declare it in etc/values.csv"
        return "cannot-tell", f"cannot tell whether {glossed(word)} is {word.number}: {reason}"
    like = ""
    if model := verdict.model:
        like = f"{glossed(model)} for {model.number} on line {numerals[model].row.line}"
    if verdict.doubt is Doubt.OTHER_SHAPE:
        return "series-break", (
            f"{glossed(word)} is built unlike the rest of its series, such as {like}; "
            "check the order of its morphemes, and that none is missing"
        )
    remedy = "correct the word or its number"
    if verdict.doubt is Doubt.OTHER_NUMBER:
        return "series-break", (
            f"{glossed(word)} would be {verdict.expected}, not {word.number}, "
            f"to judge by {like}; {remedy}"
        )
    terms = ", ".join(map(str, word.terms(judge.values))) or "no value"
    instead = f" but {verdict.expected}, to judge by {like}" if like else ""
    return "wrong-sum", (
        f"{glossed(word)} ({terms}) does not give {word.number}{instead}; "
        f"{remedy}, or declare a value in etc/values.csv"
    )
