"""Campaigns in the database, in their files, and behind scenes."""

import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sunderkit import CampaignError, LimitError, SunderError
from sunderkit.campaigns import Campaign
from sunderkit.campaigns.files import read_campaign, write_campaign
from sunderkit.scenes import (
    Add,
    AdoptRulings,
    Dismiss,
    Hit,
    SceneStore,
    SetAttacker,
    Try,
    Work,
    outlook,
)

HEAD = 'name = "H"\nrules = "alacrity"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_as_notepad_saves_it(encoding):
    text = f'{HEAD}\n[Party."Zoë"]\naxe = "4d10 slashing"\n'.replace("\n", "\r\n")
    assert read_campaign(text.encode(encoding)).party == {"Zoë": {"axe": "4d10 slashing"}}


@settings(max_examples=40)
@given(name=st.text("abé \"'.\\[]#=", min_size=1, max_size=8).map(lambda text: f"Q{text}z"))
def test_export_then_import_gives_the_same_campaign(name):
    name = " ".join(name.split())
    campaign = (
        Campaign(name, "alacrity")
        .with_entry("objects", name, "rope, si 9")
        .with_entry("party", f"{name}.axe", "4d10")
        .with_entry("rulings", "skips soak", '["acid", "fire"]')
    )
    assert read_campaign(write_campaign(campaign)) == campaign


def test_an_import_names_every_bad_entry_and_stores_nothing(store):
    text = f"""{HEAD}
        [rulings]
        halfs = "up"
        carry-over = "maybe"
        [materials]
        cheese = "brie, soak 1"
        [objects]
        gate = "strong wooden door, sok 4"
        a = "b, si 4"
        b = "a, si 5"
        fine = "rope"
        Fines = "rope"
        number = 4
        [attacks]
        "2d6" = "4d10"
        zap = "3d10 fier"
        [party]
        Bron = "4d10"
        [objets]
        x = "rope"
    """
    with pytest.raises(CampaignError) as refused:
        store.campaigns.restore(text.encode())
    causes = {
        "rulings.halfs": '"halves"',
        "rulings.carry-over": "false or true",
        "materials.cheese": "not a known substance",
        "objects.gate": "soak 4",
        "objects.a": "loop",
        "objects.b": "loop",
        "objects.Fines": "two entries",
        "objects.number": "phrase in quotes",
        "attacks.2d6": "another name",
        "attacks.zap": '"fire"',
        "party.Bron": "[party.Bron]",
        "objets.x": '"objects"',
    }
    problems = dict(refused.value.problems)
    assert problems.keys() == causes.keys()
    assert [entry for entry, cause in causes.items() if cause not in problems[entry]] == []
    assert store.campaigns.campaigns() == []


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ('name = "H"', "no rules"),
        (f"{HEAD}[objects]\ngate = \u201crope\u201d", "straight quotes"),
        ('name = "5E"\nrules = "5e"', "a game's name"),
        (f"{HEAD}x = {'[' * 9999}", "not TOML"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(store, text, mention):
    with pytest.raises(SunderError, match=mention):
        store.campaigns.restore(text.encode())


def test_the_limits():
    def file(entries):
        return (HEAD + "[objects]\n" + "".join(f'a{n} = "rope"\n' for n in range(entries))).encode()

    assert len(read_campaign(file(2000)).objects) == 2000
    for data in (file(2001), file(1) + b" " * 10**6):
        with pytest.raises(LimitError):
            read_campaign(data)


def test_a_change_that_would_break_another_entry_is_refused(sunder, coast):
    sunder("campaign set iron objects gaol 'cell door, si +5'")
    before = sunder.json("campaign show iron")
    assert "objects.gaol" in sunder.refusal("campaign unset iron objects 'cell door'")
    assert "loop" in sunder.refusal("campaign set iron objects 'cell door' gaol")
    assert sunder.json("campaign show iron") == before


def test_a_replaced_or_deleted_campaign_leaves_its_export(sunder, store, coast, fixtures, home):
    sunder("campaign set iron objects gaol rope")
    mine, file = store.campaigns.campaign(coast), shlex.quote(str(fixtures / "iron-coast.toml"))
    assert "--force" in sunder.refusal(f"campaign import {file}")
    sunder(f"campaign import {file} --force")
    assert "Type all" in sunder.refusal("campaign delete iron --yes")
    sunder(f"campaign delete '{coast}' --yes")
    replaced, deleted = (read_campaign(path.read_bytes()) for path in sorted(home.glob("*.toml")))
    assert (replaced, deleted) == (mine, mine.without("objects", "gaol"))


def test_writers_at_once_lose_no_entry(store, coast):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: store.campaigns.set(coast, "objects", f"x{n}", "rope"), range(12)))
    assert len(store.campaigns.campaign(coast).objects) == 14


def test_a_request_sent_again_is_applied_once(store):
    for _ in range(2):
        store.campaigns.new("H", "5e", request="a")
        store.campaigns.set("H", "objects", "gate", "door", request="b")
        store.campaigns.set("H", "objects", "gate", "chest")
    store.campaigns.set("H", "objects", "gate", "door", request="b")
    assert store.campaigns.campaign("H").objects == {"gate": "chest"}


