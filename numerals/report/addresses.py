"""The names of a language's files."""

import re
from collections import Counter
from collections.abc import Collection
from hashlib import sha256

from numerals.text import without_accents

_LONGEST = 80
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def slugs(ids: Collection[str]) -> dict[str, str]:
    """Names that are safe in a URL and distinct on any file system, in any order of the IDs.

    An ID that loses more than its accents, or that would clash, gets its own checksum.
    """
    plain = {name: "_".join(without_accents(name).split()) for name in ids}
    stems = Counter(stem.lower() for stem in plain.values())
    whole = Counter(name.lower() for name in ids)

    def slug(name: str) -> str:
        stem = re.sub(r"[^A-Za-z0-9_-]+", "_", plain[name])[:_LONGEST].strip("_-")
        rivals = whole if stem == name else stems
        safe = stem and stem == plain[name] and not _WINDOWS_DEVICE.fullmatch(stem)
        if safe and rivals[stem.lower()] == 1:
            return stem
        return f"{stem or 'language'}-{sha256(name.encode()).hexdigest()[:8]}"

    return {name: slug(name) for name in ids}
