import argparse
import subprocess
import sys

import pytest

import numerals
from numerals.cli.commands import inflect
from numerals.mbl import settings
from numerals.mbl.exemplars import EXEMPLAR_WEIGHTINGS
from numerals.mbl.inflection import features, notation
from numerals.tables import FORMATS


@pytest.mark.parametrize(
    "words", [[], ["nonsense"], ["stats", "nowhere"], ["stats", "--format", "x"], ["build"]]
)
def test_a_wrong_call_exits_with_2(cli, words):
    status, out, message = cli("numerals", *words)
    assert (status, out) == (2, "")
    assert message


@pytest.mark.parametrize("words", [["--help"], ["stats", "--languages", "Maori"], ["check"]])
def test_light_commands_import_nothing_heavy(words):
    program = (
        "import atexit, sys; from numerals.cli.main import numerals;"
        "atexit.register(lambda: print(*sys.modules)); sys.exit(numerals())"
    )
    run = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, check=True)
    heavy = {"lingpy", "numba", "matplotlib", "cldfbench", "pycldf", "scipy", "sklearn", "joblib"}
    assert not heavy & set(run.stdout.decode().split())


def test_every_public_name_exists():
    assert all(callable(getattr(numerals, n)) for n in numerals.__all__ if n != "__version__")


@pytest.mark.parametrize(
    ("extra", "module", "words"),
    [
        ("glottolog", "pyglottolog", ["build", "--out", "cldf", "--glottolog", "."]),
    ],
)
def test_a_missing_extra_names_its_install_command(cli, table, monkeypatch, extra, module, words):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.chdir((path := table({1: "pa", 2: "ti"})).parent)
    status, _, message = cli("numerals", *words, path)
    assert status == 2 and f'pip install "numerals[{extra}]"' in message


def test_inflect_offers_the_settings_that_the_library_has():
    # The command spells them out, so that --help need not import NumPy.
    inflect.register(parser := argparse.ArgumentParser())
    offered = {action.dest: set(action.choices) for action in parser._actions if action.choices}
    assert offered == {
        "format": set(FORMATS),
        "notation": set(notation.NOTATIONS),
        "alignment": set(features.ALIGNMENTS),
        "padding": set(features.PADDINGS),
        "metric": settings.METRICS.keys() - {"numeric", "ignore"},
        "weighting": set(settings.WEIGHTINGS),
        "decay": set(settings.DECAYS),
        "exemplar_weighting": EXEMPLAR_WEIGHTINGS.keys() - {None},
    }
