from numerals.learning.predict import predict

GIVEN = [*range(1, 31), *range(40, 100, 10)]


def asked(path, numbers):
    return [question.number for question in predict(path, numbers).questions]


def test_each_question_tests_another_ten_and_another_unit(regular, table):
    numbers = asked(table({number: regular[number] for number in GIVEN}), "31-99")
    assert len({number // 10 for number in numbers}) == len({n % 10 for n in numbers}) == 5


def test_a_missing_base_is_asked_for_first(regular, table):
    assert asked(table(regular), "101-300")[0] == 100


def test_a_complete_list_raises_no_question(regular, table):
    assert asked(table(regular), "1-99") == []
