"""Odds that are remembered or shared name the weapons of those that they are about."""

from dataclasses import replace

from sunderkit import game
from sunderkit.odds.harm import harms
from sunderkit.odds.wording import working
from sunderkit.scenes import Add, SetAttacker, outlooks


def test_each_objects_odds_name_its_own_attackers_weapon(sunder, store):
    sunder("campaign new K -r pf1")
    for entry in ("Ann.Sting", "Bob.Needle"):
        sunder(f"campaign set K party {entry} '1d4 piercing'")
    sunder("scene new S -r K")
    for name in ("Ann", "Bob"):
        store.do("S", Add("iron door", f"{name}'s door"))
        scene = store.do("S", SetAttacker(name, on=f"{name}'s door")).scene
    first, second = (each.summary for each in outlooks(scene).values())
    assert ("Sting" in first, "Needle" in first) == (True, False)
    assert ("Sting" in second, "Needle" in second) == (False, True)


def test_equal_attacks_keep_their_own_labels():
    door, attack = game("pf1").target("wooden door"), game("pf1").attack("2d6")
    swings = tuple(replace(attack, label=name) for name in ("Sting", "Needle", "Sting"))
    first, second = working(door, harms(door, swings))
    assert first.startswith("2x ")
    assert "Sting" in first
    assert "Needle" in second
