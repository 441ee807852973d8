import pytest

import numerals

HEADER = "CODE,DOCULECT,NUMBER,ITEM,REASON\n"


def test_a_waiver_silences_its_number_and_no_other(toy):
    for number in (11, 12):
        toy.rows[number]["TOKENS"] += " -"
    toy.etc("waivers.csv", HEADER + "bare-gap,Toy,11,,So in the source\n")
    assert toy.found() == [(13, "bare-gap")]
    toy.etc("waivers.csv", HEADER + "bare-gap,Toy,11-12,,So in the source\n")
    assert toy.found() == []


def test_a_waiver_silences_its_item_and_no_other(toy):
    toy.rows[11]["TOKENS"] += " Q/-"
    toy.rows[12]["TOKENS"] += " W/-"
    toy.etc("waivers.csv", HEADER + "unknown-sound,Toy,,Q,An archiphoneme\n")
    assert toy.found() == [(13, "unknown-sound")]


def test_a_waived_error_lets_the_build_through(toy):
    toy.rows[11]["MORPHEMES"] = "ten uno"
    toy.etc("waivers.csv", HEADER + "gloss-conflict,Toy,11,,Both glosses are wanted\n")
    assert numerals.build(toy.save(), toy.root / "cldf").forms == 40


@pytest.mark.parametrize(
    ("waiver", "words"),
    [
        ("bare-gap,Toy,11,,", "needs a reason"),
        ("bare-gaps,Toy,11,,Fine", "did you mean 'bare-gap'"),
        ("bare-gap,Toy,11-Dec,,Fine", "no range"),
        ("count-mismatch,Toy,11,,Fine", "cannot be waived"),
        ("bare-gap,Toy,12,,Fine", "silences no finding"),
    ],
)
def test_a_faulty_waiver_is_reported_and_silences_nothing(toy, waiver, words):
    toy.rows[11]["TOKENS"] += " -"
    toy.etc("waivers.csv", f"{HEADER}{waiver}\n")
    about_waiver, kept = toy.findings()
    assert words in about_waiver.message
    assert kept.code == "bare-gap"
