import re
import statistics
from random import Random

import click
import pytest

import sunderkit
from sunderkit import StaleError
from sunderkit.cli.scene import scene_command
from sunderkit.scenes import Add, Hit, NextRound, SetAttacker, Work
from sunderkit.scenes.actions.change import Context


@pytest.fixture
def objects(sunder):
    return lambda: {each["name"]: each for each in sunder.json("scene show")["objects"]}


@pytest.fixture
def vault(sunder):
    sunder("scene new Vault -r alacrity")
    sunder('scene add "strong wooden door" --name Door')
    sunder('scene add "thin stone wall, 2 sections" --name Wall')


def test_other_commands_take_the_current_scenes_game(sunder, vault):
    assert sunder.json("show rope")["rules"] == "alacrity"


def test_asking_without_a_scene_stores_nothing(sunder, home):
    assert "no current scene" in sunder.refusal("scene show")
    assert not home.exists()


def test_a_name_is_any_unique_beginning_and_an_exact_one_wins(sunder, vault, objects):
    sunder("scene add rope --name 'Door 2'")
    assert '"Door" or "Door 2"' in sunder.refusal("scene hit do 9")
    sunder("scene hit DOOR 9")
    assert objects()["Door"]["remaining"] == 21
    assert '"Wall"' in sunder.refusal("scene hit wal1 9")


def test_copies_are_numbered_and_names_stay_unique(sunder, vault, objects):
    for command in (
        "rope",
        "rope",
        "manacles --name Irons --count 2",
        "rope --name Irons --count 2",
    ):
        sunder(f"scene add {command}")
    assert list(objects())[2:] == [
        "hempen rope",
        "hempen rope 2",
        *(f"Irons {n}" for n in (1, 2, 3, 4)),
    ]
    assert "already" in sunder.refusal("scene add rope --name door")
    assert "already" in sunder.refusal("scene edit wall --name door")
    assert "5,000" in sunder.refusal("scene add rope --count 4999")


def test_a_bare_total_keeps_the_attackers_type(sunder, vault):
    sunder('scene attacker Mira "4d10 slashing, 10% to hit"')
    assert sunder.json("scene hit wall 20 --by mira")["hits"][0]["points"] == 6
    assert sunder.json('scene hit wall "20 maul" --by mira')["hits"][0]["points"] == 12


def test_a_bare_total_of_mixed_damage_is_refused_only_where_the_split_matters(sunder, vault):
    sunder('scene attacker Mira "2d10 slashing + 1d10 cold"')
    assert sunder.json("scene hit door 14 --by mira")["hits"][0]["points"] == 9
    assert "Give each its total" in sunder.refusal("scene hit wall 14 --by mira")


def test_a_called_out_natural_keeps_the_sunder_weapon(sunder, jailbreak):
    assert sunder.json('scene hit cell "48 nat 20" --by bron')["hits"][0]["points"] == 3


def test_bare_dice_and_a_bare_bonus_keep_the_attackers_weapon(sunder, jailbreak, vault):
    assert "Sunder" in sunder.json("scene hit cell +35 --by bron --scene jail")["hits"][0]["attack"]
    sunder('scene attacker Mira "4d10 axe"')
    assert sunder.json("scene hit wall 20d1 --by mira")["hits"][0]["points"] == 6


def test_words_typed_for_an_attacker_add_to_their_weapon(sunder, vault):
    sunder('scene attacker Mira "4d10 fire"')
    assert sunder.json('scene hit door "10, ignore soak" --by mira')["hits"][0]["points"] == 20


def test_gather_moves_only_those_who_are_free(sunder, vault):
    sunder("scene add rope")
    for attacker in ("A 9 --on door", "B 9 --on hempen", "C 9"):
        sunder(f"scene attacker {attacker}")
    sunder("scene open door")
    sunder("scene gather wall")
    places = [each["on"] for each in sunder.json("scene show")["attackers"]]
    assert places == ["Wall", "hempen rope", "Wall"]


def test_slow_work_takes_its_whole_time_off_the_deadline(sunder, jailbreak):
    sunder("scene add 'natural stone' --name Cliff")
    sunder("scene attacker bron --on cliff")
    sunder("scene deadline 1h")
    sunder("scene work cliff --for 50min --pace 10min")
    assert sunder.json("scene show")["deadline"] == {
        "label": "Guards",
        "last_round": 600,
        "rounds_left": 100,
    }


def test_one_roll_hits_several_objects(sunder, jailbreak):
    hits = sunder.json('scene hit cell "+30 siege" --also outer --also "irons 1" --seed 5')["hits"]
    assert len({hit["working"][0] for hit in hits}) == 1
    assert [hit["points"] for hit in hits] == [4, 4, 7]
    assert "twice" in sunder.refusal('scene hit cell "50 siege" --also "cell door"')


def test_a_hit_on_something_down_changes_nothing(sunder, vault):
    sunder("scene hit door 99")
    before = sunder.json("scene log")
    assert "already broken" in sunder("scene hit door 9")
    assert sunder.json("scene log") == before


def test_odds_count_only_the_swings_still_to_come(sunder, vault, objects):
    sunder('scene attacker Mira "2x 14, 50% to hit" --on door')
    assert objects()["Door"]["chance"] is None
    sunder("scene deadline 2")
    assert objects()["Door"]["chance"] == pytest.approx(5 / 16)  # Three hits in four swings.
    assert objects()["Wall"]["chance"] is None
    assert "Still to swing: Mira." in sunder("scene hit door 14 --by mira")
    assert objects()["Door"]["chance"] == pytest.approx(1 / 2)  # Two in three.
    assert "Everyone" in sunder("scene hit door 0 --by mira")
    assert objects()["Door"]["chance"] == pytest.approx(1 / 4)
    sunder("scene next")
    assert objects()["Door"]["chance"] == pytest.approx(1 / 4)
    sunder("scene next")
    assert objects()["Door"]["chance"] == 0


