"""Whole output files, compared with those of TiMBL itself."""

import random
import re
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("timbl"), reason="TiMBL is not installed")


def seeds(quick, total):
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(total)]


@pytest.fixture
def compare(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(flags, *names):
        """Both programs must write the same files, by default whichever *.out they choose."""
        written = []
        own = ["--timbl-leak"] if "leave_one_out" in flags and "J" in flags else []
        for ours in (False, True):
            if ours:
                assert cli("numerals", "mbl", *flags.split(), *own)[0] == 0
            else:
                subprocess.run(["timbl", *flags.split()], check=True, capture_output=True)
            paths = [Path(name) for name in names] or sorted(
                [*Path().glob("*.out"), *Path().glob("*.%")]
            )
            # TiMBL lists the class of a left-out item among its neighbours, with a count of 0.
            texts = [re.sub(r"\w+ 0\.00000, |, \w+ 0\.00000", "", p.read_text()) for p in paths]
            written.append({p: text.splitlines() for p, text in zip(paths, texts, strict=True)})
            for path in paths:
                path.unlink()
        assert written[0]
        assert written[1] == written[0]

    return run


def write_items(name, seed, size, separator=",", numbers=(), sizes=(3, 4, 12, 40), extra=0):
    draw, lines = random.Random(f"{name}{seed}"), []
    for _ in range(size):
        values = [draw.randrange(n + extra) for n in sizes]
        label = sum(values[:2]) % 4 if draw.random() < 0.6 else draw.randrange(4)
        width = 2 if separator == "" else 1
        line = separator.join([*(f"{value:0{width}}" for value in values), f"c{label}"])
        lines.append(f"{line} {draw.choice(numbers)}" if numbers else line)
    Path(name).write_text("\n".join(lines) + "\n")


@pytest.mark.slow
@pytest.mark.parametrize(("metric", "weighting"), list(product("OMJSN", range(5))))
def test_a_grid_of_settings(compare, metric, weighting):
    write_items("train", 0, 200)
    write_items("test", 0, 40, extra=1)
    for k, decay in product((1, 4), ("Z", "ID", "ED:2")):
        compare(f"-f train -t test -m{metric} -w {weighting} -k{k} -d{decay} +v db+di")


@pytest.mark.parametrize("seed", seeds(15, 150))
def test_random_data_and_settings(compare, seed):
    pick = random.Random(seed).choice
    sizes = [pick([2, 3, 5, 12, 40]), *(pick([1, 2, 5, 40]) for _ in range(pick([2, 3, 5])))]
    task = pick(
        ["test", "test", "test -s", "leave_one_out", "leave_one_out --sloppy=true", "test -a1"]
    )
    numbers = [0.5, 1, 3.25] if task.endswith("-s") else ()
    write_items("train", seed, pick([15, 60, 300]), numbers=numbers, sizes=sizes)
    write_items("test", seed, 40, numbers=numbers, sizes=sizes, extra=1)
    flags = "+D"
    if "-a1" not in task:
        flags = f"-m{pick('OMJS')}{pick(['', '', ':N1', ':I2', ':N1-2', ':O1,3'])} -k{pick('1137')}"
        flags += f" -d{pick(['Z', 'ID', 'ED:1:2'])} -L{pick('124')} {pick(['', '+x', '+vn'])}"
    compare(f"-f train -t {task} -w{pick('01234')} +v db+di {flags}")


@pytest.mark.parametrize(
    ("separator", "flags"),
    [
        (" ", ""),
        (", ", ""),
        ("\t", "-F Tabbed"),
        ("\t", ""),
        ("", "-F Compact -l 2"),
        (",", "-F ARFF"),
    ],
)
def test_formats(compare, separator, flags):
    for name in ("train", "test"):
        write_items(name, 0, 50, separator)
        if "ARFF" in flags:
            Path(name).write_text("% note\n@relation r\n@data\n" + Path(name).read_text())
    compare(f"-f train -t test +v db+n {flags}")


@pytest.mark.parametrize("flags", ["-G0", "-G1:0.5", "-G2", "-mO:N4 -B 5", "--occurrences=train"])
def test_further_flags(compare, flags):
    write_items("train", 0, 100, numbers=[1, 2, 5] if "occurrences" in flags else ())
    write_items("test", 0, 30)
    compare(f"-f train -t test -k2 +v db+di {flags}")


@pytest.mark.parametrize(
    "flags",
    [
        "+v+f+di",
        "+vf+di+db",
        "+%",
        "+% -o named.out -a1",
        "+% -o named.1.txt -mM -c 5",
        "-p 10 -e 10 -N 4 --clones=2 +H",
        "+w 2 +k3 +mM",
        "-T 1 +vdb+n",
        "-T2 -mM:I3 +%",
        "-T 5",
        "-T3 -t leave_one_out +%",
    ],
)
def test_flags_of_scripts(compare, flags):
    for name, size in (("train", 100), ("test", 30)):
        write_items(name, 0, size)
        Path(name).write_text(Path(name).read_text().replace("\n", ".\n"))
    compare(f"-f train {'-t test' * ('-t ' not in flags)} {flags}")


def test_a_folder_of_data(compare):
    Path("data").mkdir()
    write_items("data/train", 0, 100)
    write_items("data/test", 0, 30)
    compare("-P data -f train -t test", "data/test.IB1.O.gr.k1.out")


def write_words(name, seed, size):
    draw = random.Random(f"{name}{seed}")
    rows = [
        ["".join(draw.choices("abcə"[:kinds], k=draw.randint(1, 6))) for kinds in (2, 3, 4)]
        for _ in range(size)
    ]
    Path(name).write_text("".join(f"{','.join(r)},{r[1][-1]}\n" for r in rows), "utf-8")


@pytest.mark.parametrize("seed", seeds(6, 60))
def test_metrics_on_letters(compare, seed):
    pick = random.Random(seed).choice
    write_words("train", seed, pick([15, 80]))
    write_words("test", seed, 20)
    flags = f"-m{['L', 'DC', 'M:DC2', 'DC:O1', 'L:I1'][seed % 5]} -k{pick('13')} -L{pick('113')}"
    flags += f" -w{pick('012')} -d{pick(['Z', 'ID'])}"
    compare(f"-f train -t {pick(['test', 'test', 'leave_one_out'])} +v db+di {flags}")


@pytest.mark.parametrize("seed", seeds(8, 100))
def test_tribl(compare, seed):
    pick = random.Random(seed).choice
    sizes = [pick([2, 3, 5, 12]) for _ in range(pick([4, 6]))]
    write_items("train", seed, pick([15, 60, 300]), sizes=sizes)
    write_items("test", seed, 40, sizes=sizes, extra=1)
    flags = (
        f"{pick(['-a2 -q1', '-a2 -q2', '-aTRIBL -q3', '-a4'])} -m{pick(['O', 'M', 'J', 'O:N1'])}"
    )
    flags += f" -k{pick('113')} -w{pick('01234')} -d{pick(['Z', 'ID'])} {pick(['', '', '+x'])}"
    # Past the second feature TiMBL has dropped the votes.
    compare(f"-f train -t test +v {'di' if '-q3' in flags else 'db+di'} {flags}")


def test_weights_files(compare):
    write_items("train", 0, 100)
    compare("-f train -t train -o out -mO:I2 -W weights", "weights")
    words = ["-f", "train", "-t", "train", "-o", "out", "-W", "weights"]
    subprocess.run(["timbl", *words], check=True, capture_output=True)
    write_items("test", 0, 30)
    for flags in ("-w weights:x2 -k3", "-w weights", "-w weights:ig -a1"):
        compare(f"-f train -t test +v di {flags}")


def test_cross_validation(compare):
    for name in "abc":
        write_items(name, 0, 40)
    Path("folds").write_text("a\nb\nc\n")
    compare(
        "-f folds -t cross_validate -mM -k3 +v db",
        *(n + end for n in "abc" for end in (".cv", ".cv.%")),
    )


def test_a_file_of_options(compare):
    write_items("train", 0, 100)
    write_items("test", 0, 30)
    Path("lines").write_text("-t test -k3 -dID +vdb\n-t test -mJ -k2\n-t test -v db\n")
    with Path("lines").open("a") as lines:
        lines.write("-t test -k4 +%\n-t test -o it's\\new.out\n")
    compare("-f train -t @lines -mM +v di")


def test_linear_decay_agrees_until_the_first_tie(compare):
    write_items("train", 0, 200)
    write_items("test", 0, 1)
    compare("-f train -t test -mM -k5 -dIL +v db")


def test_scores_by_class(compare, cli):
    write_items("train", 0, 200)
    write_items("test", 0, 80)
    words = ["-f", "train", "-t", "test", "+v", "cs+cm"]
    theirs = subprocess.run(["timbl", *words], check=True, capture_output=True, text=True).stdout
    ours = cli("numerals", "mbl", *words)[1]
    tables = [re.findall(r"^.*(?:\||av:).*$", text, re.M) for text in (ours, theirs)]
    assert len(tables[0]) == 14
    assert [line.split() for line in tables[0]] == [line.split() for line in tables[1]]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nld7", "deu7"])
@pytest.mark.parametrize(
    "flags", ["", "-mM -k5 -dID", "-mS -w0 -k3", "-a1 +D", "-a2 -q2", "-a4", "-mL", "-mDC"]
)
def test_published_lexicons(compare, shared_data, name, flags):
    for part in ("train", "test"):
        shutil.copy(shared_data / "inflection" / f"{name}.{part}", part)
    compare(f"-f train -t test +v db+di {flags}")
