"""Attacks as stat blocks print them. Every line here is our own, in the books' shapes."""

import json
import re
import subprocess
import sys
from random import Random

import pytest
from click.testing import CliRunner

import sunderkit
from sunderkit import LimitError, SunderError, game
from sunderkit.cli import main

FIFTH, PATHFINDER = game("5e"), game("pf1")
HEAD = "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: "
MAUL = f"Maul. {HEAD}11 (2d6 + 4) bludgeoning damage"
TYPED = "+6 to hit, 2d6+4 maul"
AXE = "Melee mwk greataxe +11/+6 (3d6+7/×3)"

AFTER_THE_MAUL = [
    (".", ""),
    (" plus 3 (1d6) fire damage and 2 cold damage.", " + 1d6 fire + 2 cold"),
    (" plus 5 (1d6 + 2) Fire damage, and the target is dazed.", " + (1d6+2) fire"),
    (", and the target takes 4 (1d8) cold damage.", " + 1d8 cold"),
    (" plus 4 (1d8) acid, cold, or fire damage.", " + 1d8 acid"),
    (" plus 7 (2d6) radiant damage if the target is undead.", ""),
    (" plus 7 (2d6) fire damage, if the smith is raging.", ""),
    (" plus 4 (1d8) ongoing fire damage.", ""),
    (" and 4 (1d8) fire damage at the start of each of its turns.", ""),
    (", or 13 (2d8 + 4) bludgeoning damage in two hands, plus 3 (1d6) fire damage.", " + 1d6 fire"),
    ("—or 7 (2d6) Bludgeoning damage if Bloodied—plus 3 (1d6) Fire damage.", " + 1d6 fire"),
    (" plus 2 fire damage, or 13 (2d8 + 4) bludgeoning damage plus 2 fire damage.", " + 2 fire"),
    (", and it must make a DC 12 Con save, taking 7 (2d6) acid damage plus 2 cold damage.", ""),
    (". An object catches fire, and takes an extra 2 fire damage each turn.", ""),
    (", sending the target 10 feet back.", ""),
    (". The target reels and then it drops what it holds. 212", ""),
    (". This attack deals double damage to objects and structures.", ", siege"),
    (f".\nBite. {HEAD}5 (1d6 + 2) piercing damage.", ""),
    (", adamantine", ", adamantine"),
    (". Adamantine", ", adamantine"),
    (", and the target falls over, adamantine", ", adamantine"),
    (". It reels. Then it falls., advantage, every 2 rounds", ", advantage, every 2 rounds"),
    (". +1d6 fire", " + 1d6 fire"),
    (" then 2d6 fire", " then 2d6 fire"),
    (f". then {MAUL}.", f" then {TYPED}"),
]
FIFTH_LINES = [
    *((MAUL + printed, TYPED + typed) for printed, typed in AFTER_THE_MAUL),
    (f"2x {MAUL}.", f"2x {TYPED}"),
    (f"advantage, {MAUL}.", f"{TYPED}, advantage"),
    (f"Adamantine {MAUL}.", f"{TYPED}, adamantine"),
    (f"+1 {MAUL}.", f"{TYPED}, magical"),
    ("Maul. Melee Attack Roll: +6, reach 5 ft. Hit: 11 (2d6 + 4) Bludgeoning damage.", TYPED),
    (
        "***Maul.*** *Melee Weapon At-\ntack:*\u00a0+6 to hit. *Hit:* (2d6 + 4) bludgeon-\ning",
        TYPED,
    ),
    ("Maul. Melee Weapon Attack: +6 to hit, 5 ft., one target, 11 (2d6+4) bludgeoning.", TYPED),
    (f"Actions\nMultiattack. It swings, then kicks.\n{MAUL}.", TYPED),
    (f"{HEAD}1 piercing damage.", "+6 to hit, 1 piercing"),
    (f"{HEAD}2d6*2 slashing", "+6 to hit, 2d6*2 slashing"),
    ("+6 to hit, reach 5 ft., 4d6kh3 slashing", "+6 to hit, 4d6kh3 slashing"),
    (
        f"Ram. {HEAD}2 (1d6 \u2212 1) bludgeoning damage.",
        '+6 to hit, 1d6-1 bludgeoning, named "ram"',
    ),
    (
        f"Spear. {HEAD}3 (1d6) piercing damage, or 4 (1d8) piercing damage in two hands., 2h",
        "+6 to hit, 1d8 spear",
    ),
    (
        "Magic Missile. Ranged Spell Attack: +5 to hit, range 60 ft. Hit: 7 (2d6) force damage.",
        '+5 to hit, 2d6 force, magical, named "magic missile"',
    ),
    (
        "Cinders (Recharge 5\u20136). Whatever is near must make a DC 14 Dexterity saving throw, "
        "taking 21 (6d6) fire damage on a failed save, or half of that otherwise.",
        '6d6 fire, named "cinders"',
    ),
    (
        "Cinders. Dexterity Saving Throw: DC 14, a 30-foot Cone. Failure: 21 (6d6) Fire damage.",
        '6d6 fire, named "cinders"',
    ),
]
CLAWS = '+5 to hit, 1d4+1 slashing, named "claws"'
PATHFINDER_LINES = [
    (AXE, "+11/+6 3d6+7 greataxe"),
    (f"{AXE} or dagger +9 (1d4+5/19\u201320), adamantine", "+11/+6 3d6+7 greataxe, adamantine"),
    (f"{AXE} and 2 claws +5 (1d4+1 plus grab)", f"+11/+6 3d6+7 greataxe then 2x {CLAWS}"),
    (f"2x {AXE}, every 2 rounds", "2x +11/+6 3d6+7 greataxe, every 2 rounds"),
    (f"adamantine {AXE}", "+11/+6 3d6+7 greataxe, adamantine"),
    ("2x Melee 2 claws +5 (1d4+1)", f"4x {CLAWS}"),
    ("Melee 2 flails +9/+4 (1d8)", "2x +9/+4 1d8 flail"),
    ("greatsword +9 (2d6+6)", "+9 to hit, 2d6+6 greatsword"),
    (
        "Melee +1 adamantine warhammer \u20131 (1d8\u20131/x3)",
        "-1 to hit, 1d8-1 warhammer, adamantine",
    ),
    (
        "Melee longsword +8 (1d8+4/19-20 plus trip and 1d6 fire)",
        "+8 to hit, 1d8+4 longsword + 1d6 fire",
    ),
    ("Melee longsword +8 (1d8+4+1d6 fire)", "+8 to hit, 1d8+4 longsword + 1d6 fire"),
    ("Melee longsword +8 (1d8+4 plus 2d6 vs. evil)", "+8 to hit, 1d8+4 longsword"),
    ("Melee sap +3 (1d6+1 nonlethal)", '+3 to hit, 1d6+1 nonlethal, named "sap"'),
    ("Melee javelin +3 (1d6)", '+3 to hit, 1d6 piercing, named "javelin"'),
    ("Melee tongue +3 touch (grab), claws +5 (1d4+1)", CLAWS),
    ("Melee oar +3 (1d6+2 plus 1d6 acid)", '+3 to hit, 1d6+2 damage + 1d6 acid, named "oar"'),
    ("Ranged +1 composite longbow (+4 Str) +12 (1d8+5/×3)", "+12 to hit, 1d8+5 composite longbow"),
    ("Ranged rock +7 (1d8+9)", '+7 to hit, 1d8+9 bludgeoning, ranged, named "rock"'),
    ("Ranged bomb +6 touch (3d6+4 fire)", '+6 to hit, 3d6+4 fire, ranged, named "bomb"'),
    ("Speed 30 ft.\nMelee —\nRanged sling +2 (1d4)", "+2 to hit, 1d4 sling"),
    (
        "OFFENSE\nSpeed 20 ft.\nMelee 2 claws +5\n(1d4+1)\nRanged rock +5 (1d8+6)\n"
        "Space 10 ft.; Reach 10 ft.\nSpecial Attacks rend (2 claws, 1d4+2), trample",
        f"2x {CLAWS}",
    ),
]
LINES = [*(("5e", *each) for each in FIFTH_LINES), *(("pf1", *each) for each in PATHFINDER_LINES)]


