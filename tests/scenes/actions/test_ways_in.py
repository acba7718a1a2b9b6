"""Attackers who pick or force, and totals that players rolled."""

import pytest


def door(sunder):
    return sunder.json("scene show")["objects"][0]


@pytest.fixture
def lock(sunder):
    sunder("scene new Vault -r pf1")
    sunder("scene add 'good wooden door, pick dc 20, 3 successes' --name Door")
    sunder("scene attacker Mira 'pick +9' --on door")


@pytest.mark.parametrize(
    ("total", "opened"), [("force 22", True), ("force 19", False), ("20 athletics", True)]
)
def test_a_players_total_meets_the_objects_own_dc(sunder, total, opened):
    sunder("scene new S -r 5e")
    sunder("scene add 'door, break dc 20'")
    sunder(f"scene try door '{total}'")
    assert door(sunder)["opened"] == opened


def test_someone_at_the_lock_counts_in_the_odds(sunder):
    sunder("scene new S -r alacrity")
    sunder("scene add 'reinforced wooden door' --name D")
    sunder("scene attacker A '2d10 slashing' --on D")
    sunder("scene attacker M 'pick 30%' --on D")
    sunder("scene deadline 4")
    assert door(sunder)["chance"] == pytest.approx(0.78414717078)


@pytest.mark.parametrize("command", ["hit", "try"])
def test_rolling_for_someone_does_their_act(sunder, command):
    sunder("scene new S -r alacrity")
    sunder("scene add 'strong wooden door' --name D")
    for name, act in (("A", "15"), ("R", "repair 4"), ("M", "pick 100%")):
        sunder(f"scene attacker {name} '{act}' --on D")
        sunder(f"scene {command} D --by {name}")
    assert (door(sunder)["remaining"], door(sunder)["opened"]) == (19, True)
    assert [each["swings_left"] for each in sunder.json("scene show")["attackers"]] == [0, 0, 0]


def test_successes_are_shared_stored_and_undone(sunder, lock):
    mean = door(sunder)["outlook"]["mean"]
    assert "1 of 3 successes" in sunder("scene try door 'pick 30'")
    assert door(sunder)["outlook"]["mean"] < mean
    assert "2 of 3 successes" in sunder("scene try door 21 --by mira")
    assert "is open" in sunder("scene try door 'pick 20'")
    sunder("scene undo")
    assert (door(sunder)["successes"], door(sunder)["opened"]) == (2, False)
    sunder("scene redo")
    sunder("scene close door")
    assert door(sunder)["successes"] == 0


def test_work_ends_when_the_lock_opens(sunder, lock):
    assert "Door is open after" in sunder("scene work door --seed 1")
    assert "already open" in sunder("scene work door")


def test_nobody_picks_what_has_no_lock(sunder, lock):
    sunder("scene add 'wooden wall' --name Wall")
    assert sunder.refusal("scene attacker mira --on wall")
    sunder("scene edit door --object 'wooden wall'")
    assert "Mira can do nothing to Door" in sunder.prose("scene show")
    assert "Mira can do nothing to Door" in sunder.refusal("scene work door")
    sunder("scene remove door")
    assert "Mira can do nothing to Wall" in sunder.prose("scene gather wall")


def test_a_party_member_may_have_only_ways_or_take_one_up(sunder):
    sunder("campaign new Coast -r alacrity")
    for key, text in (("Mira.picks", "pick 60%"), ("Bron.heave", "lift 40%"), ("Bron.axe", "2d10")):
        sunder(["campaign", "set", "Coast", "party", key, text])
    sunder("scene new Night -r Coast")

    def kinds():
        return {each["name"]: each["kind"] for each in sunder.json("scene show")["attackers"]}

    assert kinds() == {"Mira": "way", "Bron": "attack"}
    sunder("scene attacker Bron heave")
    assert kinds()["Bron"] == "way"


def test_a_try_by_a_member_with_a_weapon_in_hand_uses_their_picks(sunder):
    sunder("campaign new Coast -r alacrity")
    for key, text in (("Mira.axe", "2d10+90"), ("Mira.picks", "pick 100%")):
        sunder(["campaign", "set", "Coast", "party", key, text])
    sunder("scene new Night -r Coast")
    sunder("scene add 'wooden door' --name Door --count 2")
    sunder("scene add 'wooden wall' --name Wall")

    assert "Mira tries: Door 1 is open" in sunder.prose("scene try 'door 1' --by mira")
    assert "lock" in sunder.refusal("scene try wall --by mira")
    sunder(["campaign", "set", "Coast", "party", "Mira.heave", "force 40%"])
    sunder("scene adopt")
    assert '"picks" or "heave"' in sunder.refusal("scene try 'door 2' --by mira")
