"""Objects from a book's sentences and stat lines. Every text here is our own."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sunderkit
from sunderkit import AmbiguousNameError, LimitError, SunderError, game, limits

ROOM = """K2. Toll Room

Two clerks doze here. A stout oak door leads north. The door has AC 15, 25 hit points, and a damage
threshold of 5. It can be forced open with a DC 17 Strength check. The clerks are immune to fire.

By the stove stands an iron-bound coffer (AC 17, 20 hp). Its lock can be picked with a DC 15
Dexterity check. A stained-glass win-
dow (AC 13; HP 4; vulnerable to thunder damage) overlooks the quay. The bell has AC 19.

Boom Chain
Armor Class 19
Hit Points 60
Damage Immunities poison, psychic, cold
Winch
Armor Class 15
Hit Points 10
"""


@pytest.mark.parametrize(
    ("rules", "text", "phrase"),
    [
        (
            "5e",
            "The hatch has AC 15, 18 hit points, and a damage threshold of 5. Forcing it takes a "
            "DC 20 Strength (Athletics) check, or its lock yields to thieves' tools on a DC 14 "
            "Dexterity check.",
            "hatch, ac 15, hp 18, threshold 5, break dc 20, pick dc 14",
        ),
        (
            "5e",
            "**Sluice**\n*Large object*\n**Armor Class:** 19\n**Hit Points:** 1,170\n"
            "**Damage Immunities:** \ufb01re, cold\nCondition Immunities prone",
            "Sluice, ac 19, hp 1170, immune to fire and cold",
        ),
        (
            "5e",
            "Each grasping root can be cut "
            "(AC\u00a012; 9 (2d8) HP; vulner-\nability to fire damage).",
            "grasping root, ac 12, hp 9, vulnerable to fire",
        ),
        ("5e", "Smashing the urn (AC 11, 3 hp) frees the mist.", "urn, ac 11, hp 3"),
        ("5e", "It has 4 hit points and an Armor Class of 9.", "object, ac 9, hp 4"),
        ("5e", "Each 10-foot section of the hedge has AC 8 and 30 hp.", "hedge, ac 8, hp 30"),
        (
            "5e",
            "The plug has AC 17 and 30 hit points per inch of thickness. It is half sunk, and 4 "
            "inches thick.",
            "plug, ac 17, hp 120",
        ),
        (
            "5e",
            "The idol has AC 17 and 20 hp. It regains 5 hit points at dawn, and falls at 0 hit "
            "points. It is immune to piercing and slashing damage from nonmagical attacks.",
            "idol, ac 17, hp 20, immune to nonmagical piercing and nonmagical slashing",
        ),
        (
            "pf1",
            "Postern: 2 in. thick; hardness 5; hp 20; Break DC 25; Disable Device DC 30",
            "Postern, hardness 5, hp 20, break dc 25, 2 in thick, pick dc 30",
        ),
        (
            "pf1",
            "The oar has AC 7, CMD 12, 6 hit points, a hardness of 5, and a break DC of 14.",
            "oar, hardness 5, hp 6, break dc 14, ac 7",
        ),
        ("alacrity", "Toll Gate\t6\t30", "Toll Gate, soak 6, si 30"),
        ("alacrity", "| Sea Wall | 8 | 100+ | per section |", "Sea Wall, soak 8, si 100"),
        (
            "alacrity",
            "The plinth is made of granite, has a Material Soak of 8 and a Structural Integrity "
            "(SI) of 60, and is warded against fire.",
            "plinth, soak 8, si 60, made of granite, warded against fire",
        ),
        ("epic-path", "Solid Iron Door 45 15", "Solid Iron Door, dc 45, durability 15"),
        (
            "epic-path",
            "The idol has a Sunder DC of 30 and 12 Durability, and needs a Sunder weapon. Its "
            "seam takes a DC 25 Perception check.",
            "idol, dc 30, durability 12, needs sunder",
        ),
    ],
)
def test_a_text_reads_as_its_phrase(rules, text, phrase):
    assert str(game(rules).read_phrase(text)) == phrase
    assert game(rules).target(text).stats == game(rules).target(phrase).stats


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "The cage (AC 19, 40 hp) hangs low. The ogre is vulnerable to cold.",
            "vulnerable to cold",
        ),
        ("The cage has AC 19 and 40 hp, and is not immune to poison.", "not immune to poison"),
        ("The cage has AC 19 and 40 hp, and is immune to fire while it is wet.", "immune to fire"),
        ("The cage has AC 19 and 40 hp. Lifting it takes a DC 22 Strength check.", "DC 22"),
        ("The cage has AC 19 and 40 hp. It takes a DC 12 Dexterity saving throw.", "DC 12"),
    ],
)
def test_what_could_not_be_used_is_named_and_changes_nothing(text, said):
    target = game("5e").target(text)
    plain = game("5e").target("cage, ac 19, hp 40")
    assert (target.stats, target.traits) == (plain.stats, plain.traits)
    assert [line for line in target.remarks if line.startswith("Not used") and said in line]


def test_what_was_set_aside_is_shown(sunder):
    text = "The mill wheel creaks all night. It has AC 15 and 30 hit points per 10-foot section."
    shown = sunder.json(f"show -r 5e '{text}'")
    assert (shown["name"], shown["set_aside"]) == ("mill wheel", ["creaks all night"])
    for command in (f"show -r 5e '{text}'", f"hit -r 5e '{text}' 4", f"odds -r 5e '{text}' 4"):
        answer = " ".join(sunder(command).split())
        assert "for each 10-foot section" in answer
        assert 'Set aside: "creaks all night"' in answer


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("The door has AC 15, 20 hit points and a treshold of 10.", '"threshold"'),
        ("door, ac 15, hp 20, treshold 10", "threshold"),
        ("door, ac 15, hp 20, shiny", "shiny"),
        ("The door has AC 15 and 20 hp, and is immune to fier.", '"fire"'),
        ("The door has 30 hit points.", 'Write "door, hp 30"'),
        ("The hand has AC 11 + your level and 30 hit points.", "sum or a range"),
        ("Door: hp +5", "never adjusts"),
    ],
)
def test_a_text_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(SunderError, match=cause):
        game("5e").target(text)


def test_two_sets_of_figures_are_each_offered():
    text = "The crane has hardness 5 and 60 hit points, and its hook has hardness 10 and 15 hp."
    with pytest.raises(AmbiguousNameError) as refusal:
        game("pf1").target(text)
    assert refusal.value.matches == ("crane, hardness 5, hp 60", "crane hook, hardness 10, hp 15")


def test_what_reads_strictly_keeps_its_meaning():
    epic_path = game("epic-path")
    broken = epic_path.target("natural stone;\n10 ft thick (dc 40; durability 9)")
    assert broken.layers == (9, 9)
    assert game("5e").target("tin can").estimated


def test_a_room_gives_each_of_its_objects():
    room = game("5e").objects_in(ROOM)
    assert [each.phrase for each in room.found] == [
        "stout oak door, ac 15, hp 25, threshold 5, break dc 17",
        "iron-bound coffer, ac 17, hp 20, pick dc 15",
        "stained-glass window, ac 13, hp 4, vulnerable to thunder",
        "Boom Chain, ac 19, hp 60, immune to poison, psychic and cold",
        "Winch, ac 15, hp 10",
    ]
    assert [line[:21] for line in room.skipped] == ["Bell: It gives no HP."]


def test_the_limits():
    sentence = "The door has AC 15 and 18 hp."
    assert game("5e").target(sentence.ljust(limits.PASTED - 1) + "x").points == 18
    with pytest.raises(LimitError):
        game("5e").target(sentence.ljust(limits.PASTED) + "x")
    with pytest.raises(LimitError):
        game("5e").objects_in(sentence.ljust(limits.ROOM) + "x")


PIECES = [
    *ROOM.split(),
    *("hardness 5", "Soak 3", "SI 9", "Sunder DC 20", "Durability 4", "AC 15", "HP 0", "7 hp"),
    *("per inch", "2 ft thick", "immune to", "except", "nonmagical", "all", "made of", "warded"),
    *(
        "DC 15",
        "Strength",
        "check",
        "99 sections",
        "\n",
        "\n\n",
        "\t",
        "|",
        "(",
        ")",
        ";",
        ":",
        "İ",
    ),
]


@pytest.mark.parametrize("rules", sunderkit.RULES)
@settings(max_examples=200)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_gives_a_result_or_our_own_error(rules, pieces):
    try:
        for each in game(rules).objects_in(" ".join(pieces)).found:
            assert game(rules).target(each.phrase).layers == each.target.layers
        assert game(rules).target(" ".join(pieces)).points
    except SunderError:
        return


@pytest.mark.parametrize(
    "piece", [ROOM, "AC 1 hp 1 ", "The door is immune to fire, cold. ", "DC 5 Strength check, "]
)
def test_work_grows_in_step_with_length(piece, count_calls):
    def calls(length):
        text = "The gate has AC 9 and 9 hp. " + piece * (length // len(piece))
        return count_calls(lambda: game("5e").objects_in(text))

    calls(1_000)
    assert calls(16_000) < 5 * calls(4_000)


def test_a_list_has_an_object_on_each_line():
    lines = ["iron door", "manacles", "crate, hardness 5, hp 10"]
    assert [each.phrase for each in game("pf1").objects_in("\n".join(lines)).found] == lines
    with pytest.raises(AmbiguousNameError):
        game("pf1").target("iron door\nmanacles")
    assert game("pf1").target("masonry\nwall").name == "masonry wall"


@pytest.mark.parametrize(
    ("rules", "text", "phrases"),
    [
        (
            "alacrity",
            "The sea gate has Soak 6 and SI 40. The land gate has the same Soak but SI 20. A glass "
            "case (Soak 1, SI 4) holds the key.",
            ["sea gate, soak 6, si 40", "glass case, soak 1, si 4"],
        ),
        (
            "pf1",
            "ETTIN CR 6\nhp 65\nAC 18\nTreasure: A coffer (hardness 5, hp 15) holds a cord (2 hp).",
            ["coffer, hardness 5, hp 15"],
        ),
        ("epic-path", "The coffer has Durability 4. Spotting it is DC 15.", []),
        (
            "pf1",
            "The coffer (hardness 5, hp 15) is trapped (Perception DC 22; Disable Device DC 24) "
            "and locked (Disable Device DC 30).",
            ["coffer, hardness 5, hp 15, pick dc 30"],
        ),
        (
            "5e",
            "Two cultists (AC 12, 9 hp) kneel by an urn (AC 13, 3 hp). The font has AC 17 and 27 "
            "hp. The urn takes double damage from thunder and no damage from fire.",
            ["urn, ac 13, hp 3, vulnerable to thunder, immune to fire", "font, ac 17, hp 27"],
        ),
        (
            "5e",
            "The trapdoor has AC 15. The trapdoor has 9 hp. Picking the lock or forcing it takes a "
            "DC 17 Dexterity or Strength check.",
            ["trapdoor, ac 15, hp 9, break dc 17, pick dc 17"],
        ),
        (
            "pf1",
            "The floe has 3 hit points per inch of thickness and hardness 0, and is one foot "
            "thick.",
            ["floe, hardness 0, hp 36"],
        ),
        ("pf1", "Punt\nLarge ship\nAC 9; Hardness 5\nhp 60", ["Punt, hardness 5, hp 60, ac 9"]),
    ],
)
def test_each_thing_keeps_its_own_figures(rules, text, phrases):
    assert [each.phrase for each in game(rules).objects_in(text).found] == phrases


def test_another_things_sentences_are_not_set_aside():
    text = "The gate has Soak 6 and SI 40. The winch has Soak 3 and SI 9. The gate resists fire."
    gate, _ = game("alacrity").objects_in(text).found
    assert (gate.target.traits.resistant, gate.target.set_aside) == (("fire",), ())


def test_a_thing_is_found_after_its_verb():
    assert (
        game("5e").target("Behind it stands a bronze gong with AC 18 and 9 hp").name
        == "bronze gong"
    )


def test_other_words_on_what_harms_it_are_named():
    target = game("5e").target("The orb has AC 13 and 9 hp. Wind and rain can't harm it.")
    assert target.remarks == ('Not used: "Wind and rain can\'t harm".',)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A smuggler is held by manacles (AC 19, 15 hit points).", "manacles"),
        ("A kobold hides behind a barricade (AC 15, 20 hit points).", "barricade"),
        ("The seal lies inside a glass case (AC 13, 4 hit points).", "glass case"),
        ("iron bars in the window (ac 19, hp 20)", "iron bars in the window"),
        ("Two chains (AC 19, 15 hp each) hold up the lamp.", "chain"),
        ("The tomb is sealed. Its lid has AC 17 and 30 hp.", "tomb lid"),
    ],
)
def test_its_name_is_the_thing_with_the_figures(text, name):
    assert game("5e").target(text).name == name


def test_figures_for_each_of_several_say_so():
    target = game("5e").target("Each of the three cell doors has AC 19 and 30 hit points.")
    assert (target.name, target.remarks[0][:18]) == ("cell doors", "It speaks of three")
