PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
# Packages are compiled when first imported. Uncached, each process would compile them again.
unexport PYTHONDONTWRITEBYTECODE
# Checks and tests must never touch the real data folder.
SCRATCH := ERGO_HOME=.venv/scratch DATABASE_URL= REDIS_URL=
# Those that reach the SQL that differs between the databases. test-long runs the others there too.
ON_SERVERS := tests/agents/test_jobs.py tests/agents/test_catching_up.py tests/agents/test_id_gaps.py \
	$(addprefix tests/portal/,test_access.py \
	activity api/test_api.py assessment catalogue/test_import_objects.py courses/test_visibility.py privacy search teaching/test_queue.py)
# These spend much of their time waiting, so they run beside the others.
FAULTS := $(foreach name,faults full_disk processes,tests/system/test_$(name).py)

.PHONY: demo test test-long test-faults test-system test-embedded test-servers lint install messages pins

demo: install
	exec $(BIN)/ergo demo $(if $(PORT),--port $(PORT))

test: install
	$(MAKE) --jobs 4 --keep-going --output-sync test-faults test-system test-embedded $(if $(ERGO_TEST_DATABASE_URL),test-servers)

test-faults:
	$(BIN)/pytest --quiet -m "not long" $(FAULTS)

test-system: .venv/platform
	$(BIN)/pytest --quiet -m "not long" tests/system $(addprefix --ignore ,$(FAULTS))

test-embedded:
	$(BIN)/pytest --quiet -m "not long" --ignore tests/system

test-servers:
	ERGO_TEST_STACK=servers $(BIN)/pytest --quiet -m "not one_database" $(ON_SERVERS)

test-long: install
	$(BIN)/pytest --quiet -m long
	$(if $(ERGO_TEST_DATABASE_URL),$(MAKE) test-servers ON_SERVERS="tests/portal tests/agents")
	$(BIN)/pytest --quiet --hypothesis-profile long tests/portal/test_fuzzing.py

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

install: .venv/ergo-installed

.venv/packages-installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --requirement requirements.txt
	touch $@

# Installing the project compiles its translations.
.venv/ergo-installed: .venv/packages-installed pyproject.toml $(wildcard portal/locale/*/*/*.po)
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

# Apart, and without its dependencies, so that it has no say in Ergo's versions.
.venv/platform: tests/system/platform-requirements.txt | .venv/packages-installed
	rm -rf $@
	$(BIN)/pip install --quiet --no-deps --no-compile --target $@ --requirement $<

# Needs GNU gettext.
messages: install
	$(SCRATCH) $(BIN)/ergo makemessages --locale es --no-location --no-obsolete --no-wrap --ignore tests

pins:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet ".[dev]"
	$(BIN)/pip freeze --exclude ergo-learn > requirements.txt
