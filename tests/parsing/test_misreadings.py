"""Ordinary text that could be taken for something else is read rightly, or refused with a mend."""

from dataclasses import replace
from random import Random

import pytest

from sunderkit import SunderError, assess, game, hit, time_to_break, tune

FIFTH, PATHFINDER, EPIC = game("5e"), game("pf1"), game("epic-path")


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2d6+6 + 1d6 fire", "2d6+6 damage + 1d6 fire"),
        ("2d6+6 plus 1d6 fire", "2d6+6 damage + 1d6 fire"),
        ("2d6+6, plus 1d6+2 fire", "2d6+6 damage + 1d6+2 fire"),
        ("2d6-1+1d6 fire+1d4 cold", "2d6-1 damage + 1d6 fire + 1d4 cold"),
        ("1d8 and 1d6 fire", "1d8 damage + 1d6 fire"),
        ("20 plus 2d6 fire", "20 damage + 2d6 fire"),
        ("20 damage plus 4 fire damage", "20 damage + 4 fire"),
        ("20 dmg, 4 fire", "20 damage + 4 fire"),
        ("4 fire + 20 damage", "4 fire + 20 damage"),
        ("2d6 siege + 1d6 fire", "2d6 damage + 1d6 fire, siege"),
        ("2d6+9 slashing, siege + 1d6 fire", "2d6+9 slashing + 1d6 fire, siege"),
        ("1d8+3+2d6[fire]", "1d8+3 damage + 2d6 fire"),
        ("(2d6+6)*2 + 1d6 fire", "(2d6+6)*2 damage + 1d6 fire"),
        ("(2d6+6 + 1d6 fire)*2", "(2d6+6)*2 damage + (1d6)*2 fire"),
        ("20 + (4 fire)", "20 damage + 4 fire"),
        ("10 (2d6 + 3) damage plus 3 (1d6) fire damage.", "2d6+3 damage + 1d6 fire"),
        ("10d6+40 force", "10d6+40 force"),
        ("(8d6+2d6) fire", "(8d6+2d6) fire"),
        ("2d6+1d4+3 slashing", "2d6+1d4+3 slashing"),
        ("2d6+6 plus 1d6 axe", "2d6+1d6+6 slashing, axe"),
        ("1d8 and 1d6 piercing", "1d8+1d6 piercing"),
        ("2d6 slashing + 3 + 1d6 fire + 2", "2d6+3 slashing + 1d6+2 fire"),
        ("2d6 fire + 3, siege", "2d6+3 fire, siege"),
        ("1+2d6[slashing]+3+1d6[fire]", "2d6+4 slashing + 1d6 fire"),
        ("[[2d6[fire]]]", "2d6 fire"),
        ("[[2d6+3]]*2", "(2d6+3)*2 damage"),
        ("10-[[2+1]]", "7 damage"),
        ("7 (2d6) + 3 (1d6) slashing", "2d6+1d6 slashing"),
        ("1d8+3 - 2", "1d8+1 damage"),
        ("14 slashing, +4 fire", "14 slashing + 4 fire"),
        ("14 (slashing)", "14 slashing"),
        ("fire 8", "8 fire"),
        ("4d10, fire", "4d10 fire"),
        ("+7 to hit - 1d8+3 slashing", "1d8+3 slashing, +7 to hit"),
        ("1d8+3 slashing - +7 to hit", "1d8+3 slashing, +7 to hit"),
        ("axe - 14", "14 slashing, axe"),
        ("axe\u201414", "14 slashing, axe"),
        ("14 - fire", "14 fire"),
    ],
)
def test_what_each_type_covers(text, reading):
    assert FIFTH.attack(text).reading == reading


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("sunder - 47", "check total 47, Sunder weapon"),
        ("sunder-47", "check total 47, Sunder weapon"),
        ("sunder -2", "check 1d20-2, Sunder weapon"),
        ("[[+15]]", "check 1d20+15"),
    ],
)
def test_a_dash_after_a_word_is_a_minus_only_in_a_bonus(text, reading):
    assert EPIC.attack(text).reading == reading


def refusal(read, text):
    with pytest.raises(SunderError) as refused:
        read(text)
    return refused.value


