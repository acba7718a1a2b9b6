"""The table, new names and deleted scenes, from the command line."""

import pytest

from sunderkit import InvalidInputError, SunderError
from sunderkit.scenes import Add, SetAttacker


def test_only_the_gms_own_act_changes_the_table(sunder, jailbreak):
    assert sunder.json("scene table") == {"scene": None, "name": None}
    assert "Jailbreak is on the table" in sunder("scene table jail")
    sunder("scene new Secret -r pf1")
    assert sunder.json("scene table") == {"scene": 1, "name": "Jailbreak"}
    assert [each["on_table"] for each in sunder.json("scene list")] == [True, False]
    assert "on the table" in sunder("scene list")
    assert "not both" in sunder.refusal("scene table Secret --off")
    assert "Nothing is on the table" in sunder("scene table --off")
    sunder("scene table Secret")
    sunder("scene delete Secret --yes")
    sunder("scene restore deleted-Secret-1.json")
    assert sunder.json("scene table")["scene"] is None
    assert sunder.json("scene restore") == []


@pytest.mark.parametrize("command", ["next", "undo", "hit cell 41", "close cell"])
def test_a_change_names_its_scene(sunder, jailbreak, command):
    assert "Scene: Jailbreak" in sunder(f"scene {command}")
    sunder.expect(f"scene {command}", {"scene": "Jailbreak", "scene_id": 1})


def test_renaming(sunder, store, jailbreak):
    store.new("Other", "pf1")
    assert "already" in sunder.refusal("scene rename jail other")
    sunder.expect("scene rename jail JAILBREAK", {"id": 1, "name": "JAILBREAK"})
    sunder("scene attacker Mira +20")
    assert "already" in sunder.refusal("scene attacker br --name mira")
    assert "Bron is now Brona" in sunder("scene attacker br --name Brona")
    bron = store.scene(1).attacker("Brona")
    assert store.do(1, SetAttacker(bron.id, "+9")).scene.attacker("Brona").on == bron.on
    with pytest.raises(InvalidInputError):
        store.do(1, SetAttacker(True, "+9"))


def test_an_edit_renames_an_unnamed_object_and_says_what_it_broke(sunder):
    sunder("scene new Vault -r alacrity")
    sunder("scene add rope")
    sunder('scene add "strong wooden door" --count 2')
    sunder('scene add "strong wooden door" --name Gate')
    sunder('scene set "strong wooden door 2" --remaining 1')
    summary = sunder.json('scene edit "strong wooden door 2" --object rope')["summary"]
    assert summary == "Edited strong wooden door 2, now hempen rope 2. It is now broken."
    sunder.expect("scene edit gate --object rope", {"summary": "Edited Gate."})


def test_the_log_files_a_new_round_under_that_round(sunder, jailbreak):
    sunder("scene next")
    sunder.expect("scene log --last 1", [{"round": 2}])


def test_a_new_scene_has_all_its_actions_or_is_not_made(store):
    with pytest.raises(SunderError):
        store.new("Vault", "alacrity", actions=[Add("rope"), SetAttacker("Nobody")])
    assert store.scenes() == []
