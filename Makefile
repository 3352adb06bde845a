PYTHON ?= python3
# .venv has the compiled package, as a user has it. .venv-dev runs the source where it lies.
BIN := .venv/bin
DEV := .venv-dev/bin
BUILD_FILES := pyproject.toml setup.py
# Folders count too, so that a deleted file is noticed.
SOURCE := $(shell find holdem_audit grammar -name __pycache__ -prune -o -print)

.PHONY: demo test test-compiled lint docs

demo: .venv/installed
	$(BIN)/holdem-audit --version
	$(BIN)/holdem-audit check sample_histories/legal sample_histories/formats
	@echo "Each of the next samples breaks one rule on purpose, so check must exit 1."
	$(BIN)/holdem-audit check sample_histories/illegal --rules sample_histories/house-rules.toml; test $$? -eq 1
	$(BIN)/holdem-audit export sample_histories/legal sample_histories/formats sample_histories/illegal -o build/demo

test: .venv-dev/installed
	$(DEV)/python -m pytest -q -n auto $(TESTS)

# PYTHONSAFEPATH keeps the source in this folder from being imported instead.
test-compiled: export PYTHONSAFEPATH := 1
test-compiled: .venv-dev/installed build/compiled/installed
	PYTHONPATH="$(CURDIR)/build/compiled" $(DEV)/holdem-audit --version | grep -F '(compiled)'
	PYTHONPATH="$(CURDIR)/build/compiled" $(DEV)/python -m pytest -q -n auto $(TESTS)

lint: .venv-dev/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

# Rewrites the column reference, and the rule reference from its table on.
docs: .venv-dev/installed
	$(DEV)/python -m holdem_audit.tables.reference > docs/reference/columns.md
	{ sed '/^| Rule | Severity/,$$d' docs/reference/rules.md; $(DEV)/holdem-audit rules --format markdown; } > docs/rules.tmp
	mv docs/rules.tmp docs/reference/rules.md

$(BIN)/python $(DEV)/python:
	$(PYTHON) -m venv $(@:/bin/python=)

.venv/installed: $(BUILD_FILES) $(SOURCE) | $(BIN)/python
	@echo "Installing and compiling, which takes two or three minutes."
	$(BIN)/python -m pip install -q .
	touch $@

.venv-dev/installed: $(BUILD_FILES) | $(DEV)/python
	$(DEV)/python -m pip install -q --no-compile -e ".[dev]"
	touch $@

# It is built from a copy, so that it can run beside the editable install.
build/compiled/installed: $(BUILD_FILES) $(SOURCE) | $(DEV)/python
	rm -rf build/compiled build/source
	mkdir -p build/source
	cp -r $(BUILD_FILES) README.md grammar holdem_audit build/source
	$(DEV)/python -m pip install -q --no-deps --target build/compiled ./build/source
	touch $@
