# Needs only Python 3.11+ and make. Everything else is installed inside this checkout.
PYTHON ?= python3
BIN := .venv/bin
UV := .tools/bin/uv
export UV_CACHE_DIR ?= $(CURDIR)/.tools/cache
export UV_PROJECT_ENVIRONMENT := $(CURDIR)/.venv
SYNC := $(UV) sync --quiet --frozen --inexact --no-python-downloads --python $(PYTHON)
unexport VIRTUAL_ENV

.PHONY: run test test-slow contract lint bench spec tables

run: .venv/.runtime tables
	@exec $(BIN)/fivedice serve

test: .venv/.dev tables
	$(BIN)/pytest -m 'not slow'

test-slow: .venv/.dev tables
	$(BIN)/pytest -m slow

contract: .venv/.dev tables
	$(BIN)/pytest tests/contract $(if $(URL),--url '$(URL)')

lint: .venv/.dev
	$(UV) lock --check --no-python-downloads
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev tables
	$(BIN)/python -m tests.benchmarks $(ONLY)

spec: .venv/.runtime
	$(BIN)/fivedice openapi > openapi.partial
	mv openapi.partial openapi.yaml

# Solves only what is missing, damaged or older than the rules.
tables: .venv/.runtime
	@$(BIN)/python -m fivedice.strategy.tables

.venv/.runtime: pyproject.toml uv.lock | $(UV)
	@echo 'Installing the locked dependencies into .venv...'
	@$(SYNC) --no-dev --no-install-project
	@# The build hook would solve the games too, but without a word of progress.
	@PYTHONPATH=service $(BIN)/python -m fivedice.strategy.tables
	@$(SYNC) --no-dev
	@touch $@

.venv/.dev: .venv/.runtime
	@echo 'Installing the test tools into .venv...'
	@$(SYNC)
	@touch $@

$(UV):
	@echo 'Installing uv into .tools...'
	@$(PYTHON) scripts/get_uv.py .tools
