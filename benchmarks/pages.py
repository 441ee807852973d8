"""Writing measured tables into docs/, between `<!-- NAME -->` and `<!-- /NAME -->`."""

import os
import platform
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"


def _block(name):
    return re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- /{name} -->)", re.S)


def read_block(page, name):
    return _block(name).search((DOCS / page).read_text("utf-8"))[0].strip()


def write_block(page, name, text):
    """Print the text, and put it into its block of the page."""
    print(text)
    path = DOCS / page
    rewritten, found = _block(name).subn(lambda _: f"\n{text.strip()}\n\n", path.read_text("utf-8"))
    if found != 1:
        raise SystemExit(f"docs/{page} needs one block <!-- {name} --> … <!-- /{name} -->")
    path.write_text(rewritten, "utf-8")


def write_blocks(blocks):
    for (page, name), text in blocks.items():
        write_block(page, name, text)


def machine():
    system = f"{platform.system()} {platform.machine()}"
    return f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"
