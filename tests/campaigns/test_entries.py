"""House objects, materials, attacks and rulings, over each game's own."""

from collections import Counter
from random import Random

import pytest

import sunderkit
from sunderkit import SunderError, hit, time_to_break, tune
from sunderkit.campaigns import Campaign, CampaignGame


def house(rules, **sections):
    campaign = Campaign("House", rules)
    for section, entries in sections.items():
        for key, value in entries.items():
            campaign = campaign.with_entry(section, key, value)
    return CampaignGame.of(campaign)


def points(game, phrase, attack):
    return hit(game.target(phrase), [game.attack(attack)], Random(0))[0].points


@pytest.mark.parametrize(
    ("phrase", "soak", "si"),
    [
        ("dwarven vault door", 12, 80),
        ("the Dwarven Vault Doors, si +5", 12, 85),
        ("vault", 12, 80),
        ("cell door, si 40", 5, 40),
        ("cell door, made of voidsteel", 10, 50),
        ("iron chain, made of voidsteel", 15, 45),
        ("voidsteel chain, si -5", 15, 40),
        ("voidsteel idol, soak 3, si 9", 3, 9),
    ],
)
def test_figures(coast, phrase, soak, si):
    assert sunderkit.game(coast).target(phrase).stats == {"soak": soak, "si": si}


@pytest.mark.parametrize(
    ("phrase", "attack", "expected"),
    [
        ("thin stone wall", "21 slashing", 7),
        ("thin stone wall", "20 bludgeoning", 24),
        ("thin stone wall, resistant to bludgeoning", "20 bludgeoning", 6),
        ("dwarven vault door", "20 maul", 16),
        ("iron chain", "6 acid", 6),
        ("iron chain", "6 magic cold", 0),
        ("iron chain, warded", "6 force", 0),
        ("iron chain, made of voidsteel", "6 acid", 0),
        ("voidsteel idol, soak 3, si 9", "6 acid", 0),
        ("cell door", "14 sun lance", 18),
        ("cell door", "sun lance 14, ignore soak", 28),
    ],
)
def test_hits(coast, phrase, attack, expected):
    assert points(sunderkit.game(coast), phrase, attack) == expected


def test_the_game_itself_is_untouched(coast):
    assert points(sunderkit.game("alacrity"), "thin stone wall", "21 slashing") == 6


def test_answers_name_house_entries_and_rulings(sunder, coast):
    answer = sunder.prose(f"hit -r '{coast}' 'cell door' 'sun lance' --seed 1")
    assert "Cell door (house entry)" in answer
    assert "(sun lance, a house entry)" in answer
    assert "acid and force (house ruling)" in answer
    for command in ("hit", "odds"):
        answer = sunder.prose(f"{command} -r '{coast}' 'thin stone wall' '21 slashing'")
        assert "Halves round up (house ruling)" in answer
        assert "Stone is a house material" in answer


def test_an_entry_wins_over_the_row_of_its_name_and_may_build_on_it():
    game = house(
        "epic-path",
        objects={"rope": "rope, dc 18", "cage door": "cage, dc +1", "old gate": "cage door, dc +2"},
    )
    assert [game.target(name).dc for name in ("rope", "iron cage door", "cage")] == [18, 41, 41]
    assert game.target("large old gate").stats == {
        "dc": 48,
        "durability": 13,
        "needs_sunder": True,
        "pick_dc": None,
    }
    assert [each.name for each in game.catalogue("cage")] == ["cage door"]


def test_figures_on_top_do_not_make_an_entrys_part_name_custom():
    game = house("epic-path", objects={"pen": "cage"})
    assert game.target("pen, dc 9, durability 9").needs_sunder


def test_a_name_that_fits_an_entry_and_a_row_is_refused_and_a_slip_is_offered_the_entry():
    game = house("alacrity", objects={"strong vault door": "strong wooden door, si 90"})
    with pytest.raises(sunderkit.AmbiguousNameError, match="strong vault door"):
        game.target("strong door")
    with pytest.raises(sunderkit.UnknownNameError, match="strong vault door"):
        game.target("strong valt door")


@pytest.mark.parametrize(
    ("rules", "name", "entry"),
    [("5e", "large iron gate", "door, hp 77"), ("pf1", "locked box", "small chest, hp 77")],
)
def test_an_entrys_name_may_hold_the_games_words(rules, name, entry):
    target = house(rules, objects={name: entry}).target(f"{name}, 2 sections")
    assert (target.name, target.layers) == (name, (77, 77))


