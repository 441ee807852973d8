"""How two operands stand in a word: their order, the text around them, and their changes of form.

A word is any string here: a spelling, or sounds written one character each.
"""

from collections.abc import Iterable
from typing import NamedTuple

SEPARATORS = " -,‐‑\u00a0\u00ad\u200b"
# Stands for whichever vowel a word ends in.
ANY_VOWEL = "\0"


class Change(NamedTuple):
    old: str = ""
    new: str = ""


class Template(NamedTuple):
    """The order of the operands, and the text before, between and after them."""

    head_first: bool
    before: str
    link: str
    after: str


class Frame(NamedTuple):
    """A product has its base in the template, so its head is the empty word."""

    template: Template
    head_onset: Change = Change()
    head_ending: Change = Change()
    other_onset: Change = Change()
    other_ending: Change = Change()

    def around(self, head: str, other: str) -> str:
        head_first, before, link, after = self.template
        head = changed(head, self.head_onset, self.head_ending)
        other = changed(other, self.other_onset, self.other_ending)
        return before + (head + link + other if head_first else other + link + head) + after


def changed(word: str, onset: Change, ending: Change) -> str:
    return onset.new + word[len(onset.old) : len(word) - len(ending.old)] + ending.new


def restored(form: str, onset: Change, ending: Change) -> str | None:
    """The word that these changes turn into the form, if there is one."""
    if form.startswith(onset.new) and form.endswith(ending.new):
        return onset.old + form[len(onset.new) : len(form) - len(ending.new)] + ending.old
    return None


def agreeing(word: str, concord: Iterable[Change]) -> str:
    for old, new in concord:
        word = word.replace(old, new)
    return word
