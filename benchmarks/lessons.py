"""The lists that the model's priors are fitted on, each with what is known to be right in it."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from zlib import crc32

import numpy as np
from made_up import made_up

from numerals.annotation import Annotation, Level, Morph, Sound
from numerals.annotation.analysis import Entry
from numerals.annotation.formula import Operation, Term
from numerals.bench.structure.scores import load_glossed, subtracts
from numerals.io.corpus import load
from numerals.io.entries import row_entries
from numerals.learning.constructions import Kind, Silent
from numerals.learning.given import users_trees
from numerals.learning.model import alphabet_of, candidates_of, words_of
from numerals.learning.parsing import fits

# The tables of CoSiNuS name no families. These serve only to keep relatives in one fold.
COSINUS_FAMILIES = {
    "Afro-Asiatic": "Barwar_Neo-Aramaic Classical_Syriac Geez Lishana_Deni Maltese "
    "Sebat_Bet_Gurage Standard_Arabic Tigre",
    "Sino-Tibetan": "Lamjung_Yolmo Makyam_Khalai Mandarin PaungNyuan_Khalai Shanghainese "
    "Uipo_Maringic Wolam",
    "Indo-European": "Assamese Balochi Czech French German Hindi Irish Italian Kalasha Kumzari "
    "Lamani Latin Russian Sanskrit Scottish_Gaelic Siraiki Spanish",
    "Algic": "Mikmaq",
    "Araucanian": "Mapudungun",
    "Arawakan": "Wayuu",
    "Aymaran": "Aymara",
    "Dogon": "Tommo_So",
    "Dravidian": "Telugu",
    "Pano-Tacanan": "Cavinena",
    "Quechuan": "Huallaga_Quechua",
    "Tupian": "Paraguayan_Guarani",
    "Turkic": "Uyghur",
}
FAMILY_OF = {name: family for family, names in COSINUS_FAMILIES.items() for name in names.split()}
FOLDS = 4
# The large families are spread over the folds, and the small ones of CoSiNuS share the last.
_FOLD_OF = dict.fromkeys(COSINUS_FAMILIES, 3) | {
    "Indo-European": 0,
    "Afro-Asiatic": 1,
    "Sino-Tibetan": 2,
    "Atlantic-Congo": 1,
    "Austronesian": 3,
}
MADE_UP = 2000


def fold_of(family):
    return _FOLD_OF.get(family, crc32(family.encode()) % 3)


@dataclass
class Lesson:
    """`entries` are what the model is given. Each has a gold annotation, or else experts' parts."""

    source: str
    name: str
    fold: int | None
    entries: list
    annotated: list = field(default_factory=list)
    glosses: list = field(default_factory=list)
    spaces: list = field(default_factory=list)
    language: str = ""

    @cached_property
    def alphabet(self):
        return alphabet_of(self.entries)

    def _trees(self, entries):
        given = users_trees(entries, alphabet_of(entries), None, {})
        decode, encode = alphabet_of(entries).decode, self.alphabet.encode
        return {
            key: tree._replace(
                pieces=tuple(p._replace(text=encode(decode(p.text))) for p in tree.pieces)
            )
            for key, tree in given.items()
        }

    @cached_property
    def _given(self):
        return self._trees(self.annotated) if self.annotated else {}

    @cached_property
    def gold(self):
        """By number and text: the gold tree, and the cognate ID of each of its pieces."""
        return {
            (number, tree.text): (
                tree.audible(),
                [c for c, piece in zip(word.cognates, tree.pieces, strict=True) if piece.text],
            )
            for (number, word), tree in self._given.items()
        }

    @cached_property
    def words(self):
        known = {(entry.number, entry.known) for entry in self.entries}
        given = {key: tree for key, tree in self._given.items() if key in known}
        return words_of(self.entries, self.alphabet, given)

    @cached_property
    def candidates(self):
        return candidates_of(self.words, self.alphabet)

    @cached_property
    def evidence(self):
        """In half precision, or all lessons together would not fit in memory."""
        self.candidates.evidence = self.candidates.evidence.astype(np.float16)
        return self.candidates.evidence

    @cached_property
    def right(self):
        """For each proposed parse, whether it agrees with all that is known of its word."""
        test = self._fits_gold if self.annotated else self._fits_gloss
        words = self.candidates.words
        return np.array(
            [
                found
                for index, construction, cuts in self.candidates.proposals
                for found in test(words[index], construction, cuts)
            ]
        )

    @cached_property
    def weights(self):
        """A word weighs as much as all the words that repeat its cuts."""
        variants = Counter(word.number for word in self.words)
        copies = Counter(
            part.value for tree, _ in self.gold.values() for part, _, _ in tree.constituents()
        ) or Counter(
            part
            for number, _ in self.glossed
            for part in {number, number % 10, number // 10, number - number % 10}
        )
        weights = np.array(
            [
                max(1, copies[word.number] / variants[word.number]) ** 0.7 * (not word.fixed)
                for word in self.candidates.words
            ]
        )
        return weights / (weights.sum() or 1)

    @cached_property
    def _affixes(self):
        affixes = defaultdict(set)
        for (number, _), (_, cognates) in self.gold.items():
            affixes[number].update(cognates)
        return affixes

    def _fits_gold(self, word, construction, proposed):
        tree, cognates = self.gold[word[:2]]
        values = construction.spoken(construction.head, construction.other)
        bare = [
            (e, c)
            for e, c, p in zip(tree.edges, cognates, tree.pieces, strict=False)
            if p.value is None
        ]
        for cuts in proposed:
            # An operand may hold only the valueless morphs that its own word has.
            yield _fits_but_for_silence(construction, cuts, tree) and (
                construction.kind == Kind.ATOM
                or all(
                    cognate in self._affixes[value]
                    for edge, cognate in bare
                    for value, start, end in zip(values, cuts[::2], cuts[1::2], strict=True)
                    if start <= edge < end and self._affixes[value]
                )
            )

    @cached_property
    def glossed(self):
        """By number and text: the experts' parts, their gloss, and the word's spaces."""
        rows = zip(self.entries, self.glosses, self.spaces, strict=True)
        return {(e.number, self.alphabet.encode(e.sounds)): (*g, s) for e, g, s in rows if g[0]}

    @cached_property
    def _parts_of(self):
        """What each number may come to as an operand, and how many spaces it may hold."""
        parts, spaces = defaultdict(set), Counter()
        for (number, _), (said, _, breaks) in self.glossed.items():
            parts[number] |= {said, said[1:]} if said == (1, number) else {said}
            spaces[number] = max(spaces[number], len(breaks), len(said) - 1)
        return parts, spaces

    def _fits_gloss(self, word, construction, proposed):
        if word[:2] not in self.glossed:
            return [False] * len(proposed)
        said, gloss, breaks = self.glossed[word[:2]]
        if construction.kind == Kind.ATOM:
            return [said == (word.number,)]
        parts, spaces = self._parts_of
        heads, others = (
            [()] if construction.silent == silent else [(value,) * (value >= 1), *parts[value]]
            for value, silent in (
                (construction.head, Silent.HEAD),
                (construction.other, Silent.OTHER),
            )
        )
        heads = [(word.number,)] if construction.single else heads
        sayings = {tuple(sorted(head + other)) for head in heads for other in others}
        if said not in sayings or (construction.kind == Kind.DIFFERENCE and not subtracts(gloss)):
            return [False] * len(proposed)
        first, second = (
            spaces[v] for v in construction.spoken(construction.head, construction.other)
        )
        if construction.single:
            first = second = 0
        return [
            sum(a < s < b for s in breaks) <= first and sum(c < s < d for s in breaks) <= second
            for a, b, c, d in proposed
        ]


def _fits_but_for_silence(construction, cuts, tree):
    """Whether an ending is a word for ten or only implies it, the cut is the same."""
    formula = tree.formula
    if fits(construction, cuts, tree):
        return True
    if construction.kind != Kind.PRODUCT or construction.silent or cuts[1] < cuts[2]:
        return False
    size = tree.edges[-1]
    silent = construction._replace(silent=Silent.HEAD)
    plural = isinstance(formula, Operation) and not (construction.head_first or formula.head.parts)
    return plural and cuts[3] == size and fits(silent, (*cuts[:2], size, size), tree)


def at_level(word, level):
    """An annotation as a list of one level would have it."""
    kept = [
        (p, c) for p, c in zip(word.pieces(level), word.cognates or [0] * 99, strict=False) if p
    ]
    morphs = tuple(Morph(tuple(Sound.aligned(s, s) for s in piece)) for piece, _ in kept)
    glosses = tuple(g for g, p in zip(word.glosses, word.pieces(level), strict=False) if p)
    return Annotation(morphs, tuple(cognate for _, cognate in kept), glosses)


def bare(entry):
    return replace(entry, known=None, formula=None)


def cosinus(data):
    for name in ("cosinus-99", "cosinus-paper"):
        for system in load(data / name).systems:
            fold = fold_of(FAMILY_OF[system.language.id])
            for level in Level:
                words = [(n.number, at_level(word, level)) for n, word in system.annotated]
                gold = [Entry(w.sounds(level), number, known=w) for number, w in words if w.morphs]
                yield Lesson(
                    f"{name} {level}", system.language.id, fold, list(map(bare, gold)), gold
                )


def numeralbank(data, every=1):
    """Half of the lists hide their spaces and hyphens, which then teach where to cut."""
    for system in load_glossed(data / "numeralbank").systems[::every]:
        rows = [row for row in row_entries(system) if row.entry]
        cells = [(row.numeral.row["PARTS"].split(), row.numeral.row["GLOSS"]) for row in rows]
        glosses = [(tuple(sorted(map(int, parts))), gloss) for parts, gloss in cells]
        entries = [Entry(row.entry.sounds, row.entry.number, row.entry.breaks) for row in rows]
        spaces = [entry.breaks for entry in entries]
        name, fold = system.language.id, fold_of(system.language["FAMILY"])
        if any(parts for parts, _ in glosses):
            hidden = crc32(name.encode()) % 2
            shown = [replace(e, breaks=frozenset()) for e in entries] if hidden else entries
            yield Lesson(
                "numeralbank",
                name,
                fold,
                shown,
                [],
                glosses,
                spaces,
                system.language["GLOTTOCODE"] or name,
            )


def invented():
    for seed in range(MADE_UP):
        gold = made_up(seed)
        yield Lesson("made up", str(seed), None, list(map(bare, gold)), gold)


def corrected(lesson, seed):
    """The lesson with a few rows given, half of the time by someone who cuts less than the gold.

    Only so does the model learn to follow a user against its own habits.
    """
    draw = random.Random(f"{lesson.name} {seed}")
    gold = lesson.annotated
    trees = [lesson._given[entry.number, entry.known] for entry in gold]
    if draw.random() < 0.5:
        gold = list(_cut_less(gold, trees, draw))
    changed = [i for i, (a, b) in enumerate(zip(gold, lesson.annotated, strict=True)) if a != b]
    given = {
        *draw.sample(range(len(gold)), draw.randint(1, 5)),
        *draw.sample(changed, bool(changed)),
    }
    entries = [entry if index in given else bare(entry) for index, entry in enumerate(gold)]
    return Lesson(f"{lesson.source}, corrected", lesson.name, lesson.fold, entries, gold)


def _cut_less(entries, trees, draw):
    """Join a valueless morpheme to one neighbour throughout, or leave the tens or teens whole."""
    pairs = list(zip(entries, trees, strict=True))
    linkers = sorted(
        {
            c
            for e, t in pairs
            for c, p in zip(e.known.cognates, t.pieces, strict=True)
            if p.value is None
        }
    )
    linker = draw.choice(linkers) if linkers and draw.random() < 0.7 else None
    side, whole = draw.choice([0, 1]), draw.choice([range(20, 100, 10), range(11, 20)])
    for entry, tree in pairs:
        word, formula = entry.known, tree.formula
        joints = {i + side for i, cognate in enumerate(word.cognates) if cognate == linker}
        if linker is None:
            spans = [(a, b) for part, a, b in tree.constituents() if part.value in whole]
            joints = {i for a, b in spans for i in range(a + 1, b + 1)}
            formula = _opaque(formula, whole)
        groups = [[0]]
        for index in range(1, len(word.morphs)):
            groups[-1].append(index) if index in joints else groups.append([index])
        morphs = tuple(Morph(sum((word.morphs[i].sounds for i in group), ())) for group in groups)
        cognates = tuple(
            word.cognates[g[0]]
            if len(g) == 1
            else crc32(str([word.cognates[i] for i in g]).encode())
            for g in groups
        )
        yield replace(entry, known=Annotation(morphs, cognates), formula=formula)


def _opaque(formula, numbers):
    if not isinstance(formula, Operation) or formula.value in numbers:
        return Term(formula.value, bool(formula.parts))
    return replace(
        formula, head=_opaque(formula.head, numbers), other=_opaque(formula.other, numbers)
    )


def by_language(lessons):
    """The same in folds that part relatives, but keep the varieties of a language together."""
    names = [name for name in FAMILY_OF if name != "Makyam_Khalai"]
    folds = {name: index % FOLDS for index, name in enumerate(names)}
    folds["Makyam_Khalai"] = folds["PaungNyuan_Khalai"]
    for lesson in lessons:
        if lesson.fold is not None:
            lesson.fold = folds.get(lesson.name, crc32(lesson.language.encode()) % FOLDS)
    return lessons


def all_lessons(data, every=1):
    gold, ours = list(cosinus(data)), list(invented())
    surface = [lesson for lesson in gold if lesson.source.endswith("surface")]
    guided = [corrected(lesson, seed) for lesson in surface for seed in range(3)]
    guided += [corrected(lesson, 0) for lesson in ours[::3]]
    return [*gold, *ours, *guided, *numeralbank(data, every)]