@pytest.mark.parametrize(
    ("rules", "text", "readings"),
    [
        ("5e", "8d6+2d6 fire", ["(8d6+2d6) fire", "8d6 damage + 2d6 fire"]),
        ("5e", "20 + 4 fire", ["24 fire", "20 damage + 4 fire"]),
        ("5e", "4+2d6 fire", ["2d6+4 fire", "4 damage + 2d6 fire"]),
        ("5e", "1d10+4+2 fire", ["1d10+6 fire", "1d10+4 damage + 2 fire"]),
        ("5e", "2d6 plus 3 fire", ["2d6+3 fire", "2d6 damage + 3 fire"]),
        ("5e", "2d6+6 - 1d6 fire", ["(2d6-1d6+6) fire", "2d6+6 damage + 1d6 fire"]),
        ("5e", "8 slashing - 4 fire", ["8 slashing + 4 fire"]),
        (
            "5e",
            "1d8+3 + 1d6 fire + 2d6",
            ["1d8+3 damage + (1d6+2d6) fire", "1d8+2d6+3 damage + 1d6 fire"],
        ),
        ("pf1", "2x 20 + 4 fire, ranged", ["2x 24 fire, ranged", "2x 20 damage + 4 fire, ranged"]),
        ("alacrity", "12 and 14", ["26 damage"]),
        ("alacrity", "9 and 11 slashing", ["20 slashing"]),
        ("alacrity", "12 slashing, 14 slashing", ["26 slashing"]),
        ("alacrity", "12 fire 14 fire", ["26 fire"]),
        ("epic-path", "28 and 31", ["check total 59"]),
        ("alacrity", "3× 2d10", ["3x 2d10 damage", "(2d10)*3 damage"]),
        ("alacrity", "47 x 2", ["94 damage"]),
        ("alacrity", "3x - 2d10", ["3x 2d10 damage", "3x -2d10 damage"]),
        ("5e", "+7 to hit -1d8+3", ["1d8+3 damage, +7 to hit"]),
        ("5e", "force +5", ["5 force"]),
        ("alacrity", "force 22", ["22 force"]),
        ("pf1", "force d20+5", []),
        (
            "pf1",
            "+7 longsword",
            ["1d8 slashing, longsword, +7 to hit", "1d8+7 slashing, longsword"],
        ),
        (
            "pf1",
            "greatsword +9 2d6+6",
            ["2d6+6 slashing, greatsword, +9 to hit", "2d6+6 slashing, greatsword"],
        ),
        ("pf1", "1d8+4 ×3", []),
        ("5e", "1d8+3 (1d6 fire)", ["1d8+3 damage + 1d6 fire"]),
        ("5e", "2d6+7 (2d6) fire", ["2d6+7 damage + 2d6 fire"]),
        ("5e", "20 (4 fire)", ["20 damage + 4 fire", "4 fire"]),
        ("pf1", "1d6 fire + 1d8+3", ["(1d6+1d8+3) fire", "1d6 fire + 1d8+3 damage"]),
        ("5e", "2d6+3 \u2014 11", ["2d6-8 damage", "11 damage"]),
        ("5e", "1d8+4, +1 sword", ["1d8+5 slashing, sword"]),
        ("5e", "3 daggers", ["3 piercing, dagger", "3x 1d4 piercing, dagger"]),
        ("5e", "+7 to hit, 1d8, no axe", []),
        ("epic-path", "28 sunder, 14 damage", []),
        ("epic-path", "+15 sunder + 1d6 fire", []),
    ],
)
def test_an_attack_that_reads_two_ways_is_refused_with_text_for_each(rules, text, readings):
    error = refusal(game(rules).attack, text)
    assert [str(game(rules).attack(offer.text)) for offer in error.offers] == readings
    assert all(f'"{offer.text}"' in str(error) for offer in error.offers)


@pytest.mark.parametrize(
    ("rules", "text", "titles"),
    [
        ("epic-path", "castle curtain wall, 3 sections", []),
        ("epic-path", "natural stone, 10ft", ["natural stone, 10 ft thick"]),
        ("epic-path", "gizmo, large, dc 9, durability 3", ["large gizmo"]),
        ("epic-path", "gold rope", ["rope, reinforced with gold", "rope, inlaid with gold"]),
        ("epic-path", "ironwood chain", ["chain, inlaid with ironwood"]),
        ("alacrity", "rope, si-2", ["hempen rope, si 2", "hempen rope, si -2"]),
        ("alacrity", "rope, si + 2", ["hempen rope, si +2"]),
        ("5e", "door, ac 15, hp 20, treshold 7", ["door, ac 15, hp 20, threshold 7"]),
    ],
)
def test_a_phrase_that_is_offered_works(rules, text, titles):
    error = refusal(game(rules).target, text)
    assert [game(rules).target(offer.text).title for offer in error.offers] == titles


def test_a_spell_adds_to_a_break_dc_that_had_to_be_typed():
    assert "break dc N" in str(refusal(PATHFINDER.target, "hinge, arcane lock"))
    for phrase in ("hinge", "gate, hardness 5, hp 20"):
        assert PATHFINDER.target(f"{phrase}, arcane lock, break dc 20").break_dc == 30


