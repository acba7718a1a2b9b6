"""Each game's own figures for ordinary names."""

import pytest

from sunderkit import AmbiguousNameError, SunderError, game, hit
from sunderkit.campaigns import Campaign
from sunderkit.campaigns.game import CampaignGame


@pytest.mark.parametrize(
    ("rules", "phrase", "stats"),
    [
        ("alacrity", "average hempen rope", {"soak": 0, "si": 5}),
        ("alacrity", "heavy oak door", {"soak": 5, "si": 25}),
        ("alacrity", "stone wall, 1 foot thick", {"soak": 8, "si": 50}),
        ("alacrity", "granite wall, 18 in thick", {"soak": 8, "si": 75}),
        ("alacrity", "thin stone wall, 3 ft thick", {"si": 150}),
        ("alacrity", "gate, Material Soak 10 / SI 40", {"soak": 10, "si": 40}),
        ("alacrity", "marble statue", {"soak": 8, "si": 65}),
        ("alacrity", "huge reinforced window", {"soak": 1, "si": 10}),
        ("alacrity", "iron door", {"soak": 10, "si": 40}),
        ("epic-path", "oak door", {"dc": 19, "durability": 4}),
        ("epic-path", "iron door", {"dc": 45, "durability": 15}),
        ("epic-path", "adamantine door", {"dc": 50, "durability": 20}),
        ("epic-path", "statue", {"dc": 23, "durability": 10, "needs_sunder": True}),
        ("epic-path", "ornate huge altar", {"dc": 33, "durability": 20}),
        ("epic-path", "longsword, defense 27", {"dc": 27, "needs_sunder": True}),
        ("epic-path", "quarterstaff, defense 27", {"needs_sunder": False}),
        ("epic-path", "iron-bound door, dc 30, durability 8", {"needs_sunder": True}),
        ("5e", "medium resilient stone statue", {"ac": 17, "hp": 18}),
        ("5e", "stone wall, 3 in thick", {"ac": 17, "hp": 90}),
        ("5e", "wall of stone", {"ac": 15, "hp": 180}),
        ("5e", "wooden wall", {"ac": 15, "hp": 27}),
        ("5e", "brass orrery", {"ac": 19}),
        ("pf1", "stone statue, 2 ft thick", {"hardness": 8, "hp": 360, "ac": 2}),
        ("pf1", "longsword", {"hardness": 10, "hp": 5, "ac": None}),
        ("pf1", "large longsword", {"hp": 10}),
        ("pf1", "small greatsword", {"hp": 5}),
        ("pf1", "+1 adamantine greatsword", {"hardness": 22, "hp": 23}),
        ("pf1", "adamantine battleaxe", {"hardness": 20, "hp": 5}),
        ("pf1", "adamantine heavy steel shield", {"hardness": 20, "hp": 26}),
        ("pf1", "mithral full plate", {"hardness": 15, "hp": 45}),
        ("pf1", "+2 chain shirt", {"hardness": 14, "hp": 40}),
        ("pf1", "leather armor", {"hardness": 2, "hp": 10}),
        ("pf1", "wand", {"hardness": 5, "hp": 5, "break_dc": 16, "ac": 7}),
        ("pf1", "old locked door", {"break_dc": 15}),
        ("pf1", "heavy chain", {"break_dc": 26}),
        ("pf1", "huge sturdy door", {"break_dc": 23}),
        ("pf1", "rotten door", {"hp": 5, "break_dc": None}),
        ("pf1", "wall of stone, 3 in thick", {"hardness": 8, "hp": 45, "break_dc": 26}),
        ("pf1", "wall of iron, cl 16", {"hp": 120, "break_dc": 33}),
        ("pf1", "wall of ice, cl 10", {"hardness": 0, "hp": 30, "break_dc": 25}),
        ("pf1", "wall of force, cl 12", {"hardness": 30, "hp": 240}),
        ("pf1", "huge idol, hardness 8, hp 50", {"ac": 1}),
    ],
)
def test_figures(rules, phrase, stats):
    assert game(rules).target(phrase).stats.items() >= stats.items()


