# Needs only Python 3.11 to 3.14. Everything is installed into .venv, at the locked versions.

# The locked packages have wheels for these builds of Python. Any other would need compilers.
NEEDED := Python 3.11 to 3.14 is needed (CPython with venv and ensurepip, not free-threaded)
SUITS := -c 'import ensurepip, sys, venv; sys.exit(not (\
	(3, 11) <= sys.version_info[:2] <= (3, 14) \
	and sys.implementation.name == "cpython" and "t" not in sys.abiflags))' 2>/dev/null
PYTHON ?= $(shell IFS=:; for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	for folder in $$PATH; do "$$folder/$$name" $(SUITS) && echo "$$folder/$$name" && exit; done; done)
# On a machine that has compilers and no wheels: make run WHEELS=
WHEELS := --only-binary :all:
LOCK := requirements-dev.lock
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check $(WHEELS)
CHECK_VENV := $(BIN)/python $(SUITS) \
	|| { echo "$(NEEDED), and $(VENV) has another: delete that folder" >&2; exit 2; }
# One more than there are cores, since many tests wait for a clock or a time-out.
WORKERS ?= $(shell echo $$(($$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN) + 1)))
IN_PARALLEL = --numprocesses $(WORKERS) --maxprocesses 5 --dist loadfile --no-loadscope-reorder
PYTEST = $(BIN)/pytest $(IN_PARALLEL)
TO_RUN := $(VENV)/.to-run
TO_DEVELOP := $(VENV)/.to-develop
ON_3_14 := --no-print-directory VENV=$(VENV)/python-3.14 PYTHON=.tools/python-3.14/bin/python3.14

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.PHONY: help run demo test test-all test-slow test-long test-3.14 test-slow-3.14
.PHONY: coverage lint format tools
.PHONY: install install-3.14 fixtures feature-fixtures chaos bench fit-bots train-expert deploy-files lock

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile
	@echo 'ARGS="..." passes flags to a target. The Makefile describes the rarer ones.'

run: $(TO_RUN) ## serve games at http://127.0.0.1:8000
	@exec $(BIN)/stoneage up $(ARGS)

demo: $(TO_RUN) ## let bots play one game through the real services
	@exec $(BIN)/stoneage demo $(ARGS)

test: $(TO_DEVELOP) ## run the quick tests, from the rules to whole servers on real Redis
	$(PYTEST) -m "not slow" $(ARGS)

test-all: $(TO_DEVELOP) ## run every test, with browsers, faults and upgrades (long; see: make tools)
	$(PYTEST) $(ARGS)

coverage: $(TO_DEVELOP) ## run every test and report branch coverage, the servers' included (long)
	@rm -rf .coverage-data
	$(BIN)/coverage run -m pytest $(IN_PARALLEL) $(ARGS); status=$$?; \
	$(BIN)/coverage combine --quiet && $(BIN)/coverage report && $(BIN)/coverage html && exit $$status

lint: $(TO_DEVELOP) ## check style, types and which package may import which
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache
	@if test -d node_modules; then npm run check; \
	else echo "Left out: the web client's checks, which need Node. See: make tools"; fi

format: $(TO_DEVELOP) ## format the code
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	@if test -d node_modules; then npm run format; fi

tools: $(TO_DEVELOP) ## fetch what the slow tests need: other Redis engines, geckodriver, client generators
	$(BIN)/python -m tests.support.tools
	@if command -v npm >/dev/null; then npm ci; else echo "Left out: Node packages. Install Node first."; fi

# The targets below are rarely needed, so `make help` leaves them out.

# Run the tests that CI runs and `make test` leaves out.
test-slow: $(TO_DEVELOP)
	$(PYTEST) -m "slow and not long" $(ARGS)

# Run the tests that CI leaves out.
test-long: $(TO_DEVELOP)
	$(PYTEST) -m long $(ARGS)

# Run the quick or the slow tests on Python 3.14, which is fetched from conda-forge.
test-3.14 test-slow-3.14: install-3.14
	@$(MAKE) $(ON_3_14) $(@:-3.14=)

# Only install what the tests need.
install: $(TO_DEVELOP)

install-3.14: $(TO_DEVELOP)
	@$(BIN)/python -m tests.support.tools python-3.14
	@$(MAKE) $(ON_3_14) install

# Let the last release record a data folder, a backup and exports.
fixtures: $(TO_DEVELOP)
	$(BIN)/python -m tests.support.recording $(ARGS)

# Record what this checkout stores of accounts, tournaments, forks and signed moves.
feature-fixtures: $(TO_DEVELOP)
	$(BIN)/python -m tests.support.feature_recording $(ARGS)

# Keep games going while processes, connections and Redis fail (long).
chaos: $(TO_DEVELOP)
	$(BIN)/python -m tests.faults.chaos $(ARGS)

# Measure speed and memory (long).
bench: $(TO_DEVELOP)
	$(BIN)/python -m bench $(ARGS)

# Fit the strong bot's weights again by self-play (long).
fit-bots: $(TO_DEVELOP)
	$(BIN)/python -m stoneage.bots.fitting $(ARGS)

# Train the expert bot's network again by self-play (long). Numba has no wheel for an Intel Mac,
# so it is not in the lock, and gets a folder of its own.
train-expert: $(TO_RUN)
	@test -d $(VENV)/training/numba || $(PIP) --constraint $(LOCK) --target $(VENV)/training numba==0.68.1
	PYTHONPATH=$(VENV)/training OPENBLAS_NUM_THREADS=1 $(BIN)/python -m stoneage.bots.expert.training $(ARGS)

# Write the services of the catalog into the Compose, Kubernetes and Prometheus files.
deploy-files: $(TO_RUN)
	$(BIN)/python -m devtools.deploy_files

# Write the lock again, after a change to pyproject.toml.
# uv.lock holds addresses, so it is not committed; the export holds only names and versions.
lock: $(BIN)/uv
	$(BIN)/uv export --quiet --all-groups --no-emit-project --no-hashes --no-header --no-annotate \
		--output-file $(LOCK) $(ARGS)

$(BIN)/pip:
	@if test -x $(BIN)/python; then $(BIN)/python -m ensurepip --default-pip >/dev/null; \
	elif python="$(PYTHON)" && "$$python" $(SUITS); then "$$python" -m venv $(VENV); \
	else echo "$(NEEDED): put one on PATH, or name it with make PYTHON=/path/to/it" >&2; exit 2; fi

# Not by way of the lock's other packages, which may no longer fit pyproject.toml.
$(BIN)/uv: | $(BIN)/pip
	@$(PIP) --constraint $(LOCK) uv

$(TO_RUN): pyproject.toml $(LOCK) | $(BIN)/pip
	@$(CHECK_VENV)
	@echo "Installing into $(VENV)"
	@$(PIP) --constraint $(LOCK) --editable .
	@touch $@

# Most of these packages' modules are never imported, and compiling them all doubles the wait.
$(TO_DEVELOP): pyproject.toml $(LOCK) | $(BIN)/pip
	@$(CHECK_VENV)
	@echo "Installing into $(VENV), with the tools for development"
	@$(PIP) --no-compile --requirement $(LOCK) --editable .
	@touch $(TO_RUN) $@
