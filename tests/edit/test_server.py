import http.client
import signal
import subprocess
import sys
import threading
from urllib.parse import urlencode, urlsplit

import pytest

from numerals.edit.server import open_editor

pytest.importorskip("edictor")

TABLE = (
    "# kept\r\n"
    "ID\tDOCULECT\tCONCEPT\tFORM\tTOKENS\tMORPHEMES\tCOGIDS\tALIGNMENT\tNotes\r\n"
    '4\tX\tone\tp\'i\tp  i\tone\t1\tp i\t"say ""<img src=x onerror=alert(1)>"" &amp; \\n"\r\n'
    "2\tX\ttwo\tba\tb a\ttwo\t2\r\n"
    "3\tX\tthree\tbapi\tb a + p i\ttwo one\t2 1\tb a + p i\t\r\n"
)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "private.tsv").write_text("private")
    (path := tmp_path / "my wörds.tsv").write_bytes(TABLE.encode())
    return path


@pytest.fixture
def editor(file):
    with open_editor(file) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def ask(editor, path, body=None, **headers):
    connection = http.client.HTTPConnection(*editor.server_address)
    connection.request("POST" if body else "GET", path, body, headers)
    answer = connection.getresponse()
    return answer.status, answer.read().decode()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_foreign_requests_neither_read_nor_write(editor, file, headers):
    assert editor.server_address[0] == "127.0.0.1"
    table, save = (f"/{editor.secret}/{name}" for name in (f"data/{editor.table}", "download.py"))
    body = urlencode({"data": ask(editor, table)[1].replace("bapi", "bapu")})
    assert ask(editor, table, **headers)[0] == ask(editor, save, body, **headers)[0] == 403
    assert file.read_bytes() == TABLE.encode()
    assert "success" in ask(editor, save, body)[1]
    assert b"bapu" in file.read_bytes()


def test_no_other_file_is_served(editor, file, monkeypatch):
    monkeypatch.chdir(file.parent)
    for name in ("", "data/private.tsv", f"data/{file.parent}/private.tsv", "js/../../util.py"):
        assert ask(editor, f"/{editor.secret}/{name}")[0] == 404
    assert ask(editor, f"/data/{editor.table}")[0] == 403


def test_the_command_names_what_it_cannot_open(cli, editor, file):
    (workbook := file.with_suffix(".xlsx")).touch()
    for words, remedy in [
        ([workbook], "TSV or CSV"),
        ([file.parent], "name one table"),
        ([file, "--port", editor.server_port], "choose another"),
    ]:
        status, _, message = cli("numerals", "edit", *words)
        assert status == 2 and remedy in message


def type_into(page, key, column, text):
    page.click(f"#L_{key} td.{column}", position={"x": 2, "y": 2})
    page.fill("input.cellinput", text)


def answer(page):
    message = page.inner_text("#fake")
    page.click("#fake .okbutton")
    return message


def test_an_edit_in_edictor_is_the_only_change(page, file):
    code = "from numerals.cli.main import numerals; raise SystemExit(numerals())"
    command = [sys.executable, "-c", code, "edit", file, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page.goto(url := process.stdout.readline().strip())
            assert page.locator("td.CONCEPT").all_inner_texts() == ["one", "two", "three"]
            assert page.is_visible("#HEAD_MORPHEMES") and page.is_visible("#HEAD_COGIDS")
            # Entering a cell and leaving it makes EDICTOR rewrite it from the page.
            for column in ("NOTE", "FORM"):
                page.click(f"#L_4 td.{column}")
            page.click("#save-python")
            assert "No edits" in answer(page)
            assert file.read_bytes() == TABLE.encode()

            type_into(page, 3, "TOKENS", "b A + p i")
            page.keyboard.press("Enter")
            page.click("#save-python")
            assert "underlying-conflict" in answer(page)
            assert file.read_bytes() == TABLE.replace("bapi\tb a", "bapi\tb A").encode()
        finally:
            process.send_signal(signal.SIGINT)
        assert "underlying-conflict" in process.stdout.read()
    assert process.returncode == 0
    assert page.errors == []
    assert {urlsplit(request).netloc for request in page.requests} == {urlsplit(url).netloc}


def test_control_s_saves_a_new_row_and_the_cell_being_typed(page, editor, file):
    page.goto(editor.url)
    page.click("#L_2 td.ID")
    page.click("text=ADD ROW AFTER")
    page.click("#editmode >> text=SUBMIT")
    type_into(page, 5, "FORM", "bo")
    page.keyboard.press("Control+s")
    assert "1 row added" in answer(page)
    added = TABLE.replace("two\t2\r\n", "two\t2\r\n5\tX\ttwo\tbo\t\t\t\t\t\r\n")
    assert file.read_bytes() == added.encode()
    page.reload()
    assert page.inner_text("#L_5 td.FORM") == "bo"
    assert page.errors == []
