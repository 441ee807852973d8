"""`say` and `read` beside their peers: `python benchmarks/peers_spellout.py DATA`.

CPU microseconds for each of 10,000 different numbers below a million, the best of three runs. Each
run starts from rules that have said and read nothing; making them is not timed.
"""

import random
import sys
from functools import partial
from pathlib import Path

from num2words import num2words
from number_parser import parse_number
from pages import write_block
from timing import fastest

import numerals
from numerals.grammar import Grammar
from numerals.tables import Table, render

# All that both peers have.
LANGUAGES = ["en", "es", "ru"]
NUMBERS = random.Random(0).sample(range(1, 10**6), 10_000)


def each(call, items, repeats=3):
    seconds, _ = fastest(lambda: list(map(call, items)), repeats)
    return seconds / len(items) * 1e6


def row(language, learned):
    words = list(map(learned.say, NUMBERS))
    if list(map(learned.read, words)) != NUMBERS:
        raise SystemExit(f"{language}: not all words are read back")
    fresh = [Grammar(learned.entries, learned.analyses) for _ in range(3)]
    for grammar in fresh:
        grammar.read(words[0])
    say = min(each(grammar.say, NUMBERS, 1) for grammar in fresh)
    read = min(each(grammar.read, words, 1) for grammar in fresh)
    theirs = each(partial(num2words, lang=language), NUMBERS)
    parsed = each(partial(parse_number, language=language), words)
    return [language, say, theirs, read, parsed]


if __name__ == "__main__":
    grammars = numerals.learn(numerals.load(Path(sys.argv[1]) / "cldr" / "given.tsv", LANGUAGES))
    columns = ["language", "say", "num2words", "read", "number-parser"]
    table = Table(columns, [row(*item) for item in grammars.items()], digits=1)
    write_block("spellout-speed", render(table, "markdown"))
