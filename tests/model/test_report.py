"""Short and full answers. Printing a value gives the lines that the command would."""

from random import Random
from textwrap import indent

import pytest

import sunderkit
from sunderkit.odds.report import explain

GAME = sunderkit.game("alacrity")
DOOR = "strong wooden door"


@pytest.fixture(autouse=True)
def wide_terminal(monkeypatch):
    """The command wraps its lines to the terminal, and `print` does not."""
    monkeypatch.setenv("COLUMNS", "1000")


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_a_target_prints_as_show_does(sunder, rules):
    target = sunderkit.game(rules).target("old oak door")
    assert f"{target}\n" == sunder(["show", "-r", rules, "old oak door"])
    assert f"{explain(target)}\n" == sunder(["show", "-r", rules, "old oak door", "--explain"])


def test_an_attack_prints_as_compare_names_it(sunder):
    attack = GAME.attack("2x 2d10 axe")
    assert f"  By {attack}\n" in sunder(["compare", "-r", "alacrity", DOOR, "--by", "2x 2d10 axe"])


def test_a_strike_prints_as_its_part_of_hit(sunder):
    (strike,) = sunderkit.hit(GAME.target(DOOR), [GAME.attack("14 slashing")], Random(1))
    assert str(strike) == "14 slashing - Soak 5 = 9    SI 25 → 16"
    assert explain(strike) == f"Hit: 14 slashing\n  {strike}"
    assert indent(str(strike), "  ") in sunder(["hit", "-r", "alacrity", DOOR, "14 slashing"])


@pytest.mark.parametrize("attack", ["2d10 slashing", "14 slashing", "1 slashing"])
def test_odds_print_as_the_command_does(sunder, attack):
    odds = sunderkit.assess(
        GAME.target(DOOR), [GAME.attack(attack)], within=4, ways=[GAME.way("pick 60%")]
    )
    command = ["odds", "-r", "alacrity", DOOR, attack, "--within", "4", "--or", "pick 60%"]
    assert f"{odds}\n" == sunder(command)
    assert f"{explain(odds)}\n" == sunder([*command, "--explain"])


def test_a_tuning_prints_as_tune_does(sunder):
    tuning = sunderkit.tune(GAME.target(DOOR), [GAME.attack("2d10")], within=4, chance=70)
    command = ["tune", "-r", "alacrity", DOOR, "2d10", "--within", "4", "--chance", "70"]
    assert f"{tuning}\n" == sunder(command)
    assert f"{explain(tuning)}\n" == sunder([*command, "--explain"])


def test_only_an_answer_can_be_explained():
    with pytest.raises(sunderkit.InvalidInputError):
        explain(DOOR)
