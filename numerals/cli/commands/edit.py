"""Review and correct a table in your browser.

The page asks about the words that settle the most doubt, and learns from each answer. Every edit
is saved at once, after a backup. Stop with Ctrl-C.
"""

import argparse
import threading
from contextlib import suppress
from pathlib import Path

from numerals.cli.options import add_shared, tell


def register(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a TSV, CSV or xlsx table")
    add_shared(parser, "--profile")
    parser.add_argument("--port", type=int, default=0, help="(default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    import webbrowser

    from numerals.review.server import open_editor

    editor = open_editor(
        args.file, port=args.port, profile=args.profile, on_save=lambda saved: tell(saved.message)
    )
    with suppress(KeyboardInterrupt), editor:
        print(editor.url, flush=True)
        tell(f"Editing {args.file}; stop with Ctrl-C.")
        if not args.no_browser:
            # Starting some browsers blocks until they close.
            threading.Thread(target=webbrowser.open, args=[editor.url], daemon=True).start()
        editor.serve_forever()
    return 0
