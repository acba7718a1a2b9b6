"""Weapons and spells as attacks by name."""

import subprocess
import sys
from random import Random

import pytest

import sunderkit
from sunderkit import SunderError
from sunderkit.damage.weapons import armory_of
from sunderkit.parsing.pickers import attack_pickers, pick_for_attack
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.parsing.swing_text import SwingText
from sunderkit.scanner import Scan
from sunderkit.scenes import Add, Hit, SetAttacker
from sunderkit.views.weapons import completions

FIFTH, PF1 = sunderkit.game("5e"), sunderkit.game("pf1")


def strike(game, thing, attack):
    return sunderkit.hit(game.target(thing), [game.attack(attack)], Random(1))[0]


@pytest.mark.parametrize(
    ("rules", "text", "reading"),
    [
        ("5e", "greataxe", "1d12 slashing, greataxe"),
        ("5e", "Great-Axe", "1d12 slashing, greataxe"),
        ("5e", "1d8+3 rapier", "1d8+3 piercing, rapier"),
        ("5e", "rapier 1d8+3", "1d8+3 piercing, rapier"),
        ("5e", "14 with my short sword", "14 piercing, shortsword"),
        ("5e", "2d6[axe]+3", "2d6+3 slashing, axe"),
        ("5e", "+7 to hit, greataxe, +4 damage", "1d12+4 slashing, greataxe, +7 to hit"),
        ("5e", "+7 to hit greataxe +4 to damage", "1d12+4 slashing, greataxe, +7 to hit"),
        ("5e", "+7 to hit, greataxe +4", "1d12+4 slashing, greataxe, +7 to hit"),
        ("5e", "longsword, two-handed", "1d10 slashing, longsword"),
        ("5e", "longsword, bludgeoning", "1d8 bludgeoning, longsword"),
        ("5e", "rapier + 3d6", "1d8+3d6 piercing, rapier"),
        ("5e", "greataxe + 1d6 fire", "1d12 slashing + 1d6 fire, greataxe"),
        ("5e", "1d6 fire + greataxe", "1d12 slashing + 1d6 fire, greataxe"),
        ("5e", "1d8 axe + 1d6 bludgeoning", "1d8 slashing + 1d6 bludgeoning, axe"),
        ("5e", "1d8 longbow arrow", "1d8 piercing, longbow"),
        ("5e", "2x daggers", "2x 1d4 piercing, dagger"),
        ("5e", "kick, +3 damage", "4 bludgeoning, unarmed strike"),
        ("5e", "fist, -2 damage", "-1 bludgeoning, unarmed strike"),
        ("5e", "1d6+3 crowbar", "1d6+3 bludgeoning, crowbar"),
        ("5e", "+1 longsword", "1d8+1 slashing, longsword, magical"),
        ("5e", "+1 longsword 1d8+4", "1d8+4 slashing, longsword, magical"),
        ("5e", "shatter level 4", "5d8 thunder, shatter"),
        ("5e", "3rd-level shatter", "4d8 thunder, shatter"),
        ("5e", "firebolt level 4", "1d10 fire, fire bolt"),
        ("5e", "fire bolt level 5", "2d10 fire, fire bolt"),
        ("5e", "produce flame level 17, -1 damage", "4d8-1 fire, produce flame"),
        ("5e", "+7 to hit, eldritch blast level 11", "3x 1d10 force, eldritch blast, +7 to hit"),
        ("5e", "1d10+4 eldritch blast level 5", "2x 1d10+4 force, eldritch blast"),
        ("5e", "scorching ray level 3", "4x 2d6 fire, scorching ray"),
        ("5e", "7 scorching ray", "7 fire, scorching ray"),
        ("5e", "meteor swarm", "20d6 fire + 20d6 bludgeoning, meteor swarm"),
        ("5e", "alchemists fire", "1d4 fire, alchemist's fire"),
        ("5e", "torch", "1 fire, torch"),
        ("5e", "+5 to hit, rapier, crit 19-20", "1d8 piercing, rapier, +5 to hit, crit 19"),
        ("5e", "14 electricity", "14 lightning"),
        ("pf1", "14 lightning", "14 electricity"),
        ("pf1", "fireball cl 7", "7d6 fire, fireball"),
        ("pf1", "CL 12 fireball", "10d6 fire, fireball"),
        ("pf1", "scorching ray (caster level 7)", "2x 4d6 fire, scorching ray"),
        ("pf1", "22 bow", "22 piercing, bow, ranged"),
        ("pf1", "dagger, piercing", "1d4 piercing, dagger"),
        ("pf1", "ballista", "3d8 piercing, ballista, siege, every 3 rounds"),
        ("pf1", "ram, +5 damage", "3d6+5 bludgeoning, ram, siege"),
        ("pf1", "+11/+6, 9 slashing", "9 slashing, +11 to hit then 9 slashing, +6 to hit"),
        ("alacrity", "6d10 catapult", "6d10 siege, catapult"),
        ("alacrity", "3d10 fireball", "3d10 magic fire, fireball"),
        ("alacrity", "2d10 sword + 1d10 magic fire", "2d10 slashing + 1d10 magic fire, sword"),
        ("alacrity", "3d10 magic electricity", "3d10 magic lightning"),
        ("epic-path", "greataxe +4", "check 1d20+4, greataxe"),
        ("epic-path", "47 pickaxe", "check total 47, pickaxe, Sunder weapon"),
        ("epic-path", "+20 battering ram", "check 1d20+20, battering ram, siege weapon"),
        ("epic-path", "24 fireball", "24 hit-point damage, fireball"),
    ],
)
def test_what_a_name_brings(rules, text, reading):
    game = sunderkit.game(rules)
    attack = game.attack(text)
    assert str(attack) == reading
    assert game.attack(attack.phrase) == attack


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_every_name_reads_as_itself_with_all_its_traits(rules):
    game = sunderkit.game(rules)
    words = [word for word in game.attack_grammar if not word.with_dice]
    for row in armory_of(game).rows.values():
        assert SwingText(Scan(row.traits), words).rest == ""
        amount = "20" if game.rules == "epic-path" else "2d6"
        names = [row.name, *row.aliases]
        if game.rules == "epic-path":  # Before a plural, such as "knives", its number is a count.
            names = [name for name in names if not name.endswith(("ae", "ves"))]
        texts = [f"{amount} {name}" for name in names if " " not in row.dice]
        for text in [*texts, row.name] if row.dice or row.effect else texts:
            attack = game.attack(text)
            assert attack.weapon == row.name
            assert game.attack(attack.phrase) == attack


