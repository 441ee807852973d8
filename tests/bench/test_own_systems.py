"""Predictions, classes and tokenizers from outside, SIGMORPHON lists, and the spelling level."""

import json
import sys

import numpy as np
import pytest

import numerals
from numerals import InputError, Segmenter
from numerals.bench.comparison import comparisons
from numerals.bench.gold import gold_words
from numerals.bench.spelling import spelled_pieces, written

GOLD = """DOCULECT\tNUMBER\tFORM\tTOKENS\tCOGIDS
A\t1\tcha\ttʃ a\t1
A\t2\tloom\tl uː m\t2
A\t3\tLoon-cha (lit. two-one)\tl uː n/m + tʃ a\t2 1
A\t4\tloom loom\tl uː m + l uː m\t2 2
B\t1\tpi\tp i\t1
B\t2\tpipi\tp i + p i\t1 1
"""
CUTS = """DOCULECT\tNUMBER\tTOKENS
A\t1\ttʃ + a
A\t2\tl uː m
A\t3\tl uː n + t ʃ a
A\t4\tl uː m + l + uː m
B\t1\tp i
B\t2\tp i p i
"""
OWN_CLASS = """import numerals
class After(numerals.Segmenter):
    def __init__(self, sounds=1): self._sounds = sounds
    def fit(self, words): return self
    def cuts(self, word): return [self._sounds]
"""


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "gold.tsv").write_text(GOLD, "utf-8")
    (tmp_path / "mine.tsv").write_text(CUTS, "utf-8")

    def run(*words, gold="gold.tsv"):
        status, out, messages = cli("numerals-bench", "run", gold, *words, "--format", "json")
        return json.loads(out) if status == 0 else messages

    return run


def scores(records):
    return [(r["language"], r["model"], r["level"], r["precision"], r["recall"]) for r in records]


def test_predictions_are_scored_on_the_levels_that_they_have(run, caplog):
    assert scores(run("--predictions", "mine.tsv")) == [
        ("A", "mine", "surface", 0.5, 1),
        ("B", "mine", "surface", 0, 0),
    ]
    assert "The underlying level is not scored: mine.tsv:4" in caplog.text
    perfect = run("--predictions", "gold.tsv", "--numbers", "2-4")
    assert [(r["f1"], r["bcubed"]) for r in perfect] == [(1, 1)] * 4


def test_a_draft_serves_as_predictions_and_a_class_as_a_model(run):
    class Never(Segmenter):
        def fit(self, words):
            return self

        def cuts(self, word):
            return []

    results = numerals.benchmark("gold.tsv", [Never], predictions=numerals.annotate("gold.tsv"))
    assert (results.f1("draft", "surface"), results.f1("Never", "surface")) == (1, 0)


def test_predictions_are_paired_with_the_baselines(run):
    [test] = run("--predictions", "mine.tsv", "--models", "affix", "--show", "comparison")
    assert (test["model"], test["against"], test["paired_by"]) == ("mine", "affix", "language")
    # The differences are -1/3 and -1, so t is 2 with one degree of freedom.
    assert (test["difference"], test["p"]) == pytest.approx((-2 / 3, 0.29517), abs=1e-5)
    assert len(run("--predictions", "mine.tsv", "--models", "baselines")) == 2 * 8


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("l uː m\n", "l u m\n", "mine.tsv:3: 'l u m' is not the surface form 'l uː m' of A"),
        ("B\t1\tp i\n", "", "has no row for the surface form 'p i' of B"),
        ("B\t", "C\t", "has no row with DOCULECT B"),
        ("tʃ + a", "tʃ+ a", "mine.tsv:2: TOKENS cannot be read"),
    ],
)
def test_predictions_for_other_words_are_refused(run, tmp_path, old, new, message):
    (tmp_path / "mine.tsv").write_text(CUTS.replace(old, new), "utf-8")
    assert message in run("--predictions", "mine.tsv")


