import threading

import pytest

from numerals.review.document import Document
from numerals.review.server import open_editor
from numerals.review.sitting import Sitting

ANNOTATED = (
    "# kept\r\n"
    "ID\tDOCULECT\tCONCEPT\tFORM\tTOKENS\tMORPHEMES\tCOGIDS\tALIGNMENT\tNotes\r\n"
    '4\tX\tone\tp\'i\tp  i\tone\t1\tp i\t"say ""<img src=x onerror=alert(1)>"" &amp; \\n"\r\n'
    "2\tX\ttwo\tba\tb a\ttwo\t2\r\n"
    "3\tX\tthree\tbape\tb a + p e/i\ttwo one\t2 1\tb a + p e/i\t\r\n"
)


class Seat(Sitting):
    """The calls of the page, with rows and morphemes looked up as a reader of it would."""

    def __init__(self, path):
        self.document = Document(path)
        super().__init__(self.document, lambda outcome: None)

    def rows(self):
        table = self.table()
        names = [column["key"] for column in table["columns"]]
        return {row["key"]: dict(zip(names, row["cells"], strict=True)) for row in table["rows"]}

    def key(self, **cells):
        return next(key for key, row in self.rows().items() if cells.items() <= row.items())

    def type(self, key, column, text):
        return self.cell(key, column, self.rows()[key].get(column, ""), text)

    def say(self, number, **answer):
        key = self.key(NUMBER=str(number))
        return self.answer(key, self.question(key)["word"]["tokens"], **answer)

    def about(self, underlying):
        language = self.overview()["language"]
        [found] = [m for m in self.morphemes(language) if m["underlying"] == underlying]
        return {"language": language, "cognate": found["id"], "was": underlying}


@pytest.fixture
def seat():
    return Seat


@pytest.fixture
def annotated(tmp_path):
    (path := tmp_path / "my wörds.tsv").write_bytes(ANNOTATED.encode())
    return path


@pytest.fixture
def words(regular):
    return {number: regular[number] for number in range(1, 40)}


@pytest.fixture
def serve():
    editors = []

    def start(path, **options):
        editors.append(editor := open_editor(path, **options))
        threading.Thread(target=editor.serve_forever, args=[0.01]).start()
        return editor

    yield start
    for editor in editors:
        editor.shutdown()
        editor.server_close()
