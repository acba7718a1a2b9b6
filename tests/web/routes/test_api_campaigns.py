"""Campaigns through the JSON API."""

import pytest

import sunderkit
from sunderkit.scenes import Add

COAST = b"""
name = "Salt & Iron"
rules = "alacrity"
[materials]
stone = "stone, soak +5"
[objects]
"cell door" = "strong wooden door, si 300"
[party.Bron]
axe = "2x 2d10 slashing"
maul = "3d10 bludgeoning"
[party.Mira]
dagger = "2d10 piercing"
"""
NAME = "Salt & Iron"
ONE = "/api/campaigns/1"


@pytest.fixture
def http(serve, store):
    store.campaigns.restore(COAST)
    return serve().http


def keep(http, **body):
    return http.post("/api/campaigns/keep", json=body)


def test_every_change_is_made_once_for_its_key(serve):
    http = serve().http
    rope = {"section": "objects", "key": "line"}
    for key, (method, path, body) in enumerate(
        [
            ("POST", "", {"json": {"name": "Coast", "rules": "alacrity"}}),
            ("POST", "/1/set", {"json": rope | {"value": "iron chain", "only_new": True}}),
            ("POST", "/1/unset", {"json": rope}),
            (
                "POST",
                "/keep",
                {"json": {"name": "a", "rules": "Coast", "object": "iron chain", "campaign": 1}},
            ),
            ("POST", "/import", {"content": COAST}),
            ("POST", "/1/rename", {"json": {"name": "Shore"}}),
            ("POST", "/2/rename-member", {"json": {"member": "bron", "name": "Bronwen"}}),
            ("DELETE", "/1", {}),
            ("POST", "/deleted/restore", {"json": {"file": "deleted-Shore-1.toml"}}),
            ("DELETE", "/3", {}),
        ]
    ):
        headers = {"Idempotency-Key": str(key)}
        first, again = (
            http.request(method, f"/api/campaigns{path}", headers=headers, **body) for _ in "12"
        )
        assert first.is_success, first.text
        assert again.json() == first.json()
    assert http.get("/api/campaigns").json() == [{"id": 2, "name": NAME, "rules": "alacrity"}]
    assert http.get(ONE).status_code == 404
    assert [*http.get("/api/campaigns/2").json()["party"]] == ["Bronwen", "Mira"]
    assert [each["name"] for each in http.get("/api/campaigns/deleted").json()] == ["Shore"]


def test_an_export_imports_as_the_same_campaign(http):
    data = http.get(f"{ONE}/export.toml").content
    assert http.post("/api/campaigns/import", content=data).status_code == 422
    http.post("/api/campaigns/import?name=Copy", content=data)
    assert http.get("/api/campaigns/2").json() == http.get(ONE).json() | {"id": 2, "name": "Copy"}
    assert "1 MB" in http.post("/api/campaigns/import", content=b"#" * 1_000_001).json()["detail"]


def test_questions_take_a_campaign_and_odds_ask_its_party(http):
    asked = {"rules": NAME, "object": "cell door"}
    odds = http.get("/api/odds", params=asked).json()
    assert [each["member"] for each in odds["party"]] == ["Bron", "Mira"]
    for path, more in {
        "/api/show": {},
        "/api/hit": {"attack": "9"},
        "/api/compare": {"attack": "2d10"},
        "/api/tune": {"attack": "2d10", "within": 4, "chance": 50},
        "/cards": {},
    }.items():
        assert "ell door" in http.get(path, params=asked | more).text, path
    assert "cell door" in http.get("/api/list", params={"rules": NAME}).text
    assert "no party" in http.get("/api/odds?rules=alacrity&object=iron+chain").text
    http.post(f"{ONE}/set", json={"section": "rulings", "key": "skips-soak", "value": ["acid"]})
    rulings = http.get("/api/rulings", params={"rules": NAME}).json()
    assert {each["id"]: each["value"] for each in rulings}["skips-soak"] == ["acid"]


def test_adding_or_renaming_never_overwrites_another_entry(http):
    entry = {"section": "party", "member": "bron", "key": "AXE", "value": "1d6"}
    for more in ({"only_new": True}, {"was": "Bron.maul"}):
        assert "already has" in http.post(f"{ONE}/set", json=entry | more).json()["detail"]
    renamed = http.post(f"{ONE}/set", json=entry | {"key": "club", "was": "Bron.axe"})
    assert [*renamed.json()["party"]["Bron"].items()] == [
        ("club", "1d6"),
        ("maul", "3d10 bludgeoning"),
    ]
    moved = http.post(f"{ONE}/set", json=entry | {"member": "Mira", "was": "Bron.club"})
    assert [[*each] for each in moved.json()["party"].values()] == [["maul"], ["dagger", "AXE"]]


