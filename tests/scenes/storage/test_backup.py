"""The backup of everything, and its restore, which replaces and removes nothing."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sunderkit import StaleError, StorageError
from sunderkit.database.file import FILE_NAME
from sunderkit.scenes import Add, Hit, NextRound, SceneStore
from sunderkit.scenes.storage.backup import BACKUP
from sunderkit.scenes.storage.intake import read_export

FIXTURES = Path(__file__).parents[2] / "fixtures"
COAST = b"""
name = "Coast"
rules = "alacrity"
[rulings]
skips-soak = ["acid"]
[objects]
"cell door" = "strong wooden door, si 300"
[party.Bron]
axe = "2d10 slashing"
"""


@pytest.fixture
def backup(store):
    store.campaigns.restore(COAST)
    store.new("Heist", "Coast", actions=[Add("cell door"), Hit("cell", "30 slashing"), NextRound()])
    store.undo("Heist")
    store.new("Crypt", "pf1", actions=[Add("iron door")])
    return store.backup()


@pytest.fixture
def other(tmp_path):
    return SceneStore(tmp_path / "other")


def contents(store):
    return (
        [store.campaigns.campaign(each.id) for each in store.campaigns.campaigns()],
        [store.export(each.id) for each in store.scenes()],
    )


def run_sql(store, statement):
    with closing(sqlite3.connect(store.home / FILE_NAME)) as connection, connection:
        connection.execute(statement)


def test_an_empty_store_gets_everything(store, other, backup):
    restored = other.restore_backup(backup)
    assert restored.lines == ['Restored 1 campaign ("Coast") and 2 scenes ("Heist" and "Crypt").']
    assert contents(other) == contents(store)
    assert other.backup() == backup
    assert other.redo("Heist").scene.clock.round == 2


def test_what_is_here_already_is_not_doubled(store, backup):
    laid_out = json.dumps(json.loads(backup), indent=2).encode("utf-16")
    for data in (backup, laid_out):
        assert store.restore_backup(data).lines == [
            "Nothing new came in.",
            'Already here: 1 campaign ("Coast") and 2 scenes ("Heist" and "Crypt").',
        ]
    assert store.backup() == backup


def test_a_clash_comes_in_under_a_new_name_once(store, backup):
    store.campaigns.set("Coast", "objects", "cell door", "iron chain")
    store.do("Heist", Hit("cell", "30 slashing"))
    campaigns, scenes = contents(store)
    assert store.restore_backup(backup).lines == [
        'Restored 1 campaign ("Coast 2") and 1 scene ("Heist 2").',
        'The campaign "Coast" is here as "Coast 2", because its name was taken.',
        'The scene "Heist" is here as "Heist 2", because its name was taken.',
        'Already here: 1 scene ("Crypt").',
    ]
    after = contents(store)
    assert (after[0][:1], after[1][:2]) == (campaigns, scenes)
    assert [each.campaign for each in store.scenes()] == ["Coast", "", "Coast 2"]
    assert store.restore_backup(backup).lines[0] == "Nothing new came in."
    assert contents(store) == after
    store.undo("Heist 2")
    assert store.do("Heist 2", Add("cell door")).objects[0].remaining == 300


def test_a_new_name_is_never_one_that_the_backup_has(store, other):
    for name in ("Night", "Night 2", "x" * 500):
        store.new(name, "pf1")
    for name in ("Night", "x" * 500):
        other.new(name, "5e")
    restored = other.restore_backup(store.backup())
    assert [each.name for each in restored.scenes] == ["Night 3", "Night 2", "x" * 490 + " 2"]


def test_renames_are_in_the_backup(store, other, backup):
    store.rename_campaign("Coast", "Shore")
    store.rename_member("Shore", "Bron", "Ulf")
    other.campaigns.new("Shore", "pf1")
    other.restore_backup(store.backup())
    scene = other.scene("Heist")
    assert (scene.campaign.name, scene.attackers[0].name) == ("Shore 2", "Ulf")


def test_a_campaign_with_a_games_name_gets_another(store, other, backup):
    other.restore_backup(backup.replace(b'"Coast"', b'"Alacrity"'))
    assert other.scene("Heist").campaign.name == "Alacrity 2"


def test_the_table_and_the_current_scene_are_left_alone(store, other, backup):
    store.set_table("Heist")
    other.use(other.new("Tonight", "5e").id)
    other.restore_backup(store.backup())
    assert (other.table(), other.current().name) == (None, "Tonight")


def test_a_request_gets_its_first_answer_again(store, other, backup):
    first = other.restore_backup(backup, request="a")
    assert other.restore_backup(backup, request="a") == first
    with pytest.raises(StaleError):
        other.restore_backup(backup + b" ", request="a")


def edited(change):
    def spoil(backup):
        data = json.loads(backup)
        change(data)
        return json.dumps(data).encode()

    return spoil


def entries(**changed):
    return edited(lambda data: data["campaigns"][0]["entries"].update(changed))


@pytest.mark.parametrize(
    ("spoil", "refusal"),
    [
        (lambda backup: b"", "not a Sunderkit backup"),
        (lambda backup: COAST, "not a Sunderkit backup"),
        (lambda backup: json.dumps(json.loads(backup)["scenes"][0]).encode(), "not a Sunderkit b"),
        (lambda backup: backup[:-40], "not whole JSON"),
        (edited(lambda data: data.update(version=4)), "newer Sunderkit"),
        (edited(lambda data: data["scenes"][1].update(version=4)), "newer Sunderkit"),
        (edited(lambda data: data.pop("scenes")), "file is damaged"),
        (edited(lambda data: data["scenes"].append(7)), "file is damaged"),
        (edited(lambda data: data["scenes"][1].update(name="heist")), "one name twice"),
        (edited(lambda data: data["scenes"][1].update(name="\x1b")), "scene .* is damaged"),
        (edited(lambda data: data["scenes"][1].update(rules="chess")), '"Crypt" is damaged'),
        (edited(lambda data: data["scenes"][1]["history"].pop()), '"Crypt" is damaged'),
        (edited(lambda data: data["scenes"][0].update(renames=[])), '"Heist" is damaged'),
        (edited(lambda data: data["campaigns"][0].update(rules="chess")), '"Coast" is damaged'),
        (entries(objects={"door": 7}), '"Coast" is damaged'),
        (entries(objects={"door": "\x1b"}), '"Coast" is damaged'),
        (entries(rulings={"skips-soak": ["custard"]}), '"Coast" is damaged'),
        (entries(party={"Bron": {}}), '"Coast" is damaged'),
        (entries(spells={}), '"Coast" is damaged'),
    ],
)
def test_a_bad_file_is_refused_whole(other, backup, spoil, refusal):
    with pytest.raises(StorageError, match=refusal):
        other.restore_backup(spoil(backup))
    assert not other.home.exists()


def test_a_failure_partway_leaves_nothing(other, backup):
    other.new("Tonight", "5e")
    before = contents(other)
    run_sql(
        other,
        """CREATE TRIGGER failing BEFORE INSERT ON scenes WHEN new.name = 'Crypt'
        BEGIN SELECT RAISE(ABORT, 'failed'); END""",
    )
    with pytest.raises(StorageError, match="Nothing was changed"):
        other.restore_backup(backup)
    assert contents(other) == before


@pytest.mark.parametrize(
    ("damage", "name"),
    [
        ("UPDATE slots SET data = '{' WHERE scene = 2", "Crypt"),
        ("UPDATE campaigns SET entries = '['", "Coast"),
    ],
)
def test_damage_is_named_and_a_backup_brings_in_a_sound_copy(store, backup, damage, name):
    run_sql(store, damage)
    with pytest.raises(StorageError, match=f'"{name}" is damaged.*Nothing was backed up'):
        store.backup()
    restored = store.restore_backup(backup)
    new = [each.name for each in (*restored.campaigns, *restored.scenes) if each.is_new]
    assert new == [f"{name} 2"]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_store_is_backed_up_whole(store, other, home, version):
    home.mkdir()
    shutil.copy(FIXTURES / f"version-{version}" / FILE_NAME, home)
    other.restore_backup(store.backup())
    assert contents(other)[0] == contents(store)[0]
    assert len(other.scenes()) == len(store.scenes()) > 0
    for old, new in zip(store.scenes(), other.scenes(), strict=True):
        assert other.scene(new.id).objects == store.scene(old.id).objects
        assert other.log(new.id) == store.log(old.id)
    assert store.restore_backup(other.backup()).lines[0] == "Nothing new came in."


def test_a_large_file_is_read_only_if_it_is_a_backup(other, backup, tmp_path):
    path, padding = tmp_path / "large.json", b" " * 2**21
    path.write_bytes(backup + padding)
    assert len(other.restore_backup(read_export(path, BACKUP)).scenes) == 2
    path.write_bytes(b"a film" + padding)
    with pytest.raises(StorageError, match="not a Sunderkit backup"):
        read_export(path, BACKUP)
