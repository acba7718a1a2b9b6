"""A way that cannot be tried on one object does not stop a comparison."""

import pytest

import sunderkit
from sunderkit.odds.comparing import open_to

GAME = sunderkit.game("pf1")
DOOR, ROPE = GAME.target("good wooden door, pick dc 20"), GAME.target("rope")
AXE, PICK = GAME.act("1d8+6 slashing"), GAME.act("pick +7")


def test_each_object_has_the_odds_of_those_who_can_act_on_it():
    routes = {odds.target: odds for odds in sunderkit.compare([DOOR, ROPE], [AXE, PICK])}
    assert routes[DOOR].mean == sunderkit.assess(DOOR, [AXE, PICK]).mean
    assert routes[ROPE].mean == sunderkit.assess(ROPE, [AXE]).mean
    assert not routes[DOOR].left_out
    assert "pick +7" in routes[ROPE].left_out[0]


def test_an_object_that_nobody_can_act_on_is_refused_by_name():
    with pytest.raises(sunderkit.SunderError, match="rope"):
        sunderkit.compare([DOOR, ROPE], [PICK])


def test_a_catalogue_keeps_what_can_be_tried():
    assert open_to([PICK], [DOOR, ROPE]) == [DOOR]
    assert open_to([PICK, AXE], [DOOR, ROPE]) == [DOOR, ROPE]


def test_the_headline_and_the_table_give_the_same_time(sunder):
    said = sunder("compare -r pf1 'box, hardness 0, hp 226' --by '1, every 1 round'")
    paced = sunder("compare -r pf1 'box, hardness 0, hp 113' --by '1, every 2 rounds'")
    # 226 rounds is 22.6 minutes.
    assert "in 226 rounds (22 minutes) on average" in said
    assert "in 22 minutes on average" in paced
    assert "23 minutes" not in said + paced
