"""One clock for the whole scene: paces, work, waiting, and the words for time."""

import math
from random import Random

import pytest

from sunderkit.scenes import Add, Deadline, Hit, NextRound, SetAttacker, Wait, Work, outlook
from sunderkit.scenes.actions.change import Context
from sunderkit.scenes.times import moment
from sunderkit.web.table import players_view

WALL = "castle curtain wall with buttresses, 15 ft thick"


@pytest.fixture
def quarry(sunder):
    sunder("scene new Quarry -r epic-path")
    for name in "AB":
        sunder(f"scene add 'natural stone' --name {name}")
    sunder("scene attacker X '1 points, every 1h' --on A")
    sunder("scene attacker Y '2 points, every 30min' --on B")


def state(sunder):
    scene = sunder.json("scene show")
    return scene["round"], [each["remaining"] for each in scene["objects"]]


def due(sunder):
    return [each["due_in"] for each in sunder.json("scene show")["attackers"]]


def test_the_odds_follow_a_pace_however_it_was_given(sunder):
    sunder("scene new Siege -r epic-path")
    sunder(f"scene add '{WALL}'")
    sunder("scene attacker Treb '3x +60 siege, every 30min' --on castle")
    sunder("scene deadline 2d")
    sunder.expect("scene show", {"objects": [{"chance": 0.96713083053}]})
    sunder("scene attacker Treb '3x +55 siege'")
    sunder("scene deadline 3d")
    assert sunder.json("scene work castle --for 1h --pace 30min")["objects"][0]["chance"] < 0.001


def test_everyone_works_the_same_hours_as_one_change(sunder, quarry):
    before = sunder.json("scene show")
    answer = sunder.prose("scene work --for 10h")
    assert state(sunder) == (6001, [190, 160])
    assert "X: 10 swings, of which 10 did harm, for 10 Durability" in answer
    assert "Y: 20 swings, of which 20 did harm, for 40 Durability" in answer
    sunder("scene undo")
    assert sunder.json("scene show") | {"revision": 0} == before | {"revision": 0}


def test_the_whole_time_passes_and_a_span_stands_still_while_waiting(sunder, quarry):
    sunder("scene work A --for 1h --pace 25min")
    assert due(sunder) == [150, 300]
    sunder("scene wait 1h")
    assert (state(sunder), due(sunder)) == ((1201, [198, 196]), [150, 300])
    sunder("scene work --for 15min")
    assert state(sunder) == (1351, [197, 196])


def test_others_work_until_the_named_object_falls(sunder, quarry):
    assert "B is broken after 2 days 2 hours" in sunder.prose("scene work B")
    assert (state(sunder), due(sunder)[0]) == ((30_000, [150, 0]), 601)
    sunder("scene work --for 1h")
    assert state(sunder) == (30_601, [149, 0])


@pytest.mark.parametrize(
    ("words", "rounds"),
    [
        ("A --for 3 --pace 10min", 300),
        ("A --for 3", 1800),
        ("A --for '3 rounds'", 3),
        ("--for 3", 3),
    ],
)
def test_a_bare_number_counts_the_paces_of_the_named_crew(sunder, quarry, words, rounds):
    assert sunder.json(f"scene work {words}")["round"] == 1 + rounds


def test_a_summary_counts_what_is_too_much_to_name(store):
    crews = [SetAttacker(f"Crew {n}", "20 slashing", f"Rope {n}") for n in range(1, 6)]
    store.new("Dock", "alacrity", actions=[Add("rope", "Rope", count=5), *crews])
    summary = store.do("Dock", Work(duration="1h")).entry.summary
    assert summary == "After 1 hour of work, 5 objects are through."


def test_a_span_starts_on_joining_and_moves_on_with_the_rounds(sunder, quarry):
    sunder("scene next")
    sunder("scene attacker Z '5 points, every 2 rounds' --on A")
    assert due(sunder) == [599, 299, 2]
    assert "Due this round: Z" in sunder("scene next")
    sunder("scene attacker X '2 points, every 1h'")
    sunder("scene attacker Y --on A")
    assert due(sunder) == [598, 300, 1]


def test_acting_early_starts_a_new_span(sunder, quarry):
    assert "not due for 1 hour" in sunder.prose("scene hit A --by X")
    assert due(sunder)[0] == 601
    sunder("scene wait 1h")
    assert due(sunder)[0] == 600


