PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench docs

demo: .venv/.has-app
	$(BIN)/woundbook demo
	@echo 'To type `woundbook` as above, first run: . $(BIN)/activate'

test: .venv/.has-test
	$(BIN)/python -m pytest -n auto

lint: .venv/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/.has-bench
	$(BIN)/python -m benchmarks.run

# Rewrites the output shown in the README and docs/ from the program itself.
docs: .venv/.has-test
	$(BIN)/python -m tests.manual

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.has-app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
