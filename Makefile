PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --disable-pip-version-check --constraint constraints.txt

.PHONY: demo run test test-postgresql bench check setup pins

demo: setup
	$(BIN)/clozebot quiz bot/demo/sample.txt --count 5
	$(BIN)/clozebot demo

run: .venv/installed
	$(BIN)/clozebot setup --judge
	$(BIN)/clozebot run

test test-postgresql: export PYTHONHASHSEED = 0

test: .venv/tools-installed
	$(BIN)/clozebot setup --judge
	$(BIN)/pytest

# The tests that use a database, on a PostgreSQL server that is made for them.
test-postgresql: .venv/tools-installed
	$(BIN)/clozebot setup --judge
	.ci/with-postgresql $(BIN)/pytest tests/bot -m 'database and not sqlite'

# `make bench ROWS="xlsx 'quiz chat'"` times only the rows with those words in their names.
bench: .venv/bench-installed
	@$(BIN)/clozebot setup --judge
	@$(BIN)/python -m benchmarks.speed $(ROWS)

check: .venv/tools-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

setup: .venv/installed
	$(BIN)/clozebot setup

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "clozebot needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	$(BIN)/python -m compileall -q bot engine migrations
	touch $@

# On Linux, PyPI's torch brings gigabytes of CUDA, so PyTorch's own CPU build is tried first.
.venv/tools-installed: .venv/installed
	@test "$$(uname)" != Linux \
	  || $(PIP) --no-deps --retries 0 --timeout 10 --index-url https://download.pytorch.org/whl/cpu torch \
	  || echo "PyTorch's index is out of reach, so torch comes from PyPI."
	$(PIP) --editable '.[dev,paper,train]'
	touch $@

.venv/bench-installed: .venv/tools-installed
	$(PIP) --editable '.[bench]'
	touch $@

# Pins what .venv holds now. Four of Python 3.11's releases have no wheels for 3.15.
pins:
	$(BIN)/pip list --format=freeze --exclude clozebot --exclude pip --exclude setuptools \
	  | sed -E 's/\+cpu$$//; s/^(contourpy|numpy|scipy|torch)==.*/&; python_version < "3.15"/' \
	  > constraints.txt