@pytest.mark.parametrize(
    ("words", "cause"),
    [("", "how long"), ("--for 1h --pace 10min", "Name that object"), ("A --pace 1s", "round")],
)
def test_work_says_what_it_needs(sunder, quarry, words, cause):
    assert cause in sunder.refusal(f"scene work {words}")


def test_a_repair_stops_at_the_full_layer_and_never_raises_a_fallen_one(sunder):
    sunder("scene new Keep -r alacrity")
    sunder("scene add 'wall, soak 0, si 10, 3 sections'")
    sunder("scene set wall --remaining 13")
    sunder("scene attacker Masons 'repair 4, every 1h' --on wall")
    assert "regains 4" in sunder("scene hit wall --by masons")
    assert "1 repair, for 3 SI" in sunder.prose("scene work --for 600d")
    assert state(sunder)[1] == [20]
    assert "only being repaired" in sunder.refusal("scene work wall")


def test_repairs_that_outrun_the_damage_are_said_to(sunder):
    sunder("scene new Keep -r alacrity")
    sunder("scene add 'wall, soak 0, si 200'")
    sunder("scene attacker Ram 1d10 --on wall")
    sunder("scene attacker Masons 'repair 8' --on wall")
    answer = sunder.prose("scene deadline 100")
    assert "<0.1% to fall by the deadline. The repairs outrun the damage" in answer
    assert "outrun" in sunder.refusal("scene work wall")
    assert "shorter time" in sunder.refusal("scene work --for 600d")
    assert "still stands" in sunder("scene work wall --for 1h")


def test_long_times_are_said_in_days_and_hours(sunder, quarry):
    assert "Guards: 4 rounds left" in sunder("scene deadline 4 Guards")
    answer = sunder.prose("scene deadline 71.5h Relief")
    assert "replaces the earlier deadline (Guards: 4 rounds left" in answer
    sunder("scene work --for 38.5h")
    assert "day 2, 14:30. Relief: 1 day 9 hours left." in sunder.prose("scene show")
    sunder("scene next")
    assert "Day 2, 14:30, round 2" in sunder("scene log --last 1")
    assert [moment(each, 6) for each in (100, 101)] == ["round 100", "day 1, 00:10"]


def test_the_players_see_nothing_of_the_clock_but_the_round(store):
    store.new("Gate", "pf1")
    view = players_view(
        store.do("Gate", Add("good wooden door, pick dc 20, 6 successes", "Door")).scene
    )
    for action in (
        SetAttacker("Mira", "pick +15, every 2 rounds", "Door"),
        SetAttacker("Masons", "repair 5", "Door"),
        Deadline("2d", "Relief"),
        Hit("Door", by="Mira"),
        Hit("Door", by="Masons"),
        Work(duration=2),
        Wait("1h"),
    ):
        scene = store.do("Gate", action, rng=Random(5)).scene
        assert players_view(scene).objects == view.objects
    assert scene.objects[0].successes


@pytest.mark.parametrize(
    ("rules", "phrase", "acts", "rounds"),
    [
        ("alacrity", "wall, soak 2, si 12, 3 sections", ["2x 1d10, every 3 rounds", "1d6"], 12),
        ("alacrity", "wall, soak 0, si 15, 2 sections", ["1d8", "repair 2d4, every 3 rounds"], 10),
        ("alacrity", "wall, soak 0, si 14", ["2x 1d6", "repair 9"], 30),
        ("pf1", "good wooden door", ["1d8+3", "force -1, every 2 rounds"], 6),
        ("pf1", "stone door, pick dc 20, 5 successes", ["pick +12", "pick +4, every 2 rounds"], 5),
    ],
)
def test_rolled_work_agrees_with_the_odds(store, rules, phrase, acts, rounds):
    store.new("Job", rules)
    store.do("Job", Add(phrase, "It"))
    for number, act in enumerate(acts):
        store.do("Job", SetAttacker(f"Crew {number}", act, "It"))
        store.do("Job", NextRound())
    store.do("Job", Hit("It", by="Crew 0", swings=1), rng=Random(3))
    store.do("Job", SetAttacker("Late", "1", "It"))  # So that this round is not played out.
    scene = store.do("Job", Deadline(rounds)).scene
    chance, trials = outlook(scene, scene.objects[0]).chance, 1200
    assert 0.05 < chance < 0.95

    context = Context(Random(0), lambda _: None)
    ends = [Work(duration=rounds).apply(scene, context).after for _ in range(trials)]
    through = sum(each.objects[0].is_through for each in ends) / trials
    assert through == pytest.approx(chance, abs=3.5 * math.sqrt(chance * (1 - chance) / trials))
