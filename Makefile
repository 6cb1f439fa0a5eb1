PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: book test quick lint lab refresh preview messages translated bench help

book: $(READY) ## build both editions into _build/html; ARGS="--lang en --pdf" passes options
	$(BIN)/lecturekit build $(ARGS)

test: lint ## everything: ruff, mypy, unit tests, every notebook, the built book in Chromium
	$(BIN)/pytest -n 2 --dist loadscope -m "not slow" --nbval lecturekit tests book
	$(BIN)/pytest -m slow

quick: lint ## the edit loop: no kernel, no build, no browser
	$(BIN)/pytest -q -n 2 -m "not slow"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lab: $(READY) ## open the notebooks in JupyterLab
	$(BIN)/jupyter lab book

refresh: $(READY) ## run the notebooks and store their outputs; NOTEBOOKS=… picks some
	$(BIN)/python -m tools.refresh $(NOTEBOOKS)

preview: $(READY) ## build NOTEBOOKS=… alone and photograph them
	$(BIN)/python -m tools.preview $(NOTEBOOKS) $(ARGS)

messages: $(READY) ## bring the Russian message catalogue up to date and compile it
	$(BIN)/python -m tools.messages

translated: $(READY) ## record that the Russian NOTEBOOKS=… match the English as it is now
	$(BIN)/python -m tools.translation $(NOTEBOOKS)

bench: $(READY) ## measure speed beside scikit-learn, and the cost of the book; ARGS=tree picks a group
	$(BIN)/python -m benchmarks $(ARGS)

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | expand -t 12

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed; name it with make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[book,dev]"
	@touch $@
