"""Segmenters by name. Each module is imported only when one of its models is asked for."""

import inspect
import os
import sys
from ast import literal_eval
from importlib import import_module
from pathlib import Path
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
    """A new segmenter, by name, as `module:Class`, or from a `tokenizer.json` or its folder.

    Settings may follow the name too: `lsv:rule=threshold:threshold=2`.
    """
    name = name.strip()
    if name.lower() not in MODELS and (inside := Path(name, "tokenizer.json")).is_file():
        name = str(inside)
    if name.lower().endswith(".json") and "=" not in Path(name).name:
        from numerals.segment.pretrained import Pretrained

        return Pretrained(name)
    drive, rest = os.path.splitdrive(name)
    model, *assignments = rest.split(":")
    defaults: dict[str, Any] = {}
    if assignments and assignments[0].isidentifier():
        kind = _own_class(drive + model, assignments.pop(0))
    elif model.lower() in MODELS:
        path, defaults = MODELS[model.lower()]
        module, _, attribute = path.partition(".")
        kind = getattr(import_module(f"numerals.segment.{module}"), attribute)
    else:
        choices = f"{', '.join(MODELS)}, or give module:Class or the path of a tokenizer.json"
        raise InputError(f"unknown model '{model}'; choose from {choices}")
    settings = defaults | dict(map(_setting, assignments)) | settings
    accepted = inspect.signature(kind).parameters
    takes_any = any(parameter.kind == parameter.VAR_KEYWORD for parameter in accepted.values())
    if not takes_any and (unknown := [key for key in settings if key not in accepted]):
        choices = ", ".join(accepted) or "none"
        raise InputError(f"{model} has no setting '{unknown[0]}'; its settings: {choices}")
    try:
        return kind(**settings)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: {error}") from None


def _own_class(module: str, name: str) -> type[Segmenter]:
    """`module` is installed, lies in the working folder, or is the path of a Python file."""
    file = Path(module if module.endswith(".py") else "")
    # It stays on the path, so that workers can import the class too.
    if (folder := str(file.parent.resolve())) not in sys.path:
        sys.path.append(folder)
    try:
        found = import_module(file.stem or module)
    except (ImportError, SyntaxError, ValueError, TypeError) as error:
        hint = f"; write a setting as {name}=VALUE" if module.lower() in MODELS else ""
        raise InputError(f"cannot import {module}: {error}{hint}") from None
    if file.stem and Path(found.__file__ or "").resolve() != file.resolve():
        raise InputError(f"is missing, or another module is called {file.stem}; rename it", file)
    kind = getattr(found, name, None)
    if not (isinstance(kind, type) and issubclass(kind, Segmenter)):
        raise InputError(f"{module} has no class {name} that derives from numerals.Segmenter")
    return kind


def _setting(assignment: str) -> tuple[str, Any]:
    key, _, text = assignment.partition("=")
    try:
        return key, literal_eval(text.capitalize() if text.isalpha() else text)
    except (ValueError, SyntaxError):
        return key, text
