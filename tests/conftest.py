import os
from pathlib import Path

import pytest
from hypothesis import settings

from numerals.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of published data that NUMERALS_DATA names."""
    if not os.environ.get("NUMERALS_DATA"):
        pytest.skip("NUMERALS_DATA names no folder of published data")
    return Path(os.environ["NUMERALS_DATA"]).resolve()


@pytest.fixture
def cli(capsys):
    """Run `cli("numerals", "check", path)` in this process: status, output and messages."""

    def run(program, *words):
        entry = {"numerals": main.numerals, "numerals-bench": main.numerals_bench}[program]
        try:
            status = entry([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run
