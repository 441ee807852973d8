"""What the subword tokenizers share: a vocabulary whose size tells them when to stop."""

from numerals.errors import InputError
from numerals.segment.base import Segmenter


class SubwordSegmenter(Segmenter):
    """After `fit`, `sizes` holds the size of the vocabulary at the start and after each step."""

    sizes: list[int]

    def __init__(self, *, vocabulary_size: int | None = None) -> None:
        if vocabulary_size is not None and not (
            isinstance(vocabulary_size, int) and vocabulary_size > 0
        ):
            raise InputError(f"vocabulary_size must be 1 or more, not {vocabulary_size!r}")
        self.vocabulary_size = vocabulary_size

    def follow_paper(self, gold_size: int) -> None:
        """Stop as in Rubehn et al. (2025), who tell the model the size of the gold inventory."""
        self.vocabulary_size = gold_size
