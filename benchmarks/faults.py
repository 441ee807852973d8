"""Plant faults at random in annotated data, and count those reported on their own line.

python benchmarks/faults.py DATA [--trials N] [--seed N]
"""

import argparse
import random
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from numerals.checks import check, errors
from numerals.io.corpus import load
from numerals.io.locate import locate
from numerals.io.output import write_table

DATASETS = ("cosinus-paper", "cosinus-99")
WORD = ("VALUE", "FORM", "TOKENS", "MORPHEMES", "COGIDS", "ALIGNMENT")
LAYERS = {"TOKENS": " + ", "MORPHEMES": " ", "COGIDS": " "}
ARITHMETIC = {"wrong-sum", "series-break"}
FAULTS = {}


def fault(name, *codes):
    """A fault edits the rows, and returns those that should be reported, or None if it cannot."""

    def register(plant):
        FAULTS[name] = plant, set(codes)
        return plant

    return register


def morphs(row):
    layers = [" ".join(row[name].split()).split(glue) for name, glue in LAYERS.items()]
    return list(zip(*layers, strict=True))


def set_morphs(row, new):
    for (name, glue), layer in zip(LAYERS.items(), zip(*new, strict=True), strict=True):
        row[name] = glue.join(layer)
    row["ALIGNMENT"] = ""


def digits(rows):
    """The morpheme of each simple word below ten, by ID."""
    simple = (morphs(row) for row in rows if row["#number"] < 10)
    return {found[0][2]: found[0] for found in simple if len(found) == 1}


def another(rng, rows, row):
    return rng.choice([other for other in rows if other["#number"] != row["#number"]])


@fault("another number's word, copied", "same-form", *ARITHMETIC)
def copied(rng, rows, row):
    other = another(rng, rows, row)
    row.update({name: other.get(name, "") for name in WORD})
    return [row]


@fault("another number's word, moved", *ARITHMETIC)
def moved(rng, rows, row):
    other = another(rng, rows, row)
    row.update({name: other.get(name, "") for name in WORD})
    rows.remove(other)
    return [row]


@fault("two words swapped", *ARITHMETIC)
def swapped(rng, rows, row):
    other = another(rng, rows, row)
    for name in WORD:
        row[name], other[name] = other.get(name, ""), row.get(name, "")
    return [row, other]


@fault("a wrong digit in a word", *ARITHMETIC)
def wrong_digit(rng, rows, row):
    known, parts = digits(rows), morphs(row)
    places = [place for place, part in enumerate(parts) if part[2] in known]
    if len(parts) < 2 or len(known) < 2 or not places:
        return None
    place = rng.choice(places)
    parts[place] = rng.choice([part for part in known.values() if part[2] != parts[place][2]])
    set_morphs(row, parts)
    return [row]


