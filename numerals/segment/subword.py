"""What the subword tokenizers share: a vocabulary whose size tells them when to stop."""

from dataclasses import dataclass, field

from numerals.errors import InputError
from numerals.segment.base import Segmenter


@dataclass(kw_only=True, eq=False)
class SubwordSegmenter(Segmenter):
    """After `fit`, `sizes` holds the size of the vocabulary at the start and after each step."""

    vocabulary_size: int | None = None
    sizes: list[int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        size = self.vocabulary_size
        if size is not None and not (isinstance(size, int) and size > 0):
            raise InputError(f"vocabulary_size must be 1 or more, not {size!r}")

    def follow_paper(self, gold_size: int) -> None:
        """Stop as in Rubehn et al. (2025), who tell the model the size of the gold inventory."""
        self.vocabulary_size = gold_size
