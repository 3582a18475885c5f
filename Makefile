PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
TORCH := $(shell grep '^torch==' constraints.txt)
CHECK_VERSION := import sys; sys.exit('qfraud needs Python 3.11 or later.' if sys.version_info < (3, 11) else 0)
# Empty for a .venv that is missing, was left half made, or has lost its Python. It is then made anew.
VENV_WORKS := $(shell ($(BIN)/python -c "$(CHECK_VERSION)" && $(BIN)/python -m pip --version) 2>/dev/null)

export PATH := $(CURDIR)/$(BIN):$(PATH)
export DVC_NO_ANALYTICS := 1
export QFRAUD_DATA_MIRROR ?= $(abspath $(wildcard ../shared/data))

.PHONY: install repro replicate demo verify test lint check-lock benchmark
ifndef VENV_WORKS
.PHONY: .venv/installed
endif

install: .venv/installed

repro: install
	@if $(BIN)/python -m scripts.within_reach; then $(BIN)/dvc repro; else test $$? = 3 && $(MAKE) demo; fi
	@echo "For D'Amico's own features (690 MB, non-commercial licence), run: make replicate"

replicate: install
	$(BIN)/dvc exp run -S elliptic.source=published

demo: install
	$(BIN)/python -m scripts.demo

verify: install
	$(BIN)/python -m scripts.verify

test: install
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check-lock: install
	$(BIN)/python scripts/check_lock.py

benchmark: install
	$(PIP) -c constraints.txt -e ".[bench]"
	$(BIN)/python -m benchmarks

# PyPI's torch for Linux brings CUDA, so the CPU build comes first: from local wheels, or from PyTorch.
.venv/installed: pyproject.toml constraints.txt
ifndef VENV_WORKS
	rm -rf .venv
	$(PYTHON) -c "$(CHECK_VERSION)"
	$(PYTHON) -m venv .venv
endif
	@# xgboost-cpu shares its files with xgboost, so neither is whole once one of them goes.
	@if $(BIN)/python -m pip show --quiet xgboost-cpu 2>/dev/null; then \
		$(BIN)/python -m pip uninstall --quiet --yes xgboost-cpu xgboost; fi
ifeq ($(shell uname),Linux)
	$(PIP) --no-deps --no-index $(TORCH) 2>/dev/null || \
		$(PIP) --no-deps --index-url https://download.pytorch.org/whl/cpu $(TORCH)
endif
	$(PIP) -c constraints.txt -e ".[dev]"
	touch $@
