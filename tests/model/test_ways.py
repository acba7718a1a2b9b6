"""Ways in, locks, spans and repairs, as each game reads them."""

from random import Random

import pytest

from sunderkit import SunderError, game, hit
from sunderkit.model.acts import RepairWork
from sunderkit.model.attack import Attack
from sunderkit.model.ways import Way
from sunderkit.vocabulary.units import duration


def check(rules, phrase, text):
    target = game(rules).target(phrase)
    return game(rules).way(text, called=True).check(target, target.points)


@pytest.mark.parametrize(
    ("rules", "phrase", "way", "chance"),
    [
        ("5e", "door", "pick +7", 0.65),
        ("5e", "manacles", "pick +7+1d4", 0.775),
        ("5e", "chest, thievery dc 20", "thieves' tools +7", 0.4),
        ("5e", "door, break dc 15", "force +3+2, crowbar", 1 - 0.45**2),
        ("5e", "door, break dc 15", "force +5, crowbar, advantage, disadvantage", 0.55),
        ("5e", "door, break dc 15", "Athletics +5 with a ram", 0.75),
        ("5e", "door, break dc 15", "force +5 with a ram and helper", 1 - 0.25**2),
        ("5e", "door, break dc 20", "22 Athletics", 1),
        ("5e", "door, break dc 20", "force 19", 0),
        ("5e", "door", "force with crowbar 40%", 0.4),
        ("pf1", "good wooden door", "force +0", 0.15),
        ("pf1", "good wooden door", "force +0, ram, helper, large", 0.55),
        ("pf1", "chain", "force +9, crowbar, large", 0.3),
        ("pf1", "good wooden door", "force +8, take 10", 1),
        ("pf1", "good wooden door", "force +7, take 10", 0),
        ("pf1", "good wooden door", "force -2, take 20", 1),
        ("pf1", "barred simple wooden door", "force +5", 0.05),
        ("pf1", "simple wooden door with an iron bar", "force +11", 0.1),
        ("pf1", "iron portcullis", "lift +6", 0.1),
        ("pf1", "iron bars", "bend +6", 0.15),
        ("pf1", "locked treasure chest, disable device dc 25", "pick +9", 0.25),
        ("epic-path", "cage door, pick dc 15", "lockpick +7", 0.65),
        ("epic-path", "manacles", "pick +7 dc 20", 0.4),
        ("alacrity", "shackles", "lockpick 30%", 0.3),
        ("alacrity", "old padlock, soak 3, si 4", "pick 30%", 0.3),
        ("alacrity", "thin stone wall, 1 success", "pick 30%", 0.3),
    ],
)
def test_a_try(rules, phrase, way, chance):
    assert check(rules, phrase, way).chance == pytest.approx(chance)


@pytest.mark.parametrize(
    ("phrase", "dc"),
    [
        ("iron door", None),
        ("superior lock", 40),
        ("good lock, arcane lock", 40),
        ("iron door with a simple lock", 20),
        ("iron door, arcane lock", 20),
        ("iron door, average lock, arcane lock", 35),
        ("iron door, pick dc 22, arcane lock", 32),
        ("locked iron door, arcane lock", None),
    ],
)
def test_a_pathfinder_lock(phrase, dc):
    assert game("pf1").target(phrase).stats["pick_dc"] == dc


def test_an_arcane_lock_follows_the_edition(store):
    store.campaigns.new("Old", "5e")
    store.campaigns.set("Old", "rulings", "edition", "2014")
    stats = store.campaigns.game("Old").target("manacles, arcane lock").stats
    assert (stats["break_dc"], stats["pick_dc"]) == (30, 25)
    assert game("5e").target("manacles, arcane lock").stats["break_dc"] == 25


def test_only_picking_needs_the_locks_successes():
    chest = "chest, pick dc 15, 3 successes"
    assert [check("5e", chest, way).needed for way in ("pick +4", "force +4 dc 9")] == [3, 1]


