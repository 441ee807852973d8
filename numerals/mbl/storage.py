"""Saving a fitted learner as data only: a NumPy archive of its items and settings."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from numerals.errors import InputError
from numerals.io.output import atomic_file
from numerals.mbl.estimator import MemoryLearner
from numerals.mbl.learner import Learner
from numerals.mbl.vectors import Vectors

FORMAT, VERSION = "numerals.mbl", 1


def save(learner: Learner, path: str | Path) -> None:
    learner._require_fit()
    vectors, labels, counts, weights = learner._fitted_on
    # Rows picked from a larger table still know its other symbols, which must not be saved.
    used, codes = np.unique(vectors.codes, return_inverse=True)
    header = {
        "format": FORMAT,
        "version": VERSION,
        "settings": learner._settings_in_force(),
        "columns": getattr(learner, "feature_names_in_", []),
        "symbols": [vectors.symbols[symbol] for symbol in used],
        "classes": learner._names,
    }
    arrays: dict[str, Any] = {
        "header": np.frombuffer(json.dumps(header, default=_plain).encode(), np.uint8),
        "codes": codes.reshape(vectors.shape).astype(np.uint32),
        "labels": labels,
        "counts": counts,
        "exemplar_weights": weights,
    }
    with atomic_file(Path(path)) as draft, draft.open("wb") as stream:
        np.savez_compressed(stream, **{name: a for name, a in arrays.items() if a is not None})


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise InputError(f"{value!r} cannot be saved; use text and numbers as values and settings")


def load(path: str | Path) -> MemoryLearner:
    """Rebuild a saved learner. Nothing in the file is executed."""
    try:
        with np.load(path, allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if (header["format"], header["version"]) != (FORMAT, VERSION):
                raise InputError(f"has format version {header['version']}; update numerals", path)
            # JSON turns tuples into lists.
            symbols = [tuple(s) if isinstance(s, list) else s for s in header["symbols"]]
            learner = MemoryLearner(**header["settings"]).fit(
                Vectors(archive["codes"], symbols),
                np.array(header["classes"], object)[archive["labels"]],
                counts=archive.get("counts"),
                exemplar_weights=archive.get("exemplar_weights"),
            )
            learner._learn_columns(header.get("columns", ()))
            return learner
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise InputError("is not a saved learner, or is damaged", path) from None
