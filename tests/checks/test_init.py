import pytest

from numerals.checks import check
from numerals.errors import InputError
from numerals.io.corpus import load
from numerals.scaffold import init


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
