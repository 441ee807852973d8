"""Putting a site into a folder that may hold an earlier one, and files of the user's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from numerals.io.folder import OutputFolder, SpooledFiles, spooled_files

_OWN_NAME = re.compile(r"index\.html|\.nojekyll|(figures|languages|latex|static)/\w[\w.-]*")


@contextmanager
def site_folder(target: Path) -> Iterator[SpooledFiles]:
    """A draft that replaces the earlier site if the block succeeds, and else changes nothing."""
    folder = OutputFolder(target, "report", _OWN_NAME.fullmatch)
    if not folder.earlier():
        folder.refuse(folder.foreign({}, ["index.html"]))
    with spooled_files() as files:
        yield files
        folder.refuse(folder.foreign(files, folder.earlier()))
        folder.write(files)