@pytest.mark.parametrize(("rules", "pasted", "typed"), LINES)
def test_a_pasted_line_is_the_attack_that_one_would_type(rules, pasted, typed):
    attack = game(rules).attack(pasted)
    assert attack.swings == game(rules).attack(typed).swings
    assert game(rules).act(pasted) == attack == game(rules).attack(attack.phrase)


@pytest.mark.parametrize(
    ("rules", "text", "named"),
    [
        ("5e", f"{MAUL}, adamantin", 'slip for "adamantine"'),
        ("5e", f"{MAUL}. If the target is an object, it takes an extra 7 force damage.", "object"),
        ("5e", f"{HEAD}The target is tied up.", "tied up"),
        ("5e", f"{HEAD}1d8 + PB slashing damage.", "PB"),
        ("5e", f"{HEAD}7 (2d6) spirit damage.", "spirit"),
        ("5e", f"{HEAD}13 (2d8 4) fire damage.", "2d8 4"),
        ("5e", f"{HEAD}7 (2d6) cold damage if the target is a creature.", "No damage"),
        ("5e", "Glare. It must make a DC 12 Wisdom saving throw or flee.", "No damage"),
        ("5e", "2d6 slashng (fire)", "slashing"),
        ("pf1", f"{AXE}, 2 wings (1d4)", "2 wings"),
        ("pf1", f"{AXE}, bite +5 (1d6 weird)", "weird"),
        ("pf1", "Melee chill touch +4 (1d6 Str)", "No damage"),
        ("pf1", "Melee withering touch +4 (3d6)", "No damage"),
        ("pf1", "Melee bite +5 (2d6 fire and cold)", "not clear"),
        ("pf1", "Melee 30 bites +5 (1d6)", "1 to 20"),
    ],
)
def test_a_doubtful_line_is_refused(rules, text, named):
    with pytest.raises(SunderError) as refused:
        game(rules).act(text)
    assert named in str(refused.value)


