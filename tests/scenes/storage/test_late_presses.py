"""Presses that arrive after another device has changed the scene or the table."""

import pytest

from sunderkit import StaleError
from sunderkit.scenes import Add, Edit, Hide, Hit, NextRound, Remove, Reveal, SetAttacker


@pytest.fixture
def seen(store):
    """The revision at which the phone lost its connection."""
    actions = [Add("huge cage door", name) for name in ("Gate", "Hatch")]
    return store.new("Night", "epic-path", actions=actions).revision


def hit(store, total, name="Gate", device="phone", by=None):
    store.do(1, Hit(name, f"{total} sunder", by=by), device=device)


def undo(store, seen):
    return store.undo(1, expect=seen, device="phone", own=True)


def damage(store):
    return [thing.damage for thing in store.scene(1).objects]


@pytest.mark.parametrize(("late", "newer"), [(1, (1, None)), (1, (None,)), (None, (2,)), (1, (2,))])
def test_a_late_press_does_not_override_the_table(store, seen, late, newer):
    store.new("Other", "pf1")
    since = store.table_revision()
    for scene in newer:
        store.set_table(scene, device="laptop")
    before = store.table()
    with pytest.raises(StaleError, match="What the players see"):
        store.set_table(late, since=since, device="phone")
    assert store.table() == before
    store.set_table(late, since=store.table_revision(), device="phone")
    assert store.table() != before


def test_a_devices_own_decisions_and_the_same_decision_are_not_stale(store, seen):
    for scene in (1, None, 1):
        store.set_table(scene, since=0, device="phone")
    store.set_table(1, since=0, device="laptop")
    assert store.table().id == 1


@pytest.mark.parametrize("newer", [(Reveal(1), Hide(1)), (Edit(1, new_name="Mimic"),)])
def test_a_late_reveal_is_refused(store, seen, newer):
    since = store.do(1, Hide(1)).scene.revision
    for action in newer:
        store.do(1, action, device="laptop")
    with pytest.raises(StaleError):
        store.do(1, Reveal(1), since=since, device="phone")
    assert store.scene(1).object(1).hidden


def test_a_hit_does_not_stop_a_reveal_and_nothing_stops_a_hide(store, seen):
    since = store.do(1, Hide(1)).scene.revision
    hit(store, 51, device="laptop")
    assert store.do(1, Reveal(1), since=since, device="phone").changed
    assert store.do(1, Hide(1), since=seen, device="laptop").changed


def test_a_late_undo_or_redo_does_not_reveal(store, seen):
    store.do(1, Hide(1), device="phone")
    for action in (Reveal(1), Hide(1)):
        store.do(1, action, device="laptop")
    with pytest.raises(StaleError):
        undo(store, seen)
    seen = store.do(1, Reveal(1), device="phone").scene.revision
    store.undo(1, device="laptop")
    with pytest.raises(StaleError):
        store.redo(1, expect=seen, device="phone", own=True)
    assert store.scene(1).object(1).hidden


def test_own_presses_are_undone_and_redone_after_another_devices_change(store, seen):
    store.do(1, NextRound(), device="laptop")
    hit(store, 74)
    struck = damage(store)
    undo(store, seen)
    assert damage(store) == [0, 0] != struck
    store.redo(1, expect=seen, device="phone", own=True)
    assert damage(store) == struck
    undo(store, seen)
    with pytest.raises(StaleError):
        undo(store, seen)
    assert store.scene(1).clock.round == 2


def test_own_presses_are_taken_back_from_under_another_devices(store, seen):
    hit(store, 51)
    hit(store, 50)
    hit(store, 51, "Hatch", "laptop")
    hatch = damage(store)[1]
    assert undo(store, seen).entry.summary.startswith("Taken back: ")
    assert damage(store) == [hatch, hatch]
    undo(store, seen)
    assert damage(store) == [0, hatch]
    assert store.restore(store.export(1), "Copy").objects == store.scene(1).objects


def test_a_press_that_another_device_has_built_on_stays(store, seen):
    hit(store, 51)
    hit(store, 50, device="laptop")
    before = damage(store)
    with pytest.raises(StaleError, match="still counts"):
        undo(store, seen)
    assert damage(store) == before


def test_taking_back_never_puts_an_attacker_on_an_object_that_has_gone(store, seen):
    store.do(1, SetAttacker("Bron", "+3", on="Gate"))
    seen = store.do(1, SetAttacker("Bron", on="Hatch"), device="phone").scene.revision
    store.do(1, Remove("Gate"), device="laptop")
    with pytest.raises(StaleError, match="still counts"):
        undo(store, seen)


def test_a_press_that_another_device_has_undone_is_not_undone_twice(store, seen):
    hit(store, 51)
    before = damage(store)
    hit(store, 50)
    store.undo(1, device="laptop")
    with pytest.raises(StaleError, match="already"):
        undo(store, seen)
    assert damage(store) == before


def test_a_new_scenes_request_id_is_bound_to_its_actions(store):
    for _ in range(2):
        store.new("Vault", "pf1", actions=[Add("rope")], request="k")
    with pytest.raises(StaleError, match="another change"):
        store.new("Vault", "pf1", actions=[Add("chain")], request="k")
    assert len(store.scenes()) == 1
