# Needs only make and Python 3.11 or newer. Everything else goes into .venv, faster if uv is there.

.DEFAULT_GOAL := help
.PHONY: help run share test lint lint-python lint-page format page chaos soak bench screenshots lock

PYTHON ?= $(shell for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
UV ?= $(shell command -v uv)
VENV := .venv
PY := $(VENV)/bin/python
SEEDS ?= 10000

# Some shells export HOST as the machine's name, which must not open the server to the network.
HOST := $(filter 0.0.0.0 127.0.0.1,$(HOST))
SERVER = $(PY) -m wartable_server $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT))

help: ## List these commands.
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

run: $(VENV)/run.installed ## Start the server. PORT=9000 moves it; HOST=0.0.0.0 lets the home network in.
	@exec $(SERVER) $(ARGS)

share: $(VENV)/run.installed ## Start the server with a public link, through cloudflared.
	@exec $(SERVER) --share $(ARGS)

# The tests spend half of their time waiting, so each core gets two workers. They start hundreds of
# processes, which should not each compile the project again.
test: $(VENV)/dev.installed ## Run the tests. ARGS="-k war" picks some.
	env -u PYTHONDONTWRITEBYTECODE $(PY) -m pytest \
		--numprocesses $$((2 * $$(getconf _NPROCESSORS_ONLN))) --dist worksteal $(ARGS)

lint: lint-python lint-page ## Check style, types and imports. Needs npm.

lint-python: $(VENV)/dev.installed
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	$(VENV)/bin/lint-imports
	$(PY) -m scripts.page_protocol --check

lint-page: node_modules/.package-lock.json
	npm run --silent lint
	npm run --silent typecheck

format: $(VENV)/dev.installed ## Tidy the Python.
	$(PY) -m ruff check --fix-only
	$(PY) -m ruff format

page: $(VENV)/dev.installed node_modules/.package-lock.json ## Build the browser page. Needs npm.
	$(PY) -m scripts.page_protocol
	npm run --silent build

chaos: $(VENV)/dev.installed ## Kill and freeze real servers under real games, and count what was lost.
	$(PY) -m tests.chaos $(ARGS)

soak: $(VENV)/dev.installed ## Run the seeded simulation. SEEDS=500 says how many.
	$(PY) -m tests.simulation --seeds $(SEEDS) $(ARGS)

bench: $(VENV)/dev.installed ## Measure speed and memory.
	PATH="$(CURDIR)/$(VENV)/bin:$$PATH" bench/run $(ARGS)

screenshots: $(VENV)/dev.installed ## Redraw the pictures in the docs. Needs chromium.
	$(PY) -m scripts.screenshots $(ARGS)

LOCK = $(PY) -m uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--generate-hashes --custom-compile-command "make lock" $(ARGS)

lock: $(VENV)/dev.installed ## Lock what pyproject.toml asks for. ARGS=--upgrade takes new releases.
	$(LOCK) --output-file requirements/run.txt
	$(LOCK) --output-file requirements/dev.txt --group dev --constraints requirements/run.txt

INSTALL = $(if $(UV),"$(UV)" pip install --compile-bytecode --python $(PY),$(PY) -m pip install --disable-pip-version-check) --quiet

$(VENV)/%.installed: requirements/%.txt pyproject.toml | $(VENV)/pyvenv.cfg
	@echo "Installing $< into $(VENV)."
	@$(if $(UV),true,$(PY) -m pip --version >/dev/null 2>&1 || $(PY) -m ensurepip >/dev/null)
	@$(INSTALL) --require-hashes --requirement $<
	@$(INSTALL) --no-deps --editable .
	@touch $@

$(VENV)/pyvenv.cfg:
ifneq ($(UV),)
	@"$(UV)" venv --quiet --python "$(or $(PYTHON),>=3.11)" $(VENV)
else
	@$(if $(PYTHON),,$(error wartable needs Python 3.11 or newer; name yours with PYTHON=/path/to/python))
	@"$(PYTHON)" -m venv $(VENV) || { rm -rf $(VENV); exit 1; }
endif

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
