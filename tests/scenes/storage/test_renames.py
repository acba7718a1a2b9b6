"""Scenes follow their campaign when it or a member is renamed, and when it is brought back."""

from dataclasses import dataclass
from random import Random

import pytest

from sunderkit import InvalidInputError, UnknownNameError
from sunderkit.campaigns.files import read_campaign
from sunderkit.scenes import Add, AdoptRulings, Dismiss, Hit, NextRound, SceneStore, SetAttacker

COAST = b"""
name = "Coast"
rules = "alacrity"
[objects]
"cell door" = "strong wooden door, si 300"
[party.Bron]
axe = "2d10 slashing"
[party.Mira]
dagger = "1d10 piercing"
"""


@pytest.fixture
def store(store):
    store.campaigns.restore(COAST)
    store.new("Heist", "Coast", actions=[Add("cell door"), SetAttacker("Bron", on="cell")])
    return store


def names(scene):
    return [each.name for each in scene.attackers]


def test_scenes_follow_a_renamed_campaign_through_undo_and_redo(store):
    store.new("Other", "pf1")
    store.undo(1)
    revision = store.scene(1).revision
    assert store.rename_campaign("coa", "Iron Shore").name == "Iron Shore"
    store.campaigns.new("Coast", "alacrity")
    assert [each.campaign for each in store.scenes()] == ["Iron Shore", ""]
    assert store.scene(1).revision == revision
    for step in (store.redo, store.undo, store.undo, store.redo):
        scene = step(1).scene
        assert scene.house.campaign == scene.campaign.name == "Iron Shore"
    assert store.do(1, Add("cell door")).objects[0].remaining == 300
    assert store.restore(store.export(1), "Copy").campaign.name == "Iron Shore"


@pytest.mark.parametrize("name", ["pf1", "Epic Path", "EPIC_PATH", " 5E ", "marches"])
def test_a_campaign_cannot_take_a_name_that_means_something_else(store, name):
    store.campaigns.new("Marches", "pf1")
    with pytest.raises(InvalidInputError, match=r"a game's name|already a campaign"):
        store.rename_campaign("Coast", name)
    assert store.scene(1).house.campaign == "Coast"
    assert store.rename_campaign("Coast", "COAST").name == "COAST"


def test_a_file_that_is_named_after_a_game_needs_another_name():
    file = COAST.replace(b"Coast", b"Alacrity")
    with pytest.raises(InvalidInputError, match="a game's name"):
        read_campaign(file)
    assert read_campaign(file, "Ours").name == "Ours"


def test_a_renamed_member_keeps_their_place_entries_and_object(store):
    before = store.scene(1).attacker("Bron")
    assert [*store.rename_member("Coast", "bron", "Ulf").party] == ["Ulf", "Mira"]
    scene = store.scene(1)
    assert (scene.attacker("Ulf").id, scene.attacker("Ulf").on) == (before.id, before.on)
    assert (names(scene), scene.offered_party) == (["Ulf", "Mira"], [])
    store.campaigns.set("Coast", "party", "Ulf.axe", "3d10 slashing")
    assert store.scene(1).offered_party == ["a new axe for Ulf"]


def test_a_dismissed_member_stays_away_and_comes_back_renamed(store):
    store.do(1, Dismiss("Bron"))
    store.rename_member("Coast", "Bron", "Ulf")
    assert store.scene(1).offered_party == []
    assert names(store.undo(1).scene) == ["Ulf", "Mira"]
    assert names(store.redo(1).scene) == ["Mira"]


def test_a_newcomer_may_take_the_old_name(store):
    store.rename_member("Coast", "Bron", "Ulf")
    store.campaigns.set("Coast", "party", "Bron.maul", "3d10 bludgeoning")
    assert names(store.do(1, AdoptRulings()).scene) == ["Ulf", "Mira", "Bron"]
    assert names(store.undo(1).scene) == ["Ulf", "Mira"]
    assert names(store.redo(1).scene) == ["Ulf", "Mira", "Bron"]


