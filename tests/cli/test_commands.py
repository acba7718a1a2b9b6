import os
import re
import subprocess
import sys

import pytest

import sunderkit
from sunderkit.text import percent

DOOR = '-r alacrity "strong wooden door"'


def process(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, capture_output=True, check=True
    )


def test_the_game_comes_from_the_option_then_the_environment(sunder):
    assert all(rules in sunder.refusal("show rope") for rules in sunderkit.RULES)
    assert "DC 12" in sunder("show rope", env={"SUNDER_RULES": "epic-path"})
    assert "Soak 0" in sunder("show rope -r Alacrity", env={"SUNDER_RULES": "epic-path"})


def test_list_without_a_game_shows_them_all(sunder):
    assert {each["rules"] for each in sunder.json("list")} == set(sunderkit.RULES)


def test_list_gives_the_modifiers_only_without_words(sunder):
    assert "paramount alloy" in sunder.prose("list -r epic-path")
    assert "paramount alloy" not in sunder.prose("list -r epic-path door")
    assert "portcullis" in sunder("list -r epic-path portculis")


def test_a_negative_bonus_is_an_attack_but_a_mistyped_option_is_not(sunder):
    assert sunder.json('odds -r epic-path rope "-2 sunder" -1')["possible"]
    assert "--within" in sunder.refusal("odds -r epic-path rope +2 --witin 4")


def test_a_seed_repeats_the_dice(sunder):
    rolls = [sunder(f"hit {DOOR} 8d10 --seed {seed}") for seed in (-3, -3, 4)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_stakes_come_in_their_fixed_order(sunder):
    odds = sunder.json(f"odds {DOOR} 4d10 --stake plot --stake Resources --within 3")
    assert odds["reasons"] == ["time", "resources", "plot"]


@pytest.mark.parametrize(
    ("options", "rounds"),
    [("--within 45s", 4), ("--within '1 minute'", 6), ("--within 1.5h --pace 20min", 4)],
)
def test_a_time_limit_is_the_whole_rounds_that_fit(sunder, options, rounds):
    assert sunder.json(f"odds {DOOR} 4d10 {options}")["within"] == rounds


@pytest.mark.parametrize(
    ("options", "mention"),
    [
        ("--within 0", "from 1"),
        ("--within 10000001", "10,000,000"),
        ("--within 2.5", "whole rounds"),
        ("--within 5s", "less than one round"),
        ("--pace 10", "min"),
        ("--pace 0s", "above zero"),
        ("--stake plto", '"plot"'),
        ("--or pick", "pick 60%"),
        ("--or 'pick 101%'", "100"),
        ("'20x 4'", "21 swings"),
    ],
)
def test_a_bad_option_is_refused_with_the_cause(sunder, options, mention):
    assert mention in sunder.refusal(f"odds {DOOR} 4d10 {options}")


def test_users_text_is_not_markup(sunder):
    assert "[fire] :door: [/]" in sunder('show -r alacrity "[fire] :door: [/], soak 1, si 2"')
    assert "[/]" in sunder.refusal('show -r alacrity "[/]"')
    assert "\x1b" not in sunder.refusal(["show", "-r", "alacrity", "\x1b[2Jorb, soak 1, si 2"])


@pytest.mark.parametrize(
    "command",
    [
        "list",
        "list -r epic-path",
        f"odds {DOOR} 2d10 --within 4 --or 'force, strength 10, difficulty 12'",
        "compare -r epic-path --by '+25 sunder' --within 4",
        *(f"{name} --help" for name in ("list", "show", "hit", "odds", "compare", "tune")),
    ],
)
def test_output_fits_80_columns_and_is_plain_when_piped(sunder, command):
    output = sunder(command)
    assert max(map(len, output.splitlines())) <= 80
    assert "\x1b" not in output


def test_no_color_takes_the_colour_from_a_terminal():
    command = ("-m", "sunderkit", "odds", "-r", "alacrity", "rope", "1d4")
    colour = re.compile(rb"\x1b\[(?:\d+;)*3\dm")
    assert colour.search(process(*command, FORCE_COLOR="1", TERM="xterm").stdout)
    assert b"\x1b" not in process(*command, FORCE_COLOR="1", TERM="xterm", NO_COLOR="1").stdout


def test_a_terminal_without_unicode_gets_ascii():
    command = ("-m", "sunderkit", "hit", "-r", "alacrity", "門, soak 0, si 5", "2")
    assert b"SI 5 -> 3" in process(*command, PYTHONIOENCODING="ascii").stdout


def test_show_loads_neither_numpy_nor_another_game():
    script = (
        "import sys; from sunderkit.cli import main;"
        "main(['show', '-r', 'alacrity', 'rope'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = process("-c", script).stdout.decode().split()
    assert "numpy" not in loaded
    games = {name.split(".")[2] for name in loaded if name.startswith("sunderkit.games.")}
    assert games == {"alacrity"}


def test_completion_offers_the_catalogue(sunder):
    assert "_SUNDER_COMPLETE" in sunder("completion zsh")
    asked = {
        "_SUNDER_COMPLETE": "bash_complete",
        "COMP_WORDS": "sunder show -r epic-path port",
        "COMP_CWORD": "4",
    }
    assert sunder("", env=asked).split()[:2] == ["plain,portcullis", "plain,porthole"]


def test_version(sunder):
    assert sunderkit.__version__ in sunder("--version")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1e-300, "<0.1%"),
        (0.004, "0.4%"),
        (0.996, "99.6%"),
        (0.9999, ">99.9%"),
        (1, "100%"),
    ],
)
def test_only_a_certainty_is_printed_as_100_percent(chance, shown):
    assert percent(chance) == shown


def test_lost_quotes_do_not_pass_for_several_attacks(sunder):
    assert '"2d10+3"' in sunder.refusal(f"odds {DOOR} 2d10 +3")
    assert "quotes" in sunder.refusal(f"hit {DOOR} 14 slashing")


def test_tune_says_why_nothing_will_do(sunder):
    answer = sunder.prose("tune -r epic-path portcullis +40 --within 3 --chance 50")
    assert "needs a Sunder weapon" in answer
