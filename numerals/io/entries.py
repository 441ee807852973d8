"""What each row of a list gives the model, and which of its cells are the user's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from numerals.annotation import Annotation, Level, NotationError, Numeral, Sounds, System
from numerals.annotation.analysis import MAX_SOUNDS, Entry
from numerals.annotation.formula_text import read_formula
from numerals.annotation.tokens import WORD_BOUNDARY
from numerals.errors import Finding, InputError
from numerals.io.glosses import GLOSS_COLUMNS, given_glosses
from numerals.io.marks import LAYERS, Provenance, is_approved, provenance_of, signatures
from numerals.io.numbering import number_conflict, why_no_number
from numerals.io.profile import Profile, read_once
from numerals.phonology.forms import LONGEST_FORM, Forms, Written
from numerals.phonology.remarks import placeholders
from numerals.phonology.spelling import Spelled, breaks_in, regrouped, spell

_LABELS = frozenset({"MORPHEMES", "COGIDS"})
# These hold for the whole list, so they are named where they first stand.
_SAID_ONCE = ("typed-letter", "unknown-grapheme")


@dataclass(frozen=True, slots=True)
class RowEntry:
    """`entry` is None where the row cannot be analysed. `kept` are the layers that the user wrote.

    `spelled` says that the sounds were read from FORM or IPA.
    """

    numeral: Numeral
    entry: Entry | None
    provenance: Provenance
    kept: frozenset[str]
    spelled: bool = False
    problem: Finding | None = None


class _State(NamedTuple):
    """Who wrote a row, and whether its sounds are to be read from its spelling, or were."""

    provenance: Provenance
    kept: frozenset[str]
    to_spell: bool = False
    was_spelled: bool = False


_BARE = _State(Provenance.MACHINE, frozenset(), to_spell=True)


def row_entries(system: System, profile: Profile | None = None) -> list[RowEntry]:
    """One for each row, in order. Without a profile, that of the language's dataset is used."""
    has_spelling = any(n.row["CHECKSUM"] or not n.row["TOKENS"] for n in system.numerals)
    if system.orthography and has_spelling:
        profile = profile or read_once(system.orthography, system.orthography.stat().st_mtime_ns)
    speller = _Speller(system.numerals, profile)
    headers = {numeral.row.header for numeral in system.numerals}
    columns = {key for header in headers for key in header.positions}
    is_bare = columns.isdisjoint((*LAYERS, "PROVENANCE"))
    glosses = {} if columns.isdisjoint(GLOSS_COLUMNS) else given_glosses(system.numerals)
    rows = [
        _row_entry(
            numeral, _BARE if is_bare else _state(numeral, speller), glosses.get(index, ()), speller
        )
        for index, numeral in enumerate(system.numerals)
    ]
    if not (speller.profile or is_bare):
        rows = _warned_of_lost_profile(_in_the_users_sounds(rows))
    return _without_repeated_problems(rows)


class _Speller:
    """Reads the FORM and IPA cells of one list."""

    def __init__(self, numerals: Sequence[Numeral], profile: Profile | None) -> None:
        self.profile = profile
        self._forms = Forms.of(numerals, profile.signs if profile else None)
        self._ipa_cells = [(n.number, ipa) for n in numerals if (ipa := n.row["IPA"])]
        self._ipa, self._no_ipa = Forms(self._ipa_cells), placeholders(self._ipa_cells)

    def written(self, numeral: Numeral) -> Written:
        return self._forms.read(numeral.form, numeral.number)

    def has_ipa(self, numeral: Numeral) -> bool:
        return bool(self._ipa_cells) and numeral.row["IPA"] not in ("", *self._no_ipa)

    def sounds(self, numeral: Numeral, written: Written) -> tuple[Spelled, Finding | None]:
        column, unknown = "FORM", list[str]()
        if self.has_ipa(numeral):
            column, spelling = "IPA", written
            written = self._ipa.read(numeral.row["IPA"], numeral.number)
            spelled = _segments(written.spelling, spelling) if self._is_split else spell(written)
        elif self.profile:
            spelled, unknown = self.profile.spell(written)
        else:
            spelled = spell(written)
        if unknown:
            message = f"the profile lacks '{unknown[0]}', which stays as it is; add it"
            return spelled, numeral.row.warning(column, "unknown-grapheme", message)
        return spelled, numeral.row.warning(column, *written.notes[-1]) if written.notes else None

    @cached_property
    def _is_split(self) -> bool:
        """Whether the IPA column has a space after each sound."""
        words = [word for _, cell in self._ipa_cells for word in cell.split()]
        return 4 * sum(len(spell(word).sounds) < 2 for word in words) > 3 * len(words)


