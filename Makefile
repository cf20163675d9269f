# Thin targets over the `brewgrade` command. Each one sets up .venv first, when that is needed.

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
EXE := .exe
else
PYTHON ?= python3
BIN := .venv/bin
endif
OUT ?= results
INSTALL := $(BIN)/uv pip install --quiet --python .venv --compile-bytecode -c constraints.txt
# Tools that start a kernel find Python on the PATH.
RUN := PATH="$$PWD/$(BIN):$$PATH"

.PHONY: help setup grade regrade mark lab build check lint test test-slow bench

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-10s %s\n", $$1, $$2}' Makefile

setup: .venv/.grader ## Install the grader into .venv

grade: .venv/.grader ## Grade a class [SUBMISSIONS=path] [OUT=dir] [ARGS="--roster class.csv"]
	@$(BIN)/brewgrade grade $(if $(SUBMISSIONS),"$(call expand,$(SUBMISSIONS))") --out "$(call expand,$(OUT))" $(ARGS)

regrade: .venv/.grader ## Bring the stored submissions' scores up to date [OUT=dir]
	@$(BIN)/brewgrade regrade --out "$(call expand,$(OUT))" $(ARGS)

mark: .venv/.grader ## Mark written answers in the browser [OUT=dir]
	@out="$(call expand,$(OUT))"; \
	[ -e "$$out/gradebook.sqlite" ] || [ ! -d "$$out/sample" ] || out="$$out/sample"; \
	exec $(BIN)/brewgrade mark --out "$$out" $(ARGS)

lab: .venv/.lab ## Open JupyterLab on your own copy of the assignments, in workspace/
	@$(RUN) $(BIN)/brewgrade lab $(ARGS)

build: .venv/.grader ## Derive the notebooks, public tests and zips from solutions/ and reference/
	@$(BIN)/brewgrade build $(ARGS)

check: .venv/.grader ## Test the course's tests and handouts [ARGS=--mutants]
	@$(BIN)/brewgrade check $(ARGS)

lint: .venv/.dev ## Run Ruff, mypy and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

test: lint check .venv/.browser ## Run all that CI runs
	$(RUN) $(BIN)/pytest -q -n auto --dist worksteal

test-slow: .venv/.dev .venv/.browser ## Run the full-size trials, and grade every mutant
	$(BIN)/brewgrade check --mutants
	$(RUN) $(BIN)/pytest -q -n auto --dist worksteal -m slow

bench: .venv/.dev ## Time the grader beside stock Otter and the floor [ARGS=--help]
	@$(RUN) $(BIN)/python -m benchmarks $(ARGS)

# Not every shell expands ~ in SUBMISSIONS=~/class.zip, and quotes stop the rest.
expand = $(if $(filter ~/%,$(firstword $1)),$(HOME)$(subst ~~~/,/,~~$1),$1)

$(BIN)/uv$(EXE):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "brewgrade needs Python 3.11 or later: pass PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt uv

.venv/.grader: pyproject.toml constraints.txt | $(BIN)/uv$(EXE)
	$(INSTALL) -e .
	@$(BIN)/python -m compileall -q autograder reference assignments/coffeeshop
	@touch $@

.venv/.lab .venv/.dev: .venv/.%: .venv/.grader
	$(INSTALL) -e '.[$*]'
	@touch $@

.venv/.browser: | .venv/.dev
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium >/dev/null; } \
	|| $(BIN)/playwright install chromium
	@touch $@
