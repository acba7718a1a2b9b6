"""Deadlines that pass, going to the next shot, and the clock of a long scene."""

import re

import pytest

from sunderkit import SunderError
from sunderkit.scenes import Add, Deadline, Hit, NextRound, NextShot, SetAttacker, Wait, Work


@pytest.fixture
def do(store):
    """The gate falls after 2 hours of work, and the wall after 5."""
    store.new("S", "alacrity")

    def run(*actions):
        entry = [store.do("S", each) for each in actions][-1].entry
        return " ".join([entry.summary, *entry.working])

    run(Add("wall, soak 0, si 50", "Wall"), Add("gate, soak 0, si 40", "Gate"))
    run(SetAttacker("Engine", "10, every 1h", "Wall"))
    run(SetAttacker("Ram", "10, every 30min", "Gate"))
    return run


def test_work_says_which_side_of_the_deadline_each_fell(do):
    answer = do(Deadline("3h"), Work("Wall"))
    assert "after 5 hours of work, after the deadline." in answer
    assert "Gate is broken before the deadline" in answer.replace("destroyed", "broken")
    assert "through 2 hours after the deadline" in answer
    assert "Through before it: Gate. Still standing when it passed: Wall." in answer


@pytest.mark.parametrize(("spare", "side"), [(0, "before"), (-1, "after")])
def test_the_last_round_is_in_time(do, store, spare, side):
    rounds = 2 * store.scene("S").attacker("Engine").span + spare
    assert f"of work, {side} the deadline." in do(Deadline(rounds), Work("Gate"))


def test_waiting_says_how_things_stood_at_the_deadline(do):
    assert "deadline passed" not in do(Deadline("3h"), Work("Gate"), Wait("10min"))
    assert "Through before it: Gate. Still standing when it passed: Wall." in do(Wait("8h"))
    assert "deadline passed" not in do(Wait("1h"))
    assert "after the deadline" in do(Hit("Wall", "99"))


def test_the_next_shot_moves_the_clock_and_rolls_nothing(do, store, sunder):
    assert do(NextShot()) == "It is now day 1, 00:30. Due: Ram."
    assert [each.damage for each in store.scene("S").objects] == [0, 0]
    assert "not due" not in do(Hit("Gate", by="Ram"))
    assert "It is now day 1, 01:00. Due: Engine and Ram." in sunder("scene next --shot --scene S")
    assert "no act recorded: Engine and Ram" in do(NextShot())
    assert store.undo("S").scene.when == "day 1, 01:00"


def test_nobody_is_due_at_what_has_fallen(do):
    assert "Due: Engine." in do(Hit("Gate", "99"), NextShot())
    with pytest.raises(SunderError, match="Nobody is due"):
        do(Hit("Wall", "99"), NextShot())


def test_a_fight_on_day_three_counts_its_own_rounds(do, store, sunder):
    do(Deadline("3d"), Wait("2d"))
    first = store.scene("S").clock.round
    assert store.scene("S").when == "day 3, 00:00"
    assert "day 3, 00:00, round 2" in do(NextRound())
    assert "day 3, 00:00, round 3" in do(NextRound())
    late = do(Hit("Wall", "1", "Engine", round=first))
    assert "earlier round (day 3, 00:00, round 1), so it uses no swing of this round" in late
    assert "already swung in this round" in do(*[Hit("Wall", "1", "Engine")] * 2)
    do(Hit("Wall", "1", round=first + 9), Work("Gate"))
    assert "round" not in store.scene("S").when
    shown = sunder("scene log --scene S") + sunder("scene show --scene S")
    assert not re.search(r"\d\d:\d\d:\d\d|[Rr]ound [\d,]{3}", shown)
