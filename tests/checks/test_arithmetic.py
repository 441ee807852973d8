import pytest

from numerals.checks import check


def positional(base, highest_first=True):
    def word(number):
        if number < base:
            return f"d{number}"
        power = max(p for p in range(1, 8) if base**p <= number)
        times, rest = divmod(number, base**power)
        head = f"B{power}" if times == 1 else f"{word(times)} B{power}"
        if not rest:
            return head
        return f"{head} {word(rest)}" if highest_first else f"{word(rest)} and {head}"

    return word


def one_less(number):
    tens, units = divmod(number, 10)
    if units == 9 and tens:
        return f"less t{tens + 1}"
    return " ".join([f"d{units}"] * bool(units) + [f"t{tens}"] * bool(tens))


def plural_of_ten(number):
    tens, units = divmod(number, 10)
    head = [] if not tens else ["ten"] if tens == 1 else ["ten PL" if tens == 2 else f"d{tens} PL"]
    return " and ".join([f"d{units}"] * bool(units) + head)


def overcounting(number):
    scores, rest = divmod(number, 20)
    if number < 20:
        return positional(10)(number)
    return f"{overcounting(rest)} towards d{scores + 1} score" if rest else f"d{scores} score"


def half_scores(number):
    tens, units = divmod(number, 10)
    if tens < 5:
        head = [f"t{tens}"] * bool(tens)
    else:
        head = [f"half d{tens // 2 + 1} score" if tens % 2 else f"d{tens // 2} score"]
    return " and ".join([f"d{units}"] * bool(units) + head)


def class_prefixes(number):
    return " ".join(
        f"CL{int(part[1]) // 4} {part}" if part[0] == "d" else part
        for part in positional(10)(number).split()
    )


def bare_digits(number):
    if number <= 10 or number % 10 == 0:
        return positional(10)(number)
    return " ".join(f"d{digit}" for digit in str(number))


SYSTEMS = {
    "decimal": positional(10),
    "units first": positional(10, highest_first=False),
    "base 6": positional(6),
    "base 12": positional(12),
    "base 20": positional(20),
    "one less": one_less,
    "plural of ten": plural_of_ten,
    "overcounting": overcounting,
    "half scores": half_scores,
    "class prefixes": class_prefixes,
    "bare digits": bare_digits,
}


@pytest.mark.parametrize("highest", [40, 99])
@pytest.mark.parametrize("name", SYSTEMS)
def test_right_words_of_many_systems_pass(toy, name, highest):
    toy.speak(SYSTEMS[name], highest)
    assert toy.found() == []


@pytest.mark.parametrize("name", SYSTEMS)
def test_only_the_row_with_another_numbers_word_is_blamed(toy, name):
    toy.speak(SYSTEMS[name], 99)
    toy.say(27, SYSTEMS[name](37))
    wrong, same = sorted(toy.findings(), key=lambda finding: finding.code == "same-form")
    assert (wrong.line, same.line) == (28, 28)
    assert wrong.code in ("wrong-sum", "series-break")
    assert same.code == "same-form"


def test_the_message_says_what_the_word_means_instead(toy):
    toy.say(17, "three ten seven")
    [message] = [finding.message for finding in toy.findings() if finding.code == "wrong-sum"]
    assert "(3, 10, 7) does not give 17 but 37" in message


def test_glosses_are_only_labels(toy):
    lies = {"two": "nine", "nine": "two", "ten": "hundred"}
    toy.speak(lambda n: " ".join(lies.get(g, g) for g in toy.decimal(n).split()), 40)
    assert toy.found() == []


def test_swapped_simple_words_are_outvoted_by_their_compounds(toy):
    toy.speak(toy.decimal, 99)
    toy.say(3, "seven")
    toy.say(7, "three")
    assert toy.found() == [(4, "wrong-sum"), (8, "wrong-sum")]


def test_each_word_of_a_wrong_decade_is_reported(toy):
    toy.speak(toy.decimal, 99)
    for number in range(60, 70):
        toy.say(number, toy.decimal(number + 10))
    assert {line for line, _ in toy.found()} == set(range(61, 71))


def test_a_word_that_adds_up_only_against_its_series(toy):
    toy.say(23, "three ten two")
    toy.say(32, "two ten three")
    assert toy.found() == [(24, "series-break"), (33, "series-break")]


