"""Changes that are sent again, cancelled, stale, or of the wrong JSON type."""

import pytest

from sunderkit.scenes import Hide, Hit

SCENE = "/api/scenes/1"
KEY = {"Idempotency-Key": "k"}
TABLET, PHONE = {"Sunder-Device": "tablet"}, {"Sunder-Device": "phone"}


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/api/scenes", {"rules": "pf1", "sample": True}),
        ("POST", "/api/scenes", {"rules": "pf1", "name": "Vault"}),
        ("POST", "/api/restore?name=Copy", None),
        ("POST", "/api/deleted/restore", {"file": "deleted-Gone-1.json"}),
        ("POST", "/api/table", {"scene": None}),
        ("POST", f"{SCENE}/rename", {"name": "Escape"}),
        ("POST", f"{SCENE}/next", {}),
        ("POST", f"{SCENE}/undo", {"revision": 3}),
        ("DELETE", SCENE, None),
    ],
)
def test_a_change_is_made_once_or_never_if_cancelled(http, serve, store, method, path, body):
    store.delete(store.new("Gone", "pf1").id)
    sent = {"content": store.export(1)} if "Copy" in path else {"json": body}
    before = store.scenes()
    assert http.post("/api/requests/late/cancel").json() == {"applied": False}
    late = http.request(method, path, headers={"Idempotency-Key": "late"}, **sent)
    assert (late.status_code, store.scenes()) == (409, before)

    first = http.request(method, path, headers=KEY, **sent)
    after = store.scenes()
    assert first.is_success
    assert after != before
    assert http.post("/api/requests/k/cancel").json() == {"applied": True}
    again = serve().http.request(method, path, headers=KEY, **sent)
    assert (again.status_code, again.json()) == (first.status_code, first.json())
    assert store.scenes() == after


def test_a_late_copy_does_not_reverse_what_came_after(http, store):
    for _ in range(2):
        assert not http.post(f"{SCENE}/reveal", json={"name": "cell"}, headers=KEY).json()[
            "changed"
        ]
        store.do(1, Hide("cell"))
    assert store.scene(1).object("cell").hidden
    http.post("/api/table", json={"scene": 1}, headers=KEY)
    store.set_table(None)
    http.post("/api/table", json={"scene": 1}, headers=KEY)
    assert http.get("/api/table").json() == {"scene": None}


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("next", {}),
        ("set", {"name": "cell", "remaining": 1}),
        ("edit", {"name": "cell", "notes": "Bent"}),
    ],
)
def test_only_another_devices_change_makes_it_stale(http, store, action, body):
    def send(device, since):
        return http.post(f"{SCENE}/{action}?since={since}", json=body, headers=device).status_code

    seen = store.scene(1).revision
    http.post(f"{SCENE}/deadline", json={"rounds": 9}, headers=PHONE)
    http.post(f"{SCENE}/add", json={"object": "rope"}, headers=PHONE)
    assert [send(device, seen) for device in (TABLET, TABLET, PHONE, {})] == [200, 200, 409, 409]
    seen = store.scene(1).revision
    store.undo(1)
    assert (send(TABLET, seen), send(TABLET, seen + 1), send(TABLET, 10**30)) == (409, 200, 409)


def test_quick_undos_all_count_until_someone_else_acts(http, store):
    def undo(device, seen):
        return http.post(f"{SCENE}/undo", json={"revision": seen}, headers=device).status_code

    assert [undo(device, 3) for device in (TABLET, TABLET, PHONE, {})] == [200, 200, 409, 409]
    store.do(1, Hit("cell", "50 sunder"))
    assert undo(TABLET, 3) == 409


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (f"{SCENE}/remove", {"name": True}),
        (f"{SCENE}/remove", {"name": 1.0}),
        (f"{SCENE}/hit", {"name": 2, "attack": "50", "also": [True]}),
        (f"{SCENE}/set", {"name": 1, "remaining": False}),
        (f"{SCENE}/set", {"name": 1, "remaining": "2"}),
        (f"{SCENE}/add", {"object": "rope", "hidden": "no"}),
        (f"{SCENE}/deadline", {"rounds": True}),
        (f"{SCENE}/undo", {"revision": "3"}),
        ("/api/table", {"scene": True}),
        ("/api/scenes", {"rules": "pf1", "sample": 1}),
        ("/api/deleted/restore", {"file": "scenes.sqlite3"}),
    ],
)
def test_a_value_of_the_wrong_type_is_refused(http, store, path, body):
    before = store.scenes()
    response = http.post(path, json=body)
    assert (response.status_code, store.scenes()) == (422, before)
    assert isinstance(response.json()["detail"], str)


def test_the_clock_and_ways_in_work_through_the_api(http):
    for action, body in (
        ("attacker", {"name": "Mira", "attack": "lift 0%, every 10min", "on": "cell"}),
        ("attacker", {"name": "Masons", "attack": "repair 1, every 1h", "on": "cell"}),
        ("dismiss", {"name": "Bron"}),
        ("work", {"duration": "15min"}),
        ("wait", {"duration": "1d"}),
        ("try", {"name": "cell", "by": "Masons"}),
    ):
        assert http.post(f"{SCENE}/{action}", json=body).json()["changed"]
    scene = http.get(SCENE).json()
    assert scene["when"] == "day 2, 00:15"
    crew = [(each["kind"], each["every"], each["due_in"]) for each in scene["attackers"]]
    assert crew == [("way", 100, 50), ("repair", 600, 601)]
    assert "Mira in 5 minutes" in http.get("/scenes/1").text


def test_the_table_gives_its_revision_and_refuses_a_stale_decision(http):
    seen = http.get("/api/table").headers["Sunder-Table-Revision"]

    def send(device, scene):
        return http.post(f"/api/table?since={seen}", json={"scene": scene}, headers=device)

    assert (send(TABLET, None).status_code, send(PHONE, 1).status_code) == (200, 409)
    assert http.get("/api/table").json() == {"scene": None}


def test_a_large_body_that_is_no_export_is_refused(http):
    response = http.post("/api/restore", content=(bytes(10**6) for _ in range(20)))
    assert response.status_code == 422
    assert "not a Sunderkit scene" in response.json()["detail"]
