"""The Morfessor package on every list of a table, with our reading of its forms, on all cores."""

import os
import sys

import morfessor

from numerals.io.corpus import load
from numerals.parallel import parallel_map
from numerals.phonology.spelling import spell


def count_pieces(forms):
    words = list(dict.fromkeys(sounds for sounds, _ in map(spell, forms) if sounds))
    morfessor.utils.show_progress_bar = False
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in words])
    if words:
        model.train_batch()
    return sum(len(model.segment(word)) for word in words)


if __name__ == "__main__":
    lists = [[numeral.form for numeral in system.numerals] for system in load(sys.argv[1]).systems]
    print(sum(parallel_map(count_pieces, lists, jobs=os.cpu_count())))
