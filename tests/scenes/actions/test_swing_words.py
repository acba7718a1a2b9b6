"""Attack words that hold for one swing."""

from random import Random

import pytest

from sunderkit import InvalidInputError, game
from sunderkit.scenes import Add, Hit, SetAttacker


@pytest.fixture
def hit(store):
    def swing(rules, usual, typed=None, **options):
        wall = Add(game(rules).examples.objects[2], "Wall")
        scene = store.new("Siege", rules, actions=[wall, SetAttacker("Bron", usual)])
        return store.do(scene.id, Hit("Wall", typed, "Bron", **options), rng=Random(1))

    return swing


def read(outcome):
    return [blow.strike.attack for blow in outcome.entry.blows]


@pytest.mark.parametrize(
    ("rules", "usual", "typed", "words", "expected"),
    [
        ("5e", "+7 to hit, 1d8 slashing", None, "Advantage", "+7 to hit, 1d8 slashing, advantage"),
        ("5e", "+7 to hit, 1d8+3 + 1d6 fire", None, "cold", "+7 to hit, 1d8+3 cold + 1d6 fire"),
        ("5e", "+7 to hit, 1d8 slashing", "6", "siege", "6 slashing, siege"),
        ("pf1", "1d8 piercing", None, "ranged adamantine", "1d8 piercing, ranged, adamantine"),
        ("pf1", "1d8 piercing", "12", "ranged", "12 piercing, ranged"),
        ("pf1", "1d8 slashing, adamantine", "13", "fire", "13 fire"),
        ("alacrity", "2d10", None, "fire, 60% to hit", "2d10 fire, 60% to hit"),
        ("epic-path", "+30 sunder large", None, "huge, take 10", "+30 sunder huge take 10"),
        ("epic-path", "+30 siege", "41", "area 10 ft, nat 20", "41 siege area 10 ft nat 20"),
        ("epic-path", "+30 sunder", "3", "siege damage", "3 siege damage"),
    ],
)
def test_words_read_as_if_typed(hit, rules, usual, typed, words, expected):
    outcome = hit(rules, usual, typed, words=words)
    assert read(outcome) == [game(rules).attack(expected).reading]
    assert "Set aside" not in str(outcome.entry.lines)
    assert outcome.scene.attacker("Bron").attack == game(rules).attack(usual)


@pytest.mark.parametrize(
    ("rules", "usual", "typed", "words"),
    [
        ("5e", "+7 to hit, 1d8 slashing", "6", "advantage"),
        ("5e", "+7 to hit, 1d8 slashing", "6 slashing", "fire"),
        ("epic-path", "+30 sunder", "41", "take 10"),
        ("epic-path", "+30 sunder", None, "siege damage"),
    ],
)
def test_a_word_that_cannot_matter_is_named(hit, rules, usual, typed, words):
    assert (
        f"Set aside, as no use to this swing: {words}."
        in hit(rules, usual, typed, words=words).entry.lines
    )


@pytest.mark.parametrize("words", ["rnaged", "fire cold", "+ 5", "fire + 2 cold", "d6 fire"])
def test_other_words_are_refused(hit, words):
    with pytest.raises(InvalidInputError, match="not an attack word"):
        hit("pf1", "1d8", words=words)


def test_only_the_first_swing_has_them(hit):
    outcome = hit("pf1", "3x 1d8", words="ranged")
    assert read(outcome) == ["1d8 damage, ranged", "1d8 damage", "1d8 damage"]
    assert [line for line in outcome.entry.working if "Read as" in line] == [
        "Read as: 1d8 damage, ranged",
        "Read as: 1d8 damage",
    ]


@pytest.mark.parametrize(("swings", "left"), [(1, 2), (2, 1), (5, 0)])
def test_just_so_many_swings(hit, swings, left):
    outcome = hit("pf1", "3x 1d8", swings=swings)
    assert (len(read(outcome)), outcome.scene.attacker("Bron").swings_left(1)) == (3 - left, left)
