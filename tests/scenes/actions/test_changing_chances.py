"""Ways that get harder, and penalties that go by the swings made: the odds and `work` alike."""

from collections import Counter
from random import Random

import pytest

from sunderkit import game, time_to_break
from sunderkit.scenes import Add, Deadline, Hit, NextRound, SetAttacker, Work, outlook
from sunderkit.scenes.actions.change import Context

PF1 = game("pf1")
TWO_WEAPONS = "+10 to hit, 1d8+4 longsword then +10 to hit, 1d4+4 dagger"


def plain_chances(size, left, sides, bonus, mended, rounds):
    """A die of damage, a try at DC 22 (20 on a section that is half gone), then a repair."""
    states, through = {left: 1.0}, []
    for _ in range(rounds):
        after = Counter()
        for points, chance in states.items():
            for face in range(1, sides + 1) or [0]:
                if now := max(points - face, (points - 1) // size * size):
                    in_section = (now - 1) % size + 1
                    dc = 20 if 2 * in_section <= size else 22
                    holds = sum(d20 + bonus < dc for d20 in range(1, 21)) / 20
                    after[now + min(mended, size - in_section)] += chance * holds / (sides or 1)
        states = after
        through.append(1 - sum(states.values()))
    return through


@pytest.mark.parametrize("seed", range(40))
def test_forcing_a_wall_of_sections_agrees_with_a_plain_count(seed):
    rng = Random(seed)
    size, sections = rng.randint(2, 12), rng.randint(2, 4)
    left, sides = rng.randint(1, size * sections), rng.choice([0, 3, 8, 20])
    bonus, mended = rng.choice([0, 1, 5, 19]), rng.choice([0, 0, 2])
    wall = PF1.target(f"wall, hardness 0, hp {size}, break dc 22, {sections} sections")
    acts = [f"1d{sides}"] * bool(sides) + [f"force +{bonus}"] + ["repair 2"] * bool(mended)
    time = time_to_break(wall, map(PF1.act, acts), remaining=left)
    expected = plain_chances(size, left, sides, bonus, mended, 25)
    assert [time.within(rounds) for rounds in range(1, 26)] == pytest.approx(expected, abs=1e-12)
    assert time.fastest == next((n for n, each in enumerate(expected, 1) if each > 1e-12), None)


def test_a_broken_section_can_be_forced_though_the_next_cannot():
    wall, ogre = PF1.target("masonry wall, 3 sections"), [PF1.act("force +14")]
    assert time_to_break(wall, ogre, remaining=128).within(1) == pytest.approx(0.1)
    assert not time_to_break(wall, ogre, remaining=180).possible


def share_through(scene, play, times=1500):
    context = Context(Random(1), lambda _: None)
    return sum(play(scene, context).objects[0].is_through for _ in range(times)) / times


def working(rounds):
    return lambda scene, context: Work(duration=rounds).apply(scene, context).after


def test_work_rolls_a_way_that_gets_harder_as_the_odds_say(store):
    wall = Add("wall, hardness 0, hp 10, break dc 22, 4 sections", "W")
    crew = [SetAttacker("Bron", "1d8", on="W"), SetAttacker("Ogre", "force +1", on="W")]
    scene = store.new("Siege", "pf1", actions=[wall, *crew, Deadline(7)])
    chance = plain_chances(10, 40, 8, 1, 0, 7)[-1]
    assert outlook(scene, scene.objects[0]).chance == pytest.approx(chance)
    assert share_through(scene, working(7)) == pytest.approx(chance, abs=0.035)


@pytest.mark.parametrize(
    ("attack", "others"),
    [
        (TWO_WEAPONS, []),
        (TWO_WEAPONS, [SetAttacker("Mason", "repair 1, every 9 rounds", on="T")]),
        (f"{TWO_WEAPONS}, every 2 rounds", []),
    ],
)
@pytest.mark.parametrize(
    ("rounds", "paced_chance", "chance"), [(1, 0.3, 0.3), (2, 0.3, 1 - 0.7 * 0.45 * 0.65)]
)
def test_the_penalty_mid_round_goes_by_the_swings_made(
    store, attack, others, rounds, paced_chance, chance
):
    actions = [Add("trap, hardness 0, hp 5, ac 20", "T"), SetAttacker("Val", attack, on="T")]
    scene = store.new("Vault", "pf2", actions=[*actions, *others, NextRound(), Deadline(rounds)])
    scene = store.do(scene.id, Hit("T", "0 dagger", "Val")).scene
    expected = paced_chance if "every" in attack else chance
    assert outlook(scene, scene.objects[0]).chance == pytest.approx(expected)
    assert share_through(scene, working(rounds), 800) == pytest.approx(expected, abs=0.05)
