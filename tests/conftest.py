import gc
import itertools
import json
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from sunderkit.cli import main
from sunderkit.scenes import SceneStore

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark each test that starts a browser, so that `make test` can leave those out."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    """Spare the garbage collector from going through every module and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)  # As the command sets it.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's own settings and data."""
    for name in ("SUNDER_RULES", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("SUNDER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Sunder:
    """Runs the command in this process."""

    def run(self, command, **options):
        arguments = shlex.split(command) if isinstance(command, str) else command
        return CliRunner().invoke(
            main, arguments, prog_name="sunder", catch_exceptions=False, **options
        )

    def __call__(self, command, **options):
        result = self.run(command, **options)
        assert result.exit_code == 0, result.output
        return result.stdout

    def prose(self, command):
        """The output without its line breaks."""
        return " ".join(self(command).split())

    def json(self, command):
        return json.loads(self(f"{command} --json"))

    def expect(self, command, expected):
        assert _like(expected, self.json(command)) == expected

    def refusal(self, command, **options):
        result = self.run(command, **options)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr


def _like(expected, actual):
    """The part of `actual` that `expected` speaks of, with floats that agree made equal."""
    if isinstance(expected, dict):
        return {key: _like(value, actual[key]) for key, value in expected.items()}
    if isinstance(expected, list) and len(expected) == len(actual):
        return [_like(*pair) for pair in zip(expected, actual, strict=True)]
    if isinstance(expected, float) and actual == pytest.approx(expected, rel=1e-8, abs=1e-11):
        return expected
    return actual


@pytest.fixture
def sunder():
    return Sunder()


@pytest.fixture
def fixtures():
    return Path(__file__).with_name("fixtures")


@pytest.fixture
def store(home):
    return SceneStore(home)


@pytest.fixture
def jailbreak(sunder, fixtures):
    """The current scene: six objects, Bron on the cell door, and guards in four rounds."""
    sunder("scene new Jailbreak -r epic-path")
    sunder(["scene", "import", str(fixtures / "jailbreak.csv")])
    sunder('scene attacker Bron "+28 sunder" --on cell')
    sunder("scene deadline 4 Guards")
    return "Jailbreak"


@pytest.fixture
def coast(store, fixtures):
    """An Alacrity campaign with an entry of every sort, and Bron and Mira as its party."""
    return store.campaigns.restore((fixtures / "iron-coast.toml").read_bytes()).name


@pytest.fixture
def count_calls():
    """A measure of work that does not depend on the machine."""

    def count(work):
        calls = itertools.count()
        sys.setprofile(lambda *_: next(calls))
        try:
            work()
        finally:
            sys.setprofile(None)
        return next(calls)

    return count
