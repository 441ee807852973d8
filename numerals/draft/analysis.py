"""One language through the model: the step that annotate, typology and predict share."""

from dataclasses import dataclass, replace

from numerals import grammar
from numerals.annotation import System
from numerals.draft.labels import completed
from numerals.draft.marks import Provenance
from numerals.draft.profile import Profile
from numerals.draft.reading import Reading, read_system
from numerals.errors import Finding
from numerals.grammar import Analysis


@dataclass(frozen=True)
class Analysed:
    """Each row of a language with its analysis, or None where `problems` says why not."""

    rows: tuple[tuple[Reading, Analysis | None], ...]
    problems: tuple[Finding, ...]

    @property
    def attested(self) -> list[tuple[Reading, Analysis]]:
        """The analysed words, without those that `predict` made up."""
        return [
            (reading, analysis)
            for reading, analysis in self.rows
            if analysis and reading.provenance != Provenance.PREDICTED
        ]


def analyse_system(system: System, profile: Profile | None = None) -> Analysed:
    readings = read_system(system, profile)
    problems = [reading.problem for reading in readings if reading.problem]
    entries = [reading.entry for reading in readings if reading.entry]
    try:
        analyses = iter(completed(entries, grammar.analyse(entries).analyses))
    except Exception as error:
        # One odd list among thousands must not cost the user all the others.
        message = (
            f"the model failed on {system.language.id} ({error!r}), so its rows stay as they are; "
            "please report this with the list"
        )
        problems.append(system.numerals[0].row.warning("DOCULECT", "model-failed", message))
        readings, analyses = [replace(reading, entry=None) for reading in readings], iter(())
    rows = tuple((reading, next(analyses) if reading.entry else None) for reading in readings)
    return Analysed(rows, tuple(problems))
