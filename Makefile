# Needs only Python 3.11+ and make. uv is installed into .uv, and the locked dependencies into .venv.
PYTHON ?= python3
UV := .uv/bin/uv
SYNC := $(UV) sync --quiet --frozen --inexact --python $(PYTHON)

.PHONY: run demo test lint

run: $(UV)
	$(SYNC) --no-dev
	.venv/bin/pandemic-bot run

demo: $(UV)
	$(SYNC) --no-dev --extra demo
	.venv/bin/pandemic-bot demo

test: $(UV)
	$(SYNC) --extra demo
	.venv/bin/pytest -q -ra -n 4 --dist worksteal

lint: $(UV)
	$(SYNC) --extra demo
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/hadolint Dockerfile

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet --disable-pip-version-check "uv>=0.13,<0.14"
