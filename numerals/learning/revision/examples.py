"""Let a series follow the words in it that the user annotated."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from numerals.learning.constructions import Kind, range_of
from numerals.learning.revision.state import Revision, built, cut_beside
from numerals.learning.words import Parse


def follow(revision: Revision) -> None:
    if not any(parse.word.known for parse in revision.parses.values()):
        return
    whole = defaultdict(list)
    for parse in built(revision.parses.values(), Kind.ATOM):
        if parse.word.known and not parse.word.cuts:
            whole[range_of(parse.word.number)[0]].append(parse.word.sounds)
    for series in revision.series():
        examples = [parse for parse in series if parse.word.known]
        confirmed = {parse.head for parse in examples}
        kept_whole = whole[range_of(series[0].word.number)[0]]
        for parse in series:
            first = parse.construction.head_first
            declined = any(cut_beside(sounds, parse.head, first) for sounds in kept_whole)
            plain = revision.is_word(parse.construction.head, parse.head)
            if declined and parse.head not in confirmed and not plain:
                revision.keep_whole(parse)
        _share_junctions(revision, examples, series)


def _share_junctions(
    revision: Revision, examples: Sequence[Parse], series: Sequence[Parse]
) -> None:
    """Cut a word like an example that has the same head and linker, the commonest first."""
    junctions = Counter(
        (parse.construction.head, parse.head, parse.linker) for parse in examples if parse.head
    )
    linkers = {parse.linker for parse in examples}
    for parse in series:
        first, size = parse.construction.head_first, len(parse.word.sounds)
        if parse is not revision.parses[parse.word.key] or parse.cuts[3] - parse.cuts[0] < size:
            continue
        unchanged = all(revision.is_word(*part) for part in parse.parts)
        confirmed = (parse.construction.head, parse.head, parse.linker) in junctions
        if confirmed or (unchanged and parse.linker in linkers):
            continue
        for (value, head, linker), _ in junctions.most_common():
            edge = head + linker if first else linker + head
            cut = value == parse.construction.head and cut_beside(parse.word.sounds, edge, first)
            if cut:
                start = cut - len(linker) if first else cut
                revision.put(parse._replace(cuts=(0, start, start + len(linker), size)))
                break