@fault("a wrong digit in three words alike", *ARITHMETIC)
def wrong_alike(rng, rows, row):
    known = digits(rows)
    decade = [other for other in rows if other["#number"] // 10 == row["#number"] // 10]
    shared = [part[2] for part in morphs(row) if part[2] in known]
    shared = [c for c in shared if all(c in other["COGIDS"].split() for other in decade)]
    if not shared or len(known) < 2 or len(decade) < 3:
        return None
    wrong = rng.choice([part for part in known.values() if part[2] != shared[0]])
    chosen = rng.sample(decade, 3)
    for other in chosen:
        parts = morphs(other)
        parts[[part[2] for part in parts].index(shared[0])] = wrong
        set_morphs(other, parts)
    return chosen


@fault("a digit left out", *ARITHMETIC)
def digit_dropped(rng, rows, row):
    known, parts = digits(rows), morphs(row)
    # Without its "one", "one ten" is still ten.
    ones = {part[2] for other in rows if other["#number"] == 1 for part in morphs(other)}
    places = [place for place, part in enumerate(parts) if part[2] in known.keys() - ones]
    if len(parts) < 2 or not places:
        return None
    del parts[rng.choice(places)]
    set_morphs(row, parts)
    return [row]


@fault("a repeated row", "repeated-row")
def repeated(rng, rows, row):
    rows.append(dict(row))
    return rows[-1:]


@fault("a missing number", "gap")
def missing(rng, rows, row):
    following = [other for other in rows if other["#number"] == row["#number"] + 1]
    rows[:] = [other for other in rows if other["#number"] != row["#number"]]
    return following[:1]


def in_a_sound(name, code, edit):
    @fault(name, code)
    def plant(rng, rows, row):
        tokens = row["TOKENS"].split()
        place = rng.choice([place for place, token in enumerate(tokens) if token != "+"])
        if (edited := edit(rng, tokens[place])) == tokens[place]:
            return None
        row["TOKENS"] = " ".join([*tokens[:place], edited, *tokens[place + 1 :]])
        return [row]


def at_a_boundary(name, code, *spellings):
    @fault(name, code)
    def plant(rng, rows, row):
        if " + " not in row["TOKENS"]:
            return None
        row["TOKENS"] = row["TOKENS"].replace(" + ", rng.choice(spellings), 1)
        return [row]


CYRILLIC = str.maketrans("aeopcxəː", "аеорсхǝ:")
in_a_sound("two slashes", "double-slash", lambda rng, sound: f"{sound}/a/e")
in_a_sound("-/-", "double-gap", lambda rng, sound: f"{sound} -/-")
in_a_sound("a bare -", "bare-gap", lambda rng, sound: f"{sound} -")
in_a_sound("a lookalike", "lookalike", lambda rng, sound: sound.translate(CYRILLIC))
in_a_sound("no sound", "unknown-sound", lambda rng, _: rng.choice(["sch", "Q", "xyz", "@", "7"]))
at_a_boundary("a doubled +", "empty-morpheme", " + + ")
at_a_boundary("a glued +", "glued-boundary", "+ ", " +", "+")
at_a_boundary("_ as a boundary", "underscore-boundary", " _ ")


@fault("a leading or trailing +", "empty-morpheme")
def loose_boundary(rng, rows, row):
    row["TOKENS"] = rng.choice(["+ {}", "{} +"]).format(row["TOKENS"])
    return [row]


@fault("an ID or gloss too many", "count-mismatch")
def miscounted(rng, rows, row):
    row[rng.choice(["COGIDS", "MORPHEMES"])] += " 7"
    return [row]


def in_a_morph(name, codes, edit):
    """These faults are contradictions, so they need a morpheme that another row has too."""

    @fault(name, *codes)
    def plant(rng, rows, row):
        parts = morphs(row)
        place = rng.randrange(len(parts))
        others = [part for other in rows if other is not row for part in morphs(other)]
        if parts[place][2] == "0" or parts[place][2] not in {part[2] for part in others}:
            return None
        foreign = rng.choice([part for part in others if part[2] not in (parts[place][2], "0")])
        parts[place] = edit(*parts[place], foreign)
        set_morphs(row, parts)
        return [row]


CONFLICTS = ("underlying-conflict", "gloss-conflict")
in_a_morph("another underlying form", CONFLICTS, lambda t, g, c, _: (f"{t} a", g, c))
in_a_morph("another gloss", CONFLICTS, lambda t, g, c, _: (t, f"{g}x", c))
in_a_morph("another morpheme's ID", CONFLICTS, lambda t, g, c, other: (t, g, other[2]))
in_a_morph("a gloss under a new ID", ["gloss-split"], lambda t, g, c, _: (t, g, "999"))
in_a_morph("a form under a new ID", ["form-split"], lambda t, g, c, _: (t, "new", "999"))
in_a_morph("a form that never surfaces", ["never-surfaces"], lambda t, *_: (f"{t} -/q", "x", "999"))


@fault("a stale alignment", "stale-alignment")
def stale(rng, rows, row):
    row["ALIGNMENT"] = another(rng, rows, row)["TOKENS"]
    return [row]


@fault("a mistyped source", "unknown-source")
def mistyped_source(rng, rows, row):
    if not row.get("SOURCE"):
        return None
    row["SOURCE"] = row["SOURCE"][0].swapcase() + row["SOURCE"][1:]
    return [row]


@fault("a mistyped concept", "unknown-concept", "number-conflict")
def mistyped_concept(rng, rows, row):
    row["CONCEPT"] = row["CONCEPT"][:2] + "u" + row["CONCEPT"][2:]
    return [row]


@fault("a spreadsheet's damage", "spreadsheet-damage")
def damaged(rng, rows, row):
    cells = [("TOKENS", "#NAME?"), ("COGIDS", "2-Jan"), ("COGIDS", "10.1"), ("COGIDS", "1/2/2003")]
    row.update([rng.choice(cells)])
    return [row]


def trials(dataset, count, seed):
    """Yield the fault, the language, and for each planted row whether it was reported."""
    rng = random.Random(seed)
    corpus, files = load(dataset), locate(Path(dataset))
    flagged = {(finding.file, finding.line) for finding in check(corpus)}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(files.etc, Path(folder, "etc"), copy_function=shutil.copyfile)
        Path(folder, "etc").chmod(0o700)
        shutil.copyfile(files.bibliography, Path(folder, "etc", "sources.bib"))
        for name, (plant, codes) in FAULTS.items():
            done = 0
            while done < count:
                system = rng.choice(corpus.systems)
                rows = [
                    {key: numeral.row[key] for key in numeral.row.header.positions}
                    | {"#number": numeral.number, "#line": numeral.row.line}
                    for numeral in system.numerals
                ]
                place = rng.randrange(len(rows))
                row = system.numerals[place].row
                if (row.header.file, row.line) in flagged:
                    continue
                if planted := plant(rng, rows, rows[place]):
                    done += 1
                    lines = _reported_lines(Path(folder, "raw", "list.tsv"), rows, codes)
                    for row in planted:
                        line = next(n for n, other in enumerate(rows, 2) if other is row)
                        yield name, system.language.id, line in lines


def _reported_lines(path, rows, codes):
    columns = list(dict.fromkeys(key for row in rows for key in row if key[0] != "#"))
    write_table(path, columns, [[row.get(key, "") for key in columns] for row in rows])
    return {finding.line for finding in check(path) if finding.code in codes}


def rates(data, count, seed):
    planted, found = Counter(), Counter()
    for dataset in DATASETS:
        for name, _, reported in trials(data / dataset, count, seed):
            for key in (name, "all faults"):
                planted[key] += 1
                found[key] += reported
    share = {name: found[name] / planted[name] for name in planted}
    missed = [f"{name} ({share[name]:.1%})" for name in FAULTS if share[name] < 1]
    return (
        f"Of {planted['all faults']:,} faulty rows, {share['all faults']:.1%} are found. "
        f"{len(FAULTS) - len(missed)} kinds are always found, and these mostly: "
        f"{'; '.join(missed)}."
    )


def as_published(folder):
    corpus = load(folder)
    findings = check(corpus)
    codes = Counter(finding.code for finding in check(corpus, cannot_tell=True))
    counts = ", ".join(f"{count} `{code}`" for code, count in sorted(codes.items()))
    rows = sum(1 for _ in corpus.numerals())
    return f"- `{folder.name}`, {rows:,} rows: {len(errors(findings))} errors; {counts}."


def blocks(data):
    return {"published": "\n".join(as_published(data / dataset) for dataset in DATASETS)}


def main():
    from pages import write_block, write_blocks

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"the folder that holds {' and '.join(DATASETS)}")
    parser.add_argument("--trials", type=int, default=200, help="for each fault and dataset")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    write_blocks(blocks(args.data))
    write_block("faults", rates(args.data, args.trials, args.seed))


if __name__ == "__main__":
    main()
