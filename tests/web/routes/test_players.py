"""What the players can and cannot learn."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from sunderkit.scenes import (
    Add,
    Deadline,
    Hit,
    Reveal,
    SceneStore,
    SetAttacker,
    SetRemaining,
    Try,
    Wait,
    Work,
)
from sunderkit.web.routes import players
from sunderkit.web.server.listening import Server
from sunderkit.web.table import PlayersTable


def events(lines):
    """The data of each event in a stream."""
    data = []
    for line in lines:
        if line.startswith("data:"):
            data.append(line)
        elif not line and data:
            yield "\n".join(data)
            data = []


def everything_sent(http):
    with http.stream("GET", "/players/events") as stream:
        first_event = next(events(stream.iter_lines()))
    return http.get("/players").text, http.get("/api/players").text, first_event


def test_scenes_that_differ_only_in_secrets_look_the_same(store, serve):
    """Whatever leaked, in any form, would make the two differ."""
    http = serve().http
    sent = []
    for scene, rules, door, chest, hit, secrets in (
        ("One", "alacrity", "strong wooden door", "small wooden chest", "9", []),
        (
            "Two",
            "epic-path",
            "huge solid iron door",
            "steel chest",
            "56 sunder",
            [
                Add("wooden chest", hidden=True, notes="A mimic"),
                Hit("wooden crate", "19"),
                SetAttacker("Bron", "+50 sunder", on="Gate"),
                Deadline(4, "Guards"),
            ],
        ),
    ):
        http.post("/api/table", json={"scene": store.new(scene, rules).id})
        for action in (Add(door, "Gate", notes=scene), *secrets, Add(chest), Hit("Gate", hit)):
            store.do(scene, action)
        sent.append(everything_sent(http))
    assert sent[0] == sent[1]
    assert http.get("/api/players").json() == {
        "round": 1,
        "objects": [
            {"name": "Gate", "band": "scratched", "opened": False, "hits": 1},
            {"name": "Container 1", "band": "untouched", "opened": False, "hits": 0},
        ],
    }


def test_a_busy_hour_looks_like_an_idle_one(store, serve):
    """Paces, DCs, successes, repairs, feet and the crews' reports would each make them differ."""
    http = serve().http
    busy = (
        Add("dirt, 60 ft deep", "Sap", hidden=True),
        SetAttacker("Sappers", "22, every 2min", on="Sap"),
        SetAttacker("Rogue", "lockpick +0, every 10min", on="Gate"),
        SetAttacker("Masons", "repair 2, every 20min", on="Gate"),
        Deadline("3d", "Relief"),
        Try("Gate", "pick 40"),
        Work(duration="1h"),
    )
    sent = []
    for scene, door, actions in (
        ("Idle", "cage door", [Wait("1h")]),
        ("Busy", "cage door, pick dc 35, 3 successes", busy),
    ):
        store.set_table(store.new(scene, "epic-path", actions=(Add(door, "Gate"), *actions)).id)
        sent.append(everything_sent(http))
    assert store.scene("Busy").object("Gate").successes == 1
    assert sent[0] == sent[1]
    assert "Day 1, 01:00" in sent[0][0]


def test_a_hit_on_a_hidden_object_sends_nothing(http, store, jailbreak):
    with http.stream("GET", "/players/events") as stream:
        sent = events(stream.iter_lines())
        assert "strongbox" not in next(sent)
        before = everything_sent(http)
        store.do(jailbreak, Hit("Warden", "40 sunder"))
        assert everything_sent(http) == before
        store.do(jailbreak, Reveal("Warden"))
        assert 'strongbox" data-hits="0"' in next(sent)


@pytest.mark.parametrize(
    ("left", "band"),
    [
        (12, "untouched"),
        (9, "scratched"),
        (8, "battered"),
        (4, "failing"),
        (1, "failing"),
        (0, "down"),
    ],
)
def test_the_bands(http, store, jailbreak, left, band):
    store.do(jailbreak, SetRemaining("Outer wall", left))
    assert http.get("/api/players").json()["objects"][-1]["band"] == band


def test_the_table_does_not_follow_the_current_scene(http, sunder):
    sunder("scene new Prep -r alacrity")
    http.post("/api/scenes", json={"rules": "alacrity", "sample": True})
    assert len(http.get("/api/players").json()["objects"]) == 5
    http.delete("/api/scenes/1")
    assert http.get("/api/players").json() == {"round": None, "objects": []}


def test_they_follow_the_stored_table_through_commands_and_restarts(jailbreak, serve, sunder):
    def seen():
        return len(running.http.get("/api/players").json()["objects"])

    running = serve()
    assert seen() == 0
    for command, objects in (("scene table Jailbreak", 5), ("scene table --off", 0)):
        sunder(command)
        assert seen() == objects
        running.stop()
        running = serve(running.server.port)
        assert seen() == objects


def test_serve_says_what_the_players_see(jailbreak, sunder, monkeypatch):
    monkeypatch.setattr(Server, "run_until_stopped", lambda server: server._socket.close())
    assert "The players see nothing" in sunder.prose("serve --no-browser --port 0")
    sunder("scene table Jailbreak")
    sunder("scene new Prep -r alacrity")
    assert "The players see Jailbreak." in sunder.prose("serve --no-browser --port 0")


def test_the_boards_tag_changes_only_with_what_they_see(http, store, jailbreak):
    def ask():
        http.get("/api/players")  # So that the board is not a moment behind.
        return http.get("/players/board", headers=seen).status_code

    seen = {"If-None-Match": http.get("/players/board").headers["etag"]}
    store.do(jailbreak, Hit("Warden", "40 sunder"))
    assert ask() == 304
    store.do(jailbreak, Reveal("Warden"))
    assert ask() == 200


def test_one_request_from_a_browser_waits_for_news(http, store, jailbreak, monkeypatch):
    monkeypatch.setattr(players, "_HOLD_SECONDS", 20)
    http.get("/players")
    seen = {"If-None-Match": http.get("/players/board").headers["etag"]}
    with ThreadPoolExecutor() as pool:
        tabs = as_completed([pool.submit(http.get, "/players/board", headers=seen) for _ in "abc"])
        assert [next(tabs).result().status_code for _ in "ab"] == [304, 304]
        store.do(jailbreak, Reveal("Warden"))
        assert "strongbox" in next(tabs).result().text


@pytest.mark.parametrize("is_seen_first", [True, False])
def test_a_hit_that_is_undone_is_not_shown(store, jailbreak, is_seen_first):
    store.set_table(jailbreak)
    table = PlayersTable(store)
    table.look()
    store.do(jailbreak, Hit("Cell door", "47 sunder"))
    if is_seen_first:
        assert table.look().struck == {"Cell door"}
    store.undo(jailbreak)
    assert not table.look().struck


def test_finding_the_table_or_a_scene_lists_no_scenes(http, monkeypatch):
    monkeypatch.delattr(SceneStore, "scenes")
    for path in ("/api/players", "/api/table", "/api/scenes/1", "/parts/board?scene=1"):
        assert http.get(path).is_success
