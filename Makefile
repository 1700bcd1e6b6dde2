PYTHON ?= python3
BIN := .venv/bin
SOURCE := shared services clients cli
COMPILED := $(shell grep -rlx --include='*.py' '. mypyc: compile' $(SOURCE))
# `make PURE=1 ...` runs the engines as plain Python.
BUILD := .venv/.built-$(if $(PURE),pure,compiled)
PYTEST := $(BIN)/pytest -q -n 3 --dist loadfile

.PHONY: run install test test-slow test-pure lint format chaos bench lock clean

run: $(BUILD)
	@exec $(BIN)/tachiai up $(ARGS)

install: $(BUILD) .venv/.locked-test

test: lint
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: install
	$(BIN)/pytest -q -m slow $(ARGS)

# The games and the bots again, as they run where there is no compiler.
test-pure:
	$(MAKE) PURE=1 install
	$(PYTEST) -m 'not slow' tests/shared/games tests/bots/strategies

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: install
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

chaos: install
	$(BIN)/python -m tests.chaos $(ARGS)

bench: install .venv/.locked-bench
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv. Each file pins everything that it installs.
LOCK := uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
lock:
	$(LOCK) --group build --group test -o requirements/test.txt
	$(LOCK) --group build -c requirements/test.txt -o requirements/run.txt
	$(LOCK) --group bench -c requirements/test.txt -o requirements/bench.txt

clean:
	find $(SOURCE) -name '*.so' -delete
	rm -rf .venv build *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tachiai needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.PRECIOUS: .venv/.locked-%
.venv/.locked-%: requirements/%.txt | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check --no-deps -r $<
	@touch $@

# A stale extension would hide its source, so every build starts by removing them.
$(BUILD): .venv/.locked-run pyproject.toml setup.py $(if $(PURE),,$(COMPILED))
	@echo 'Installing tachiai$(if $(PURE),, and compiling its engines (a few minutes))'
	@find $(SOURCE) -name '*.so' -delete
	@rm -f .venv/.built-*
	@TACHIAI_PURE=$(PURE) $(BIN)/python -m pip install -q --disable-pip-version-check --no-deps --no-build-isolation -e .
	@touch $@
