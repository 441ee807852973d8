"""Which words hold a ten, and where."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from numerals.annotation import Sounds
from numerals.learning.alphabet import RESEMBLES
from numerals.learning.constructions import Construction, Kind, Range, range_of
from numerals.learning.revision.state import REVISED, Revision, built, cut_beside
from numerals.learning.words import Parse

# The odds from which a copy needs no support from other words.
CLEARLY = 100.0
# The length from which an edge that most of a series has is taken for its ten on that alone.
SHORTEST_COMMON = 3

TEENS, TENS = range(11, 20), range(20, 100, 10)


def join_series(revision: Revision) -> None:
    """A whole word is built like most of its range, if one of its parts can be recognised.

    Where nearly all have the same ten, it must have that ten too: "eleven" is no teen.
    """
    groups = defaultdict(list)
    for parse in revision.among(range(6, 100)):
        wide, stretch = range_of(parse.word.number)
        # Odd and even tens differ where people count in twenties.
        groups[wide, stretch if wide == Range.TENS else 0].append(parse)
    for group in groups.values():
        templates = Counter(parse.construction.template for parse in group)
        heads = Counter(parse.head for parse in group)
        usual = [head for head, count in heads.items() if 3 * count > 2 * len(group)]
        for parse in built(group, Kind.ATOM):
            rival = revision.rivals.get(parse.word)
            if not rival or 2 * templates[rival.construction.template] < len(group):
                continue
            if not usual or revision.alphabet.resemblance(usual, rival.head) > RESEMBLES:
                revision.put(rival._replace(chance=REVISED))


def keep_irregular_tens_whole(revision: Revision) -> None:
    """Tens that are not plainly a digit and ten stay whole, unless half of them agree on a ten."""
    tens = revision.among(TENS)
    products = [parse for parse in built(tens, Kind.PRODUCT, 10) if parse.head]
    numbers = {parse.word.number for parse in (*products, *built(tens, Kind.ATOM))}
    users = defaultdict(set)
    for parse in products:
        users[parse.head].add(parse.word.number)
    like_ten = {
        h: CLEARLY if revision.is_word(10, h) else revision.resemblance(10, h) for h in users
    }
    attested = set()
    for head in users:
        variants = (
            h for h in users if h == head or revision.alphabet.align(h, head)[0] > RESEMBLES
        )
        sharing = {number for variant in variants for number in users[variant]}
        if like_ten[head] > RESEMBLES or len(sharing) >= (3 if len(numbers) > 3 else 2):
            attested |= users[head]
    regular = 2 * len(attested) >= len(numbers)
    twenty_is_base = len(built(tens, Kind.PRODUCT, 20)) > 1
    for parse in products:
        if not regular or (parse.word.number == 20 and twenty_is_base):
            has_digit = revision.resemblance(parse.construction.other, parse.other) > RESEMBLES
            if like_ten[parse.head] < (RESEMBLES if has_digit else CLEARLY):
                revision.keep_whole(parse)


def cut_at_shared_ten(revision: Revision) -> None:
    """Cut a whole word that has the very ten of its series, however odd its digit."""
    for numbers, kind in ((TEENS, Kind.SUM), (TENS, Kind.PRODUCT)):
        parses = revision.among(numbers)
        heads = Counter((p.head, p.construction.head_first) for p in built(parses, kind, 10))
        enough = 3 if len(parses) > 3 else 2
        shared = [head for head, count in heads.most_common() if count >= enough]
        shared = shared or _common_edges(parses, len(numbers))
        for parse in built(parses, Kind.ATOM):
            number, sounds = parse.word.key
            if number == 20 and built(parses, kind, 20):
                continue
            other = number - 10 if kind == Kind.SUM else number // 10
            for head, first in shared:
                if (cut := cut_beside(sounds, head, first)) and len(sounds) > len(head) + 1:
                    revision.split(parse, Construction(kind, 10, other, 10, first), cut)
                    break


def _common_edges(parses: Sequence[Parse], size: int) -> list[tuple[Sounds, bool]]:
    """The longest beginning or ending of most of a series, and whether it comes first."""
    having = defaultdict(set)
    for number, sounds in (parse.word.key for parse in parses):
        for length in range(SHORTEST_COMMON, len(sounds) - 1):
            having[sounds[:length], True].add(number)
            having[sounds[-length:], False].add(number)
    common = [edge for edge, numbers in having.items() if 3 * len(numbers) > 2 * size]
    return sorted(common, key=lambda edge: (-len(having[edge]), -len(edge[0])))[:1]


def find_plural(revision: Revision) -> None:
    """If twenty is "ten" with the ending of the tens, that ending is no ten but a plural."""
    products = [
        parse
        for parse in built(revision.among(TENS[1:]), Kind.PRODUCT, 10)
        if parse.head and not parse.construction.head_first
    ]
    endings = {parse.head for parse in products}
    endings = {ending for ending in endings if revision.resemblance(10, ending) < RESEMBLES}
    duals = [(parse, _stem_of_ten(revision, parse, endings)) for parse in revision.among([20])]
    for parse, cut in duals:
        if cut:
            dual = Construction(Kind.PRODUCT, 10, 2, 10)
            revision.put(Parse(parse.word, dual, (0, cut, cut, cut), parse.chance))
    if any(cut for _, cut in duals):
        for parse in products:
            start, _, end, _ = parse.cuts
            if parse.head in endings:
                revision.put(parse._replace(cuts=(start, end, end, end)))


def _stem_of_ten(revision: Revision, twenty: Parse, endings: set[Sounds]) -> int:
    sounds = twenty.word.sounds
    for cut in range(1, len(sounds)):
        if sounds[cut:] in endings:
            ten, two = (revision.resemblance(number, sounds[:cut]) for number in (10, 2))
            if ten > max(CLEARLY / RESEMBLES, two * RESEMBLES):
                return cut
    return 0
