"""Numerals, the system of one language, and a corpus of systems."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from numerals.annotation.row import Row
from numerals.annotation.word import Annotation
from numerals.errors import Finding
from numerals.text import loosely

MODEL_LABELLED = "model-labelled"
GLOTTOCODE = re.compile(r"[a-z0-9]{4}[1-9][0-9]{3}")


@dataclass(frozen=True, slots=True)
class Numeral:
    """One word for one number.

    `number` is None where the row names none that can be read, and `annotation` where TOKENS is
    empty or malformed. The checks say which. `form` is the cell as typed, remarks and all, but
    empty for a placeholder. `transcribed` says that the `+` of the annotation only repeats the
    spaces of the form, as in Lexibank's Segments. `other_concept` marks a row for "many" or "hand".
    """

    number: int | None
    form: str
    annotation: Annotation | None
    row: Row
    transcribed: bool = False
    other_concept: bool = False

    @property
    def malformed(self) -> bool:
        return self.annotation is None and bool(self.row["TOKENS"])

    @property
    def meaning(self) -> int | str:
        """The number, or else the name of the concept."""
        return self.row.label if self.number is None else self.number


@dataclass(frozen=True)
class Language:
    """`properties` are keyed by standard column name: NAME, GLOTTOCODE, FAMILY, BASE and so on."""

    id: str
    properties: Mapping[str, str] = field(default_factory=dict)
    row: Row | None = None

    def __getitem__(self, column: str) -> str:
        return self.properties.get(column, "")

    @property
    def name(self) -> str:
        return self["NAME"] or self.id

    @property
    def aliases(self) -> tuple[str, str]:
        """Its name and its ID, as a typed one is compared with them."""
        return loosely(self.name), loosely(self.id)


@dataclass(frozen=True)
class Concept:
    number: int
    name: str
    concepticon_id: str = ""
    concepticon_gloss: str = ""


@dataclass(frozen=True)
class System:
    """The numerals of one language, in the order of their rows.

    `values` are the rows of etc/values.csv that hold for it; a later one overrides an earlier.
    `orthography` is the profile that its dataset has for it.
    """

    language: Language
    numerals: tuple[Numeral, ...]
    values: tuple[Row, ...] = ()
    orthography: Path | None = None

    @cached_property
    def annotated(self) -> tuple[tuple[Numeral, Annotation], ...]:
        """The analysed words, in the order of their rows.

        Where some rows have IDs or glosses, a row with neither and no boundary still awaits its
        analysis. Where none has, the list is one of segmentations and every word counts.
        """
        words = [(n, n.annotation) for n in self.numerals if n.annotation and not n.transcribed]
        labelled = [bool(numeral.row["COGIDS"] or numeral.row["MORPHEMES"]) for numeral, _ in words]
        if not any(labelled):
            return tuple(words)
        return tuple(
            (numeral, annotation)
            for (numeral, annotation), has_labels in zip(words, labelled, strict=True)
            if has_labels or len(annotation.morphs) > 1
        )


@dataclass(frozen=True)
class Metadata:
    id: str = ""
    title: str = ""
    description: str = ""
    citation: str = ""
    license: str = ""
    url: str = ""
    model_labelled: bool = False


@dataclass(frozen=True)
class Corpus:
    """All that a PATH holds, with its systems ordered by language ID.

    `languages`, `concepts` and `bibliography` are what the data declares, or None without such a
    file. `root` is the dataset folder, if the tables belong to one. `waivers` and `values` are the
    rows of the tables that steer the checks. `notices` name what reading left out or had to decide.
    """

    systems: tuple[System, ...]
    metadata: Metadata = field(default_factory=Metadata)
    languages: tuple[Language, ...] | None = None
    concepts: Mapping[int, Concept] | None = None
    bibliography: str | None = None
    root: Path | None = None
    waivers: tuple[Row, ...] = ()
    values: tuple[Row, ...] = ()
    bibliography_file: Path | None = None
    notices: tuple[Finding, ...] = ()

    def numerals(self) -> Iterator[Numeral]:
        return (numeral for system in self.systems for numeral in system.numerals)

    def files(self) -> frozenset[Path]:
        """Those that hold the words, resolved. Words given from Python are in none."""
        names = {numeral.row.header.file for numeral in self.numerals()}
        return frozenset(Path(name).resolve() for name in names if Path(name).is_file())

    def restricted_to(self, numbers: Container[int]) -> "Corpus":
        systems = (
            replace(
                system,
                numerals=tuple(
                    n for n in system.numerals if n.number is not None and n.number in numbers
                ),
            )
            for system in self.systems
        )
        return replace(self, systems=tuple(system for system in systems if system.numerals))