@pytest.mark.parametrize(
    ("rules", "phrase", "name"),
    [
        (NAME, "cell door, soak 9", "cell door"),
        (NAME, "cell door, si +10", "cell door"),
        (NAME, "cell door", "cell door"),
        (NAME, "cell door, si +10", "vault door"),
        ("alacrity", "thin stone wall", "slab"),
        ("alacrity", "idol, soak 3, si 12", "idol"),
    ],
)
def test_a_kept_object_has_the_figures_that_were_shown(http, store, rules, phrase, name):
    shown = store.campaigns.game(rules).target(phrase)
    kept = keep(http, rules=rules, object=phrase, name=name, campaign=1, force=True)
    assert kept.is_success, kept.text
    assert store.campaigns.game(NAME).target(name).figures == shown.figures


@pytest.mark.parametrize("rules", sunderkit.RULES)
def test_a_card_keeps_its_figures_after_its_entry_has_changed(serve, store, rules):
    game, campaigns = sunderkit.game(rules), store.campaigns
    campaigns.new("Coast", rules)
    store.new("Night", "Coast")
    http = serve().http
    for number, phrase in enumerate(game.examples.objects):
        campaigns.set(1, "objects", "relic", phrase)
        store.do(1, Add("relic", f"Relic {number}"))
        thing = store.scene(1).objects[-1]
        campaigns.set(1, "objects", "relic", f"{phrase}, {game.phrase_type.required_figures[0]} +3")
        kept = keep(http, scene=1, object=thing.id, name="old", campaign=1, force=True)
        assert kept.is_success, kept.text
        assert campaigns.game("Coast").target("old").figures == thing.target.figures


def test_a_refused_keep_changes_nothing(http, store):
    before = http.get(ONE).json()
    chain = {"rules": "alacrity", "object": "iron chain"}
    assert "already has" in keep(http, **chain, name="Cell Door", campaign=1).text
    assert "Epic Path" in keep(http, rules="epic-path", object="rope", name="a", campaign=1).text
    assert keep(http, **chain, name="a, b", new_campaign="Other").status_code == 422
    assert (http.get(ONE).json(), len(store.campaigns.campaigns())) == (before, 1)


def test_a_members_hit_places_them_and_one_undo_takes_it_all_back(http, store):
    store.new("Night", NAME, actions=[Add("cell door", "Gate"), Add("cell door", "Hatch")])
    hit = {"name": "Gate", "by": "Bron", "attack": "maul"}
    for name in ("Gate", "Hatch"):
        http.post("/api/scenes/1/hit?party=true", json=hit | {"name": name})
        scene = store.scene(1)
        assert [scene.place_of(each) for each in scene.attackers] == ["Gate", None]
        assert scene.attacker("Bron").swings_left(1) == 0
    store.undo(1)
    store.undo(1)
    assert (store.scene(1).attacker("Bron").on, store.scene(1).object("Gate").damage) == (None, 0)


def test_a_sample_uses_the_party_and_the_players_see_nothing_of_the_campaign(http, store):
    http.post("/api/scenes", json={"rules": NAME, "sample": True, "name": "Night"})
    assert [each.name for each in store.scene(1).attackers] == ["Bron", "Mira"]
    store.do(1, Add("cell door"))
    store.set_table(1)
    http.post(
        "/api/scenes/1/hit?party=true", json={"name": "Irons", "by": "Bron", "attack": "maul"}
    )
    for path in ("/api/players", "/players"):
        text = http.get(path).text
        assert "Irons" in text
        assert not [w for w in ("Salt", "Bron", "maul", "house", "cell door", "300") if w in text]


def test_on_a_network_campaigns_need_the_secret(serve, store):
    store.campaigns.restore(COAST)
    http = serve(lan=True).http
    for path in (
        "/api/campaigns",
        f"{ONE}/export.toml",
        "/campaigns/1",
        "/parts/campaigns/1",
        "/keep",
    ):
        assert http.get(path).status_code == 401
