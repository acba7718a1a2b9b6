"""An object whose reading is not accounted for is listed apart, with what to check."""

import pytest

from sunderkit import game
from sunderkit.parsing.pasted.rooms import candidates_in, lines_on_one_object

GATE = "The gate has AC 16 and 30 hit points."


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (
            f"{GATE} Working it loose is a DC 17 Strength check.",
            'Check whether "DC 17 Strength check" is for breaking it.',
        ),
        (f"{GATE} Or else DC 19.", 'Check whether "DC 19" is for breaking or picking it.'),
        (f"{GATE} Fire hardly harms it.", 'Check whether "Fire hardly harms it" applies to it.'),
        (f"{GATE} It is resistant to cold while it is wet.", '"resistant to cold while it is wet"'),
        (f"{GATE} It is immune to cold, and fire melts it.", "fire melts it"),
        ("The pod has AC 16 and 30 hp. The hatch can be picked (DC 12).", "DC 12"),
        (f"{GATE} A cupboard stands nearby. Break DC 17.", 'and not for "cupboard"'),
        ("The hulk (AC 15, 60 hp) lurks here.", "It may be a creature."),
        ("Gate: AC 16, 30 hp, x2 acid.", 'Check whether "x2 acid" applies to it.'),
        (f"{GATE} Its threshold is about 6.", '"threshold is about 6"'),
        (f"{GATE} The gate has AC 12.", '"AC 16", which is used, or "AC 12".'),
        ("**Quillon Vash:** AC 14, 22 hp", 'Check that "Quillon Vash" is an object'),
        ("A gargoyle (AC 15, 52 hp) is on the ledge.", "It may be a creature."),
        ("The door has AC 15, 8 hp; AC 11, 4 hp.", "a second set"),
        ("A net (AC 10, 5 hp) hangs.", '"immune to bludgeoning" is right. It comes from the'),
        ("A chair (AC 13, 9 hp) springs to life.", "It may be a creature."),
    ],
)
def test_an_unsure_object_says_what_to_check(text, doubt):
    room = game("5e").objects_in(text)
    (unsure,) = room.doubtful
    assert doubt in unsure.doubts[0]
    assert candidates_in(room)[-1].doubt == " ".join(unsure.doubts)
    assert all(room.text[each.start : each.end] == each.words for each in unsure.sources)


@pytest.mark.parametrize(
    "more",
    [
        "A DC 14 Perception check finds scratches.",
        "Turning it takes a DC 14 Strength check.",
        "A needle trap can be disarmed with a DC 14 Dexterity check using thieves' tools.",
        "It deals 2d6 fire damage, or half as much on a DC 14 Dexterity save.",
        "It is immune to disease, and is not resistant to fire.",
        "A wight (AC 14, 45 hp) is resistant to cold.",
        "The wight takes only a little harm from cold.",
        "A chest here can be forced with a DC 14 Strength check.",
        "A fire burns nearby.",
        "It can be jammed with a DC 14 Dexterity check using thieves' tools, or destroyed.",
        "Their only flame is a candle.",
        "The ledge is icy, Balance DC 12.",
        "Any song that is sung in this hall goes unheard unless the singer passes a DC 13 check.",
    ],
)
def test_what_is_plainly_for_something_else_raises_no_doubt(more):
    (gate,) = game("5e").objects_in(f"{GATE} {more}").found
    assert (gate.phrase, gate.doubts) == ("gate, ac 16, hp 30", ())


def test_a_doubt_costs_only_its_own_object():
    room = game("5e").objects_in(f"An urn (AC 11, 3 hp) is here.\n\n{GATE} Fire hardly harms it.")
    assert [each.target.name for each in (*room.found, *room.doubtful)] == ["urn", "gate"]
    assert len(room.doubtful) == 1


def test_a_text_about_one_object_is_still_read_and_brings_its_doubt():
    text = f"{GATE} Fire hardly harms it."
    assert game("5e").target(text).points == 30
    _, warnings = lines_on_one_object(game("5e"), text)
    assert warnings == ['Check whether "Fire hardly harms it" applies to it. That was not used.']


def test_a_figure_from_the_catalogue_is_pointed_out():
    (rope,) = game("5e").objects_in("The rope has AC 11 and 2 hit points.").found
    assert rope.target.remarks == (
        "The catalogue's rope adds to what the text gives, so it has break DC 20.",
    )
    assert not game("5e").target("The rope has AC 11, 2 hit points and break DC 12.").remarks


@pytest.mark.parametrize("name", ["rope", "net", "iron chain"])
def test_a_row_with_other_main_figures_lends_no_dc_or_trait(name):
    fifth = game("5e")
    (found,) = fifth.objects_in(f"The {name} has AC 12 and 9 hit points.").found
    assert found.phrase == f"custom {name}, ac 12, hp 9"
    for target in (found.target, fifth.target(found.phrase)):
        assert (target.name, target.figures) == (name, ("AC 12", "HP 9"))


def test_custom_stays_in_a_name_that_is_no_rows():
    assert game("5e").target("custom doodad, ac 12, hp 9").name == "custom doodad"


def test_a_trait_that_both_the_text_and_the_row_give_is_listed_once():
    text = "A wall of ice (Hardness 10, 40 HP, immune to cold, weakness 15 to fire) is here."
    (wall,) = game("pf2").objects_in(text).found
    assert "weakness fire 15" in wall.target.figures
