"""The rows of etc/values.csv that cannot be used."""

from collections.abc import Iterator

from numerals.annotation import Corpus, System
from numerals.checks.suggest import did_you_mean
from numerals.errors import Finding
from numerals.learning.inventory import Inventory
from numerals.learning.values import declared_morpheme, read_value
from numerals.text import loosely


def unusable_values(corpus: Corpus) -> Iterator[Finding]:
    known = {name for language in corpus.languages or () for name in language.aliases}
    for row in corpus.values:
        if known and row["DOCULECT"] and loosely(row["DOCULECT"]) not in known:
            message = f"unknown language '{row['DOCULECT']}'; write its ID from languages.csv"
            yield row.warning("DOCULECT", "unused-value", message)
        try:
            read_value(row["VALUE"])
        except ValueError:
            message = (
                f"'{row['VALUE']}' is no value; write a number, 'half', 1/4, "
                "or 'none' for a morpheme that adds nothing"
            )
            yield row.error("VALUE", "bad-value", message)


def unused_values(system: System, inventory: Inventory) -> Iterator[Finding]:
    """A row that names no language holds only for those that have its morpheme."""
    for row in system.values:
        wanted = declared_morpheme(row)
        if row["DOCULECT"] and not inventory.meant(wanted):
            hint = did_you_mean(str(wanted), inventory.names.values())
            message = f"{system.language.id} has no morpheme '{wanted}'; {hint}remove this row"
            yield row.warning("COGID" if row["COGID"] else "MORPHEME", "unused-value", message)
