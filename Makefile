# The Python of .python-version if there is one, and otherwise the machine's default.
WHERE = -c "import sys; print(sys.executable)" 2> /dev/null
PYTHON ?= $(shell python$$(cat .python-version) $(WHERE) || (cd / && python3 $(WHERE)))
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
# Not ?=, because desktops set a LANGUAGE of their own.
LANGUAGE = en
BIN = .venv/bin
BINDER = $(CURDIR)/build/binder
PYTEST = -m pytest -n 2 --dist loadgroup --no-loadscope-reorder
QUICK = tests/taught tests/linalg tests/models tests/tables tests/live tests/classroom/test_checker.py

.PHONY: help lab test quick lint notebooks translation site handouts homework marks links binder bench

help:
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-12s %s\n", $$1, $$2}' Makefile

lab: .venv/course ## open the course in JupyterLab (LANGUAGE=zh for a Chinese copy of your own)
ifeq ($(LANGUAGE),en)
	$(BIN)/python -c "from lsq_helpers.classroom.course import open_lab; open_lab('.', 'notebooks')"
else
	$(BIN)/lsq-course least-squares --lang $(LANGUAGE)
endif

test: lint .venv/with-site .venv/with-marking ## run every check; changes no tracked file
	OMP_NUM_THREADS=1 $(BIN)/python $(PYTEST) --nbval tests notebooks/*.ipynb notebooks/zh/*.ipynb

quick: lint ## in about a minute: lint and the package's tests, or with ONLY=07 that chapter's
	OMP_NUM_THREADS=1 $(BIN)/python $(PYTEST) \
		$(if $(ONLY),--nbval notebooks/$(ONLY)_*.ipynb tests/chapters -k $(ONLY)_,$(QUICK))

lint: .venv/with-test ## ruff and mypy only
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/course ## sync the pairs and refresh stored outputs (ONLY="03 07" for some)
	$(BIN)/python -m tools.notebooks $(ONLY)

translation: .venv/course ## update the Chinese catalogues and derive the notebooks (ONLY="03 07")
	$(BIN)/python -m tools.translation $(ONLY)

site: .venv/with-site ## build the web edition in build/site (needs npm)
	$(BIN)/python -m tools.site

handouts: .venv/course ## write the chapters without hints and solutions to build/handouts (LANGUAGE=zh)
	$(BIN)/python -m tools.handouts $(LANGUAGE)

homework: .venv/with-marking ## make or update a class's folder: make homework CLASS=folder
	$(BIN)/python -m tools.homework release "$${CLASS:?name a folder}" --lang $(LANGUAGE)

marks: .venv/with-marking ## mark a set: make marks CLASS=folder SET=hw1 FROM=path
	$(BIN)/python -m tools.homework marks "$${CLASS:?name a folder}" "$${SET:?name a set}" \
		"$$FROM" $(OPTIONS)

links: .venv/course ## write the Binder links: make links REPO=owner/name
	$(BIN)/python -m tools.links $(REPO)

binder: .venv/with-binder ## build environment.yml and test the notebooks in it (needs micromamba)
	$(BIN)/jupyter-repo2docker --no-build --user-id 1000 --user-name jovyan . > /dev/null
	rm -rf "$(BINDER)"
	micromamba create --yes --quiet --prefix "$(BINDER)" --file environment.yml
	"$(BINDER)/bin/python" -m pip install --quiet hypothesis nbval pytest-xdist
	OMP_NUM_THREADS=1 micromamba run --prefix "$(BINDER)" python $(PYTEST) --nbval \
		notebooks/*.ipynb notebooks/zh/07_*.ipynb tests/chapters

bench: .venv/with-test .venv/with-bench .venv/with-marking .venv/with-site ## time everything beside its peers (ONLY="figures" for some)
	$(BIN)/python -m benchmarks $(ONLY)

# A .venv that another Python made, or that no longer starts, is made again from nothing.
VERSION = -c "import sys; print(sys.version_info[:2])" 2> /dev/null
ifneq ($(shell "$(PYTHON)" $(VERSION)),$(shell $(BIN)/python $(VERSION)))
.PHONY: $(BIN)/pip
endif

$(BIN)/pip:
	@"$(PYTHON)" -c "import sys; sys.exit(sys.version_info < (3, 14))" \
		|| { echo "Python 3.14 or later is needed. Name it with: make PYTHON=/path/to/python"; exit 1; }
	"$(PYTHON)" -m venv --clear .venv

# On Linux, PyPI's torch brings gigabytes of CUDA, so the CPU build goes in first.
.venv/course: $(BIN)/pip pyproject.toml $(wildcard lsq_helpers/classroom/lab/*)
	@[ "$$(uname)" != Linux ] \
		|| $(BIN)/pip install --quiet --retries 1 --timeout 20 torch --index-url $(TORCH_INDEX) 2> /dev/null \
		|| echo "PyTorch's CPU index does not answer, so PyTorch comes from PyPI. That build includes" \
			"CUDA: about 3 GB to download, 6 GB on disk and 300 to 400 MB more memory in its chapters."
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/with-%: .venv/course
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
