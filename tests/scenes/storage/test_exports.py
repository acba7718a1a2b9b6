"""Whatever export writes, import takes, and any scene can be deleted."""

import asyncio
import json
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from sunderkit import StorageError, limits
from sunderkit.database import file as database
from sunderkit.database import files
from sunderkit.scenes import Add, Remove
from sunderkit.scenes.storage.slots import SlotEdit
from sunderkit.web.app import create_app
from sunderkit.web.server.guard import Access


def test_a_scene_past_100_mb_can_be_deleted_and_restored(sunder, store):
    scene = store.new("Vast", "alacrity").id
    crates = Add("rope", count=2500, notes="𝄞" * limits.NOTES)
    for _ in range(5):
        store.do(scene, crates)
        store.undo(scene)
    store.do(scene, Add("rope", "Last"))
    path = store.delete(scene)
    assert path.stat().st_size > 100_000_000

    assert sunder.json(f"scene import '{path}'")["objects"][0]["name"] == "Last"
    app = httpx.ASGITransport(create_app(store, Access()))
    http = httpx.AsyncClient(transport=app, base_url="http://localhost")
    # In a thread, as the browser tests may have left an event loop running in this one.
    with ThreadPoolExecutor() as pool:
        post = http.post("/api/restore?name=Again", content=path.read_bytes())
        answer = pool.submit(asyncio.run, post).result()
    assert (answer.status_code, answer.json()["revision"]) == (201, 11)


def test_restoring_does_not_repeat_a_change_for_each_undo_and_redo(store, monkeypatch):
    scene = store.new("Wavering", "alacrity").id
    store.do(scene, Add("rope", count=20))
    for step in (store.undo, store.redo) * 10:
        step(scene)
    store.do(scene, Remove("hempen rope 20"))
    store.undo(scene)
    data, applied, apply = store.export(scene), [], SlotEdit.applied
    monkeypatch.setattr(SlotEdit, "applied", lambda *given: applied.append(1) or apply(*given))
    assert len(store.restore(data, "Copy").objects) == 20
    assert len(applied) == 23  # The first change also records the format of its texts.
    assert len(store.redo("Copy").scene.objects) == 19


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_saved_again_is_restored(store, fixtures, encoding):
    document = json.loads((fixtures / "version-1" / "pf1.json").read_bytes())
    text = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False)
    scene = store.restore(text.encode(encoding))
    assert scene.objects[0].notes == "Zoë's side"
    assert store.restore(store.export(scene.id), "Copy").objects == scene.objects


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE slots SET data = '{\"cut' WHERE slot = 'object:1'",
        "UPDATE slots SET data = replace(data, 'Guards', 'Dogs')",
        "DELETE FROM history WHERE revision = 2",
    ],
)
def test_a_damaged_scene_is_not_exported_but_can_be_deleted(store, jailbreak, home, damage):
    with closing(sqlite3.connect(home / database.FILE_NAME, isolation_level=None)) as connection:
        connection.execute(damage)
    with pytest.raises(StorageError, match='scene "Jailbreak" is damaged'):
        store.export(jailbreak)
    assert b"Cell door" in store.delete(jailbreak).read_bytes()
    assert store.scenes() == []


def test_a_scene_is_deleted_only_once_its_export_and_folder_are_on_disk(
    store, jailbreak, home, monkeypatch
):
    synced = []

    def fsync(descriptor):
        synced.append((os.fstat(descriptor).st_ino, len(store.scenes())))

    monkeypatch.setattr(files.os, "fsync", fsync)
    path = store.delete(jailbreak)
    folder = [(home.stat().st_ino, 1)] if os.name == "posix" else []
    assert synced == [(path.stat().st_ino, 1), *folder]
