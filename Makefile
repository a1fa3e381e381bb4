# Each target makes the environment that it needs. `make PYTHON=python3.12 ...` picks the interpreter.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install -q --disable-pip-version-check -c constraints.txt -e

.PHONY: poster test check-js gallery bench

poster: $(VENV)/installed
	$(BIN)/etchlink poster -o poster.svg

# CI sets ETCHLINK_SKIP_NOTHING=1, with which the tests redraw the whole gallery, and not just its first exhibit,
# and the main tests of the web pages run a second time in Firefox.
# Many tests start a command, and where Python may not keep bytecode each would compile the source again.
test: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.browser
	$(BIN)/python -m compileall -q etchlink presets render wfc
	$(BIN)/pytest -q -n auto --dist worksteal
	@$(MAKE) --no-print-directory check-js

ifneq ($(shell command -v npm),)
check-js: node_modules/.installed
	npm run --silent check
else
check-js:
	@echo '!!!!!!!! SKIPPED the lint and the type check of the JavaScript: install Node.js and npm. !!!!!!!!'
	@test -z "$$ETCHLINK_SKIP_NOTHING"
endif

gallery: $(VENV)/installed
	$(BIN)/python -m gallery.make
	$(BIN)/python -m gallery.deductions

bench: $(VENV)/installed
	$(BIN)/python -m bench

$(BIN)/python:
	@$(PYTHON) -c 'import sys; v = sys.version_info[:2]; (3, 11) <= v <= (3, 13) or sys.exit("Etchlink needs Python 3.11, 3.12 or 3.13, and $(PYTHON) is %d.%d. Name another: make PYTHON=python3.12" % v)'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/installed

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@
