"""Attacks as players say them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sunderkit import InvalidInputError, SunderError, game, hit
from sunderkit.dice import Expression


def cases(table):
    """Rows of "said | strict", under a line with the game's name, as (game, said, strict)."""
    rows, rules = [], ""
    for line in table.strip().splitlines():
        if "|" in line:
            rows.append((rules, *map(str.strip, line.split("|"))))
        else:
            rules = line.strip()
    return pytest.mark.parametrize(("rules", "said", "meant"), rows)


@cases(
    """
    alacrity
    I smack it for fourteen | 14
    Ulla whacks the gate with her maul for 19 | 19 maul
    2d10 + 3 B | 2d10+3 bludgeoning
    that's 16 total, slashing | 16 slashing
    twenty-two bludg | 22 bludgeoning
    9 frost | 9 cold
    he stabs it for 7 | 7 piercing
    he stabs it with the axe for 7 | 7 axe
    axe, hits twice for 11 each | 2x 11 axe
    5 guards 1d10 spears | 5x 1d10 spear
    both of them hit for 9 | 2x 9
    14, no soak | 14, ignore soak
    14, doesn't ignore soak | 14
    \N{GAME DIE} 3d10+2 \N{RIGHTWARDS ARROW} 19 | 19
    rolled 2d10 and got 14 | 14
    2d10 per round | 2d10
    12 S & 4 fire | 12 slashing + 4 fire
    9 fire, not magic | 9 fire
    14 bludgeoning, not slashing | 14 bludgeoning
    20 slashing, strength bonus already in there | 20 slashing
    the catapult lands one for forty-one | 41 catapult
    epic-path
    maneuver offense +14 with a maul | +14 maul
    sunder the door 52 | 52
    31 with a sundering maul | 31 maul, sunder
    3 catapults fire, +30 | 3x +30 catapult
    four dwarves with pickaxes at +14 each | 4x +14 pickaxe
    1d20 (20) + 13 = 33 | 33 nat 20
    1d20 (14) + 13 = 27 pickaxe | 27 pickaxe
    +14, no sunder | +14
    siege engine, bonus is 25 | +25 siege
    39, sundering weapon | 39 sunder
    half a dozen ballistas open fire at +20 | 6x +20 ballista
    Sable swings, 31 | 31
    a pair of ballistae at +22 | 2x +22 ballista
    12 plus 17 is 29 | 29
    37, not a nat 20 | 37
    +13 and an extra d4 | +13+1d4
    +15 at the huge door | +15
    5e
    rolled a 22 to hit and 11 bludgeoning damage | 22 to hit, 11 bludgeoning
    does a 17 hit? 8 piercing | 17 to hit, 8 piercing
    To Hit: 1d20 (15) + 7 = 22 Damage: 1d8 (5) + 4 [slashing] = 9 | 22 to hit, 9 slashing
    nat 20, 13 to hit, 24 slashing | 24 slashing, critical
    swings at plus 7 for one d twelve plus four | +7 to hit, 1d12+4
    rapier 1d8+4, sneak attack 3d6 | 1d8+3d6+4 rapier
    longsword 1d8+3 with smite 2d8 | 1d8+3 longsword + 2d8 radiant
    greataxe 1d12+4 rage +2 | 1d12+6 greataxe
    1d8+3 piercing, range 150/600 | 1d8+3 piercing
    greatsword 2d6+4, crit on 19-20 | 2d6+4 greatsword
    +7 to hit, 2d6+4, 19-20 | +7 to hit, 2d6+4, crit 19
    fireball 8d6, dc 15 dex save | 8d6 fireball
    12 damage to the adamantine door | 12
    reckless, +7 to hit, 2d6+4 | +7 to hit, 2d6+4, advantage
    greataxe with six extra damage | 1d12+6 greataxe
    shatter at fourth level | shatter level 4
    16 to hit, 11 if it hits | 16 to hit, 11
    longsword +1, 14 damage | 14 longsword, magical
    pf1
    full attack +11/+6 1d8+5 | +11/+6, 1d8+5
    shoots it for 9 | 9, ranged
    shoots magic missile for 9 | 9 magic missile
    12 thunder | 12 sonic
    1d8+4 - 19-20/x2 | 1d8+4
    pf2
    15 piercing and 6 sneak attack | 15 piercing + 6 precision
    2d8+4 slashing, crit 19-20 | 2d8+4 slashing
    two strikes +14 to hit agile 1d6+4 | 2x +14 to hit, 1d6+4, agile
    12 necrotic | 12 void
    crit for 13, haven't doubled it yet | 13, critical, before doubling
    +12 to hit, 1d6, deadly d8 on a crit | +12 to hit, 1d6, deadly d8
    """
)
def test_talk_means_what_the_strict_text_does(rules, said, meant):
    assert game(rules).attack(said) == game(rules).attack(meant)


