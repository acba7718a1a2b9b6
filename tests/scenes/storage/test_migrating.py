"""Texts that release 0.2.0 stored, and that are now asked about, keep their meaning."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

import sunderkit
from sunderkit import scenes
from sunderkit.database.file import FILE_NAME

VERSION_2 = Path(__file__).parents[2] / "fixtures" / "version-2"
MEANINGS = json.loads((VERSION_2 / "meanings.txt").read_text())
each_game = pytest.mark.parametrize("rules", MEANINGS)


@pytest.fixture
def old_store(store, home):
    home.mkdir()
    shutil.copy(VERSION_2 / FILE_NAME, home)
    return store


def assert_means_what_it_did(house, rules):
    probe = house.target(house.examples.objects[0])
    for path, meant in MEANINGS[rules].items():
        section, name = path.split(".")
        if section == "objects":
            assert dict(house.target(name).stats) == meant, path
        else:
            assert sunderkit.time_to_break(probe, [house.attack(name)]).mean == pytest.approx(meant)
    for entries in house.party.values():
        assert all(house.with_entries(entries).act(name) for name in entries)


@each_game
def test_a_stored_campaign_keeps_its_meaning(old_store, rules):
    assert_means_what_it_did(old_store.campaigns.game(f"Old {rules}"), rules)
    assert old_store.campaigns.campaign(f"Old {rules}").migrated


@each_game
def test_a_campaign_file_keeps_its_meaning(store, rules):
    imported = store.campaigns.restore((VERSION_2 / f"{rules}.toml").read_bytes())
    assert imported.migrated
    assert_means_what_it_did(store.campaigns.game(imported.name), rules)
    again = store.campaigns.restore(store.campaigns.export(imported.name), "Again")
    assert (again.sections, again.migrated) == (imported.sections, ())


def test_a_campaign_says_what_was_rewritten_until_it_is_changed(old_store, sunder):
    shown = sunder.prose('campaign show "Old epic-path"')
    assert 'objects.prize: "captain\'s longsword" can be read in more than one way' in shown
    assert "prize: captain's longsword, unattended" in shown
    assert 'Otherwise write "2d6 siege damage" to deal that.' in shown
    assert "grand prize: prize, dc +2 " in shown
    assert "attacks.bess" in sunder.prose('campaign set "Old epic-path" attacks axe +12')
    assert sunder.json('campaign show "Old epic-path"')["migrated"] == []


def test_new_text_is_asked_about_and_not_migrated(old_store, sunder):
    assert "siege damage" in sunder.refusal('campaign set "Old epic-path" attacks new "2d6 siege"')


@each_game
@pytest.mark.parametrize("sort", ["Plain", "Housed"])
def test_every_text_in_a_scene_reads_and_its_figures_stay(old_store, rules, sort):
    scene = old_store.scene(f"{sort} {rules}")
    assert scene.migrated or sort == "Housed"  # In a campaign, most texts are entries' names.
    for thing, stored in zip(scene.objects, scene.as_stored.objects, strict=True):
        assert scene.game.target(thing.phrase)
        assert thing.target == stored.target
    for attacker, stored in zip(scene.attackers, scene.as_stored.attackers, strict=True):
        game = scene.game_for(attacker)
        assert game.act(attacker.text)
        assert all(game.act(name) for name in scene.entries_of(attacker))
        assert attacker.act == stored.act


def test_an_entry_that_the_rules_now_read_otherwise_is_offered(old_store):
    assert old_store.scene("Housed epic-path").offered_party == []
    assert old_store.scene("Housed pf2").offered_party == [
        "a new fist for Kyra",
        "a new jab for Hand 1",
    ]
    after = old_store.do("Housed pf2", scenes.AdoptRulings()).scene
    assert after.attacker("Kyra").attack.nonlethal
    assert after.offered_party == []


def test_a_scene_stores_its_new_texts_with_the_next_change(old_store):
    name = "Plain epic-path"
    notices = old_store.scene(name).migrated
    outcome = old_store.do(name, scenes.Hit("Thing 0", "40 sunder"), rng=Random(1))
    assert set(notices) < set(outcome.entry.working)
    assert outcome.scene.as_stored is None
    assert outcome.scene.object("Thing 0").phrase == "captain's longsword, unattended"
    assert old_store.undo(name).scene.migrated == notices
    assert old_store.restore(old_store.export(name), "Copy").migrated == notices


def test_an_old_scenes_sheet_imports_again(old_store):
    sheet = scenes.write_sheet(old_store.scene("Plain epic-path"))
    copy = old_store.new("Copy", "epic-path", actions=[scenes.ImportSheet(sheet, "old.csv")])
    assert copy.object("Thing 0").target.stats["dc"] == 23
