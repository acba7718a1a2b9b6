"""Times as people say them, wherever one is taken."""

from fractions import Fraction

import pytest

import sunderkit
from sunderkit.errors import InvalidInputError
from sunderkit.vocabulary.units import read_rounds, read_span

ROUNDS_OF_SIX_SECONDS = {
    "45m": 450,
    "1h30m": 900,
    "1.5h": 900,
    "1 1/2 hours": 900,
    "90 sec": 15,
    "a minute": 10,
    "two hours": 1200,
    "Twenty-five minutes": 250,
    "half an hour": 300,
    "half-hour": 300,
    "a half hour": 300,
    "an hour and a half": 900,
    "hour and a quarter": 750,
    "two and a half minutes": 25,
    "a quarter of an hour": 150,
    "three quarters of an hour": 450,
    "a couple of minutes": 20,
    "a day and an hour": 15_000,
    "half a day": 7200,
    "2 weeks": 201_600,
    "three rounds": 3,
    "a round": 1,
    "1 minute and 2 rounds": 12,
}


@pytest.mark.parametrize(("text", "rounds"), ROUNDS_OF_SIX_SECONDS.items())
def test_a_time_is_the_same_as_a_limit_a_span_and_a_pace(text, rounds):
    assert read_rounds(text, Fraction(6)) == read_span(text, 6) == rounds
    assert sunderkit.game("5e").attack(f"2d6 slashing, every {text}").every == rounds


@pytest.mark.parametrize("text", ["for 70 min.", "in 1 hour, 10 minutes", "1 hr.10 min"])
def test_punctuation_and_a_leading_preposition_change_nothing(text):
    assert read_rounds(text, Fraction(6)) == 700


@pytest.mark.parametrize("text", ["overnight", "all day", "a few hours", "2 months", "a long rest"])
def test_a_vague_time_is_asked_about(text):
    with pytest.raises(InvalidInputError, match="has no fixed length"):
        read_rounds(text, Fraction(6))


@pytest.mark.parametrize("text", ["hours", "half", "2 an hour", "1-2 hours", "1:30", "1/0 h", "ah"])
def test_what_has_no_one_reading_is_refused(text):
    with pytest.raises(InvalidInputError, match="is not a time"):
        read_rounds(text, Fraction(6))


@pytest.fixture
def siege(sunder):
    sunder("scene new Siege -r 5e")
    sunder("scene add 'slab, ac 10, hp 100' --name Gate")
    sunder("scene attacker Ram '1 bludgeoning, every 1h' --on gate")


@pytest.mark.parametrize(
    "words", ["'6 hours'", "6h", "six hours", "gate 6h", "gate for 6 hours", "--for 360m"]
)
def test_work_takes_its_time_as_an_argument(sunder, siege, words):
    sunder(f"scene work {words}")
    assert sunder.json("scene show")["objects"][0]["remaining"] == 94


def test_work_prefers_an_object_to_a_time_and_refuses_an_unclear_one(sunder, siege):
    assert "no fixed length" in sunder.refusal("scene work overnight")
    assert "twice" in sunder.refusal("scene work gate 2h --for 3h")
    sunder("scene edit gate --name '2h sword'")
    sunder("scene work 2h")
    assert sunder.json("scene show")["objects"][0]["remaining"] == 0


def test_a_deadline_tells_its_time_from_its_label(sunder, siege):
    assert "30 minutes" in sunder.prose("scene deadline half an hour Guards")
    assert "a second wave" in sunder.prose("scene deadline 10 minutes a second wave").lower()