@pytest.mark.parametrize(
    ("rules", "material", "phrase", "stats"),
    [
        ("epic-path", "adamantine, dc +3", "large Black Iron chain", (36, 14, True)),
        ("epic-path", "adamantine, dc +3", "rope reinforced with black iron", (16, 3, True)),
        ("epic-path", "metal, dc +3", "rope inlaid with black iron", (12, 1, False)),
        ("epic-path", "wood, dc +3", "black iron sturdy wood shutters", (26, 3, False)),
        ("5e", "iron, ac +2, break dc +5", "black iron door", (21, 18, 0, None)),
        ("5e", "iron, ac +2, break dc +5", "black iron chain", (21, 10, 0, 25)),
        ("5e", "iron, hp -99", "large resilient black iron", (19, 1, 0, None)),
        ("pf1", "iron, hardness +5", "black iron, 2 in thick", (15, 60, None)),
        ("pf1", "iron, hardness +5", "locked black iron door", (15, 60, 28)),
        ("alacrity", "glass, soak 9", "black iron orb, si 4", (9, 4)),
    ],
)
def test_a_material_goes_wherever_a_substance_word_does(rules, material, phrase, stats):
    game = house(rules, materials={"black iron": material})
    understood, target = game.understand(phrase)
    rarely_set = ("pick_dc", "cmd", *(["ac"] if rules == "pf1" else []))
    assert tuple(value for key, value in target.stats.items() if key not in rarely_set) == stats
    assert "black iron" in target.title.lower()
    assert game.target(str(understood)).stats == target.stats


def test_a_material_builds_on_another():
    game = house("alacrity", materials={"dark": "metal, soak +1", "darker": "dark, soak +2"})
    assert game.target("iron chain, made of darker").soak == 13


def test_an_attack_builds_on_another_and_takes_more():
    game = house("pf1", attacks={"axe": "1d12+6 axe, adamantine", "flurry": "2x axe + 1d6 fire"})
    assert game.attack("3x flurry, effective") == game.attack(
        "6x 1d12+6 axe + 1d6 fire, adamantine, effective"
    )
    assert game.attack("14 with my axe") == game.attack("14 axe, adamantine")
    with pytest.raises(SunderError, match="Give each its total"):
        game.attack("14 flurry")


def test_tuning_an_entry_gives_a_phrase_with_that_chance(coast):
    game = sunderkit.game(coast)
    party = [game.attack("4d10 slashing")]
    for phrase in ("cell door", "voidsteel chain"):
        tuning = tune(game.target(phrase), party, within=3, chance=70)
        assert time_to_break(game.target(tuning.phrase), party).within(3) == tuning.chance


@pytest.mark.parametrize(
    ("rules", "ruling", "option", "phrase", "attack"),
    [
        ("alacrity", "halves", "up", "thin stone wall, si 6", "1d4+10 slashing"),
        ("alacrity", "skips-soak", "fire", "iron chain", "2d6 fire"),
        ("alacrity", "skips-soak", "none", "iron chain", "2d10 force"),
        ("alacrity", "carry-over", "true", "rope, 6 sections", "2d10"),
        ("epic-path", "naturals", "false", "dirt, durability 3", "+30"),
        ("epic-path", "carry-over", "true", "dirt, durability 2, 32 ft deep", "+20"),
        ("5e", "carry-over", "true", "door, hp 4, 8 sections", "+7 to hit, 2d8"),
        ("pf1", "carry-over", "true", "wooden wall, hp 4, 8 sections", "2d8+4"),
    ],
)
def test_a_switched_ruling_changes_rolls_and_odds_alike(rules, ruling, option, phrase, attack):
    game, rng = house(rules, rulings={ruling: option}), Random(1)
    target, party = game.target(phrase), [game.attack(attack)]
    time = time_to_break(target, party)
    assert time.mean != pytest.approx(
        time_to_break(sunderkit.game(rules).target(phrase), party).mean
    )
    fell_in, said = Counter(), set(target.rulings)
    for _ in range(600):
        left, rounds = target.points, 0
        while left:
            (strike,) = hit(target, party, rng, remaining=left)
            left, rounds = strike.remaining, rounds + 1
            said.update(strike.rulings)
        fell_in[rounds] += 1
    for rounds in fell_in:
        rolled = sum(count for each, count in fell_in.items() if each <= rounds) / 600
        assert rolled == pytest.approx(time.within(rounds), abs=0.07)
    assert any("(house ruling)" in ruling for ruling in said)


def test_carried_points_fell_several_layers():
    game = house("alacrity", rulings={"carry-over": True})
    (strike,) = hit(game.target("thin stone wall, si 20, 4 sections"), [game.attack("53")])
    assert strike.remaining == 35
    assert "2 sections fall (5 carried over), with 2 to go" in strike.working[1]


def test_the_2014_edition_has_its_own_break_dcs():
    game = house("5e", rulings={"edition": 2014})
    assert [game.target(name).break_dc for name in ("rope", "chain", "manacles")] == [17, 20, 20]
    assert "(house ruling)" in game.target("rope").rulings[0]


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_rulings_are_listed_with_their_options(sunder, rules):
    listed = {each["id"]: each for each in sunder.json(f"rulings -r {rules}")}
    assert (listed["carry-over"]["options"], listed["carry-over"]["value"]) == (
        [False, True],
        False,
    )
    assert all(name in sunder(f"rulings -r {rules}") for name in listed)


def test_odds_with_no_attack_ask_the_party(sunder, coast):
    answer = sunder.json(f"odds -r '{coast}' 'thin stone wall' --within 2")
    assert answer["chance"] == pytest.approx(0.4044278788)
    assert [(each["member"], each["entry"]) for each in answer["party"]] == [
        ("Bron", "maul"),
        ("Mira", "dagger"),
    ]
    assert "Bron uses maul and Mira uses dagger." in answer["details"]
    assert "no party" in sunder.refusal("odds -r alacrity rope")
