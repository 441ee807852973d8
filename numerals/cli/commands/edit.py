"""Edit a table in EDICTOR, in your browser.

Each save changes only the cells that you edited, keeps a backup and runs the checks.
Stop with Ctrl-C.
"""

import argparse
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from numerals.cli.options import tell

if TYPE_CHECKING:
    from numerals.edit.document import Outcome


def register(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a TSV or CSV table")
    parser.add_argument("--port", type=int, default=0, help="(default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    import webbrowser

    from numerals.edit.server import open_editor

    with (
        suppress(KeyboardInterrupt),
        open_editor(args.file, port=args.port, on_save=_show) as editor,
    ):
        print(editor.url, flush=True)
        _show(editor.document.checked(f"Editing {args.file}; stop with Ctrl-C."))
        if not args.no_browser:
            # Starting some browsers blocks until they close.
            threading.Thread(target=webbrowser.open, args=[editor.url], daemon=True).start()
        editor.serve_forever()
    return 0


def _show(outcome: "Outcome") -> None:
    for finding in outcome.findings:
        print(finding, flush=True)
    tell(outcome.message)
