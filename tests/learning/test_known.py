"""Rows that the user annotated."""

from dataclasses import replace

import pytest

from numerals.annotation import Annotation
from numerals.annotation.formula import Term
from numerals.errors import InputError
from numerals.grammar import Entry, analyse
from numerals.learning.corrections import corrected
from numerals.learning.trees import Piece, Tree, Word


def annotation(word, cognates="", glosses=""):
    return Annotation.parse(" ".join(word), cognates, glosses)


def guided(invented, words, known):
    entries = [replace(e, known=known.get(e.number)) for e in invented.entries(words)]
    analyses = dict(zip(words, analyse(entries).analyses, strict=True))
    assert all(
        analyses[number].annotation.morphs == given.morphs for number, given in known.items()
    )
    return analyses


def test_three_rows_move_the_cut_of_a_series(invented):
    words = invented.words(range(1, 11))
    words |= {10 + n: f"{words[n]}+na+lom" for n in range(1, 10)}
    assert invented.cut(invented.analyses(words)[17]) == "tabin+nalom"
    analyses = guided(invented, words, {n: annotation(words[n]) for n in (11, 12, 13)})
    assert invented.cuts(analyses) == words


def test_rows_left_whole_keep_their_series_whole(invented):
    words = invented.words(range(1, 11))
    words |= {10 * n: f"{words[n]}ton" for n in range(2, 10)}
    assert invented.cut(invented.analyses(words)[70]) == "tabin+ton"
    analyses = guided(invented, words, {n: annotation(words[n]) for n in (20, 30, 40)})
    assert invented.cuts(analyses) == words


def test_an_affix_of_the_user_is_cut_wherever_its_word_recurs(invented):
    words = invented.words(range(1, 41))
    analyses = guided(invented, words, {4: annotation("kant+o")})
    assert invented.cut(analyses[34]) == "siv+fasi+ja+kant+o"
    assert str(analyses[4].formula) == "4"


def test_it_takes_two_digits_to_cut_an_ending_from_the_others():
    stems = {1: "k", 2: "t", 3: "m"}
    whole = [Word(number, f"{stem}o") for number, stem in stems.items()]
    cut = [Tree((Piece(stem, n), Piece("o", None)), Term(n)) for n, stem in stems.items()]
    unguided = {word[:2]: Tree.atom(*word[:2]) for word in whole}

    def morphs_of_three(answers):
        fixed = [
            word._replace(fixed=tree) for word, tree in zip(whole, cut[:answers], strict=False)
        ]
        return len(corrected(fixed + whole[answers:], unguided, lambda _: cut)[2].pieces)

    assert [morphs_of_three(answers) for answers in (1, 2)] == [1, 2]


def test_new_rows_reuse_the_labels_of_the_user_and_never_clash(invented):
    given = Annotation.parse("f a s i + j a -/n + m e k", "2 1 70", "TEN and uno")
    analyses = guided(invented, invented.words(range(1, 41)), {11: given})
    assert analyses[21].annotation.tokens == "d u r a l + f a s i + j a -/n + m e k"
    assert analyses[21].annotation.cognates[1:] == (2, 1, 70)
    assert analyses[2].annotation.cognates[0] not in given.cognates
    assert analyses[1].annotation.glosses == ("uno",)


def test_formulas_follow_the_morphemes_of_the_user(invented):
    rows = [(2, "pa", "1"), (3, "kito", "2"), (10, "lun", "3"), (20, "palun", "4")]
    rows += [(30, "kito+lun", "2 3"), (32, "kito+lun+pa", "2 3 1")]
    entries = [Entry(tuple(w.replace("+", "")), n, known=annotation(w, ids)) for n, w, ids in rows]
    entries.append(
        Entry(tuple("xulun"), 13, known=Annotation.parse("x/k u/i -/t -/o + l u n", "2 3"))
    )
    formulas = [str(analysis.formula) for analysis in analyse(entries).analyses[3:]]
    assert formulas == ["20", "3*10", "3*10+2", "3+10"]


def test_an_annotation_of_other_sounds_is_refused():
    with pytest.raises(InputError, match="not that of its sounds"):
        analyse([Entry(("a",), 1, known=annotation("a+b"))])


def test_a_morph_of_the_user_takes_the_value_of_all_that_it_covers(invented):
    known = {n: annotation(f"duralfasi+ja+{invented.word(n - 20)}") for n in (21, 22, 23)}
    analyses = guided(invented, invented.words(range(1, 41)), known)
    assert [str(analyses[n].formula) for n in (20, 21, 27, 37)] == ["20", "20+1", "20+7", "3*10+7"]


def test_the_user_overrules_a_space(invented):
    entries = invented.entries(invented.words(range(1, 20)))
    for index in range(10, 19):
        known = annotation(f"fas+ija+{invented.word(index - 9)}") if index < 13 else None
        entries[index] = replace(entries[index], breaks=frozenset({4, 6}), known=known)
    assert invented.cut(analyse(entries).analyses[16]) == "fas+ija+tabin"


def test_a_word_is_the_morpheme_that_the_user_gave_its_form(invented):
    words = invented.words(range(1, 20)) | {13: "fasi+ja+ub"}
    given = Annotation.parse("f a s i + j a + -/s u/i b/v", "7 8 9", "ten and three")
    assert guided(invented, words, {13: given})[3].annotation.cognates == (9,)


def test_a_suppletive_form_of_the_user_leaves_the_free_word_its_gloss(invented):
    words = invented.words(range(1, 20)) | {13: "fasi+ja+kolo"}
    analyses = guided(invented, words, {13: annotation(words[13])})
    assert analyses[3].annotation.tokens == "s i v"
    assert (analyses[3].annotation.glosses, analyses[13].annotation.glosses[2]) == (
        ("three",),
        "three2",
    )
