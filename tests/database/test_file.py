"""Making and migrating the file: with many at once, killed half-way, and read-only."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from sunderkit import StorageError, SunderError, UnknownNameError
from sunderkit.database import file as database
from sunderkit.database import schema
from sunderkit.scenes import NextRound, SceneStore
from sunderkit.scenes.storage.ledger import Ledger

# It makes its scene when its input closes, so that many can start together.
MAKER = """
import sys
from sunderkit.scenes import SceneStore

print(flush=True)
sys.stdin.read()
SceneStore().new(sys.argv[1], "alacrity")
"""

# For each number that it reads, it forks a process that makes a scene but dies at that statement
# or sync, if it has so many. It prints the exit code. Forking saves starting Python for each step.
DYING_MAKERS = """
import itertools, os, sqlite3, sys
from sunderkit.scenes import SceneStore

def make(dying_at):
    steps, connect, fsync = itertools.count(1), sqlite3.connect, os.fsync

    def step(what):
        if not what.startswith(("PRAGMA", "SELECT", "--")) and next(steps) == dying_at:
            os._exit(9)

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(step)
        return connection

    sqlite3.connect, os.fsync = traced, lambda file: (step("sync"), fsync(file))
    SceneStore().new("First", "alacrity")

for line in sys.stdin:
    if os.fork() == 0:
        make(int(line))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@pytest.fixture
def file(home):
    return home / database.FILE_NAME


@pytest.fixture
def original(fixtures):
    return fixtures / "version-1" / database.FILE_NAME


@pytest.fixture
def old(home, file, original):
    home.mkdir()
    return shutil.copy(original, file)


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return schema.stored_version(connection), list(connection.iterdump())


def make_at_once(names):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    commands = ([sys.executable, "-c", MAKER, name] for name in names)
    processes = [subprocess.Popen(command, **pipes) for command in commands]
    for process in processes:
        process.stdout.readline()
        process.stdout.close()
    for process in processes:
        process.stdin.close()
    return [process.wait() for process in processes]


