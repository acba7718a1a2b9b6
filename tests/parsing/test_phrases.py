"""In every game: text is read into a value that writes itself back, and advice works."""

import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import sunderkit
from sunderkit import SunderError, time_to_break, tune
from sunderkit.vocabulary.word_types import Figure, Measure

GAMES = [*map(sunderkit.game, sunderkit.RULES)]
each_game = pytest.mark.parametrize("game", GAMES, ids=sunderkit.RULES)


# Strategies are built once, since Hypothesis takes longer to build one than to draw from it.
@cache
def values(word):
    if isinstance(word, Figure):
        return st.builds("{}{}".format, st.sampled_from(["", "+", "-"]), st.integers(1, 60))
    if isinstance(word, Measure):
        return st.sampled_from(["2 in", "1/3 in", "2 ft", "7.5 ft", "5' 7\"", "12 ft"])
    return st.sampled_from(word.values)


@cache
def some_of(words):
    return st.lists(st.sampled_from(words), max_size=3, unique=True)


def with_words(text, words, data):
    for word in data.draw(some_of(words)):
        text = word.write(text, data.draw(values(word)))
    return text


@cache
def object_names(game):
    figures = ", ".join(f"{key} 9" for key in game.phrase_type.required_figures)
    rows = st.sampled_from([row.name for row in game.catalogue_rows])
    others = st.sampled_from([f"Old Gate, {figures}", f"garden wall, {figures}"])
    return rows | others | st.sampled_from(game.examples.objects)


def object_texts(game, data):
    return with_words(data.draw(object_names(game)), game.modifiers, data)


def read(reader, text):
    try:
        return reader(text)
    except SunderError:
        return None


@each_game
@settings(max_examples=300)
@given(data=st.data())
def test_an_object_phrase_writes_itself_back(game, data):
    text = object_texts(game, data)
    if phrase := read(game.grammar.read, text):
        assert game.grammar.read(str(phrase)) == phrase
    if understood := read(game.understand, text):
        assert game.understand(str(understood[0])) == understood


SPANS = st.sampled_from(
    ["", ", every 3 rounds", " every 30min", ", every 1d 1h 30s", ", every 200d"]
)
DICE = st.sampled_from(["14", "2d6", "2d6+3", "(2d6+1d4)", "(1d8+2)*2", "4d6kh3-1", "-2"])
COUNTS = st.sampled_from(["", "3x "])


@cache
def bare_attacks(game):
    types = st.sampled_from(["", "damage", "fire", "cold", "slashing", "axe"])
    parts = st.lists(st.tuples(DICE, types).map(" ".join), min_size=1, max_size=3).map(" + ".join)
    return parts | st.sampled_from([*game.examples.attacks, game.examples.total])


@cache
def bare_ways_and_repairs(game):
    names = st.sampled_from(["lockpick", "force", "Athletics", "pry with crowbar"])
    rolls = st.sampled_from(["+3+2", "-1", "d20+7+1d4", "+0 dc 18", "45%"])
    ways = st.tuples(names, rolls).map(" ".join) | st.sampled_from(game.examples.ways)
    return ways | DICE.map("repair {}".format)


@each_game
@settings(max_examples=300)
@given(data=st.data())
def test_an_attack_writes_itself_back(game, data):
    text = data.draw(bare_attacks(game))
    text = data.draw(COUNTS) + with_words(text, game.attack_words, data)
    text += data.draw(SPANS)
    if attack := read(game.attack, text):
        again = game.attack(attack.phrase)
        assert (again, again.phrase) == (attack, attack.phrase)


@each_game
@settings(max_examples=200)
@given(data=st.data())
def test_a_way_or_a_repair_writes_itself_back(game, data):
    text = data.draw(bare_ways_and_repairs(game))
    text = with_words(text, game.way_words, data) if game.way_words else text
    if act := read(game.act, text + data.draw(SPANS)):
        again = game.act(act.phrase)
        assert (again, again.phrase) == (act, act.phrase)
        assert msgspec.json.decode(msgspec.json.encode(act), type=type(act)) == act


@each_game
@settings(max_examples=120)
@given(data=st.data(), within=st.integers(2, 9), wanted=st.sampled_from([20, 70, 95]))
def test_a_tuned_phrase_has_the_promised_chance(game, data, within, wanted):
    target = read(game.target, object_texts(game, data))
    assume(target)
    party = [game.attack(f"3x {text}") for text in game.examples.attacks]
    tuning = tune(target, party, within=within, chance=wanted)

    def chance(phrase):
        return time_to_break(game.target(phrase), party).within(within)

    if tuning.points:
        assert chance(tuning.phrase) == tuning.chance >= wanted / 100 - 1e-9
    assert chance(target.phrase_with((tuning.points or 0) + 1)) < wanted / 100


@pytest.mark.parametrize(
    "folder",
    [path.parent for path in Path(sunderkit.__file__).parent.rglob("wording.toml")],
    ids=lambda path: path.name,
)
def test_a_wording_table_has_just_the_lines_that_its_rules_name(folder):
    tables = tomllib.loads((folder / "wording.toml").read_text("utf-8"))
    code = "".join(path.read_text("utf-8") for path in folder.glob("*.py"))
    named = set(re.findall(r"(?<![.\w])say\.(\w+)", code)) - {"tables"}
    package = Path(sunderkit.__file__).parent
    games = "".join(path.read_text("utf-8") for path in package.glob("games/*/*.py"))
    shared = set(re.findall(r"\bshared\.(\w+)", games)) & set(tables["lines"])
    assert named | shared == set(tables["lines"])
    cells = "".join(path.read_text("utf-8") for path in folder.glob("*.csv"))
    cited = {*re.findall(r'\["([\w-]+)"\]', code), *re.split(r"[,|\n]", cells)}
    assert cited >= set(tables.get("rulings", ()))
