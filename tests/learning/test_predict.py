import pytest

from numerals.checks import check, errors
from numerals.errors import InputError
from numerals.learning.annotate import annotate
from numerals.learning.predict import predict

GIVEN = [*range(1, 31), *range(40, 100, 10)]


def first_forms(prediction):
    return {int(row["NUMBER"]): row["FORM"] for row in reversed(list(prediction))}


def vigesimal(regular):
    def word(number):
        scores, rest = divmod(number, 20)
        head = ["", "hoge", *(f"{regular[n]} hoge" for n in (2, 3, 4))][scores]
        return " ta ".join(filter(None, [head, regular.get(rest)]))

    return {number: word(number) for number in regular}


def subtracting(regular):
    return regular | {n: f"mek de {regular[n + 1]}" for n in range(19, 90, 10)}


def eliding(regular):
    """A tens word loses its last vowel, whichever it is, before a vowel."""
    units = {n: regular[n] for n in range(1, 10)} | {1: "umek", 8: "ogwel"}
    tens = {10: "fasi", 20: "benti"} | {n * 10: f"{units[n]}nta" for n in range(3, 10)}
    sums = {t + u: tens[t][: -1 if u in (1, 8) else None] + units[u] for t in tens for u in units}
    return units | tens | sums


@pytest.mark.parametrize("language", [dict, vigesimal, subtracting, eliding])
def test_a_regular_language_is_continued(language, regular, table):
    words = language(regular)
    result = predict(table({number: words[number] for number in GIVEN}), "31-98")
    assert first_forms(result) == {n: words[n] for n in range(31, 99) if n not in GIVEN}
    assert not errors(check(table(list(result), "predicted.tsv")))
    for row in result:
        assert eval(row["FORMULA"]) == int(row["NUMBER"])
        assert row["PROVENANCE"] == "predicted" and 0 < float(row["CONFIDENCE"]) < 1


def test_missing_tens_and_teens_are_built_too(regular, table):
    result = predict(table({n: regular[n] for n in range(1, 41) if n != 17}), [17, 70, 74])
    assert first_forms(result) == {number: regular[number] for number in (17, 70, 74)}


def test_two_hundred_drops_the_one_of_one_hundred(regular, table):
    words = regular | {100: "mek zon", 101: "mek zon ja mek", 102: "mek zon ja dural"}
    assert first_forms(predict(table(words), [200, 245])) == {
        200: "dural zon",
        245: f"dural zon ja {regular[45]}",
    }


def test_an_annotated_twenty_of_two_tens_is_one_head(regular, table):
    def row(number):
        tens, unit = divmod(number, 10)
        head = {0: [], 1: [10], 2: [10, 11]}.get(tens, [tens, 11])
        cognates = [unit] * (unit > 0) + [12] * (unit > 0 and tens > 1) + head
        forms = regular | {11: "in", 12: "u"}
        tokens = " + ".join(" ".join(forms[cognate]) for cognate in cognates)
        return {"NUMBER": number, "TOKENS": tokens, "COGIDS": " ".join(map(str, cognates))}

    first = next(iter(predict(table([row(number) for number in GIVEN]), [42])))
    assert (first["TOKENS"], first["COGIDS"]) == (row(42)["TOKENS"], row(42)["COGIDS"])


def test_one_odd_digit_makes_no_base(regular, table):
    nine = "mek gwel"
    words = {number: form.replace(regular[9], nine) for number, form in regular.items()}
    result = predict(table({number: words[number] for number in range(1, 31)}), [51, 65])
    assert first_forms(result) == {51: words[51], 65: words[65]}


def test_unseen_parts_are_declined_and_asked_for(cli, regular, table):
    path = table({n: regular[n] for n in range(1, 41) if n % 10 != 7})
    status, output, message = cli("numerals", "predict", path, "--numbers", "7,17,27,41,100-101")
    assert status == 0
    assert [line.split("\t")[3] for line in output.splitlines()[1:]] == ["41"]
    assert "declined 7,17,27,100-101" in message
    assert "elicit next 7 (bears on 2 more), 100 (bears on 1 more), 41" in message


def test_a_list_of_digits_is_not_continued(regular, table):
    result = predict(table({number: regular[number] for number in range(1, 11)}), "11-19")
    assert (len(result), result.questions[0].number) == (0, 11)


def test_one_answer_changes_the_tens_after_it(regular, table):
    words = {number: regular[number] for number in GIVEN} | {51: "mek u pelufasi"}
    assert first_forms(predict(table(words), [42, 62])) == {42: regular[42], 62: "dural u roshfasi"}


def test_predictions_stay_marked_and_are_no_evidence(regular, table):
    path = table({number: regular[number] for number in GIVEN})
    predicted = predict(path, "31-32")
    merged = table([*annotate(path), *predicted], "merged.tsv")
    assert [row["PROVENANCE"] for row in annotate(merged)][-2:] == ["predicted"] * 2
    assert first_forms(predict(merged, "31-32")) == first_forms(predicted)


def test_the_input_is_never_replaced(cli, regular, table):
    path = table({number: regular[number] for number in GIVEN})
    before = path.read_bytes()
    assert cli("numerals", "predict", path, "--out", path, "--force")[0] == 2
    assert path.read_bytes() == before


def test_too_many_numbers_are_refused():
    with pytest.raises(InputError, match="at most 10,000"):
        predict(numbers="1-1000000000000")
