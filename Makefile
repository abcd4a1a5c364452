# Every target sets up what it needs. Prerequisites: Python 3.11+, Node 20+ and make.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet -p $(BIN)/python -c constraints.txt -b constraints.txt
BUNDLE := bayesdocs/site/mkdocs/theme/assets/bayesdocs/main.js
RUNTIME := bayesdocs/site/browser/runtime/licences.txt
# Programs that some tests need, and are skipped without.
OPTIONAL := firefox WebKitWebDriver Xvfb Rscript
CAN_INSTALL := [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release
APT := apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y
export NO_MKDOCS_2_WARNING := 1
# Some containers set this, and every build would then compile all its imports afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: bench site dist serve test lint chromium pins $(OPTIONAL)
.NOTPARALLEL:

site: .venv/site.stamp $(BUNDLE) $(RUNTIME)
	$(BIN)/mkdocs build --strict

dist: .venv/dist.stamp $(BUNDLE) $(RUNTIME) chromium
	$(BIN)/bayesdocs dist

serve: .venv/site.stamp $(BUNDLE) $(RUNTIME)
	$(BIN)/mkdocs serve

# The site comes first, so that a fresh machine builds it without the tests' packages.
test: site lint chromium $(OPTIONAL)
	npm test
	$(BIN)/pytest -n 2 --dist worksteal

lint: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome check
	npx tsc

# ONLY="builds library" runs some parts. tests/benchmarks/__main__.py names them.
bench: .cache/bench/peers.stamp $(BUNDLE) $(RUNTIME) chromium
	$(BIN)/python tests/benchmarks $(ONLY)

.cache/bench/peers.stamp: tests/benchmarks/peers.txt | .venv/dev.stamp
	$(BIN)/uv venv --quiet --clear -p $(BIN)/python .cache/bench/venv
	$(BIN)/uv pip install --quiet --compile-bytecode -p .cache/bench/venv/bin/python -r $<
	npm install --silent --no-save --ignore-scripts --prefix .cache/bench mathjax@3.2.2
	@touch $@

# Uses $CHROMIUM or the one on PATH. Failing that, installs Debian's (as root) or Playwright's.
chromium: .venv/dist.stamp
	@if command -v "$${CHROMIUM:-chromium}" >/dev/null; then :; \
	elif [ -n "$$CHROMIUM" ]; then echo "CHROMIUM is $$CHROMIUM, which is not a program."; exit 1; \
	elif $(CAN_INSTALL); then $(APT) chromium; \
	else $(BIN)/playwright install chromium; fi

# Uses the one on PATH, or installs Debian's (as root).
firefox: PACKAGE := firefox-esr
WebKitWebDriver: PACKAGE := webkit2gtk-driver
Xvfb: PACKAGE := xvfb
Rscript: PACKAGE := r-base-core
$(OPTIONAL):
	@if command -v $@ >/dev/null || command -v $(PACKAGE) >/dev/null; then :; \
	elif $(CAN_INSTALL); then $(APT) --no-install-recommends $(PACKAGE); \
	else echo "$@ is not on PATH and cannot be installed here, so its tests will be skipped."; fi

# After a change to the dependencies in pyproject.toml. It keeps the pins that still fit.
pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --group dev --universal \
		--python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" -o constraints.txt
	$(BIN)/uv pip compile --quiet tests/benchmarks/peers.in --universal \
		--python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" -o tests/benchmarks/peers.txt

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "Python 3.11 or later is needed: install it, or run make PYTHON=/path/to/python."; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null \
		|| { echo "Python's venv module is needed: on Debian or Ubuntu, install python3-venv."; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt uv

.venv/site.stamp: pyproject.toml constraints.txt | $(BIN)/uv node_modules/.package-lock.json
	$(INSTALL) -e '.[site]'
	@touch $@

.venv/dist.stamp: .venv/site.stamp
	$(INSTALL) -e '.[dist]'
	@touch $@

.venv/dev.stamp: .venv/dist.stamp
	$(INSTALL) --group dev
	@touch $@

node_modules/.package-lock.json: package-lock.json
	@node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null \
		&& command -v npm >/dev/null || { echo "Node 20 or later is needed, with npm."; exit 1; }
	npm ci --no-audit --no-fund

# Folders are listed too, so that deleting a file counts as a change.
$(BUNDLE): node_modules/.package-lock.json $(shell find bayesdocs/web)
	npm run --silent build

# The Python that readers download.
$(RUNTIME): node_modules/.package-lock.json $(wildcard bayesdocs/web/python/runtime/*) | $(BIN)/uv
	npm run --silent build-python $(BIN)/python
