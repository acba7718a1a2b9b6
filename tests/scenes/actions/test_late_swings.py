"""A hit or a try that arrives in another round than the one that it was made in."""

import pytest

from sunderkit.errors import InvalidInputError
from sunderkit.scenes import Add, Hit, NextRound, SetAttacker, Try
from sunderkit.scenes.actions.party import PartyHit


@pytest.fixture(autouse=True)
def round_two(store):
    gate, bron = Add("cage door, durability 200", "Gate"), SetAttacker("Bron", "2x +32 sunder")
    store.new("Night", "epic-path", actions=(gate, bron, NextRound()))


@pytest.mark.parametrize("used", [0, 1])
@pytest.mark.parametrize(
    "late", [Hit("Gate", "45", by="Bron", round=1), Try("Gate", "pick 1%", by="Bron", round=1)]
)
def test_it_leaves_the_new_rounds_swings_as_they_were(store, late, used):
    if used:
        store.do(1, Hit("Gate", "0", by="Bron"))
    outcome = store.do(1, late)
    assert outcome.scene.attacker("Bron").swings_left(2) == 2 - used
    assert outcome.entry.round == 1
    assert "Made in round 1, so it uses no swing of round 2." in outcome.entry.lines
    assert store.restore(store.export(1), "Copy").objects == outcome.scene.objects


@pytest.mark.parametrize("used", [0, 1])
def test_so_does_a_members_roll_of_an_entry(store, used):
    store.campaigns.new("Coast", "epic-path")
    store.campaigns.set("Coast", "party", "Tak.axe", "2x +3 sunder")
    store.new("Cove", "Coast", actions=(Add("cage door", "Gate"), NextRound()))
    if used:
        store.do("Cove", Hit("Gate", "0", by="Tak"))
    outcome = store.do("Cove", PartyHit("Gate", "axe", by="Tak", round=1))
    assert outcome.scene.attacker("Tak").swings_left(2) == 2 - used


def test_one_for_a_round_that_never_began_counts_in_this_one(store):
    outcome = store.do(1, Hit("Gate", "45", by="Bron", round=3))
    assert (outcome.entry.round, outcome.scene.attacker("Bron").swings_left(2)) == (2, 1)
    assert "round 3, which has not begun" in outcome.entry.lines[0]


def test_there_is_no_round_0(store):
    with pytest.raises(InvalidInputError, match="The round must be from 1"):
        store.do(1, Hit("Gate", "45", round=0))
