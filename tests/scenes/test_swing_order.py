"""Whose swing a typed total is."""

from sunderkit.scenes import Add, Hit, NextShot, Open, SetAttacker, TakeTurn
from sunderkit.scenes.swing_order import next_to_swing


def test_it_is_the_first_with_an_attack_and_a_swing_left(store):
    acts = {"Mason": "repair 1", "Ann": "1d4 slashing", "Bob": "1d4 slashing"}
    crew = [SetAttacker(name, act, on="Door") for name, act in acts.items()]
    scene = store.new("Keep", "pf1", actions=[Add("iron door", "Door"), *crew])
    for name in ("Ann", "Bob", "Ann"):
        assert next_to_swing(scene, scene.object("Door")) == scene.attacker(name).id
        scene = store.do("Keep", Hit("Door", by=name)).scene


def test_a_free_member_is_next_only_on_what_is_in_the_way(sunder, store):
    sunder("campaign new K -r pf1")
    sunder("campaign set K party Ann.axe '1d8 slashing'")
    sunder("scene new S -r K")
    for action in (Add("iron door", "Shut"), Add("iron door", "Ajar"), Open("Ajar")):
        scene = store.do("S", action).scene
    assert [next_to_swing(scene, each) for each in scene.objects] == [
        scene.attacker("Ann").id,
        None,
    ]


def test_someone_with_a_way_in_is_next_once_the_weapons_have_swung(store):
    acts = {"Mira": "pick 1%", "Bron": "1d4 slashing"}
    crew = [SetAttacker(name, act, on="Door") for name, act in acts.items()]
    scene = store.new("Keep", "alacrity", actions=[Add("iron door", "Door"), *crew])
    for name in ("Bron", "Mira", "Bron"):
        assert next_to_swing(scene, scene.object("Door")) == scene.attacker(name).id
        total = "99" if name == "Mira" else "1"
        scene = store.do("Keep", TakeTurn("Door", total, otherwise="next")).scene


def test_with_nobody_due_it_is_the_engine_that_is_due_soonest(store):
    acts = {"Trebuchet": "+60 siege, every 30min", "Ram": "+45 siege, every 10min"}
    crew = [SetAttacker(name, act, on="Wall") for name, act in acts.items()]
    scene = store.new("Keep", "epic-path", actions=[Add("castle curtain wall", "Wall"), *crew])
    assert next_to_swing(scene, scene.object("Wall")) == scene.attacker("Ram").id


def test_a_paced_repair_crew_is_next_only_when_it_is_due(store):
    acts = {"Masons": "repair 1, every 30min", "Ram": "+45 siege, every 30min"}
    crew = [SetAttacker(name, act, on="Wall") for name, act in acts.items()]
    actions = [Add("castle curtain wall", "Wall", damage=5), *crew, NextShot()]
    scene = store.new("Keep", "epic-path", actions=actions)
    for name in ("Ram", "Masons", "Ram"):
        assert next_to_swing(scene, scene.object("Wall")) == scene.attacker(name).id
        scene = store.do("Keep", TakeTurn("Wall", otherwise="next")).scene
