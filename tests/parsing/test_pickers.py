"""A picker shows what the text says, and changes just that."""

import pytest

import sunderkit
from sunderkit import SunderError
from sunderkit.parsing.pickers import (
    attack_pickers,
    object_pickers,
    pick_for_attack,
    pick_for_object,
)
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.vocabulary.word_types import Flag


def shown_for_object(game, text):
    return object_pickers(game, game.object_parser.attempt(text))


def shown_for_attack(game, text):
    return attack_pickers(game, ReadAttempt.of(game.read_act, text))


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_every_picker_shows_what_it_was_given_and_clears_it_again(rules):
    game = sunderkit.game(rules)
    for words, text, pick, shown in (
        (game.modifiers, game.examples.objects[1], pick_for_object, shown_for_object),
        (game.attack_words, "14", pick_for_attack, shown_for_attack),
    ):
        for word in words:
            value = "on" if isinstance(word, Flag) else word.values[0]
            picked = pick(game, text, word.id, value)
            assert shown(game, picked) == {word.id: value}, picked
            assert shown(game, pick(game, picked, word.id, "")) == {}


@pytest.mark.parametrize(
    ("rules", "text", "picks", "result"),
    [
        (
            "epic-path",
            "huge castle wall with ramparts",
            {"ramparts": "", "size": "large"},
            "large castle curtain wall",
        ),
        ("epic-path", "cage", {"dc": "30", "durability": "9"}, "cage door, dc 30, durability 9"),
        ("epic-path", "sturdy wood shutters", {"shutters": ""}, "sturdy wood door"),
        (
            "alacrity",
            "rope, si 9, 2 sections",
            {"si": "+4", "sections": "3"},
            "hempen rope, si +4, 3 sections",
        ),
        (
            "5e",
            "",
            {"substance": "stone", "size": "large", "build": "resilient"},
            "large resilient stone",
        ),
        (
            "5e",
            "Iron Maiden, ac 19, hp 9",
            {"threshold": "5"},
            "Iron Maiden, ac 19, hp 9, threshold 5",
        ),
    ],
)
def test_picks_rewrite_the_phrase(rules, text, picks, result):
    for picker, value in picks.items():
        text = pick_for_object(sunderkit.game(rules), text, picker, value)
    assert text == result


def test_a_saved_attack_shows_its_words_and_an_entry_is_spelt_out_to_lose_one(store, coast):
    store.campaigns.set(coast, "attacks", "drill", "2d10 piercing, ignore soak")
    game = sunderkit.game(coast)
    assert shown_for_attack(game, "drill") == {"damage-type": "piercing", "ignore-soak": "on"}
    for chance in ("60", "60%"):
        assert pick_for_attack(game, "drill", "chance-to-hit", chance) == "drill, 60% to hit"
    assert pick_for_attack(game, "drill", "ignore-soak", "") == "2d10 piercing"


def test_a_refusal_names_the_word_at_fault():
    game = sunderkit.game("epic-path")
    for ask, word in (
        (lambda: pick_for_object(game, "rope", "dc", "many"), "dc"),
        (lambda: game.target("rope, 2 ft thick"), "thickness"),
        (lambda: game.target("rope, durability 0"), "durability"),
    ):
        with pytest.raises(SunderError) as refused:
            ask()
        assert refused.value.word == word


def test_a_damage_type_waits_for_its_dice():
    game = sunderkit.game("alacrity")
    with pytest.raises(SunderError, match="Type the dice or a total first"):
        pick_for_attack(game, "ignore soak", "damage-type", "fire")
    assert pick_for_attack(game, "ignore soak", "damage-type", "") == "ignore soak"
