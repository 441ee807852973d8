"""The cognate sets of one language, and the morphs that belong to each."""

from collections import defaultdict
from collections.abc import Iterable

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Morph
from numerals.io.cldf_writer import Record
from numerals.phonology.allomorphs import align_allomorphs


def cognate_records(
    language_id: str, forms: Iterable[tuple[Record, Annotation]], sets_before: int
) -> tuple[list[Record], list[Record]]:
    """The rows of both tables. Each form gets its Partial_Cognacy, numbered on from other sets."""
    sets: dict[int, Record] = {}
    serials = {NO_COGNATE: NO_COGNATE}
    cognates = []
    uses: dict[int, dict[Morph, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for form, annotation in forms:
        start, partial = 1, []
        for index, (morph, cognate, gloss) in enumerate(annotation.labelled_morphs(), 1):
            end = start + len(morph.surface) - 1
            if cognate not in serials:
                serials[cognate] = sets_before + len(serials)
                sets[cognate] = {
                    "ID": f"{language_id}-{cognate}",
                    "Language_ID": language_id,
                    "Underlying_Form": " ".join(morph.underlying),
                }
            if cognate != NO_COGNATE and gloss != NO_GLOSS:
                sets[cognate]["Description"] = gloss
            # A silent morph has no slice, and an empty slice would mean the whole word.
            if not morph.surface:
                continue
            if cognate != NO_COGNATE:
                record = {
                    "ID": f"{form['ID']}-{index}",
                    "Form_ID": form["ID"],
                    "Cognateset_ID": sets[cognate]["ID"],
                    "Segment_Slice": (f"{start}:{end}",),
                    "Morpheme_Index": index,
                }
                if "Provenance" in form:
                    record["Provenance"] = form["Provenance"]
                cognates.append(record)
                uses[cognate][morph].append(record)
            partial.append(str(serials[cognate]))
            start = end + 2  # Slices count the "+".
        form["Partial_Cognacy"] = " ".join(partial)
    for members in uses.values():
        for records, aligned in zip(members.values(), align_allomorphs([*members]), strict=True):
            for record in records:
                record["Alignment"] = aligned
    return cognates, [sets[cognate] for cognate in sorted(sets)]
