"""A DC or a pace that was given for one object stays behind when its attacker moves."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sunderkit import SunderError, game
from sunderkit.scenes import (
    Add,
    Deadline,
    Edit,
    Gather,
    Hit,
    Open,
    Remove,
    SetAttacker,
    Try,
    Work,
    outlook,
)
from sunderkit.scenes.actions.party import PartyHit

FIXTURES = Path(__file__).parents[2] / "fixtures" / "version-2"
MOVES = {
    "on": [SetAttacker("Rogue", on="Vault")],
    "off and on": [SetAttacker("Rogue", on=""), SetAttacker("Rogue", on="Vault")],
    "gather": [Open("First"), Gather("Vault")],
    "remove": [Remove("First"), Gather("Vault")],
}
every_move = pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)


@pytest.fixture
def do(store):
    store.new("V", "pf1")

    def run(*actions):
        return [store.do("V", each, rng=Random(1)) for each in actions][-1]

    run(Add("locked strong wooden door", "First"), Add("iron door, superior lock", "Vault"))
    return run


@pytest.fixture
def party(sunder):
    sunder("campaign new K -r pf1")
    sunder("campaign set K party Rogue.picks 'pick +9, dc 20'")
    sunder("campaign set K party Bron.maul '2d6+4 bludgeoning'")
    sunder("scene new V -r K")
    sunder("scene add 'locked strong wooden door' --name First")
    sunder("scene add 'iron door, superior lock' --name Vault")


def said(outcome):
    return " ".join([outcome.entry.summary, *outcome.entry.working])


def dc_in_use(scene, name="Rogue"):
    attacker = scene.attacker(name)
    thing = scene.object(attacker.on)
    return attacker.way.check(thing.target, thing.remaining).mark


@every_move
def test_a_dc_stays_behind(do, move):
    do(SetAttacker("Rogue", "pick +9, dc 20", "First"), Deadline(3))
    scene = do(*move).scene
    assert dc_in_use(scene) == 40
    assert outlook(scene, scene.object("Vault")).chance == 0
    assert "holds" in said(do(Try("Vault", "22", "Rogue")))


def test_a_dc_returns_with_them_even_after_an_export(do, store):
    do(SetAttacker("Rogue", "pick +9, dc 20", "First"))
    assert "DC 20 was for First" in said(do(SetAttacker("Rogue", on="Vault")))
    copy = store.restore(store.export("V"), "Copy")
    back = store.do(copy.id, SetAttacker("Rogue", on="First")).scene
    assert dc_in_use(back) == 20
    assert back.attacker("Rogue").own_act == game("pf1").way("pick +9")
    assert dc_in_use(store.undo("V").scene) == 20


def test_a_try_on_another_object_is_against_that_objects_dc(do):
    do(SetAttacker("Rogue", "pick +9, dc 20", "First"))
    for action in (Try("Vault", "22", "Rogue"), Try("Vault", by="Rogue"), Hit("Vault", by="Rogue")):
        assert "against DC 40" in said(do(action))
    do(SetAttacker("Rogue", on="Vault"))
    assert "First is open" in said(do(Try("First", "22", "Rogue")))


def test_a_dc_is_not_taken_to_an_object_that_has_none(do):
    do(Add("wooden door", "Gate"), SetAttacker("Rogue", "lift +7, dc 20", "First"))
    with pytest.raises(SunderError, match=r"DC 20 was for First.*lift \+7, dc 20"):
        do(SetAttacker("Rogue", on="Gate"))
    assert not do(Open("First"), Gather("Gate")).changed


def test_a_dc_typed_on_nothing_gives_way_to_an_objects_own(do):
    do(SetAttacker("Rogue", "pick +9, dc 20"))
    assert dc_in_use(do(SetAttacker("Rogue", on="First")).scene) == 20
    moved = do(SetAttacker("Rogue", on="Vault"))
    assert dc_in_use(moved.scene) == 40
    assert "not the way's DC 20" in said(moved)
    assert "Vault is open" in said(do(Try("Vault", "22, dc 21", "Rogue")))


def test_a_dc_that_replaces_an_objects_own_says_so(do):
    do(SetAttacker("Rogue", "pick +9, dc 20", "First"))
    assert dc_in_use(do(SetAttacker("Rogue", "pick +10")).scene) == 20
    scene = do(Edit("First", "strong wooden door, pick dc 30")).scene
    assert "in place of its own DC 30" in outlook(scene, scene.object("First")).turn
    assert "in place of its own DC 30" in said(do(Try("First", "5", "Rogue")))
    assert dc_in_use(do(SetAttacker("Rogue", "pick +10")).scene) == 30


def test_an_entrys_dc_gives_way_to_an_objects_own(party, store):
    for way in (None, "22", "picks", "picks 22"):
        assert "against DC 40" in said(store.do("V", Try("Vault", way, "Rogue")))
    assert dc_in_use(store.do("V", PartyHit("Vault", by="Rogue")).scene) == 40
    scene = store.do("V", SetAttacker("Rogue", on="First")).scene
    assert dc_in_use(scene) == 20
    rogue = scene.attacker("Rogue")
    assert (rogue.own_act, rogue.own_text) == (scene.game_for(rogue).act("picks"), "picks")


def test_a_stored_dc_holds_on_its_object_and_no_other(store):
    scene = store.restore((FIXTURES / "pf1.json").read_bytes())
    home = scene.attacker("Thief").on
    assert dc_in_use(scene, "Thief") == 39
    store.do(scene.id, Add("iron door, superior lock", "New vault"))
    assert dc_in_use(store.do(scene.id, SetAttacker("Thief", on="New vault")).scene, "Thief") == 40
    assert dc_in_use(store.do(scene.id, SetAttacker("Thief", on=home)).scene, "Thief") == 39


@pytest.mark.parametrize("rules", ["5e", "pf1", "pf2", "epic-path"])
@pytest.mark.parametrize("goal", ["pick", "force"])
def test_advice_puts_a_dc_on_the_object_where_it_can_hold_one(rules, goal):
    played = game(rules)
    way = played.way(f"{goal} +5, dc 20").with_dc(None)
    door = played.target("wooden door")
    clause = door.dc_clause(goal)
    advice = str(door.no_dc(goal, replace(way, mark=20).phrase))
    if (rules, goal) == ("epic-path", "force"):
        assert "force +5, dc 20" in advice
        return
    assert f'Add "{clause}"' in advice
    mended = played.target(f"wooden door, {clause}")
    assert not way.why_not(mended, mended.points)


def test_a_pace_is_not_for_the_repair_crew(do):
    do(SetAttacker("Ram", "1d4, every 30min", "Vault"))
    do(SetAttacker("Masons", "repair 2d6, every 4h", "Vault"))
    worked = do(Work("Vault", "6", "10min"))
    assert [each.span for each in worked.scene.attackers] == [100, 2400]
    assert worked.scene.clock.round == 601
    assert "not for Masons" in said(worked)


@every_move
@pytest.mark.parametrize(("text", "span"), [("1d8", 1), ("1d8, every 3 rounds", 3)])
def test_their_own_pace_returns_when_they_move(do, store, move, text, span):
    do(SetAttacker("Rogue", text, "First"), Work("First", 1, "1h"), Work("First", 1, "10min"))
    assert store.scene("V").attacker("Rogue").own_act.span == span
    copy = store.restore(store.export("V"), "Copy")
    for action in move:
        rogue = store.do(copy.id, action).scene.attacker("Rogue")
    assert (rogue.text, rogue.span, rogue.due_in(copy.clock.round)) == (text, span, span)
    for _ in move:
        rogue = store.undo(copy.id).scene.attacker("Rogue")
    assert (rogue.span, rogue.own_act.span) == (100, span)


def test_a_new_attack_on_the_same_object_keeps_the_pace_unless_it_has_one(do):
    do(SetAttacker("Bron", "1d8", "First"), Work("First", 1, "10min"))
    bron = do(SetAttacker("Bron", "1d10")).scene.attacker("Bron")
    assert (bron.span, bron.own_text) == (100, "1d10")
    bron = do(SetAttacker("Bron", "1d10, every 2 rounds")).scene.attacker("Bron")
    assert (bron.span, bron.own_act.span) == (2, 2)


def test_a_party_hit_ends_the_pace(party, store):
    for action in (SetAttacker("Bron", on="First"), Work("First", 1, "10min"), Open("First")):
        store.do("V", action, rng=Random(1))
    hit = store.do("V", PartyHit("Vault", "12", "Bron"))
    assert (hit.scene.attacker("Bron").span, hit.scene.attacker("Bron").text) == (1, "maul")
    assert "acts every round again" in said(hit)
    assert "not due" not in said(hit)