@pytest.mark.parametrize("word", ["seven t2 and", "t2 seven", "stranger"])
def test_a_word_built_unlike_its_series(toy, word):
    digits = toy.decimal
    toy.speak(lambda n: digits(n) if n <= 20 else f"t2 and {digits(n - 20)}", 29)
    toy.say(20, "t2")
    toy.say(27, word)
    assert toy.found() == [(28, "series-break")]


def test_cannot_tell_is_listed_on_request_and_a_declared_value_settles_it(toy):
    toy.say(15, "ten hand")
    assert toy.found() == []
    assert toy.found(cannot_tell=True) == [(16, "cannot-tell")]
    toy.etc("values.csv", "DOCULECT,MORPHEME,VALUE\nToy,hand,5\n")
    assert toy.found(cannot_tell=True) == []
    toy.etc("values.csv", "DOCULECT,MORPHEME,VALUE\nToy,hand,4\n")
    assert [(f.line, f.code, f.severity) for f in toy.findings()] == [(16, "wrong-sum", "warning")]
    toy.etc("values.csv", f"COGID,VALUE\n{toy.ids['hand']},4\n{toy.ids['ten']},10\n")
    assert [(f.line, f.code, f.severity) for f in toy.findings()] == [(16, "wrong-sum", "error")]


def test_a_half_can_be_declared(toy):
    toy.say(50, "half hundred")
    toy.etc("values.csv", "MORPHEME,VALUE\nhalf,half\nhundred,100\n")
    assert toy.found(cannot_tell=True) == []


def test_declarations_that_cannot_be_used_are_reported(toy):
    toy.etc("values.csv", "DOCULECT,MORPHEME,VALUE\nToy,ten,2-Jan\nToy,sevn,7\n")
    bad, unused = toy.findings()
    assert (bad.code, unused.code) == ("bad-value", "unused-value")
    assert "did you mean 'seven'" in unused.message


def test_a_list_to_a_thousand(toy):
    toy.speak(positional(10), 1000)
    toy.say(764, positional(10)(774))
    assert {line for line, _ in toy.found()} == {765}


def test_the_sample_is_free_of_findings():
    assert check() == []


def test_glosses_stand_in_for_the_simple_words_that_a_list_lacks(toy):
    toy.rows = {}
    for number in (31, 42, 53, 64, 75, 86, 97, 38, 49):
        toy.say(number, toy.decimal(number))
    toy.say(52, "five ten three")
    assert [line for line, code in toy.found() if code == "wrong-sum"] == [11]


def test_a_formula_vouches_for_an_odd_word_but_not_for_another_digit(toy):
    toy.say(27, "two seven")
    toy.say(35, "four ten five")
    assert toy.found() == [(28, "wrong-sum"), (36, "wrong-sum")]
    toy.rows[27]["FORMULA"] = "2*[10]+7"
    toy.rows[35]["FORMULA"] = "3*10+5"
    assert toy.found() == [(36, "wrong-sum")]


def test_the_formulas_of_other_words_show_how_one_without_adds_up(toy):
    toy.speak(lambda number: half_scores(number).replace("score", "PL"), 99)
    for number in range(50, 100):
        tens, units = divmod(number, 10)
        scores = f"(-1/2+{tens // 2 + 1})" if tens % 2 else tens // 2
        toy.rows[number]["FORMULA"] = f"{units}+" * bool(units) + f"{scores}*[20]"
        toy.rows[number]["MORPHEMES"] = toy.rows[number]["MORPHEMES"].replace("PL", "AFFIX")
    toy.rows[54]["FORMULA"] = ""
    assert toy.found(cannot_tell=True) == []
    toy.say(54, "d4 and half d7 PL")
    toy.rows[54]["MORPHEMES"] = "d4 and half d7 AFFIX"
    assert toy.found() == [(55, "wrong-sum")]


def test_a_wrong_digit_in_a_word_of_many_morphemes(toy):
    word = positional(10)
    toy.speak(word, 40)
    for number in (100, 1000, 10_000, 100_000, 345_678):
        toy.say(number, word(number))
    toy.say(456_789, word(456_799))
    assert [found for found in toy.found() if found[1] != "gap"] == [(47, "wrong-sum")]
