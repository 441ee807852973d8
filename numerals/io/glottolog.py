"""Describing languages from a clone of Glottolog."""

from dataclasses import replace
from pathlib import Path

from numerals.annotation import Corpus
from numerals.errors import DataError, InputError
from numerals.extras import require_extra


def with_glottolog(corpus: Corpus, clone: Path) -> Corpus:
    """Fill in what the language table leaves empty; a code that Glottolog lacks is an error."""
    require_extra("glottolog", "reading Glottolog")
    from pyglottolog import Glottolog

    try:
        glottolog = Glottolog(clone)
    except ValueError:
        raise InputError(
            "is no clone of glottolog/glottolog; name the top folder of one", clone
        ) from None
    codes = {system.language["GLOTTOCODE"] for system in corpus.systems}
    languoids = {languoid.id: languoid for languoid in glottolog.languoids(ids=codes)}
    systems, findings = [], []
    for system in corpus.systems:
        language, code = system.language, system.language["GLOTTOCODE"]
        if language.row and code in languoids:
            languoid = languoids[code]
            facts = {
                "GLOTTOLOG_NAME": languoid.name,
                "ISO639P3CODE": languoid.iso,
                "FAMILY": languoid.lineage[0][0] if languoid.lineage else languoid.name,
                "MACROAREA": ";".join(area.name for area in languoid.macroareas),
                "LATITUDE": languoid.latitude,
                "LONGITUDE": languoid.longitude,
            }
            properties = {
                key: language[key] if language.row[key] else str(fact)
                for key, fact in facts.items()
                if fact not in (None, "")
            }
            language = replace(language, properties={**language.properties, **properties})
        elif language.row and code:
            message = f"'{code}' is not in this Glottolog; correct it, or leave the cell empty"
            findings.append(language.row.error("GLOTTOCODE", "bad-glottocode", message))
        systems.append(replace(system, language=language))
    if findings:
        raise DataError("Nothing was written.", findings)
    return replace(corpus, systems=tuple(systems))
