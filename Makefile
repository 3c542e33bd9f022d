# Needs only Python and make, and for lint and vendor also Node. uv is installed into .uv, and the locked dependencies into .venv.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := Scripts
EXE := .exe
else
PYTHON ?= python3
BIN := bin
endif
UV := .uv/$(BIN)/uv$(EXE)
# The demo's av has no wheel after Python 3.14. In place of a newer or too old one, uv finds or fetches 3.14.
USE := $(shell $(PYTHON) -c "import sys; print('$(PYTHON)' if (3, 11) <= sys.version_info < (3, 15) else '3.14')")
SYNC := $(UV) sync --quiet --frozen --inexact --python $(USE)

.PHONY: run demo test lint lowest newest vendor weights

run: $(UV)
	$(SYNC) --no-dev
	.venv/$(BIN)/pandemic-bot run

demo: $(UV)
	$(SYNC) --no-dev --extra demo
	.venv/$(BIN)/pandemic-bot demo

test: $(UV)
	$(SYNC) --extra demo
	.venv/$(BIN)/pytest -q -ra -n 4 --dist worksteal

lint: $(UV) node_modules
	$(SYNC) --extra demo
	.venv/$(BIN)/ruff check .
	.venv/$(BIN)/ruff format --check .
	.venv/$(BIN)/mypy
	.venv/$(BIN)/lint-imports
	.venv/$(BIN)/hadolint Dockerfile
	npx biome check --error-on-warnings
	npx tsc

# The bot on the oldest releases that pyproject.toml allows, and the tests' own tools as they are locked.
lowest: $(UV)
	$(UV) venv --quiet --clear --python $(USE) .lowest
	$(UV) pip install --quiet --python .lowest --resolution lowest-direct --editable .
	$(UV) export --quiet --frozen --extra demo --no-hashes | grep -E '^(pytest|simcord)' > .lowest/tools.txt
	$(UV) pip install --quiet --python .lowest --requirement .lowest/tools.txt
	.lowest/$(BIN)/pytest -q tests/loopback/test_first_game.py tests/bot/test_config.py \
		tests/bot/test_operator_slips.py tests/bot/features/test_typed.py

# The bot and the demo as pip would install them today: from a wheel, on the newest releases that it allows.
newest: $(UV)
	$(UV) venv --quiet --clear --python $(USE) .newest
	$(UV) build --quiet --wheel --out-dir .newest/dist
	$(UV) pip install --quiet --python .newest "$$(ls .newest/dist/*.whl)[demo]" playwright pytest pytest-asyncio
	mkdir .newest/away && cp -r benchmarks tests tools pyproject.toml .newest/away
	cd .newest/away && ../$(BIN)/pytest -q tests/loopback/test_first_game.py tests/demo tests/language/test_typing.py \
		-k "first_game or two_people or are_installed"

# The browser's libraries and font, at the versions in package.json.
vendor: node_modules
	tools/vendor.sh

node_modules: package-lock.json
	npm ci --silent
	touch $@

# The computer player's network, trained from nothing (docs/developers/computer.md). SHIP=1 replaces the shipped one.
weights: $(UV)
	$(SYNC)
	OPENBLAS_NUM_THREADS=1 .venv/$(BIN)/python -m tools.training.trainer $(if $(SHIP),--ship) $(OPTIONS)

$(UV):
	@$(PYTHON) -m venv .uv || { echo "This needs Python and its venv module. On Debian, Ubuntu or a" \
		"Raspberry Pi: sudo apt install python3-venv"; exit 1; }
	.uv/$(BIN)/python -m pip install --quiet --disable-pip-version-check "uv>=0.13,<0.14"
