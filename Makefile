ENV := $(CURDIR)/.env
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
IN_ENV := PATH="$(ENV)/bin:$$PATH"
CXX_FOLDERS := kernels variants tests workflow/commands/scaffold $(wildcard examples/*/kernels examples/*/variants)
CXX_SOURCES = $(shell find $(CXX_FOLDERS) -path tests/released/v1 -prune -false -o -name '*.cu' -o -name '*.cuh' -o -name '*.[ch]pp' -o -name '*.h')

.PHONY: report test lint format env

report: env
	$(IN_ENV) snakemake --cores 1 report

test: lint
	$(IN_ENV) pytest -n auto --dist loadgroup

# mypy does not follow the __path__ of kernel_ladder.py, so it gets the wheel's layout, as links.
lint: env
	$(IN_ENV) ruff check .
	$(IN_ENV) ruff format --check .
	mkdir -p .mypy_cache/kernel_ladder
	ln -sfn ../../kernel_ladder.py .mypy_cache/kernel_ladder/__init__.py
	ln -sfn ../../analysis ../../workflow .mypy_cache/kernel_ladder/
	cd .mypy_cache && $(IN_ENV) mypy --config-file ../pyproject.toml --cache-dir cache -p kernel_ladder
	$(IN_ENV) snakefmt --check Snakefile workflow/rules
	@$(IN_ENV) clang-format --dry-run --Werror $(CXX_SOURCES)

format: env
	$(IN_ENV) ruff check --fix-only .
	$(IN_ENV) ruff format .
	$(IN_ENV) snakefmt Snakefile workflow/rules
	@$(IN_ENV) clang-format -i $(CXX_SOURCES)

# The copy of environment.yml tells what .env/ was made from.
env:
	@cmp -s environment.yml .env/environment.yml || { \
	  test -n "$(CONDA)" || { echo "Install micromamba, mamba or conda first." >&2; exit 2; }; \
	  rm -rf .env && \
	  "$(CONDA)" env create --yes --quiet --prefix "$(ENV)" --file environment.yml && \
	  cp environment.yml .env/environment.yml; }
