"""Verdicts with common sense."""

import pytest

from sunderkit import assess, game, hit, roles
from sunderkit.campaigns import Campaign
from sunderkit.campaigns.game import CampaignGame
from sunderkit.odds import wording
from sunderkit.scenes import Add, SetAttacker, outlook


def odds(rules, phrase, *acts):
    return assess(game(rules).target(phrase), map(game(rules).act, acts))


@pytest.mark.parametrize(
    ("rules", "phrase", "acts"),
    [
        ("alacrity", "thick stone wall", ["4d10 dagger"]),
        ("alacrity", "thick stone wall", ["2d10 fire"]),
        ("alacrity", "iron wall", ["9d10 whip", "1d4 maul"]),
        ("alacrity", "thick stone wall", ["2d10 piercing"]),
        ("5e", "stone wall", ["+5 to hit, 1d4+3 dagger"]),
        ("5e", "iron wall", ["1d8+3 longsword", "1d8+3 longbow"]),
        ("pf1", "rope", ["1d6+3 club"]),
        ("pf1", "hemp rope", ["1d6+3 bludgeoning"]),
        ("pf1", "strong wooden door", ["1d8+9 piercing"]),
        ("pf1", "stone door", ["2d6+9 greatsword"]),
    ],
)
def test_the_wrong_tool_fails_and_says_why(rules, phrase, acts):
    found = odds(rules, phrase, *acts)
    assert (found.verdict, found.reasons) == ("fails", ("wrong-tool",))
    assert found.mean
    assert wording.rulings(found)[0] == game(rules).rulings["wrong-tool"].said()
    assert "assume" not in " ".join(wording.details(found))


@pytest.mark.parametrize(
    ("rules", "phrase", "acts", "verdict"),
    [
        ("alacrity", "thick stone wall", ["3d10 pick"], "narrate"),
        ("alacrity", "thick stone wall", ["1d10+1 pick"], "roll"),
        ("alacrity", "thick stone wall", ["4d10 dagger", "3d10 maul"], "narrate"),
        ("alacrity", "thick stone wall", ["2d10 magic fire"], "narrate"),
        ("alacrity", "thick stone wall, vulnerable to cold", ["3d10 cold"], "narrate"),
        ("alacrity", "thick stone wall", ["4d10 dagger", "climb 60%"], "narrate"),
        ("alacrity", "stone urn", ["4d10 dagger"], "roll"),
        ("5e", "wall of stone", ["1d4+3 dagger"], "narrate"),
        ("5e", "stone wall", ["1d4+3 dagger, adamantine"], "narrate"),
        ("5e", "wooden wall", ["1d4+3 dagger"], "narrate"),
        ("pf1", "masonry wall", ["2d6+9 warhammer"], "narrate"),
        ("pf1", "masonry wall", ["1d6+9 heavy pick"], "narrate"),
        ("pf1", "masonry wall", ["2d6+9"], "narrate"),
        ("pf1", "wall of stone", ["2d6+9 greatsword"], "narrate"),
        ("pf1", "window", ["1d4+2 dagger"], "narrate"),
        ("pf1", "rope", ["1d6+3 club + 1d6 fire"], "narrate"),
    ],
)
def test_what_the_ruling_leaves_alone(rules, phrase, acts, verdict):
    found = odds(rules, phrase, *acts)
    assert found.verdict == verdict
    assert game(rules).rulings["wrong-tool"].said() not in wording.rulings(found)


def test_a_hit_keeps_its_figures_and_gives_the_advice():
    pathfinder = game("pf1")
    (strike,) = hit(pathfinder.target("rope"), [pathfinder.attack("5 club")])
    assert strike.points == 5
    assert "wrong tool" in " ".join(strike.notes)


def test_a_scene_agrees_with_the_verdict(store):
    scene = store.new("Keep", "alacrity")
    store.do(scene.id, Add("thick stone wall"))
    for attack, is_wrong in (("4d10 dagger", True), ("2d10 piercing", True), ("3d10 pick", False)):
        now = store.do(scene.id, SetAttacker("Bron", attack, on="thick stone wall")).scene
        found = outlook(now, now.objects[0])
        assert found.wrong_tool == is_wrong == ("If you allow it" in found.summary)


def test_the_party_takes_the_right_tool_over_a_quicker_wrong_one():
    party = {"Bron": {"knife": "9d10 dagger", "mallet": "2d10 maul"}}
    house = CampaignGame.of(Campaign("Coast", "alacrity", party=party))
    chosen = [roles(house, house.target(name))[0].entry for name in ("stone wall", "door")]
    assert chosen == ["mallet", "knife"]


@pytest.mark.parametrize(
    ("phrase", "ways"),
    [
        ("stone wall", ["climb"]),
        ("door", ["force", "lockpick"]),
        ("chest", ["force", "lockpick"]),
        ("portcullis", ["force", "lift"]),
        ("statue", []),
        ("bottle", []),
    ],
)
def test_only_ways_that_suit_it_are_offered(phrase, ways):
    for rules in ("alacrity", "epic-path", "5e", "pf1"):
        offered = game(rules).target(phrase).other_ways
        # In Epic Path, forcing a thing is the attack itself.
        expected = [way for way in ways if (rules, way) != ("epic-path", "force")]
        assert [way.split()[0].rstrip(",") for way in offered] == expected, rules


def test_a_ruling_is_printed_only_where_it_changed_the_answer(sunder):
    wall = "-r alacrity 'thin stone wall, 2 sections'"
    assert "Ruling" not in sunder(f"show {wall}") + sunder(f"hit {wall} '5 bludgeoning'")
    assert "carry-over" not in sunder(f"hit {wall} '20 bludgeoning'")
    assert "carry-over" in sunder(f"hit {wall} '70 bludgeoning'")
    assert "carry-over" in sunder(f"odds {wall} '3d10 maul'")


def test_the_quickest_way_through_is_not_one_for_the_wrong_tool(sunder):
    assert sunder("compare -r pf1 rope door --by '1d6+6 club'").startswith("Quickest: simple")
    assert sunder("compare -r pf1 rope --by '1d6+6 club'").startswith("These are the wrong")


def test_the_wrong_tool_is_still_known_when_repairs_are_the_reason(store):
    acts = ("4d10 dagger", "repair 3d10")
    found = odds("alacrity", "thick stone wall", *acts)
    assert (found.reasons, found.is_wrong_tool) == (("outrun",), True)
    crew = [SetAttacker(f"Worker {n}", act, on="Wall") for n, act in enumerate(acts)]
    scene = store.new("Keep", "alacrity", actions=[Add("thick stone wall", "Wall"), *crew])
    card = outlook(scene, scene.object("Wall"))
    assert (card.wrong_tool, card.outrun) == (True, True)
