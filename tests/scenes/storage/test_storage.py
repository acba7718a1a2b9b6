"""Nothing is lost: old files, bad files, many writers and sudden deaths."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from sunderkit import StorageError, SunderError, game
from sunderkit.database import file as database
from sunderkit.scenes import Add, Hit, NextRound, SetAttacker

WRITER = """
import sys
from sunderkit.scenes import Hit, SceneStore
store = SceneStore()
for _ in range(int(sys.argv[1])):
    store.do("Siege", Hit("post", "1"))
    print(flush=True)
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@pytest.fixture
def siege(store):
    store.new("Siege", "alacrity")
    store.do("Siege", Add("post, soak 0, si 10000"))
    return lambda: store.scene("Siege").objects[0].damage


@pytest.fixture
def file(home):
    return home / database.FILE_NAME


def writer(hits, **options):
    command = [sys.executable, "-c", WRITER, str(hits)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, **options)


def assert_is_the_sample(store, name):
    scene = store.scene(name)
    first, second, *_ = scene.objects
    assert (scene.clock.round, scene.clock.rounds_left, scene.clock.label) == (2, 3, "Guards")
    assert (first.name, first.notes, second.hidden) == ("Way out", "Zoë's side", True)
    assert [each.name for each in scene.attackers] == ["Bron", "Mira"]
    assert 0 < first.damage < first.target.points
    assert store.redo(name).scene.objects[1].opened
    assert store.do(name, Hit("Way out", by="Bron")).changed
    while store.scene(name).undoable:
        store.undo(name)
    assert store.scene(name).objects == ()


def test_the_version_1_database_opens_whole(store, file, fixtures):
    file.parent.mkdir()
    shutil.copy(fixtures / "version-1" / "scenes.sqlite3", file)
    assert {"alacrity", "epic-path", "5e", "pf1"} == {scene.rules for scene in store.scenes()}
    for scene in store.scenes():
        assert_is_the_sample(store, scene.name)


def test_the_version_1_exports_open_whole(store, fixtures):
    for export in (fixtures / "version-1").glob("*.json"):
        assert_is_the_sample(store, store.restore(export.read_bytes()).name)
    assert {"alacrity", "epic-path", "5e", "pf1"} == {scene.rules for scene in store.scenes()}


def test_a_change_to_a_table_leaves_stored_figures_alone(store, jailbreak, monkeypatch):
    catalogue = game("epic-path").catalogue_rows
    row = catalogue.exact("cage door")
    monkeypatch.setitem(catalogue._by_words, ("cage", "door"), replace(row, dc=99))
    assert store.do(jailbreak, Add("cage door")).objects[0].target.dc == 99
    assert store.do(jailbreak, Hit("Cell", "45 sunder")).objects[0].remaining == 6


def test_a_field_that_equality_passes_over_is_stored_and_undone(store):
    store.new("Armoury", "pf1")
    for weapon in ("arrow", "spear"):
        scene = store.do("Armoury", SetAttacker("Bron", f"1d8 {weapon}")).scene
        assert scene.attackers[0].attack.weapon == weapon
    assert store.undo("Armoury").scene.attackers[0].attack.weapon == "arrow"


def test_many_writers_lose_no_hit(siege, store):
    for process in [writer(15) for _ in range(8)]:
        process.communicate()
        assert process.returncode == 0
    assert siege() == 120
    assert len(store.log("Siege")) == 121


def test_a_killed_writer_leaves_every_confirmed_change(siege, store):
    rng = Random(0)
    for _ in range(10):
        before, process = siege(), writer(10_000)
        confirmed = len(process.stdout.readline().splitlines())
        time.sleep(rng.uniform(0, 0.03))
        process.kill()
        confirmed += len(process.stdout.read().splitlines())
        process.communicate()
        assert siege() - before in (confirmed, confirmed + 1)
        assert len(store.log("Siege")) == siege() + 1


@posix_only
def test_a_full_disk_is_a_clear_error(siege, file):
    import resource

    before = file.read_bytes()
    done = subprocess.run(
        [sys.executable, "-m", "sunderkit", "scene", "add", "rope", "--count=500", "--scene=Siege"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(before),) * 2),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, siege()) == (2, 0)
    assert "full" in done.stderr
    assert file.read_bytes() == before


