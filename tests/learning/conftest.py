import pytest

from numerals.grammar import Entry, analyse

DIGITS = "mek dural siv kanto pelu rosh tabin gwel nuzo fasi hobu yark lido vemp zugi chom"
DIGITS = DIGITS.split()


class Invented:
    """Lists in an invented language. A `+` marks a boundary that the model is not shown."""

    digits = DIGITS

    def word(self, number, base=10, linker="ja"):
        if number <= base:
            return DIGITS[number - 1]
        unit, name = (base * base, "wunde") if number >= base * base else (base, DIGITS[base - 1])
        factor, rest = divmod(number, unit)
        head = [self.word(factor, base, linker)] * (factor > 1) + [name]
        tail = [linker, self.word(rest, base, linker)] if rest else []
        return "+".join(filter(None, head + tail))

    def words(self, numbers, **settings):
        return {number: self.word(number, **settings) for number in numbers}

    def entries(self, words):
        pairs = words.items() if isinstance(words, dict) else words
        return [Entry(tuple(word.replace("+", "")), number) for number, word in pairs]

    def analyses(self, words):
        return dict(zip(words, analyse(self.entries(words)).analyses, strict=True))

    def cut(self, analysis):
        return "+".join("".join(morph.surface) for morph in analysis.annotation.morphs)

    def cuts(self, analyses):
        return {number: self.cut(analysis) for number, analysis in analyses.items()}


@pytest.fixture(scope="session")
def invented():
    return Invented()