@pytest.mark.parametrize(
    ("rules", "text", "offers"),
    [
        ("5e", "greataxe +4", ["greataxe +4 to hit", "greataxe +4 damage"]),
        ("5e", "+7 with greataxe", ["+7 to hit with greataxe", "+7 damage with greataxe"]),
        ("5e", "greataxe, 1d6 fire", ["1d6 fire + greataxe", "1d6 fire"]),
        ("5e", "crossbow", ["light crossbow", "heavy crossbow", "hand crossbow"]),
        ("5e", "longsword and dagger", ["longsword then dagger"]),
        ("5e", "dagger, dagger", ["dagger then dagger", "dagger, piercing"]),
        ("5e", "shatter level 1", ["shatter level 2"]),
        ("5e", "shatter cl 7", ["shatter level 2"]),
        ("5e", "longsword level 3", ["longsword"]),
        ("5e", "140 meteor swarm", []),
        ("5e", "longsword, halved", []),
        ("5e", "rapier, crit 19", []),
        ("pf1", "fireball level 3", ["fireball cl 3", "fireball cl 5"]),
        ("pf1", "+11 to hit, 60% to hit, 14", []),
        ("pf1", "+11/+6, fireball", []),
        ("alacrity", "longsword", []),
        ("alacrity", "axe +14", ["axe 14"]),
        ("epic-path", "greataxe", []),
        ("epic-path", "+1 longsword +15", ["longsword +15", "+16, longsword"]),
    ],
)
def test_what_is_unclear_is_refused(rules, text, offers):
    with pytest.raises(SunderError) as refused:
        sunderkit.game(rules).attack(text)
    assert [offer.text for offer in refused.value.offers] == offers


