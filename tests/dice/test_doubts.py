"""Sound arithmetic that a player may mean otherwise: "12/9/14" and "1d8+4 +7"."""

import pytest

import sunderkit
from sunderkit import SunderError
from sunderkit.dice import parse

every_game = pytest.mark.parametrize("rules", ["alacrity", "epic-path", "5e", "pf1", "pf2"])


def refusal(rules, text):
    with pytest.raises(SunderError) as raised:
        sunderkit.game(rules).act(text)
    return raised.value


def as_it_formerly_read(game, text):
    for _ in range(5):
        try:
            return game.act(text)
        except SunderError as error:
            text = error.former_reading
    pytest.fail(f"{text} is still asked about")


@every_game
@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("120/3/4", "10"),
        ("24 / 2 slashing", "12 slashing"),
        ("24 fire/2 fire", "12 fire"),
        ("24/2 longsword", "12 longsword"),
        ("1d8+4 +7", "1d8+11"),
        ("1d8 - 1 +7", "1d8+6"),
        ("1d8+4 slashing +7", "1d8+11 slashing"),
        ("longsword 1d8+4 +7", "1d8+11 longsword"),
        ("2x 1d8+4 +7", "2x 1d8+11"),
        ("1d6 then 24/2 then 1d8+4 +7, every 10min", "1d6 then 12 then 1d8+11, every 10min"),
    ],
)
def test_it_is_asked_about_and_its_former_reading_is_kept(rules, text, meaning):
    game = sunderkit.game(rules)
    assert refusal(rules, text).offers
    assert as_it_formerly_read(game, text) == game.act(meaning)


@every_game
@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("(24)/2", "12"),
        ("14*3/2", "21"),
        ("14 fire/2", "7 fire"),
        ("3d10/2/2", "(3d10)/2/2"),
        ("2d6 + 4 + 7", "2d6+11"),
        ("1d8+4+7", "1d8+11"),
        ("1d8 +4 +7", "1d8+11"),
        ("1d8 +7", "1d8+7"),
        ("1d8+4 -1", "1d8+3"),
        ("1d8+4 +7 slashing", "1d8+11 slashing"),
        ("1d8+4 +7 +1d6", "1d8+1d6+11"),
        ("1d20+5 +2", "1d20+7"),
        ("1d20+5 +1d4", "1d20+1d4+5"),
        ("repair 10/2", "repair 5"),
        ("repair 1d8+4 +7", "repair 1d8+11"),
    ],
)
def test_text_with_one_sensible_reading_is_answered(rules, text, meaning):
    game = sunderkit.game(rules)
    assert game.act(text) == game.act(meaning)


@every_game
def test_a_slash_offers_separate_hits_and_the_division(rules):
    offers = [each.text for each in refusal(rules, "12/9 slashing").offers]
    assert offers == ["12 slashing then 9 slashing", "(12)/9 slashing"]


@every_game
@pytest.mark.parametrize("text", ["4/0", "12/9/0"])
def test_division_by_zero_keeps_its_message(rules, text):
    assert "divided by zero" in str(refusal(rules, text))


def test_a_last_bonus_is_offered_as_the_attack_roll_unless_there_is_one():
    offers = [each.text for each in refusal("5e", "1d8+4 +7").offers]
    assert offers == ["1d8+4 + 7", "1d8+4 +7 to hit", "1d8+4"]
    game = sunderkit.game("5e")
    assert game.act("+5 to hit, 1d8+4 +7") == game.act("+5 to hit, 1d8+11")


def test_a_half_pasted_attack_keeps_its_former_reading():
    game = sunderkit.game("5e")
    assert as_it_formerly_read(game, "reach 5 ft., 1d8+4 +7") == game.act("1d8+11")


def test_a_plain_roll_is_only_arithmetic():
    assert parse("24/2 + 1d8+4 +7") == parse("1d8+23")
