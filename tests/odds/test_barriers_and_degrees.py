"""Objects that are through before they fall, and ways in with degrees of success."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from sunderkit import assess, game, hit, time_to_break, tune
from sunderkit.odds.alternatives import alternative
from sunderkit.odds.solvers import by_act, by_period
from sunderkit.scenes import Try, Work
from sunderkit.scenes.actions.change import Context
from sunderkit.web.table import players_view

PF2 = game("pf2")
CHEST = "chest, hardness 0, hp 12, bt 5, break dc 20, pick dc 18, 4 successes"
ROUNDS = 12


def after_act(act, left, successes, jammed):
    """Every equally likely state after one act on the chest. None is through."""
    kind, amount = act.split()[::-1] if "slashing" in act else act.split()
    if kind in ("slashing", "repair"):
        for face in range(1, int(amount[2:]) + 1):
            now = min(12, left + face) if kind == "repair" else left - face
            yield (now, successes, jammed) if now > 5 else None
        return
    for face in range(1, 21):
        margin = face + int(amount) - (18 if kind == "pick" else 22 if jammed else 20)
        steps = 3 if margin >= 10 else 2 if margin >= 0 else 1 if margin > -10 else 0
        steps += {1: -1, 20: 1}.get(face, 0)
        if kind == "force":
            yield None if steps >= 2 else (left, successes, jammed or steps <= 0)
        else:
            won = successes + min(2, max(0, steps - 1))
            yield None if won >= 4 else (left, won, jammed)


def oracle(acts, start=(12, 0, False), rounds=ROUNDS):
    """The chance of being through after each round."""
    states, through = {start: 1.0}, []
    for _ in range(rounds):
        for act in acts:
            after = Counter()
            for state, chance in states.items():
                outcomes = list(after_act(act, *state))
                for each in filter(None, outcomes):
                    after[each] += chance / len(outcomes)
            states = after
        through.append(1 - sum(states.values()))
    return through


@pytest.fixture(params=["period", "table", "window"])
def each_solver(request, monkeypatch):
    if request.param == "period":
        monkeypatch.setattr(by_period, "effort", lambda job: 0)
    else:
        monkeypatch.setattr(by_period, "effort", lambda job: float("inf"))
    if request.param == "window":
        monkeypatch.setattr(by_act, "_TABLE_CELLS", 0)


@pytest.mark.parametrize("start", [(12, 0, False), (8, 1, True), (6, 3, False)])
@pytest.mark.parametrize(
    "acts",
    [
        ["1d4 slashing"],
        ["1d6 slashing", "repair 1d2"],
        ["pick +9"],
        ["pick +30"],
        ["force +6"],
        ["force +30"],
        ["force -15", "force +8"],
        ["force +3", "pick +12", "1d3 slashing", "repair 1d2", "pick +2"],
    ],
    ids=" ".join,
)
def test_every_solver_agrees_with_a_plain_count(each_solver, acts, start):
    left, successes, jammed = start
    time = time_to_break(
        PF2.target(CHEST), map(PF2.act, acts), remaining=left, successes=successes, jammed=jammed
    )
    expected = oracle(acts, start, 90)
    assert [time.within(n + 1) for n in range(ROUNDS)] == pytest.approx(expected[:ROUNDS])
    assert time.mean == pytest.approx(1 + sum(1 - each for each in expected))
    assert time.fastest == next(n for n, each in enumerate(expected, 1) if each > 1e-12)


@pytest.mark.parametrize(("kind", "bonus"), [*product(("pick", "force"), (-15, -9, 0, 7, 18, 30))])
def test_an_alternative_agrees_with_the_count_and_the_solvers(kind, bonus):
    text, chest = f"{kind} {bonus:+}", PF2.target(CHEST)
    way = alternative(PF2.way(text), chest, None)
    assert [way.chance_by(n + 1) for n in range(ROUNDS)] == pytest.approx(oracle([text]), abs=1e-12)
    assert way.mean == pytest.approx(time_to_break(chest, [PF2.way(text)]).mean)


def test_a_jam_that_leaves_no_chance_leaves_no_mean(each_solver, sunder):
    odds = assess(PF2.target(CHEST), [PF2.way("force -9")], within=1000)
    assert (odds.possible, odds.mean, odds.median, odds.time.over_budget) == (
        True,
        None,
        None,
        False,
    )
    assert odds.chance == pytest.approx(0.05)
    for command in (f"odds '{CHEST}'", f"compare '{CHEST}' --by"):
        assert "can jam it" in sunder.prose(f"{command} 'force -9' -r pf2")


@pytest.mark.parametrize("more", ["", ", bt 9", ", until destroyed"])
@pytest.mark.parametrize("acts", [["2d12+7 slashing"], ["2d12+7 slashing", "repair 2"]])
def test_the_tuned_figure_is_the_last_that_meets_the_chance(more, acts):
    party = [*map(PF2.act, acts)]
    tuned = tune(PF2.target(f"wooden door{more}"), party, within=3, chance=70)
    at, above = (
        time_to_break(PF2.target(f"wooden door{more}, hp {tuned.points + extra}"), party).within(3)
        for extra in (0, 1)
    )
    assert tuned.chance == pytest.approx(at)
    assert at >= 0.7 > above


def test_tuning_never_goes_under_a_typed_threshold(sunder):
    said = sunder.prose("tune -r pf2 'wooden door, bt 30' '1d12 slashing' --within 1 --chance 90")
    assert "No HP will do: even 31 " in said


def test_a_hit_says_when_it_gets_through_and_when_it_destroys():
    door = PF2.target("wooden door")
    strikes = hit(door, [PF2.attack(f"{total} slashing") for total in (29, 11, 11, 40)])
    assert [each.breached for each in strikes] == [False, True, True, True]
    assert [door.when_broken in each.working for each in strikes] == [False, True, False, False]
    assert "It is destroyed." in strikes[-1].working


@pytest.fixture
def chest(sunder):
    sunder("scene new Vault -r pf2")
    sunder(f"scene add '{CHEST}' --name Chest")
    return lambda *keys: [sunder.json("scene show")["objects"][0][key] for key in keys]


def test_a_broken_object_is_through_but_can_be_hit_and_repaired(sunder, chest):
    sunder("scene attacker Bron '3x 4 slashing' --on chest")
    assert "loses 8 HP and is broken" in sunder.prose("scene hit chest --by Bron")
    assert sunder.json("scene show")["attackers"][0]["swings_left"] == 1
    assert "already broken" in sunder("scene work chest")
    sunder("scene hit chest '1 slashing'")
    assert chest("remaining", "breached") == [3, True]
    sunder("scene dismiss Bron")
    sunder("scene attacker Smith 'repair 2' --on chest")
    assert "in the way again" in sunder.prose("scene work chest --for 2")
    assert chest("remaining", "breached") == [7, False]
    assert "is destroyed" in sunder.prose("scene hit chest '9 slashing'")


def test_work_stops_at_the_threshold(sunder, chest):
    sunder("scene attacker Bron '2 slashing' --on chest")
    assert "Chest is broken after 4 rounds" in sunder.prose("scene work chest")
    assert chest("remaining") == [4]


@pytest.mark.parametrize(
    ("total", "expected"),
    [
        ("pick 27", [1, False, False]),
        ("pick 28", [2, False, False]),
        ("pick 22, nat 20", [2, False, False]),
        ("pick 18 nat 1", [0, False, False]),
        ("force 11", [0, False, False]),
        ("force 10", [0, True, False]),
        ("force 11 (natural 1)", [0, True, False]),
        ("force 19 nat 20", [0, False, True]),
    ],
)
def test_a_players_total_has_its_degree(sunder, chest, total, expected):
    sunder(f"scene try chest '{total}'")
    assert chest("successes", "jammed", "opened") == expected


def test_a_jam_is_stored_counted_undone_and_cleared(sunder, chest):
    sunder("scene attacker Bron 'force +6' --on chest")
    sunder("scene deadline 3")
    sunder("scene try chest 'force 3'")
    assert chest("chance") == pytest.approx([oracle(["force +6"], (12, 0, True))[2]])
    sunder("scene undo")
    assert chest("chance") == pytest.approx([oracle(["force +6"])[2]])
    sunder("scene redo")
    assert "follows a total" in sunder.refusal("scene try chest 'force +6 nat 20'")
    sunder("scene try chest 'force 20'")
    assert chest("opened") == [True]
    sunder("scene close chest")
    assert chest("jammed") == [False]


@pytest.mark.parametrize("acts", [["force -15", "force +2"], ["pick +12"], ["force -9"]])
def test_work_and_single_tries_roll_as_the_odds_say(sunder, store, chest, acts):
    for number, act in enumerate(acts):
        sunder(f"scene attacker A{number} '{act}' --on chest")
    start, context = (
        store.scene(sunder.json("scene show")["id"]),
        Context(Random(1), lambda _: None),
    )
    worked = tried = 0
    for _ in range(600):
        worked += Work(duration=3).apply(start, context).after.objects[0].opened
        scene = start
        for act in acts * 3:
            scene = Try("Chest", act).apply(scene, context).after or scene
        tried += scene.objects[0].opened
    assert [worked / 600, tried / 600] == pytest.approx([oracle(acts)[2]] * 2, abs=0.05)


def test_the_players_see_a_broken_object_as_down(sunder, store, chest):
    bands = []
    for left in (12, 10, 6, 5):
        sunder(f"scene set chest --remaining {left}")
        bands.append(players_view(store.scene(sunder.json("scene show")["id"])).objects[0].band)
    assert bands == ["untouched", "scratched", "failing", "down"]
