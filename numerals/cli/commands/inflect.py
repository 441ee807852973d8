"""Inflect new words, or rate their forms, by analogy with a table of word pairs.

numerals inflect spling gleep                         with the English example
numerals inflect spling --rate splung splinged
numerals inflect Bral --gender n --pairs nouns.tsv
numerals inflect bake --pairs eng --tags "V;PST"      from a UniMorph file
numerals inflect --words new.tsv --pairs verbs.tsv    add --rate to rate the forms in new.tsv
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from numerals.cli.options import add_shared, positive, show, tell
from numerals.errors import InputError
from numerals.tables import Table

if TYPE_CHECKING:
    from numerals.mbl.inflection import Entry, Inflector

_COLUMNS = {
    "word": "the words (default: WORD, SINGULAR, PRESENT, LEMMA, ...)",
    "form": "their inflected forms (default: FORM, PLURAL, PAST, INFLECTED)",
    "gender": "their gender (default: GENDER, if there is one)",
    "tags": "UniMorph tags of the form (default: TAGS, FEATURES, MSD, if they hold such)",
    "label": "classes to predict instead of forms",
    "pronunciation": "IPA or ARPAbet to take the syllables from",
    "frequency": "counts for --exemplar-weighting frequency",
}
_FEATURES = ("syllables", "alignment", "padding", "stress", "letters")
_LEARNER = ("k", "metric", "weighting", "decay", "decay_rate", "exemplar_weighting", "merge_types")
_SETTINGS = (*_FEATURES, *_LEARNER)
_BATCH = 2000


def register(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("word", nargs="*", metavar="WORD", help="a word, written as those in the table are")
    add("--pairs", type=Path, metavar="TABLE", help="known words (default: 80 English verbs)")
    add("--words", type=Path, metavar="TABLE", help="new words, in columns named as in --pairs")
    add("--rate", nargs="*", metavar="FORM", help="rate these forms, or labels, of one WORD")
    add("--average", action="store_true", help="with --rate: the mean over 648 settings; slower")
    add("--gender", default="", help="of the WORDs")
    add("--tags", default="", help="the UniMorph forms to make, such as V;PST (default: all)")
    add("--pronunciation", default="", help="of one WORD")
    add("--notation", choices=("ipa", "arpabet", "spelling"), help="(default: detected)")
    add("--top", type=positive, default=3, metavar="N", help="forms for each word (default: 3)")
    add("--analogies", type=positive, default=4, metavar="N", help="for each form (default: 4)")
    add_shared(parser, "--format")

    add = parser.add_argument_group("columns").add_argument
    for role, meaning in _COLUMNS.items():
        add(f"--{role}-column", metavar="NAME", help=meaning)

    add = parser.add_argument_group("features (defaults: docs/inflection.md)").add_argument
    add("--syllables", type=positive, metavar="N", help="last syllables")
    add("--alignment", choices=("onset-nucleus-coda", "start-peak-end", "peak-valley"))
    add("--padding", choices=("empty", "delta"))
    add("--stress", action=argparse.BooleanOptionalAction)
    add("--letters", type=int, metavar="N", help="final letters")
    add("--no-gender", action="store_true")

    add = parser.add_argument_group("learner").add_argument
    add("-k", type=positive, help="nearest distances that vote")
    add("--metric", choices=("overlap", "mvdm", "jeffrey", "jensen-shannon", "levenshtein", "dice"))
    weightings = "gain-ratio", "information-gain", "chi-square", "shared-variance", "none"
    add("--weighting", choices=weightings)
    add("--decay", choices=("zero", "inverse", "linear", "exponential"))
    add("--decay-rate", type=float, metavar="A", help="for exponential decay")
    add("--exemplar-weighting", choices=("frequency", "prediction-strength", "typicality"))
    add("--merge-types", action=argparse.BooleanOptionalAction)


def run(args: argparse.Namespace) -> int:
    from numerals.mbl.inflection import EXAMPLE, average_ratings, read_entries
    from numerals.mbl.inflection.lexicon import tag_set

    columns = {role: getattr(args, f"{role}_column") for role in _COLUMNS}
    words = _typed_words(args)
    if args.words:
        words += read_entries(args.words, required=False, **columns)
    known = read_entries(args.pairs or EXAMPLE, **columns)
    inflector = _inflector(args).fit(known)
    words = _with_tags(words, args.tags, inflector.tags_, args.rate is not None)
    if left_out := len(inflector.left_out_):
        tell(f"Left out {left_out} of {len(known)} known words, which have an empty cell.")
    if genders := {entry.gender.lower() for entry in known if entry.gender}:
        for word in words:
            if word.gender and word.gender.lower() not in genders:
                raise word.error(
                    f"the gender {word.gender} is none of {', '.join(sorted(genders))}"
                )

    if args.rate is None:
        # A batch at a time, as a word may have thousands of analogies.
        batches = (words[start : start + _BATCH] for start in range(0, len(words), _BATCH))
        found = (best[: args.top] for batch in batches for best in inflector.candidates(batch))
    else:
        rated = inflector.rate(words)
        if args.average:
            means = average_ratings(known, words, args.notation)
            rated = [form._replace(rating=mean) for form, mean in zip(rated, means, strict=True)]
        found = ([candidate] for candidate in rated)
    if unknown := inflector.unknown_sounds(words):
        tell(f"No known word has {' '.join(unknown)}; are the new words written like the known?")
    rows: list[list[object]] = []
    known_tags = set(map(tag_set, inflector.tags_))
    for word, candidates in zip(words, found, strict=True):
        tags = [word.tags] * bool(known_tags)
        for form, label, rating, analogies in candidates:
            shown = [entry for entry, _ in analogies[: args.analogies]]
            pairs = ", ".join(f"{entry.word} → {entry.form or entry.label}" for entry in shown)
            rows.append([word.word, form, label, rating, len(analogies), pairs, *tags])
        if not candidates:
            is_new = known_tags and tag_set(word.tags) not in known_tags
            reason = "no known word has these tags" if is_new else "no known change fits"
            rows.append([word.word, "", reason, None, 0, "", *tags])
    heads = ["word", "form", "class", "rating", "neighbours", "analogies"]
    show(args.format, Table(heads + ["tags"] * bool(known_tags), rows))
    return 0


def _typed_words(args: argparse.Namespace) -> list["Entry"]:
    from numerals.mbl.inflection import Entry

    if not args.word and not args.words:
        raise InputError("name a word to inflect, or a table of them with --words")
    if (args.rate or args.pronunciation) and len(args.word) != 1:
        raise InputError("--rate FORM and --pronunciation go with one WORD; for more, use --words")
    return [
        Entry(word, "", args.gender, form, args.pronunciation)
        if args.label_column
        else Entry(word, form, args.gender, "", args.pronunciation)
        for word in args.word
        for form in args.rate or [""]
    ]


def _with_tags(words: list["Entry"], asked: str, known: list[str], rating: bool) -> list["Entry"]:
    """A word without tags gets the set that is asked for, or else each that includes it."""
    from numerals.mbl.inflection.lexicon import tag_set

    if not known:
        if asked:
            raise InputError("--tags goes with --pairs in UniMorph's form: lemma, form, tags")
        return words
    wanted = tag_set(asked)
    chosen = [tags for tags in known if tag_set(tags) == wanted]
    chosen = chosen or [tags for tags in known if tag_set(tags) > wanted]
    if not chosen or (rating and len(chosen) > 1 and not all(word.tags for word in words)):
        raise InputError(f"choose --tags from {', '.join((chosen or known)[:20])}")
    filled = ([word] if word.tags else [replace(word, tags=t) for t in chosen] for word in words)
    return [word for own in filled for word in own if tag_set(word.tags) >= wanted]


def _inflector(args: argparse.Namespace) -> "Inflector":
    from numerals.mbl.inflection import Features, Inflector
    from numerals.mbl.inflection.inflector import DEFAULT_LEARNER

    if (args.exemplar_weighting == "frequency") != bool(args.frequency_column):
        raise InputError("--exemplar-weighting frequency and --frequency-column go together")
    if args.decay_rate is not None and args.decay != "exponential":
        raise InputError("--decay-rate goes with --decay exponential")
    given = {name: value for name, value in vars(args).items() if value is not None}
    if args.average and (args.rate is None or args.no_gender or given.keys() & _SETTINGS):
        raise InputError("--average goes with --rate, and sets the features and the learner itself")
    features = Features(gender=not args.no_gender, **{n: given[n] for n in _FEATURES if n in given})
    learner = replace(DEFAULT_LEARNER, **{name: given[name] for name in _LEARNER if name in given})
    return Inflector(features, learner, args.notation)
