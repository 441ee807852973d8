"""The calls that the page makes: the public methods here, which take and return JSON values."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from numerals.annotation import Morph, NotationError, parse_tokens
from numerals.errors import InputError
from numerals.grammar import Morpheme
from numerals.review import morphemes, rows, rules, views
from numerals.review.answers import answered, handed_back, recut
from numerals.review.document import Document
from numerals.review.drafting import Drafted
from numerals.review.sheet import Spot
from numerals.review.views import View

Keys = Container[int]

_MORPHEME_EDITS = {
    "gloss": morphemes.glossed,
    "value": morphemes.with_value,
    "underlying": morphemes.with_underlying,
}


@dataclass(frozen=True)
class Outcome:
    """What one save did."""

    message: str


class Sitting:
    """An edit says what it takes the cell to hold (`was`), so that it overwrites nothing unseen."""

    def __init__(self, document: Document, on_save: Callable[[Outcome], object]) -> None:
        self._document, self._on_save = document, on_save
        self._previewed: tuple[object, Drafted] | None = None
        self._first_seen: dict[object, int] | None = None
        self._last_edited = 0

    def version(self) -> int:
        return self._document.version

    def overview(self, language: str = "") -> View:
        known = self._document.sheet.systems
        return views.overview(self._document, language if language in known else next(iter(known)))

    def question(self, key: int = 0, language: str = "", skipped: Keys = ()) -> View | None:
        """About the row with that key, or else the next of the language."""
        language, place = self._analysed(key) if key else (language, None)
        return views.question(self._document, self._draft(language), skipped, place)

    def preview(
        self, key: int, cuts: list[int] | None = None, tokens: str = "", skipped: Keys = ()
    ) -> View:
        spot = self._analysed(key)
        before, after = self._document.draft(spot.language), self._answered(spot, cuts, tokens)
        return {
            "word": views.word(self._document, after, spot.place),
            "changes": views.changes(self._document, before, after, but=spot.place),
            "next": views.question(self._document, after, skipped),
        }

    def morphemes(self, language: str) -> list[View]:
        self._draft(language)
        return views.morphemes(self._document, language)

    def grammar(self, language: str) -> View:
        return rules.described(self._draft(language).grammar)

    def attempt(self, language: str, text: str) -> View | None:
        return rules.attempt(self._draft(language).grammar, text)

    def table(self) -> View:
        return views.table(self._document)

    def findings(self) -> list[View]:
        """The newest come first, and of those the ones in the row that was edited last."""
        findings = views.findings(self._document)
        names = [(finding["key"], finding["column"], finding["code"]) for finding in findings]
        now = 0 if self._first_seen is None else self._document.version
        seen = self._first_seen = {name: (self._first_seen or {}).get(name, now) for name in names}
        newest = max([1, *seen.values()])
        ranked = sorted(
            zip(map(seen.__getitem__, names), findings, strict=True),
            key=lambda item: (-item[0], item[1]["key"] != self._last_edited, not item[1]["error"]),
        )
        return [finding | {"new": version == newest} for version, finding in ranked]

    def answer(self, key: int, was: str, cuts: list[int] | None = None, tokens: str = "") -> View:
        spot = self._analysed(key)
        if (now := self._document.draft(spot.language).words[spot.place].annotation.tokens) != was:
            raise InputError(f"this word has become '{now}' meanwhile; answer again")
        return self._adopt(
            f"answer for {self._name(spot)}", self._answered(spot, cuts, tokens), spot
        )

    def hand_back(self, key: int) -> View:
        spot = self._analysed(key)
        after = handed_back(self._document.draft(spot.language), spot.place)
        return self._adopt(f"handing back {self._name(spot)}", after, spot)

    def morpheme(self, language: str, cognate: int, field: str, was: str, text: str) -> View:
        draft = self._draft(language)
        morpheme = self._morpheme(draft, cognate, was)
        after = _MORPHEME_EDITS[field](draft, morpheme, text)
        return self._adopt(f"{field} of {morpheme.gloss}: {text.strip() or 'none'}", after)

    def merge(self, language: str, cognate: int, was: str, into: int, into_was: str) -> View:
        draft = self._draft(language)
        one, other = self._morpheme(draft, cognate, was), self._morpheme(draft, into, into_was)
        label = f"merging {one.gloss} into {other.gloss}"
        return self._adopt(label, morphemes.merged(draft, one, other))

    def split(self, language: str, cognate: int, was: str, sounds: list[str]) -> View:
        draft = self._draft(language)
        morpheme = self._morpheme(draft, cognate, was)
        label = f"splitting {''.join(sounds)} from {morpheme.gloss}"
        return self._adopt(label, morphemes.split(draft, morpheme, tuple(sounds)))

    def cell(self, key: int, column: str, was: str, text: str) -> View:
        document = self._document
        spot = document.spot(key)
        now = document.shown(spot.language).numerals[spot.place].row[column]
        if now not in (was, text.strip()):
            raise InputError(
                f"the cell has become '{now}' meanwhile; enter yours again to replace it"
            )
        self._last_edited = key
        label = f"{column} of {self._name(spot)}"
        return self._saved(label, lambda: rows.set_cell(document, spot, column, text.strip()))

    def add(self, key: int) -> View:
        spot = self._document.spot(key)
        label = f"variant of {self._name(spot)}"
        saved = self._saved(label, lambda: rows.add_variant(self._document, spot))
        return saved | {"key": max(self._document.sheet.spots)}

    def delete(self, key: int, was: dict[str, str]) -> View:
        spot = self._document.spot(key)
        row = self._document.shown(spot.language).numerals[spot.place].row
        if any(
            row[name] != was.get(name, "") for name in row.header.positions.keys() - {"CHECKSUM"}
        ):
            raise InputError("the row has changed meanwhile; look at it and delete it again")
        label = f"deletion of {self._name(spot)}"
        return self._saved(label, lambda: rows.delete_row(self._document, spot))

    def save(self) -> View:
        """Write the draft of every language, also of those that had no answer."""
        drafts = list(map(self._document.draft, self._document.sheet.systems))
        return self._saved("draft", lambda: self._document.save_drafts(*drafts))

    def undo(self) -> View:
        return self._told(f"Undone: {self._document.undo()}")

    def redo(self) -> View:
        return self._told(f"Redone: {self._document.redo()}")

    def _answered(self, spot: Spot, cuts: list[int] | None, tokens: str) -> Drafted:
        """An answer is mostly the one that has just been previewed."""
        draft = self._document.draft(spot.language)
        morphs = recut(draft, spot.place, cuts) if cuts is not None else _typed(tokens)
        asked = self._document.version, spot, tuple(morphs)
        if not self._previewed or self._previewed[0] != asked:
            self._previewed = asked, answered(draft, spot.place, morphs)
        if spot.place not in self._previewed[1].words:
            raise InputError("the model cannot take this word; check its sounds")
        return self._previewed[1]

    def _adopt(self, label: str, after: Drafted, spot: Spot | None = None) -> View:
        before = self._document.draft(after.system.language.id)
        changes = views.changes(self._document, before, after, but=spot.place if spot else None)
        if not spot:
            changes["taught"] = len(before.queue) - len(after.queue)
        return self._saved(label, lambda: self._document.save_drafts(after)) | {"changes": changes}

    def _saved(self, label: str, save: Callable[[], object]) -> View:
        version = self._document.version
        with self._document.step(label):
            save()
        if version == self._document.version:
            return {"message": "Nothing to save"}
        return self._told(f"Saved: {label}")

    def _told(self, message: str) -> View:
        self._on_save(Outcome(message))
        return {"message": message}

    def _draft(self, language: str) -> Drafted:
        if language not in self._document.sheet.systems:
            raise InputError(f"the file no longer has the language {language}")
        return self._document.draft(language)

    def _analysed(self, key: int) -> Spot:
        spot = self._document.spot(key)
        row, analysis = self._document.draft(spot.language).analysed.rows[spot.place]
        if not analysis:
            cause = row.problem.message if row.problem else "it needs a number and a form"
            raise InputError(f"this row is not analysed: {cause}")
        return spot

    def _morpheme(self, draft: Drafted, cognate: int, was: str) -> Morpheme:
        """`was` is its underlying form, since the model may have given the ID to another."""
        for morpheme in draft.grammar.morphemes:
            if morpheme.cognate == cognate and " ".join(morpheme.underlying) == was:
                return morpheme
        raise InputError("that morpheme has changed meanwhile; look at the list again")

    def _name(self, spot: Spot) -> str:
        numeral = self._document.sheet.numeral(spot)
        return f"line {numeral.row.line}" if numeral.number is None else str(numeral.number)


def _typed(tokens: str) -> list[Morph]:
    try:
        return list(parse_tokens(tokens))
    except NotationError as error:
        raise InputError(str(error)) from None