@pytest.mark.parametrize("time", ["1d4 minutes", "2d6h", "d4 min"])
def test_dice_are_no_time(sunder, time):
    assert "is dice" in sunder.refusal(f"odds -r alacrity rope 1d10 --within '{time}'")
    assert sunder.json("odds -r alacrity rope 1d10 --within '1d 4min'")["within"] == 8664


@pytest.mark.parametrize(
    ("rules", "phrase", "attack", "points"),
    [
        ("pf1", "+1 two-handed blade", "20 damage plus 4 fire damage", 10),
        ("5e", "wall of ice", "20 damage plus 4 fire damage", 28),
        ("alacrity", "strong wooden door", "14 damage plus 4 fire damage", 17),
        ("5e", "keelboat, resistant to bludgeoning, threshold 15", "15 bludgeoning, siege", 15),
        ("alacrity", "fire-immune wooden door, soak 3, si 10", "9 fire", 0),
        ("alacrity", "fireproof wooden door, soak 3, si 10", "9 fire", 0),
        ("alacrity", "fire-resistant strong wooden door", "9 fire", 2),
        ("5e", "door, invulnerable to fire", "9 fire", 0),
        ("5e", "statue dt 10, ac 17, hp 50", "9", 0),
        ("5e", "fire and cold resistant door", "9 fire + 5 cold", 6),
    ],
)
def test_hits(rules, phrase, attack, points):
    assert hit(game(rules).target(phrase), [game(rules).attack(attack)])[0].points == points


@pytest.mark.parametrize(
    ("rules", "phrase", "attack", "rounds", "chance"),
    [
        ("pf1", "strong wooden door", "2d6+6+2d6 cold", 2, 0.778354099985),
        ("pf1", "iron door", "2d6+12 adamantine plus 1d6 fire", 3, 0.668796717027),
        ("pf1", "iron door", "2d6+9 slashing, adamantine + 1d6 fire", 3, 0.060319342834),
        ("5e", "door", "1d8+3 + 2d6 poison", 3, 0.890625),
        ("5e", "wall of ice", "1d8+3+2d6[fire]", 2, 0.963348765432),
        ("5e", "wall of ice", "(1d6+2d4) fire", 2, 0.770724826389),
        ("alacrity", "thin stone wall", "2d10+1d10+3 slashing", 8, 0.219745220205),
    ],
)
def test_odds(rules, phrase, attack, rounds, chance):
    time = time_to_break(game(rules).target(phrase), [game(rules).attack(attack)])
    assert time.within(rounds) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("rules", "phrase", "mention"),
    [
        ("alacrity", "flameproof wooden door, soak 3, si 10", "flameproof"),
        ("alacrity", "wooden door immune fire, soak 3, si 10", "immune"),
        ("alacrity", "gate hardness 5, soak 3, si 10", "hardness 5"),
        ("pf1", "fire-resistant gate, hardness 5, hp 9", "resistant"),
        ("pf1", "non-stuck gate, hardness 5, hp 9", "gate"),
        ("5e", "indestructible altar, ac 17, hp 50", "indestructible"),
        ("5e", "gate treshold 5, ac 15, hp 9", "threshold"),
        ("epic-path", "garden wall 3 sections, dc 9, durability 9", "3 sections"),
    ],
)
def test_a_rule_word_cannot_hide_in_a_name(rules, phrase, mention):
    assert mention in str(refusal(game(rules).target, phrase)).replace(phrase, "")


@pytest.mark.parametrize(
    "way", ["pick with advantage +5 dc 15", "pick +5 dc 15, advantage", "pick +5 with adv dc 15"]
)
def test_fifth_edition_applies_advantage_to_any_check(way):
    odds = assess(FIFTH.target("lock"), [FIFTH.attack("1d4")], ways=[FIFTH.way(way)])
    assert odds.alternatives[0].per_try == 0.7975


@pytest.mark.parametrize(
    ("rules", "way", "word"),
    [
        ("pf1", "pick with advantage +5 dc 15", "advantage"),
        ("5e", "pick with advantge +5 dc 15", "advantge"),
        ("5e", "pick with advantage 60%", "advantage"),
        ("pf1", "take ten +7 dc 25", "take ten"),
        ("pf1", "kick large +5 dc 20", "large"),
    ],
)
def test_a_rule_word_cannot_hide_in_a_label(rules, way, word):
    assert f'"{word}" would change the roll' in str(refusal(game(rules).way, way))


@pytest.mark.parametrize("way", ["pick without advantage +7 dc 15", "pick w/o adv +7 dc 15"])
def test_a_denied_aid_does_not_count(way):
    assert FIFTH.way(way).phrase == "pick +7, dc 15"


