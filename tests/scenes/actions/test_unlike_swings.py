"""An attacker whose swings differ: which is made, and which are still to come."""

from dataclasses import replace
from random import Random

import pytest

import sunderkit
from sunderkit.games.alacrity.attacks import AlacrityAttack
from sunderkit.scenes import Add, Hit, NextRound, SetAttacker, Work, outlook
from sunderkit.scenes.crews import job_of

PF1 = sunderkit.game("pf1")
AXE, RAPIER, CLUB = "1d8+3 axe, adamantine", "1d4 rapier", "1d6 club + 1d6 fire"
ALL = f"{AXE} then {RAPIER} then {CLUB}"


@pytest.fixture
def play(store):
    def start(usual, *others, rules="pf1", wall="slab, hardness 2, hp 200"):
        actions = [Add(wall, "Wall"), SetAttacker("Bron", usual, on="Wall"), *others]
        scene = store.new("Siege", rules, actions=actions)
        return lambda action: store.do(scene.id, action, rng=Random(1))

    return start


def hit(text=None, **options):
    return Hit("Wall", text, "Bron", **options)


def read(outcome):
    return [blow.strike.attack for blow in outcome.entry.blows]


def readings(*texts):
    return [PF1.attack(text).reading for text in texts]


def test_a_roll_makes_the_swings_that_are_left(play):
    do = play(ALL)
    assert read(do(hit(swings=1))) == readings(AXE)
    assert read(do(hit())) == readings(RAPIER, CLUB)
    do(NextRound())
    assert read(do(hit())) == readings(AXE, RAPIER, CLUB)


def test_a_total_takes_the_weapon_of_the_swing_that_they_are_on(play):
    do = play(f"{AXE} then {RAPIER}")
    made = [do(hit("9")) for _ in range(4)]
    assert [read(each)[0] for each in made] == readings("9 axe, adamantine", "9 rapier") * 2
    assert made[1].entry.lines == ("Counted as Bron's swing 2 of 2: 1d4 piercing, rapier.",)


@pytest.mark.parametrize(
    ("text", "expected", "left"),
    [
        ("7 rapier", ["7 rapier"], [AXE, CLUB]),
        ("7 piercing", ["7 rapier"], [AXE, CLUB]),
        ("7 + 4 fire", ["7 club + 4 fire"], [AXE, RAPIER]),
        ("9 then 7", ["9 axe, adamantine", "7 rapier"], [CLUB]),
        ("2x 9", ["9 axe, adamantine", "9 rapier"], [CLUB]),
        ("7 rapier then 5 club", ["7 rapier", "5 club"], [AXE]),
        ("13 cold", ["13 cold"], [RAPIER, CLUB]),
    ],
)
def test_a_total_may_name_its_swing_and_the_others_are_still_to_come(play, text, expected, left):
    do = play(ALL)
    assert read(do(hit(text))) == readings(*expected)
    assert read(do(hit())) == readings(*left)
    do(NextRound())
    assert read(do(hit())) == readings(AXE, RAPIER, CLUB)


def test_words_hold_for_the_first_swing_only(play):
    do = play(f"{AXE} then {RAPIER}")
    assert read(do(hit(words="ranged, cold"))) == readings("1d8+3 cold, adamantine, ranged", RAPIER)


def test_words_say_what_only_the_first_number_is(play):
    do = play("+30 sunder then +25 sunder", rules="epic-path", wall="cage door, durability 200")
    first, second = read(do(hit("3 then 41", words="siege damage")))
    assert first.startswith("3 siege damage")
    assert second.startswith("check total 41")


@pytest.mark.parametrize(
    "others", [[], [SetAttacker("Mason", "repair 1, every 9 rounds", on="Wall")]]
)
@pytest.mark.parametrize(("first", "rounds"), [("0 axe", 2), ("0 rapier", 1)])
def test_the_odds_and_work_count_the_right_swing_as_still_to_come(play, others, first, rounds):
    do = play("12 axe then 3 rapier", *others, wall="slab, hardness 2, hp 10")
    scene = do(hit(first)).scene
    assert outlook(scene, scene.object("Wall")).mean == pytest.approx(rounds)
    assert do(Work("Wall")).scene.clock.round == rounds


def test_work_leaves_the_hole_of_the_swing_that_broke_through(play):
    huge = "+90 sunder huge, no naturals"
    do = play(
        f"0 siege damage then {huge}", rules="epic-path", wall="rough stone wall, durability 1"
    )
    game = sunderkit.game("epic-path")
    outcome = do(Work("Wall"))
    wall = outcome.scene.object("Wall").target
    assert game.attack(huge).breach(wall) != game.attack("0 siege damage").breach(wall)
    assert game.attack(huge).breach(wall) in str(outcome.entry.lines)


def test_all_their_swings_count_towards_the_limit_on_an_object(play):
    with pytest.raises(sunderkit.LimitError, match="21 swings"):
        play("10x 5 then 10x 7", SetAttacker("Mira", "5", on="Wall"))


def test_it_survives_an_export_and_an_undo(sunder, tmp_path):
    sunder("scene new Siege -r pf1")
    sunder('scene add "slab, hardness 2, hp 200"')
    sunder(f'scene attacker Bron "{ALL}" --on slab')
    sunder('scene hit slab "7 rapier" --by Bron')
    sunder(f"scene export {tmp_path}/siege.json")
    sunder(f"scene import {tmp_path}/siege.json --name Copy")

    def rolled():
        return [e["attack"] for e in sunder.json("scene hit slab --by Bron --scene Copy")["hits"]]

    assert rolled() == readings(AXE, CLUB)
    sunder("scene undo --scene Copy")
    sunder("scene undo --scene Copy")
    assert rolled() == readings(AXE, RAPIER, CLUB)


def test_a_game_can_make_a_swing_depend_on_its_place(play, monkeypatch):
    plain = AlacrityAttack.swings.fget

    def tiring(attack):
        first, *later = plain(attack)
        return (first, *(replace(e, hit_chance=50 - 10 * n) for n, e in enumerate(later)))

    monkeypatch.setattr(AlacrityAttack, "swings", property(tiring))
    do = play("3x 9", rules="alacrity", wall="slab, soak 2, si 200")
    scene = do(hit(swings=1)).scene
    time = job_of(scene.object("Wall"), scene.attackers, 1).time()
    assert [harm.chance for harm in time.harms] == pytest.approx([1, 0.5, 0.4])
    waiting = job_of(scene.object("Wall"), scene.attackers, 1).still_to_swing
    assert [each.hit_chance for each in waiting] == [50, 40]
    assert read(do(hit(swings=1))) == ["9 damage, 50% to hit"]