@cases(
    """
    alacrity
    12 or 14 | "or" may change
    half of 14 | "half" may change
    20 damage, 5 soak | "soak" may change
    12 slashng | slip for "slashing"
    14 with my warhamer | slip for "warhammer"
    12 lava | "lava" is no damage type
    12 poison | no poison damage
    12, not really | "not" denies
    12 on the door and 8 on the lock | one hit or two
    2d10 each | "each" may change
    60 to hit, 2d10 | 60% to hit
    epic-path
    heavy pick +14, no sunder | all the same
    rolled 14 on the die | "die" may change
    +15 to hit, 2d6+4 | no part of a check
    5e
    2 hits for 18 | for them all
    two hits, 12 and 9 | for them all
    2 guards, 2 attacks each, 1d8 | counts the swings twice
    14 and he has +3 | what the +3 adds to
    1d8+4 +1d4 bless | what the +1d4 adds to
    18 slashing including 4 fire | "including" may change
    2d6+3 = 25 | cannot come to 25
    1d8+3 + 1d6 fire = 12 | mixes damage types
    chaos bolt 14 | "chaos" is no damage type
    nat 1, 9 slashing | natural 1
    7 to hit, 1d8+4 | +7 to hit
    two attacks, 14 damage | for them all
    19 piercing, 6 of that is fire | "of that" may change
    +7 to hit, 1d8 + 2d6 on a crit | "on a crit" may change
    I go at the lock, 22 | a rolled total
    take 20 | "take 20" may change
    pf2
    3 guards +9 to hit 1d8+2 | an attack of their own
    """
)
def test_talk_that_may_mean_something_else_is_asked_about(rules, said, meant):
    with pytest.raises(InvalidInputError, match=re.escape(meant)):
        game(rules).act(said)


def test_a_name_is_set_aside_in_sight_and_plain_filler_is_not():
    door = game("5e").target("door")
    (strike,) = hit(door, [game("5e").attack("Ulla hits it again with her old maul for 9")])
    assert strike.set_aside == ("Ulla", "old")


@pytest.mark.parametrize(
    ("said", "line"),
    [("flaming longsword 1d8+3", '"+ 1d6 fire"'), ("longsword 1d8+3, smite", '"+ 2d8 radiant"')],
)
def test_a_feature_without_dice_gets_a_line_on_what_to_add(said, line):
    attack = game("5e").attack(said)
    assert attack == game("5e").attack("1d8+3 longsword")
    assert line in " ".join(attack.remarks)


def test_a_word_that_the_attackers_own_weapon_has_cannot_be_denied_in_silence():
    epic = game("epic-path")
    with pytest.raises(InvalidInputError, match="all the same"):
        epic.attack("30, no sunder", by=epic.attack("+15 sunder"))


_TALK = [
    *("hits it for", "got a", "Ulla", "with my axe", "and", "then he has", "at", "damage", "again"),
    *("the door", "rolled", "total", "trusty", "to", "on", "of", "is", ",", ":", "!", "for"),
]
_TYPES = ["slashing", "fire", "bludg", "cold"]


@given(
    st.sampled_from(["alacrity", "epic-path", "5e", "pf1", "pf2"]),
    st.lists(st.sampled_from([23, 47, 101]), min_size=1, max_size=3, unique=True),
    st.data(),
)
def test_every_number_has_one_role_or_the_text_is_refused(rules, numbers, data):
    """No number is dropped, and two are added only by a sign or as unlike damage types."""
    pieces, signs = [], 0
    for number in numbers:
        pieces += data.draw(st.lists(st.sampled_from(_TALK), max_size=2))
        sign = data.draw(st.sampled_from(["", "", "+ ", "plus "]))
        signs += bool(sign) and number != numbers[0]
        pieces += [f"{sign}{number}", *data.draw(st.lists(st.sampled_from(_TYPES), max_size=1))]
    try:
        reading = game(rules).read_act(" ".join(pieces))
    except SunderError:
        return
    swings = reading.value.swings
    amounts = [
        dice.constant
        for swing in swings
        for dice in ([each.dice for each in swing.parts] if rules != "epic-path" else [swing.dice])
    ]
    rolls = [
        getattr(swing, "attack_roll", None)
        or (getattr(swing, "to_hit", None) or Expression()).constant
        for swing in swings
    ]
    assert sum(amounts) + sum(rolls) == sum(numbers)
    has_types = rules == "epic-path" and sum(each in _TYPES for each in pieces) > 0
    assert has_types or len(amounts) + sum(map(bool, rolls)) + signs >= len(numbers)
    for number in numbers:
        at = reading.text.index(str(number))
        assert sum(start <= at < end for start, end, _ in reading.spans) == 1


@pytest.mark.parametrize("rules", ["5e", "pf1", "pf2", "alacrity"])
@pytest.mark.parametrize("denial", ["not magical", "not masterwork"])
def test_a_word_that_is_off_anyway_may_be_denied(rules, denial):
    attack = game(rules).attack(f"16 greatsword, {denial}")
    assert attack == game(rules).attack("16 greatsword")
    assert attack.set_aside == (denial,)


@pytest.mark.parametrize("rules", ["5e", "pf1"])
@pytest.mark.parametrize("said", ["nat 1", "I rolled a natural 1, missed", "1d20+7 = 8"])
def test_a_natural_1_is_a_miss_where_it_always_misses(rules, said):
    assert game(rules).attack(said).is_total_of_zero
