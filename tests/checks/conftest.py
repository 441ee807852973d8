import pytest

from numerals.checks import check
from numerals.io.output import write_table

COLUMNS = ("ID", "DOCULECT", "NUMBER", "TOKENS", "MORPHEMES", "COGIDS")
DIGITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def decimal(number):
    tens, units = divmod(number, 10)
    head = [] if not tens else ["ten"] if tens == 1 else [DIGITS[tens - 1], "ten"]
    return " ".join(head + ([DIGITS[units - 1]] if units else []))


class Toy:
    """A made-up language in a dataset folder. The word for n stands on line n + 1."""

    decimal = staticmethod(decimal)

    def __init__(self, root):
        self.root, self.file = root, root / "raw" / "toy.tsv"
        self.ids, self.rows = {}, {}
        self.speak(decimal, 40)

    def speak(self, glosses_of, highest):
        self.rows = {}
        for number in range(1, highest + 1):
            self.say(number, glosses_of(number))

    def say(self, number, glosses):
        ids = [self.ids.setdefault(gloss, len(self.ids) + 1) for gloss in glosses.split()]
        tokens = " + ".join(f"{'ptkmnslr'[n % 8]} {'aeiou'[n // 8]}" for n in ids)
        cells = number, "Toy", number, tokens, glosses, " ".join(map(str, ids))
        self.rows[number] = dict(zip(COLUMNS, map(str, cells), strict=True))

    def etc(self, name, text):
        (self.root / "etc").mkdir(exist_ok=True)
        (self.root / "etc" / name).write_text(text, "utf-8")

    def save(self):
        columns = list(dict.fromkeys(key for row in self.rows.values() for key in row))
        rows = [[row.get(key, "") for key in columns] for row in self.rows.values()]
        write_table(self.file, columns, rows)
        return self.root

    def findings(self, **options):
        return check(self.save(), **options)

    def found(self, **options):
        return [(finding.line, finding.code) for finding in self.findings(**options)]


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)
