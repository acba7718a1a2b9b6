"""What every game must do with the table of everyday things."""

import csv
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import sunderkit
from sunderkit import SunderError
from sunderkit.parsing import everyday
from sunderkit.parsing.everyday.substances import family_of, substances
from sunderkit.parsing.everyday.words import BUILDS, SIZES
from sunderkit.parsing.pickers import object_pickers, pick_for_object
from sunderkit.vocabulary.names import words

with Path(everyday.__file__).with_name("things.csv").open(encoding="utf-8") as file:
    THINGS = list(csv.DictReader(file))
NAMES = [thing["name"] for thing in THINGS]

# Epic Path prints a floor or a roof of tiles as tougher than one of wood.
TILED = [f"porcelain {each}" for each in ("floor", "ground", "street", "roof", "ceiling")]

every_game = pytest.mark.parametrize(
    "game", [*map(sunderkit.game, sunderkit.RULES)], ids=sunderkit.RULES
)


@cache
def toughness(game, phrase):
    target = game.target(phrase)
    return getattr(target, game.phrase_type.required_figures[0]), target.points


def sample(game):
    """Every thing that the catalogue has a row for, and some others."""
    listed = [name for name in NAMES if game.catalogue_rows.matches(name)]
    return sorted({*listed, *Random(1).sample(NAMES, 120)})


def test_the_table_is_whole_and_has_each_name_once():
    names = [n for thing in THINGS for n in (thing["name"], *thing["aliases"].split("|")) if n]
    assert len({*map(words, names)}) == len(names)
    assert len(THINGS) >= 400
    for thing in THINGS:
        assert words(thing["substance"]) in substances()
        assert thing["size"] in SIZES
        assert thing["build"] in BUILDS


@every_game
def test_every_thing_has_figures_in_its_usual_substance(game):
    for thing in THINGS:
        for name in filter(None, (thing["name"], *thing["aliases"].split("|"))):
            target = game.target(name)
            assert target.points > 0
            if target.estimated:
                assert target.assumed.startswith("An estimate")
                assert family_of(target.substance) == family_of(thing["substance"]), name


@every_game
def test_a_thing_that_the_catalogue_has_keeps_its_figures(game):
    for row in game.catalogue_rows:
        listed, described = game.target(row.name), game.target(f"ornate {row.name}")
        assert (described.stats, described.layers) == (listed.stats, listed.layers), row.name
        assert not described.estimated
        assert '"ornate" changed nothing' in described.assumed


@every_game
@pytest.mark.parametrize(
    "forms",
    [
        [f"{size} {{}}" for size in ("tiny", "small", "medium", "large", "huge", "gargantuan")],
        ["little {}", "old {}", "giant {}"],
        ["flimsy {}", "old {}", "sturdy {}", "reinforced {}", "iron-bound {}"],
        ["cracked {}", "old {}"],
        ["thin {}", "old {}", "thick {}"],
        [f"old {{}}, {inches} in thick" for inches in (1, 2, 6, 12)],
        ["porcelain {}", "oak {}", "granite {}", "bronze {}"],
    ],
    ids=["size", "bigger", "build", "damage", "thicker", "thickness", "substance"],
)
def test_bigger_thicker_sturdier_or_harder_is_never_weaker(game, forms):
    weaker = []
    for name in sample(game):
        # A name such as "small chest" is a row of its own, with the game's figures as printed.
        phrases = [form.format(name) for form in forms]
        found = [(p, toughness(game, p)) for p in phrases if not game.catalogue_rows.matches(p)]
        weaker += [
            (less, more)
            for less, more in pairwise(found)
            if any(a > b for a, b in zip(less[1], more[1], strict=True)) and less[0] not in TILED
        ]
    assert not weaker


@every_game
def test_each_word_of_an_estimate_has_a_picker(game):
    substance = next(word for word in game.modifiers if getattr(word, "is_substance", False))
    text = "ornate huge marble statue"
    assert object_pickers(game, game.object_parser.attempt(text))["size"] == "huge"
    smaller = pick_for_object(game, text, "size", "small")
    assert toughness(game, smaller) == toughness(game, "small stone statue")
    assert "ornate" in smaller
    metal = pick_for_object(game, smaller, substance.id, "iron")
    assert toughness(game, metal) == toughness(game, "small iron statue")
    assert game.target(pick_for_object(game, metal, "size", "")).points > 0


@every_game
@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("flibbertigibbet", "Say what it is made of"),
        ("wodden crate", 'Did you mean "wooden crate"'),
        ("strudy table", 'Did you mean "sturdy table"'),
        ("stone statu", 'Did you mean "(stone )?statue"'),
        ("indestructible statue", "indestructible"),
        ("10-foot tall ladder", "number"),
        ("six inch thick oak door", "number"),
        ("gold mithral statue", '"mithral statue"'),
        ("not sturdy ladder", "does not apply"),
        ("oak granite statue", '"granite statue"'),
        ("tiny ornate huge statue", "more than one size"),
    ],
)
def test_a_name_that_would_be_misread_is_refused(game, phrase, cause):
    with pytest.raises(SunderError, match=cause):
        game.target(phrase)


@every_game
def test_a_suggestion_is_only_for_a_likely_misspelling(game):
    for word in ("snorkel", "zeppelin cosy", "quux"):
        with pytest.raises(SunderError) as refusal:
            game.target(word)
        assert "Did you mean" not in str(refusal.value)


@every_game
@pytest.mark.parametrize(
    ("phrase", "like"),
    [
        ("door knocker", "knocker"),
        ("statue of a giant", "statue"),
        ("statue of solid bronze", "iron statue"),
        ("statue, made of oak", "wooden statue"),
        ("statue (oak)", "wooden statue"),
        ("Ornate STATUES", "statue"),
        ("crate of iron", "crate"),
        ("gold-plated statue", "statue"),
        ("cabinet with iron bands", "iron-bound cabinet"),
        ("brass zorble", "iron zorble"),
        ("cabinet made out of stone", "stone cabinet"),
        ("short stack of crates", "crate"),
        ("wooden rope bridge", "oak rope bridge"),
    ],
)
def test_the_noun_and_its_words_are_found_wherever_they_stand(game, phrase, like):
    assert toughness(game, phrase) == toughness(game, like)
    assert game.target(phrase).substance == game.target(like).substance