@pytest.mark.parametrize(
    ("rules", "thing", "text", "said"),
    [
        ("5e", "door", "shatter", "slot level 2, its lowest"),
        ("5e", "door", "mwk longsword", '"mwk" changes nothing'),
        ("5e", "door", "greataxe, two-handed", '"two-handed" changes nothing'),
        ("5e", "door", "+7 to hit, shatter", "no attack roll"),
        ("5e", "door", "fire bolt", 'Add "burning" as an attacker'),
        ("5e", "door", "24 fireball", "overrules"),
        ("5e", "door", "lightning bolt", 'type its dice: "8d6 lightning bolt"'),
        ("5e", "door", "adamantine greataxe", "Xanathar's Guide"),
        ("pf1", "rope", "dagger", "slashing counts"),
        ("pf1", "rope", "acid arrow", "not counted"),
        ("pf1", "rope", "3d8 ballista", '"every 3 rounds"'),
        ("pf1", "rope", "2d6+9/19-20", '"19-20" is set aside'),
        ("pf1", "rope", "+11 to hit, 1d8+4/x3", '"x3" is set aside'),
        ("pf1", "iron door", "burning hands", "caster level 1, its lowest"),
        ("epic-path", "manacles", "+30 silvered pickaxe", '"silvered" changes nothing'),
    ],
)
def test_hits_and_odds_say_what_was_assumed(sunder, rules, thing, text, said):
    for command in ("hit", "odds"):
        assert said in sunder.prose([command, "-r", rules, thing, text])


@pytest.mark.parametrize(
    ("rules", "thing", "text", "chance", "mean"),
    [
        ("5e", "door", "+7 to hit, greataxe, +4 damage", 0.345609809028, 3.368153522),
        ("5e", "iron door", "+7 to hit, 1d12+4 slashing, adamantine", 0.42814453125, 3.439429012),
        ("pf1", "strong wooden door", "fireball cl 7", 0.042941337406, 3.340625002),
        (
            "pf1",
            "slab, hardness 10, hp 5, cmd 22",
            "+11 to hit, 2d6+6 slashing",
            0.310763888889,
            4.371780741,
        ),
    ],
)
def test_odds_in_two_rounds(sunder, rules, thing, text, chance, mean):
    sunder.expect(
        f'odds -r {rules} "{thing}" "{text}" --within 2', {"chance": chance, "mean": mean}
    )


def test_a_critical_range_and_a_spell_at_a_threshold(sunder):
    sunder.expect(
        'odds -r 5e door "+5 to hit, 1d8+3 rapier, crit 19" --within 3', {"chance": 0.317735733032}
    )
    sunder.expect('odds -r 5e keelboat "shatter level 4" --within 5', {"chance": 0.865656843404})


@pytest.mark.parametrize(("bonus", "chance"), [("+0", 0.05), ("+30", 0.45), ("+99", 0.95)])
def test_pathfinders_natural_1_misses_and_20_hits(sunder, bonus, chance):
    command = f'odds -r pf1 "slab, hardness 0, hp 1, ac 42" "{bonus} to hit, 5" --within 1'
    sunder.expect(command, {"chance": chance})


@pytest.mark.parametrize(
    ("rules", "thing", "text", "points"),
    [
        ("5e", "door", "1d1+2 slashing, critical", 4),
        ("5e", "door", "9 slashing, critical", 9),
        ("5e", "door", "fireball", 0),
        ("5e", "door", "24 fireball", 24),
        ("5e", "door, immune to force, threshold 50", "disintegrate", 18),
        ("5e", "wall of stone, 3 sections", "disintegrate", 180),
        ("5e", "rowboat", "disintegrate", 50),
        ("5e", "galley", "disintegrate", 27),
        ("5e", "door, resistant to all", "9 magical slashing + 5 fire", 6),
        ("5e", "door, resistant to all damage", "9", 4),
        ("5e", "door, resistant to all", "9 poison", 0),
        ("5e", "door, resistant to nonmagical slashing", "9 axe", 4),
        ("5e", "door, resistant to nonmagical slashing", "9 magic axe", 9),
        ("5e", "door, resistant to nonmagical slashing", "9 maul", 9),
        ("5e", "door, resistant to fire and non-magical slashing", "9 magical fire", 4),
        ("5e", "door, immune to piercing and slashing from nonmagical attacks", "9 spear", 0),
        ("5e", "door, immune to piercing and slashing from nonmagical attacks", "+1 pike 9", 9),
        ("5e", "door, immune to nonmagical damage", "9 shatter", 9),
        ("5e", "door, vulnerable to electricity", "4 lightning", 8),
        ("pf1", "strong wooden door", "22 longbow", 6),
        ("pf1", "strong wooden door", "22 ballista", 17),
        ("pf1", "iron door", "disintegrate", 60),
        ("pf1", "huge statue, hp 201", "disintegrate", 101),
        ("pf1", "sailing ship, hp 200", "disintegrate", 25),
        ("pf1", "iron door", "magic missile", 0),
        ("pf1", "rope", "1d1-3 dagger", 0),
        ("pf1", "rope, immune to lightning", "9 electricity", 0),
        ("alacrity", "iron chain, warded against electricity", "7 lightning bolt", 0),
        ("epic-path", "cage door", "47 pickaxe", 2),
    ],
)
def test_points(rules, thing, text, points):
    game = sunderkit.game(rules)
    assert strike(game, thing, text).points == points
    assert game.target(str(game.understand(thing)[0])) == game.target(thing)


