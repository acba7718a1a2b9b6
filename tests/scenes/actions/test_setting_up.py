"""Giving an object a question's progress, attackers and time limit."""

import pytest

from sunderkit import SunderError
from sunderkit.scenes import Add, Deadline, SetAttacker, SetUp


@pytest.fixture
def scene(store):
    return store.new("S", "alacrity", actions=[Add("strong wooden door", "Door")])


def test_a_whole_question_is_one_change(store, scene):
    question = SetUp(1, damage=2, hits=("9", "2d10 #48213"), attacks=("2d10", "4"), within="1min")
    after = store.do("S", question).scene
    assert (after.object(1).remaining, after.clock.rounds_left) == (10, 6)
    crew = [(each.id, each.name, each.on) for each in after.attackers]
    assert crew == [(2, "Attacker 1", 1), (3, "Attacker 2", 1)]
    undone = store.undo("S").scene
    assert (undone.objects, undone.attackers, undone.clock) == (scene.objects, (), scene.clock)
    assert store.do("S", Add("rope")).objects[0].id == 4


def test_dice_with_no_seed_roll_the_same_each_time(store, scene):
    left = set()
    for _ in range(5):
        left.add(store.do("S", SetUp(1, hits=("1d20+5",))).objects[0].remaining)
        store.undo("S")
    assert len(left) == 1


def test_a_new_attacker_never_takes_anothers_name(store, scene):
    store.do("S", SetAttacker("attacker 1", "1d4"))
    first, second = store.do("S", SetUp(1, attacks=("2d10",))).scene.attackers
    assert (first.text, second.name) == ("1d4", "Attacker 2")


def test_a_time_limit_goes_by_the_pace_and_may_give_way_to_the_scenes(store, scene):
    assert store.do("S", SetUp(1, within="1h", pace="20min")).scene.clock.rounds_left == 3
    store.do("S", Deadline(9))
    kept = store.do("S", SetUp(1, within="2", keep_deadline=True))
    assert (kept.changed, kept.scene.clock.rounds_left) == (False, 9)


def test_damage_past_its_points_only_breaks_it(store, scene):
    assert store.do("S", SetUp(1, damage=999)).objects[0].damage == 25


@pytest.mark.parametrize(
    "fault",
    [
        {"hits": ("9", "oops")},
        {"hits": ("0",) * 201},
        {"attacks": ("2d10", "oops")},
        {"within": "soon"},
        {"successes": -1},
    ],
)
def test_one_fault_refuses_it_all(store, scene, fault):
    with pytest.raises(SunderError):
        store.do("S", SetUp(1, damage=3, **fault))
    assert store.scene("S") == scene
