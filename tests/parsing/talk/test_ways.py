"""Ways in as players say them."""

import re

import pytest

from sunderkit import InvalidInputError, game, time_to_break


@pytest.mark.parametrize(
    ("rules", "said", "phrase"),
    [
        ("5e", "puts her shoulder into it, +4 str", "force +4"),
        ("5e", "kick the door in, +5", "force +5"),
        ("5e", "+9 with thieves' tools", "pick +9"),
        ("5e", "athletics +15 to lift", "lift +15"),
        ("5e", "str +3, no crowbar", "force +3"),
        ("5e", "dex +5 thieves tools dc 20", "pick +5, dc 20"),
        ("5e", "tools +5, bardic inspiration d8", "pick +1d8+5"),
        ("pf1", "forces the large door +5", "force +5"),
        ("pf2", "athletics +12, force open, dc 22", "force +12, dc 22"),
        ("pf2", "tries the lock plus twelve, needs 3 successes", "pick +12, 3 successes"),
        ("alacrity", "tries to pick it, skill sixty percent", "pick 60%"),
        ("alacrity", "Ulla rams it, str 14, difficulty is 9", "force, strength 14, difficulty 9"),
        ("epic-path", "Ulla is picking it, +12", "lockpick +12"),
    ],
)
def test_a_spoken_way_reads_as_its_strict_phrase(rules, said, phrase):
    way = game(rules).act(said)
    assert way.phrase == phrase
    assert game(rules).act(phrase).goal == way.goal != ""


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("5e", "smashes the lock for 12"),
        ("5e", "breaks it down with 14 bludgeoning"),
        ("pf2", "pick 14 piercing"),
        ("epic-path", "shoulder it +12"),
    ],
)
def test_a_hit_that_speaks_of_a_lock_or_a_shove_stays_a_hit(rules, said):
    assert game(rules).act(said) == game(rules).attack(said)


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("thievery or athletics +5", "picking and of forcing"),
        ("athletics +3, proficiency +2", "one bonus"),
        ("athletics +3, 2 successes", "Only picking"),
        ("thievery +3, halved", '"halved" may change'),
    ],
)
def test_a_spoken_way_with_two_readings_is_refused(said, cause):
    with pytest.raises(InvalidInputError, match=re.escape(cause)):
        game("pf2").act(said)


def test_a_name_of_the_gms_own_keeps_its_own_dc_and_goal():
    way = game("5e").act("bend the guard's ear +3 dc 12")
    assert (way.name, way.goal) == ("bend the guard's ear", "")


def test_a_word_that_is_set_aside_is_named():
    assert "rogue" in str(game("5e").act("the rogue has a go at the lock, +9"))


def test_successes_on_a_way_count_as_they_do_on_the_lock():
    pf2 = game("pf2")
    on_way = time_to_break(pf2.target("wooden door"), [pf2.act("thievery +13 dc 25, 4 successes")])
    on_lock = time_to_break(pf2.target("wooden door, 4 successes"), [pf2.act("pick +13 dc 25")])
    assert on_way.mean == on_lock.mean > 4


def test_an_effect_that_simply_opens_it_always_works():
    alacrity = game("alacrity")
    way = alacrity.act("Ulla casts knock on it")
    assert time_to_break(alacrity.target("iron door"), [way]).mean == 1
    assert alacrity.act(way.phrase).mark == way.mark
