"""What the players can and cannot learn."""

import pytest

from sunderkit.scenes import Add, Deadline, Hit, Reveal, SetAttacker, SetRemaining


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
