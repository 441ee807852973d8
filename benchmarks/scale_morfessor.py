"""Morfessor on every list of a table, with our reading of its forms, on all cores."""

import os
import sys

from numerals.io.corpus import load
from numerals.parallel import parallel_map
from numerals.phonology.spelling import spell
from numerals.segment.base import Word
from numerals.segment.morfessor import Morfessor


def count_pieces(forms):
    words = [Word(sounds) for sounds, _ in map(spell, forms) if sounds]
    model = Morfessor().fit(words)
    return sum(len(model.segment(word)) for word in words)


if __name__ == "__main__":
    lists = [[numeral.form for numeral in system.numerals] for system in load(sys.argv[1]).systems]
    print(sum(parallel_map(count_pieces, lists, jobs=os.cpu_count())))
