"""An attack roll that a player has made and called out, as in "18 to hit, 9 slashing"."""

import pytest

from sunderkit import InvalidInputError, game, hit, time_to_break

TRAP = "trap, hardness 5, hp 60, ac 20"


def points(rules, phrase, text):
    (strike,) = hit(game(rules).target(phrase), [game(rules).attack(text)])
    return strike.points


@pytest.mark.parametrize(
    ("rules", "phrase", "ac", "dealt"),
    [("5e", "idol, ac 17, hp 60", 17, 12), ("pf1", TRAP, 20, 7), ("pf2", TRAP, 20, 7)],
)
def test_it_hits_from_the_ac_up(rules, phrase, ac, dealt):
    assert points(rules, phrase, f"{ac - 1} to hit, 12 slashing") == 0
    assert points(rules, phrase, f"{ac} to hit, 12 slashing") == dealt


@pytest.mark.parametrize(
    ("rules", "phrase"), [("alacrity", "idol, soak 5, si 60"), ("pf2", "idol, hardness 5, hp 60")]
)
def test_with_no_ac_it_hits(rules, phrase):
    assert points(rules, phrase, "3 to hit, 12 slashing") == 7


def test_ten_over_the_ac_asks_whether_a_total_is_doubled():
    assert points("pf2", TRAP, "29 to hit, 12 slashing") == 7
    with pytest.raises(InvalidInputError, match="doubled already") as asked:
        points("pf2", TRAP, "30 to hit, 12 slashing")
    assert [points("pf2", TRAP, offer.text) for offer in asked.value.offers] == [7, 19]


def test_ten_over_the_ac_doubles_dice():
    assert points("pf2", TRAP, "30 to hit, 1d1+11 slashing") == 19


def test_the_odds_of_a_miss_say_why_it_fails():
    fifth = game("5e")
    idol = fifth.target("idol, ac 17, hp 60")
    time = time_to_break(idol, [fifth.attack("12 to hit, 9")])
    assert not time.possible
    assert "The 12 misses AC 17" in time.why_never(idol)


@pytest.mark.parametrize("rules", ["5e", "pf1", "pf2"])
def test_a_bonus_before_damage_is_offered_as_the_attack_roll(rules):
    with pytest.raises(InvalidInputError) as refusal:
        game(rules).attack("+7 2d6+4 slashing")
    assert [each.text for each in refusal.value.offers] == ["+7 to hit, 2d6+4 slashing"]