def test_an_object_takes_twenty_swings_a_round_at_most(sunder, vault):
    sunder('scene attacker Mob "20x 9" --on door')
    assert "21 swings" in sunder.refusal("scene attacker Mira 9 --on door")


def test_undo_hands_back_no_overkill_and_restores_a_fallen_layer(sunder, vault, objects):
    sunder("scene hit wall 18")
    sunder("scene hit wall 410")
    assert objects()["Wall"]["remaining"] == 50
    sunder("scene undo")
    assert objects()["Wall"]["remaining"] == 90
    sunder("scene next")
    assert "nothing to redo" in sunder.refusal("scene redo")


def test_new_figures_keep_the_damage(sunder, vault, objects):
    sunder("scene hit door 25")
    for phrase, remaining in (("reinforced wooden door", 15), ("rope", 0), ("strong door", 5)):
        sunder(f"scene edit door --object '{phrase}'")
        assert objects()["Door"]["remaining"] == remaining


def test_set_and_repair_count_over_all_layers(sunder, vault, objects):
    sunder("scene set wall --remaining 30")
    sunder("scene repair wall 25")
    assert sunder.json("scene hit wall 99")["objects"][0]["remaining"] == 50
    sunder("scene repair wall")
    assert objects()["Wall"]["remaining"] == 100
    assert "100" in sunder.refusal("scene set wall --remaining 101")


def test_another_way_opens_without_damage(sunder, vault, objects):
    sunder("scene try door 'pick 0%'")
    assert not objects()["Door"]["opened"]
    sunder("scene try door 'pick 100%'")
    assert (objects()["Door"]["opened"], objects()["Door"]["remaining"]) == (True, 25)


def test_work_is_one_change_that_reports_time_and_feet(sunder, jailbreak, objects):
    sunder('scene add "dirt, 60 ft deep" --name Tunnel')
    sunder('scene attacker Diggers "3x +10 take 10" --on tunnel')
    before = sunder.json("scene show")
    answer = sunder.prose("scene work tunnel --for 3h --pace 10min")
    assert "after 3 hours of work" in answer
    assert "10 ft cleared" in answer
    assert objects()["Tunnel"]["remaining"] == 300 - 54
    sunder("scene undo")
    assert sunder.json("scene show") | {"revision": 0} == before | {"revision": 0}
    assert "is broken after 10 minutes" in sunder("scene work tunnel")


def test_work_that_cannot_finish_is_refused_with_the_reason(sunder, jailbreak):
    assert "Nobody" in sunder.refusal("scene work outer")
    sunder("scene attacker Mira +30 --on outer")
    assert "Sunder weapon" in sunder.refusal("scene work outer")


def test_bulk_rolls_take_as_long_as_the_odds_say(store):
    store.new("Dig", "epic-path")
    store.do("Dig", Add("dirt, durability 6, 15 ft deep"))
    for name, attack in (("A", "+1"), ("B", "2x +9")):
        scene = store.do("Dig", SetAttacker(name, attack, on="dirt")).scene
    context = Context(Random(0), lambda _: None)
    rounds = [Work("dirt").apply(scene, context).after.clock.round for _ in range(600)]
    time = sunderkit.time_to_break(scene.objects[0].target, [a.attack for a in scene.attackers])
    assert statistics.mean(rounds) == pytest.approx(time.mean, abs=0.25)


def test_long_work_reports_its_progress(store):
    store.new("Dig", "alacrity")
    store.do("Dig", Add("hill, soak 0, si 10000, 2 sections"))
    store.do("Dig", SetAttacker("A", "1", on="hill"))
    seen = []
    assert store.do("Dig", Work("hill"), progress=seen.append).scene.clock.round == 20_000
    assert seen == sorted(seen)
    assert 0 < seen[0] < seen[-1] <= 1


def test_a_stale_undo_is_refused(store, jailbreak):
    seen = store.scene(jailbreak).revision
    latest = store.do(jailbreak, NextRound()).scene
    with pytest.raises(StaleError):
        store.undo(jailbreak, expect=seen)
    assert store.undo(jailbreak, expect=latest.revision).scene.clock.round == 1


def test_a_repeated_request_is_applied_once(store, jailbreak):
    first, second = (store.do(jailbreak, Hit("outer", "+30 siege"), request="a") for _ in range(2))
    assert first == second


def test_an_id_is_not_used_again_after_an_undo(store, jailbreak):
    first = store.do(jailbreak, Add("rope")).objects[0]
    store.undo(jailbreak)
    assert store.do(jailbreak, Add("chain")).objects[0].id != first.id


def test_the_scene_option_leaves_the_current_scene_alone(sunder, jailbreak, vault):
    sunder("scene next --scene jail")
    assert sunder.json("scene show")["round"] == 1
    assert sunder.json("scene show --scene jail")["round"] == 2


@pytest.mark.parametrize("name", sorted(scene_command.commands.keys() - {"import"}))
def test_help_examples_run(name, sunder, jailbreak, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sunder("scene next")
    sunder("scene undo")
    command = scene_command.get_command(click.Context(scene_command), name)
    examples = re.findall(r"sunder (scene .*)$", command.help, re.M)
    assert examples
    for example in examples:
        assert sunder(example)
