"""Pasting into the page's boxes, on a phone, and through the API."""

import json

import pytest
from playwright.sync_api import expect

from sunderkit.scenes import Add
from tests.parsing.pasted.samples import CLAW, DOOR, DOOR_PHRASE, LONG_ROOM, ROOM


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
    page.get_by_label("Marble statue").uncheck()
    with page.expect_response("**/parts/find?*"):
        page.get_by_text("Name, copies and notes").click()
        page.evaluate("dispatchEvent(new Event('pageshow'))")
    expect(page.locator("#add .box .pickers")).not_to_have_attribute("aria-busy", "true")
    assert fits(page)
    page.get_by_role("button", name="Add to the scene").click()
    expect(page.locator(".card")).to_have_count(2)
    assert [each.summary for each in store.log(1)] == ["Added oak door and chest."]
    expect(page.locator("#add [name=object]")).to_have_value("")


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
    assert server.http.post("/api/scenes/1/add", json={"object": DOOR}).is_success
    for path in "/api/players", "/players":
        seen = server.http.get(path).text.lower()
        assert "door 1" in seen
        assert not any(word in seen for word in ("needle", "vault", "marble", "iron"))
