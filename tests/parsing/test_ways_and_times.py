"""Ways, repairs and times as a GM types them, read rightly or refused."""

import pytest

import sunderkit
from sunderkit.model.ways import Way


@pytest.mark.parametrize("rules", sunderkit.RULES)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("repair 25%, every 1h", "not a chance or a DC"),
        ("repair +8 dc 15", "not a chance or a DC"),
        ("mending 40%", "not a chance or a DC"),
        ("axe 60%", "word for an attack"),
        ("hit 60%", "word for an attack"),
        ("Attack +5 dc 15", "word for an attack"),
    ],
)
def test_a_repair_or_a_swing_is_never_a_way_in(rules, text, cause):
    with pytest.raises(sunderkit.SunderError, match=cause):
        sunderkit.game(rules).act(text)


@pytest.mark.parametrize("rules", sunderkit.RULES)
@pytest.mark.parametrize("text", ["pick 60%", "force 40%", "climb +7 dc 20", "knock 100%"])
def test_other_names_are_ways_in(rules, text):
    assert isinstance(sunderkit.game(rules).act(text), Way)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("repair 10 a day", "repair 10, every 1d"),
        ("Repair 2d6 per Hour", "repair 2d6, every 1h"),
        ("2d6 slashing, once a minute", "2d6 slashing, every 1min"),
        ("2d6 slashing every half an hour", "2d6 slashing, every 30min"),
    ],
)
def test_a_pace_in_ordinary_words(text, same):
    game = sunderkit.game("pf1")
    assert game.act(text) == game.act(same)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("3 days Relief", "Relief: 3 days left"),
        ("1 day 9 Hours Relief", "Relief: 1 day 9 hours left"),
        ("3 rounds Guards arrive", "Guards arrive: 3 rounds left"),
        ('4 "Day watch"', "Day watch: 4 rounds left"),
        ("4 Daylight", "Daylight: 4 rounds left"),
    ],
)
def test_a_deadline_needs_no_quotes(sunder, typed, said):
    sunder("scene new Night -r pf1")
    assert sunder(f"scene deadline {typed}").startswith(said)


def test_a_total_is_one_that_the_dice_can_show(sunder):
    sunder("scene new Night -r alacrity")
    sunder('scene add "strong wooden door" --name Door')
    sunder('scene attacker Mira "pick 60%" --on door')
    sunder('scene attacker Bron "force, strength 10, difficulty 12" --on door')
    assert "100: failure" in sunder("scene try door 00 --by mira")
    assert "cannot come to 1" in sunder.refusal("scene try door 1 --by bron")
    assert "cannot come to 101" in sunder.refusal("scene try door 101 --by mira")


def test_a_bare_number_from_someone_with_no_attack_is_not_damage(sunder):
    sunder("scene new Night -r alacrity")
    sunder('scene add "strong wooden door" --name Door')
    sunder('scene attacker Masons "repair 3" --on door')
    assert "scene repair" in sunder.refusal("scene hit door 12 --by masons")
    assert "loses 7 SI" in sunder('scene hit door "12 slashing" --by masons')


@pytest.mark.parametrize(
    ("phrase", "way", "assumed"),
    [
        ("strong wooden door, iron bar, good lock", "pick +9", "bar can be slipped"),
        ("masonry wall, 3 sections", "force +20", "every section at once"),
    ],
)
def test_a_try_says_what_it_assumes(sunder, phrase, way, assumed):
    assert assumed in sunder.prose(f'odds -r pf1 "{phrase}" "{way}"')


def test_the_party_says_when_a_pick_wants_a_dc(sunder):
    sunder("campaign new Coast -r pf1")
    sunder('campaign set Coast party Mira.dagger "1d4+1 piercing"')
    sunder('campaign set Coast party Mira.picks "pick +9"')
    assert "has no DC" in sunder.prose('odds -r Coast "wooden portcullis"')
    assert "has no DC" not in sunder.prose('odds -r Coast "masonry wall"')
    with_dc = 'odds -r Coast "wooden portcullis, pick dc 15"'
    assert "Mira uses picks" in sunder.prose(with_dc)
