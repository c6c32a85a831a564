# Each target sets up what it needs in .venv. Only Python 3.11 or later and make are assumed.
PYTHON ?= python3
BIN = .venv/bin
EXAMPLE = examples/breast_cancer.csv --label diagnosis --positive malignant --score score

.PHONY: demo test lint bench simulate reference

demo: .venv/with-core
	@$(BIN)/cutline evaluate $(EXAMPLE)
	@echo
	@$(BIN)/cutline report $(EXAMPLE) -o report.html

# The workers fill the cores, so a library's idle threads must not spin.
test: .venv/with-test
	OPENBLAS_NUM_THREADS=1 OMP_WAIT_POLICY=passive $(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup

lint: .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-bench
	$(BIN)/python -m benchmarks.targets
	$(BIN)/python -m benchmarks.speed

simulate: .venv/with-bench
	$(BIN)/python -m benchmarks.simulation

reference: .venv/with-core
	$(BIN)/python -m tools.reference

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/with-core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
