"""Inflecting a word, and rating its possible forms, by the votes of similar words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain
from math import nan
from string import ascii_lowercase
from typing import NamedTuple, Self, TypeVar

from numerals.arrays import number_symbols
from numerals.errors import InputError
from numerals.mbl.answers import Decision
from numerals.mbl.inflection.edits import Transformation
from numerals.mbl.inflection.features import Features
from numerals.mbl.inflection.lexicon import Entry, tag_set
from numerals.mbl.inflection.notation import NOTATIONS, Segmented, detect_notation, parse
from numerals.mbl.learner import AT_ONCE, Learner
from numerals.mbl.settings import choice

Result = TypeVar("Result")

DEFAULT_LEARNER = Learner(k=7, metric="mvdm", decay="inverse")
_PREFIXING_SHARE = 0.25
# Stands for the space within a phrase, where a space would set sounds apart.
_WORD_GAP = "\u2423"


class Analogy(NamedTuple):
    entry: Entry
    distance: float


class Candidate(NamedTuple):
    """A form, or with given classes only a label, and its share of the votes."""

    form: str
    label: str
    rating: float
    analogies: tuple[Analogy, ...]


class Inflector:
    """Learns the entries' labels if they have any, and else the transformations into their forms.

    `notation` is that of words and forms; it is detected unless given. Entries with tags are
    learnt apart for each set of tags, when a word first asks for it.
    """

    def __init__(
        self,
        features: Features | None = None,
        learner: Learner | None = None,
        notation: str | None = None,
    ) -> None:
        choice("notation", notation or "ipa", dict.fromkeys(NOTATIONS))
        self.features, self.notation = features or Features(), notation
        self.learner = replace(learner or DEFAULT_LEARNER)

    def fit(self, entries: Iterable[Entry]) -> Self:
        """Entries that lack the label, form or pronunciation that others have go to `left_out_`."""
        entries = list(entries)
        self._cells: dict[frozenset[str], list[Entry] | Inflector] = {}
        self.tags_: list[str] = []
        if not any(entry.tags for entry in entries):
            return self._fit(entries)
        self.left_out_ = [e for e in entries if not (e.tags and (e.label or e.variants()))]
        self.entries_ = [e for e in entries if e.tags and (e.label or e.variants())]
        if not self.entries_:
            raise InputError("there are no pairs to learn from; give each word a form and tags")
        cells = _by_tags(self.entries_)
        self._cells = {tags: [self.entries_[i] for i in rows] for tags, rows in cells.items()}
        self.tags_ = [self.entries_[rows[0]].tags for rows in cells.values()]
        self.notation_ = self.notation or detect_notation([e.word for e in self.entries_])
        self._has_phrases = False
        return self

    def _fit(self, entries: list[Entry]) -> Self:
        self._cells = {}
        self._labelled = any(entry.label for entry in entries)
        self._pronounced = any(entry.pronunciation for entry in entries)
        usable = list(map(self._usable, entries))
        self.left_out_ = [entry for entry, kept in zip(entries, usable, strict=True) if not kept]
        self.entries_ = entries = list(chain.from_iterable(usable))
        if not entries:
            raise InputError("there are no pairs to learn from; add a column FORM, or name yours")
        self.notation_ = self._heard_in = self.notation or detect_notation(
            [e.word for e in entries]
        )
        if self._pronounced:
            is_arpabet = detect_notation([entry.pronunciation for entry in entries]) == "arpabet"
            self._heard_in = "arpabet" if is_arpabet else "ipa"
        spaced = sum(" " in entry.word for entry in entries) > len(entries) / 2
        self._spaced = self.notation_ == "arpabet" or (self.notation_ == "ipa" and spaced)
        self._has_phrases = not spaced and any(" " in e.word + e.form for e in entries)
        self._in_capitals = all(entry.word.isupper() for entry in entries)
        classes = _each(self._class_of, entries)
        prefixed = sum(not isinstance(c, str) and c.changes_only_the_start for c in classes)
        self._prefixing = prefixed > _PREFIXING_SHARE * len(entries)
        labels, self._classes = number_symbols(classes)
        by_frequency = self.learner.exemplar_weighting == "frequency"
        counts = [entry.frequency for entry in entries] if by_frequency else None
        self.learner.fit(_each(self._vector, entries), labels, counts=counts)
        return self

    def inflect(self, word: str | Entry) -> str:
        """The likeliest form, or label; empty if no known transformation fits."""
        found = self.candidates([word], analogies=False)[0]
        return (found[0].form or found[0].label) if found else ""

    def candidates(
        self, words: Iterable[str | Entry], *, analogies: bool = True
    ) -> list[list[Candidate]]:
        """For each word, what its neighbours propose, best first."""
        entries = [Entry(word) if isinstance(word, str) else word for word in words]
        if self._cells:
            answers = self._by_cell(
                entries, lambda cell, own: cell.candidates(own, analogies=analogies)
            )
            return [answer or [] for answer in answers]
        vectors = _each(self._vector, entries)
        found: list[list[Candidate]] = [[] for _ in entries]
        pending = list(range(len(entries)))
        for learner in self._widening_searches():
            decisions = learner.explain([vectors[i] for i in pending], neighbours=analogies)
            for i, decision in zip(pending, decisions, strict=True):
                found[i] = self._candidates(entries[i], decision)
            if not (pending := [i for i in pending if not found[i]]):
                break
        return found

    def rate(self, pairs: Iterable[Entry], *, analogies: bool = True) -> list[Candidate]:
        """Each pair's form, or label, as a candidate; its rating is 0 if no neighbour backs it."""
        pairs = list(pairs)
        if self._cells:
            answers = self._by_cell(pairs, lambda cell, own: cell.rate(own, analogies=analogies))
            return [
                a or Candidate(p.form, p.label, nan, ())
                for a, p in zip(answers, pairs, strict=True)
            ]
        rated = []
        for pair, key, found in zip(
            pairs, _each(self._key, pairs), self.candidates(pairs, analogies=analogies), strict=True
        ):
            same = (c for c in found if self._key(Entry(pair.word, c.form, label=c.label)) == key)
            best = next(same, Candidate(pair.form, pair.label, 0.0, ()))
            rated.append(best._replace(form=pair.form))
        return rated

    def unknown_sounds(self, words: Iterable[Entry]) -> list[str]:
        """What these words have and no known word has, plain Latin letters aside."""
        new = {sound for entry in words for sound in self._parse(entry.word).segments}
        new.difference_update(ascii_lowercase)
        for entry in self.entries_:
            if not new:
                break
            new.difference_update(self._parse(entry.word).segments)
        return sorted(new)

    def _by_cell(
        self, entries: list[Entry], ask: Callable[["Inflector", list[Entry]], Sequence[Result]]
    ) -> list[Result | None]:
        """None for an entry whose tags no known word has."""
        answers: dict[int, Result] = {}
        for tags, rows in _by_tags(entries).items():
            if not tags and len(self._cells) > 1:
                entry = entries[rows[0]]
                raise entry.error(f"'{entry.word}' needs tags, such as {self.tags_[0]}")
            tags = tags or next(iter(self._cells))
            if isinstance(cell := self._cells.get(tags), list):
                cell = Inflector(self.features, self.learner, self.notation_)._fit(cell)
                self._cells[tags] = cell
            if cell:
                vars(cell.learner).update({name: getattr(self.learner, name) for name in AT_ONCE})
                answers.update(zip(rows, ask(cell, [entries[i] for i in rows]), strict=True))
        return [answers.get(row) for row in range(len(entries))]

    def _widening_searches(self) -> Iterator[Learner]:
        """The learner as it is set, then ever wider searches for words that no change has fit."""
        yield self.learner
        if self.learner.algorithm == "igtree":
            return
        wider = copy(self.learner)
        wider.exact_match = "never"
        while wider.k <= len(self.entries_):
            wider.k *= 4
            yield wider
        if wider.decay == "linear":  # which gives the farthest pairs no vote
            wider.decay = "inverse"
            yield wider

    def _usable(self, entry: Entry) -> list[Entry]:
        if self._pronounced and not entry.pronunciation:
            return []
        return [entry] * bool(entry.label) if self._labelled else entry.variants()

    def _key(self, entry: Entry) -> object:
        if not (entry.label if self._labelled else entry.form):
            raise InputError(
                f"'{entry.word}' has no {'label' if self._labelled else 'form'} to rate"
            )
        return entry.label if self._labelled else self._parse(entry.form).segments

    def _parse(self, text: str) -> Segmented:
        return parse(self._joined(text), self.notation_)

    def _joined(self, text: str) -> str:
        is_phrase = self._has_phrases and self.notation_ == "ipa"
        return _WORD_GAP.join(text.split()) if is_phrase else text

    def _class_of(self, entry: Entry) -> str | Transformation:
        if self._labelled:
            return entry.label
        form = entry.form.lower() if self.notation_ == "spelling" else entry.form
        return Transformation.between(self._parse(entry.word), self._parse(form))

    def _vector(self, entry: Entry) -> list[str]:
        if self._pronounced != bool(entry.pronunciation):
            needs = "needs a" if self._pronounced else "must have no"
            raise InputError(f"'{entry.word}' {needs} pronunciation, like the known words")
        if self._spaced and " " not in entry.word and len(self._parse(entry.word).segments) > 2:
            raise InputError(f"put spaces between the sounds of '{entry.word}', as in the table")
        if (word := self._joined(entry.word)) != entry.word:
            entry = replace(entry, word=word)
        vector = self.features.vector(entry, self._heard_in)
        if self._prefixing:
            sounds = self._parse(word).segments
            vector += [" ".join(sounds[: n + 1]) for n in range(self.features.letters)]
        return vector

    def _candidates(self, entry: Entry, decision: Decision) -> list[Candidate]:
        """Pool the classes that give one form, and drop those that do not fit the word."""
        word = None if self._labelled else self._parse(entry.word)
        ranked = sorted(decision.votes, key=lambda c: (c != decision.label, -decision.votes[c]))
        pools: dict[object, list[int]] = defaultdict(list)
        names = {}
        for code in ranked:
            change = self._classes[code]
            if word is None:
                pools[change].append(code)
                names[code] = "", change
            elif form := change.apply(word):
                pools[form.segments].append(code)
                names[code] = self._written(form, word), change.describe(" " * self._spaced)
        votes = [sum(decision.votes[code] for code in codes) for codes in pools.values()]
        found = []
        for codes, amount in zip(pools.values(), votes, strict=True):
            analogies = tuple(
                Analogy(self.entries_[item], neighbour.distance)
                for neighbour in decision.neighbours
                if neighbour.label in codes
                for item in neighbour.items
            )
            if amount:
                found.append(Candidate(*names[codes[0]], amount / sum(votes), analogies))
        return sorted(found, key=lambda candidate: -candidate.rating)

    def _written(self, form: Segmented, word: Segmented) -> str:
        if self.notation_ != "spelling":
            # Syllable breaks shift with a suffix, so they are not guessed.
            text = (" " * self._spaced).join(sound.lstrip(".") for sound in form.typed)
            return text.replace(_WORD_GAP, " ")
        text, capitals = "".join(form.typed), "".join(word.typed)
        # A suffix stays small after an abbreviation, as in "CDs"; a changed stem is no such case.
        if capitals.isupper() and (self._in_capitals or capitals not in text):
            return text.upper()
        return text[0].upper() + text[1:] if capitals[0].isupper() else text


def _by_tags(entries: Sequence[Entry]) -> dict[frozenset[str], list[int]]:
    rows, sets = defaultdict(list), {tags: tag_set(tags) for tags in {e.tags for e in entries}}
    for row, entry in enumerate(entries):
        rows[sets[entry.tags]].append(row)
    return rows


def _each(function: Callable[[Entry], Result], entries: Sequence[Entry]) -> list[Result]:
    """Map over entries, naming the file and line of one that is refused."""
    results = []
    for entry in entries:
        try:
            results.append(function(entry))
        except InputError as error:
            raise entry.error(error) from None
    return results