def _state(numeral: Numeral, speller: _Speller) -> _State:
    row, signed = numeral.row, signatures(numeral.row)
    typed = frozenset(column for column in LAYERS if row[column] and not signed.get(column))
    if row["TOKENS"] and _is_annotated(numeral, typed):
        drafted = provenance_of(row) not in (None, Provenance.GIVEN)
        return _State(Provenance.CORRECTED if drafted else Provenance.GIVEN, typed | {"TOKENS"})
    guessed = provenance_of(row) == Provenance.PREDICTED and signed.get("FORM")
    was_spelled = bool(signed.get("TOKENS")) and "FORM" in signed
    renew = was_spelled and (speller.profile or speller.has_ipa(numeral) or not signed["FORM"])
    return _State(
        Provenance.PREDICTED if guessed else Provenance.MACHINE,
        typed & {"FORMULA"},
        to_spell=not row["TOKENS"] or bool(renew and not guessed),
        was_spelled=was_spelled and signed["FORM"],
    )


def _row_entry(
    numeral: Numeral, state: _State, glosses: tuple[str, ...], speller: _Speller
) -> RowEntry:
    row, entry, problem = numeral.row, None, None
    if numeral.other_concept or not (numeral.form or row["TOKENS"]):
        pass
    elif numeral.number is None:
        message = why_no_number(row.label)
        problem = row.warning(row.number_column, "not-analysed", message)
    else:
        try:
            entry, problem = _entry(numeral, numeral.number, state, glosses, speller)
        except (NotationError, InputError) as error:
            column = "FORM" if state.to_spell else "TOKENS"
            problem = row.warning(column, "not-analysed", str(error))
    spelled = state.to_spell or state.was_spelled
    return RowEntry(numeral, entry, state.provenance, state.kept, spelled, problem)


def _is_annotated(numeral: Numeral, typed: frozenset[str]) -> bool:
    row = numeral.row
    if typed & _LABELS:
        return True
    if "TOKENS" not in typed:
        # The user has changed or approved a row of a draft.
        signed = signatures(row)
        changed = any(row[column] and signed.get(column) is False for column in LAYERS)
        approved = "TOKENS" in signed and is_approved(row)
        return changed or approved or provenance_of(row) == Provenance.CORRECTED
    if row["MORPHEMES"] or row["COGIDS"]:
        return True
    return not numeral.transcribed and ("+" in row["TOKENS"] or "/" in row["TOKENS"])


