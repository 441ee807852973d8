"""Serving EDICTOR and one document to the user's own browser, and to nobody else."""

import json
import mimetypes
import os
import re
import secrets
import sys
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote

from numerals.edit.document import Document, Outcome
from numerals.errors import InputError, Severity
from numerals.extras import require_extra
from numerals.limits import MAX_FILE_BYTES

_HOST = "127.0.0.1"
_APP_FOLDERS = ("css", "fonts", "help", "img", "js", "panels", "plugouts")
_SCRIPT = "numerals.js"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "form-action 'self'; frame-ancestors 'self'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def open_editor(
    file: str | os.PathLike[str],
    *,
    port: int = 0,
    on_save: Callable[[Outcome], object] = lambda outcome: None,
) -> "Editor":
    """A server for one table. Open its `url`, and call `serve_forever()` inside a `with` block."""
    document = Document(Path(file))
    files = _edictor_files()
    try:
        return Editor(document, files, port, on_save)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on port {port} ({error}); choose another") from None


class Editor(ThreadingHTTPServer):
    def __init__(
        self,
        document: Document,
        files: dict[str, Path],
        port: int,
        on_save: Callable[[Outcome], object],
    ) -> None:
        self.document, self.files, self.on_save = document, files, on_save
        # Other accounts on this computer reach 127.0.0.1 too, but do not know this.
        self.secret = secrets.token_hex(16)
        self.table = re.sub(r"[^A-Za-z0-9_-]+", "_", document.path.stem) + ".tsv"
        super().__init__((_HOST, port), _Handler)

    @property
    def url(self) -> str:
        return f"http://{_HOST}:{self.server_port}/{self.secret}/edictor.html?file={self.table}"

    def server_close(self) -> None:
        with self.document.saving:
            super().server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Editor
    timeout = 60

    def do_GET(self) -> None:
        secret, _, name = unquote(self.path.partition("?")[0]).removeprefix("/").partition("/")
        length = self.headers.get("Content-Length", "0")
        if not self._is_own() or not secrets.compare_digest(
            secret.encode(), self.server.secret.encode()
        ):
            self._send("Open the address that `numerals edit` printed.", HTTPStatus.FORBIDDEN)
        elif not re.fullmatch(r"[0-9]{1,12}", length) or int(length) > MAX_FILE_BYTES:
            self._send("The table is too large; split it.", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        elif len(body := self.rfile.read(int(length))) == int(length):
            # Rows missing from half a request must not count as deleted.
            self._answer(name, body)

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _is_own(self) -> bool:
        host = self.headers.get("Host")
        return (
            host in [f"{name}:{self.server.server_port}" for name in (_HOST, "localhost")]
            and self.headers.get("Origin") in (None, f"http://{host}")
            and self.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        )

    def _answer(self, name: str, body: bytes) -> None:
        editor = self.server
        if name == "download.py" and self.command == "POST":
            self._save(parse_qs(body.decode("ascii", "replace")).get("data", [""])[0])
        elif name == f"data/{editor.table}":
            try:
                self._send(editor.document.working_copy())
            except (InputError, OSError) as error:
                self._send(str(error), HTTPStatus.CONFLICT)
        elif name == "data/filelist.csv":
            self._send(editor.table)
        elif name == "check.py":
            self._send("python")
        elif name in editor.files:
            content = editor.files[name].read_bytes()
            if name == "edictor.html":
                script = f'<script src="{_SCRIPT}"></script></body>'
                content = content.replace(b"</body>", script.encode())
            kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
            self._send(content, kind=kind or "application/octet-stream")
        elif name.startswith("css/images/"):
            self._send("")  # EDICTOR's styles name pictures that it does not ship.
        else:
            self._send("No such page.", HTTPStatus.NOT_FOUND)

    def _save(self, text: str) -> None:
        outcome = self.server.document.save(text)
        self.server.on_save(outcome)
        file = str(self.server.document.path)
        answer = {
            "status": "success" if outcome.complete else "failed",
            "message": outcome.message,
            "findings": [
                f"{outcome.labels.get(f.line, '') if f.file == file else f.file} (line {f.line}), "
                f"{f.column}: {f.message} [{f.code}]"
                for f in sorted(outcome.findings, key=lambda f: f.severity != Severity.ERROR)
            ],
        }
        self._send(json.dumps(answer), kind="application/json")

    def _send(
        self, content: str | bytes, status: HTTPStatus = HTTPStatus.OK, kind: str = "text/plain"
    ) -> None:
        body = content.encode() if isinstance(content, str) else content
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _edictor_files() -> dict[str, Path]:
    """All that is served from disk. A request only ever picks from this list."""
    require_extra("edit", "the editor")
    app = Path(str(distribution("edictor").locate_file("edictor/app")))
    paths = [app / "edictor.html", *(p for name in _APP_FOLDERS for p in (app / name).rglob("*"))]
    files = {path.relative_to(app).as_posix(): path for path in paths if path.is_file()}
    return files | {_SCRIPT: Path(__file__).with_name(_SCRIPT)}
