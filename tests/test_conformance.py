"""What every registered game must do."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sunderkit
from sunderkit import SunderError, assess, hit, time_to_break
from sunderkit.views.odds import odds_view

pytestmark = pytest.mark.parametrize(
    "game", [*map(sunderkit.game, sunderkit.RULES)], ids=sunderkit.RULES
)


def attempt(read, text):
    try:
        return read(text)
    except SunderError as refusal:
        return refusal


def attacks_of(game):
    """Each example attack, alone and with each attack word that it can take."""
    texts = [*game.examples.attacks, game.examples.total]
    texts += [word.write(text, word.values[0]) for word in game.attack_words for text in texts]
    found = (attempt(game.attack, text) for text in texts)
    return [attack for attack in found if not isinstance(attack, SunderError)]


def test_each_entry_is_found_by_every_name_it_has(game):
    for row in game.table.rows:
        for name in row.names:
            for phrase in (name, f"The {name.upper()}", name.replace(" ", "-")):
                assert game.target(phrase).name == row.name
        assert row.name in [target.name for target in game.catalogue(row.name)]


def test_every_object_choice_is_read_or_refused_with_a_reason(game):
    for modifier in game.modifiers:
        phrases = [
            modifier.write(row.name, value) for row in game.table.rows for value in modifier.values
        ]
        results = [attempt(game.target, phrase) for phrase in phrases]
        refusals = [str(each) for each in results if isinstance(each, SunderError)]
        assert len(refusals) < len(results), f"{modifier.label} works on nothing"
        assert not [
            why for why in refusals if "not a known" in why or "not in the catalogue" in why
        ]


def test_every_attack_choice_works_on_some_attack(game):
    bases = [*game.examples.attacks, game.examples.total, "14"]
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
    for attack in attacks_of(game):
        target = game.target(rng.choice(game.examples.objects))
        points = time_to_break(target, [attack]).harms[0].points
        seen = Counter(hit(target, [attack], rng)[0].points for _ in range(400))
        assert points.least <= min(seen) <= max(seen) <= points.most
        rolled = np.array([seen[total] for total in points.totals]) / 400
        assert abs(np.cumsum(rolled - points.weights)).max() < 0.11, attack


def scraps(game):
    """Text that is often nearly right, since that is where a reader goes wrong."""
    samples = [each.sample for each in (*game.modifiers, *game.attack_words)]
    whole = [*game.examples.objects, *game.examples.attacks, *game.examples.ways, *samples]
    odd = [",", "0", "-1", "1/0", "99999", "1d6", "3x", "%", "(", "]", "+", "İ", "²", "٣", "a"]
    pieces = st.sampled_from(whole) | st.sampled_from([*" ".join(whole).split(), *odd])
    return st.text() | st.builds(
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