def deaths():
    """Yield after a death at each step of making a scene in turn, and end once a scene is made."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", DYING_MAKERS], text=True, **pipes) as makers:
        for step in count(1):
            print(step, file=makers.stdin, flush=True)
            exit_code = int(makers.stdout.readline())
            if exit_code == 0:
                return
            assert exit_code == 9
            yield step


def files_in(home):
    return sorted(each.name for each in home.iterdir())


@pytest.mark.parametrize("size", [0, 1, 100])
@pytest.mark.parametrize("command", ["scene list", "scene new Vault -r pf1"])
def test_a_database_cut_short_does_not_pass_for_a_new_one(sunder, old, home, size, command):
    os.truncate(old, size)
    assert "move it aside" in " ".join(sunder.refusal(command).split())
    assert (old.stat().st_size, files_in(home)) == (size, [old.name])
    old.rename(home / "aside")
    sunder(command)


def test_a_lost_table_is_not_made_afresh(store, old):
    with closing(sqlite3.connect(old)) as connection:
        connection.execute("DROP TABLE history")
    with pytest.raises(StorageError, match="lost its table of history"):
        store.new("Vault", "pf1")


def test_a_refused_first_change_leaves_a_usable_folder(store):
    with pytest.raises(UnknownNameError):
        store.undo("Vault")
    assert store.new("Vault", "pf1").id == 1


def test_a_death_at_any_step_of_the_first_creation_leaves_a_usable_folder(home):
    steps = []
    for step in deaths():
        steps.append(step)
        assert SceneStore().scenes() == []
        assert SceneStore().new("Second", "pf1").id == 1
        shutil.rmtree(home)
    assert len(steps) >= 10


def test_many_may_create_at_once(store, home):
    assert make_at_once("ABCDEF") == [0] * 6
    assert sorted(each.name for each in store.scenes()) == list("ABCDEF")
    assert files_in(home) == [database.FILE_NAME]


def test_the_journal_of_a_file_moved_aside_is_not_played_into_a_new_one(store, old, home):
    journal = home / f"{old.name}-journal"
    with closing(sqlite3.connect(old, isolation_level=None)) as connection:
        connection.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM history")
        left_by_a_crash = journal.read_bytes()
    old.rename(home / "aside")
    journal.write_bytes(left_by_a_crash)
    store.new("Vault", "pf1")
    assert [each.name for each in store.scenes()] == ["Vault"]


def test_commits_sync_the_journals_folder(home):
    with database.Database(home).writing() as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_the_first_change_migrates_and_keeps_a_private_copy(store, old, original, home):
    old.chmod(0o600)
    store.scene(1)
    assert old.read_bytes() == original.read_bytes()
    store.do(1, NextRound())
    store.do(1, NextRound())
    assert files_in(home) == ["scenes.sqlite3", "scenes.version-1.sqlite3"]
    kept = home / "scenes.version-1.sqlite3"
    assert (contents(old)[0], contents(kept)) == (3, contents(original))
    assert kept.stat().st_mode == old.stat().st_mode


def test_an_earlier_copy_is_never_overwritten_or_repeated(store, old, original, home):
    (earlier := home / "scenes.version-1.sqlite3").write_text("precious")
    for _ in range(2):
        with pytest.raises(SunderError, match="already a scene"):
            store.new("Sample pf1", "pf1")
    assert old.read_bytes() == original.read_bytes()
    assert (earlier.read_text(), len(files_in(home))) == ("precious", 3)
    assert contents(home / "scenes.version-1-2.sqlite3") == contents(original)


def test_many_may_migrate_at_once(store, old, original, home):
    assert make_at_once("ABCDEF") == [0] * 6
    assert (len(store.scenes()), len(files_in(home))) == (10, 2)
    assert contents(home / "scenes.version-1.sqlite3") == contents(original)


def test_a_death_at_any_step_of_a_migration_leaves_the_old_file(old, original, home):
    steps = []
    for step in deaths():
        steps.append(step)
        assert contents(old) == contents(original)
    assert len(steps) >= 5
    assert files_in(home) == ["scenes.sqlite3", "scenes.version-1.sqlite3"]
    assert contents(home / "scenes.version-1.sqlite3") == contents(original)


def declare_more(monkeypatch):
    scenes = schema.TABLES["scenes"]
    more = ("era TEXT NOT NULL DEFAULT 'long ago'", "shelf INTEGER REFERENCES shelves")
    monkeypatch.setitem(schema.TABLES, "scenes", scenes._replace(columns=scenes.columns + more))
    monkeypatch.setitem(
        schema.TABLES, "shelves", schema.TableDefinition(("id INTEGER PRIMARY KEY",))
    )


def assert_has_more(connection):
    assert set(connection.execute("SELECT era, shelf FROM scenes")) == {("long ago", None)}
    assert connection.execute("SELECT id FROM shelves").fetchall() == []


@pytest.mark.parametrize("version", [1, 2])
def test_a_new_table_or_column_reaches_an_earlier_file(store, old, home, monkeypatch, version):
    if version == 2:
        store.use(1)
    declare_more(monkeypatch)
    with database.Database(home).reading() as connection:
        assert_has_more(connection)
    store.do(1, NextRound())
    with closing(sqlite3.connect(old)) as connection:
        assert_has_more(connection)


def test_a_read_only_old_file_can_be_read_and_exported(store, old, home, monkeypatch):
    declare_more(monkeypatch)
    connect = sqlite3.connect

    def read_only(path, **options):  # Permissions do not bind root.
        return connect(f"{old.as_uri()}?mode=ro" if path == old else path, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    with database.Database(home).reading() as connection:
        assert_has_more(connection)
    elsewhere = SceneStore(home.with_name("elsewhere"))
    assert elsewhere.restore(store.export(1)).objects == store.scene(1).objects
    with pytest.raises(StorageError, match="read-only"):
        store.do(1, NextRound())


def test_finding_a_scene_by_id_does_not_grow_with_the_number_of_scenes(store, home):
    def instructions(connection):
        run = []
        connection.set_progress_handler(lambda: run.append(1), 1)
        Ledger(connection, 1).make_current()
        return len(run)

    store.use(store.new("Vault", "pf1").id)
    with database.Database(home).writing() as connection:
        alone = instructions(connection)
        names = [(str(number),) for number in range(1000)]
        connection.executemany("INSERT INTO scenes (name, rules) VALUES (?, 'pf1')", names)
        assert instructions(connection) < 2 * alone


@pytest.mark.parametrize("id_", [0, -1, 2**63, -(2**70)])
def test_an_id_that_no_scene_has_is_a_clear_error(store, old, id_):
    with pytest.raises(UnknownNameError, match="no such scene"):
        store.scene(id_)