def test_a_class_by_module_or_file(run, tmp_path):
    (tmp_path / "my_cutter.py").write_text(OWN_CLASS)
    for name in ("my_cutter:After:sounds=3", "./my_cutter.py:After:sounds=3"):
        assert [r["f1"] for r in run("--models", name, "--level", "surface")] == [1, 0]
    assert "has no class Before" in run("--models", "my_cutter:Before")
    assert "cannot import no_cutter" in run("--models", "no_cutter:After")


def test_what_a_class_prints_is_no_result(run, tmp_path):
    noisy = OWN_CLASS.replace("return self", "print('epoch 1'); return self", 1)
    (tmp_path / "noisy.py").write_text(noisy + "print('loading')")
    models = "--models", "noisy:After", "--models", "baselines,affix"
    assert len(run(*models, "--level", "surface")) == 2 * 8


def test_a_class_that_cannot_be_copied_is_refused(run, tmp_path):
    (tmp_path / "held.py").write_text(OWN_CLASS.replace("= sounds", "= (n for n in ())"))
    assert "open files and sessions in fit" in run("--models", "held:After")


def test_the_signature_covers_the_file_of_a_class(run, tmp_path):
    signatures = set()
    for constant in ("N = 1", "N = 100"):
        (tmp_path / "tuned.py").write_text(OWN_CLASS + constant)
        sys.modules.pop("tuned", None)
        signatures.add(numerals.benchmark("gold.tsv", "tuned.py:After").signature)
    assert len(signatures) == 2


@pytest.mark.parametrize("kind", ["BPE", "Unigram"])
def test_a_tokenizer_file_even_one_that_lacks_some_sounds(run, tmp_path, kind):
    tokenizers = pytest.importorskip("tokenizers")
    units = ["t", "ʃ", "a", "ʃa", "p", "i", "pi"]
    if kind == "BPE":
        vocabulary = {unit: number for number, unit in enumerate(units)}
        model = tokenizers.models.BPE(vocabulary, [("ʃ", "a"), ("p", "i")])
    else:
        model = tokenizers.models.Unigram([(unit, -1.0) for unit in units])
    tokenizers.Tokenizer(model).save("tokenizer.json")
    found = run("--models", "tokenizer.json", "--level", "surface")
    assert (found[1]["precision"], found[1]["recall"]) == (1, 1)
    cutter = numerals.segmenter(str(tmp_path))
    assert cutter.segment(numerals.Word(("ʘ", "tʃ", "a", "p", "i"))) == (
        ("ʘ",),
        ("tʃ", "a"),
        ("p", "i"),
    )
    (tmp_path / "tokenizer.json").write_text("{}")
    assert "is no Hugging Face tokenizer.json" in run("--models", "tokenizer.json")


def test_the_signature_tells_every_setting_apart(run, tmp_path):
    class Hidden(Segmenter):
        def __init__(self, setting):
            self.__setting = setting

        def fit(self, words):
            return self

        def cuts(self, word):
            return []

    def signatures():
        settings = [1, 2, {"a", "b"}, {"a": [1]}, np.zeros(2000), np.eye(2000)[1000], str.upper]
        settings += [lambda n=n: n for n in range(2)]
        models = [*map(Hidden, settings), type("Hidden", (Hidden,), {"size": 2})(1)]
        models += [numerals.segmenter("mbl", k=k) for k in (1, 3)]
        return [numerals.benchmark("gold.tsv", {"m": m}, numbers="2").signature for m in models]

    assert signatures() == signatures()
    assert len(set(signatures())) == 12
    before = numerals.benchmark("gold.tsv", predictions="mine.tsv").signature
    (tmp_path / "mine.tsv").write_text(CUTS.replace("p i p i", "p i + p i"), "utf-8")
    assert numerals.benchmark("gold.tsv", predictions="mine.tsv").signature != before


def test_a_list_without_gold_boundaries_is_not_scored(run, tmp_path, caplog):
    (tmp_path / "gold.tsv").write_text(GOLD.replace("p i + p i\t1 1", "p i p i\t2"), "utf-8")
    assert {record["language"] for record in run("--models", "affix")} == {"A"}
    assert "B: not scored" in caplog.text
    assert "there are no gold boundaries" in run("--languages", "B")