def _entry(
    numeral: Numeral, number: int, state: _State, glosses: tuple[str, ...], speller: _Speller
) -> tuple[Entry, Finding | None]:
    row, problem, known = numeral.row, None, None
    if len(numeral.form) > LONGEST_FORM or len(row["IPA"]) > LONGEST_FORM:
        raise InputError(f"a word may have {MAX_SOUNDS} sounds at most; write one word a row")
    written = speller.written(numeral)
    if state.to_spell:
        (sounds, breaks), problem = speller.sounds(numeral, written)
    elif "TOKENS" in state.kept:
        whole = numeral.annotation or Annotation.parse(row["TOKENS"])
        cognates = whole.cognates if "COGIDS" in state.kept else ()
        known = Annotation(whole.morphs, cognates, whole.glosses * ("MORPHEMES" in state.kept))
        sounds = known.sounds(Level.SURFACE)
        breaks = breaks_in(sounds, written)
        problem = _stale_tokens(numeral, sounds, written, speller)
    else:
        tokens = numeral.annotation.tokens if numeral.annotation else row["TOKENS"]
        # The model's own earlier boundaries are no evidence.
        sounds, breaks = _segments(tokens, written, cut=not signatures(row).get("TOKENS"))
    stated = read_formula(row["FORMULA"]) if "FORMULA" in state.kept else None
    entry = Entry(
        sounds,
        number,
        breaks,
        known,
        form=written.spelling,
        # Too few glosses for the written words are a translation.
        glosses=glosses if not known and len(glosses) > len(breaks) else (),
        formula=stated if stated and stated.value == number else None,
        predicted=state.provenance == Provenance.PREDICTED,
    )
    entry.check()
    return entry, number_conflict(numeral, row.warning) or problem


def _stale_tokens(
    numeral: Numeral, sounds: Sounds, written: Written, speller: _Speller
) -> Finding | None:
    """A row that is relabelled or approved keeps the model's sounds, though its FORM changed."""
    signed = signatures(numeral.row)
    if signed.get("FORM") is not False or not signed.get("TOKENS"):
        return None
    if "".join(sounds) == "".join(speller.sounds(numeral, written)[0].sounds):
        return None
    message = "are those of the earlier FORM; correct them, or empty TOKENS, MORPHEMES and COGIDS"
    return numeral.row.warning("TOKENS", "stale-tokens", message)


def _segments(tokens: str, written: Written, cut: bool = True) -> Spelled:
    """Sounds between spaces. Its breaks are its own boundaries, or else those of the spelling."""
    word = Annotation.parse(" + ".join(filter(str.strip, WORD_BOUNDARY.split(tokens))))
    sounds, breaks = Spelled.of(word.pieces(Level.SURFACE))
    return Spelled(sounds, breaks if breaks and cut else breaks_in(sounds, written))


def _in_the_users_sounds(rows: list[RowEntry]) -> list[RowEntry]:
    """Where the user writes `ts` as one sound, so do the words that are read from FORM."""
    units = frozenset(
        sound
        for row in rows
        if row.entry and not row.spelled
        for sound in row.entry.sounds
        if len(sound) > 1 and sound in row.numeral.form
    )

    def joined(entry: Entry) -> Entry:
        sounds, breaks = regrouped(Spelled(entry.sounds, entry.breaks), units)
        return replace(entry, sounds=sounds, breaks=breaks)

    return [
        replace(row, entry=joined(row.entry)) if units and row.entry and row.spelled else row
        for row in rows
    ]


def _warned_of_lost_profile(rows: list[RowEntry]) -> list[RowEntry]:
    """A draft made with a profile needs it again for each FORM that is new or changed."""
    spelled = [row for row in rows if row.spelled and row.entry and not row.numeral.row["IPA"]]
    intact = {id(row) for row in spelled if signatures(row.numeral.row).get("FORM")}
    if not any(
        "".join(row.entry.sounds) != "".join(spell(row.numeral.form).sounds)
        for row in spelled
        if row.entry and id(row) in intact and row.numeral.form.replace(" ", "").isalpha()
    ):
        return rows
    new = set(map(id, spelled)) - intact
    message = "is split without the profile that the other rows were read with; pass --profile"
    return [
        replace(row, problem=row.numeral.row.warning("FORM", "no-profile", message))
        if id(row) in new
        else row
        for row in rows
    ]


def _without_repeated_problems(rows: list[RowEntry]) -> list[RowEntry]:
    said = set()
    for index, row in enumerate(rows):
        if row.problem and row.problem.code in _SAID_ONCE:
            if row.problem.message in said:
                rows[index] = replace(row, problem=None)
            said.add(row.problem.message)
    return rows
