"""The columns that our Wordlist has beyond those of the standard."""

from numerals.io.cldf_writer import column

# Every build computes the columns that start so; those of an earlier build are not carried over.
INFERRED = "Inferred"


def _numbers(name: str, description: str) -> dict[str, str]:
    return column(name, description, separator=";", datatype="integer")


LANGUAGES = (
    column("Family", "The top-level family"),
    column("Base", "The bases that the data declares, separated by semicolons"),
    column("Source", "Sources for the language", "source", separator=";"),
    column("Inferred_Base", "The kind of system, in Numeralbank's terms"),
    column("Inferred_Base_Confidence", "The chance that this is right", datatype="decimal"),
    _numbers("Inferred_Bases", "The numbers that serve as bases"),
    column("Inferred_Operations", "The arithmetic in use", separator=";"),
    _numbers("Inferred_Subtraction", "The numbers whose words subtract"),
    column("Inferred_Order", "ten-unit, unit-ten, both, switches, absent or not attested"),
    column("Inferred_Order_Ranges", "The order in each stretch of numbers", separator=";"),
    column(
        "Inferred_Multiplier_Order",
        "multiplier-base, base-multiplier, both, absent or not attested",
    ),
    column("Inferred_Linkers", "Underlying forms of the linkers", separator=" "),
    _numbers("Inferred_Irregular", "The numbers with an opaque or suppletive word"),
)
PARAMETERS = (
    column("Concepticon_ID", "The concept set", "concepticonReference"),
    column("Concepticon_Gloss", "The name of the concept set"),
    column("Number", "The value; empty for a concept that is no number", datatype="integer"),
)
FORMS = (
    column("Local_ID", "The ID of the raw row"),
    column("Value", "The word as its source spells it", "value"),
    column("Surface_Form", "Surface sounds, with + between morphs"),
    column("Underlying_Form", "Underlying sounds, with + between morphemes"),
    column("Tokens", "Both levels, aligned as surface/underlying; - is a gap"),
    column("Morphemes", "A gloss for each morpheme in Tokens; ? is none", separator=" "),
    column(
        "Cognates",
        "A language-internal cognate ID for each morpheme in Tokens; 0 is none",
        separator=" ",
        datatype="integer",
    ),
    column(
        "Partial_Cognacy",
        "For lingpy: an ID for each morph in Segments, between spaces, and unique in the dataset; "
        "0 is none",
    ),
    column("Formula", "The arithmetic; [n] is not pronounced"),
    column(
        "Inferred",
        "The columns of this row that the program numerals filled in, and nobody has approved",
        separator=" ",
    ),
)
PROVENANCE = column(
    "Provenance",
    "The annotation is given by a person, machine-made and unreviewed, corrected or approved by a "
    "person, or predicted together with its word",
)
COGNATES = (
    column(
        "Segment_Slice",
        "The morph's place in Segments, as first:last. Counting starts at 1, is inclusive, "
        "and counts each + as a segment: in 'a b + c' the second morph is 4:4",
    ),
    column("Alignment", "The morph aligned with its allomorphs, as Tokens implies; - is a gap"),
    column("Morpheme_Index", "Which morpheme in Tokens, from 1", datatype="integer"),
)
COGNATE_SETS = (
    column("Language_ID", "Cognates count within one language", "languageReference"),
    column("Underlying_Form", "The underlying sounds of the morpheme"),
)
