"""Downloading published data, pinned by commit."""

import http.client
import io
import os
import urllib.request
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from numerals.errors import InputError
from numerals.io.folder import add_files
from numerals.io.text import refuse_if_large
from numerals.limits import MAX_FILE_BYTES

ARCHIVES = "https://github.com/numeralbank/cosinus/archive"
_KEPT = ("raw", "etc", "cldf", "metadata.json", "LICENSE", "README.md", "CONTRIBUTORS.md")
_ARCHIVE = Path("the archive")
_RECEIPT = "FETCHED.md"
_TIMEOUT_SECONDS = 30
_PAPER = (
    "Rubehn, Rzymski, Ciucci, van Dam, Kučerová, Bocklage, Snee, Stephen and List (2025). "
    "Annotating and Inferring Compositional Structures in Numeral Systems Across Languages. "
    "doi:10.18653/v1/2025.sigtyp-1.4"
)


@dataclass(frozen=True)
class Release:
    description: str
    commit: str
    citation: str
    license: str = "CC BY 4.0, https://creativecommons.org/licenses/by/4.0/"

    def __str__(self) -> str:
        return (
            f"{self.description}\nRevision: numeralbank/cosinus, commit {self.commit}\n"
            f"Cite: {self.citation}\nLicence: {self.license}\n"
        )


RELEASES = {
    "cosinus-paper": Release(
        "CoSiNuS as in the paper: 25 languages, 1-40",
        "948f73fb29211a2658e7726b4a2c7445d126f72b",
        _PAPER,
    ),
    "cosinus": Release(
        "CoSiNuS, the later release: 52 languages, 1-99",
        "ccd137e0fb41650439df27ef7e24e159982c0b19",
        f"{_PAPER}. Extended by these authors with Cathcart and Meloni.",
    ),
}


def fetch(name: str, out: str | os.PathLike[str] | None = None, *, mirror: str = ARCHIVES) -> Path:
    """Download a release into `out`, by default a folder of its name, unless it is there already.

    `mirror` is an address that serves `COMMIT.zip` as GitHub does.
    """
    if name not in RELEASES:
        raise InputError(f"unknown dataset '{name}'; choose from {', '.join(RELEASES)}")
    release, folder = RELEASES[name], Path(out or name)
    receipt = folder / _RECEIPT
    if receipt.is_file() and release.commit.encode() in receipt.read_bytes():
        return folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("exists already; move it, or choose another folder with --out", folder)
    url = f"{mirror.rstrip('/')}/{release.commit}.zip"
    try:
        files = _unpacked(_download(url), release.commit)
    except (OSError, ValueError, http.client.HTTPException, zipfile.BadZipFile, zlib.error) as e:
        problem = f"the download failed ({e}); nothing was written, so try again"
        raise InputError(problem, url) from None
    add_files(folder, [*files.items(), (_RECEIPT, str(release).encode())])
    return folder


def _download(url: str) -> io.BytesIO:
    with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as reply:
        archive = reply.read(MAX_FILE_BYTES + 1)
        refuse_if_large(_ARCHIVE, len(archive))
        if missing := getattr(reply, "length", None):
            raise OSError(f"the transfer broke off {missing} bytes early")
    return io.BytesIO(archive)


def _unpacked(download: io.BytesIO, commit: str) -> dict[str, bytes]:
    files = {}
    with zipfile.ZipFile(download) as archive:
        refuse_if_large(_ARCHIVE, sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            # Read as on Windows, where a backslash and a drive also lead out of a folder.
            top, *inner = PureWindowsPath(member.filename).parts
            if not top.endswith(commit):
                raise ValueError(f"the archive is not of commit {commit}")
            stays_inside = not any(part == ".." or ":" in part for part in inner)
            if inner and inner[0] in _KEPT and stays_inside and not member.is_dir():
                files["/".join(inner)] = archive.read(member)
    if not any(name.startswith("raw/") for name in files):
        raise ValueError("the archive has no folder raw/")
    return files
