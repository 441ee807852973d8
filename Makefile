PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow lint

# Build the sample, check it, and score the segmenters on it.
run: .venv/.installed
	$(BIN)/cldfbench makecldf numerals
	$(BIN)/cldfbench check numerals
	$(BIN)/numerals-bench run

test: .venv/.installed-test
	$(BIN)/pytest -n auto -m "not slow"

# The tests that need published data, a browser or LaTeX.
test-slow: .venv/.installed-test
	$(BIN)/pytest -n auto -m slow

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.installed-%: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@ .venv/.installed
