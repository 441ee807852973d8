from numerals.segment import Example, Word, segmenter

UNITS = ["un", "dos", "tri", "kwar", "pemp", "sek"]


def example(*morphs):
    cuts = {len("".join(morphs[:n])) for n in range(1, len(morphs))}
    return Example(Word(tuple("".join(morphs))), frozenset(cuts))


def test_cuts_a_new_combination_of_known_morphs():
    examples = [example(unit) for unit in [*UNITS, "dek"]]
    examples += [example(a, "dek", b) for a in UNITS[:4] for b in UNITS[:5] if a != b]
    model = segmenter("mbl").fit([known.word for known in examples]).learn(examples)
    new = example("pemp", "dek", "sek")
    assert set(model.cuts(new.word)) == new.cuts
    assert model.segment(Word(("a",))) == (("a",),)


def test_learning_starts_afresh():
    model = segmenter("mbl").learn([example("a", "b")])
    assert list(model.cuts(Word(("a", "b")))) == [1]
    assert list(model.learn([]).cuts(Word(("a", "b")))) == []
