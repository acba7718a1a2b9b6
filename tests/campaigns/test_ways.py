"""Entries that are ways in and repairs."""

import pytest

from sunderkit import SunderError, roles


@pytest.fixture
def house(store, coast):
    store.campaigns.set(coast, "party", "Pip.picks", "pick 90%, every 3 rounds")
    store.campaigns.set(coast, "party", "Pip.mend", "repair 5")
    store.campaigns.set(coast, "attacks", "masons", "repair 10, every 1d")
    store.campaigns.set(coast, "attacks", "trebuchet", "6d10 siege, every 30min")
    return store.campaigns.game(coast)


@pytest.mark.parametrize(
    ("phrase", "entries"),
    [
        ("reinforced wooden door", ["axe", "picks", "picks"]),
        ("simple wooden door, 5 successes", ["axe", "dagger", "picks"]),
        ("thin stone wall", ["maul", "dagger", None]),
    ],
)
def test_each_member_uses_the_quickest_entry_that_can_be_used(house, phrase, entries):
    assert [role.entry for role in roles(house, house.target(phrase))] == entries


def test_a_name_stands_for_a_way_or_a_repair(house):
    pip = house.with_entries(house.party["Pip"])
    assert str(pip.act("picks")) == "pick 90%, every 3 rounds (picks)"
    assert pip.way("picks 44", called=True).total == 44
    assert str(house.act("masons")) == "repair 10, every 1 day (masons, a house entry)"
    assert house.act("masons, every 1h") == house.act("repair 10, every 1h")
    assert house.act("2x trebuchet, every 1h") == house.act("2x 6d10 siege, every 1h")
    for name in ("picks", "mend"):
        with pytest.raises(SunderError, match="not damage"):
            pip.attack(name)


def test_table_talk_finds_an_entry_by_name(store, coast):
    store.campaigns.set(coast, "attacks", "sun lance", "3d10 magic fire")
    store.campaigns.set(coast, "attacks", "Attack 2", "1d10 cold")
    house = store.campaigns.game(coast)
    assert house.attack("Ulla hits it with her sun lance for 14") == house.attack("14 magic fire")
    assert house.attack("attack 2") == house.attack("1d10 cold")
    with pytest.raises(SunderError, match="sun lance"):
        house.attack("14 son lance")
