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


@pytest.mark.parametrize("rules", ["5e", "pf1"])
@pytest.mark.parametrize(
    "said",
    [
        "Bron rolled a 16",
        "I got 16",
        "rolls sixteen",
        "got a 16 with my +1 greataxe",
        "9 then got 16",
    ],
)
def test_a_number_that_is_only_rolled_is_asked_about(sunder, vault, rules, said):
    vault(rules)
    refusal = sunder.refusal(hit(said, "bron"))
    assert "The 16 may be the attack roll" in refusal
    assert " to hit" in refusal
    assert damage(sunder) == 0


@pytest.mark.parametrize(
    "said", ["rolled 16 damage", "got 16 slashing", "rolled 2d10 and got 16", "hits for 16", "16"]
)
def test_a_number_with_a_sign_of_damage_is_damage(sunder, vault, said):
    vault("5e")
    sunder(hit(said, "bron"))
    assert damage(sunder) == 16


def test_with_no_bonus_to_hit_a_roll_is_damage_if_the_dice_can_give_it(sunder, vault):
    vault("5e")
    sunder("scene attacker Ulla '2d6+4 maul' --on door")
    assert "may be the attack roll" in sunder.refusal(hit("Ulla rolled a 17"))
    sunder(hit("Ulla rolled a 16"))
    assert damage(sunder) == 16


@pytest.fixture
def namesakes(sunder, vault):
    """The vault, with attackers whose names are also everyday words."""
    vault("5e")
    for name in ("Will", "Max", "Mark", "May"):
        sunder(f"scene attacker {name} '+5 to hit, 1d8+3 longsword' --on door")


@pytest.mark.parametrize(
    ("said", "who"),
    [
        ("Will hits for 6", "Will"),
        ("will swings for 6", "Will"),
        ("6 from Will", "Will"),
        ("Will: 20 to hit then 22 to hit", "Will"),
        ("Max hits for 6", "Max"),
        ("Mark hits for 6", "Mark"),
        ("Bron will hit for 6", "Bron"),
        ("Bron hits for 6 with hunter's mark", "Bron"),
        ("Bron's greataxe hits for 6", "Bron"),
        ("Will hits with Bron's greataxe for 6", "Will"),
    ],
)
def test_the_one_who_acts_is_found_among_everyday_words(sunder, namesakes, said, who):
    assert f"Counted for {who}" in sunder(hit(said))


@pytest.mark.parametrize(
    "said",
    [
        "I will hit for 6",
        "I may hit for 6",
        "Will a 19 hit?",
        "Will 19 hit?",
        "I borrow Will's longsword and hit for 6",
        "Ulla hits with Will's longsword for 6",
    ],
)
def test_a_verb_or_an_owner_is_not_the_one_who_acts(sunder, namesakes, said):
    assert "Bron swings" in sunder(hit(said, "bron"))


def test_an_everyday_name_is_checked_like_any_other(sunder, namesakes):
    assert "Bron is chosen" in sunder.refusal(hit("Will hits for 6", "bron"))
    assert "Bron and Will" in sunder.refusal(hit("Bron hits for 10 then Will hits for 6"))
    assert "may change the result" in sunder.refusal(hit("Max damage, 11", "max"))
    assert "Will tries" in sunder("scene try door 'Will tries the lock, 13'")


@pytest.fixture
def furnished(sunder, vault):
    """The vault, with more objects beside its door."""
    vault("5e")
    for name in ("Oak chest", "South door", "Lock", "Ballista"):
        sunder(f"scene add 'thing, ac 15, hp 50' --name '{name}'")


@pytest.mark.parametrize(
    ("said", "other"),
    [
        ("Bron smacks the chest for 13", "Oak chest"),
        ("13 to the big oak chest", "Oak chest"),
        ("hits the south door for 13", "South door"),
    ],
)
def test_a_hit_that_names_another_object_is_asked_about(sunder, furnished, said, other):
    assert f'names "{other}", but "Door" is chosen' in sunder.refusal(hit(said))
    assert damage(sunder) == 0


@pytest.mark.parametrize(
    "said",
    ["hits the door for 13", "hits the lock for 13", "13 ballista", "the ballista hits for 13"],
)
def test_its_own_name_a_part_or_a_weapon_is_no_other_object(sunder, furnished, said):
    sunder(hit(said))
    assert damage(sunder) == 13


def test_a_try_or_a_shot_at_several_is_checked_against_its_objects(sunder, furnished):
    assert "Oak chest" in sunder.refusal("scene try door 'Kessa tries the chest, 18'")
    sunder(hit("hits the chest for 13") + " --also 'oak chest'")
    assert damage(sunder) == 13


@pytest.fixture(params=["5e", "pf2"])
def hard_lock(sunder, request):
    sunder(f"scene new Vault -r {request.param}")
    sunder("scene add 'wooden door, pick dc 30' --name Door")
    sunder("scene attacker Kessa 'pick +7' --on door")


@pytest.mark.parametrize(
    ("said", "total", "note"),
    [
        ("9 plus 7", 16, '"9 plus 7" is 16'),
        ("I got 9 - 1", 8, '"9 - 1" is 8'),
        ("nat 20 + 7", 27, '"20 + 7" is 27'),
        ("nat 1, so 8", 8, ""),
        ("25, crit success", 25, 'set aside: "crit success"'),
    ],
)
def test_a_trys_total_may_be_a_sum_or_have_a_comment(sunder, hard_lock, said, total, note):
    answer = sunder.prose(f"scene try door '{said}' --by kessa")
    assert f"{total} against DC 30" in answer
    assert note in answer


@pytest.mark.parametrize("said", ["nat 20", "Kessa got a natural 1"])
def test_a_trys_die_alone_is_asked_about(sunder, hard_lock, said):
    assert "Give the total" in sunder.refusal(f"scene try door '{said}' --by kessa")


def test_a_called_ac_is_set_aside_for_the_objects_own(sunder, vault):
    vault("5e")
    assert 'Set aside: "AC 12"' in sunder(hit("14 hits AC 12, 8 slashing", "bron"))
    assert damage(sunder) == 0
    sunder(hit("22 vs AC 15, 8 slashing", "bron"))
    assert damage(sunder) == 8


@pytest.mark.parametrize("said", ["I hack at it for half an hour", "1d8 for 10 minutes"])
def test_a_length_of_time_is_sent_to_work(sunder, vault, said):
    vault("5e")
    assert "scene work" in sunder.refusal(hit(said, "bron"))


@pytest.mark.parametrize(
    "said", ["18 to hit, sneak attack 3d6", "3d6 sneak attack", "nat 20, smite 2d8"]
)
def test_a_features_dice_are_not_the_whole_damage(sunder, vault, said):
    vault("5e")
    assert "own damage is missing" in sunder.refusal(hit(said, "bron"))
