PYTHON ?= python3
BIN := .venv/bin
UV := .venv-uv/bin/uv

.PHONY: run test lint benchmark

run: .venv/.installed
	$(BIN)/s2s serve

# Two workers, each with one thread: idle helper threads would spin on the other's core.
test: .venv/.tools .venv/.browser
	OPENBLAS_NUM_THREADS=1 TF_NUM_INTRAOP_THREADS=1 TF_NUM_INTEROP_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# DATA is a folder with Tatoeba's train.tsv.gz and test.tsv.gz. See docs/performance.md.
benchmark: .venv/.tools .venv/.browser .venv-peer/.installed
	$(BIN)/python -m benchmarks $(DATA) $(ONLY)

# Any Python can install uv, which then finds or fetches the one in .python-version.
$(UV):
	$(PYTHON) -m venv .venv-uv
	.venv-uv/bin/python -m pip install --quiet uv

.venv/.installed: requirements.txt pyproject.toml .python-version | $(UV)
	$(UV) venv --quiet --clear .venv
	$(UV) pip install --quiet --compile-bytecode --python .venv --editable .
	touch $@

.venv/.tools: .venv/.installed
	$(UV) pip install --quiet --compile-bytecode --python .venv --group dev
	touch $@

# The system's Chromium if there is one or, as root, Debian's. Otherwise Playwright's own.
.venv/.browser: | .venv/.tools
	command -v chromium \
	  || (test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -y -qq chromium >/dev/null && chromium --version) \
	  || $(BIN)/playwright install --with-deps chromium
	touch $@

# Joey NMT needs a sentencepiece that is built only for older Pythons.
.venv-peer/.installed: benchmarks/peer-requirements.txt | $(UV)
	$(UV) venv --quiet --clear --python 3.11 .venv-peer
	$(UV) pip install --quiet --compile-bytecode --python .venv-peer --requirements $<
	touch $@
