# Needs only Python 3.11 or later. Everything is installed into .venv, at the locked versions.

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
LOCK := requirements-dev.lock
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
IN_PARALLEL := --numprocesses logical --maxprocesses 4 --dist loadfile
PYTEST := $(BIN)/pytest $(IN_PARALLEL)
TO_RUN := .venv/.to-run
TO_DEVELOP := .venv/.to-develop

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.PHONY: help run demo test test-all test-slow coverage lint format tools
.PHONY: fixtures chaos bench fit-bots deploy-files lock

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

tools: $(TO_DEVELOP) ## fetch what the slow tests need: other Redis engines, geckodriver, Node packages
	$(BIN)/python -m tests.support.tools
	@if command -v npm >/dev/null; then npm ci; else echo "Left out: Node packages. Install Node first."; fi

# The targets below are rarely needed, so `make help` leaves them out.

# Run the tests that `make test` leaves out.
test-slow: $(TO_DEVELOP)
	$(PYTEST) -m slow $(ARGS)

# Let the last release record a data folder, a backup and exports.
fixtures: $(TO_DEVELOP)
	$(BIN)/python -m tests.support.recording $(ARGS)

# Keep games going while processes, connections and Redis fail (long).
chaos: $(TO_DEVELOP)
	$(BIN)/python -m tests.faults.chaos $(ARGS)

# Measure speed and memory (long).
bench: $(TO_DEVELOP)
	$(BIN)/python -m bench $(ARGS)

# Fit the strong bot's weights again by self-play (long).
fit-bots: $(TO_DEVELOP)
	$(BIN)/python -m stoneage.bots.fitting $(ARGS)

# Write the services of the catalog into the Compose, Kubernetes and Prometheus files.
deploy-files: $(TO_RUN)
	$(BIN)/python -m devtools.deploy_files

# Write the lock again, after a change to pyproject.toml.
# uv.lock holds addresses, so it is not committed; the export holds only names and versions.
lock: $(BIN)/uv
	$(BIN)/uv export --quiet --all-groups --no-emit-project --no-hashes --no-header --no-annotate \
		--output-file $(LOCK) $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed: make PYTHON=/path/to/it" >&2; exit 2; }
	@if test -x $(BIN)/python; then $(BIN)/python -m ensurepip --default-pip >/dev/null; \
	else $(PYTHON) -m venv .venv; fi

# Not by way of the lock's other packages, which may no longer fit pyproject.toml.
$(BIN)/uv: | $(BIN)/pip
	@$(PIP) --constraint $(LOCK) uv

$(TO_RUN): pyproject.toml $(LOCK) | $(BIN)/pip
	@echo "Installing into .venv"
	@$(PIP) --constraint $(LOCK) --editable .
	@touch $@

$(TO_DEVELOP): pyproject.toml $(LOCK) | $(BIN)/pip
	@echo "Installing into .venv, with the tools for development"
	@$(PIP) --requirement $(LOCK) --editable .
	@touch $(TO_RUN) $@
