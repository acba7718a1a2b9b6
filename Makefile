PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12

# Many tests start Python afresh. Without bytecode, each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo serve test test-browser lint wheel-check site bench

demo: .venv/installed
	$(BIN)/sunder hit -r alacrity "strong wooden door" "14 slashing" 4
	$(BIN)/sunder odds -r alacrity "reinforced wooden door" "2d10 slashing" --within 4 --or "pick 60%"
	$(BIN)/sunder odds -r epic-path "huge castle curtain wall with ramparts, 15 ft thick" "3x +78 siege" --pace 10min

serve: .venv/installed
	$(BIN)/sunder serve

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m "not browser"

# Each file stays on one worker, so that the static site is built only once.
test-browser: .venv/installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile -m browser

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

# Installs a built wheel with no development tools, and runs it away from the source.
wheel-check: .venv/installed-dev
	rm -rf build && $(BIN)/python -m build --wheel --outdir build . >/dev/null
	$(PYTHON) -m venv build/venv && build/venv/bin/pip install -q -c constraints.txt build/*.whl
	cd build && venv/bin/sunder list >/dev/null && venv/bin/sunder odds -r epic-path rope +5 >/dev/null
	cd build && venv/bin/python -c "from sunderkit.web.routes import dependencies; import sunderkit.web.server.listening; dependencies.render('refusal.html', why='')"
	cd build && venv/bin/python -c "from sunderkit.web.routes import notice; print(notice.text())" | grep -q 'SRD 5.2.1'
	cd build && venv/bin/python -c "from sunderkit.web.pages.guide import guide_html; print(guide_html())" | grep -q 'A first door'

site: .venv/installed
	$(BIN)/python -m static_site

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	touch $@