def test_a_minus_in_a_way_is_not_dropped():
    with pytest.raises(SunderError):
        FIFTH.way("pick -20%")


@pytest.mark.parametrize(
    ("said", "means"),
    [
        ("pry with crowbar +3 dc 17", "pry +3, dc 17, crowbar"),
        ("lever it open with a crowbar +3", "lever it open +3, crowbar"),
        ("lift with crowbar +3 dc 17", "lift +3, dc 17, crowbar"),
        ("bash with ram +3 dc 17", "bash +3, dc 17, ram"),
        ("crowbar +3 dc 17", "force +3, dc 17, crowbar"),
    ],
)
def test_a_tool_counts_wherever_it_stands(said, means):
    assert FIFTH.way(said) == FIFTH.way(means)
    assert FIFTH.way(said).aids


def test_a_help_with_no_rule_is_said_to_add_nothing():
    assert "nothing added for guidance" in FIFTH.way("shove with guidance +5 dc 15").reading


@pytest.mark.parametrize(
    ("rules", "phrase", "usual", "called", "points", "left_off"),
    [
        ("epic-path", "cage door", "+32 sunder axe", "47 axe", 2, ""),
        ("epic-path", "cage door", "+32 heavy pick", "47 pick", 2, ""),
        ("epic-path", "cage door", "+32 sunder axe", "47 hammer", 0, "Sunder weapon"),
        ("pf1", "iron door", "2d6+6 slashing, adamantine", "14 slashing + 4 fire", 16, ""),
        ("pf1", "iron door", "2d6+6 slashing, adamantine", "14 damage + 4 fire", 16, ""),
        ("pf1", "iron door", "2d6+6 greatsword, adamantine", "14 sword", 14, ""),
        ("pf1", "iron door", "2d6+6 greatsword, adamantine", "14 axe", 4, "adamantine"),
        ("pf1", "iron door", "2d6+12, adamantine", "13 fire", 0, "adamantine"),
        ("pf1", "iron door", "2d6+6 + 1d6 fire, adamantine", "13 fire", 0, "adamantine"),
        ("pf1", "iron door", "2d6+6 slashing + 1d6 fire", "20 + 4 fire", 12, ""),
        ("pf1", "iron door", "6d6 fire, effective", "13 fire", 3, ""),
        ("alacrity", "thin stone wall", "4d10 axe + 1d10 force", "20 + 4 force", 10, ""),
    ],
)
def test_an_attacker_keeps_their_qualities_with_their_own_weapon(
    sunder, rules, phrase, usual, called, points, left_off
):
    sunder(f"scene new Night -r {rules}")
    sunder(f"scene add '{phrase}' --name It")
    sunder(f"scene attacker Bo '{usual}' --on it")
    answer = sunder.json(f"scene hit it '{called}' --by bo")
    assert answer["hits"][0]["points"] == points
    said = [line.partition("left off: ")[2] for line in answer["working"] if "left off" in line]
    assert said == ([f"{left_off}."] if left_off else [])


def test_only_an_attacker_with_that_rider_settles_unclear_text():
    flaming = PATHFINDER.attack("2d6+6 slashing + 1d6 fire")
    assert PATHFINDER.attack("20 + 4 fire", by=flaming).reading == "20 damage + 4 fire"
    for usual in ("2d6+6 slashing + 1d6 cold", "8d6 fire"):
        with pytest.raises(SunderError, match="not clear"):
            PATHFINDER.attack("20 + 4 fire", by=PATHFINDER.attack(usual))


def test_an_answer_says_when_a_rows_figures_are_of_two_editions(sunder):
    for command in ("show -r 5e manacles", "hit -r 5e chain 4", "odds -r 5e rope 1d4"):
        assert "from the 2024 edition, and its hit points from 2014" in sunder.prose(command)
    assert "edition" not in sunder("show -r 5e door")


def test_a_chance_to_hit_given_in_the_library_counts_in_fifth_edition():
    door, never = FIFTH.target("door"), replace(FIFTH.attack("9 slashing"), hit_chance=0)
    assert hit(door, [never], Random(0))[0].points == 0
    assert time_to_break(door, [replace(never, hit_chance=60)]).harms[0].chance == pytest.approx(
        0.6
    )


def test_tune_gives_the_figure_to_type_for_a_part_of_a_layer():
    party = [EPIC.attack("+45 sunder")]
    tuning = tune(EPIC.target("brick wall, 2 ft thick"), party, within=4, chance=70)
    assert (tuning.points, tuning.phrase) == (32, "brick wall, 2 ft thick, durability 32")
    assert EPIC.target(tuning.phrase).layers == (13,)
