"""The commands that rename, bring back, back up and restore."""

import pytest


@pytest.fixture(autouse=True)
def coast(sunder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sunder("campaign new Coast -r alacrity")
    sunder('campaign set Coast party Bron.axe "4d10 slashing"')
    sunder("scene new Heist -r Coast")


def test_the_current_scene_follows_renames(sunder):
    assert sunder("campaign rename coa Shore") == "Renamed Coast to Shore.\n"
    assert sunder("campaign rename-member Shore bron Ulf") == "Bron is now Ulf in Shore.\n"
    sunder.expect("scene show", {"campaign": "Shore", "attackers": [{"name": "Ulf"}]})
    assert "Ulf" in sunder('odds "iron chain"')
    assert "a game's name" in sunder.refusal("campaign rename Shore pf2")


def test_a_deleted_campaign_is_listed_and_brought_back(sunder):
    assert sunder("campaign restore") == "There are no deleted campaigns.\n"
    sunder("campaign delete Coast --yes")
    assert "deleted-Coast-1.toml" in sunder("campaign restore")
    assert "which FILE" in sunder.refusal("campaign restore --name Shore")
    assert "Bron.axe" in sunder("campaign restore deleted-Coast-1.toml")
    assert sunder.json("campaign restore") == []


def test_a_backup_restores_in_another_folder(sunder, tmp_path, monkeypatch):
    sunder("backup")
    [file] = tmp_path.glob("sunderkit-backup-*.json")
    assert "exists" in sunder.refusal(f"backup {file.name}")
    monkeypatch.setenv("SUNDER_HOME", str(tmp_path / "other"))
    assert (
        sunder(f"restore {file.name}") == 'Restored 1 campaign ("Coast") and 1 scene ("Heist").\n'
    )
    sunder.expect(f"restore {file.name}", {"scenes": [{"name": "Heist", "is_new": False}]})
    assert "cannot be read" in sunder.refusal("restore missing.json")
