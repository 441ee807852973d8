"""Each command and its Python call, on two sizes: `python benchmarks/commands.py DATA`.

Needs the `bench` extra. Takes about two minutes.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from commands_other import other_commands
from pages import machine, write_block
from timing import NUMERALS, NUMERALS_BENCH, first_run, measure, wall_seconds

import numerals
from numerals.io.output import write_table
from numerals.mbl.inflection import EXAMPLE, Inflector, read_entries
from numerals.tables import Table, render

ANNOTATED, BARE = "annotated", "bare"


def jobs(out):
    """Each command's name, input, words and Python call."""
    file, folder = ["--out", out / "out.tsv", "--force"], out / "folder"
    return {
        "check": (ANNOTATED, [NUMERALS, "check"], numerals.check),
        "stats": (ANNOTATED, [NUMERALS, "stats"], numerals.stats),
        "build": (
            ANNOTATED,
            [NUMERALS, "build", "--out", folder],
            lambda p: numerals.build(p, folder),
        ),
        "bench run": (ANNOTATED, [NUMERALS_BENCH, "run"], numerals.benchmark),
        "annotate": (BARE, [NUMERALS, "annotate", *file], numerals.annotate),
        "typology": (BARE, [NUMERALS, "typology"], numerals.describe),
        "grammar": (
            BARE,
            [NUMERALS, "grammar"],
            lambda p: list(map(str, numerals.learn(p).values())),
        ),
        "say": (
            BARE,
            [NUMERALS, "say", "--numbers", "1-99"],
            lambda p: [list(map(g.spellout, range(1, 100))) for g in numerals.learn(p).values()],
        ),
        "predict": (BARE, [NUMERALS, "predict", "--numbers", "1-99", *file], numerals.predict),
        "report": (
            ANNOTATED,
            [NUMERALS, "report", "--out", out / "site"],
            lambda p: numerals.write_report(p, out / "site"),
        ),
    }


def bare(tables, path):
    """Only the words for 1-30 and the tens, so that there is something to predict."""
    rows = [
        [numeral.row["DOCULECT"], numeral.number, " ".join(annotation.sounds("surface"))]
        for system in numerals.load(tables).systems
        for numeral, annotation in system.annotated
        if numeral.number <= 30 or numeral.number % 10 == 0
    ]
    write_table(path, ["DOCULECT", "NUMBER", "TOKENS"], rows)
    return path


def inflect(pairs):
    return Inflector().fit(read_entries(pairs)).inflect("spling")


def on_two_sizes(words, call, small, large):
    """Only a second call from Python is timed, as the first imports."""
    row = [first_run(*words, small).seconds, measure(*words, small).seconds]
    call(small)
    row.append(wall_seconds(partial(call, small)))
    cost = min(measure(*words, large), measure(*words, large))
    return [*row, cost.seconds, wall_seconds(partial(call, large)), cost.megabytes]


def main(data):
    german, cosinus = data / "cosinus-99" / "raw" / "done" / "german.tsv", data / "cosinus-99"
    with tempfile.TemporaryDirectory() as name:
        out = Path(name)
        one = {ANNOTATED: german, BARE: bare(german, out / "one.tsv")}
        many = {ANNOTATED: cosinus, BARE: bare(cosinus, out / "many.tsv")}
        rows = [
            [command, *on_two_sizes(words, call, one[kind], many[kind])]
            for command, (kind, words, call) in jobs(out).items()
        ]
        rows += other_commands(german, cosinus, out)
    nouns = data / "inflection" / "deu_plural.tsv"
    words = [NUMERALS, "inflect", "spling", "--pairs"]
    rows.append(["inflect", *on_two_sizes(words, inflect, EXAMPLE, nouns)])
    helps = {
        program: min(measure(NUMERALS.with_name(program), "--help").seconds for _ in range(5))
        for program in ("numerals", "cldf")
    }
    notes = [
        f"numerals --help takes {helps['numerals']:.2f} s, and cldf --help of pycldf "
        f"{helps['cldf']:.2f} s.",
        f"{machine()}.",
    ]
    columns = ["seconds", "first run", "later", "Python", "large", "Python", "MB"]
    write_block("commands", render(Table(columns, rows, notes=notes), "markdown"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
