# Each target sets up what it needs in .venv. Use another Python with `make PYTHON=python3.12 run`.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-js bench

run: .venv/has-app
	$(BIN)/python -m kmeans_core app $(ARGS)

test: .venv/has-test test-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m pytest $(ARGS)

test-js:
ifneq ($(shell command -v npm),)
	test node_modules -nt package-lock.json || npm ci --silent
	npm test --silent
else
	@echo "JavaScript is not checked, as npm is missing."; test -z "$(CI)"
endif

bench: .venv/has-test .venv/has-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-app: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/has-%: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
