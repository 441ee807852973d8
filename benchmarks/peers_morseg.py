"""MorSeg's side of the comparison: `peers_morseg.py MODELS LEVELS TABLE...` prints JSON.

Kept free of our imports, so that its process pays for MorSeg alone.
"""

import json
import sys
import time

from morseg.algorithms import tokenizer
from morseg.utils.wrappers import WordlistWrapper

SIZED = {
    "morfessor": (tokenizer.Morfessor, {}),
    "bpe": (tokenizer.PairEncoding, {}),
    "wordpiece": (tokenizer.WordPiece, {"threshold": 0.05}),
    "unigram-paper": (tokenizer.UnigramSentencePiece, {}),
}


def f1_of(name, words):
    if name in SIZED:
        kind, options = SIZED[name]
        inventory = {tuple(morph) for word in words for morph in word.gold_segmented}
        model = kind()
        model.train(words, vocab_size=len(inventory), **options)
    else:
        options = {"affix": {"strategy": "subword"}, "lspe": {"method": "entropy"}}[name]
        model = tokenizer.LSPVTokenizer(**options)
        model.train(words)
    return model.forms.f1_score()[0]


def main(models, levels, *tables):
    records = []
    for table in tables:
        for level in levels.split(","):
            words = WordlistWrapper.from_file(table, underlying=level == "underlying")
            for name in models.split(","):
                start = time.process_time()
                f1 = f1_of(name, words)
                seconds = time.process_time() - start
                records.append({"model": name, "level": level, "f1": f1, "seconds": seconds})
    print(json.dumps(records))


if __name__ == "__main__":
    main(*sys.argv[1:])
