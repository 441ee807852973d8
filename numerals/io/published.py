"""Downloading published data, pinned by commit."""

import http.client
import os
import urllib.request
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from numerals.errors import InputError
from numerals.io.locate import locate
from numerals.io.output import staging_folder
from numerals.io.text import refuse_if_large

ARCHIVES = "https://github.com/numeralbank/cosinus/archive"
_KEPT = ("raw", "etc", "cldf", "metadata.json", "LICENSE", "README.md", "CONTRIBUTORS.md")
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
    with staging_folder(folder) as staging:
        archive, unpacked = staging / "archive.zip", staging / name
        unpacked.mkdir()
        try:
            _download(url, archive)
            _unpack(archive, release.commit, unpacked)
            locate(unpacked)
        except (
            OSError,
            ValueError,
            http.client.HTTPException,
            zipfile.BadZipFile,
            zlib.error,
        ) as e:
            reason = str(e).removeprefix(f"{archive}: ").removeprefix(f"{unpacked}: ")
            problem = f"the download failed ({reason}); nothing was written, so try again"
            raise InputError(problem, url) from None
        (unpacked / _RECEIPT).write_text(str(release), encoding="utf-8")
        folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(unpacked.iterdir(), key=lambda path: path.name == _RECEIPT):
            path.rename(folder / path.name)
    return folder


def _download(url: str, target: Path) -> None:
    with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as reply, target.open("wb") as file:
        while chunk := reply.read(2**16):
            file.write(chunk)
            refuse_if_large(target, file.tell())
        if missing := getattr(reply, "length", None):
            raise OSError(f"the transfer broke off {missing} bytes early")


def _unpack(path: Path, commit: str, folder: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        refuse_if_large(path, sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            top, *inner = PurePosixPath(member.filename).parts
            if not top.endswith(commit):
                raise ValueError(f"the archive is not of commit {commit}")
            if inner and inner[0] in _KEPT and not member.is_dir():
                member.filename = "/".join(inner)
                archive.extract(member, folder)
