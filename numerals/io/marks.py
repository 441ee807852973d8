"""Telling the cells that the model wrote from those that the user wrote or changed since."""

import re
from collections.abc import Container, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from zlib import crc32

from numerals.annotation import Row
from numerals.text import nfc

LAYERS = ("TOKENS", "MORPHEMES", "COGIDS", "FORMULA")
# FORM is signed where the sounds were read from it, so that correcting it renews them.
_SIGNED = ("FORM", *LAYERS)
_VERSION = "v1"


class Provenance(StrEnum):
    GIVEN = "given"
    MACHINE = "machine-made"
    CORRECTED = "corrected"
    PREDICTED = "predicted"


_KINDS = {kind.value: kind for kind in Provenance}


def checksum(cells: Mapping[str, str], signed: Container[str]) -> str:
    """The CHECKSUM cell: a version, then a digest or a blank for each cell that can be signed."""
    return ".".join([_VERSION, *(_digest(cells[c]) if c in signed else "" for c in _SIGNED)])


def signatures(row: Row) -> dict[str, bool]:
    """The columns that the model signed in a row, and whether each still is as it was then."""
    if not row["CHECKSUM"]:
        return dict.fromkeys(_inferred(row), True) if row.header.cldf else {}
    version, *digests = row["CHECKSUM"].split(".")
    if version != _VERSION or len(digests) != len(_SIGNED):
        return {}
    signed = zip(_SIGNED, digests, strict=True)
    return {column: digest == _digest(row[column]) for column, digest in signed if digest}


def _inferred(row: Row) -> Sequence[str]:
    """A build publishes no checksums, but says what the model made."""
    if (provenance := provenance_of(row)) == Provenance.PREDICTED:
        return _SIGNED
    if provenance == Provenance.MACHINE:
        return LAYERS
    named = row["INFERRED"].upper().replace("COGNATES", "COGIDS").split()
    return [layer for layer in LAYERS if layer in named]


def is_approved(row: Row) -> bool:
    """The model never gives itself a confidence of 1."""
    return bool(re.fullmatch(r"1([.,]0*)?|100 ?%", row["CONFIDENCE"]))


def provenance_of(row: Row) -> Provenance | None:
    last = row["PROVENANCE"].rpartition(";")[2].strip()
    return _KINDS.get(last)


def provenance_cell(row: Row, provenance: Provenance) -> str:
    """Whatever else the user noted in that column stays."""
    noted = row["PROVENANCE"].rpartition(";")[0] if provenance_of(row) else row["PROVENANCE"]
    return f"{noted}; {provenance}" if noted else provenance.value


@lru_cache(maxsize=2**12)
def _digest(cell: str) -> str:
    # Editors change spacing and Unicode normalisation on their own.
    return f"{crc32(' '.join(nfc(cell).split()).encode()) & 0xFFFFFF:06x}"
