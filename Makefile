PYTHON ?= python3
BIN := .venv/bin
TOO_OLD := nnspec needs Python 3.11 or later, and this is %s. Name a newer one: make PYTHON=python3.12
CHECK_VERSION := import sys; sys.exit(0 if sys.version_info >= (3, 11) else "$(TOO_OLD)" % sys.version.split()[0])

.PHONY: serve test site lint bench

serve: .venv/has-site
	$(BIN)/nnspec check
	$(BIN)/mkdocs serve

test: .venv/has-test
	$(BIN)/pytest -n auto --dist worksteal

site: .venv/has-site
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
	@$(PYTHON) -c '$(CHECK_VERSION)'
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

# The site needs `fit` for one figure, but neither `files` nor `runtime`.
.venv/has-site: EXTRAS = docs,fit
EXTRAS = $*

# --no-compile saves a quarter of the space: Python then compiles only the modules that are used.
.venv/has-%: pyproject.toml | $(BIN)/python
	@$(BIN)/python -c '$(CHECK_VERSION)' || { echo "Delete .venv first: it was made with that Python."; exit 1; }
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[$(EXTRAS)]"
	@touch $@