def test_a_name_that_someone_else_has_is_refused(store):
    store.do(1, SetAttacker("Ogre", "4d10 bludgeoning"))
    with pytest.raises(InvalidInputError, match="party already has"):
        store.rename_member("Coast", "Bron", "mira")
    with pytest.raises(InvalidInputError, match='"Heist" has another attacker named "ogre"'):
        store.rename_member("Coast", "Bron", "ogre")
    with pytest.raises(UnknownNameError, match="in the party"):
        store.rename_member("Coast", "Ogre", "Ulf")
    assert [*store.campaigns.campaign("Coast").party] == ["Bron", "Mira"]


def test_an_undo_never_leaves_two_attackers_with_one_name(store):
    store.do(1, SetAttacker("Ogre", "4d10 bludgeoning"))
    store.do(1, Dismiss("Ogre"))
    store.rename_member("Coast", "Bron", "Ogre")
    assert names(store.undo(1).scene) == ["Bron", "Mira", "Ogre"]
    assert names(store.redo(1).scene) == ["Ogre", "Mira"]


def test_taking_back_an_earlier_hit_keeps_the_new_name(store):
    store.do(1, Add("iron chain"))
    seen = store.do(1, Hit("chain", "40 slashing"), device="phone").scene.revision
    store.do(1, Hit("cell", "40 slashing"), device="laptop")
    store.rename_member("Coast", "Mira", "Ulf")
    outcome = store.undo(1, expect=seen, device="phone", own=True)
    assert outcome.entry.summary.startswith("Taken back")
    assert names(outcome.scene) == ["Bron", "Ulf"]


def test_a_rename_during_an_action_is_not_lost(store):
    renames = [("Coast", "Bron", "Ulf")]

    @dataclass(frozen=True)
    class Overtaken(NextRound):
        def apply(self, scene, context):
            while renames:
                store.rename_member(*renames.pop())
            return super().apply(scene, context)

    assert names(store.do(1, Overtaken()).scene) == ["Ulf", "Mira"]


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_renames_and_steps_loses_or_doubles_a_member(store, tmp_path, seed):
    rng, party = Random(seed), ["Bron", "Mira"]
    for _ in range(30):
        step = rng.choice(["rename", "undo", "undo", "redo", "change"])
        if step == "rename":
            at, name = rng.randrange(2), rng.choice(sorted({"Bron", "Mira", "Ulf"} - {*party}))
            store.rename_member("Coast", party[at], name)
            party[at] = name
        elif step == "change":
            store.do(1, NextRound())
        elif getattr(store.scene(1), f"{step}able"):
            getattr(store, step)(1)
        scene = store.scene(1)
        assert (names(scene), scene.offered_party) == (party, [])
    assert names(SceneStore(tmp_path / "elsewhere").restore(store.export(1))) == party


def test_a_deleted_scene_follows_too(store):
    file = store.delete(1).name
    store.rename_campaign("Coast", "Shore")
    store.rename_member("Shore", "Bron", "Ulf")
    scene = store.restore_deleted(file)
    assert (scene.campaign.name, names(scene), scene.offered_party) == (
        "Shore",
        ["Ulf", "Mira"],
        [],
    )


@pytest.mark.parametrize("name", [None, "Shore"])
def test_a_campaign_that_is_brought_back_has_its_scenes_again(store, name):
    entries = [*store.campaigns.campaign("Coast").entries()]
    store.campaigns.delete("Coast")
    assert store.scene(1).campaign is None
    [deleted] = store.campaigns.deleted()
    campaign = store.restore_deleted_campaign(deleted.file, name)
    assert (deleted.name, campaign.name, [*campaign.entries()]) == (
        "Coast",
        name or "Coast",
        entries,
    )
    assert store.scene(1).campaign == campaign
    assert store.campaigns.deleted() == []


@pytest.mark.parametrize(("rules", "owner"), [("alacrity", "Coast"), ("pf1", "Old Coast")])
def test_scenes_stay_with_a_campaign_of_their_game_that_took_the_old_name(store, rules, owner):
    file = store.campaigns.delete("Coast").name
    store.campaigns.new("Coast", rules)
    with pytest.raises(InvalidInputError, match="already a campaign"):
        store.restore_deleted_campaign(file)
    with pytest.raises(UnknownNameError, match="no deleted campaign"):
        store.restore_deleted_campaign(f"../home/{file}", "Old Coast")
    assert store.restore_deleted_campaign(file, "Old Coast").party
    assert store.scene(1).campaign.name == owner
