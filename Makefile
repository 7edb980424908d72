PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test site lint bench

serve: .venv/has-all
	$(BIN)/nnspec check
	$(BIN)/mkdocs serve

test: .venv/has-test
	$(BIN)/pytest

site: .venv/has-all
	$(BIN)/mkdocs build --strict

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# For example: make bench ARGS="ranges --acas-xu path/to/networks"
bench: .venv/has-bench
	$(BIN)/python tests/benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
