"""Segmenters by name. Each module is imported only when one of its models is asked for."""

import inspect
from ast import literal_eval
from importlib import import_module
from typing import Any

from numerals.errors import InputError
from numerals.segment.base import Segmenter

MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    "lsv": ("successor.Successor", {"measure": "variety", "direction": "forward"}),
    "lpv": ("successor.Successor", {"measure": "variety", "direction": "backward"}),
    "lspv": ("successor.Successor", {"measure": "variety"}),
    "lse": ("successor.Successor", {"direction": "forward"}),
    "lpe": ("successor.Successor", {"direction": "backward"}),
    "lspe": ("successor.Successor", {}),
    "maxdrop": ("successor.Successor", {"measure": "maxdrop"}),
    "affix": ("affix.Affix", {}),
    "morfessor": ("morfessor.Morfessor", {}),
    "bpe": ("merging.BytePairEncoding", {}),
    "wordpiece": ("merging.WordPiece", {}),
    "unigram": ("unigram.Unigram", {}),
    "unigram-paper": ("unigram.PaperUnigram", {}),
    "compositional": ("compositional.Compositional", {}),
    "mbl": ("mbl.MemoryBased", {}),
}


def segmenter(name: str, **settings: Any) -> Segmenter:
    """A new segmenter. Settings may follow the name too: `lsv:rule=threshold:threshold=2`."""
    model, *assignments = name.strip().split(":")
    if model.lower() not in MODELS:
        raise InputError(f"unknown model '{model}'; choose from {', '.join(MODELS)}")
    path, defaults = MODELS[model.lower()]
    module, _, attribute = path.partition(".")
    kind: type[Segmenter] = getattr(import_module(f"numerals.segment.{module}"), attribute)
    settings = defaults | dict(map(_setting, assignments)) | settings
    accepted = inspect.signature(kind).parameters
    if unknown := [key for key in settings if key not in accepted]:
        choices = ", ".join(accepted) or "none"
        raise InputError(f"{model} has no setting '{unknown[0]}'; its settings: {choices}")
    try:
        return kind(**settings)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: {error}") from None


def _setting(assignment: str) -> tuple[str, Any]:
    key, _, text = assignment.partition("=")
    try:
        return key, literal_eval(text.capitalize())
    except (ValueError, SyntaxError):
        return key, text