@pytest.mark.parametrize(
    ("rules", "phrase", "way", "cause"),
    [
        ("5e", "rope", "pick +7", "no lock"),
        ("alacrity", "thin stone wall", "pick 60%", "no lock"),
        ("5e", "door, arcane lock", "pick 60%", "cannot be picked"),
        ("pf1", "iron portcullis", "pick +9", 'Add "pick dc 15"'),
        ("epic-path", "cage door", "force +5", "no break DC"),
        ("epic-path", "cage door", "pick +30", '"lockpick +30"'),
        ("alacrity", "shackles", "pick +7", "no DC"),
        ("alacrity", "shackles, pick dc 15", "pick 60%", "no DC"),
        ("5e", "lock", "pick +7, take 10", '"take 10" would change'),
        ("epic-path", "manacles", "lockpick +7, take 20", '"take 20" would change'),
        ("pf1", "chain", "force +5, advantage", '"advantage" would change'),
        ("5e", "chain", "force +5, large", '"large" would change'),
        ("5e", "chain", "force +5, crowbr", "crowbar"),
        ("5e", "chain", "force +5, no luck", '"no" denies'),
        ("pf1", "chain", "force +5, helper", "only on a ram"),
        ("5e", "chain", "force +5, crowbar, ram", "Keep one"),
        ("5e", "lock", "pick +7, crowbar", "nothing for picking"),
        ("pf1", "chain", "force 22, crowbar", "already has"),
        ("5e", "chain", "22", "what 22 was rolled for"),
    ],
)
def test_a_try_is_refused_with_the_cause(rules, phrase, way, cause):
    with pytest.raises(SunderError) as refusal:
        check(rules, phrase, way)
    assert cause in str(refusal.value).replace(f'"{way}": ', "")


@pytest.mark.parametrize(
    ("rules", "text", "sort"),
    [
        ("5e", "pick +7", Way),
        ("5e", "pick 1d8+3", Attack),
        ("5e", "war pick 1d8+3", Attack),
        ("5e", "pick +7 to hit, 1d8+3", Attack),
        ("pf1", "12 heavy pick", Attack),
        ("pf1", "22 force", Attack),
        ("epic-path", "pick +30", Attack),
        ("epic-path", "lockpick +30", Way),
        ("epic-path", "repair 2d6 points, every hour", RepairWork),
    ],
)
def test_the_sort_of_an_act(rules, text, sort):
    assert isinstance(game(rules).act(text), sort)


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("pick 22", ["22 pick"]),
        ("force 22", ["22 force"]),
        ("22 Athletics", []),
        ("force - 22", ["force -22"]),
        ("2d6 every 45s", ["2d6 every 7 rounds", "2d6 every 8 rounds"]),
        ("20 + 4 fire, every 1h", ["(20+4) fire, every 1h", "20 damage + 4 fire, every 1h"]),
        ("2d6, every 1h, every 2h", []),
        ("2d6, every 1d4 rounds", []),
        ("repair +10", ["repair 10"]),
        ("repair 1d4-2", []),
    ],
)
def test_an_act_is_refused_with_offers_that_work(text, offers):
    with pytest.raises(SunderError) as refusal:
        game("5e").act(text)
    offered = [game("5e").act(offer.text) for offer in refusal.value.offers]
    assert offered == [game("5e").act(each) for each in offers]


@pytest.mark.parametrize(
    ("rules", "text", "every", "span"),
    [
        ("epic-path", "3x +60 siege, every 30min", 300, 300),
        ("epic-path", "+22 every 1h 30min siege", 900, 900),
        ("alacrity", "repair 10, every 1d", 8640, 8640),
        ("alacrity", "force, strength 10, difficulty 12, every other round", 2, 2),
        ("pf1", "force +0, take 20", 1, 20),
        ("pf1", "force +0, take 20, every 3 rounds", 3, 60),
    ],
)
def test_a_span(rules, text, every, span):
    act = game(rules).act(text)
    assert (act.every, act.span) == (every, span)


def test_a_span_is_said_in_the_gms_units():
    said = [duration(rounds, 6) for rounds in (3, 15, 250, 19_800, 19_850, 14_410)]
    assert said == ["3 rounds", "15 rounds", "25 minutes", *["1 day 9 hours"] * 2, "1 day"]


def test_a_bare_total_goes_to_the_remembered_way():
    alacrity = game("alacrity")
    door, usual = alacrity.target("strong wooden door"), alacrity.way("pick 60%")
    tries = (usual.called_out(alacrity.way(text, called=True)) for text in ("60", "pick 61"))
    results = [str(way.check(door, door.points).attempt(Random())[0]) for way in tries]
    assert results == ["success", "failure"]


def test_a_hit_takes_attacks_alone_and_says_that_a_span_is_set_aside(sunder):
    fifth = game("5e")
    for text in ("pick +7", "repair 10"):
        with pytest.raises(SunderError, match="not damage"):
            fifth.attack(text)
        with pytest.raises(SunderError, match="no damage"):
            hit(fifth.target("door"), [fifth.act(text)])
    assert "set aside" in sunder.prose("hit -r 5e door '4, every 1h'")


def test_the_list_has_the_words(sunder):
    listed = sunder.prose("list -r pf1")
    assert all(word in listed for word in ("pick dc 15", "crowbar", "take 20", "every 30min"))
