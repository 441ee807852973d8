"""What an earlier draft hands on to the next: its IDs, and the morphemes that its labels name."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from numerals.annotation import Annotation, Level, Sounds
from numerals.annotation.analysis import Entry
from numerals.io.entries import RowEntry
from numerals.io.marks import signatures
from numerals.learning.allomorphy import aligned
from numerals.learning.copying import Alphabet


def entries_to_learn(rows: Sequence[RowEntry]) -> list[Entry]:
    pairs = [(row.entry, row.numeral) for row in rows if row.entry]
    entries = [
        replace(entry, drafted=numeral.annotation) if numeral.row["COGIDS"] else entry
        for entry, numeral in pairs
    ]
    relabelled = {
        index: entry.known
        for index, (entry, (_, numeral)) in enumerate(zip(entries, pairs, strict=True))
        if entry.known and signatures(numeral.row).get("TOKENS")
    }
    forms: dict[Hashable, Sounds] = {}
    for index, entry in enumerate(entries) if relabelled else ():
        if index not in relabelled and (word := entry.drafted):
            for labels in (word.cognates, word.glosses):
                forms = dict(zip(labels, word.pieces(Level.UNDERLYING), strict=False)) | forms
    for index, known in relabelled.items():
        entries[index] = replace(entries[index], known=_realigned(known, forms))
    return entries


def _realigned(word: Annotation, forms: Mapping[Hashable, Sounds]) -> Annotation:
    """To give a morph the label of another morpheme makes it an allomorph of that one."""
    morphs = list(word.morphs)
    for index, label in enumerate(word.cognates or word.glosses):
        surface, underlying = morphs[index].surface, forms.get(label)
        if surface and underlying and underlying != morphs[index].underlying:
            alphabet = Alphabet(chain([surface], forms.values()))
            morphs[index] = aligned(alphabet.encode(surface), alphabet.encode(underlying), alphabet)
    return replace(word, morphs=tuple(morphs))
