"""What each word and number of an Epic Path attack is taken for."""

import pytest

import sunderkit

GAME = sunderkit.game("epic-path")


def refusal(text):
    with pytest.raises(sunderkit.InvalidInputError) as refused:
        GAME.act(text)
    return refused.value


@pytest.mark.parametrize(
    ("said", "means"),
    [
        ("sunder with my longsword 38", "38 longsword"),
        ("Sunder 38 with my longsword", "38 longsword"),
        ("33 to sunder", "33"),
        ("I sunder it with my axe, 31", "31 axe"),
        ("sundering with an axe +12", "+12 axe"),
        ("sunder check 38", "38"),
        ("38 on the sunder", "38"),
    ],
)
def test_the_name_of_the_maneuver_gives_no_quality(said, means):
    assert GAME.attack(said) == GAME.attack(means)
    assert not GAME.attack(said).sunder


@pytest.mark.parametrize(
    "said",
    [
        "38 sunder",
        "sunder +15",
        "38 with sunder",
        "38 longsword, sunder",
        "sunder with my heavy pick 38",
        "38 to sunder with a sunder weapon",
    ],
)
def test_the_quality_is_kept(said):
    assert GAME.attack(said).sunder


@pytest.mark.parametrize(
    ("said", "means"),
    [
        ("3 catapults +30", "3x +30 catapult"),
        ("3 catapult +30", "3x +30 catapult"),
        ("12 heavy catapults, d20+30", "12x +30 heavy catapult"),
        ("3 siege weapons +30", "3x +30 siege"),
        ("2 axes +15", "2x +15 axe"),
        ("3 catapults, 2d6 siege damage", "3x 2d6 siege damage, catapult"),
        ("siege weapon +27", "+27 siege"),
        ("with my heavy pick +27", "+27 heavy pick"),
        ("37 +1 heavy pick", "37 heavy pick"),
        ("37 with my +1 heavy pick", "37 heavy pick"),
        ("+1 heavy pick 37", "37 heavy pick"),
        ("37 heavy pick (+1)", "37 heavy pick"),
        ("8 axe +2", "8 axe"),
        ("37+1 heavy pick", "38 heavy pick"),
        ("d20 +4 heavy pick", "+4 heavy pick"),
        ("1d6 siege damage + 2", "1d6+2 siege damage"),
    ],
)
def test_only_a_sum_is_added_up(said, means):
    assert GAME.attack(said) == GAME.attack(means)


def test_a_hit_says_that_the_weapons_own_bonus_was_not_added(sunder):
    answer = sunder.prose('hit -r epic-path "iron-bound wood door" "37 +1 heavy pick"')
    assert "The weapon's +1 is taken to be in the total already." in answer


@pytest.mark.parametrize(
    ("said", "first_offer", "former_reading"),
    [
        ("2 siege", "2 siege damage", "2 total, siege"),
        ("9 catapult", "9 siege damage", "9 total, catapult, siege"),
        ("2d6 siege, every 1h", "2d6 siege damage, every 1h", "2d6 slashing, siege, every 1h"),
        ("2x 2 siege then +9", "2x 2 siege damage then +9", "2x 2 total, siege then +9"),
        ("15 catapult +30", "15 catapult", "45, catapult, siege"),
        ("catapults 13 +40", "catapults 13", "53, catapult, siege"),
        ("2 +1 ballistas +30", "2 ballistas +30", "2x +31, ballista, siege"),
        ("+15 +1 heavy pick", "+15 heavy pick", "+16, heavy pick, sunder"),
    ],
)
def test_a_number_with_two_meanings_is_asked_about(said, first_offer, former_reading):
    asked = refusal(said)
    assert asked.offers[0].text == first_offer
    assert asked.former_reading == former_reading
    attack = GAME.attack(former_reading)
    assert GAME.attack(attack.phrase) == attack


def test_a_siege_total_of_ten_is_a_check():
    assert GAME.attack("10 siege").form == "total"


def test_a_low_number_is_siege_damage_for_one_who_deals_that():
    usual = GAME.attack("2d6 siege damage, catapult")
    called = usual.called_out(GAME.attack("3 catapult", by=usual), None)
    assert (called.form, called.dice.constant) == ("points", 3)


@pytest.mark.parametrize(
    "said", ["+10 siege + 1d6 siege damage", "28 sunder + 2 points", "+10 + 1d6 siege damage"]
)
def test_a_check_is_not_added_to_siege_damage(said):
    assert "cannot do both" in str(refusal(said))


def test_no_error_offers_a_check_plus_siege_damage():
    assert not refusal("+10 siege and 1d6 siege damage").offers


@pytest.mark.parametrize(
    ("said", "mention"),
    [
        ("2 trebuchets and 3 catapults +45", "each sort"),
        ("2 trebuchets, 3 catapults +45", "each sort"),
        ("2 trebuchets + 3 catapults +45", "each sort"),
        ("trebuchet and 2 catapults +45", "each sort"),
        ("12 catapults", "the bonus of those weapons"),
    ],
)
def test_a_count_of_weapons_never_joins_a_check(said, mention):
    asked = refusal(said)
    assert mention in str(asked)
    assert GAME.attack(asked.former_reading)
