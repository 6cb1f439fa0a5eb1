PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
JS := tools/js/node_modules
# Three for two cores, since a worker often waits for a kernel, a server or a download.
WORKERS ?= 3
# conftest.py puts the files in order.
PYTEST := $(BIN)/pytest -n $(WORKERS) --dist loadscope --no-loadscope-reorder

# Or each of the many kernels and commands would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: book test suite quick lint lab serve pages refresh preview messages bench help

book: $(READY) ## build both editions into _build/html; ARGS="--lang en --pdf" passes options
	$(BIN)/lecturekit build $(ARGS)

serve: book ## build what is stale, and open the book where its code can run
	$(BIN)/lecturekit serve

test: lint suite ## everything: ruff, mypy, unit tests, every notebook, the built book in Chromium

suite: $(READY) $(JS) ## the same without the linters; ARGS="-m site" picks some
	$(PYTEST) --nbval lecturekit tests book/*.ipynb book/ru/*.ipynb $(ARGS)

quick: lint ## the edit loop: no kernel, no build, no browser
	$(PYTEST) -q -m "not slow"

lint: $(READY) $(JS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(JS)/.bin/eslint --config tools/js/eslint.config.js lecturekit
	$(JS)/.bin/tsc --project tools/js

lab: $(READY) ## open the notebooks in JupyterLab
	$(BIN)/jupyter lab book

pages: $(READY) ## bring the notebooks up to date with book/source; PAGES="lab index" picks some
	$(BIN)/python -m tools.pages $(PAGES) $(ARGS)

refresh: $(READY) ## the same, but run them even if their code is unchanged: after a change to the package
	$(BIN)/python -m tools.pages --run $(PAGES) $(ARGS)

preview: $(READY) ## build PAGES=… alone and photograph them
	$(BIN)/python -m tools.preview $(PAGES) $(ARGS)

messages: $(READY) ## bring the Russian messages, each folder's ru.json, up to date
	$(BIN)/python -m tools.messages

bench: $(READY) ## measure speed beside scikit-learn, and the cost of the book; ARGS=tree picks a group
	$(BIN)/pytest -q benchmarks/_test_harness.py
	$(BIN)/python -m benchmarks $(ARGS)

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | expand -t 12

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed; name it with make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[book,dev]"
	@touch $@

$(JS): tools/js/package-lock.json
	cd tools/js && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@