def test_a_read_only_file_can_be_read_and_refuses_changes(siege, store, monkeypatch):
    # Permissions do not bind root, so SQLite itself is told that it may not write.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **more: connect(f"file:{path}?mode=ro", uri=True, **more)
    )
    assert siege() == 0
    with pytest.raises(StorageError, match="read-only"):
        store.do("Siege", NextRound())


def test_a_home_that_cannot_be_made_is_a_clear_error(sunder, home):
    home.write_text("in the way")
    assert "SUNDER_HOME" in sunder.refusal("scene new Vault -r alacrity")


def sql(statement):
    def spoil(file):
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            connection.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "mention"),
    [
        (sql("PRAGMA user_version = 4"), "newer"),
        (sql("PRAGMA application_id = 7"), "not Sunderkit's"),
        (sql("UPDATE slots SET data = '{\"round\": 0}'"), "damaged"),
        (sql("UPDATE slots SET data = '{\"round\": 0}' WHERE slot = 'clock'"), "damaged"),
        (lambda file: file.write_bytes(b"not a database" * 99), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_left_untouched(sunder, jailbreak, file, spoil, mention):
    spoil(file)
    before = file.read_bytes()
    assert mention in sunder.refusal("scene next")
    assert file.read_bytes() == before


def test_an_export_restores_the_scene_with_its_undo_and_redo(sunder, jailbreak, tmp_path):
    sunder("scene hit cell 47 --by bron")
    sunder("scene undo")
    sunder(f"scene export '{tmp_path}/night.json'")
    log, shown = sunder.json("scene log"), sunder.json("scene show")
    assert "already a scene" in sunder.refusal(f"scene import '{tmp_path}/night.json'")
    restored = sunder.json(f"scene import '{tmp_path}/night.json' --name Again")
    assert restored == shown | {"id": 2, "name": "Again"}
    assert sunder.json("scene log") == log
    assert sunder.json("scene redo")["objects"][0]["remaining"] == 6


def test_an_export_replaces_a_file_only_by_force(sunder, jailbreak, tmp_path):
    (path := tmp_path / "night.csv").write_text("precious")
    assert "--force" in sunder.refusal(f"scene export '{path}'")
    assert path.read_text() == "precious"
    sunder(f"scene export '{path}' --force")
    assert "Cell door" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("spoil", "mention"),
    [
        (lambda scene: scene.update(version=4), "newer"),
        (lambda scene: scene.update(format="other"), "not a Sunderkit scene"),
        (lambda scene: scene.update(rules="chess"), "chess"),
        (lambda scene: scene["history"].pop(), "does not lead"),
        (lambda scene: scene["history"].pop(0), "missing"),
        (lambda scene: scene["history"][0]["entry"].update(kind="undo"), "nothing to undo"),
        (
            lambda scene: scene["history"][0]["edits"][1]["after"]["target"].update(layers=[]),
            "damaged",
        ),
        (lambda scene: scene["history"][2]["edits"][0]["before"].update(label="x"), "add up"),
    ],
)
def test_a_newer_or_damaged_export_restores_nothing(store, jailbreak, spoil, mention):
    scene = json.loads(store.export(jailbreak))
    spoil(scene)
    with pytest.raises(SunderError, match=mention):
        store.restore(json.dumps(scene).encode(), "Copy")
    assert len(store.scenes()) == 1


@pytest.mark.parametrize(
    "data", [b"", b"[" * 100_000, b"\xff\x00\x01", b'{"format": "sunderkit-sc']
)
def test_a_file_that_is_not_json_is_a_clear_error(store, data):
    with pytest.raises(StorageError, match="not whole JSON"):
        store.restore(data)


def test_delete_needs_the_whole_name_asks_and_leaves_an_export(sunder, store, home):
    sunder("scene new ../Vault -r alacrity")
    sunder("scene add rope")
    assert "Type all" in sunder.refusal("scene delete ../Va --yes")
    assert sunder.run("scene delete ../Vault", input="n\n").exit_code == 2
    sunder("scene delete ../vault", input="y\n")
    assert store.scenes() == []
    (export,) = home.glob("*.json")
    assert store.restore(export.read_bytes()).objects[0].name == "hempen rope"
