"""Our segmenters beside MorSeg and `tokenizers`, for docs/speed.md; peers.py runs this."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from pages import machine, write_block
from timing import NUMERALS_BENCH, fastest

import numerals
from numerals.bench.gold import gold_words, inventory_size
from numerals.bench.scores import boundary_scores
from numerals.segment.base import boundaries
from numerals.tables import Table, render

PEER = [sys.executable, Path(__file__).with_name("peers_morseg.py")]
PAPER_MODELS = "morfessor,lspe,affix,bpe,wordpiece,unigram-paper"
LIST_MODELS = "lsv,lpv,lspv,lse,lpe,lspe,maxdrop,affix,bpe,wordpiece,unigram-paper"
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
    commands = (
        [NUMERALS_BENCH, "run", folder, "--models", PAPER_MODELS, "--format", "json"],
        [*PEER, PAPER_MODELS, "surface,underlying", *sorted(folder.glob("raw/done/*.tsv"))],
    )
    (ours, found), (theirs, expected) = (
        fastest(lambda command=command: records_of(*command), clock=time.perf_counter)
        for command in commands
    )
    for model in PAPER_MODELS.split(","):
        means = (fmean(r["f1"] for r in side if r["model"] == model) for side in (found, expected))
        assert_same_work(model, *means)
    return ["the paper's six models, both levels, whole process", 25 * 40, ours, theirs]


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
    for peer in records_of(*PEER, LIST_MODELS, "surface", table):
        model = numerals.segmenter(peer["model"])
        if hasattr(model, "follow_paper"):
            model.follow_paper(inventory_size(gold))
        seconds, score = train_and_cut(model, gold)
        assert_same_work(peer["model"], score, peer["f1"])
        yield [peer["model"], size, seconds, peer["seconds"]]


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
        if name == "bpe":  # Their Unigram is another algorithm.
            assert_same_work(name, score, their_score)
        yield [name, size, ours, theirs, f"{theirs / ours:.1f}x", score, their_score]


def main(data):
    morseg, tokenizers = [whole_process(data / "cosinus-paper")], []
    lines = (data / "czech-words" / "words.tsv").read_text("utf-8").splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            table = Path(folder, "words.tsv")
            table.write_text("".join(lines[: size + 1]), "utf-8")
            gold = gold_words(numerals.load(table).systems[0], numerals.Level.SURFACE)
            morseg += beside_morseg(table, gold, size)
            tokenizers += beside_tokenizers(gold, size)
    rows = [[*row, f"{row[3] / row[2]:.{0 if row[3] > 10 * row[2] else 1}f}x"] for row in morseg]
    columns = ["work", "words", "here, s"]
    tables = {
        "morseg": Table([*columns, "MorSeg, s", "ratio"], rows, notes=[machine()], digits=3),
        "tokenizers": Table(
            [*columns, "tokenizers, s", "ratio", "F1 here", "F1 there"], tokenizers, digits=3
        ),
    }
    for name, table in tables.items():
        write_block("speed.md", name, render(table, "markdown"))
