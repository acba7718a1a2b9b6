"""What a word before the noun, or the first half of a compound, implies of a thing."""

from fractions import Fraction

import pytest

import sunderkit
from sunderkit.parsing.everyday.implied import implications
from sunderkit.parsing.everyday.naming import NameReader
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.parsing.everyday.words import BUILDS, SIZES

every_game = pytest.mark.parametrize(
    "game", [*map(sunderkit.game, sunderkit.RULES)], ids=sunderkit.RULES
)
read = NameReader(lambda name: False, {}).read


def implied(text):
    return {part.category: part.value for part in read(text).parts if part.is_implied}


def test_every_row_implies_something_that_an_estimate_can_use():
    for row in {row for rows in implications().values() for row in rows}:
        assert row.size or row.thicker or row.build or row.substance, row
        assert row.size in ("", *SIZES) or int(row.size), row
        assert Fraction(row.thicker or 1) > 0, row
        assert row.build in ("", *BUILDS), row
        assert not row.substance or substance_named(row.substance), row


@every_game
@pytest.mark.parametrize(
    ("tougher", "weaker"),
    [("carriage", "toy carriage"), ("harbour chain", "chain"), ("citadel door", "shanty door")],
)
def test_a_word_for_its_use_or_place_changes_the_figures(game, tougher, weaker):
    assert sum(game.target(tougher).layers) > sum(game.target(weaker).layers)


@pytest.mark.parametrize("text", ["toy carriage", "model galleon", "toy tower"])
def test_a_toy_is_tiny_however_large_the_real_thing(text):
    name = read(text)
    assert name.size_from(name.usual_size) == "tiny"


@every_game
def test_the_answer_says_what_the_word_did(game):
    assumed = game.target("toy carriage").assumed
    assert '"toy" makes it smaller and flimsy.' in assumed
    assert "changed nothing" not in assumed


def test_a_word_that_says_it_outright_overrules_an_implied_one():
    assert implied("gaol window") == {"build": "sturdy", "substance": "iron"}
    assert implied("flimsy oak gaol window") == {}


@every_game
def test_a_clause_overrules_an_implied_substance(game):
    target = game.target("gaol window, made of wood")
    assert target.substance == "wood"
    assert "of iron" not in target.assumed


@pytest.mark.parametrize("text", ["castle spoon", "statue of a toy", "dwarven dagger"])
def test_a_word_implies_nothing_of_a_thing_that_it_does_not_apply_to(text):
    assert implied(text) == {}


def test_a_rows_own_name_wins():
    assert not sunderkit.game("pf1").target("masterwork manacles").assumed


@every_game
@pytest.mark.parametrize(("joined", "apart"), [("toycart", "toy cart"), ("oakdoor", "oak door")])
def test_a_compound_is_split_on_a_known_noun(game, joined, apart):
    assert game.target(joined).stats == game.target(apart).stats


@pytest.mark.parametrize("word", ["hardship", "mandrake"])
def test_a_word_that_only_ends_like_a_thing_is_not_split(word):
    assert read(word).noun == word
