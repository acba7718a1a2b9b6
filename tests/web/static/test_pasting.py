"""Pasting into the page's boxes, on a phone, and through the API."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sunderkit.scenes import Add
from tests.parsing.pasted.samples import CLAW, DOOR, DOOR_PHRASE, GUARDED_ROOM, LONG_ROOM, ROOM


@pytest.fixture
def server(store, serve):
    store.set_table(store.new("Crypt", "5e").id)
    return serve()


@pytest.fixture
def open_page(server, visit):
    return lambda path: visit(server.url + path, 360, permissions=["clipboard-write"])


def paste(field, text):
    field.focus()
    field.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_paste_is_shown_and_takes_a_pick(open_page, store):
    page = open_page("/scenes/1")
    field = page.locator("#add [name=object]")
    paste(field, DOOR)
    expect(page.locator("#add .preview")).to_contain_text(DOOR_PHRASE, ignore_case=True)
    expect(page.locator("#add .preview")).to_contain_text("needle trap")
    assert fits(page)
    page.get_by_text("Change its figures").click()
    expect(page.locator("#add").get_by_label("Hit points", exact=True)).to_have_value("40")
    page.locator("#add").get_by_label("Hit points", exact=True).fill("55")
    expect(field).to_have_value(DOOR_PHRASE.replace("40", "55"))


@pytest.mark.parametrize("text", [ROOM, LONG_ROOM], ids=["short", "long"])
def test_the_ticked_objects_are_added_as_one_change(open_page, store, text):
    page = open_page("/scenes/1")
    paste(page.locator("#add [name=object]"), text)
    expect(page.locator("[data-found]:checked")).to_have_count(3)
    expect(page.locator(".skipped")).to_contain_text("Rope")
    page.get_by_label("marble statue").uncheck()
    with page.expect_response("**/parts/find?*"):
        page.get_by_text("Name, copies and notes").click()
        page.evaluate("dispatchEvent(new Event('pageshow'))")
    expect(page.locator("#add .box .pickers")).not_to_have_attribute("aria-busy", "true")
    assert fits(page)
    page.get_by_role("button", name="Add to the scene").click()
    expect(page.locator(".card")).to_have_count(2)
    assert [each.summary for each in store.log(1)] == ["Added oak door and chest."]
    expect(page.locator("#add [name=object]")).to_have_value("")


def test_a_room_is_checked_changed_and_added_with_an_attacker(open_page, store):
    page = open_page("/scenes/1")
    paste(page.locator("#add [name=object]"), GUARDED_ROOM)
    expect(page.locator("[data-found]")).to_have_count(4)
    expect(page.locator("[data-found]:checked")).to_have_count(2)
    expect(page.locator("mark[data-numbers='1']")).to_have_text(
        ["oak door", "AC 15", "24 hit points"]
    )
    expect(page.locator("mark.unused")).to_contain_text(["DC 14", "bandits", "AC 12", "11 hp"])
    hatch, add = page.get_by_label("figures of number 2"), page.get_by_text("Add to the scene")
    hatch.fill("trapdoor, ac 13, hp lots")
    page.get_by_label("Add 4: Ogre").check()
    add.click()
    expect(page.locator("#add [role=alert]")).to_contain_text("Mend number 2")
    expect(hatch).to_have_attribute("aria-invalid", "true")
    assert not store.log(1)
    hatch.fill("trapdoor, ac 13, hp 12")
    with page.expect_response("**/parts/find?*"):  # The list is redrawn, and keeps the changes.
        page.evaluate("dispatchEvent(new Event('pageshow'))")
    expect(page.locator("#add .box .pickers")).not_to_have_attribute("aria-busy", "true")
    add.click()
    expect(page.locator(".card")).to_have_count(2)
    scene = store.scene(1)
    assert [(each.name, each.hidden) for each in scene.objects] == [
        ("oak door", False),
        ("trapdoor", True),
    ]
    assert ([each.name for each in scene.attackers], len(store.log(1))) == (["Ogre"], 1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", ["/scenes/1", "/plan?rules=5e"])
def test_a_marked_room_fits_passes_axe_and_stays_text(server, visit, path, scheme):
    markup = "<img src=x onerror=alert(1)>"
    more = "".join(f"\n\nThe {each} has AC 12 and 9 hit points." for each in ("urn", "vat", "cart"))
    page = visit(server.url + path, 390, color_scheme=scheme, reduced_motion="reduce")
    page.locator("[name=object]").focus()
    page.keyboard.insert_text("Water drips. " * 300 + f"{markup}{more}\n\n{GUARDED_ROOM}")
    expect(page.locator(".marked")).to_contain_text(markup)
    page.locator(".marked").scroll_into_view_if_needed()
    expect(page.locator(".marked mark").first).to_be_in_viewport()
    assert page.locator(".room img").count() == 0
    assert fits(page)
    findings = Axe().run(page, context=".room").response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in findings] == []


@pytest.mark.parametrize(
    ("text", "rows", "ticked"),
    [
        ("Two bandits (AC 12, 11 hp each) doze against a cider press (AC 14, 35 hp).", 1, 1),
        ("The door has AC 15 and 9 hp. Animated armor (AC 18, 33 hp) stands here.", 2, 1),
        ("Animated armor (AC 18, 33 hp) stands here.", 1, 0),
        ("The goblin has AC 15 and 7 hit points.", 1, 0),
        ("Dust lies thick here.\n\nThe door has AC 15 and 9 hit points.", 1, 1),
        ("The door has AC 15 and 9 hit points.", 0, 0),
        ("3 stone idols (AC 17, 10 hp)", 0, 0),
        ("goblin, ac 15, hp 7", 0, 0),
    ],
)
def test_which_texts_get_the_rooms_view(server, text, rows, ticked):
    query = {"rules": "5e", "adds": "true", "typed": text}
    html = server.http.get("/parts/find", params=query).text
    assert (html.count("data-found-text"), html.count(" checked>")) == (rows, ticked)
    assert ('class="preview"' in html) == (not rows)


def test_plan_offers_each_and_keeps_pastes_in_its_address(open_page):
    page = open_page("/plan?rules=5e")
    field, attack = page.locator("[name=object]"), page.locator("[name=attack]")
    paste(field, ROOM)
    expect(page.locator(".room button")).to_have_count(3)
    page.locator(".room button").last.click()
    expect(field).to_have_value("chest, ac 16, hp 25")
    field.clear()
    page.keyboard.insert_text(DOOR)  # As a phone's keyboard pastes.
    paste(attack, CLAW)
    page.wait_for_url("**moon**")
    page.reload()
    expect(page.locator(".finder .preview")).to_contain_text(DOOR_PHRASE, ignore_case=True)
    expect(page.locator("[data-kind=act] .preview")).to_contain_text("marked by the moon")
    expect(page.locator("#result")).to_contain_text("round")
    assert fits(page)
    page.get_by_text("Compare routes").click()
    paste(page.locator("[name=route]"), "The gate has AC 12 and 30 hit points. It squ-\neaks.")
    expect(page.locator("#routes")).to_contain_text("squeaks")
    page.get_by_text("Attack words").click()
    page.locator("[data-picker=advantage]").check()
    expect(page.locator("[data-kind=act] .preview")).to_have_count(0)
    assert all(each in attack.input_value() for each in ("2d6+4 slashing", "advantage"))


def test_a_cards_hit_takes_a_paste(open_page, store):
    store.do(1, Add("gate, ac 1, hp 500"))
    page = open_page("/scenes/1")
    paste(page.locator(".card [name=attack]"), CLAW)
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_contain_text("2d6+4 slashing")


def test_the_api_takes_a_room_and_the_players_see_none_of_it(server):
    body = json.dumps({"text": "\u2019" * 19_000 + "\n\n" + ROOM, "only": [2]})
    headers = {"Content-Type": "application/json"}
    answer = server.http.post("/api/scenes/1/paste", content=body, headers=headers).json()
    assert [each["name"] for each in answer["objects"]] == ["marble statue"]
    edited = {"text": GUARDED_ROOM, "only": [3], "edits": {"3": "suit, ac 18, hp 30"}}
    answer = server.http.post("/api/scenes/1/paste", json=edited | {"attackers": True}).json()
    assert answer["summary"] == "Added suit. Ogre joins as an attacker."
    assert server.http.post("/api/scenes/1/add", json={"object": DOOR}).is_success
    for path in "/api/players", "/players":
        seen = server.http.get(path).text.lower()
        assert "door 1" in seen
        assert not any(word in seen for word in ("needle", "vault", "marble", "iron"))
