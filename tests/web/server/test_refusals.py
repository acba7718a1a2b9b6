"""Every refusal has the documented status and shape."""

import pytest

from sunderkit.scenes import SceneStore

SCENE = "/api/scenes/1"
AS_JSON = {"Content-Type": "application/json"}


def detail(response, status):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/json")
    assert response.headers["x-content-type-options"] == "nosniff"
    assert list(response.json()) == ["detail"]
    return response.json()["detail"]


def test_each_status(http):
    def in_chunks():
        yield from [b" " * 1000] * 300

    for status, mention, method, path, options in [
        (400, "host", "GET", SCENE, {"headers": {"Host": "elsewhere.example"}}),
        (403, "other sites", "GET", "/openapi.json", {"headers": {"Origin": "null"}}),
        (404, "no such scene", "GET", "/api/scenes/9", {}),
        (404, "no such scene", "GET", f"/api/scenes/{10**30}", {}),
        (404, "no such scene", "POST", "/api/table", {"json": {"scene": 9}}),
        (404, "Not Found", "GET", "/api", {}),
        (405, "Not Allowed", "PUT", SCENE, {}),
        (409, "changed", "POST", f"{SCENE}/undo", {"json": {"revision": 1}}),
        (413, "256 kB", "POST", f"{SCENE}/add", {"json": {"object": "x" * 300_000}}),
        (413, "256 kB", "POST", f"{SCENE}/next", {"content": in_chunks(), "headers": AS_JSON}),
        (413, "10 MB", "POST", f"{SCENE}/import?filename=a.csv", {"content": b" " * (10**7 + 1)}),
        (422, "JSON", "POST", f"{SCENE}/add", {"content": b"{", "headers": AS_JSON}),
        (422, "UTF-8", "POST", f"{SCENE}/add", {"content": b'"\xe9"', "headers": AS_JSON}),
        (422, "JSON", "POST", f"{SCENE}/add", {"content": b"[" * 50_000, "headers": AS_JSON}),
        (422, "scene", "GET", "/api/scenes/one", {}),
    ]:
        assert mention in detail(http.request(method, path, **options), status), path


def test_a_large_export_without_the_secret_is_a_401_not_a_413(serve):
    assert "secret" in detail(serve(lan=True).http.post("/api/restore", content=" " * 300_000), 401)


def test_a_fault_is_a_500_that_gives_nothing_away(http, monkeypatch):
    monkeypatch.setattr(SceneStore, "scenes", lambda _: {}["a secret"])
    assert "a secret" not in detail(http.get("/api/scenes"), 500)
    assert "fault of its own" in http.get("/").text
    assert http.get(SCENE).is_success


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        (f"{SCENE}/remove", {"name": True}, "name"),
        (f"{SCENE}/hit", {"name": 2, "attack": "40", "also": [True]}, "also"),
        (f"{SCENE}/set", {"name": 1, "remaining": False}, "remaining"),
        (f"{SCENE}/add", {"object": "rope", "count": True}, "count"),
        (f"{SCENE}/undo", {"revision": True}, "revision"),
        ("/api/table", {"scene": True}, "scene"),
        ("/api/scenes", {"rules": "5e", "name": True}, "name"),
    ],
)
def test_true_is_neither_a_name_nor_a_number(http, store, path, body, field):
    before = store.scene(1)
    assert field in detail(http.post(path, json=body), 422)
    assert store.scene(1) == before