def test_an_immunity_to_nonmagical_damage_says_what_would_work(sunder):
    assert 'add "magical"' in sunder.prose('odds -r 5e "door, immune to nonmagical slashing" 9axe')
    with pytest.raises(SunderError, match="Keep one"):
        FIFTH.target("door, immune to all, vulnerable to fire")


@pytest.mark.parametrize(
    ("text", "tool"),
    [("9 dagger", "light blade"), ("9 pike", "spear"), ("9 war pick", "pick"), ("9 fire", "")],
)
def test_tool(text, tool):
    assert FIFTH.attack(text).tool == PF1.attack(text).tool == tool


@pytest.mark.parametrize(
    "text", ["pick +7", "force +5, ram", "force +5, crowbar", "kick +5 dc 15", "crowbar 60%"]
)
def test_a_tool_in_a_way_in_is_no_weapon(text):
    assert PF1.act(text) == PF1.way(text)


def test_a_ram_has_one_helper():
    assert PF1.act("force +5, ram, 1 helper") == PF1.way("force +5, ram, helper")
    with pytest.raises(SunderError, match=r'one helper.*"force \+5, ram, helper"'):
        PF1.act("force +5, ram, 2 helpers")


def test_the_2014_cantrips_harm_only_creatures(store):
    store.campaigns.new("Old", "5e")
    store.campaigns.set("Old", "rulings", "edition", "2014")
    old = store.campaigns.game("Old")
    for spell in ("eldritch blast", "produce flame level 5"):
        assert strike(FIFTH, "door", spell).points > 0
        assert "only creatures in the 2014 edition = 0" in strike(old, "door", spell).working[0]
    assert strike(old, "door", "7 eldritch blast").points == 7


def test_a_campaigns_entry_wins_over_a_weapon_and_may_build_on_it(store):
    store.campaigns.new("Home", "5e")
    for name, text in {
        "maul": "adamantine maul, +4 damage",
        "fireball": "8d6 fireball",
        "great axe": "2d12 greataxe",
        "smash": "+7 to hit, maul",
        "ram": "3d10 ram",
    }.items():
        store.campaigns.set("Home", "attacks", name, text)
    home = store.campaigns.game("Home")
    for text, meant in {
        "maul": "2d6+4 maul, adamantine",
        "+7 to hit, maul": "+7 to hit, 2d6+4 maul, adamantine",
        "smash": "+7 to hit, 2d6+4 maul, adamantine",
        "14 bludgeoning, maul": "14 maul, adamantine",
        "fireball": "8d6 fireball",
        "magical greataxe": "2d12 greataxe, magical",
        "warhammer": "warhammer",
    }.items():
        assert home.attack(text) == FIFTH.attack(meant), text
    assert home.act("force +5, ram") == FIFTH.way("force +5, ram")
    assert list(completions(home, "sm")) == ["smash"]
    with pytest.raises(SunderError):
        store.campaigns.set("Home", "attacks", "14 axe", "9")


