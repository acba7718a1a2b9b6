"""Attack rolls that a player has called out."""

import pytest

import sunderkit
from sunderkit import InvalidInputError, game


def refusal(rules, text):
    with pytest.raises(InvalidInputError) as caught:
        game(rules).act(text)
    assert len(str(caught.value)) <= 200
    return caught.value


@pytest.mark.parametrize("rules", ["5e", "pf1", "pf2"])
@pytest.mark.parametrize(
    "said",
    [
        "does a 12 hit?",
        "is a 12 enough to hit",
        "12, does that hit?",
        "18 to hit",
        "I rolled a 7 to hit",
        "attack roll 18",
        "Attack: 18",
        "nat 20",
        "dirty 20",
        "1d20+5 = 18",
    ],
)
def test_a_roll_alone_lacks_its_damage(rules, said):
    assert "damage is missing" in str(refusal(rules, said))


@pytest.mark.parametrize("rules", sunderkit.RULES)
@pytest.mark.parametrize("said", ["missed", "Ulla misses", "that's a miss"])
def test_a_miss_is_a_total_of_zero(rules, said):
    assert game(rules).attack(said).is_total_of_zero


@pytest.mark.parametrize("said", ["almost missed", "never misses", "missed, 9 slashing"])
def test_a_doubtful_miss_is_refused(said):
    refusal("5e", said)


def test_a_dirty_20_is_a_roll():
    assert game("5e").attack("dirty 20, 11 slashing").phrase == "11 slashing, 20 to hit"


@pytest.mark.parametrize(
    ("said", "offer"),
    [
        ("rolled a 12, 9 damage", "rolled a 12 to hit, 9 damage"),
        ("rolled a 12 and did 9 with my maul", "rolled a 12 to hit, 9 with my maul"),
        (
            "19 to hit, 11 slashing, and 21 to hit, 6 slashing",
            "19 to hit, 11 slashing then 21 to hit, 6 slashing",
        ),
        (
            "19 to hit, 11 slashing, 19 to hit, 6 slashing",
            "19 to hit, 11 slashing then 19 to hit, 6 slashing",
        ),
        (
            "19 to hit, 11 slashing and a nat 20, 16 slashing",
            "19 to hit, 11 slashing then a nat 20, 16 slashing",
        ),
    ],
)
def test_the_first_offer_keeps_rolls_apart_from_damage(said, offer):
    assert refusal("5e", said).offers[0].text == offer


@pytest.mark.parametrize(
    "question", ["odds chain", "compare chain --by", "tune chain --within 3 --chance 50"]
)
def test_the_odds_ask_for_the_bonus(sunder, question):
    assert "Give the bonus" in sunder.refusal(f"{question} '17 to hit, 11 slashing' -r 5e")


def test_time_to_break_takes_a_called_roll():
    rules = game("5e")
    door, attack = rules.target("door, ac 15, hp 20"), rules.attack("17 to hit, 11 slashing")
    assert sunderkit.time_to_break(door, [attack]).mean == pytest.approx(2)


@pytest.mark.parametrize(
    ("said", "degree"),
    [("28 to hit, 14 slashing, doubled", "a critical hit"), ("24 to hit, 14 slashing", "a hit")],
)
def test_a_called_roll_names_its_degree(said, degree):
    rules = game("pf2")
    [strike] = sunderkit.hit(rules.target("door, hardness 5, hp 40, ac 15"), [rules.attack(said)])
    assert f"against AC 15: {degree}" in str(strike)
