"""The many ways in which a text states a figure or a trait. Every text here is our own."""

import pytest

from sunderkit import SunderError, game

BUT_FORCE = "slashing, piercing, bludgeoning, acid, cold, lightning, necrotic, radiant and thunder"
FIGURES = {"5e": "ac 15, hp 20", "pf1": "hardness 5, hp 20", "pf2": "hardness 5, hp 20"}
OPENING = {"5e": "The idol has AC 15 and 20 hit points."} | dict.fromkeys(
    ("pf1", "pf2"), "The idol has Hardness 5 and 20 hit points."
)


def read(rules, text):
    (found,) = game(rules).objects_in(text).found
    return game(rules).target(str(found.phrase))


def figures(rules, text):
    target = game(rules).target(text)
    return sorted(target.figures), target.stats


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("pf1", "Idol (hard 5, 20 hp)"),
        ("pf1", "Idol (Hard. 5; hp 20)"),
        ("pf1", "Idol (H 5, HP 20)"),
        ("pf1", "Idol (20 hp, hard 5)"),
        ("pf1", "Idol (hard 5, Climb DC 18, 20 hp)"),
        ("5e", "The idol has AC 15. If the PCs deal 20 damage to the idol, it shatters."),
        ("5e", "The idol has AC 15. It must take 20 damage to be destroyed."),
        ("pf1", "Idol: Hardness/HP 5/20"),
        ("pf1", "The idol in area H3 has hardness 5 and 20 hit points."),
        ("pf1", "The idol (hardness 5, hp 20) carries 1 harness."),
        ("5e", "Idol (AC/HP 15/20)"),
        ("5e", "Idol: AC: 15, HP: 20/20"),
        ("5e", "Idol: AC: 15, HP: 12/20"),
        ("5e", "Idol (AC 15, 20/20 hp)"),
        ("5e", "The idol has AC 15 and only 20 hit points."),
        ("5e", "The idols have AC 15 and 20 HP each."),
        ("5e", "The idol has AC 15 and a hit point maximum of 20."),
        ("5e", "The idol has AC 15 and 20 hit points, and regains only 3 hit points a day."),
        ("5e", "The idol has AC 15, and 20 damage destroys it."),
        ("5e", "The idol has AC 15. 20 damage destroys it."),
        ("5e", "Dealing 20 damage to the idol (AC 15) destroys it."),
        ("5e", "The idol (AC 15) is destroyed after taking 20 damage."),
        ("5e", "The idol (AC 15) takes 20 points of damage to break."),
        ("5e", "The idol (AC 15) can withstand 20 damage before it shatters."),
        ("5e", "The idol has AC 15. Once it has taken 20 damage, it crumbles."),
        ("5e", "The idol has AC 15. Destroying it takes 20 damage."),
        ("5e", "The idol has AC 15 and 20 hit points. Dealing 8 damage breaks its nose."),
    ],
)
def test_figures_are_read_however_they_are_put(rules, text):
    assert figures(rules, text) == figures(rules, f"idol, {FIGURES[rules]}")
    assert "idol" in read(rules, text).name.lower()


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("5e", "The idol (AC 15) deals 20 damage to anyone who breaks it."),
        ("5e", "The idol (AC 15) falls, dealing 20 damage to whoever breaks the seal."),
        ("5e", "The idol has AC 15. Taking 10 or more damage in one hit destroys it."),
        ("5e", "The idol (AC 15) breaks if it takes 10 damage from a single blow."),
        ("5e", "The idol has AC 15, and 2d6 + 3 damage destroys it."),
        ("pf1", "The idol (hp 20) hits hard 3 times."),
        ("pf1", "The idol in area H 5 has 20 hit points."),
        ("pf1", "The cart (hp 20) carries 1 harness."),
    ],
)
def test_other_numbers_are_no_figures(rules, text):
    room = game(rules).objects_in(text)
    assert not room.found
    assert "It gives no" in room.skipped[0]


