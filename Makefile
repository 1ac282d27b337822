# `make play`, `make quick` and `make test` need only Python 3.10+. The targets that touch js/, and
# `make site`, need Node.js.
if_recent = $(shell $(1) -c "import sys; sys.exit(sys.version_info < (3, 10))" 2>/dev/null && echo $(1))
# The python3 that comes with macOS is too old, so look for another.
PYTHONS := python3 python3.13 python3.12 python3.11 python3.10 python3.14
PYTHON ?= $(firstword $(foreach name,$(PYTHONS),$(call if_recent,$(name))))
VENV = $(or $(call if_recent,$(or $(PYTHON),false)),$(error This needs Python 3.10 or later. \
  Install one from python.org, or name one: make PYTHON=/path/to/python)) -m venv --clear
BIN := .venv/bin
NODE_MODULES := js/node_modules/.package-lock.json
HAS_NODE := $(shell command -v npm)
PORT ?= 8000
PREPARE := $(BIN)/python -c "from klondike_widget.solver import prepare; prepare()"

.PHONY: play manual site serve quick test test-slow test-hosts test-other-browsers lint format bundle check-bundle bench

play: .venv/.play
	$(BIN)/python -m jupyterlab notebooks/play.ipynb --LabApp.extra_labextensions_path="$(CURDIR)/js/lab" \
	  $(if $(filter 0,$(shell id -u)),--allow-root) $(ARGS)

# It runs every example. A warning, such as for a broken link, is an error.
manual: .venv/.manual
	$(PREPARE)
	rm -rf build/manual
	$(BIN)/python -m sphinx --quiet --fail-on-warning --doctree-dir build/manual/work docs build/manual/html

# SITE is the address that it will be published at, which notebooks on Colab install from.
site: manual .venv-site $(NODE_MODULES)
	.venv-site/bin/python -m site_builder .venv-site/wheels --manual build/manual/html --address "$(SITE)"

serve: site
	$(PYTHON) -m http.server $(PORT) --bind 127.0.0.1 --directory site

# All but the tests that are slow, or that need a browser or Node.js.
quick: .venv/.test
	$(PREPARE)
	$(BIN)/python -m pytest -n 2 -m "not slow and not very_slow and not browser" $(ARGS)

# Without Node.js or Chromium, the tests that need them skip and say so.
test: .venv/.test .venv-lab46 $(if $(HAS_NODE),site,manual)
	$(PREPARE)
	$(BIN)/python -m pytest -n 3 --dist loadgroup -m "not very_slow" $(ARGS)

# Training the judge, real installs and Dask. Run it before a release.
test-slow: .venv/.test $(NODE_MODULES)
	$(BIN)/python -m pytest -n 2 --dist loadgroup -m very_slow $(ARGS)

# Colab's versions, real VS Code and Quarto, the lessons in JupyterLite and a real install of each
# extra. CI leaves them out, as slow.
test-hosts: .venv/.test .venv-code-server .venv-quarto site
	$(BIN)/python -m pytest tests/other_hosts/check_*.py $(ARGS)

test-other-browsers: .venv/.test site
	$(BIN)/python -m pip install --quiet selenium
	$(BIN)/python -m pytest tests/other_browsers/check_*.py $(ARGS)

lint: .venv/.test $(NODE_MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd js && npm run --silent check

format: .venv/.test $(NODE_MODULES)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	cd js && npm run --silent format

bundle: $(NODE_MODULES)
	cd js && npm run --silent build

check-bundle: $(NODE_MODULES)
	fresh=$$(mktemp -d) && trap 'rm -r "$$fresh"' EXIT && node js/build.js "$$fresh" && \
	  diff -rq "$$fresh" src/klondike_widget/static || { echo "Run: make bundle"; exit 1; }

bench: .venv/.test site
	$(BIN)/python -m pip install --quiet -e ".[bench]"
	$(BIN)/python -m benchmarks.engine
	$(BIN)/python -m benchmarks.board
	$(BIN)/python -m benchmarks.static_site
	$(BIN)/python -m benchmarks.viewer
	$(BIN)/python -m benchmarks.record

# A .venv whose Python is too old, or has gone, is made again.
ifeq ($(call if_recent,$(BIN)/python),)
.PHONY: .venv/pyvenv.cfg
endif
.venv/pyvenv.cfg:
	$(VENV) .venv

# With --prefer-binary, a package that has dropped this machine gives its last wheel, not its source.
.venv/.play: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --prefer-binary -e ".[lab,fast]"
	touch $@

.venv/.test: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --prefer-binary --quiet -e ".[test,lint]"
	touch $@ .venv/.manual

.venv/.manual: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --prefer-binary --quiet -e ".[manual]"
	touch $@

# These versions answer a widget on another thread while a cell runs; later ones make it wait.
.venv-lab46: pyproject.toml
	$(VENV) $@
	$@/bin/python -m pip install --quiet -e . "jupyterlab==4.6.*" "ipykernel==7.1.*" || { rm -r $@; exit 1; }
	touch $@

.venv-code-server:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge code-server=4.114

.venv-quarto:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge quarto

.venv-site: site_builder/tools.txt site_builder/wheels.txt
	$(VENV) $@
	$@/bin/python -m pip install --quiet -r site_builder/tools.txt && \
	  $@/bin/python -m pip download --quiet -r site_builder/wheels.txt --dest $@/wheels --no-deps \
	    --only-binary=:all: --platform any --python-version 3.14 || { rm -r $@; exit 1; }
	touch $@

$(NODE_MODULES): js/package-lock.json
	cd js && npm ci --silent
