"""A trained Hugging Face tokenizer as a segmenter."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

from numerals.errors import InputError
from numerals.io.text import read_text
from numerals.segment.base import Segmenter, Word

_UNKNOWN = "\0unknown"


class Pretrained(Segmenter):
    """Cuts where a token of a local `tokenizer.json` starts; a cut inside a sound is dropped."""

    uses_spaces = True

    def __init__(self, path: str | Path) -> None:
        if find_spec("tokenizers") is None:
            raise InputError("needs the package tokenizers; run: pip install tokenizers", path)
        self._definition = read_text(Path(path))
        try:
            _tokenizer(self._definition)
        except Exception as error:  # tokenizers raises nothing more specific
            raise InputError(f"is no Hugging Face tokenizer.json: {error}", path) from None

    def fit(self, words: Sequence[Word]) -> Self:
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        text = word.written or "".join(word.sounds)
        encoding = _tokenizer(self._definition).encode(text, add_special_tokens=False)
        starts, end = {start for start, _ in encoding.offsets}, 0
        for position, sound in enumerate(word.sounds):
            start = text.index(sound[0], end)
            if position and not starts.isdisjoint(range(end, start + 1)):
                yield position
            end = start + len(sound)


@lru_cache(maxsize=8)
def _tokenizer(definition: str) -> Any:
    from tokenizers import Tokenizer

    settings = json.loads(definition) | {"truncation": None, "padding": None}
    model = settings["model"]
    # Without a token for the unknown, BPE shifts its offsets and Unigram fails.
    if "merges" in model:
        model["dropout"] = None
        if model.get("unk_token") not in model["vocab"]:
            model["unk_token"], model["vocab"][_UNKNOWN] = _UNKNOWN, len(model["vocab"])
    elif isinstance(model["vocab"], list) and model.get("unk_id") is None:
        model["unk_id"] = len(model["vocab"])
        model["vocab"].append([_UNKNOWN, 0.0])
    elif isinstance(model["vocab"], dict):
        model["vocab"].setdefault(model["unk_token"], len(model["vocab"]))
    return Tokenizer.from_str(json.dumps(settings))
