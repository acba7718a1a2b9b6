import icepool
import pytest
from icepool import d

import sunderkit
from sunderkit import SunderError, assess, hit, time_to_break

GAME = sunderkit.game("5e")


@pytest.mark.parametrize(
    ("phrase", "name", "ac", "layers"),
    [
        ("Stone resilient LARGE", "large resilient stone", 17, (27,)),
        ("tiny fragile wooden", "tiny fragile wood", 15, (2,)),
        ("huge resilient stone, 3 sections", "huge resilient stone", 17, (27, 27, 27)),
        ("fragile door", "door", 15, (4,)),
        ("large stone door", "door", 17, (27,)),
        ("adamantine chain", "chain", 23, (10,)),
        ("large resilient chain", "chain", 19, (27,)),
        ("rope", "rope", 11, (2,)),
        ("steel rope", "rope", 19, (2,)),
        ("stone wall, 1/2 in thick", "stone wall", 17, (15,)),
        ("stone wall of stone", "wall of stone", 15, (180,)),
        ("large resilient stone wall", "stone wall", 17, (27,)),
        ("iron wall of stone", "wall of stone", 19, (180,)),
        ("iron door, ac 20, hp 30", "door", 20, (30,)),
        ("huge stone idol, ac 18, hp 90", "huge stone idol", 18, (90,)),
    ],
)
def test_figures(phrase, name, ac, layers):
    target = GAME.target(phrase)
    assert (target.name, target.ac, target.layers) == (name, ac, layers)


@pytest.mark.parametrize(
    ("phrase", "mention"),
    [
        ("gargantuan resilient wood", "sections"),
        ("iron glass door", "names iron and glass"),
        ("door, immune to fire, vulnerable to fire", "Keep one"),
        ("zorble, ac 17", "hp N"),
    ],
)
def test_a_bad_phrase_is_refused_with_the_cause(phrase, mention):
    with pytest.raises(SunderError, match=mention):
        GAME.target(phrase)


@pytest.mark.parametrize(
    ("phrase", "attack", "points"),
    [
        ("door, resistant to fire and cold", "3 fire + 3 cold", 2),
        ("wall of ice, resistant to fire", "7 fire", 6),
        ("wall of ice, vulnerable to cold", "7 cold", 14),
        ("keelboat", "6 slashing + 4 fire", 10),
        ("keelboat", "6 slashing + 4 psychic", 0),
        ("keelboat, resistant to slashing", "11 slashing, siege", 11),
    ],
)
def test_siege_then_traits_then_the_threshold(phrase, attack, points):
    assert hit(GAME.target(phrase), [GAME.attack(attack)])[0].points == points


@pytest.mark.parametrize(
    ("words", "d20"),
    [
        ("", d(20)),
        (", with advantage", d(20).highest(2)),
        (", disadvantage", d(20).lowest(2)),
        (", advantage, disadvantage", d(20)),
    ],
)
@pytest.mark.parametrize("bonus", [-9, 4, 30])
def test_the_attack_roll_matches_exact_fractions(words, d20, bonus):
    def damage(times):
        whole = (times @ d(8) + 2) // 2 + 2 * (times @ d(4))
        return whole.map(lambda points: points if points >= 9 else 0)

    exact = icepool.map(
        lambda natural, bless: (
            damage(2) if natural == 20 else damage(1) if 1 < natural >= 15 - bonus - bless else 0
        ),
        d20,
        d(4),
    )
    target = GAME.target("galley, threshold 9, resistant to slashing, vulnerable to fire")
    attack = GAME.attack(f"{bonus:+}+1d4 to hit, 1d8+2 slashing + 1d4 fire{words}")
    found = time_to_break(target, [attack]).harms[0].points
    assert (found.least, found.most) == (0, exact.max_outcome())
    assert list(found.weights) == pytest.approx([float(exact.probability(n)) for n in found.totals])


def test_the_bonus_may_follow_the_damage_but_not_run_into_it():
    assert GAME.attack("1d12+4 slashing +7 to hit") == GAME.attack("d20+7 to hit, 1d12+4 slash")
    pasted = (
        "Maul. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) maul."
    )
    assert GAME.attack(pasted) == GAME.attack("+5 to hit, 2d6+3 maul")
    for unclear in (
        "1d12+4 to hit",
        "7 to hit, 1d8+4",
        "+9",
        "d20+7, 1d12",
        "1d12, advantage",
        "1d12, 60% to hit",
    ):
        with pytest.raises(SunderError, match=r"\+7 to hit"):
            GAME.attack(unclear)


def test_forcing():
    def per_try(phrase, way):
        odds = assess(GAME.target(phrase), [GAME.attack("4")], ways=[GAME.way(way)])
        return odds.alternatives[0].per_try

    assert per_try("chain", "force +5, advantage") == pytest.approx(1 - 0.7**2)
    assert per_try("door", "force +5 dc 15") == 0.55
    assert (per_try("manacles", "force +4"), per_try("rope", "force +19")) == (0, 1)
    with pytest.raises(SunderError, match="no break DC"):
        per_try("cart", "force +5")


def test_never_counts_a_critical_hit_as_the_best(sunder):
    assert "deals 9 at most" in sunder.prose('odds -r 5e galley "+7 to hit, 1d4+1"')


@pytest.mark.parametrize("name", ["wall of force", "force wall", "Wall of Force, 2 sections"])
def test_a_wall_of_force_is_immune_to_all_damage(sunder, name):
    answer = sunder.json(f'hit -r 5e "{name}" "40 slashing" "+9 to hit, 90 force, siege" 99')
    assert [hit["points"] for hit in answer["hits"]] == [0, 0, 0]
    stats = sunder.json(f'show -r 5e "{name}"')["stats"]
    assert (stats["ac"], stats["hp"]) == (None, None)


def test_only_disintegrate_destroys_a_wall_of_force(sunder):
    assert sunder.json('hit -r 5e "wall of force" disintegrate')["breached"]
    assert '"disintegrate"' in sunder.prose('odds -r 5e "wall of force" 4d6')


def test_a_wall_of_force_with_typed_hit_points_takes_damage(sunder):
    assert sunder.json('hit -r 5e "wall of force, ac 20, hp 99" 40')["hits"][0]["points"] == 40
