"""Comparing, naming and counting in text."""

import unicodedata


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
