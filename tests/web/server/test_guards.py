import mimetypes
import re
import socket
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sunderkit import SunderError
from sunderkit.scenes import Add, SetAttacker, Try
from sunderkit.web.server.listening import Server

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
    for path in ("/api/scenes/1", "/api/players", "/parts/board?scene=1", "/players/events"):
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
        *((f"/parts/{part}", {"scene": scene}) for part in ("objects/1/edit", "attackers/2")),
        *((page, asked) for page in ("/", "/players", "/plan", "/parts/objects/0/odds", "/cards")),
        ("/cards", {"rules": "alacrity", "object": markup}),
        ("/parts/find", {"rules": "alacrity", "typed": markup, "pick": f"si={markup}"}),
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
        ("/static/app.js", ["get"]),
    ]:
        for method in methods:
            address = re.sub(r"{\w+}", "1", path)
            with http.stream(
                method, address, headers={"Authorization": "Bearer wrong"}
            ) as response:
                open_to_all |= {path} if response.status_code != 401 else set()
    assert open_to_all == {
        "/players",
        "/players/board",
        "/players/events",
        "/api/players",
        "/notice",
    }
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


@pytest.mark.parametrize("lan", [True, False])
def test_a_port_is_not_shared_between_loopback_and_every_address(store, monkeypatch, lan):
    # With this option Linux lets the two listen side by side, as macOS and Windows always do.
    monkeypatch.setattr(socket, "create_server", partial(socket.create_server, reuse_port=True))
    first = Server(store, 0, lan=lan)
    with first._socket, pytest.raises(SunderError, match="in use"):
        Server(store, first.port, lan=not lan)


@pytest.mark.parametrize("machine", ["Mac.lan", "mac", "mac.local"])
def test_with_lan_it_answers_to_the_machines_names(serve, monkeypatch, machine):
    monkeypatch.setattr(socket, "gethostname", lambda: machine)
    http = serve(lan=True).http
    for host in (machine, "mac", "mac.local:8420", "mac.local.:8420"):
        assert http.get("/players", headers={"Host": host}).is_success
    for host in ("mac.example", "mac.local.example", "lan"):
        assert http.get("/players", headers={"Host": host}).status_code == 400


def test_types_do_not_depend_on_the_system(http, monkeypatch):
    mimetypes.init()
    for name, media_type in (
        ("players/players.js", "text/javascript"),
        ("styles/base.css", "text/css"),
        ("icon.svg", "image/svg+xml"),
    ):
        monkeypatch.setitem(mimetypes.types_map, Path(name).suffix, "text/plain")
        assert mimetypes.guess_type(name)[0] == "text/plain"
        assert http.get(f"/static/{name}").headers["content-type"].startswith(media_type)


def test_an_expired_link_says_what_to_do_and_the_advice_works(jailbreak, serve, visit):
    earlier = serve(lan=True)
    page = visit(earlier.server.gm_link(), width=320)
    page.goto("about:blank")
    earlier.stop()
    running = serve(earlier.server.port, lan=True)
    refused = []
    page.on("response", lambda answer: answer.ok or refused.append(answer.url))
    addresses = [earlier.server.gm_link(), f"{running.url}/scenes/1"]
    for address in addresses:
        page.goto(address)
        expect(page.get_by_role("heading", level=1)).to_have_text("This link has expired")
        expect(page.get_by_role("main")).to_contain_text("keeps any changes")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert refused == addresses  # So its styles came.
    page.goto(running.server.gm_link())
    expect(page.get_by_role("heading", level=1)).to_contain_text("Jailbreak")


def test_the_bare_address_offers_the_players_view(serve, visit):
    page = visit(serve(lan=True).url)
    expect(page.get_by_role("main")).not_to_contain_text("expired")
    with page.expect_response("**/players/board") as asked:
        page.get_by_role("link", name="Open the players' view").click()
    assert asked.value.ok
    expect(page.get_by_role("heading")).to_have_text("Waiting for the GM")
