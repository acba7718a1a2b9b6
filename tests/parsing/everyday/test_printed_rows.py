"""A printed row wins over an estimate, under any ordinary name for it."""

from itertools import product

import pytest

import sunderkit
from sunderkit import SunderError
from sunderkit.parsing.everyday.substances import family_of, substance_named

every_game = pytest.mark.parametrize(
    "game", [*map(sunderkit.game, sunderkit.RULES)], ids=sunderkit.RULES
)

OTHER_WORDS = {
    "door": ("gate", "doors"),
    "wall": ("walls",),
    "roof": ("roofing", "roofs"),
    "window": ("windows",),
    "road": ("floor", "ground", "street", "path"),
    "floor": ("ground", "flooring", "floors"),
    "ground": ("floor",),
    "manacles": ("shackles",),
    "lock": ("padlock",),
    "wooden": ("wood", "oak"),
    "wood": ("wooden", "oak"),
    "stone": ("rock", "granite"),
    "iron": ("steel",),
    "dirt": ("earth",),
    "city": ("town",),
}
SPELL_NAMES = ("wall of steel", "walls of steel")  # These are the spell's wall of iron.
# The games give these no substance, so their rows do for more than one.
ROWS_OF_ANY_SUBSTANCE = {"forcecage", "buckler", "gravel", "scree"}


def figures(game, phrase):
    """The object's figures, or what keeps it from being a printed row."""
    try:
        target = game.target(phrase)
    except SunderError as refusal:
        return str(refusal)
    return "estimated" if target.estimated else (target.stats, target.layers)


def ordinary_names(row):
    """The row's name with other words for its noun and substance, in other orders and spellings."""
    *before, noun = row.name.split()
    if row.kind == "ground" and noun not in OTHER_WORDS:
        for ground in ("floor", "ground", "flooring"):
            yield f"{row.name} {ground}"
            yield f"{ground} of {row.name}"
    if not before or "of" in before or row.whole_name or substance_named(noun):
        return
    nouns = (noun, *OTHER_WORDS.get(noun, ()))
    fronts = product(*((word, *OTHER_WORDS.get(word, ())) for word in before))
    for front, last in product(fronts, nouns):
        yield " ".join([*front, last])
        yield f"{'-'.join(front)} {last}"
        yield " ".join([front[0], "old", *front[1:], last])
        if row.kind in ("wall", "ground", "roof"):
            yield f"{last} of {' '.join(front)}"


@every_game
def test_every_row_is_found_under_its_ordinary_names(game):
    lost = [
        (name, row.name)
        for row in game.catalogue_rows
        for name in dict.fromkeys(ordinary_names(row))
        if name not in SPELL_NAMES
        and not game.catalogue_rows.exact(name)
        and figures(game, name) != figures(game, row.name)
    ]
    assert not lost


@every_game
def test_a_substance_word_never_loses_to_a_row_of_another_substance(game):
    nouns = {name.split()[-1] for row in game.catalogue_rows for name in (row.name, *row.aliases)}
    nouns = {noun for noun in nouns - ROWS_OF_ANY_SUBSTANCE if not substance_named(noun)}
    lost = []
    for noun, substance in product(sorted(nouns), ("wooden", "stone", "iron", "glass")):
        try:
            target = game.target(f"{substance} {noun}")
        except SunderError:
            continue
        if family_of(target.substance) != family_of(substance):
            lost.append((substance, noun, target.name, target.substance))
    assert not lost


