import http.client
import json
import shlex
from pathlib import Path
from urllib.parse import urlsplit

import pytest


def ask(editor, path, values=None, **headers):
    connection = http.client.HTTPConnection(*editor.server_address)
    body = None if values is None else json.dumps(values)
    path = path if path.startswith("/") else urlsplit(editor.url).path + path
    headers["Content-Type"] = "application/json"
    connection.request("POST" if body else "GET", path, body, headers)
    answer = connection.getresponse()
    return answer.status, answer.read().decode()


EDIT = {"key": 3, "column": "FORM", "was": "bape", "text": "bapu"}


def test_foreign_requests_neither_read_nor_write(serve, annotated):
    saves, before = [], annotated.read_bytes()
    editor = serve(annotated, on_save=saves.append)
    assert editor.server_address[0] == "127.0.0.1"
    for headers in [
        {"Host": "elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ]:
        assert ask(editor, "", **headers)[0] == ask(editor, "call/cell", EDIT, **headers)[0] == 403
    assert ask(editor, "/")[0] == ask(editor, "/guess/call/cell", EDIT)[0] == 403
    assert annotated.read_bytes() == before
    ask(editor, "call/cell", EDIT)
    assert b"bapu" in annotated.read_bytes()
    assert [outcome.message for outcome in saves] == ["Saved: FORM of 3"]


def test_only_the_page_and_its_calls_are_served(serve, annotated):
    editor = serve(annotated)
    assert ask(editor, "")[0] == ask(editor, "main.js")[0] == 200
    assert ask(editor, "../server.py")[0] == ask(editor, "call/_told", {"message": ""})[0] == 404


def test_an_edit_that_is_sent_twice_is_made_once(serve, annotated):
    editor = serve(annotated)
    for _ in range(2):
        assert "variant of 2" in ask(editor, "call/add", {"key": 2, "id": "a"})[1]
    assert annotated.read_bytes().count(b"X\ttwo") == 2


def test_a_file_that_is_gone_is_a_message(serve, annotated):
    editor = serve(annotated)
    annotated.unlink()
    assert "no such file" in json.loads(ask(editor, "call/cell", EDIT)[1])["error"]


@pytest.mark.parametrize("remedy", ["name one table", "choose another", "no such file"])
def test_the_command_names_what_it_cannot_open(cli, serve, annotated, remedy):
    words = {
        "name one table": [annotated.parent],
        "choose another": [annotated, "--port", serve(annotated).server_address[1]],
        "no such file": [annotated.with_name("other.tsv")],
    }[remedy]
    status, _, message = cli("numerals", "edit", *words)
    assert status == 2 and remedy in message


@pytest.mark.parametrize("text", ["NUMBER,Alpha,Beta\n1,pa,ti\n2,papa,titi\n", "1,pa\n2,papa\n"])
def test_a_wide_or_headerless_table_gets_the_command_for_a_draft(cli, seat, tmp_path, text):
    (path := tmp_path / "my list.csv").write_text(text + "3,ko\n")
    status, _, message = cli("numerals", "edit", path)
    command = shlex.split(message.split("`")[1])
    assert (status, cli(*command)[0]) == (2, 0)
    assert seat(Path(command[-1])).overview()["words"] == 3