def test_a_noun_that_several_rows_fit_takes_the_plainest(sunder):
    shown = sunder.json("show -r alacrity door")
    assert (shown["name"], shown["estimated"]) == ("simple wooden door", False)
    assert shown["others"] == ["strong wooden door", "reinforced wooden door"]
    assert "strong wooden door" in shown["assumed"]
    assert sunder.json("show -r 5e 'stone wall'")["others"] == ["wall of stone"]
    with pytest.raises(AmbiguousNameError):
        game("alacrity").target("wooden")


def test_an_estimate_says_what_it_took(sunder):
    shown = sunder.json("show -r 5e 'ornate brass statue'")
    assert (shown["estimated"], shown["substance"]) == (True, "metal")
    assert shown["assumed"] == (
        "An estimate, as a Large, sturdy iron thing. Brass counts as iron. "
        '"ornate" changed nothing.'
    )
    assert "block of stone" in sunder.json("show -r epic-path statue")["assumed"]
    assert "An estimate" in sunder("hit -r alacrity statue 14")
    assert "statue (estimated)" in sunder("list -r alacrity statu")


def test_a_huge_thing_has_sections():
    layers = [game("5e").target(p).layers for p in ("huge door", "gargantuan statue")]
    assert layers == [(27, 27), (27,) * 4]
    assert game("5e").target("huge statue, 1 section").layers == (27,)


def test_a_custom_object_takes_its_substance_only_from_a_word_or_from_being_gear():
    names = ("oak door", "statue", "longsword", "iron-bound oak door", "wooden reinforced gate")
    found = [game("alacrity").target(f"{name}, soak 5, si 25") for name in names]
    assert [each.substance for each in found] == ["wood", "other", "metal", "wood", "wood"]
    assert all(each.custom and not each.estimated for each in found)


def test_gear_has_its_own_broken_effect():
    epic_path, pathfinder = game("epic-path"), game("pf1")
    kinds = [epic_path.target(f"{n}, defense 27").kind for n in ("longsword", "full plate", "wand")]
    assert kinds == ["weapon", "armor", "magic item"]
    assert "-2" in epic_path.target("longsword, defense 27").when_broken
    assert "-2 to attack" in pathfinder.target("longsword").changes_at(2)[0]
    assert "half its bonus" in pathfinder.target("breastplate").changes_at(15)[0]
    assert "twice the charges" in pathfinder.target("wand").changes_at(2)[1]
    assert not pathfinder.target("longsword").changes_at(5)


def test_a_wall_of_ice_takes_fire_in_full():
    pathfinder = game("pf1")
    attacks = [*map(pathfinder.attack, ("8 fire", "8 acid"))]
    assert [each.points for each in hit(pathfinder.target("wall of ice"), attacks)] == [8, 4]


@pytest.mark.parametrize(
    ("rules", "phrase"),
    [("alacrity", "statue, soak 5"), ("5e", "huge gate, ac 12"), ("epic-path", "fence, dc 9")],
)
def test_an_estimate_keeps_its_make_when_its_points_are_typed(rules, phrase):
    estimate = game(rules).target(phrase)
    typed = game(rules).target(estimate.phrase_with(40))
    assert typed.layers == estimate.layers_with(40)
    assert (typed.substance, typed.kind) == (estimate.substance, estimate.kind)


def test_a_house_entry_wins_under_describing_words():
    objects = {"sun gate": "gate, soak 9, si 77", "vault door": "strong wooden door, si 50"}
    house = CampaignGame.of(Campaign("Coast", "alacrity", objects=objects))
    assert house.target("old sun gate").stats["si"] == 77
    with pytest.raises(SunderError, match='"huge" would change nothing'):
        house.target("huge sun gate")
    door = house.target("door")
    assert (door.name, door.others[-1]) == ("simple wooden door", "vault door")


def test_a_spell_makes_no_sunder_check():
    for text in ("fireball", "+15 fireball"):
        with pytest.raises(SunderError, match="no Sunder check"):
            game("epic-path").attack(text)
