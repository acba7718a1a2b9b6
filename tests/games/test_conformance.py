"""What every registered game must do."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sunderkit
from sunderkit import SunderError, assess, hit, time_to_break
from sunderkit.scenes import Add, SetAttacker
from sunderkit.views.odds import odds_view

pytestmark = pytest.mark.parametrize(
    "game", [*map(sunderkit.game, sunderkit.RULES)], ids=sunderkit.RULES
)


def attempt(read, text):
    try:
        return read(text)
    except SunderError as refusal:
        return refusal


def attack_texts(game):
    """Each example attack, alone and with each attack word that it can take."""
    texts = [*game.examples.attacks, game.examples.total]
    texts += [word.write(text, word.values[0]) for word in game.attack_words for text in texts]
    return [text for text in texts if not isinstance(attempt(game.attack, text), SunderError)]


def test_each_entry_is_found_by_every_name_it_has(game):
    for row in game.catalogue_rows:
        for name in row.names:
            for phrase in (name, f"The {name.upper()}", name.replace(" ", "-")):
                assert game.target(phrase).name == row.name
        assert row.name in [target.name for target in game.catalogue(row.name)]


def some_objects(game):
    return [*(row.name for row in game.catalogue_rows), *game.examples.objects]


def test_every_object_choice_is_read_or_refused_with_a_reason(game):
    for modifier in game.modifiers:
        phrases = [
            modifier.write(name, value) for name in some_objects(game) for value in modifier.values
        ]
        results = [attempt(game.target, phrase) for phrase in phrases]
        refusals = [str(each) for each in results if isinstance(each, SunderError)]
        assert len(refusals) < len(results), f"{modifier.label} works on nothing"
        assert not [
            why for why in refusals if "not a known" in why or "not in the catalogue" in why
        ]


def test_every_attack_choice_works_on_some_attack(game):
    bases = [*attack_texts(game), "14"]
    for word in game.attack_words:
        for value in word.values:
            results = [attempt(game.attack, word.write(base, value)) for base in bases]
            assert not all(isinstance(each, SunderError) for each in results), results


def test_the_examples_work(game):
    target = game.target(game.examples.objects[0])
    odds = assess(
        target, map(game.attack, game.examples.attacks), ways=map(game.way, game.examples.ways)
    )
    assert odds.possible
    assert hit(target, [game.attack(game.examples.total)])[0].points
    for target in map(game.target, game.examples.objects):
        for way in target.other_ways:
            assert 0 <= game.way(way).check(target, target.points).chance <= 1


def test_rolled_hits_agree_with_the_distribution(game):
    rng = Random(1)
    for attack in map(game.attack, attack_texts(game)):
        target = game.target(rng.choice(game.examples.objects))
        points = time_to_break(target, [attack]).harms[0].points
        seen = Counter(hit(target, [attack], rng)[0].points for _ in range(400))
        assert points.least <= min(seen) <= max(seen) <= points.most
        rolled = np.array([seen[total] for total in points.totals]) / 400
        assert abs(np.cumsum(rolled - points.weights)).max() < 0.11, attack


def test_targets_and_attacks_survive_storage(game, store):
    scene = store.new("Kept", game.rules)
    phrases = some_objects(game)
    for modifier in game.modifiers:
        written = (modifier.write(name, modifier.values[0]) for name in some_objects(game))
        phrases.append(
            next(p for p in written if not isinstance(attempt(game.target, p), SunderError))
        )
    for phrase in phrases:
        assert store.do(scene.id, Add(phrase)).objects[0].target == game.target(phrase)
    for text in attack_texts(game):
        stored = store.do(scene.id, SetAttacker("Bron", text)).scene.attackers[0]
        assert stored.attack == game.attack(text)
    copy = store.restore(store.export(scene.id), "Copy")
    assert copy.objects == store.scene(scene.id).objects


def test_a_called_out_total_needs_no_dice(game):
    target = game.target(game.examples.objects[0])
    for attack in map(game.attack, attack_texts(game)):
        called = attack.called_out(game.attack("30"), [target])
        points = time_to_break(target, [called]).harms[0].points
        assert points.least == points.most


def test_an_attack_that_cannot_work_says_why(game):
    odds = assess(game.target(game.examples.objects[0]), [game.attack("0")])
    assert odds.reasons == ("never",)
    assert re.search(r"takes .* or more", odds_view(odds).details[0])


def test_nothing_outside_its_folder_names_the_game(game):
    source = Path(sunderkit.__file__).parent
    # The commands' help has real examples, which must name some game.
    example = re.compile(r"^ *(Example: )?sunder .*$", re.M)
    for path in source.rglob("*.*"):
        if (
            path.suffix in (".py", ".html", ".js", ".toml")
            and "games" not in path.relative_to(source).parts
        ):
            text = example.sub("", path.read_text("utf-8"))
            assert not re.search(rf"\b({game.rules}|{game.title})\b", text, re.I), path


@cache
def scraps(game):
    """Text that is often nearly right, since that is where a reader goes wrong."""
    samples = [each.sample for each in (*game.modifiers, *game.attack_words)]
    whole = [*game.examples.objects, *game.examples.attacks, *game.examples.ways, *samples]
    odd = [",", "0", "-1", "1/0", "99999", "1d6", "3x", "%", "(", "]", "+", "İ", "²", "٣", "a"]
    pieces = st.sampled_from(whole) | st.sampled_from([*" ".join(whole).split(), *odd])
    # This is the alphabet of `st.text()`, which takes seconds to work it out from the codec.
    any_text = st.text(st.characters(exclude_categories=["Cs"]))
    return any_text | st.builds(
        str.join, st.sampled_from([" ", ", ", ""]), st.lists(pieces, max_size=5)
    )


@settings(max_examples=400)
@given(data=st.data())
def test_any_text_gives_a_result_or_our_own_error(game, data):
    text = data.draw(scraps(game))
    example = game.examples.objects[0]
    for question in (
        lambda: (game.target(text), game.examples.attacks[0], ()),
        lambda: (game.target(f"{example}, {text}"), game.examples.total, ()),
        lambda: (game.target(example), text, ()),
        lambda: (game.target(example), game.examples.total, [game.way(text)]),
    ):
        try:
            target, attack, ways = question()
            party = [game.attack(attack)]
            assert odds_view(assess(target, party, within=3, ways=ways)).summary
            assert hit(target, party, Random(0))[0].working
        except SunderError:
            continue
