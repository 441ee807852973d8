import re
import shlex
import subprocess
import sys
from pathlib import Path

import openpyxl
import pycldf
import pytest

from numerals.checks import check
from numerals.errors import InputError
from numerals.io.corpus import load
from numerals.scaffold import init

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")


def forms_in(block):
    found = re.findall(r"(\d+) ([a-z]+(?: [a-z]+)*)", block)
    return [form for _, form in sorted(found, key=lambda item: int(item[0]))]


def fill_in(path, forms):
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        for line, form in enumerate(forms, 2):
            book.active.cell(line, 5, form)
        book.save(path)
    else:
        header, *rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
        rows = [[*row[:4], form, *row[5:]] for row, form in zip(rows, forms, strict=True)]
        path.write_text("".join("\t".join(row) + "\n" for row in [header, *rows]), "utf-8")


@pytest.mark.parametrize("sheet", ["tsv", "xlsx"])
def test_the_tutorial(tmp_path, monkeypatch, cli, sheet):
    monkeypatch.chdir(tmp_path)
    page = TUTORIAL.replace(".tsv", f".{sheet}")
    printed = ""
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", page, re.S):
        if kind == "text":
            fill_in(next(Path().glob("*/raw/*")), forms_in(block))
            continue
        for line in block.splitlines():
            if not line.startswith("$ "):
                assert " ".join(line.split()) in " ".join(printed.split())
                continue
            program, *words = shlex.split(line[2:])
            if program == "cldfbench":
                command = [Path(sys.executable).with_name(program), *words]
                done = subprocess.run(command, capture_output=True, text=True, check=False)
                status, printed = done.returncode, done.stdout + done.stderr
            else:
                more = ["--sheet", sheet] if words[0] == "init" else []
                status, *streams = cli(program, *words, *more)
                printed = "".join(streams)
            assert status == 0, printed
    wordlist = pycldf.Dataset.from_metadata("fieldwork/cldf/cldf-metadata.json")
    assert wordlist.validate()
    forms = {form["Parameter_ID"]: form for form in wordlist["FormTable"]}
    assert len(forms) == 30
    assert forms["23"]["Surface_Form"] == "d u a + p u l u h + t i g a"


def test_a_new_dataset_has_a_sheet_for_each_language(tmp_path):
    init(tmp_path / "new", ["Cavineña", "Tommo So"], numbers="1-3,100")
    systems = load(tmp_path / "new").systems
    assert [system.language.name for system in systems] == ["Cavineña", "Tommo So"]
    assert [numeral.number for numeral in systems[1].numerals] == [1, 2, 3, 100]
    assert [finding.code for finding in check(tmp_path / "new")] == ["no-word"] * 2


def test_nothing_is_replaced_or_half_written(tmp_path):
    (tmp_path / "metadata.json").write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        init(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "options",
    [{"numbers": "1-999999999"}, {"numbers": "x"}, {"languages": ["a", "A"]}, {"languages": ".."}],
)
def test_wrong_calls_are_refused(tmp_path, options):
    with pytest.raises(InputError):
        init(tmp_path / "new", **options)
    assert not any(tmp_path.iterdir())