@pytest.mark.parametrize(
    ("rules", "usual", "called", "reading"),
    [
        ("5e", "+7 to hit, adamantine maul, crit 19", "14", "14 bludgeoning, maul, adamantine"),
        ("5e", "+7 to hit, magical rapier", "14 sword", "14 piercing, rapier, magical"),
        ("5e", "+7 to hit, magical rapier", "14 longsword", "14 slashing, longsword"),
        ("5e", "fireball", "24", "24 fire, fireball"),
        ("5e", "fire bolt", "disintegrate", "disintegrate"),
        ("pf1", "+11/+6 to hit, longbow", "14", "14 piercing, longbow, ranged"),
        ("pf1", "adamantine dagger", "9 piercing", "9 piercing, dagger, adamantine"),
        ("epic-path", "+30 pickaxe", "47 pick", "check total 47, pickaxe, Sunder weapon"),
    ],
)
def test_a_called_total_keeps_the_weapon_and_not_its_roll(store, rules, usual, called, reading):
    thing = sunderkit.game(rules).examples.objects[0]
    scene = store.new("Night", rules, actions=[Add(thing, "Door"), SetAttacker("Bron", usual)])
    assert store.scene(scene.id).attackers[0].attack == scene.game.attack(usual)
    assert store.do(scene.id, Hit("Door", called, "Bron")).entry.blows[0].strike.attack == reading


def test_pickers_are_for_every_swing_and_show_what_all_share():
    text = "9 axe, adamantine then 7 club"
    assert attack_pickers(PF1, ReadAttempt.of(PF1.read_act, text)) == {}
    picked = pick_for_attack(PF1, text, "adamantine", "on")
    assert picked == "9 axe, adamantine then 7 club, adamantine"
    assert attack_pickers(PF1, ReadAttempt.of(PF1.read_act, picked)) == {"adamantine": "on"}
    assert pick_for_attack(PF1, text, "adamantine", "") == "9 axe then 7 club"
    assert pick_for_attack(PF1, "9 then 7", "damage-type", "fire") == "9 fire then 7 fire"
    both = pick_for_attack(PF1, "+11/+6, 9 axe", "attack-bonus", "+4")
    assert both == "9 axe, +4 to hit then 9 axe, +4 to hit"


def test_a_trait_of_the_weapon_is_shown_and_cannot_be_unticked():
    assert attack_pickers(PF1, ReadAttempt.of(PF1.read_act, "longbow")) == {
        "damage-type": "piercing",
        "ranged": "on",
    }
    with pytest.raises(SunderError, match="comes with the weapon"):
        pick_for_attack(PF1, "longbow", "ranged", "")


def test_tab_finishes_a_name_after_any_dice(sunder):
    asked = {"COMP_WORDS": "sunder hit -r 5e door '1d8+3 rap'", "COMP_CWORD": "5"}
    assert "1d8+3 rapier" in sunder("", env=asked | {"_SUNDER_COMPLETE": "zsh_complete"})
    assert "+7 to hit, fire bolt" in completions(FIFTH, "+7 to hit, fire b")


def test_the_list_says_what_each_name_brings(sunder):
    assert "1d12 slashing: greataxe" in sunder.prose("list -r 5e")


def test_a_plain_attack_loads_no_table():
    script = """
import sys, sunderkit
for game in map(sunderkit.game, sunderkit.RULES):
    [game.attack(text) for text in (*game.examples.attacks, game.examples.total)]
assert "sunderkit.damage.weapons" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("rules", ["alacrity", "5e", "pf1", "pf2"])
@pytest.mark.parametrize(
    "said",
    [
        "14 +1 longsword",
        "14 with my +1 longsword",
        "14 slashing +2 longsword",
        "14 damage with a +4 greataxe",
        "14 longsword +1",
    ],
)
def test_a_weapons_own_bonus_is_in_a_called_total_already(rules, said):
    (part,) = sunderkit.game(rules).attack(said).parts
    assert part.dice.bounds() == (14, 14)


def test_disintegrate_with_a_total_says_how_to_destroy_outright(sunder):
    answer = sunder.prose('hit -r 5e "wall of force" "75 disintegrate"')
    assert 'Write "disintegrate" alone' in answer


def test_a_critical_range_is_not_offered_as_a_division():
    with pytest.raises(SunderError, match="critical range") as refused:
        sunderkit.game("5e").attack("2d6+3/19-20")
    assert not refused.value.offers
