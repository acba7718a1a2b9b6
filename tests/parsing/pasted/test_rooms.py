"""Whole rooms: which thing each figure, check and trait belongs to. Every text here is our own."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sunderkit import LimitError, game, limits
from sunderkit.parsing.pasted.secrecy import secret_word


def phrases(text, rules="5e"):
    return [each.phrase for each in game(rules).objects_in(text).found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "A basalt idol (AC 17, 40 hp) squats here.\n\nThe door beyond is locked. A DC 14 "
            "Dexterity check picks it, and a DC 19 Strength check forces it.",
            ["basalt idol, ac 17, hp 40"],
            id="the next paragraph's door lends nothing",
        ),
        pytest.param(
            "The font has AC 16 and 22 hit points. A ghoul crouches in it. The ghoul is vulnerable "
            "to radiant damage.",
            ["font, ac 16, hp 22"],
            id="a guard lends nothing",
        ),
        pytest.param(
            "The grille is immune to fire damage. It can be forced with a DC 22 Strength check. It "
            "has AC 19 and 30 hit points.",
            ["grille, ac 19, hp 30, break dc 22, immune to fire"],
            id="what comes before the hit points counts",
        ),
        pytest.param(
            "The hatch and the shutters each have AC 15 and 9 hit points.",
            ["hatch, ac 15, hp 9", "shutters, ac 15, hp 9"],
            id="two subjects",
        ),
        pytest.param(
            "Both doors have AC 18. The east door has 20 hit points. The west door has 35 hit "
            "points.",
            ["east door, ac 18, hp 20", "west door, ac 18, hp 35"],
            id="members of a group",
        ),
        pytest.param(
            "A coffer (AC 17, 12 hp) sits by a vase (AC 11, 2 hp). The coffer's lock can be picked "
            "with a DC 16 Dexterity check.",
            ["coffer, ac 17, hp 12, pick dc 16", "vase, ac 11, hp 2"],
            id="a lock's check is its thing's",
        ),
        pytest.param(
            "A lynx paces in a pen (AC 15, 14 hp) whose lock opens with a DC 12 Dexterity check.",
            ["pen, ac 15, hp 14, pick dc 12"],
            id="whose lock",
        ),
        pytest.param(
            "He is held by a cord (AC 11, 3 hp) that can be snapped with a DC 16 Strength check.",
            ["cord, ac 11, hp 3, break dc 16"],
            id="a clause after the bracket",
        ),
        pytest.param(
            "The chain is rusty.\n\nA sliding panel (AC 13, 10 hp) covers the niche.",
            ["sliding panel, ac 13, hp 10"],
            id="a panel of its own",
        ),
        pytest.param(
            "A door in the north wall (AC 15, 18 hp) is shut.",
            ["door, ac 15, hp 18"],
            id="a wall that only places the door",
        ),
        pytest.param(
            "A strongbox is chained to the desk (AC 19, 20 hp).",
            ["strongbox, ac 19, hp 20"],
            id="a known thing that only places a new one",
        ),
        pytest.param(
            "Thick roots block the tunnel (AC 12, 20 hp).",
            ["thick roots, ac 12, hp 20"],
            id="what is in the way, and not the way",
        ),
        pytest.param(
            "The ram has AC 15 and 100 hit points. It is aimed at a gate, to which I have given "
            "AC 16, 150 hit points, immunity to cold damage.",
            ["ram, ac 15, hp 100", "gate, ac 16, hp 150, immune to cold"],
            id="a second set of figures",
        ),
        pytest.param(
            "A bust has AC 17 and 9 hit points. Behind the bust is a secret hatch (AC 13, 5 hp).",
            ["bust, ac 17, hp 9", "secret hatch, ac 13, hp 5"],
            id="only the secret one is secret",
        ),
        pytest.param(
            "Treasure: Under the rug is a floor safe (AC 19, 30 hp).\n\nA bronze heron (AC 17, "
            "20 hp, vuln thunder) is by the pool.",
            ["floor safe, ac 19, hp 30", "bronze heron, ac 17, hp 20, vulnerable to thunder"],
            id="a label that names nothing, and a carved animal",
        ),
        pytest.param(
            "Oak post: holds up the roof. AC 15, HP 12.",
            ["Oak post, ac 15, hp 12"],
            id="a label that is the subject",
        ),
        pytest.param(
            "They have built a barricade of tables and stools (AC 13, hp\n25) across it.",
            ["barricade, ac 13, hp 25"],
            id="what it is made of, and a line that only looks like a list",
        ),
        pytest.param(
            "A boar lairs here. It is shy, and any turnip calms it. It has AC 11 and 11 hp.",
            [],
            id="a beast that stays the subject",
        ),
        pytest.param(
            "A pillar holds up the roof. The goblins have hacked at it (AC 17, 9 hp). The imp in "
            "the chimney (AC 13, 10 hp) cheers.",
            ["pillar, ac 17, hp 9"],
            id="creatures that act on it, or sit in it",
        ),
        pytest.param(
            "West: Stuck Door (DC 10 to break; AC 15, 10 hp)\nleads to room 4\n"
            "Monster: Ogre (cr 2), +6 to hit",
            ["stuck door, ac 15, hp 10, break dc 10"],
            id="a generator's next line",
        ),
        pytest.param(
            "The hatch has AC 15 and 40\nHit Points. A keg (AC 12, 5 hp) is\nby it.",
            ["hatch, ac 15, hp 40", "keg, ac 12, hp 5"],
            id="a line break between a number and its label",
        ),
        pytest.param(
            "The cupboard has AC 15 and 9 hp. Its doors can be forced with a DC 14 Strength check.",
            ["cupboard, ac 15, hp 9, break dc 14"],
            id="a check against its doors",
        ),
        pytest.param(
            "=== Coil ===\n* '''Armor Class:''' 17\n* '''Hit Points:''' 55\n\n"
            "**Show case:** Glass, AC 13, 5 hp.",
            ["Coil, ac 17, hp 55", "Show case, ac 13, hp 5"],
            id="a wiki's marks, and a label with its substance",
        ),
        pytest.param(
            "Lockbox. The box has AC 19, 9 hp. Its lock needs a DC 18 check with thieves' tools.",
            ["Lockbox, ac 19, hp 9, pick dc 18"],
            id="the short form of a label",
        ),
        pytest.param(
            "The door has AC 15 and 9 hp. The lock is DC 12 to pick.\n\n"
            "The coffer has AC 17 and 5 hp. Its lock is DC 18 to pick.",
            ["door, ac 15, hp 9, pick dc 12", "coffer, ac 17, hp 5, pick dc 18"],
            id="the second thing's lock",
        ),
        pytest.param(
            "A gourd as big as a wagon (AC 10, 25 hp) fills the shed.",
            ["gourd, ac 10, hp 25"],
            id="a comparison",
        ),
        pytest.param(
            "The shutter can be chopped through with an axe (AC 14, 8 hit points).",
            ["shutter, ac 14, hp 8"],
            id="an instrument",
        ),
        pytest.param(
            "The raft has AC 12 and 30 hit points. Pitch makes it vulnerable to fire damage.",
            ["raft, ac 12, hp 30, vulnerable to fire"],
            id="a trait that is given to it",
        ),
        pytest.param(
            "The shrine has AC 17 and 30 hit points. It grants resistance to cold damage.",
            ["shrine, ac 17, hp 30"],
            id="a trait that it gives away",
        ),
    ],
)
def test_each_figure_stays_with_its_own_thing(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize(
    ("check", "clause"),
    [
        ("A DC 18 Strength check forces it open.", ", break dc 18"),
        ("A hard shove (DC 18 Strength) breaks it.", ", break dc 18"),
        ("It can be unlocked with thieves' tools and a DC 18 Dexterity check.", ", pick dc 18"),
        ("A DC 18 Strength check also breaks it.", ", break dc 18"),
        ("It can be wrenched free with a DC 18 Strength check.", ", break dc 18"),
        ("A DC 18 Strength check holds it shut.", ""),
        ("A DC 18 Strength check lifts it.", ""),
        ("Its needle trap can be disarmed with a DC 18 Dexterity check.", ""),
        ("Whoever touches it makes a DC 18 Strength saving throw.", ""),
        ("A DC 18 Perception check finds scratches on it.", ""),
    ],
)
def test_a_check_counts_only_by_what_it_is_said_to_do(check, clause):
    room = game("5e").objects_in(f"The gate has AC 16 and 30 hit points. {check}")
    assert [each.phrase for each in room.found] == [f"gate, ac 16, hp 30{clause}"]
    assert [each.words[:5] for each in room.unused] == ([] if clause else ["DC 18"])


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        (
            "5e",
            "| Object | AC | HP |\n|---|---|---|\n| Loom | 13 | 12 |\n| Dye vat | 15 | 20 |",
            ["Loom, ac 13, hp 12", "Dye vat, ac 15, hp 20"],
        ),
        (
            "5e",
            "**East Hatch.** AC 15, 10 hp.\n\n**Winch.** It has AC 17 and 25 hit points.",
            ["East Hatch, ac 15, hp 10", "Winch, ac 17, hp 25"],
        ),
        (
            "5e",
            "## Still Room\n\n> [!info]- Copper Still\n> **AC** 16, **HP** 14",
            ["Copper Still, ac 16, hp 14"],
        ),
        (
            "5e",
            "Hull\nArmor Class 15\nHit Points 200\nControl: Helm\nArmor Class 18\nHit Points 50",
            ["Hull, ac 15, hp 200", "Helm, ac 18, hp 50"],
        ),
        (
            "pf2",
            "The [[sea chest]] has Hardness 5 and 20 HP. A DC 20 [[Thievery]] check opens it.",
            ["sea chest, hardness 5, hp 20, pick dc 20"],
        ),
    ],
    ids=["table", "labels", "callout", "parts of a ship", "wiki links"],
)
def test_a_name_comes_from_the_structure(rules, text, expected):
    assert phrases(text, rules) == expected


@pytest.mark.parametrize(
    "creature",
    [
        "The ferryman's gander (AC 11, 4 hp) hisses.",
        "A juggler (AC 12, 9 hp) dozes here.",
        "Sergeant Stone (AC 16, 30 hp) leans on a locked door. The lock is DC 12 to pick.",
        "The noon light is blinding. She has AC 17 and 60 hit points.",
        "Grubb\nLarge giant, chaotic evil\nArmor Class 11\nHit Points 59 (7d10 + 21)\nSpeed 40 ft.",
    ],
)
def test_a_creature_is_no_object(creature):
    room = game("5e").objects_in(f"{creature}\n\nThe cask has AC 14 and 10 hit points.")
    assert [each.phrase for each in room.found] == ["cask, ac 14, hp 10"]
    assert len(room.creatures) == 1


@pytest.mark.parametrize(
    ("rules", "text", "attack"),
    [
        (
            "5e",
            "### Grubb\n*Large giant, chaotic evil*\n\n**Armor Class** 11\n**Hit Points** 59\n\n"
            "***Maul.*** Melee Weapon Attack: +6 to hit. Hit: 11 (2d6 + 4) bludgeoning damage.",
            "2d6+4 maul, +6 to hit",
        ),
        (
            "5e",
            "Grubb. Large giant. AC 11, HP 59 (7d10 + 21), Speed 40 ft. Maul. Melee Weapon Attack: "
            "+6 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) bludgeoning damage.",
            "2d6+4 maul, +6 to hit",
        ),
        (
            "pf1",
            "Grubb CR 3\nXP 800\nCE Large humanoid (giant)\nAC 17\nhp 30 (4d8+12)\n"
            "Melee greatclub +7 (2d8+7)",
            "2d8+7 greatclub, +7 to hit",
        ),
    ],
)
def test_a_creature_brings_its_name_and_attack(rules, text, attack):
    room = game(rules).objects_in(text)
    assert [(each.name, each.attack) for each in room.creatures] == [("Grubb", attack)]


@pytest.mark.parametrize(("lead", "count"), [("Six", "six"), ("4", "4"), ("Both", "two")])
def test_a_count_is_pointed_out(lead, count):
    (urns,) = game("5e").objects_in(f"{lead} urns have AC 13 and 3 hit points.").found
    assert urns.target.remarks[0].startswith(f"It speaks of {count},")


@pytest.mark.parametrize(
    "text",
    [
        "A gargoyle (AC 15, 52 hp) is on the ledge.",
        "An animated table (AC 15, 39 hp) is in the hall.",
    ],
)
def test_what_may_be_either_is_listed_apart(text):
    room = game("5e").objects_in(text)
    assert (len(room.found), len(room.doubtful)) == (0, 1)


def test_each_source_points_at_its_words():
    room = game("5e").objects_in("**Urn.** It has *AC 12* and 7 hit points.")
    (urn,) = room.found
    assert [each.words for each in urn.sources] == ["Urn", "AC 12", "7 hit points"]
    assert all(room.text[each.start : each.end] == each.words for each in urn.sources)


def test_text_that_grows_when_spelt_out_is_refused():
    with pytest.raises(LimitError, match="spelt out"):
        game("5e").objects_in("\ufdfa" * limits.PASTED * 5 + " (AC 9, 9 hp)")


PARAGRAPHS = {
    "The barrel has AC 13 and 8 hit points. It is vulnerable to fire damage.": [
        "barrel, ac 13, hp 8, vulnerable to fire"
    ],
    "An iron gate (AC 19, 40 hp) can be forced with a DC 23 Strength check.": [
        "iron gate, ac 19, hp 40, break dc 23"
    ],
    "**Lectern.** AC 15, 6 hp.": ["Lectern, ac 15, hp 6"],
    "A wight (AC 14, 45 hp) waits here. It is resistant to necrotic damage.": [],
    "A trapdoor is locked. Picking it takes a DC 11 Dexterity check.": [],
    "Climbing the chimney takes a DC 13 Strength check.": [],
}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.permutations(list(PARAGRAPHS)))
def test_the_order_of_paragraphs_changes_no_object(paragraphs):
    expected = [phrase for each in paragraphs for phrase in PARAGRAPHS[each]]
    assert phrases("\n\n".join(paragraphs)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "<h2>Vault</h2><ul><li><b>Oak hatch:</b> AC 14, HP 9</li><li>Break DC 16</li></ul>",
        "Name,AC,HP,Break DC\nOak hatch,14,9,16",
        "{|\n! Thing !! AC !! HP !! Break DC\n|-\n| Oak hatch || 14 || 9 || 16\n|}",
        "things:\n  - name: oak hatch\n    ac: 14\n    hp: 9\n    break_dc: 16",
        "Oak hatch ...... AC 14, HP 9, break 16",
        "wolf - ac 13 hp 11\noak hatch - ac 14 hp 9, break dc: 16",
        "- **Oak hatch**\n  - AC:: 14\n  - HP:: 9\n  - Force open: DC 16",
    ],
)
def test_notes_in_other_layouts(text):
    assert [each.lower() for each in phrases(text)] == ["oak hatch, ac 14, hp 9, break dc 16"]


def test_strength_offered_beside_picking_forces_it():
    text = (
        "The coffer has AC 17 and 9 hit points. A DC 13 Dexterity check with thieves' tools opens "
        "it, as does a DC 19 Strength check."
    )
    assert phrases(text) == ["coffer, ac 17, hp 9, break dc 19, pick dc 13"]


@pytest.mark.parametrize(
    ("text", "is_secret"),
    [
        ("A false wall (AC 15, 20 hp) closes the niche.", True),
        ("The wall has AC 15 and 20 hit points. It is a false wall.", True),
        ("The urn has AC 15 and 20 hit points. It is hidden under straw.", True),
        ("The slab has AC 15 and 20 hit points. The entrance is hidden by ivy.", True),
        ("Hidden treasure: an urn (AC 15, 20 hp).", True),
        ("The urn has AC 15 and 20 hit points. A false beard lies in it.", False),
        ("The urn has AC 15 and 20 hit points. A ring is hidden in the ashes.", False),
        ("The urn has AC 15 and 20 hit points. Hidden inside is a key.", False),
        ("The urn has AC 15 and 20 hit points. A secret door leads north.", False),
    ],
)
def test_only_what_is_called_secret_is_secret(text, is_secret):
    (phrase,) = phrases(text)
    assert bool(secret_word(phrase)) == is_secret
