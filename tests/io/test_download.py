"""Fetching, from a server on the loopback address."""

import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from numerals.io.download import RELEASES

COMMIT = RELEASES["cosinus-paper"].commit


def archive(commit):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as files:
        files.writestr(f"cosinus-{commit}/", "")
        files.writestr(
            f"cosinus-{commit}/raw/done/toy.tsv", "DOCULECT\tNUMBER\tTOKENS\nToy\t2\ta + a\n"
        )
        files.writestr(f"cosinus-{commit}/etc/languages.csv", "ID\nToy\n")
        files.writestr(f"cosinus-{commit}/setup.py", "")
    return packed.getvalue()


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        _, kind, name = self.path.split("/")
        body = archive("0" * 40 if kind == "other" else name.removesuffix(".zip"))
        self.send_response(404 if kind == "missing" else 200)
        if kind != "unmeasured":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:-40] if kind in ("broken", "unmeasured") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("name", RELEASES)
def test_a_fetched_folder_is_read_by_commands(cli, mirror, tmp_path, name):
    status, out, _ = cli("numerals", "fetch", name, "--mirror", f"{mirror}/whole")
    assert status == 0
    assert all(text in out for text in ("Rubehn", "CC BY 4.0", RELEASES[name].commit))
    assert not (tmp_path / name / "setup.py").exists()
    assert json.loads(cli("numerals", "stats", name, "--format", "json")[1])[0]["length"] == 2
    # A second call needs no server.
    assert cli("numerals", "fetch", name, "--mirror", f"{mirror}/missing")[:2] == (0, out)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [("broken", "broke off"), ("unmeasured", "zip"), ("missing", "404"), ("other", COMMIT)],
)
def test_a_failed_transfer_leaves_nothing(cli, mirror, tmp_path, kind, cause):
    status, out, message = cli("numerals", "fetch", "cosinus-paper", "--mirror", f"{mirror}/{kind}")
    assert (status, out) == (2, "")
    assert cause in message.partition("failed")[2]
    assert not list(tmp_path.iterdir())


def test_a_folder_in_use_is_left_alone(cli, mirror, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    status, _, message = cli(
        "numerals", "fetch", "cosinus", "--out", ".", "--mirror", f"{mirror}/whole"
    )
    assert status == 2
    assert "exists already" in message
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
