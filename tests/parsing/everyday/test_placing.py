"""A describing word after a comma, and a length before the noun."""

import pytest

import sunderkit

every_game = pytest.mark.parametrize(
    "game", [*map(sunderkit.game, sunderkit.RULES)], ids=sunderkit.RULES
)


@every_game
@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("gate, copper", "copper gate"),
        ("door, iron, rusty", "rusty iron door"),
        ("statue, huge, gold-plated", "huge statue"),
        ("crate, dwarven", "dwarven crate"),
        ("hatch, nailed", "hatch"),
        ("2 ft brick wall", "brick wall, 2 ft thick"),
        ("locked four-inch oak door", "locked oak door, 4 in thick"),
        ("1 ft granite slab", "granite slab, 1 ft thick"),
    ],
)
def test_a_word_means_what_it_does_in_its_usual_place(game, typed, usual):
    first, second = game.target(typed), game.target(usual)
    assert (first.stats, first.layers) == (second.stats, second.layers)


@every_game
@pytest.mark.parametrize("text", ["door, brnoze", "door, chest", "door, not sturdy"])
def test_other_words_after_a_comma_are_refused(game, text):
    with pytest.raises(sunderkit.SunderError, match="not a known clause"):
        game.target(text)


@every_game
@pytest.mark.parametrize(
    ("length", "noun"),
    [("30 ft", "rope"), ("twelve-foot", "ladder"), ("8 ft", "door")],
)
def test_any_other_length_changes_nothing_and_the_answer_says_so(game, length, noun):
    target = game.target(f"{length} {noun}")
    assert target.stats == game.target(noun).stats
    assert f"Its length, {length}, changed nothing." in target.assumed