@pytest.fixture
def night(store, coast):
    store.new("Night", coast)
    store.do("Night", Add("thin stone wall", "Wall"))
    return lambda action: store.do("Night", action)


def test_a_scene_begins_with_the_party_and_undo_cannot_take_it(store, night):
    scene = store.undo("Night").scene
    assert [(each.name, each.text) for each in scene.attackers] == [
        ("Bron", "axe"),
        ("Mira", "dagger"),
    ]
    assert scene.undoable is None


def test_an_entrys_name_stands_for_it_once_or_from_now_on(store, coast, night):
    def read(action):
        return night(action).entry.blows[0].strike.attack

    assert read(Hit("Wall", "9 maul", by="Bron")) == "9 bludgeoning (maul)"
    assert read(Hit("Wall", "9", by="Bron")) == "9 slashing (axe)"
    night(SetAttacker("Bron", "maul"))
    assert read(Hit("Wall", "9", by="Bron")) == "9 bludgeoning (maul)"
    store.campaigns.set(coast, "party", "bron.bow", "1d4 arrow")
    assert (
        read(Hit("Wall", "bow", by="Bron", words="ignore soak"))
        == "1d4 piercing, arrow, ignore soak (bow)"
    )
    night(Add("strong wooden door", "Door"))
    assert "60" in night(Try("Door", "picks", by="Mira")).entry.lines[0]


def test_a_changed_campaign_alters_nothing_until_its_rulings_are_adopted(store, coast, night):
    def dealt():
        points = night(Hit("Wall", "21 slashing")).entry.blows[0].strike.points
        store.undo("Night")
        return points

    night(Add("cell door"))
    store.campaigns.set(coast, "objects", "cell door", "rope")
    store.campaigns.unset(coast, "rulings", "halves")
    assert (store.scene("Night").offered_rulings, dealt()) == (["halves = down"], 7)
    assert night(Add("cell door")).objects[0].remaining == 5
    assert night(AdoptRulings()).scene.object("cell door").remaining == 30
    assert (store.scene("Night").offered_rulings, dealt()) == ([], 6)
    store.undo("Night")
    assert dealt() == 7


def test_an_export_plays_on_a_machine_without_the_campaign(store, coast, tmp_path):
    store.campaigns.set(coast, "party", "Bron.lance", "sun lance, ignore soak")
    store.new("Night", coast)
    store.do("Night", Add("thin stone wall", "Wall"))
    elsewhere = SceneStore(tmp_path / "elsewhere")
    elsewhere.restore(store.export("Night"))
    for attack, left in (("21 slashing", 43), ("10 lance", 33)):
        assert elsewhere.do("Night", Hit("Wall", attack, by="Bron")).objects[0].remaining == left


def test_bulk_work_carries_points_over_as_the_odds_do(store):
    store.campaigns.new("H", "alacrity")
    store.campaigns.set("H", "rulings", "carry-over", "true")
    store.new("Night", "H")
    store.do("Night", Add("rope, 8 sections", "Net"))
    scene = store.do("Night", SetAttacker("Bron", "20", on="Net")).scene
    assert outlook(scene, scene.object("Net")).mean == 2
    assert store.do("Night", Work("Net")).scene.clock.round == 2


def test_commands_take_the_current_scenes_campaign(sunder, coast):
    sunder(f"scene new Night -r '{coast}'")
    assert sunder.json("show 'cell door'")["house"]
    sunder(f"campaign delete '{coast}' --yes")
    assert sunder.json("show rope")["rules"] == "alacrity"
    assert "not here" in sunder("scene show")


def test_the_entry_in_hand_stays_one_weapon_until_its_change_is_adopted(store, coast, night):
    def readings():
        hits = (Hit("Wall", attack, by="Bron") for attack in ("9", "9 axe"))
        return {night(each).entry.blows[0].strike.attack for each in hits}

    store.campaigns.set(coast, "party", "Bron.axe", "4d10 slashing, ignore soak")
    assert store.scene("Night").offered_party == ["a new axe for Bron"]
    assert readings() == {"9 slashing (axe)"}
    assert night(AdoptRulings()).scene.offered_party == []
    assert readings() == {"9 slashing, ignore soak (axe)"}


def test_a_late_member_is_offered_once(store, coast, night):
    store.campaigns.set(coast, "party", "Cy.club", "2d10 club")
    assert store.scene("Night").offered_party == ["Cy in the party"]
    assert night(AdoptRulings()).scene.attacker("Cy").text == "club"
    assert night(Dismiss("Cy")).scene.offered_party == []
    assert night(SetAttacker("Cy", "club")).scene.attacker("Cy").attack.label == "club"


def test_a_refusal_knows_the_partys_entries(store, coast, night):
    store.campaigns.set(coast, "party", "Mira.vial", "2d10 acid")
    for attack, by, mention in (("13 vial", "Bron", "Mira's"), ("14 vail", "Mira", 'mean "vial"')):
        with pytest.raises(SunderError, match=mention):
            night(Hit("Wall", attack, by=by))


def test_odds_of_never_name_a_members_other_entries(store, coast, night):
    night(Add("post, soak 20, si 9"))
    scene = night(SetAttacker("Mira", on="post")).scene
    assert "Mira could change to picks." in outlook(scene, scene.object("post")).summary
