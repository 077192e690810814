# Needs only Python 3.11+ and make, and npm for lint and test-slow. Everything else is installed
# inside this checkout.
PYTHON ?= python3
BIN := .venv/bin
UV := .tools/bin/uv
export UV_CACHE_DIR ?= $(CURDIR)/.tools/cache
export UV_PROJECT_ENVIRONMENT := $(CURDIR)/.venv
SYNC := $(UV) sync --quiet --frozen --inexact --no-python-downloads --python $(PYTHON)
IN_PARALLEL := --numprocesses auto --maxprocesses 4
# These tests watch deadlines and memory, so they get the machine to themselves.
RUN_ALONE := tests/server tests/deploy/test_gunicorn.py tests/deploy/test_proxy.py
unexport VIRTUAL_ENV
export OPENBLAS_NUM_THREADS ?= 1
export FIVEDICE_CACHE_DIR := $(or $(FIVEDICE_CACHE_DIR),$(CURDIR)/.tools/tables)
NODE_MODULES := tests/page/node_modules/.package-lock.json

.PHONY: run test test-slow contract lint bench mutants spec tables

run: .venv/.runtime
	@exec $(BIN)/fivedice serve

test: .venv/.dev tables
	$(BIN)/pytest -m 'not slow' $(IN_PARALLEL)

test-slow: .venv/.dev tables $(NODE_MODULES)
	$(BIN)/pytest -m slow $(addprefix --ignore=,$(RUN_ALONE)) $(IN_PARALLEL) --dist loadgroup
	$(BIN)/pytest -m slow $(RUN_ALONE)

ifdef URL
contract: .venv/.contract
	$(BIN)/fivedice contract '$(URL)'
else
contract: .venv/.dev tables
	$(BIN)/pytest tests/contract
endif

lint: .venv/.dev $(NODE_MODULES)
	$(UV) lock --check --no-python-downloads
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix tests/page run --silent check

bench: .venv/.bench tables
	$(BIN)/python -m tests.benchmarks $(ONLY)

mutants: .venv/.mutants tables
	$(BIN)/python -m tests.mutants $(ONLY)

spec: .venv/.runtime
	$(BIN)/fivedice openapi > openapi.partial
	mv openapi.partial openapi.yaml

# Fills the tests' cache on every CPU. It solves only what is missing or damaged.
tables: .venv/.dev
	@$(BIN)/python -m tests.solved

.venv/.runtime: pyproject.toml uv.lock | $(UV)
	@echo 'Installing the locked dependencies into .venv...'
	@$(SYNC) --no-dev
	@touch $@

.venv/.contract: .venv/.runtime
	@echo 'Installing Schemathesis into .venv...'
	@$(SYNC) --no-dev --extra contract
	@touch $@

.venv/.dev: .venv/.runtime
	@echo 'Installing the test tools into .venv...'
	@$(SYNC)
	@touch $@

.venv/.bench: .venv/.dev
	@echo "Installing the benchmark's peers into .venv..."
	@$(SYNC) --group bench
	@touch $@

.venv/.mutants: .venv/.dev
	@echo 'Installing cosmic-ray into .venv...'
	@$(SYNC) --group mutants
	@touch $@

$(NODE_MODULES): tests/page/package-lock.json
	@echo "Installing the page's checkers into tests/page..."
	@npm --prefix tests/page ci --silent

$(UV):
	@echo 'Installing uv into .tools...'
	@$(PYTHON) scripts/get_uv.py .tools
