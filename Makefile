PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Files with few tests are among the slowest, so xdist must not leave them until last.
PYTEST := $(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

# The tests start hundreds of processes, each of which would otherwise compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint lowest bench docs bank

demo: .venv/installed
	$(BIN)/kenzan compare

test: .venv/installed-dev
	$(PYTEST) -m "not slow"

test-slow: .venv/installed-dev
	$(PYTEST) -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python

# The demo again, with every dependency at the lowest version that pyproject.toml allows.
lowest:
	$(PYTHON) -m venv --clear build/lowest
	$(PYTHON) .ci/lowest.py > build/lowest/constraints.txt
	build/lowest/bin/pip install --quiet --disable-pip-version-check --no-compile \
		-c build/lowest/constraints.txt -e .
	build/lowest/bin/kenzan compare

# `make bench ONLY="name ..."` runs some of them; docs/figures.md has the names and the peers.
bench: .venv/installed
	$(BIN)/python -m benchmarks $(ONLY)

docs: .venv/installed
	$(BIN)/python -P tests/support/manual.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) -e '.[dev]'
	touch $@

BANK_NEEDS = locked_candidates naked_pair hidden_pair naked_triple hidden_triple x_wing swordfish \
	xy_wing xyz_wing unique_rectangle
BANK_ADD = $(BIN)/kenzan generate sudoku --symmetry point --seed 1 --jobs 1 --out data/bank.jsonl

bank: .venv/installed
	rm -f data/bank.jsonl
	for range in 1-1.5 1.7-2.5; do $(BANK_ADD) --rating $$range --count 15 || exit; done
	for name in $(BANK_NEEDS); do $(BANK_ADD) --needs $$name --count 6 || exit; done
	for range in 4-4.3 4.6-5.4; do $(BANK_ADD) --rating $$range --count 10 || exit; done
	for range in 5.5-6.4 6.5-7; do $(BANK_ADD) --rating $$range --count 15 || exit; done
	for range in 7.1-7.9 8-8.9; do $(BANK_ADD) --rating $$range --count 20 || exit; done
	$(BANK_ADD) --rating 9-12 --unpaired 2 --count 20
