"""Comparing, naming and counting in text."""

import unicodedata
from collections.abc import Iterable


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def loosely(name: str) -> str:
    """A language's name, without the differences of case and spacing that do not count."""
    return "_".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".").split())


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def only_ascii(text: str) -> str:
    return without_accents(text).encode("ascii", "ignore").decode()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def names_in(listed: str | Iterable[str]) -> list[str]:
    """Names given one by one, or as `a,b`."""
    names = listed.split(",") if isinstance(listed, str) else listed
    return [name.strip() for name in names if name.strip()]
