PYTHON ?= python3
BIN := .venv/bin
SOURCE := shared services clients cli lab games
COMPILED := $(shell grep -rlx --include='*.py' '. mypyc: compile' $(SOURCE))
# `make PURE=1 ...` runs the engines as plain Python.
BUILD := .venv/.built-$(if $(PURE),pure,compiled)
# Without Node, the JavaScript checks skip and say so.
NODE_TOOLS := $(if $(shell command -v npm),node_modules/.package-lock.json)
# Each worker takes a file at a time, in the order that tests/conftest.py gives.
PYTEST := $(BIN)/pytest -q --dist loadfile --no-loadscope-reorder
# Every worker, and every process that a test starts, would compile all of its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run install test test-slow test-pure test-image lint format chaos bench lock clean

run: $(BUILD)
	@exec $(BIN)/tachiai up $(ARGS)

install: $(BUILD) .venv/.locked-test $(NODE_TOOLS)
	@# Without Node there is no sandbox for JavaScript, and its tests skip.
	@$(BIN)/python -m tachiai_lab.sandbox $(if $(NODE_TOOLS),,|| true)

test: lint
	$(PYTEST) -n 3 -m 'not slow' $(ARGS)

# Two workers only, since many of these keep several processes busy, and some time a recovery.
test-slow: install
	$(PYTEST) -n 2 -m slow $(ARGS)

# The games and the bots again, as they run where there is no compiler.
test-pure:
	$(MAKE) PURE=1 install
	$(PYTEST) -n 3 -m 'not slow' tests/shared/games games/face-to-face/tests games/sumo/tests/rules games/sumo/tests/bots

# Outside CI. It needs root, and Debian's buildah, bubblewrap and debootstrap.
test-image: install
	$(BIN)/pytest -q tests/deploy/check_image.py $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m tests.javascript

format: install
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/python -m tests.javascript --fix

chaos: install
	$(BIN)/python -m tests.chaos $(ARGS)

bench: install .venv/.locked-bench
	$(BIN)/python -m benchmarks $(ARGS)

# Each file pins everything that it installs.
LOCK := $(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
lock: .venv/.locked-test
	$(LOCK) --extra rl --group build --group test -o requirements/test.txt
	$(LOCK) --group build -c requirements/test.txt -o requirements/run.txt
	$(LOCK) --extra fast -c requirements/test.txt | grep '^gunicorn-h1c=' > requirements/fast.txt
	$(LOCK) --extra rl --group bench -c requirements/test.txt -o requirements/bench.txt

clean:
	find $(SOURCE) -name '*.so' -delete
	rm -rf .venv node_modules build *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tachiai needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.PRECIOUS: .venv/.locked-%
.venv/.locked-%: requirements/%.txt | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check --no-deps -r $<
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts --no-audit --no-fund
	@touch $@

# A stale extension would hide its source, so every build starts by removing them.
$(BUILD): .venv/.locked-run requirements/fast.txt pyproject.toml setup.py $(if $(PURE),,$(COMPILED))
	@echo 'Installing tachiai$(if $(PURE),, and compiling its engines (a few minutes))'
	@find $(SOURCE) -name '*.so' -delete
	@rm -f .venv/.built-*
	@TACHIAI_PURE=$(PURE) $(BIN)/python -m pip install -q --disable-pip-version-check --no-deps --no-build-isolation -e .
	@# Without a compiler this fails, and gunicorn parses HTTP in Python.
	@$(BIN)/python -m pip install -q --no-deps --no-build-isolation -r requirements/fast.txt >/dev/null 2>&1 || true
	@touch $@
