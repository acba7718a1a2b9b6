"""Alacrity's very tough objects, solid masses and widths of wall."""

from dataclasses import replace

import pytest

from sunderkit import SunderError, assess, game
from sunderkit.campaigns import Campaign
from sunderkit.campaigns.game import CampaignGame
from sunderkit.odds import wording

ALACRITY = game("alacrity")


def odds(target, *acts):
    target = ALACRITY.target(target) if isinstance(target, str) else target
    return assess(target, map(ALACRITY.act, acts))


@pytest.mark.parametrize(
    "phrase",
    [
        "iron-bound chest",
        "reinforced wooden door",
        "iron-banded oak door",
        "wooden chest with iron bands",
        "reinforced table",
        "reinforced gate, soak 4, si 30",
        "reinforced wooden door, si 40",
        "vault door",
    ],
)
def test_a_reinforced_thing_is_a_reason_to_roll(phrase):
    found = odds(phrase, "4d10 greataxe")
    assert (found.verdict, found.reasons) == ("roll", ("uncertain",))
    assert "very tough" in " ".join(wording.details(found))


@pytest.mark.parametrize(
    ("phrase", "acts", "verdict"),
    [
        ("reinforced wooden door", ["6d10 battering ram"], "narrate"),
        ("reinforced wooden door", ["3d10 axe", "6d10 siege"], "narrate"),
        ("reinforced wooden door", ["3d10 axe", "pick 100%"], "narrate"),
        ("reinforced wooden door", ["pick 60%"], "roll"),
        ("reinforced wooden door", ["1d4 axe"], "fails"),
        ("strong wooden door", ["3d10 greataxe"], "narrate"),
        ("iron door", ["4d10 maul"], "narrate"),
    ],
)
def test_what_toughness_leaves_alone(phrase, acts, verdict):
    assert odds(phrase, *acts).verdict == verdict


@pytest.mark.parametrize(
    "phrase",
    [
        *("anvil", "statue", "bronze statue of a king", "marble column", "altar", "boulder"),
        *("block of iron", "granite obelisk", "iron anvil, soak 10, si 60"),
    ],
)
def test_a_solid_mass_stops_the_wrong_tool(phrase):
    found = odds(phrase, "4d10 dagger")
    assert found.reasons == ("wrong-tool",)
    assert "solid mass" in wording.details(found)[0]
    assert odds(phrase, "4d10 maul").verdict == "narrate"


@pytest.mark.parametrize(
    "phrase",
    [
        *("iron chain", "padlock", "iron manacles", "iron gate bars", "iron bar", "cauldron"),
        *("church bell", "hollow bronze statue", "wooden statue", "ice pillar", "iron door"),
    ],
)
def test_links_bars_and_hollow_things_do_not(phrase):
    assert odds(phrase, "4d10 dagger").verdict != "fails"


def test_campaign_entries_and_older_stored_objects_get_these_verdicts():
    objects = {"gate": "reinforced wooden door", "old tom": "anvil"}
    house = CampaignGame.of(Campaign("Coast", "alacrity", objects=objects))
    for name, phrase in objects.items():
        expected = odds(phrase, "4d10 dagger").reasons
        for target in (house.target(name), ALACRITY.target(phrase)):
            assert odds(target, "4d10 dagger").reasons == expected
            assert odds(replace(target, read_as=""), "4d10 dagger").reasons == expected


@pytest.mark.parametrize(
    ("phrase", "sections"),
    [
        ("thick stone wall, 10 ft wide", 2),
        ("thick stone wall, 11 feet wide", 3),
        ("thick stone wall, 2 ft wide", 1),
        ("thick stone wall 10' wide", 2),
        ("thick stone wall, 10ft. across", 2),
        ("thick stone wall, 10 ft 6 in wide", 3),
        ("thick stone wall, width: 15 ft", 3),
        ("thick stone wall, 20 feet long", 4),
        ("thick stone wall, 3 m wide", 2),
        ("thick stone wall, 5 yards in width", 3),
        ("thick stone wall, twenty-five feet wide", 5),
        ("a ten-foot-wide thick stone wall", 2),
        ("10-foot-wide thick stone wall", 2),
        ("stone wall 10 feet wide and 2 feet thick", 2),
        ("thick stone wall, 10 ft wide, 2 sections", 2),
        ("iron gate bars, si 100, 10 ft wide", 2),
    ],
)
def test_a_wall_has_a_section_for_each_five_feet(phrase, sections):
    target = ALACRITY.target(phrase)
    assert target.layers == (100,) * sections
    assert ALACRITY.target(target.phrase_with(100)).layers == target.layers


def test_a_width_that_gives_no_sections_is_owned_up_to():
    door = ALACRITY.target("simple wooden door, 10 ft wide")
    assert door.layers == (15,)
    assert '"10 ft wide" changed nothing' in door.assumed


@pytest.mark.parametrize(
    ("clauses", "cause"),
    [("10 ft wide, 3 sections", "is 2 sections"), ("20 ft long, 2 ft wide", '"thick"')],
)
def test_measures_that_disagree_are_refused(clauses, cause):
    with pytest.raises(SunderError, match=cause):
        ALACRITY.target(f"stone wall, {clauses}")


def test_a_typed_width_replaces_the_sections_of_an_entry():
    house = CampaignGame.of(Campaign("Coast", "alacrity", objects={"dyke": "wall, 4 sections"}))
    assert len(house.target("dyke, 10 ft wide").layers) == 2
