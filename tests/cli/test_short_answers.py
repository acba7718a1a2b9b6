"""What a short answer keeps, and what it leaves to --explain."""

import re
import tomllib
from pathlib import Path

import pytest

import sunderkit
from sunderkit.cli.scene import scene_command

DOOR = '"strong wooden door"'
WORDINGS = sorted(Path(sunderkit.__file__).parent.rglob("wording.toml"))


@pytest.mark.parametrize(
    ("command", "detail"),
    [
        (f"show -r alacrity {DOOR}", "Catalogue: Soak 5, SI 25."),
        (f"show -r alacrity {DOOR}", "Wood is vulnerable to fire."),
        ("show -r alacrity wardrobe", "By the tables"),
        ("show -r 5e statue", "To change that"),
        ('show -r 5e "huge statue"', 'Add "N sections"'),
        ('show -r epic-path "brass shield"', "If someone wears or wields it"),
        ('hit -r epic-path "brass shield" "30 sunder"', "If someone wears or wields it"),
        ('hit -r pf1 "idol, hardness 3, hp 9" 4', 'add "made of"'),
        (f'hit -r alacrity {DOOR} "14 slashing"', "Hit: 14 slashing"),
        (f'odds -r alacrity {DOOR} "2d10 slashing"', "round 5"),
        (f'odds -r alacrity {DOOR} "2d10 slashing" --within 1', "round 5"),
        (f'odds -r alacrity {DOOR} "14 slashing"', "It takes exactly"),
        (f'compare -r alacrity {DOOR} --by "2d10 slashing"', "a swing on average"),
    ],
)
def test_a_detail_is_left_to_explain(sunder, command, detail):
    assert detail not in sunder.prose(command)
    assert detail in sunder.prose(f"{command} --explain")


@pytest.mark.parametrize("rules", sunderkit.RULES)
@pytest.mark.parametrize(
    "command",
    [
        "show {}",
        "hit {} 30",
        "odds {} 30",
        "compare {} --by 30",
        "tune {} 30 --within 2 --chance 5",
    ],
)
def test_an_estimate_and_an_unused_word_stay(sunder, rules, command):
    said = sunder.prose(command.format('"ornate oak wardrobe"') + f" -r {rules}")
    assert "An estimate, as a Large" in said
    assert '"ornate" changed nothing' in said


@pytest.mark.parametrize(
    ("command", "kept"),
    [
        ('hit -r epic-path "brass shield" "30 sunder"', "Taken as unattended."),
        ('hit -r pf1 "idol, hardness 3, hp 9" 4', "Assumed: no particular substance"),
        ('show -r epic-path "brick wall"', "for each 5 ft"),
        ('show -r epic-path "large solid iron door"', "Catalogue, solid iron door: DC 45"),
        (f'odds -r alacrity {DOOR} "2d10 slashing" --within 4', "< time is up"),
    ],
)
def test_assumptions_and_arithmetic_stay(sunder, command, kept):
    assert kept in sunder.prose(command)


@pytest.mark.parametrize(
    ("command", "ruling", "decisive", "idle"),
    [
        (f"hit -r alacrity {DOOR}", "Soak comes", '"6 slashing + 4 fire"', '"6 slashing + 4 acid"'),
        (
            f"odds -r alacrity {DOOR}",
            "Soak comes",
            '"d10 acid + d10 fire"',
            '"d10 acid + d10 cold"',
        ),
        (f"hit -r alacrity {DOOR}", "Force damage", '"9 force"', '"9 force + 6 slashing"'),
        ('hit -r alacrity "thin stone wall"', "Stone takes", '"20 maul"', '"90 maul"'),
        ('hit -r alacrity "thin stone wall"', "Halves round", '"21 slashing"', '"201 slashing"'),
        (f"hit -r pf1 {DOOR}", "Each type", '"9 slashing + 6 fire"', '"2 slashing + 2 fire"'),
        ("hit -r 5e keelboat", "The threshold", '"6 slashing + 6 fire"', '"11 slashing + 12 fire"'),
        ("odds -r 5e keelboat", "The threshold", '"2d6 siege"', '"2d6+10 siege"'),
        ("show -r pf1", "A typed", '"+1 longsword, hp 9"', '"locked iron door, hp 9"'),
        ("show -r pf2", "With other Hit", '"wooden door, hp 30"', '"wooden door, hp 41"'),
        (
            "show -r epic-path",
            "Reinforcing",
            '"sturdy wood door reinforced with adamantine"',
            '"sturdy wood door reinforced with steel"',
        ),
    ],
)
def test_a_ruling_is_named_only_if_it_changed_the_result(sunder, command, ruling, decisive, idle):
    assert f"Ruling: {ruling}" in sunder.prose(f"{command} {decisive}")
    assert f"Ruling: {ruling}" not in sunder.prose(f"{command} {idle}")
    assert f"Ruling: {ruling}" in sunder.prose(f"{command} {idle} --explain")
    assert ruling in sunder(f"{command} {idle} --json")


def test_a_scene_keeps_the_full_working_of_a_short_answer(sunder):
    sunder("scene new Night -r alacrity")
    assert 'add "made of"' not in sunder.prose('scene add "idol, soak 5, si 90"')
    assert 'add "made of"' in sunder.prose("scene show --explain")
    hit = 'scene hit idol "9 slashing + 8 acid"'
    for command in (hit, "scene log"):
        short, full = sunder(command), sunder(f"{command} --explain")
        assert "9 slashing + 8 acid - Soak 5 = 12" in short
        for detail in ("Read as:", "Ruling: Soak comes off"):
            assert detail in full
            assert detail not in short


def test_scene_help_lists_each_command_once_with_a_first_night_on_top(sunder):
    sections = sunder("scene --help").partition("For a first night:")[2]
    listed = re.findall(r"^  ([a-z]+)  ", sections, re.M)
    assert listed[:4] == ["new", "add", "attacker", "hit"]
    assert sorted(listed) == sorted(scene_command.commands)


@pytest.mark.parametrize("path", WORDINGS, ids=lambda path: path.parent.name)
def test_each_brief_form_is_of_a_line_or_a_ruling(path):
    tables = tomllib.loads(path.read_text("utf-8"))
    assert set(tables.get("brief", ())) <= set(tables["lines"])
    assert set(tables.get("brief-rulings", ())) <= set(tables.get("rulings", ()))
