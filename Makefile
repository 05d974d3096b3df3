PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test lint bench bundle system clean

run: $(VENV)/.app
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" != Linux ]; then \
		sh packaging/debian_packages.sh qt && $(BIN)/glyphstudio; \
	else \
		echo "There is no display, so here is the demo deck to print instead."; \
		$(BIN)/glyphstudio deck --out build/demo-deck; \
	fi

test: $(VENV)/.dev system
	@sh packaging/debian_packages.sh browser
	$(BIN)/pytest -q -n 2

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.bench system
	$(BIN)/python -m benchmarks $(ONLY)

bundle: $(VENV)/.bundle system
	$(BIN)/python packaging/bundle.py

system:
	@sh packaging/debian_packages.sh qt

clean:
	rm -rf $(VENV) build dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Glyph Studio needs Python 3.11 or later: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh packaging/debian_packages.sh venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q glyphstudio
	@touch $@

$(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ $(VENV)/.app
