import re
import shlex
from pathlib import Path

import pycldf
import pytest

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")


def fill_in(page, block):
    for number, form in re.findall(r"(\d+) ([a-z]+(?: [a-z]+)*)", block):
        page.type(page.key(NUMBER=number), "FORM", form)


def accept_five(page):
    for _ in range(5):
        word = page.question(language=page.overview()["language"])["word"]
        page.say(word["number"], tokens=word["tokens"])


@pytest.mark.slow
@pytest.mark.parametrize("sheet", ["tsv", "xlsx"])
def test_the_tutorial(tmp_path, monkeypatch, cli, seat, sheet):
    monkeypatch.chdir(tmp_path)
    printed = ""
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL.replace("tsv", sheet), re.S):
        if kind == "text":
            fill_in(seat(next(Path().glob("*/raw/*"))), block)
            continue
        for line in block.splitlines():
            if not line.startswith("$ "):
                assert line in printed
            elif (words := shlex.split(line[2:]))[1] == "edit":
                accept_five(seat(Path(words[2])))
            else:
                status, *streams = cli(*words, *["--sheet", sheet] * (words[1] == "init"))
                printed = "".join(streams)
                assert status == 0, printed
    wordlist = pycldf.Dataset.from_metadata("fieldwork/cldf/cldf-metadata.json")
    assert wordlist.validate()
    forms = {form["Parameter_ID"]: form for form in wordlist["FormTable"]}
    assert len(forms) == 30
    assert forms["23"]["Surface_Form"] == "d u a + p u l u h + t i g a"
    assert Path("site/index.html").is_file()
