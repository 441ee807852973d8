"""What each row of a list gives the model, and which of its cells are the user's."""

import re
from dataclasses import dataclass, replace

from numerals.annotation import Annotation, Level, NotationError, Numeral, System
from numerals.annotation.analysis import MAX_SOUNDS, Entry
from numerals.annotation.formula_text import read_formula
from numerals.errors import Finding, InputError
from numerals.io.marks import LAYERS, Provenance, is_approved, provenance_of, signatures
from numerals.io.profile import Profile
from numerals.phonology.spelling import Spelled, breaks_in, regrouped, spell, variants

_LABELS = frozenset({"MORPHEMES", "COGIDS"})
_LONGEST_FORM = 10 * MAX_SOUNDS


@dataclass(frozen=True, slots=True)
class RowEntry:
    """`entry` is None where the row cannot be analysed. `kept` are the layers that the user wrote.

    `spelled` says that the sounds were read from FORM.
    """

    numeral: Numeral
    entry: Entry | None
    provenance: Provenance
    kept: frozenset[str]
    spelled: bool = False
    problem: Finding | None = None


def row_entries(system: System, profile: Profile | None = None) -> list[RowEntry]:
    """A reading for each row, in order."""
    readings = [_read(numeral, profile) for numeral in system.numerals]
    units = frozenset(
        sound
        for reading in readings
        if reading.entry and not reading.spelled and not profile
        for sound in reading.entry.sounds
        if len(sound) > 1 and sound in reading.numeral.form
    )
    if units:
        for index, reading in enumerate(readings):
            if (entry := reading.entry) and reading.spelled:
                sounds, breaks = regrouped(Spelled(entry.sounds, entry.breaks), units)
                readings[index] = replace(
                    reading, entry=replace(entry, sounds=sounds, breaks=breaks)
                )
    return readings if profile else _warned_of_lost_profile(readings)


def _warned_of_lost_profile(readings: list[RowEntry]) -> list[RowEntry]:
    """A draft made with a profile needs it again for each FORM that is new or changed."""
    signed = [signatures(reading.numeral.row).get("FORM") for reading in readings]
    if not any(
        intact
        and r.spelled
        and r.entry
        and "".join(r.entry.sounds) != "".join(spell(r.numeral.form).sounds)
        for intact, r in zip(signed, readings, strict=True)
    ):
        return readings
    message = "is split without the profile that the other rows were read with; pass --profile"
    return [
        replace(r, problem=r.numeral.row.warning("FORM", "no-profile", message))
        if r.spelled and r.entry and not intact
        else r
        for intact, r in zip(signed, readings, strict=True)
    ]


def is_corrected(numeral: Numeral) -> bool:
    """Whether the user has changed or approved a row of a draft."""
    row, signed = numeral.row, signatures(numeral.row)
    changed = any(row[column] and signed.get(column) is False for column in LAYERS)
    approved = "TOKENS" in signed and is_approved(row)
    return changed or approved or provenance_of(row) == Provenance.CORRECTED


def _read(numeral: Numeral, profile: Profile | None) -> RowEntry:
    row, signed = numeral.row, signatures(numeral.row)
    written = frozenset(column for column in LAYERS if row[column] and not signed.get(column))
    if row["TOKENS"] and _is_annotated(numeral, written):
        drafted = provenance_of(row) not in (None, Provenance.GIVEN)
        provenance = Provenance.CORRECTED if drafted else Provenance.GIVEN
        reading = RowEntry(numeral, None, provenance, written | {"TOKENS"})
    else:
        guessed = provenance_of(row) == Provenance.PREDICTED and signed.get("FORM")
        provenance = Provenance.PREDICTED if guessed else Provenance.MACHINE
        renew = signed.get("TOKENS") and "FORM" in signed and (profile or not signed["FORM"])
        spelled = not row["TOKENS"] or bool(renew and not guessed)
        reading = RowEntry(numeral, None, provenance, written & {"FORMULA"}, spelled)
    if numeral.number is None:
        return _refused(
            reading, row.number_column, "names no number; write it as 21 or 'twenty one'"
        )
    try:
        reading = _with_entry(reading, numeral.number, profile)
    except (NotationError, InputError) as error:
        return _refused(reading, "FORM" if reading.spelled else "TOKENS", str(error))
    return (
        replace(reading, spelled=True)
        if signed.get("TOKENS") and signed.get("FORM") and "TOKENS" not in reading.kept
        else reading
    )


def _is_annotated(numeral: Numeral, written: frozenset[str]) -> bool:
    row = numeral.row
    if written & _LABELS:
        return True
    if "TOKENS" not in written:
        return is_corrected(numeral)
    if row["MORPHEMES"] or row["COGIDS"]:
        return True
    # In the Segments of a Lexibank wordlist, `+` only repeats the spaces of the form.
    segments = row.header.typed("TOKENS") == "Segments"
    return not segments and ("+" in row["TOKENS"] or "/" in row["TOKENS"])


def _with_entry(reading: RowEntry, number: int, profile: Profile | None) -> RowEntry:
    numeral, problem, known = reading.numeral, None, None
    row = numeral.row
    if len(numeral.form) > _LONGEST_FORM:
        raise InputError(f"a word may have {MAX_SOUNDS} sounds at most; write one word a row")
    if reading.spelled:
        (sounds, breaks), unknown = (
            profile.spell(numeral.form) if profile else (spell(numeral.form), [])
        )
        if unknown:
            message = f"the profile lacks '{unknown[0]}', which stays as it is; add it"
            problem = row.warning("FORM", "unknown-grapheme", message)
        elif len(listed := variants(numeral.form)) > 1:
            message = f"lists variants, and only '{listed[0]}' is analysed; give each its own row"
            problem = row.warning("FORM", "variants", message)
    elif "TOKENS" in reading.kept:
        whole = numeral.annotation or Annotation.parse(row["TOKENS"])
        cognates = whole.cognates if "COGIDS" in reading.kept else ()
        known = Annotation(
            whole.morphs, cognates, whole.glosses if "MORPHEMES" in reading.kept else ()
        )
        sounds = known.sounds(Level.SURFACE)
        breaks = breaks_in(sounds, numeral.form)
    else:
        sounds, breaks = _bare_sounds(numeral, drafted=bool(signatures(row).get("TOKENS")))
    stated = read_formula(row["FORMULA"]) if "FORMULA" in reading.kept else None
    entry = Entry(
        sounds,
        number,
        breaks,
        known,
        form=variants(numeral.form)[0],
        formula=stated if stated and stated.value == number else None,
        predicted=reading.provenance == Provenance.PREDICTED,
    )
    entry.check()
    return RowEntry(numeral, entry, reading.provenance, reading.kept, reading.spelled, problem)


def _bare_sounds(numeral: Numeral, drafted: bool) -> Spelled:
    """The sounds in TOKENS. The model's own earlier boundaries are no evidence."""
    tokens = numeral.annotation or Annotation.parse(
        " + ".join(filter(str.strip, re.split(r"(?<!\S)[_#+](?!\S)", numeral.row["TOKENS"])))
    )
    sounds, breaks = Spelled.of(tokens.pieces(Level.SURFACE))
    return Spelled(sounds, breaks if breaks and not drafted else breaks_in(sounds, numeral.form))


def _refused(reading: RowEntry, column: str, message: str) -> RowEntry:
    row = reading.numeral.row
    # A row that nobody has filled in yet is no problem.
    filled = reading.numeral.form or row["TOKENS"]
    return replace(
        reading, problem=row.warning(column, "not-analysed", message) if filled else None
    )
