import re
import socket

import pytest

from sunderkit.scenes import Add, SetAttacker, Try
from sunderkit.web.server import Server

NEXT = "/api/scenes/1/next"


def test_it_listens_on_loopback_only(store):
    with Server(store, 0, lan=False)._socket as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_gets_a_clear_message(sunder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = sunder.refusal(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert "in use" in refusal


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example:80", "a@localhost", ""])
def test_an_unknown_host_is_refused(http, host):
    for path in ("/", "/players", "/api/scenes"):
        assert http.get(path, headers={"Host": host}).status_code == 400
    assert http.get("/", headers={"Host": "LOCALHOST:1"}).is_success


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Referer": "http://evil.example/"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_write_nor_read(http, headers):
    assert http.post(NEXT, json={}, headers=headers).status_code == 403
    for path in ("/api/scenes/1", "/api/players", "/parts/scenes/1", "/players/events"):
        assert http.get(path, headers=headers).status_code == 403
    assert http.get("/api/scenes/1").json()["round"] == 1


def test_another_site_may_link_to_a_page_but_not_embed_it(http):
    from_afar = {"Sec-Fetch-Site": "cross-site"}
    assert http.get("/players", headers=from_afar | {"Sec-Fetch-Dest": "document"}).is_success
    assert http.get("/scenes/1", headers=from_afar | {"Sec-Fetch-Dest": "image"}).status_code == 403


def test_users_text_is_escaped_under_a_policy_with_no_inline_script(http, store):
    markup = "<img src=x onerror=alert(1)>\"'"
    scene = store.new(markup, "alacrity").id
    store.do(scene, Add(f"{markup}, soak 1, si 9", markup, notes=markup))
    store.do(scene, SetAttacker(markup, "2d10", on=1))
    store.do(scene, Try(1, "a<img src> 0%", by=2))
    http.post("/api/table", json={"scene": scene})
    asked = {"rules": "alacrity", "object": f"{markup}, soak 1, si 9", "attack": "4"}
    for path, query in (
        *((f"/scenes/{scene}{page}", {}) for page in ("", "/log", "/cards")),
        *((f"/parts/scenes/{scene}/{part}", {}) for part in ("objects/1", "attackers/2")),
        *((page, asked) for page in ("/", "/players", "/plan", "/parts/plan", "/cards")),
        ("/cards", {"rules": "alacrity", "object": markup}),
        ("/parts/find", {"rules": "alacrity", "typed": markup, "phrase": markup}),
    ):
        response = http.get(path, params=query)
        assert "&lt;img" in response.text, path
        assert not re.search(r"<img src(=x|>)|<script(?![^>]* src=)", response.text), path
        assert "script-src 'self';" in response.headers["content-security-policy"]


def test_with_lan_every_route_but_the_players_needs_the_secret(jailbreak, serve):
    running = serve(lan=True)
    http, secret = running.http, running.server.access.secret
    paths = http.get("/openapi.json", headers={"Authorization": f"Bearer {secret}"}).json()["paths"]
    open_to_all = set()
    for path, methods in [
        *paths.items(),
        ("/openapi.json", ["get"]),
        ("/static/scene.js", ["get"]),
    ]:
        for method in methods:
            address = re.sub(r"{\w+}", "1", path)
            with http.stream(
                method, address, headers={"Authorization": "Bearer wrong"}
            ) as response:
                open_to_all |= {path} if response.status_code != 401 else set()
    assert open_to_all == {"/players", "/players/events", "/api/players", "/notice"}
    assert secret not in http.get("/players").text


def test_the_gms_link_is_exchanged_for_a_cookie(jailbreak, serve):
    running = serve(lan=True)
    assert running.http.get("/?key=wröng").status_code == 401
    exchange = running.http.get(running.server.gm_link())
    assert exchange.headers["location"] == "/"
    assert "httponly" in exchange.headers["set-cookie"].lower()
    assert running.http.post(NEXT, json={}).is_success


def test_lan_prints_two_links_with_their_codes(sunder, serve, monkeypatch):
    monkeypatch.setattr(Server, "run_until_stopped", lambda server: server._socket.close())
    output = sunder("serve --lan --no-browser --port 0")
    _, gms_code, players_code = re.split(r"http://\S+(?:/\?key=[\w-]{22}|/players)\n", output)
    assert gms_code.count("█") > 50 < players_code.count("█")
