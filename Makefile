PYTHON ?= python3
TORCH = torch==2.13.0+cpu
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
BIN = .venv/bin
BINDER = $(CURDIR)/build/binder
PYTEST = -m pytest -n 2 --dist loadfile

.PHONY: help lab test lint notebooks site handouts links binder bench

help:
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-10s %s\n", $$1, $$2}' Makefile

lab: .venv/course ## open the course in JupyterLab
	$(BIN)/python -c "from lsq_helpers.classroom.course import open_lab; open_lab('.', 'notebooks')"

test: lint .venv/with-site ## run every check; changes no tracked file
	OMP_NUM_THREADS=1 $(BIN)/python $(PYTEST) --nbval tests notebooks/*.ipynb

lint: .venv/with-test ## ruff and mypy only
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/course ## sync the pairs and refresh stored outputs (ONLY="03 07" for some)
	$(BIN)/python -m tools.notebooks $(ONLY)

site: .venv/with-site ## build the web edition in build/site (needs npm)
	$(BIN)/python -m tools.site

handouts: .venv/course ## write the chapters without hints and solutions to build/handouts
	$(BIN)/python -m tools.handouts

links: .venv/course ## write the Binder links: make links REPO=owner/name
	$(BIN)/python -m tools.links $(REPO)

binder: .venv/with-binder ## build environment.yml and test the notebooks in it (needs micromamba)
	$(BIN)/jupyter-repo2docker --no-build --user-id 1000 --user-name jovyan . > /dev/null
	rm -rf "$(BINDER)"
	micromamba create --yes --quiet --prefix "$(BINDER)" --file environment.yml
	"$(BINDER)/bin/python" -m pip install --quiet hypothesis nbval pytest-xdist
	OMP_NUM_THREADS=1 micromamba run --prefix "$(BINDER)" python $(PYTEST) --nbval \
		notebooks/*.ipynb tests/chapters

bench: .venv/with-test .venv/with-bench ## time everything beside its peers (ONLY="figures" for some)
	$(BIN)/python -m benchmarks $(ONLY)

# On Linux, PyPI's torch brings gigabytes of CUDA, so the CPU build goes in first.
.venv/course: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: make PYTHON=python3.12 ...')"
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	[ "$$(uname)" != Linux ] || $(BIN)/pip install --quiet "$(TORCH)" 2> /dev/null \
		|| $(BIN)/pip install --quiet "$(TORCH)" --index-url $(TORCH_INDEX)
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/with-%: .venv/course
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
