ENV := $(CURDIR)/.env
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
IN_ENV := PATH="$(ENV)/bin:$$PATH"
PYTEST := $(IN_ENV) pytest -n auto --dist loadgroup
NEED_CONDA := test -n "$(CONDA)" || { echo "Install micromamba, mamba or conda first." >&2; exit 2; }
CXX_FOLDERS := kernels variants tests workflow/commands/scaffold $(wildcard examples/*/kernels examples/*/variants)
CXX_SOURCES = $(shell find $(CXX_FOLDERS) -path tests/released/v1 -prune -false -o -name '*.cu' -o -name '*.cuh' -o -name '*.[ch]pp' -o -name '*.h')

.PHONY: report test test-fast check-recorded lint format env env-test

report: env
	$(IN_ENV) snakemake --cores 1 report

test: lint
	$(PYTEST)

test-fast: env-test
	$(PYTEST) -m 'not slow and not recorded'

# Fails while a committed run is stale.
check-recorded: env-test
	$(IN_ENV) pytest -m recorded tests/recorded

# mypy does not follow the __path__ of kernel_ladder.py, so it gets the wheel's layout, as links.
lint: env-test
	$(IN_ENV) ruff check .
	$(IN_ENV) ruff format --check .
	mkdir -p .mypy_cache/kernel_ladder
	ln -sfn ../../kernel_ladder.py .mypy_cache/kernel_ladder/__init__.py
	ln -sfn ../../analysis ../../workflow .mypy_cache/kernel_ladder/
	cd .mypy_cache && $(IN_ENV) mypy --config-file ../pyproject.toml --cache-dir cache -p kernel_ladder
	$(IN_ENV) snakefmt --check Snakefile workflow/rules
	@$(IN_ENV) clang-format --dry-run --Werror $(CXX_SOURCES)

format: env-test
	$(IN_ENV) ruff check --fix-only .
	$(IN_ENV) ruff format .
	$(IN_ENV) snakefmt Snakefile workflow/rules
	@$(IN_ENV) clang-format -i $(CXX_SOURCES)

# The copies of the two lists tell what .env/ was made from.
env:
	@cmp -s environment.yml .env/environment.yml || { \
	  $(NEED_CONDA); \
	  rm -rf .env && \
	  "$(CONDA)" env create --yes --quiet --prefix "$(ENV)" --file environment.yml && \
	  cp environment.yml .env/environment.yml; }

env-test: env
	@cmp -s environment-test.yml .env/environment-test.yml || { \
	  $(NEED_CONDA); \
	  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
	    "$(CONDA)" env update --quiet --prefix "$(ENV)" --file environment-test.yml && \
	  cp environment-test.yml .env/environment-test.yml; }