@pytest.mark.parametrize(
    ("rules", "said", "clauses"),
    [
        ("pf2", "It has weakness 5 to fire.", "weakness fire 5"),
        ("pf2", "It has weakness 5 to fire and acid.", "weakness fire 5 and acid 5"),
        ("pf2", "It has weakness to fire 5.", "weakness fire 5"),
        ("pf2", "It has a weakness to fire (5).", "weakness fire 5"),
        ("pf2", "It has fire weakness 5.", "weakness fire 5"),
        ("pf2", "It is weak 5 to acid.", "weakness acid 5"),
        ("pf2", "It has resistance 10 to piercing damage.", "resistance piercing 10"),
        ("pf2", "It has resistance 3 to all damage.", "resistance all 3"),
        ("pf2", "It has weakness 5 to cold iron and 3 to fire.", "weakness fire 3"),
        ("pf2", "It has a break threshold of 8.", "bt 8"),
        ("pf2", "It is broken at 8 Hit Points.", "bt 8"),
        (
            "pf2",
            "Resistances physical 5 (except adamantine), fire 3",
            "resistance physical 5 and fire 3, except adamantine",
        ),
        (
            "pf2",
            "Resistances physical 5 (except bludgeoning or adamantine)",
            "resistance slashing 5 and piercing 5, except adamantine",
        ),
        (
            "pf1",
            "Only fire harms it.",
            "immune to slashing, piercing, bludgeoning, force, acid, cold, electricity and sonic",
        ),
        ("5e", "It ignores damage under 10.", "threshold 10"),
        ("5e", "It ignores any hit that deals 9 damage or less.", "threshold 10"),
        ("5e", "Blows that deal less than 10 damage do nothing.", "threshold 10"),
        ("5e", "It takes no damage unless it takes 10 or more in one hit.", "threshold 10"),
        ("5e", "Damage threshold: 10", "threshold 10"),
        ("5e", "It is vulnerable to radiant/thunder.", "vulnerable to radiant and thunder"),
        ("5e", "It takes half damage from cold.", "resistant to cold"),
        ("5e", "It is unaffected by fire.", "immune to fire"),
        ("5e", "It can't be harmed by fire or cold.", "immune to fire and cold"),
        ("5e", "Fire can't harm it.", "immune to fire"),
        ("5e", "Fire and cold have no effect on it.", "immune to fire and cold"),
        ("5e", "Thunder deals double damage to it.", "vulnerable to thunder"),
        ("5e", "It takes no acid damage.", "immune to acid"),
        ("5e", "It is immune to cold, psychic and all conditions.", "immune to cold"),
        ("5e", "It is immune to fear and cold.", "immune to cold"),
        (
            "5e",
            "It has resistance to all damage except force, and is immune to fire.",
            f"resistant to {BUT_FORCE}, immune to fire",
        ),
        ("5e", "Only fire or force damage harms it.", f"immune to {BUT_FORCE}"),
        ("5e", "It can be damaged only by fire or force.", f"immune to {BUT_FORCE}"),
        ("5e", "It is immune to all damage except fire and force.", f"immune to {BUT_FORCE}"),
        (
            "5e",
            "It is vulnerable to fire and force, and resistant to all other damage.",
            f"vulnerable to fire and force, resistant to {BUT_FORCE}",
        ),
        (
            "5e",
            "It has immunity to bludgeoning, piercing and slashing from nonmagical attacks that "
            "aren't adamantine.",
            "immune to nonmagical bludgeoning, piercing and slashing, except adamantine",
        ),
        (
            "5e",
            "It resists slashing damage from nonmagical attacks not made with adamantine weapons.",
            "resistant to nonmagical slashing, except adamantine slashing",
        ),
        ("5e", "Only adamantine weapons can harm it.", "immune to all, except adamantine"),
    ],
)
def test_traits_are_read_however_they_are_put(rules, said, clauses):
    text, typed = f"{OPENING[rules]} {said}", f"idol, {FIGURES[rules]}, {clauses}"
    assert figures(rules, text) == figures(rules, typed)
    assert sorted(read(rules, text).figures) == figures(rules, typed)[0]


@pytest.mark.parametrize(
    ("rules", "said", "unused"),
    [
        ("5e", "It resists slashing from nonmagical attacks that aren't silvered.", "silvered"),
        ("5e", "It is immune to damage from spells.", "immune to damage from spells"),
        ("5e", "It is immune to weapons.", "weapons"),
        ("5e", "It can only be damaged by a wish.", "a wish"),
        ("pf2", "Fire deals double damage to it.", "double damage"),
        ("5e", "The fire deals no damage to creatures.", "deals no damage"),
        ("pf2", "Resistances physical 5 (except adamantine or silver)", "silver"),
        ("pf1", "It is immune to slashing except adamantine.", "adamantine"),
    ],
)
def test_what_cannot_be_modelled_is_named(rules, said, unused):
    target = game(rules).target(f"{OPENING[rules]} {said}")
    assert any(unused in line for line in map(str, target.working) if "Not used" in line)


@pytest.mark.parametrize(
    ("rules", "said", "meant"),
    [
        ("5e", "It has a treshold of 10.", "threshold"),
        ("5e", "It is immune to fier.", "fire"),
        ("5e", "It is immune to lighting damage.", "lightning"),
        ("pf2", "It has weakness 5 to fier.", "fire"),
        ("pf1", "Its lid has 3 hardnes and 4 hp.", "hardness"),
    ],
)
def test_a_misspelling_is_refused(rules, said, meant):
    with pytest.raises(SunderError, match=f'Did you mean "{meant}"'):
        game(rules).target(f"{OPENING[rules]} {said}")


@pytest.mark.parametrize(
    ("rules", "clauses", "attack", "plain", "adamantine"),
    [
        ("5e", "resistant to nonmagical slashing, except adamantine", "12 slashing", 6, 12),
        ("5e", "immune to all, except adamantine", "12 slashing + 4 fire", 0, 12),
        ("5e", "immune to piercing and slashing, except adamantine slashing", "12 piercing", 0, 0),
        ("pf2", "resistance physical 5, except adamantine", "12 slashing", 2, 10),
        ("pf2", "resistance all 5, except adamantine", "12 slashing + 6 fire", 3, 11),
        ("pf2", "immune to slashing, except adamantine", "12 slashing", 0, 10),
    ],
)
def test_adamantine_gets_past_a_trait_that_excepts_it(rules, clauses, attack, plain, adamantine):
    rules_of = game(rules)
    target = rules_of.target(f"idol, {FIGURES[rules]}, {clauses}")
    assert rules_of.attack(attack).points_against(target) == plain
    assert rules_of.attack(f"{attack}, adamantine").points_against(target) == adamantine
