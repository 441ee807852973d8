"""Writing measured tables into docs/results.md, between `<!-- NAME -->` and `<!-- /NAME -->`."""

import os
import platform
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
RESULTS = DOCS / "results.md"


def _block(name):
    return re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- /{name} -->)", re.S)


def read_block(name):
    return _block(name).search(RESULTS.read_text("utf-8"))[0].strip()


def write_block(name, text):
    """Print the text, and put it into its block of the page."""
    print(text)
    page = RESULTS.read_text("utf-8")
    rewritten, found = _block(name).subn(lambda _: f"\n{text.strip()}\n\n", page)
    if found != 1:
        raise SystemExit(f"docs/results.md needs one block <!-- {name} --> … <!-- /{name} -->")
    RESULTS.write_text(rewritten, "utf-8")


def write_blocks(blocks):
    for name, text in blocks.items():
        write_block(name, text)


def machine():
    system = f"{platform.system()} {platform.machine()}"
    return f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"
