"""Hits and tries in a scene, as players say them."""

import shlex

import pytest

PARTY = """
name = "Keep"
rules = "pf1"

[party.Bron]
Skullsplitter = "+9 to hit, 1d12+40 greataxe, adamantine"

[party.Kessa]
picks = "pick +7"
"""


@pytest.fixture
def vault(sunder):
    """Starts a scene with a door, Bron with an axe and Kessa with picks, in a given game."""

    def start(rules):
        sunder(f"scene new Vault -r {rules}")
        door = {"5e": "ac 15, hp 200", "pf1": "hardness 5, hp 200"}[rules]
        sunder(f"scene add 'door, {door}, pick dc 15' --name Door")
        sunder("scene attacker Bron '+7 to hit, 1d12+40 greataxe, adamantine' --on door")
        sunder("scene attacker Kessa 'pick +7' --on door")

    return start


@pytest.fixture
def keep(sunder, tmp_path):
    path = tmp_path / "keep.toml"
    path.write_text(PARTY)
    sunder(["campaign", "import", str(path)])


def hit(said, by=""):
    return f"scene hit door {shlex.quote(said)} {by and f'--by {by}'}"


def damage(sunder):
    return 200 - sunder.json("scene show")["objects"][0]["remaining"]


@pytest.mark.parametrize("rules", ["5e", "pf1"])
@pytest.mark.parametrize(
    "said", ["does an 18 hit?", "nat 20", "1d20+5 = 18", "18 to hit with my axe", "dirty 20"]
)
def test_a_roll_alone_that_hits_rolls_the_attackers_own_damage(sunder, vault, rules, said):
    vault(rules)
    assert "1d12+40" in sunder(hit(said, "bron"))
    assert damage(sunder) > 40


@pytest.mark.parametrize("said", ["does a 12 hit?", "I rolled a 7 to hit", "missed"])
def test_a_miss_does_no_harm_and_uses_the_swing(sunder, vault, said):
    vault("5e")
    sunder(hit(said, "bron"))
    assert damage(sunder) == 0
    assert sunder.json("scene show")["attackers"][0]["swings_left"] == 0


@pytest.mark.parametrize("said", ["14", "I got a 14", "17 with her picks", "Kessa got a 14"])
def test_a_lock_pickers_total_is_no_damage(sunder, vault, said):
    vault("5e")
    assert "may be their check" in sunder.refusal(hit(said, "kessa"))
    assert damage(sunder) == 0


@pytest.mark.parametrize("said", ["14 damage", "14 with her dagger", "14 force"])
def test_a_lock_picker_can_still_hit(sunder, vault, said):
    vault("5e")
    sunder(hit(said, "kessa"))
    assert damage(sunder) == 14


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        ("'I got a 14' --by kessa", "holds"),
        ("'17 with her picks' --by kessa", "is open"),
        ("'Kessa rolled a 15'", "is open"),
        ("'1d20+7 = 19' --by kessa", "is open"),
    ],
)
def test_a_total_among_talk_is_a_try(sunder, vault, arguments, result):
    vault("5e")
    assert f"Kessa tries: Door {result}" in sunder(f"scene try door {arguments}")


def test_a_hit_that_names_an_attacker_is_theirs(sunder, vault):
    vault("pf1")
    answer = sunder.prose(hit("Bron hits with his dwarven greataxe for 14"))
    assert "Counted for Bron" in answer
    assert 'Set aside: "dwarven"' in answer
    assert damage(sunder) == 14  # The adamantine ignores the hardness.
    assert 'Set aside: "dwarven"' in sunder.prose("scene log")


def test_a_hit_that_names_another_attacker_is_asked_about(sunder, vault):
    vault("pf1")
    assert "Kessa is chosen" in sunder.refusal(hit("Bron hits for 14 slashing", "kessa"))
    assert "Bron and Kessa" in sunder.refusal(hit("Bron and Kessa hit for 14"))


def test_a_stranger_is_listed_as_set_aside(sunder, vault):
    vault("pf1")
    assert 'Set aside: "Ulla"' in sunder(hit("Ulla hits for 14"))


def test_a_word_of_the_game_names_no_attacker(sunder, vault):
    vault("5e")
    sunder("scene attacker Greataxe 1d4")
    assert "Bron swings" in sunder(hit("14 greataxe", "bron"))


def test_a_helper_is_not_the_one_who_tries(sunder, vault):
    vault("5e")
    answer = sunder("scene try door 'pick +7, Bron helps' --by kessa")
    assert "Kessa tries" in answer
    assert "2d20" in answer


def test_a_members_entry_is_found_by_both_names(sunder, keep):
    answer = sunder.prose("hit -r keep 'iron door' 'Bron hits with Skullsplitter for 14'")
    assert "adamantine" in answer
    assert "Set aside" not in answer


@pytest.mark.parametrize(
    "said", ["Bron hits with Skullsplitter for 41", "Bron got 18 to hit with Skullsplitter"]
)
def test_a_members_entry_is_theirs_in_a_scene(sunder, keep, said):
    sunder("scene new Vault -r keep")
    sunder("scene add 'door, hardness 5, hp 200' --name Door")
    assert "Bron swings" in sunder(hit(said))
    assert damage(sunder) > 40


def test_a_melee_weapon_is_thrown_but_not_shot(sunder, vault):
    vault("pf1")
    assert "does not shoot" in sunder.refusal(hit("shoots it for 14", "bron"))
    assert "longbow, ranged" in sunder(hit("shoots it for 14 with a longbow", "bron"))
    assert "greataxe, ranged" in sunder(hit("throws it for 14", "bron"))


def test_a_called_roll_is_no_usual_attack(sunder, vault):
    vault("5e")
    assert "Give the bonus" in sunder.refusal("scene attacker Ulla '17 to hit, 11 slashing'")
