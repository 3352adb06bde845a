PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test lint docs

demo: $(VENV)/installed
	$(BIN)/holdem-audit check sample_histories/legal sample_histories/formats
	@echo "Each of the next samples breaks one rule on purpose, so check must exit 1."
	$(BIN)/holdem-audit check sample_histories/illegal --rules sample_histories/house-rules.toml; test $$? -eq 1
	$(BIN)/holdem-audit export sample_histories/legal sample_histories/formats sample_histories/illegal -o build/demo

test: $(VENV)/installed-dev
	$(BIN)/python -m pytest -q -n auto

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites the rule reference from its table on.
docs: $(VENV)/installed
	{ sed '/^| Rule | Severity/,$$d' docs/reference/rules.md; $(BIN)/holdem-audit rules --format markdown; } > docs/rules.tmp
	mv docs/rules.tmp docs/reference/rules.md

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $(VENV)/installed $@
