"""Imports run one way, in the order of the table in docs/code.md."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = (start + alias.name for alias in node.names)
            yield from (name for name in names if name.startswith("numerals."))


def test_a_package_imports_only_from_those_above_it():
    table = (ROOT / "docs" / "code.md").read_text("utf-8").split("\n\n")[2].splitlines()[2:]
    rank = {
        name: position
        for position, line in enumerate(table)
        for name in re.findall(r"`(\w+)(?:/|\.py)`", line.split("|")[1])
    }
    upward = set()
    for path in (ROOT / "numerals").rglob("*.py"):
        own = path.relative_to(ROOT).parts[1].removesuffix(".py")
        for name in imported(path):
            other = name.split(".")[1]
            if own != "__init__" and rank[other] > rank[own]:
                upward.add((path.name, name))
    assert not upward
