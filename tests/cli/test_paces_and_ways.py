"""`odds`, `compare` and `tune` with ways in, paces and repairs."""

import pytest

PALISADE = '-r epic-path "palisade wall" "+22 siege, every 10min"'


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (
            '-r pf1 "good wooden door" "force +0" --within 2',
            {"mean": 6.666666666666667, "chance": 0.2775000000000001},
        ),
        ('-r 5e manacles "force +5" --within 4', {"mean": 20.0, "chance": 0.18549375000000012}),
        ('-r 5e manacles --or "force +5"', {"alternatives": [{"per_try": 0.05}]}),
        ('-r 5e "door, break dc 15" "force +3+2, crowbar"', {"mean": 1.2539184952978057}),
        (
            '-r pf1 "locked strong wooden door, disable device dc 25" "pick +9" --within 3',
            {"object": {"stats": {"pick_dc": 25}}, "mean": 4.0, "chance": 0.578125},
        ),
        (
            '-r 5e "chest, pick dc 15, 3 successes" "pick +4" --within 3',
            {"mean": 6.0, "chance": 0.125},
        ),
        ('-r pf1 "good wooden door" "force +0, take 20"', {"mean": 20.0, "p95": 20}),
        (
            '-r alacrity "reinforced wooden door" "2d10 slashing" "pick 30%" --within 4',
            {"chance": 0.78414717078, "mean": 2.934729457},
        ),
        (
            '-r pf1 "strong wooden door" "1d8+6 slashing" "force +5" --within 3',
            {"chance": 0.6101953125, "mean": 3.045024415},
        ),
        (
            '-r pf1 "stone door" "3d8 siege, every 3 rounds" "1d8+7 bludgeoning" --within 10',
            {"chance": 0.217989238542, "mean": 12.080902156},
        ),
        (
            '-r epic-path "castle curtain wall with buttresses, 15 ft thick" '
            '"3x +60 siege, every 30min" --within 2d',
            {"chance": 0.96713083053},
        ),
        (
            f'{PALISADE} "repair 10, every 2h" --within 12h',
            {"chance": 0.529443674177},
        ),
    ],
)
def test_known_odds(sunder, question, expected):
    sunder.expect(f"odds {question}", expected)


def test_a_way_on_its_own_agrees_with_the_same_way_in_the_party(sunder):
    lock = 'odds -r 5e "chest, pick dc 15, 3 successes" --within 23'
    party = sunder.json(f'{lock} "pick +4, every 5 rounds"')
    alone = sunder.json(f'{lock} --or "pick +0" --or "pick -20" --or "pick +4, every 5 rounds"')
    assert (party["mean"], party["chance"]) == pytest.approx((30, 5 / 16))
    way = alone["alternatives"][2]
    assert (way["mean"], way["chance"], way["successes"], way["span"]) == pytest.approx(
        (30, 5 / 16, 3, 5)
    )
    assert alone["mean"] == pytest.approx(10)


def test_a_way_that_can_succeed_cancels_never_and_wrong_tool(sunder):
    for attack, reason in (("1d4", "never"), ("1d10+2", "wrong-tool")):
        asked = f'odds -r alacrity "stone door, soak 10, si 60" {attack}'
        sunder.expect(asked, {"reasons": [reason]})
        sunder.expect(f'{asked} "pick 0%"', {"reasons": [reason]})
        sunder.expect(f'{asked} "pick 1%"', {"verdict": "roll"})


def test_outrun_damage_is_said_plainly_with_its_chance(sunder):
    asked = f'odds {PALISADE} "repair 5, every 20min" --within 2d'
    sunder.expect(asked, {"reasons": ["outrun"], "outrun": True, "mean": None, "possible": True})
    assert "repairs outrun the damage, with <0.1% to break it within 2 days" in sunder.prose(asked)


def test_a_siege_is_told_by_the_clock(sunder):
    said = sunder.prose(f'odds {PALISADE} "repair 10, every 2h" --within 12h')
    assert said.startswith("Roll it: 53% to break it within 12 hours.")
    assert "round" not in said


def test_compare_takes_ways_and_repairs(sunder):
    asked = 'compare -r pf1 "iron door" "good wooden door" --by "force +0" --by "repair 1"'
    sunder.expect(asked, [{"mean": 20 / 3}, {"possible": False}])
    assert "Quickest: good wooden door" in sunder(asked)


def test_tune_follows_paces_and_repairs(sunder):
    party = '"+22 siege, every 10min" "repair 10, every 2h" --within 12h'
    points = sunder.json(f'tune -r epic-path "palisade wall" {party} --chance 70')["points"]
    enough, too_tough = (
        sunder.json(f'odds -r epic-path "palisade wall, durability {each}" {party}')["chance"]
        for each in (points, points + 1)
    )
    assert too_tough < 0.7 <= enough


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ('tune -r pf1 "iron door" 2d6 "force +5" --within 3 --chance 50', "is a way in"),
        (f"odds {PALISADE} --pace 1h", "a pace of its own"),
        (f"tune {PALISADE} --pace 1h --within 9 --chance 50", "a pace of its own"),
        ('odds -r pf1 "iron door" 2d6 --or "force +9, every 1h" --pace 1h', "a pace of its own"),
        ('odds -r pf1 "iron door"', "There is no attack"),
    ],
)
def test_refusals(sunder, command, cause):
    assert cause in " ".join(sunder.refusal(command).split())


def test_a_fight_is_still_told_in_rounds(sunder):
    said = sunder.prose('odds -r pf1 "stone door" "3d8 siege, every 3 rounds" 1d8+7 --within 10')
    assert said.startswith("Roll it: 22% to break it within 10 rounds (1 minute).")
    assert "round 10 " in said
