"""Serving the page and one file to the user's own browser, and to nobody else."""

import mimetypes
import os
import secrets
import socket
import threading
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, jsonify, request
from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from numerals.errors import DataError, InputError
from numerals.io.profile import read_profile
from numerals.review.document import Document
from numerals.review.sitting import Outcome, Sitting

_HOST = "127.0.0.1"
_MOST_BYTES = 10_000_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def open_editor(
    file: str | os.PathLike[str],
    *,
    port: int = 0,
    profile: str | os.PathLike[str] | None = None,
    on_save: Callable[[Outcome], object] = lambda outcome: None,
) -> "Editor":
    """A server for one table. Open its `url`, and call `serve_forever()` inside a `with` block."""
    document = Document(Path(file), read_profile(profile))
    try:
        # Werkzeug would end the process if it could not bind the port itself.
        listener = socket.create_server((_HOST, port))
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on port {port} ({error}); choose another") from None
    with listener:
        return Editor(document, on_save, listener)


class Editor(ThreadedWSGIServer):
    def __init__(
        self, document: Document, on_save: Callable[[Outcome], object], listener: socket.socket
    ) -> None:
        self._document, self._sitting = document, Sitting(document, on_save)
        self._working = threading.Lock()
        self._done: dict[str, Any] = {}
        # Other accounts on this computer reach 127.0.0.1 too, but do not know this.
        self._secret = secrets.token_hex(16)
        port = listener.getsockname()[1]
        self.url = f"http://{_HOST}:{port}/{self._secret}/"
        super().__init__(_HOST, port, self._application(), _Quiet, fd=listener.fileno())

    def server_close(self) -> None:
        with self._working:
            super().server_close()

    def _application(self) -> Flask:
        root = f"/{self._secret}"
        # The registry of Windows may call scripts plain text, which browsers refuse to run.
        mimetypes.add_type("text/javascript", ".js")
        app = Flask(__name__, static_url_path=root)
        app.config["MAX_CONTENT_LENGTH"] = _MOST_BYTES
        app.json.sort_keys = False  # type: ignore[attr-defined]
        app.before_request(self._refuse_strangers)
        app.after_request(_with_headers)
        app.add_url_rule(f"{root}/", "page", lambda: app.send_static_file("index.html"))
        app.add_url_rule(f"{root}/call/<name>", "call", self._call, methods=["POST"])
        return app

    def _refuse_strangers(self) -> None:
        host, secret = request.headers.get("Host"), request.path.split("/")[1]
        if not (
            host in [f"{name}:{self.port}" for name in (_HOST, "localhost")]
            and request.headers.get("Origin") in (None, f"http://{host}")
            and request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
            and secrets.compare_digest(secret.encode(), self._secret.encode())
        ):
            abort(HTTPStatus.FORBIDDEN, "Open the address that `numerals edit` printed.")

    def _call(self, name: str) -> Response:
        """A page that was closed before it heard back sends its edit again, under the same `id`."""
        if name.startswith("_") or not hasattr(Sitting, name):
            abort(HTTPStatus.NOT_FOUND)
        arguments: dict[str, Any] = request.get_json()
        edit = arguments.pop("id", "")
        with self._working:
            try:
                self._document.refresh()
                result = self._done.get(edit) or getattr(self._sitting, name)(**arguments)
            except (InputError, DataError, OSError) as error:
                return jsonify(error=str(error))
            if edit:
                self._done[edit] = {"message": result["message"]}
        return jsonify(result=result)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        pass
