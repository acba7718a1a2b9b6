"""Each figure and DC of a room goes to the thing that it is said of, under that thing's name."""

import pytest

from sunderkit import game

FIGURES = "AC 14, 21 hp"


def phrases(text):
    room = game("5e").objects_in(text)
    assert not room.doubtful
    return [each.phrase.lower() for each in room.found]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"The coffin is shut. If they take a hammer to it, it has {FIGURES}.", "coffin"),
        (f"Six urns line the hall. The fourth is cracked. It has {FIGURES}.", "urns"),
        (f"Next is the idol itself, which is older: {FIGURES}.", "idol"),
        (f"The gong is holy, and the sect hopes to steal it. It has {FIGURES}.", "gong"),
        (f"The barrel by the window ({FIGURES}) is empty.", "barrel"),
        (f"A grate on the east tunnel: {FIGURES}.", "grate"),
        (f"The witch dares them to smash the pendulum. It has {FIGURES}.", "pendulum"),
        (f"Each book was bound on this table. It has {FIGURES}.", "table"),
        (f"Magic has hardened the vase ({FIGURES}).", "vase"),
        (f"The clerk keeps his maps in a chest. {FIGURES}.", "chest"),
        (f"The ogres won't leave their drum. It has {FIGURES}.", "drum"),
        (f"**Catapult.** Bolted to the deck. {FIGURES}.", "catapult"),
        (f"| d6 | In the well |\n|---|---|\n| 1 | A barrel ({FIGURES}) |", "barrel"),
        ("The lectern has AC 14 and twenty-one hit points.", "lectern"),
    ],
)
def test_the_name_is_the_noun_that_has_the_figures(text, name):
    assert phrases(text) == [f"{name}, ac 14, hp 21"]


@pytest.mark.parametrize(
    ("text", "second"),
    [
        (f"A wagon (AC 15, 40 hp) is held by a chock ({FIGURES}).", "chock"),
        (f"oar ac 15 hp 40. canoe itself {FIGURES}", "canoe"),
        (f"The door (AC 15, 40 hp) is new. He forgot the hatch by it. It has {FIGURES}.", "hatch"),
    ],
)
def test_a_second_set_of_figures_is_for_the_thing_named_since_the_first(text, second):
    assert phrases(text)[1:] == [f"{second}, ac 14, hp 21"]


@pytest.mark.parametrize(
    "text",
    [
        f"Here is a strongbox. Its lock takes DC 17 to pick. The box has {FIGURES}.",
        f"Here is a coffer. Its lock takes DC 17 to pick.\n\n**Coffer** {FIGURES}",
        f"The flasks are behind a gate ({FIGURES}; DC 17 to pick the lock).",
        f"A desk ({FIGURES}) is under the window, shut with a catch (DC 17 to pick).",
        f"Hatch: {FIGURES}, Thievery 17 to pick.",
        f"hatch: DC17 pick, {FIGURES}",
        f"The hatch has {FIGURES}. It needs @Check[thievery|dc:17] to pick.",
    ],
)
def test_a_dc_to_pick_reaches_the_object_with_the_lock(text):
    (phrase,) = phrases(text)
    assert phrase.endswith(", ac 14, hp 21, pick dc 17")


def test_a_spelt_number_past_ninety_nine_is_not_cut_short():
    assert not phrases("The gate has AC 14 and one hundred twenty five hit points.")


def test_a_creatures_stat_line_does_not_go_to_the_heading():
    assert not phrases("## Rope Bridge\nA bandit waits here.\n\nAC 12, HP 11, Speed 30 ft.")


def test_a_hazards_row_of_traits_is_not_its_name():
    text = "**Spear Rack** Hazard 2\nMECHANICAL | TRAP\n**Hardness** 7; **HP** 30"
    assert game("pf2").objects_in(text).found[0].target.name == "Spear Rack"


def test_a_secret_door_with_no_figures_hides_no_other_object():
    text = f"The mirror has {FIGURES}.\n\nA secret door can be found with a DC 12 Perception check."
    assert phrases(text) == ["mirror, ac 14, hp 21"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"They trace the current to a dynamo in the corner, which has {FIGURES}.", "dynamo"),
        (f"The ledger is in a tin box under the cot ({FIGURES}).", "tin box"),
        (f"Old Verrin keeps his rum in a locker nailed to the floor ({FIGURES}).", "locker"),
        (f"The stool can be carried off, or chopped to bits ({FIGURES}).", "stool"),
        (f"The cistern feeds the town. They can ram the dam from above ({FIGURES}).", "dam"),
        (f"The kite is sewn from old shirts ({FIGURES}).", "kite"),
        (f"The urn is plain, and it has neither lid nor handle ({FIGURES}).", "urn"),
        (f"The crown is sealed inside a column. {FIGURES}.", "column"),
        (f"Orsolo is on the rack. The device has {FIGURES}.", "rack"),
        (f"The butler is a waxwork ({FIGURES}).", "waxwork"),
        (f"A stuffed wolf ({FIGURES}) stands here.", "stuffed wolf"),
        (f"**Bilge Dynamo.** {FIGURES}.", "bilge dynamo"),
        (f"desk: pens, old letters\nhatch {FIGURES}", "hatch"),
        (f"A cart loaded with jars ({FIGURES}) waits here.", "cart"),
    ],
)
def test_the_name_is_a_solid_thing_and_not_its_place_or_its_stuff(text, name):
    assert phrases(text) == [f"{name}, ac 14, hp 21"]


@pytest.mark.parametrize(
    "text",
    [
        f"# Cages\nIlse is behind a gate ({FIGURES}). Freeing her is a DC 17 Strength check to "
        "force it open.",
        f"The gate swings shut. It must be Forced Open (DC 17) or destroyed ({FIGURES}).",
        f"- Gate: {FIGURES}, break DC\n17. It squeaks.",
        f"The gate has {FIGURES}, and a DC 17\nStrength check breaks it open.",
        "| Way in | AC | HP | Strength DC to break |\n|---|---|---|---|\n| Gate | 14 | 21 | 17 |",
    ],
)
def test_a_dc_that_is_tied_to_nothing_else_is_the_objects(text):
    assert phrases(text) == ["gate, ac 14, hp 21, break dc 17"]


@pytest.mark.parametrize(
    ("said", "traits"),
    [
        ("immune to cold + acid", "immune to cold and acid"),
        ("immune to both cold and acid damage", "immune to cold and acid"),
        ("immune to cold, and fire damage to it is doubled", "vulnerable to fire, immune to cold"),
    ],
)
def test_each_type_of_damage_goes_to_its_own_trait(said, traits):
    assert phrases(f"The gate has {FIGURES}. It is {said}.") == [f"gate, ac 14, hp 21, {traits}"]