@pytest.mark.parametrize(
    ("rules", "phrase", "row"),
    [
        ("epic-path", "muddy floor", "mud"),
        ("epic-path", "muddy cave floor", "mud"),
        ("epic-path", "muddy dirt road", "mud"),
        ("epic-path", "cobbled street", "cobblestone road"),
        ("epic-path", "stone tile floor", "stone-paved road"),
        ("epic-path", "flagstone floor", "stone-paved road"),
        ("epic-path", "tiled floor", "ceramic tile floor"),
        ("epic-path", "earthen floor", "dirt"),
        ("epic-path", "shallow grave", "dirt"),
        ("epic-path", "packed earth", "packed dirt road"),
        ("epic-path", "rocky ground", "rocks and dirt"),
        ("epic-path", "stony soil", "rocks and dirt"),
        ("epic-path", "sandy earth", "sand"),
        ("epic-path", "icy road", "ice"),
        ("epic-path", "log floor", "untreated logs"),
        ("epic-path", "floorboards", "wooden planks"),
        ("epic-path", "gravel path", "loose rocks"),
        ("epic-path", "marble floor", "stone ground"),
        ("epic-path", "adobe wall", "mud brick wall"),
        ("epic-path", "rough brick wall", "brick wall"),
        ("epic-path", "cliff", "natural stone"),
        ("epic-path", "straw roof", "thatch roof"),
        ("epic-path", "tiled roof", "tile roof"),
        ("epic-path", "copper-clad roof", "copper-sheathed roof"),
        ("epic-path", "window with bars", "barred window"),
        ("epic-path", "clay tile roof", "tile roof"),
        ("epic-path", "terracotta roof", "tile roof"),
        ("epic-path", "ceramic tile roof", "tile roof"),
        ("epic-path", "tar roof", "pitch and gravel roof"),
        ("epic-path", "frozen river", "ice"),
        ("epic-path", "sand dune", "sand"),
        ("epic-path", "sandy beach", "sand"),
        ("epic-path", "rubble", "loose rocks"),
        ("epic-path", "brick floor", "stone-paved road"),
        ("epic-path", "mosaic floor", "ceramic tile floor"),
        ("epic-path", "lawn", "dirt"),
        ("epic-path", "swamp", "mud"),
        ("epic-path", "steel trunk", "steel chest"),
        ("epic-path", "steel strongbox", "steel chest"),
        ("epic-path", "masterwork manacles", "superior manacles"),
        ("pf2", "reinforced door", "reinforced wooden door"),
        ("pf2", "crumbling brick wall", "crumbling masonry wall"),
        ("pf2", "brick wall", "masonry wall"),
        ("pf1", "steel greataxe", "two-handed hafted weapon"),
        ("pf1", "iron warhammer", "one-handed hafted weapon"),
        ("pf1", "silvered longsword", "silver longsword"),
        ("pf1", "cave wall", "unworked stone wall"),
        ("pf1", "door of black iron", "iron door"),
        ("pf1", "door of the iron golem", "door"),
        ("pf1", "light oak shield", "light wooden shield"),
        ("pf2", "wall of glass blocks", "glass block wall"),
        ("alacrity", "iron-bound chest", "large reinforced chest"),
    ],
)
def test_a_word_that_tells_one_row_from_another_picks_it(rules, phrase, row):
    game = sunderkit.game(rules)
    assert figures(game, phrase) == figures(game, row)


def test_the_words_that_picked_a_row_are_not_said_to_change_nothing():
    target = sunderkit.game("epic-path").target("old muddy floor")
    assert target.assumed == 'Taken as the catalogue\'s mud. "old" changed nothing.'


def test_a_gate_is_larger_than_the_plain_door_of_fifth_edition():
    assert sunderkit.game("5e").target("gate").layers == (27,)


def test_an_iron_chest_is_metal_and_not_the_iron_bound_row():
    chest = sunderkit.game("alacrity").target("iron chest")
    assert (chest.substance, chest.stats["soak"]) == ("metal", 10)


@pytest.mark.parametrize(
    ("material", "hardness"), [("adamantine", 20), ("mithral", 15), ("silver", 8)]
)
def test_a_typed_material_gives_its_hardness_to_every_pathfinder_row(material, hardness):
    game = sunderkit.game("pf1")
    nouns = {row.name.split()[-1] for row in game.catalogue_rows if not row.is_spell}
    nouns -= {"engine", "warship"}  # No warship is softer than the printed one, of hardness 10.
    phrases = [f"{material} {noun}" for noun in nouns]
    phrases += [
        f"{row.name}, made of {material}" for row in game.catalogue_rows if row.substance == "metal"
    ]
    found = {phrase: game.target(phrase).stats["hardness"] for phrase in phrases}
    assert found == dict.fromkeys(phrases, hardness)


@pytest.mark.parametrize("name", ["armoire", "old closet", "footlocker", "bureau", "leg irons"])
def test_an_alias_has_the_lock_of_its_name(name):
    assert sunderkit.game("pf1").target(f"{name}, hardness 5, hp 20").can_be_picked


def test_a_custom_object_of_another_name_has_no_lock():
    assert not sunderkit.game("pf1").target("statue, hardness 5, hp 20").can_be_picked


@pytest.mark.parametrize("rules", ["alacrity", "epic-path", "5e", "pf1", "pf2"])
@pytest.mark.parametrize("noun", ["door", "chest"])
@pytest.mark.parametrize("words", ["bound with iron", "bound in iron", "clad in steel plates"])
def test_bands_count_after_the_noun_as_before_it(rules, noun, words):
    game = sunderkit.game(rules)
    assert game.target(f"{noun} {words}").stats == game.target(f"iron-bound {noun}").stats