@pytest.mark.parametrize(
    ("rules", "text"), [("5e", f"{MAUL}., power attack"), ("pf1", f"{AXE}, Power Attack")]
)
def test_a_feature_after_a_stat_line_gets_a_line_on_what_to_add(rules, text):
    assert "adds nothing by name" in " ".join(game(rules).act(text).remarks)


def test_damage_that_is_not_counted_is_named():
    attack = FIFTH.attack(f"{MAUL} plus 2 cold damage at night. It burns for 3 (1d6) fire damage.")
    assert attack.remarks == (
        'Not counted: "plus 2 cold damage at night".',
        'Not counted: "3 (1d6) fire damage".',
    )
    assert attack.set_aside == (
        "reach 5 ft., one target",
        "plus 2 cold damage at night",
        "It burns for 3 (1d6) fire damage",
    )
    assert "no fire damage" in PATHFINDER.attack("Melee flaming mace +4 (1d8)").remarks[0]


def test_the_name_counts_for_the_wrong_tool_and_is_in_the_log():
    wall, claws = PATHFINDER.target("masonry wall"), PATHFINDER.attack("Melee claws +9 (2d8+9)")
    assert sunderkit.assess(wall, [claws]).reasons == ("wrong-tool",)
    hammer = PATHFINDER.attack("Melee lucerne hammer +9 (2d8+9)")
    assert sunderkit.assess(wall, [hammer]).reasons != ("wrong-tool",)
    assert sunderkit.hit(wall, [claws])[0].attack == "2d8+9 slashing, claws, +9 to hit"


def test_a_call_takes_a_pasted_name_unless_it_names_another_weapon():
    claws = PATHFINDER.attack("Melee adamantine claws +9 (2d8+9)")
    own, other = (claws.called_out(PATHFINDER.attack(each), None) for each in ("9", "9 mace"))
    assert (own.called, own.adamantine, own.set_aside) == ("claws", True, ())
    assert (other.called, other.adamantine) == ("", False)


