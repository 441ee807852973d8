"""Our segmenters beside MorSeg and `tokenizers`, for docs/results.md; peers.py runs this."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from pages import machine, write_block
from timing import NUMERALS_BENCH, fastest, single_process

import numerals
from numerals.bench.gold import gold_words, inventory_size
from numerals.bench.scores import boundary_scores
from numerals.segment.base import boundaries
from numerals.tables import Table, render

PEER = [sys.executable, Path(__file__).with_name("peers_morseg.py")]
PAPER_MODELS = "morfessor,lspe,affix,bpe,wordpiece,unigram-paper"
LIST_MODELS = "lspe,affix,bpe,wordpiece,unigram-paper"
SIZES = (4000, 30000)
# MorSeg counts a boundary beside a silent morph twice, and Morfessor is random.
SAME_WORK = 0.02
VOCABULARY = 2000


def records_of(*command):
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def assert_same_work(name, ours, theirs):
    if abs(ours - theirs) > SAME_WORK:
        raise SystemExit(f"{name}: F1 is {ours:.3f} here but {theirs:.3f} there")


def whole_process(folder):
    """Ours prints its tables, for which it also loads SciPy."""
    ours = [NUMERALS_BENCH, "run", folder, "--models", PAPER_MODELS, "--jobs", "1"]
    theirs = [*PEER, PAPER_MODELS, "surface,underlying", *sorted(folder.glob("raw/done/*.tsv"))]
    sides = records_of(*ours, "--format", "json"), records_of(*theirs)
    for model in PAPER_MODELS.split(","):
        assert_same_work(model, *(fmean(r["f1"] for r in s if r["model"] == model) for s in sides))
    seconds = single_process(*ours)[0], single_process(*theirs, repeats=1)[0]
    scores = (fmean(record["f1"] for record in side) for side in sides)
    return ["the paper's six models, whole process", 25 * 40, "MorSeg", *seconds, *scores]


def train_and_cut(model, gold):
    words = [numerals.Word(word.sounds) for word in gold]

    def work():
        model.fit(words)
        return [model.cuts(word) for word in words]

    seconds, cuts = fastest(work)
    return seconds, f1(gold, cuts)


def f1(gold, cuts):
    pairs = zip(gold, cuts, strict=True)
    return boundary_scores((word.cuts, set(found) - {0}) for word, found in pairs)[2]


def beside_morseg(table, gold, size):
    found = []
    for peer in records_of(*PEER, LIST_MODELS, "surface", table):
        model = numerals.segmenter(peer["model"])
        if hasattr(model, "follow_paper"):
            model.follow_paper(inventory_size(gold))
        seconds, score = train_and_cut(model, gold)
        assert_same_work(peer["model"], score, peer["f1"])
        found.append([seconds, peer["seconds"], score, peer["f1"]])
    means = map(fmean, zip(*found, strict=True))
    return ["mean of five, without Morfessor", size, "MorSeg", *means]


def beside_tokenizers(gold, size):
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    from tokenizers import Tokenizer, models, trainers

    letters = {}
    texts = [
        "".join(letters.setdefault(sound, chr(0x100 + len(letters))) for sound in word.sounds)
        for word in gold
    ]
    peers = {
        "bpe": (models.BPE, trainers.BpeTrainer, {"min_frequency": 3}),
        "unigram": (models.Unigram, trainers.UnigramTrainer, {}),
    }
    for name, (kind, trainer, options) in peers.items():
        model = numerals.segmenter(name, vocabulary_size=VOCABULARY)
        ours, score = train_and_cut(model, gold)
        total = len(letters) + (len(model.sizes) - 1 if name == "bpe" else model.sizes[-1])

        def work(kind=kind, trainer=trainer, options=options, total=total):
            tokenizer = Tokenizer(kind())
            tokenizer.train_from_iterator(
                texts, trainer(vocab_size=total, show_progress=False, **options)
            )
            return [encoding.tokens for encoding in tokenizer.encode_batch(texts)]

        theirs, pieces = fastest(work)
        their_score = f1(gold, map(boundaries, pieces))
        assert_same_work(name, score, their_score)
        yield [name, size, "tokenizers", ours, theirs, score, their_score]


def main(data):
    morseg, tokenizers = [whole_process(data / "cosinus-paper")], []
    lines = (data / "czech-words" / "words.tsv").read_text("utf-8").splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            table = Path(folder, "words.tsv")
            table.write_text("".join(lines[: size + 1]), "utf-8")
            gold = gold_words(numerals.load(table).systems[0], numerals.Level.SURFACE)
            if size == SIZES[0]:  # MorSeg takes minutes for more
                morseg.append(beside_morseg(table, gold, size))
            tokenizers += beside_tokenizers(gold, size)
    rows = [
        [work, size, peer, f"{theirs / ours:.1f}x", *scores]
        for work, size, peer, ours, theirs, *scores in morseg + tokenizers
    ]
    columns = ["work", "words", "peer", "times as fast", "F1 here", "F1 there"]
    notes = [f"CPU time. The long lists are Czech (Batsuren et al. 2022). {machine()}."]
    table = Table(columns, rows, notes=notes, digits=3)
    write_block("segmenter-speed", render(table, "markdown"))
