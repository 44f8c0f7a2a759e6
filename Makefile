# Each target makes the virtual environment that it needs. PYTHON must be 3.11 to 3.15.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test test-windows lint bench pictures translations clean

run: $(VENV)/.play
	$(BIN)/gliderbox $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

test-windows: $(VENV)/.dev
	$(BIN)/python -m tests.windows $(VENV)/wine $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: $(VENV)/.dev
	$(BIN)/python -m tests.pictures

translations: $(VENV)/.dev
	$(BIN)/python -m tests.translations $(ARGS)

clean:
	rm -rf $(VENV) dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 16) else "Gliderbox needs Python 3.11 to 3.15. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q game
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.play