def test_a_stat_line_may_be_long_and_a_plain_phrase_may_not():
    assert FIFTH.attack(f"{MAUL}.{' It hums.' * 200}") == FIFTH.attack(TYPED)
    with pytest.raises(LimitError, match="limit is 2,000"):
        FIFTH.attack(f"{MAUL}.{' It hums.' * 300}")
    with pytest.raises(LimitError, match="limit is 500"):
        FIFTH.attack("(1)+" * 200)
    many = PATHFINDER.attack("Melee 5 enormous flails +20/+15/+10/+5 (1d8)")
    assert len(many.phrase) > 500
    assert PATHFINDER.attack(many.phrase) == many


@pytest.mark.parametrize("command", ["odds", "hit"])
def test_the_command_line_shows_what_was_set_aside(command):
    arguments = [command, "-r", "5e", "door", TYPED, f"{MAUL}."]
    assert 'Set aside: "reach 5 ft., one target"' in CliRunner().invoke(main, arguments).output
    answer = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).output)
    assert answer.get("hits", [answer])[-1]["set_aside"] == ["reach 5 ft., one target"]


def test_a_plain_attack_does_not_import_the_reader():
    script = (
        "import sunderkit, sys; sunderkit.game('5e').act('+5 to hit, 1d8 longsword');"
        "sunderkit.game('pf1').act('pick +5');"
        "sys.exit('sunderkit.parsing.pasted.attacks' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_any_text_gives_an_attack_that_reads_back_or_a_refusal():
    rng, read = Random(13), 0
    tokens = [token for _, line, _ in LINES for token in re.findall(r"\w+|\W", line)]
    for _ in range(1500):
        rules, line, _ = rng.choice(LINES)
        pieces = re.findall(r"\w+|\W", line)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(pieces) + 1)
            pieces[at : at + rng.randint(0, 3)] = rng.choices(tokens, k=rng.randint(0, 3))
        try:
            attack = game(rules).attack("".join(pieces))
        except SunderError:
            continue
        read += 1
        assert game(rules).attack(attack.phrase) == attack
    assert 300 < read < 1400


def calls_to_read(rules, text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    previous = sys.getprofile()
    sys.setprofile(count)
    try:
        game(rules).attack(text)
    except SunderError:
        pass
    finally:
        sys.setprofile(previous)
    return calls


@pytest.mark.parametrize(
    ("rules", "start", "piece"),
    [
        ("5e", MAUL, " plus 1 fire damage if wet"),
        ("5e", MAUL, ". It hums, then it stops"),
        ("5e", f"{MAUL}, and it hums", ", magical"),
        ("5e", MAUL, f". {MAUL}"),
        ("pf1", AXE, " or bite +1 (1d4)"),
        ("pf1", AXE, ", tongue +1 (grab)"),
        ("pf1", AXE, "\nMelee"),
    ],
)
def test_work_grows_in_step_with_length(rules, start, piece):
    short, long = (start + piece * (size // len(piece)) for size in (600, 1800))
    calls_to_read(rules, short)  # Its imports and tables.
    assert calls_to_read(rules, long) < 3.5 * calls_to_read(rules, short)


def test_damage_in_the_next_sentence_counts_if_it_always_applies():
    line = "Flail. Melee Weapon Attack: +4 to hit. Hit: 8 (1d8 + 4) bludgeoning damage. The target"
    always, sometimes = (
        game("5e").attack(f"{line} also takes 3 (1d6) thunder damage{end}.")
        for end in ("", " if it is wet")
    )
    assert (len(always.parts), len(sometimes.parts)) == (2, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Axe. Melee Weapon Attack: +4 to hit. Hit: 9 (ld12 + 3) slashing damage.", "No damage"),
        ("Din. A loud noise rings out. Those nearby take 3d8 thunder damage.", "It is prose"),
    ],
)
def test_what_is_no_attack_line_says_so(text, cause):
    with pytest.raises(SunderError, match=cause):
        game("5e").attack(text)
