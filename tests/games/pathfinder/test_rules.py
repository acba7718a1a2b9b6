import pytest

import sunderkit
from sunderkit import SunderError, hit

GAME = sunderkit.game("pf1")


@pytest.mark.parametrize(
    ("phrase", "hardness", "hp", "break_dc"),
    [
        ("stuck good wooden door", 5, 15, 16),
        ("good wood door, locked, hold portal", 5, 15, 23),
        ("good wooden door, 2 in thick", 5, 20, 18),
        ("wooden, 1/4 in thick", 5, 3, None),
        ("iron chain", 10, 5, 26),
        ("rope, 2 in thick", 0, 4, 23),
        ("magically treated masonry wall, 2 ft thick", 16, 360, 55),
        ("magically treated ice, wall, 1 ft thick", 0, 86, None),
        ("+5 heavy steel shield", 20, 70, None),
        ("+5 heavy steel shield, hardness 12", 12, 70, None),
        ("locked iron door, arcane lock, break dc 30", 10, 60, 30),
        ("stone idol, hardness 9, hp 40, break dc 30", 9, 40, 30),
    ],
)
def test_figures(phrase, hardness, hp, break_dc):
    stats = {"hardness": hardness, "hp": hp, "break_dc": break_dc, "pick_dc": None}
    assert GAME.target(phrase).stats.items() >= stats.items()


@pytest.mark.parametrize(
    ("phrase", "mention"),
    [
        ("wood", "thickness"),
        ("magically treated iron door", "Only a wall"),
        ("stuck locked iron door", "Keep one"),
        ("locked hinge", "break dc N"),
        ("hinge, arcane lock", "no break DC"),
        ("chain, resistant to fire", "not a known clause"),
    ],
)
def test_a_bad_phrase_is_refused_with_the_cause(phrase, mention):
    with pytest.raises(SunderError, match=mention):
        GAME.target(phrase)


@pytest.mark.parametrize(
    ("clause", "attack", "points"),
    [
        ("", "21 fire, ranged", 5),
        ("", "21 fire, ranged, effective", 16),
        ("", "21 bludgeoning, ranged, siege", 16),
        ("", "21 fire, siege", 5),
        ("", "21 force", 16),
        ("", "7 fire + 7 cold", 1),
        ("", "21 fire, ignore hardness", 10),
        (", vulnerable to fire", "21 fire, ranged", 37),
        (", hardness 19", "21 adamantine axe", 21),
    ],
)
def test_halving_comes_before_hardness(clause, attack, points):
    assert hit(GAME.target(f"wooden wall{clause}"), [GAME.attack(attack)])[0].points == points


def test_each_section_is_broken_at_half_on_its_own():
    wall = GAME.target("wooden wall, hp 15, 2 sections")
    conditions = [wall.condition(left) for left in (30, 23, 22, 15, 7, 0)]
    assert conditions == ["intact", "damaged", "broken", "damaged", "broken", "destroyed"]


def test_forcing_in_a_scene_uses_the_present_break_dc(sunder):
    sunder("scene new Crypt -r pf1")
    sunder("scene add 'strong wooden door' --name Door")
    assert "DC 23" in sunder("scene try door 'force +0'")
    assert "break DC now 21" in sunder.prose("scene hit door 15")
    assert "DC 21" in sunder("scene try door 'force +0'")


def test_size_counts_only_against_doors(sunder):
    for phrase, per_try in (("iron door", 0.3), ("iron wall", 0.0)):
        odds = sunder.json(f"odds -r pf1 '{phrase}' 20 --or 'force +9, large'")
        assert odds["alternatives"][0]["per_try"] == per_try


@pytest.mark.parametrize(
    ("phrase", "attack", "advice"),
    [("masonry wall", "20 slashing", "barely mark stone"), ("rope", "20 club", "wrong tool")],
)
def test_advice_changes_no_figure(sunder, phrase, attack, advice):
    advised = sunder.json(f"odds -r pf1 '{phrase}' '{attack}'")
    plain = sunder.json(f"odds -r pf1 '{phrase}' '20 force'")
    assert advice in " ".join(advised["details"])
    assert advice not in " ".join(plain["details"])
    assert advised["mean"] == plain["mean"]


@pytest.mark.parametrize("attack", ["1d8+4 ×3", "1d8+4/20", "14 slashing, critical"])
def test_a_critical_multiplier_is_not_read_as_arithmetic(attack):
    with pytest.raises(SunderError, match="critical"):
        GAME.attack(attack)


def test_naming_the_attackers_own_type_keeps_their_weapon(sunder):
    sunder("scene new Crypt -r pf1")
    sunder("scene add 'iron wall' --name Wall")
    sunder("scene attacker Val '2d6+9 slashing, adamantine'")
    for attack, points in (("14 slashing", 14), ("14 force", 4)):
        assert sunder.json(f"scene hit wall '{attack}' --by val")["hits"][0]["points"] == points


@pytest.mark.parametrize("attack", ["arrow 12", "12 bolt", "12 with a quarrel", "12 longbow"])
def test_arrows_and_bolts_are_ranged(sunder, attack):
    assert sunder.json(f'hit -r pf1 "strong wooden door" "{attack}"')["hits"][0]["points"] == 1


def test_a_bar_does_not_weaken_a_castle_gate():
    target = GAME.target
    assert target("barred castle gate").break_dc == target("castle gate").break_dc > 30