def test_sigmorphon_lists_as_gold_and_as_predictions(run, tmp_path):
    lines = ["flies\tfly @@s\t100", "stopped\tstop @@ed\t100", "ice-caps\tice cap @@s", "cap\tcap"]
    (tmp_path / "eng.word.tsv").write_text("\n".join(lines))
    assert [n.annotation.tokens for n in numerals.load("eng.word.tsv").numerals()] == [
        "f l i/y e/- + s",
        "s t o p p/- + e d",
        "i c e \u2010/- + c a p + s",
        "c a p",
    ]
    (tmp_path / "bpe.txt").write_text("fl@@ ie@@ s\nstopp@@ ed\nice-@@ caps\ncap\n")
    [record] = run("--predictions", "bpe.txt", gold="eng.word.tsv")
    assert (record["level"], record["precision"], record["recall"]) == ("surface", 3 / 4, 3 / 4)
    (tmp_path / "eng.word.tsv").write_text("\n".join([*lines, "lonely"]))
    with pytest.raises(InputError, match=r"eng.word.tsv:5: needs a word, a tab"):
        numerals.load("eng.word.tsv")


def test_one_list_is_paired_by_word_as_a_bootstrap_would():
    results = numerals.benchmark(None, "lspe,bpe", level="surface", languages="Hungarian")
    [test] = comparisons(results)
    draws = np.random.default_rng(0).integers(99, size=(4000, 99))
    f1 = []
    for task, outcome in results.trials:
        pairs = zip(task.gold, outcome.cuts, strict=True)
        right, cuts = np.array([(len(w.cuts & c), len(w.cuts) + len(c)) for w, c in pairs]).T
        f1.append(2 * right[draws].sum(axis=1) / cuts[draws].sum(axis=1))
    assert test.paired_by == "word"
    assert test.difference == pytest.approx(results.f1("lspe") - results.f1("bpe"))
    assert [test.low, test.high] == pytest.approx(
        np.quantile(f1[0] - f1[1], [0.025, 0.975]), abs=0.005
    )


def test_spelling_is_a_level(run, tmp_path, caplog):
    (tmp_path / "gold.tsv").write_text(GOLD + "A\t5\t五\ts e + n o\t3 4\n", "utf-8")
    wrong, *_ = run(
        "--models", "bpe", "--level", "spelling", "--show", "wrong-cuts", "--languages", "A"
    )
    assert (wrong["level"], wrong["gold"]) == ("spelling", "c h a")
    results = numerals.benchmark("gold.tsv", "bpe", level="surface,spelling", languages="A")
    assert "l o o n + c h a" in {cut.gold for cut in results.wrong_cuts()}
    assert "A: 1 word not scored in spelling" in caplog.text
    (tmp_path / "mine.tsv").write_text("pi\tpi\npipi\tpi @@pi\n")
    [record] = run("--predictions", "mine.tsv", "--level", "spelling", "--languages", "B")
    assert record["f1"] == 1


@pytest.mark.parametrize(
    ("language", "number", "expected"),
    [
        ("English", 48, "for ty eight"),
        ("Hungarian", 37, "harm inc hét"),
        ("Georgian", 27, "ოც და შვიდ ი"),
        ("Vietnamese", 41, "bốn mươi mốt"),
    ],
)
def test_cuts_carry_over_to_the_letters(language, number, expected):
    [system] = numerals.load(None, language).systems
    [word] = [word for word in gold_words(system, "spelling") if word.number == number]
    assert " ".join(map("".join, word.pieces)) == expected


@pytest.mark.slow
def test_hidden_spaces_are_found_again_in_published_spellings(shared_data):
    found = spaces = 0
    for system in numerals.load(shared_data / "cosinus-99").systems:
        words = [(written(n.form), word.pieces("surface")) for n, word in system.annotated]
        cut = spelled_pieces([(text.replace(" ", ""), pieces) for text, pieces in words])
        for (text, _), pieces in zip(words, cut, strict=True):
            if pieces:
                ends = np.cumsum([len(word) for word in text.split()])[:-1]
                found += np.isin(ends, np.cumsum([len("".join(p)) for p in pieces])).sum()
                spaces += len(ends)
    assert (found, spaces) == (3535, 3620)
